"""Recognises inline functions that only fill a record from their parameters and return it."""

import re

from bindgen.model.declarations import Function, Model

_TYPE = r"(?:struct )?\w+"
_ASSIGNED = re.compile(rf"{_TYPE} (\w+); ((?:\1\.\w+ = \w+; )+)return \1;")
_INITIALISED = re.compile(rf"{_TYPE} (\w+) = \{{([\w, ]+)\}}; return \1;")
_LITERAL = re.compile(rf"return \({_TYPE}\)(\s*)\{{([\w, ]+)\}};")


def filled_fields(function: Function, printed: str, model: Model) -> tuple[int, ...] | None:
    """The parameter that each field gets. `printed` is clang's own print of the definition."""
    record = model.record(function.signature.result)
    if not record or record.union or function.signature.variadic:
        return None
    body = " ".join(printed.partition("{")[2].rpartition("}")[0].split())
    if found := _ASSIGNED.fullmatch(body):
        assigned = dict(re.findall(r"\.(\w+) = (\w+);", found[2]))
        values = [assigned.get(field.name, "") for field in record.fields]
    elif found := _INITIALISED.fullmatch(body) or _LITERAL.fullmatch(body):
        values = found[2].replace(",", " ").split()
    else:
        return None
    if len(values) != len(record.fields) or not all(v and v in function.param_names for v in values):
        return None
    order = tuple(map(function.param_names.index, values))
    unconverted = all(
        field.bit_width is None and field.name and field.type == function.signature.params[index]
        for field, index in zip(record.fields, order, strict=True)
    )
    return order if unconverted else None
