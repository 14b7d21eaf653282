"""Moves the constant part of an address into the access, so that neighbours show ptxas a common base.

GCC computes `base + ((index + 1) << 2)`. Beside each such register goes one that lacks the constant.
"""

import re

from bindgen.kernels.device.ptx.module import assignments, with_registers

_EXACT = r"add\.u64|shl\.b64|mov\.u64"
_EXACT_IN_32_BITS = rf"{_EXACT}|add\.u32|shl\.b32|mul\.lo\.u32|mul\.wide\.[su]32|cvt\.[su]64\.[su]32|mov\.u32"
_THREE_TERMS = re.compile(r"(?m)^\s*v(add|sub)\.u32\.u32\.u32\.add\s+(%r\d+), ([^,]+), ([^,]+), ([^;]+);$")
_LARGEST = 1 << 22


def _constant_part(operation: str, right: str | None, of_left: int, of_right: int) -> int:
    if right is None:
        return of_left
    is_number = not right.startswith("%")
    if operation.startswith("add"):
        return of_left + (int(right) if is_number else of_right)
    if not is_number:
        return 0
    return of_left << int(right) if operation.startswith("shl") else of_left * int(right)


def _fold(function: str, operations: str, access: str, suffix: str) -> str:
    assigned, parts, registers = assignments(function), dict[str, int](), dict[str, str]()

    def with_base(step: re.Match[str]) -> str:
        operation, target, left, right = step.groups()
        part = _constant_part(operation, right, parts.get(left, 0), parts.get(right, 0))
        if assigned[target] != 1 or not 0 < abs(part) < _LARGEST:
            return step[0]
        bits = 64 if "64" in operation or "wide" in operation else 32
        sources = [name + suffix * (name in parts) for name in (left, right) if name]
        if operation.startswith("add") and not right.startswith("%"):
            operation, sources = f"mov.u{bits}", sources[:1]
        parts[target] = part
        registers[target + suffix] = f"u{bits}"
        return f"{step[0]}\n\t{operation} {target}{suffix}, {', '.join(sources)};"

    def with_offset(found: re.Match[str]) -> str:
        start, address, offset = found[1], found[2], int(found[3] or 0)
        if address not in parts or abs(offset) >= _LARGEST:
            return found[0]
        return f"{start}[{address}{suffix}+{parts[address] + offset}]"

    function = re.sub(
        rf"(?m)^\s*({operations})\s+(%r\w+), (%r\w+)(?:, (%r\w+|-?\d+))?;$", with_base, function
    )
    function = re.sub(rf"({access})\[(%r\w+)(?:\+(-?\d+))?\]", with_offset, function)
    return with_registers(function, registers)


def fold_offsets(function: str) -> str:
    return _fold(function, _EXACT, "", "_base")


def fold_shared_offsets(function: str) -> str:
    """A shared address has 32 bits, so it does not matter here whether an index wraps around."""
    return _fold(function, _EXACT_IN_32_BITS, r"\.shared\.[^\[;]*", "_low")


def split_sums(function: str) -> str:
    """GCC adds three terms with a video instruction, which today's GPUs only emulate."""
    return _THREE_TERMS.sub(r"{\n.reg.u32 %sum;\n\1.u32 %sum, \3, \4;\nadd.u32 \2, %sum, \5;\n}", function)
