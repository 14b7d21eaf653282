"""The number that the bits of a floating-point type stand for."""

import math
import struct
from fractions import Fraction
from typing import NamedTuple

from bindgen.model.types import Scalar
from bindgen.model.values import FloatBits, has_literal


class _Format(NamedTuple):
    exponent_bits: int
    fraction_bits: int
    stores_leading_bit: bool = False


_DOUBLE = _Format(exponent_bits=11, fraction_bits=52)
_X87 = _Format(exponent_bits=15, fraction_bits=63, stores_leading_bit=True)
_IEEE_FORMATS_BY_SIZE = {
    2: _Format(exponent_bits=5, fraction_bits=10),
    4: _Format(exponent_bits=8, fraction_bits=23),
    8: _DOUBLE,
    16: _Format(exponent_bits=15, fraction_bits=112),
}


def is_x87(scalar: Scalar, machine: str) -> bool:
    """Then only ten of its sixteen bytes count."""
    return scalar.name == "long double" and machine == "x86_64"


def from_bits(bits: int, scalar: Scalar, machine: str) -> float | FloatBits:
    layout = _X87 if is_x87(scalar, machine) else _IEEE_FORMATS_BY_SIZE[scalar.size]
    number = _number(bits, layout)
    if bits == 0:
        return 0.0
    is_wider_than_double = layout.fraction_bits > _DOUBLE.fraction_bits
    if is_wider_than_double or not has_literal(number):
        return FloatBits(number, scalar, bits)
    return float(number)


def _number(bits: int, layout: _Format) -> float | Fraction:
    """A float wherever a double holds it."""
    fraction = bits % 2**layout.fraction_bits
    upper_bits = bits >> (layout.fraction_bits + layout.stores_leading_bit)
    is_negative, exponent = divmod(upper_bits, 2**layout.exponent_bits)

    if exponent == 2**layout.exponent_bits - 1:
        return _infinity_or_nan(is_negative, fraction, layout)
    is_normal = exponent != 0
    mantissa = fraction + (is_normal << layout.fraction_bits)
    bias = 2 ** (layout.exponent_bits - 1) - 1
    power = max(exponent, 1) - bias - layout.fraction_bits

    magnitude: float | Fraction
    if layout.fraction_bits <= _DOUBLE.fraction_bits:
        magnitude = math.ldexp(mantissa, power)
    else:
        magnitude = _as_float_if_exact(mantissa * Fraction(2) ** power)
    return -magnitude if is_negative else magnitude


def _infinity_or_nan(is_negative: int, fraction: int, layout: _Format) -> float:
    """A NaN keeps as much of its payload as a double has room for."""
    double_fraction = (fraction << _DOUBLE.fraction_bits) >> layout.fraction_bits
    if fraction and not double_fraction:
        double_fraction = 1  # Or it would be an infinity.
    sign_and_exponent = 0xFFF if is_negative else 0x7FF
    bits = (sign_and_exponent << _DOUBLE.fraction_bits) | double_fraction
    [number] = struct.unpack("<d", struct.pack("<Q", bits))
    return float(number)


def _as_float_if_exact(number: Fraction) -> float | Fraction:
    try:
        nearest = float(number)
    except OverflowError:
        return number
    return nearest if nearest == number else number
