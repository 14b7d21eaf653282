"""Copies libdevice's short functions into their callers, as nvcc does and ptxas does not."""

import re

from bindgen.kernels.device.ptx.module import Module

_MOST_LINES = 100
_DEFINITION = re.compile(r"\) (libdevice_\w+)\([^{;]*\{(.*?)\n\s*ret;\s*\n\}", re.DOTALL)
_CALL = re.compile(
    r"\{([^{}]*)call \(%value_in\), (libdevice_\w+),[^;]*;"
    r"\s*ld\.param\.[a-z](\d+)\s+(%\w+), \[%value_in\];\s*\}"
)
_ARGUMENT = re.compile(r"st\.param\.[a-z](\d+) \[%out_arg\d+\], ([^;]+);")
_READS = re.compile(r"ld\.param\.[a-z](\d+)\s+(%\w+), \[\w+_param_(\d+)\];")
_RETURNS = re.compile(r"st\.param\.[a-z](\d+)\s+\[func_retval0(?:\+0)?\],")
_NEEDS_A_FRAME = re.compile(r"\.local|\.param|\bcall\b|\bret\b")


def inline_libdevice(module: Module) -> None:
    bodies = {
        name: _RETURNS.sub(r"mov.b\1 %result,", _READS.sub(r"mov.b\1 \2, %argument\3;", body))
        for name, body in _DEFINITION.findall(module.foreign)
        if body.count("\n") <= _MOST_LINES
    }

    def inlined(call: re.Match[str]) -> str:
        passing, name, bits, target = call.groups()
        if name not in bodies or _NEEDS_A_FRAME.search(bodies[name]):
            return call[0]
        # The body has a scope of its own, as its registers' names are also the caller's.
        arguments = "".join(
            f".reg.b{size} %argument{n}; mov.b{size} %argument{n}, {value};\n"
            for n, (size, value) in enumerate(_ARGUMENT.findall(passing))
        )
        return (
            f"{{\n.reg.b{bits} %result;\n{arguments}{{{bodies[name]}\n}}\nmov.b{bits} {target}, %result;\n}}"
        )

    module.functions |= {name: _CALL.sub(inlined, text) for name, text in module.functions.items()}
