"""How the manifest gives a constant's value."""

import math
import struct
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from bindgen.model.declarations import Constant, Model, Record
from bindgen.model.types import Complex, CType, Pointer, Vector, spell
from bindgen.model.values import Aggregate, FloatBits, Value, WideString, element_type
from bindgen.plan.entries.abi import abi, type_facts

_QUIET_BIT = 1 << 51  # Of a double's NaN. The bits below it are the payload.


def constant_facts(model: Model, constant: Constant) -> dict[str, Any]:
    value = constant.value
    if isinstance(value, tuple):
        facts = _of_aggregate(model, constant, value)
    else:
        facts = {"form": _form(model, constant), "value": _plain(value)}
        if constant.type:
            facts |= type_facts(model, constant.type)
    if constant.type_by_rule:
        facts["c"] = f"(({constant.type_by_rule}){constant.name})"
    if isinstance(value, WideString):
        facts["unit"] = value.unit.size
    return facts


def _form(model: Model, constant: Constant) -> str:
    match constant.value:
        case bytes():
            return "string"
        case WideString():
            return "wide string"
        case FloatBits():
            return "long double"
        case float():
            return "real"
    if constant.type and isinstance(model.resolve(constant.type), Pointer):
        return "pointer"
    if constant.character:
        return "character"
    return "enum" if constant.type else "integer"


def _plain(value: Value) -> Any:
    """Anything but an aggregate, as JSON."""
    match value:
        case bytes():
            return value.decode("latin-1")  # One character for each byte.
        case WideString():
            return list(value.units)
        case FloatBits(number=Fraction()):
            return _long_double(value)
        case FloatBits(number=float(number)) | float(number):
            return _real(number)
    return value


def _real(number: float) -> float | str:
    """JSON has no infinity and no NaN."""
    if math.isfinite(number):
        return number
    if math.isinf(number):
        return str(number)
    [bits] = struct.unpack("<Q", struct.pack("<d", number))
    sign = "-" if math.copysign(1, number) < 0 else ""
    kind = "nan" if bits & _QUIET_BIT else "snan"
    payload = bits % _QUIET_BIT
    return f"{sign}{kind}({payload:#x})" if payload else f"{sign}{kind}"


def _long_double(value: FloatBits) -> str:
    """Outside the range of a double, a fraction can have thousands of digits."""
    if value.is_in_range_of_double:
        return str(value.number)
    mantissa, exponent = value.mantissa_and_exponent()
    return f"{mantissa:#x}p{exponent}"


def _of_aggregate(model: Model, constant: Constant, parts: Aggregate) -> dict[str, Any]:
    ctype = constant.type
    assert ctype
    facts = {
        "form": _form_of_aggregate(model, ctype),
        "type": spell(ctype),
        "abi": abi(model, ctype),
        "size": model.storage(ctype).size,
        "c": constant.name,
        "value": _nested(model, parts, ctype),
    }
    if strings := list(_strings(model, parts, ctype, offset=0)):
        facts["strings"] = strings
    return facts


def _form_of_aggregate(model: Model, ctype: CType) -> str:
    match model.resolve(ctype):
        case Complex():
            return "complex"
        case Vector():
            return "vector"
    return "record" if model.record(ctype) else "array"


def _nested(model: Model, value: Value | None, ctype: CType) -> Any:
    assert value is not None
    if not isinstance(value, tuple):
        return _plain(value)
    if record := model.record(ctype):
        return _by_field_name(model, value, record)
    element = element_type(model.resolve(ctype))
    return [_nested(model, part, element) for part in value]


def _by_field_name(model: Model, parts: Aggregate, record: Record) -> dict[str, Any]:
    fields = {}
    for field, part in zip(record.fields, parts, strict=True):
        if part is None:
            continue
        if field.name:
            fields[field.name] = _nested(model, part, field.type)
        else:  # An anonymous member.
            fields |= _nested(model, part, field.type)
    return fields


def _strings(model: Model, value: Value | None, ctype: CType, offset: int) -> Iterator[dict[str, int]]:
    """Where each pointer to a string lies, and the size of that string with its last NUL."""
    if isinstance(value, bytes):
        yield {"offset": offset, "size": len(value) + 1}
    elif isinstance(value, WideString):
        yield {"offset": offset, "size": (len(value.units) + 1) * value.unit.size}
    elif isinstance(value, tuple) and (record := model.record(ctype)):
        for field, part in zip(record.fields, value, strict=True):
            yield from _strings(model, part, field.type, offset + field.bit_offset // 8)
    elif isinstance(value, tuple):
        element = element_type(model.resolve(ctype))
        stride = model.storage(element).size
        for index, part in enumerate(value):
            yield from _strings(model, part, element, offset + index * stride)
