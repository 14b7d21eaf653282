"""Scales a 32-bit index and widens it in one instruction, where GCC takes two that ptxas makes three of."""

import re

from bindgen.kernels.device.ptx.module import assignments, with_registers

_WIDENED = re.compile(r"^\s*cvt\.([su])64\.(?:\1)32\s+(%r\d+), (%r\d+);$", re.MULTILINE)
_SCALED = re.compile(r"shl\.b64\s+(%r\w+), (%r\d+), (\d);")


def fuse_widening(function: str) -> str:
    assigned = assignments(function)
    signs = {wide: sign for sign, wide, _ in _WIDENED.findall(function) if assigned[wide] == 1}

    def keep_narrow(found: re.Match[str]) -> str:
        """The index itself may have changed by the time that it is scaled."""
        return found[0] + f"\n\tmov.u32 {found[2]}_narrow, {found[3]};" * (found[2] in signs)

    def fused(found: re.Match[str]) -> str:
        if found[2] not in signs:
            return found[0]
        return f"mul.wide.{signs[found[2]]}32 {found[1]}, {found[2]}_narrow, {1 << int(found[3])};"

    function = _SCALED.sub(fused, _WIDENED.sub(keep_narrow, function))
    return with_registers(function, {f"{wide}_narrow": "u32" for wide in signs})
