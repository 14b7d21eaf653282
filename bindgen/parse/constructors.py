"""Recognises inline functions that only fill a record from their parameters and return it."""

import re

from bindgen.model.declarations import Function, Model, Record

_TYPE = r"(?:struct )?\w+"
_VARIABLE = rf"{_TYPE} (?P<variable>\w+)"
_VALUES = r"\{(?P<values>[\w, ]+)\}"
_RETURN = r"return (?P=variable);"
# int2 t; t.x = x; t.y = y; return t;
_ASSIGNED = re.compile(rf"{_VARIABLE}; (?P<assignments>(?:(?P=variable)\.\w+ = \w+; )+){_RETURN}")
_ASSIGNMENT = re.compile(r"\.(?P<field>\w+) = (?P<value>\w+);")
# int2 t = {x, y}; return t;
_INITIALISED = re.compile(rf"{_VARIABLE} = {_VALUES}; {_RETURN}")
# return (int2){x, y};
_LITERAL = re.compile(rf"return \({_TYPE}\)\s*{_VALUES};")


def filled_fields(function: Function, printed: str, model: Model) -> tuple[int, ...] | None:
    """For each field, the position of its parameter. `printed` is clang's own print of the definition."""
    record = model.record(function.signature.result)
    if not record or record.union or function.signature.variadic:
        return None
    values = _values_of_fields(record, _body_of(printed))
    if values is None or len(values) != len(record.fields):
        return None
    positions = []
    for field, value in zip(record.fields, values, strict=True):
        if not value or value not in function.param_names:
            return None
        position = function.param_names.index(value)
        is_converted = field.bit_width is not None or field.type != function.signature.params[position]
        if is_converted or not field.name:
            return None
        positions.append(position)
    return tuple(positions)


def _body_of(definition: str) -> str:
    """What is between the outermost braces, on one line."""
    _, _, after_opening = definition.partition("{")
    body, _, _ = after_opening.rpartition("}")
    return " ".join(body.split())


def _values_of_fields(record: Record, body: str) -> list[str] | None:
    """In the order of the fields. One that is not assigned has an empty value."""
    if found := _ASSIGNED.fullmatch(body):
        value_of_field = dict(_ASSIGNMENT.findall(found["assignments"]))
        return [value_of_field.get(field.name, "") for field in record.fields]
    if found := _INITIALISED.fullmatch(body) or _LITERAL.fullmatch(body):
        return found["values"].replace(",", " ").split()
    return None
