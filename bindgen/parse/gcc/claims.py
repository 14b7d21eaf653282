"""What the model says of each declaration, as conditions in C that gcc can judge."""

import itertools
import math
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import NamedTuple

from bindgen.model.declarations import Constant, Enum, Enumerator, Field, Model, Record, Typedef, Variable
from bindgen.model.types import Array, Complex, CType, Ref
from bindgen.model.values import FloatBits

OTHER_LAYOUT = "gcc lays it out otherwise than bindgen's parser does"
_OTHER_VALUE = "gcc gives it another value than bindgen's parser does"
_WORD = 2**64
_MOST_PARTS_OF_CONSTANT = 256  # A long table is not checked to its end.


class Claim(NamedTuple):
    about: Ref
    condition: str
    reason: str = OTHER_LAYOUT  # For skipping the declaration, if the condition is false.


class BitField(NamedTuple):
    record: Ref
    spelling: str  # Of the record.
    name: str
    bit_offset: int


def claims_on_values(model: Model) -> Iterator[Claim]:
    for ref, declaration in model.declarations.items():
        if isinstance(declaration, Enumerator):
            numbers: Iterator[tuple[str, object]] = iter([(ref.name, declaration.value)])
        elif isinstance(declaration, Constant):
            cast = f"({declaration.type_by_rule})" if declaration.type_by_rule else ""
            numbers = _parts(model, f"({cast}{ref.name})", declaration.type, declaration.value)
        else:
            continue
        for expression, value in itertools.islice(numbers, _MOST_PARTS_OF_CONSTANT):
            if condition := _has_value(expression, value):
                yield Claim(ref, condition, _OTHER_VALUE)
            if isinstance(value, bytes):  # gcc does not compare bytes beyond the end of a shorter string.
                yield Claim(ref, f"__builtin_strcmp({expression}, {_literal(value)}) == 0", _OTHER_VALUE)


def _parts(model: Model, expression: str, ctype: CType | None, value: object) -> Iterator[tuple[str, object]]:
    """Each number and string in a constant, with an expression for it."""
    if ctype is None or not isinstance(value, tuple):
        yield expression, value
    elif isinstance(array := model.resolve(ctype), Array):
        for index, part in enumerate(value):
            yield from _parts(model, f"{expression}[{index}]", array.element, part)
    elif isinstance(model.resolve(ctype), Complex):
        yield from zip((f"__real__ {expression}", f"__imag__ {expression}"), value, strict=True)
    elif record := model.record(ctype):
        for field, part in zip(record.fields, value, strict=False):
            member = f"{expression}.{field.name}" if field.name else expression
            yield from _parts(model, member, field.type, part)


def _has_value(name: str, value: object) -> str | None:
    if isinstance(value, int):
        high, low = divmod(value % _WORD**2, _WORD)
        condition = f"(unsigned long)({name}) == {low}UL"
        if not -_WORD // 2 <= value < _WORD:
            condition += f" && (unsigned long)(({name}) >> 64) == {high}UL"
        return condition
    if isinstance(value, FloatBits) and isinstance(value.number, Fraction):
        mantissa, exponent = value.mantissa_and_exponent()
        suffix = "L" if value.type.name == "long double" else "F128"
        return f"({name}) == {mantissa:#x}p{exponent}{suffix}"
    if isinstance(value, float) and math.isfinite(value):
        return f"(double)({name}) == {value.hex()}"
    if isinstance(value, bytes):
        return f"__builtin_memcmp({name}, {_literal(value)}, {len(value)}) == 0"
    return None


def _literal(text: bytes) -> str:
    escaped = "".join(f"\\{byte:o}" for byte in text)
    return f'"{escaped}"'


def claims_on_types(model: Model, macros: Collection[str]) -> Iterator[Claim]:
    """A declaration with a macro's name is only another name for one that has its own claims."""
    for ref, declaration in model.declarations.items():
        match declaration:
            case Record(complete=True, spelling=str(spelling)):
                yield from _claims_on_record(model, declaration, spelling)
            case Enum(anonymous=False) if "." not in ref.name:
                yield Claim(ref, _is_integer(ref.name, declaration.base.size, declaration.base.signed))
            case Typedef() if ref.name not in macros and model.has_size(ref):
                yield Claim(ref, _is_like_typedef(model, declaration))
            case Variable() if ref.name not in macros and model.has_size(declaration.type):
                yield Claim(ref, f"sizeof({ref.name}) == {model.storage(declaration.type).size}")


def bit_fields(model: Model) -> Iterator[BitField]:
    for ref, record in model.declarations.items():
        if isinstance(record, Record) and record.spelling:
            for field, bit_offset in named_fields(model, record):
                if field.bit_width:
                    yield BitField(ref, record.spelling, field.name, bit_offset)


def _claims_on_record(model: Model, record: Record, spelling: str) -> Iterator[Claim]:
    whole = f"sizeof({spelling}) == {record.size}"
    if not spelling.startswith("__typeof__"):  # There, gcc may tell how the field is aligned.
        whole += f" && __alignof__({spelling}) == {record.align}"
    yield Claim(record.ref, f"{whole} && {_has_usual_byte_order(f'({spelling} *)0')}")
    for field, bit_offset in named_fields(model, record):
        if field.bit_width is None:
            member = f"(({spelling} *)0)->{field.name}"
            condition = f"__builtin_offsetof({spelling}, {field.name}) == {bit_offset // 8}"
            if model.has_size(field.type):
                condition += f" && sizeof({member}) == {model.storage(field.type).size}"
            # In an anonymous member with another byte order, a field has no address.
            yield Claim(record.ref, f"{condition} && sizeof(&{member})")


def named_fields(model: Model, record: Record, start: int = 0) -> Iterator[tuple[Field, int]]:
    """With those of its anonymous members, each with its offset in bits."""
    for field in record.fields:
        if field.name:
            yield field, start + field.bit_offset
        elif member := model.record(field.type):
            yield from named_fields(model, member, start + field.bit_offset)


def _is_like_typedef(model: Model, typedef: Typedef) -> str:
    name = typedef.name
    size = model.storage(typedef.ref).size
    condition = f"sizeof({name}) == {size}"
    scalar = model.scalar(typedef.ref)
    if scalar and scalar.kind in ("signed", "unsigned"):
        condition = _is_integer(name, size, scalar.signed)
    elif model.record(typedef.ref):
        condition += f" && {_has_usual_byte_order(f'({name} *)0')}"
    return f"{condition} && __alignof__({name}) == {_alignment(model, typedef.ref)}"


def _alignment(model: Model, ctype: CType) -> int:
    """With what typedefs have set."""
    if isinstance(ctype, Array):
        return _alignment(model, ctype.element)
    if isinstance(ctype, Ref) and isinstance(typedef := model.declarations[ctype], Typedef):
        return typedef.align or _alignment(model, typedef.type)
    return model.storage(ctype).align


def _is_integer(name: str, size: int, is_signed: bool) -> str:
    return f"sizeof({name}) == {size} && (({name})-1 < 0) == {int(is_signed)}"


def _has_usual_byte_order(pointer: str) -> str:
    """gcc objects when a pointer to a record with another is passed as a pointer to void."""
    return f"sizeof(bindgen_take({pointer}))"
