"""C values as Ada literals."""

import math
import re
from fractions import Fraction


def integer(value: int) -> str:
    if value >= 0x100 and (value & (value - 1) == 0 or value & (value + 1) == 0):
        return f"16#{value:_X}#"
    return str(value)


def real(value: float | Fraction) -> str:
    """Short where the decimal is exact; otherwise in base 16, so that no type rounds it twice."""
    exact = Fraction(value)
    if isinstance(value, float) and Fraction(text := repr(value)) == exact:
        digits, _, exponent = text.partition("e")
        return digits + ("" if "." in digits else ".0") + (f"E{exponent}" if exponent else "")
    places = math.ceil((exact.denominator.bit_length() - 1) / 4)
    digits = f"{abs(exact * 16**places).numerator:X}"
    fraction = digits[1:].rstrip("0") or "0"
    return f"{'-' if exact < 0 else ''}16#{digits[0]}.{fraction}#E{len(digits) - 1 - places}"


def string(value: bytes, character: str) -> str:
    """Printable ASCII stays text; every other byte goes by its number."""
    parts = [
        '"' + run.decode().replace('"', '""') + '"' if run else f"{character}'Val ({other[0]})"
        for run, other in re.findall(rb"([ -~]{1,60})|(.)", value, re.DOTALL)
    ]
    if not parts or not parts[0].startswith('"'):
        parts.insert(0, '""')
    lines = [""]
    for part in (*parts, "ASCII.NUL"):
        if len(lines[-1]) + len(part) > 68:
            lines.append("")
        lines[-1] += f"& {part} "
    return "\n     ".join(line.rstrip() for line in lines)[2:]
