"""Gives each function one call for all of its failed checks.

ptxas keeps values out of uniform registers, and holds others in place, around every call. That slows the
code that passes its checks.
"""

import re

from bindgen.kernels.device.ptx.module import with_registers

_CALL = re.compile(
    r"\{\s*((?:\.param[^;]*;\s*st\.param[^;]*;\s*)+)call (cuda_fail), [^;]*;\s*trap;\s*exit;\s*\}"
)
_ARGUMENT = re.compile(r"st\.param\.(\w+) \[%out_arg\d+\], ([^;]+);")


def merge_failures(function: str) -> str:
    calls = list(_CALL.finditer(function))
    if len(calls) < 2:
        return function
    types = [kind for kind, _ in _ARGUMENT.findall(calls[0][1])]

    def jump(call: re.Match[str]) -> str:
        moves = (
            f"mov.{kind} %failure{n}, {value};" for n, (kind, value) in enumerate(_ARGUMENT.findall(call[1]))
        )
        return "\n\t".join([*moves, "bra $Failed;"])

    numbers = iter(range(len(types)))
    shared = _ARGUMENT.sub(lambda a: a[0].replace(f"{a[2]};", f"%failure{next(numbers)};"), calls[0][0])
    registers = {f"%failure{n}": kind for n, kind in enumerate(types)}
    body = with_registers(_CALL.sub(jump, function), registers).removesuffix("}")
    return f"{body}\tret;\n$Failed:\n\t{shared}\n}}"
