"""The functions that device code can call though no Ada unit defines them: the prelude's, and libdevice's."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bindgen.kernels.report import Signature

_PRELUDE = Path(__file__).parent / "prelude"
# Each file may use those before it.
_PRELUDE_ORDER = (
    "target",
    "types",
    "arithmetic",
    "float80",
    "memory",
    "atomics",
    "failures",
    "intrinsics",
    "c_library",
)
_DECLARATION = re.compile(r"^INTRINSIC\(([^)]*)\)", re.MULTILINE)
_FOR_LONG = re.compile(r"(__builtin_(popcount|parity|clz|ctz|clrsb)|ffs)l")
_ROUNDS_TO_LONG = re.compile(r"l(round|rint)f?")
_MATHEMATICS = re.compile(
    r"(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|sqrt|cbrt|hypot|erfc?|[lt]gamma"
    r"|fmod|remainder|ldexp|scalbn|frexp|modf|(ll)?round|(ll)?rint|nearbyint|floor|ceil|trunc|fma|fmin|fmax"
    r"|fabs|copysign)f?"
)
_LIBDEVICE_PREFIX = "__nv_"


@dataclass(frozen=True)
class PreludeFunction:
    c_name: str
    signature: Signature


@dataclass(frozen=True)
class LibdeviceFunction:
    """Its signature is whatever the Ada import says."""

    c_name: str

    @property
    def name_in_c_library(self) -> str:
        """What the simulator calls in its place."""
        return self.c_name.removeprefix(_LIBDEVICE_PREFIX).removeprefix("fast_")


Intrinsic = PreludeFunction | LibdeviceFunction


@cache
def prelude() -> str:
    """The C that stands before every program's own."""
    return "\n".join((_PRELUDE / f"{name}.cuh").read_text() for name in _PRELUDE_ORDER)


@cache
def _prelude_functions() -> dict[str, PreludeFunction]:
    functions = {}
    for declaration in _DECLARATION.findall(prelude()):
        result, name, *parameters = (part.split()[0] for part in declaration.split(","))
        functions[name] = PreludeFunction(f"intrinsic_{name}", Signature(result, tuple(parameters)))
    return functions


def replaces_runtime(symbol: str) -> bool:
    """Whether the prelude has its own version of a subprogram of GNAT's runtime."""
    return symbol.startswith(("ada__", "system__")) and symbol in _prelude_functions()


def find(symbol: str) -> Intrinsic | None:
    if _FOR_LONG.fullmatch(symbol):
        symbol += "l"
    if _ROUNDS_TO_LONG.fullmatch(symbol):
        symbol = "l" + symbol
    if symbol in _prelude_functions():
        return _prelude_functions()[symbol]
    if symbol.startswith(_LIBDEVICE_PREFIX):
        return LibdeviceFunction(symbol)
    if _MATHEMATICS.fullmatch(symbol):
        return LibdeviceFunction(_LIBDEVICE_PREFIX + symbol)
    return None
