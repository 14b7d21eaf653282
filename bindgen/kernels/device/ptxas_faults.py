"""Steers around faults of NVIDIA's assembler that no way of writing the C avoids."""

import re

_NARROW_EXTREME = re.compile(r"\b(min|max)\.([su])16\s+([^,;]+),\s*([^,;]+),\s*([^,;]+);")
_INLINED_AT = re.compile(r", function_name \S+, inlined_at \d+ \d+ \d+")


def avoid_ptxas_faults(ptx: str, cuda_release: tuple[int, int]) -> str:
    if cuda_release < (12, 0):
        # For sm_90, ptxas 11.8 crashes on some line marks that say where their code was inlined.
        ptx = _INLINED_AT.sub("", ptx)
    return _NARROW_EXTREME.sub(_in_32_bits, ptx)


def _in_32_bits(instruction: re.Match[str]) -> str:
    """The same minimum or maximum, of 16-bit numbers.

    For sm_90, ptxas 13.0 takes an instruction for pairs of them. Where the result is then compared with an operand,
    the answer is wrong. An enumeration's 'Max followed by 'Pos is enough.
    """
    operation, sign, result, left, right = instruction.groups()
    steps = [
        ".reg .b16 %narrow;",
        ".reg .b32 %left, %right;",
        f"mov.b16 %narrow, {left};",
        f"cvt.{sign}32.{sign}16 %left, %narrow;",
        f"mov.b16 %narrow, {right};",
        f"cvt.{sign}32.{sign}16 %right, %narrow;",
        f"{operation}.{sign}32 %left, %left, %right;",
        f"cvt.u16.u32 {result}, %left;",
    ]
    return f"{{ {' '.join(steps)} }}"
