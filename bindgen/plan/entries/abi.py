"""A short text for what a caller's machine code relies on in a type, so that `diff` can compare it."""

from bindgen.model.declarations import Model
from bindgen.model.types import Array, Blob, CType, Pointer, Scalar, Signature, spell
from bindgen.plan.special_types import is_va_list


def abi(model: Model, ctype: CType) -> str:
    """Names count only for records, which have their own entry."""
    if scalar := model.scalar(ctype):
        return _of_scalar(scalar)
    if record := model.record(ctype):
        return f"{{{record.name}}}" if record.complete else "opaque"
    match resolved := model.resolve(ctype):
        case Pointer():
            return f"*{abi(model, resolved.target)}"
        case Array():
            return f"[{resolved.length or 0}]{abi(model, resolved.element)}"
        case Signature():
            parameters = ", ".join(_without_targets(model, part) for part in resolved.params)
            return f"fn({parameters}) {_without_targets(model, resolved.result)}"
        case Blob() if is_va_list(resolved):
            return "va_list"
        case _:
            return f"<{spell(resolved)}>"


def _of_scalar(scalar: Scalar) -> str:
    bits = 8 * scalar.size
    if scalar.kind in ("void", "bool", "char"):
        return scalar.kind
    if scalar.kind == "float":
        return f"float{bits}"
    return f"int{bits}" if scalar.signed else f"uint{bits}"


def _without_targets(model: Model, ctype: CType) -> str:
    if isinstance(model.resolve(ctype), Pointer):
        return "*"
    return abi(model, ctype)
