"""Supplies what the PTX calls but does not define: NVIDIA's libdevice, and GCC's own helpers."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from bindgen.kernels.device.ptx.module import Module
from bindgen.kernels.setup import Setup, render
from bindgen.kernels.steps import made_once, short_hash
from bindgen.system import cache_folder
from bindgen.unchanged import identity

FROM_THE_DRIVER = ("vprintf", "malloc", "free", "__assertfail")
_FROM_THE_C_LIBRARY = ("memcpy", "memmove", "memset", "memcmp", "strlen")
_MATHEMATICS = re.compile(
    r"__nv_\w+|(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|erfc?|[lt]gamma"
    r"|fmod|remainder|ldexp|scalbn|frexp|modf|l?l?round|l?l?rint|nearbyint|floor|ceil|trunc|fma|fmin|fmax"
    r"|fabs|copysign)f?"
)
_C_TYPES = {"f32": "float", "f64": "double", "u32": "int", "u64": "long long"}
_TYPE = re.compile(r"\.param\s*\.(\w+) %(in_ar|value_out)")


def is_provided(symbol: str) -> bool:
    simulated = symbol.startswith("cuda_simulator_")
    return (
        simulated
        or symbol in (*FROM_THE_DRIVER, *_FROM_THE_C_LIBRARY)
        or bool(_MATHEMATICS.fullmatch(symbol))
    )


def add_gcc_helpers(module: Module, archives: Sequence[Path]) -> None:
    """Such as 128-bit division and memmove. The archives' members are PTX text."""
    tried, members = set[str](), list[bytes]()
    while wanted := [n for n in module.undefined if n not in tried and _is_gcc_helper(n)]:
        tried.update(wanted)
        members = members or [
            member for archive in archives if archive.is_file() for member in _members(archive)
        ]
        for name in wanted:
            marks = [f"GLOBAL {kind} DEF: {name}\n".encode() for kind in ("FUNCTION", "VAR")]
            if found := next((member for member in members if any(mark in member for mark in marks)), None):
                _add_member(module, found, name)


def _members(archive: Path) -> Iterator[bytes]:
    data, at = archive.read_bytes(), len(b"!<arch>\n")
    while at < len(data):
        size = int(data[at + 48 : at + 58])
        yield data[at + 60 : at + 60 + size].rstrip(b"\0")
        at += 60 + size + size % 2


def _is_gcc_helper(name: str) -> bool:
    return name in _FROM_THE_C_LIBRARY or (name.startswith("__") and not is_provided(name))


def _add_member(module: Module, text: bytes, wanted: str) -> None:
    member = Module.parse(re.sub(r"(?m)^\s*\.loc .*\n", "", text.decode(errors="replace")))
    member.keep([wanted])
    member.rename({n: f"{wanted}${n}" for n in (*member.functions, *member.variables) if n != wanted})
    module.functions |= {name: body.removeprefix(".visible ") for name, body in member.functions.items()}
    module.variables |= member.variables
    module.declared = member.declared | module.declared


def add_libdevice(module: Module, setup: Setup) -> None:
    """libdevice is LLVM bitcode, so nvcc compiles a wrapper around each function that is used."""
    wrappers = []
    for name in sorted(filter(_MATHEMATICS.fullmatch, module.undefined)):
        types = _TYPE.findall(module.declared[name])
        result = next((_C_TYPES[kind] for kind, role in types if role == "value_out"), "void")
        params = [_C_TYPES[kind] for kind, role in types if role == "in_ar"]
        if re.match("(__nv_)?(sincos|frexp|modf)", name):
            params[1:] = ["void *"] * len(params[1:])
        wrappers.append((name, name if name.startswith("__nv_") else f"__nv_{name}", result, params))
    if not wrappers:
        return
    source, nvcc = render("device/libdevice.cu", wrappers=wrappers), setup.tools.program("nvcc")
    folder = cache_folder("libdevice", short_hash(source, identity(str(nvcc))))

    def make(output: Path) -> None:
        (folder / "wrappers.cu").write_text(source)
        setup.steps.run([nvcc, "-ptx", "-rdc=true", "-arch=sm_75", "wrappers.cu", "-o", output], folder)

    text = made_once(folder / "wrappers.ptx", make).read_text().partition(".address_size 64")[2]
    unknown = re.findall(r"\.extern \.func\s+(?:\([^)]*\) )?(\w+)", text)
    supplied = {name: f"libdevice_{name}" for name, inner, _, _ in wrappers if inner not in unknown}
    module.rename(supplied)
    for name in supplied.values():
        del module.declared[name]
    module.foreign = text.replace(".visible ", "")
