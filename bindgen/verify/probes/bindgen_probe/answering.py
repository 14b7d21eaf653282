"""Answers the questions of verify/questions.py, in the words of verify/answers.py."""

import ctypes
import math
import struct
from fractions import Fraction
from typing import Any, NamedTuple

from .names import look_up

_SIGNIFICAND_BITS = 113
_INSTANCES_TRIED = 8
_TOO_MANY_BYTES_TO_TRY = 1 << 20


class Question(NamedTuple):
    layer: str
    number: int
    fact: str  # The name of a member of Fact.
    name: str
    form: str | None  # Of a constant.
    unit: int | None  # The bytes of a wide character.
    field: str | None
    string: dict[str, int] | None  # That a constant points to.


def text_of(value: Any) -> str:
    if isinstance(value, float):
        if math.isnan(value):
            return "nan"
        (bits,) = struct.unpack("<Q", struct.pack("<d", value))
        return f"real {bits}"
    if isinstance(value, bytes):
        return listing(value + b"\0")
    if isinstance(value, int):
        return str(int(value))  # Not the name of an enum's member, nor True.
    address = ctypes.cast(value, ctypes.c_void_p).value
    return str(address or 0)


def listing(data: bytes) -> str:
    return " ".join(str(byte) for byte in data)


def exact_text(value: Fraction) -> str:
    power = abs(value.numerator).bit_length() - value.denominator.bit_length() - (_SIGNIFICAND_BITS - 1)
    return f"{value / Fraction(2) ** power} * 2 ** {power}"


def about_constant(value: Any, question: Question) -> str:
    if question.string:
        address = ctypes.c_void_p.from_buffer(value, question.string["offset"]).value
        return listing(ctypes.string_at(address, question.string["size"])) if address else "null"
    if question.fact == "EXACT_VALUE":
        return exact_text(Fraction(value))
    if question.fact == "BYTES":
        return listing(bytes(value))
    if question.form == "wide string":
        return listing((value + "\0").encode(f"utf-{8 * (question.unit or 4)}-le", "surrogatepass"))
    return text_of(value)


def alignment_of(ctype: Any) -> str:
    """What the class claims, as long as its instances keep to it."""
    claimed = getattr(ctype, "_c_align_", 0) or ctypes.alignment(ctype)
    if ctypes.sizeof(ctype) < _TOO_MANY_BYTES_TO_TRY:
        instances = [ctype() for _ in range(_INSTANCES_TRIED)]
        if any(ctypes.addressof(instance) % claimed != 0 for instance in instances):
            return "instances that are not aligned"
    return str(claimed)


def pattern(size: int) -> bytes:
    """The same as in probe.h."""
    return bytes(0x81 + index * 7 % 61 for index in range(size))


def about_field(record: Any, name: str, fact: str) -> str:
    member = getattr(record, name)
    if fact == "BIT_OFFSET":
        return str(8 * member.offset + getattr(member, "bit_offset", 0))
    if fact == "BIT_SIZE":
        return str(getattr(member, "bit_size", 0) or 8 * member.size)
    size = ctypes.sizeof(record)
    storage = b"\xff" * size if fact == "READ_FROM_ONES" else pattern(size)
    return text_of(getattr(record.from_buffer_copy(storage), name))


def answer(question: Question) -> str:
    """A failure is one wrong answer."""
    try:
        declared = look_up(question.name)
        if question.field:
            return about_field(declared, question.field, question.fact)
        if question.fact == "SIZE":
            return str(ctypes.sizeof(declared))
        if question.fact == "ALIGNMENT":
            return alignment_of(declared)
        return about_constant(declared, question)
    except Exception as error:
        return f"an error: {error!r}"
