"""The names that a header gives to the parameters of its callbacks."""

from bindgen.model.declarations import Function, Model
from bindgen.model.types import Array, CType, Pointer, Ref, Signature
from bindgen.rules.candidates import parameter_names


def numbered_name(index: int) -> str:
    """For a parameter that has none of its own."""
    return f"arg{index + 1}"


def own_names(signature: Signature) -> tuple[str, ...]:
    """One for each parameter. It is empty where the header has none."""
    return signature.param_names or ("",) * len(signature.params)


def names_or_numbers(signature: Signature) -> list[str]:
    return [name or numbered_name(index) for index, name in enumerate(own_names(signature))]


def agreed_names(namings: list[tuple[str, ...]]) -> tuple[str, ...]:
    """For callbacks that share a type. A name is empty where two of them differ, since either could mislead."""
    agreed = []
    for names in zip(*namings, strict=True):
        given = set(filter(None, names))
        agreed.append(given.pop() if len(given) == 1 else "")
    return tuple(agreed)


def account_of_names(namings: list[tuple[str, ...]]) -> str:
    """A comment with each list of names, if `agreed_names` loses any."""
    named = [names for names in namings if any(names)]
    if len(named) <= 1:
        return ""
    lists = [f"({', '.join(name or '_' for name in names)})" for names in named]
    return f"C calls the parameters {' or '.join(lists)}."


def doc_with_callback(doc: str, model: Model, ctype: CType) -> str:
    """For a typedef, a field or a variable in Python, where the type of a callback holds no names."""
    if arguments := _arguments_of(model, ctype):
        return _joined(doc, [f"It is called with {arguments}."])
    return doc


def doc_with_callbacks(doc: str, model: Model, function: Function) -> str:
    """The same for the parameters of a function."""
    notes = []
    for name, ctype in zip(parameter_names(function), function.signature.params, strict=True):
        if arguments := _arguments_of(model, ctype):
            notes.append(f"{name} is called with {arguments}.")
    return _joined(doc, notes)


def _arguments_of(model: Model, ctype: CType) -> str | None:
    """None for what is no callback, and for one that names no parameter."""
    while isinstance(ctype, Pointer | Array | Ref):
        if isinstance(ctype, Pointer):
            ctype = ctype.target
        elif isinstance(ctype, Array):
            ctype = ctype.element
        elif ctype.kind == "typedef":
            ctype = model.resolve(ctype)
        else:
            return None
    if not isinstance(ctype, Signature) or not ctype.param_names:
        return None
    return f"({', '.join(names_or_numbers(ctype))})"


def _joined(doc: str, notes: list[str]) -> str:
    paragraphs = [doc, "\n".join(notes)]
    return "\n\n".join(paragraph for paragraph in paragraphs if paragraph)
