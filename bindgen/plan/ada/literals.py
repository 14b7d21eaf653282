"""C values as Ada literals."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

_SMALLEST_IN_BASE_16 = 0x100
_BITS_OF_HEX_DIGIT = 4

# Up to 60 printable characters, which fit a line; or many NULs; or one other character.
_PIECE_OF_STRING = re.compile(r"(?P<printable>[ -~]{1,60})|(?P<padding>\0{4,})|.", re.DOTALL)
_LINE_WIDTH = 68
_LINE_BREAK = "\n     "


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
    return _concatenated([*_pieces(value.decode("latin-1"), character_type), "ASCII.NUL"])


def wide_string(units: Sequence[int], character_type: str) -> str:
    """Likewise, with a character for each code unit."""
    return _concatenated(_pieces("".join(map(chr, [*units, 0])), character_type))


def _pieces(text: str, character_type: str) -> list[str]:
    pieces = []
    for match in _PIECE_OF_STRING.finditer(text):
        if match["printable"]:
            pieces.append(quoted(match["printable"]))
        elif match["padding"]:
            pieces.append(f"(1 .. {len(match['padding'])} => {character_type}'Val (0))")
        else:
            pieces.append(f"{character_type}'Val ({ord(match.group())})")
    if not pieces or not pieces[0].startswith('"'):
        pieces.insert(0, quoted(""))  # A lone character would be no string.
    return pieces


def _concatenated(pieces: list[str]) -> str:
    lines = [""]
    for piece in pieces:
        # With its quotes doubled, one piece can be wider than a line.
        if lines[-1] and len(lines[-1]) + len(piece) > _LINE_WIDTH:
            lines.append("")
        lines[-1] += f"& {piece} "
    return _LINE_BREAK.join(line.rstrip() for line in lines).removeprefix("& ")


def aggregate(associations: list[str]) -> str:
    """On one line if it fits. Otherwise plain values fill their lines, and any other starts a new one."""
    whole = f"({', '.join(associations)})"
    if len(whole) <= _LINE_WIDTH and "\n" not in whole:
        return whole
    if any(text.startswith("(") or "\n" in text for text in associations) or "=>" in associations[0]:
        lines = associations
    else:
        lines = _filled_lines(associations)
    return "(" + ",\n".join(lines).replace("\n", "\n ") + ")"


def _filled_lines(values: list[str]) -> list[str]:
    lines = [values[0]]
    for value in values[1:]:
        longer = f"{lines[-1]}, {value}"
        if len(longer) <= _LINE_WIDTH:
            lines[-1] = longer
        else:
            lines.append(value)
    return lines


def association(choice: str, value: str) -> str:
    line = f"{choice} => {value}"
    if len(line) <= _LINE_WIDTH and "\n" not in line:
        return line
    return f"{choice} =>\n{value}".replace("\n", "\n  ")


def as_initial_value(expression: str) -> str:
    """With its further lines indented as in the declaration of an object."""
    return expression.replace("\n", _LINE_BREAK)
