"""Gives entries the parameters that a launch supplies, and variables the memory that they belong in."""

import re
from collections.abc import Collection

from bindgen.kernels.device.ptx.module import Module
from bindgen.kernels.device.ptx.spaces import Pointer, Pointers
from bindgen.kernels.units import Kernel

DYNAMIC_SHARED = "cuda_dynamic_shared"
_DIRECT_USE = re.compile(r"\.(?:const|global)(\.[\w.]+\s+(?:%\w+,\s*|\{[^}]*\},\s*)?\[?([A-Za-z_$][\w$]*))")
_ADDRESS_LOAD = re.compile(r"ld\.param\.u64 (%ar\d+), \[%in_ar(\d+)\];")


def pass_by_value(entry: str, kernel: Kernel) -> tuple[str, Pointers]:
    """The plugin's entry takes each argument's address. That becomes the address of a parameter.

    Also returns what is known of the pointers among the parameters.
    """
    names = [f"{kernel.symbol}_param_{index}" for index in range(len(kernel.params))]
    params = (
        f".param .align {p.align} .b8 {name}[{max(p.size, 1)}]"
        for name, p in zip(names, kernel.params, strict=True)
    )
    lines = [f".visible .entry {kernel.symbol} ({', '.join(params)})"]
    lines += (
        f"{directive} {limit}"
        for directive, limit in zip((".maxntid", ".minnctapersm"), kernel.launch_bounds, strict=False)
    )
    body = _ADDRESS_LOAD.sub(
        lambda load: f"cvta.param.u64 {load[1]}, {names[int(load[2])]};", entry.partition("\n")[2]
    )
    pointers: Pointers = {}
    for name, param in zip(names, kernel.params, strict=True):
        if param.type["kind"] == "access":
            target = param.type["target"]
            # The record that is an element may be aligned; its array's alignment is only GNAT's wish.
            element = target.get("element", target)
            pointers[name, 0] = Pointer(align=element.get("align", 1) if element["kind"] == "record" else 1)
            pointers |= {(name, 8): Pointer(is_bounds=True)} if param.size == 16 else {}
    return "\n".join([*lines, body]), pointers


def place_variables(module: Module, constants: Collection[str]) -> None:
    """GCC puts whatever is read-only into constant memory, which is small, and slow where lanes differ."""
    moves = {name: ("global", "const") for name in constants if name in module.variables}
    for name, text in module.variables.items():
        if name not in moves and re.match(r"\s*(\.visible )?\.const", text):
            moves[name] = ("const", "global")
    for name, (old, new) in moves.items():
        module.variables[name] = module.variables[name].replace(f".{old}", f".{new}", 1)

    def moved(found: re.Match[str]) -> str:
        return f".{moves[found[2]][1]}{found[1]}" if found[2] in moves else found[0]

    for name, text in module.functions.items():
        module.functions[name] = _DIRECT_USE.sub(moved, text)
    if any(DYNAMIC_SHARED in text for text in module.functions.values()):
        module.variables[DYNAMIC_SHARED] = f".extern .shared .align 16 .b8 {DYNAMIC_SHARED}[];"
