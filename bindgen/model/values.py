"""The values of constants."""

import math
import sys
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from bindgen.model.types import Array, Complex, CType, Scalar, Vector

BYTE = Scalar("unsigned char", "unsigned", size=1)


@dataclass(frozen=True, slots=True)
class FloatBits:
    """A floating-point number that needs more than a literal of a double.

    That is a long double which no double holds, and then `number` is a Fraction. Inside an aggregate it is
    also any other long double but zero, an infinity, a NaN or a negative zero.
    """

    number: float | Fraction
    type: Scalar
    bits: int

    @property
    def storage(self) -> bytes:
        return self.bits.to_bytes(self.type.size, "little")

    @property
    def is_in_range_of_double(self) -> bool:
        magnitude = max(self.number, -self.number)
        return math.ulp(0) <= magnitude <= sys.float_info.max

    def mantissa_and_exponent(self) -> tuple[int, int]:
        """The number is mantissa * 2 ** exponent, with an odd mantissa. It must be finite and not zero."""
        numerator, denominator = self.number.as_integer_ratio()
        trailing_zeros = (numerator & -numerator).bit_length() - 1
        return numerator >> trailing_zeros, trailing_zeros - (denominator.bit_length() - 1)


@dataclass(frozen=True, slots=True)
class WideString:
    """`L"..."`, `u"..."` or `U"..."`."""

    units: tuple[int, ...]  # Without the last NUL.
    unit: Scalar

    def text(self) -> str:
        """A surrogate that is no half of a UTF-16 pair stays as it is."""
        encoded = b"".join(unit.to_bytes(self.unit.size, "little") for unit in self.units)
        return encoded.decode(f"utf-{8 * self.unit.size}-le", "surrogatepass")


# The elements of an array or a vector, the two parts of a complex number, or a part for each field of a
# record. That is None for a field with no value: an unnamed bit-field, and all of a union's but one.
Aggregate: TypeAlias = tuple["Value | None", ...]

# An int is also a truth value, an enum or a pointer. A string, which lacks its last NUL, is also a pointer
# to that string.
Value: TypeAlias = int | float | FloatBits | bytes | WideString | Aggregate


def is_composite(value: Value) -> bool:
    """Such a constant is named last, so that it never takes the name of anything else."""
    return isinstance(value, tuple | WideString)


def has_literal(number: float | Fraction) -> bool:
    """Not an infinity, a NaN or a negative zero."""
    if isinstance(number, Fraction):
        return True
    is_negative_zero = number == 0 and math.copysign(1, number) < 0
    return math.isfinite(number) and not is_negative_zero


def is_zero(value: Value | None) -> bool:
    """Whether all its bits are."""
    if isinstance(value, tuple):
        return all(map(is_zero, value))
    return value is None or value == 0


def element_type(resolved: CType) -> CType:
    """The type of the parts of an aggregate that is no record. Those of bare storage are its bytes."""
    match resolved:
        case Array() | Vector():
            return resolved.element
        case Complex():
            return resolved.part
        case _:
            return BYTE
