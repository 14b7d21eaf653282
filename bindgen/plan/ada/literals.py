"""C values as Ada literals."""

import math
import re
from fractions import Fraction

_SMALLEST_IN_BASE_16 = 0x100
_BITS_OF_HEX_DIGIT = 4

# Up to 60 printable characters, which fit a line, or one other byte.
_PIECE_OF_STRING = re.compile(rb"(?P<printable>[ -~]{1,60})|.", re.DOTALL)
_STRING_LINE_WIDTH = 68
_STRING_LINE_BREAK = "\n     "


def integer(value: int) -> str:
    """What looks like a flag or a mask is in base 16: `16#400#`, `16#FFFF_FFFF#`."""
    if value >= _SMALLEST_IN_BASE_16:
        is_one_bit = value.bit_count() == 1
        is_all_ones = value.bit_count() == value.bit_length()
        if is_one_bit or is_all_ones:
            return f"16#{value:_X}#"
    return str(value)


def real(value: float | Fraction) -> str:
    """Short where the decimal is exact; otherwise in base 16, so that no type rounds it twice."""
    exact = Fraction(value)
    if isinstance(value, float) and Fraction(repr(value)) == exact:
        return _decimal_real(value)
    return _hexadecimal_real(exact)


def _decimal_real(value: float) -> str:
    """Python's `1e+22` is `1.0E+22`."""
    digits, _, exponent = repr(value).partition("e")
    if "." not in digits:
        digits += ".0"
    return f"{digits}E{exponent}" if exponent else digits


def _hexadecimal_real(value: Fraction) -> str:
    """The double nearest to 0.1 is `16#1.999999999999A#E-1`."""
    # The denominator of a binary floating-point number is a power of two.
    bits_after_point = value.denominator.bit_length() - 1
    digits_after_point = math.ceil(bits_after_point / _BITS_OF_HEX_DIGIT)
    whole_number = int(abs(value) * 16**digits_after_point)
    digits = f"{whole_number:X}"

    sign = "-" if value < 0 else ""
    fraction = digits[1:].rstrip("0") or "0"
    exponent = len(digits) - 1 - digits_after_point
    return f"{sign}16#{digits[0]}.{fraction}#E{exponent}"


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def string(value: bytes, character_type: str) -> str:
    """Printable ASCII stays text; every other byte goes by its number. A NUL ends it, as in C."""
    pieces = []
    for match in _PIECE_OF_STRING.finditer(value):
        if match["printable"]:
            pieces.append(quoted(match["printable"].decode()))
        else:
            pieces.append(f"{character_type}'Val ({ord(match.group())})")
    if not pieces or not pieces[0].startswith('"'):
        pieces.insert(0, quoted(""))  # A lone character would be no string.
    return _concatenated([*pieces, "ASCII.NUL"])


def _concatenated(pieces: list[str]) -> str:
    lines = [""]
    for piece in pieces:
        # With its quotes doubled, one piece can be wider than a line.
        if lines[-1] and len(lines[-1]) + len(piece) > _STRING_LINE_WIDTH:
            lines.append("")
        lines[-1] += f"& {piece} "
    return _STRING_LINE_BREAK.join(line.rstrip() for line in lines).removeprefix("& ")
