"""The functions that device code can call though no Ada unit defines them: the prelude's, and libdevice's."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bindgen.kernels.report import Signature

_PRELUDE = Path(__file__).parent / "prelude"
_DEVICE_STATE = Path(__file__).parents[1] / "host/runtime/device_state.h"
# Each file may use those before it.
_PRELUDE_FILES = (
    _PRELUDE / "target.cuh",
    _PRELUDE / "types.cuh",
    _PRELUDE / "arithmetic.cuh",
    _PRELUDE / "float80.cuh",
    _PRELUDE / "memory.cuh",
    _DEVICE_STATE,
    _PRELUDE / "failures.cuh",
    _PRELUDE / "exceptions.cuh",
    _PRELUDE / "storage.cuh",
    _PRELUDE / "calls.cuh",
    _PRELUDE / "atomics.cuh",
    _PRELUDE / "intrinsics.cuh",
    _PRELUDE / "c_library.cuh",
    _PRELUDE / "attributes.cuh",
)
_FOR_IMPORTS = (_PRELUDE / "imports.cuh", _PRELUDE / "overloads.cuh")
_STANDARD_EXCEPTION = re.compile(r"^STANDARD_EXCEPTION\((\w+)", re.MULTILINE)
_DECLARATION = re.compile(r"^INTRINSIC\(([^)]*)\)", re.MULTILINE)
_FOR_LONG = re.compile(r"(__builtin_(popcount|parity|clz|ctz|clrsb)|ffs)l")
_ROUNDS_TO_LONG = re.compile(r"l(round|rint)f?")
# The C library's mathematics, by profile. R is f32 where the name ends with f, and else f64.
_MATHEMATICS = {
    "a?(sin|cos|tan)h?|exp(2|10|m1)?|log(2|10|1p)?|sqrt|cbrt|erfc?|[lt]gamma": "R R",
    "round|rint|nearbyint|floor|ceil|trunc|fabs": "R R",
    "atan2|pow|hypot|fmod|remainder|fmin|fmax|copysign": "R R R",
    "fma": "R R R R",
    "llround|llrint": "i64 R",
    "ldexp|scalbn": "R R i32",
    "frexp": "R R *i32",
    "modf": "R R *R",
    "sincos": "void R *R *R",
}
LIBDEVICE_PREFIX = "__nv_"


@dataclass(frozen=True)
class PreludeFunction:
    c_name: str
    signature: Signature
    takes_thread: bool  # Before the parameters of its signature. Then it may raise.


@dataclass(frozen=True)
class PreludeVariable:
    c_name: str


@dataclass(frozen=True)
class LibdeviceFunction:
    c_name: str

    @property
    def name_in_c_library(self) -> str:
        """What the simulator calls in its place."""
        return self.c_name.removeprefix(LIBDEVICE_PREFIX).removeprefix("fast_")

    @property
    def signature(self) -> Signature | None:
        """None if it is whatever the Ada import says."""
        return _signature_in_c_library(self.name_in_c_library)


Intrinsic = PreludeFunction | PreludeVariable | LibdeviceFunction


@cache
def prelude(with_imports: bool = False) -> str:
    """The C that stands before every program's own."""
    files = (*_PRELUDE_FILES, *_FOR_IMPORTS) if with_imports else _PRELUDE_FILES
    return "\n".join(file.read_text() for file in files)


def prelude_for_imports() -> str:
    """As much of it as the adapters of imports need."""
    return "\n".join(
        file.read_text() for file in (_PRELUDE / "target.cuh", _PRELUDE / "types.cuh", *_FOR_IMPORTS)
    )


def prelude_macros() -> list[str]:
    """All that a program's C defines."""
    for_each_program = ["SURVIVES_FAILURES", "COMPUTES_MESSAGES", "HAS_DESCRIPTORS"]
    for_each_function = ["POINTERS", "PROPAGATES", "IN_LIBRARY", "LANES_MAY_PART", "IS_USUAL_LAUNCH"]
    in_prelude = re.findall(r"^#define (\w+)", prelude(), re.MULTILINE)
    return sorted({*in_prelude, *for_each_program, *for_each_function})


@cache
def _in_prelude() -> dict[str, PreludeFunction | PreludeVariable]:
    found: dict[str, PreludeFunction | PreludeVariable] = {}
    for declaration in _DECLARATION.findall(prelude()):
        words = (part.split()[0] for part in declaration.split(","))
        result, name, *parameters = (word.replace("FatBytes", "Bytes<16, 8>") for word in words)
        takes_thread = parameters[:1] == ["Thread"]
        signature = Signature(result, tuple(parameters[1:] if takes_thread else parameters))
        found[name] = PreludeFunction(f"intrinsic_{name}", signature, takes_thread)
    for name in _STANDARD_EXCEPTION.findall(prelude()):
        found[name] = PreludeVariable(f"intrinsic_{name}")
    return found


@cache
def _signature_in_c_library(name: str) -> Signature | None:
    for pattern, profile in _MATHEMATICS.items():
        if found := re.fullmatch(f"(?:{pattern})(?P<single>f?)", name):
            result, *declared = profile.replace("R", "f32" if found["single"] else "f64").split()
            parameters = tuple("ptr" if each.startswith("*") else each for each in declared)
            in_c = tuple(f"{each[1:]} *" if each.startswith("*") else each for each in declared)
            return Signature(result, parameters, (result, *in_c))
    return None


def replaces_runtime(symbol: str) -> bool:
    """Whether the prelude has its own version of something in GNAT's runtime."""
    found = _in_prelude().get(symbol)
    return isinstance(found, PreludeVariable) or (bool(found) and symbol.startswith(("ada__", "system__")))


def find(symbol: str) -> Intrinsic | None:
    if _FOR_LONG.fullmatch(symbol):
        symbol += "l"
    if _ROUNDS_TO_LONG.fullmatch(symbol):
        symbol = "l" + symbol
    if symbol in _in_prelude():
        return _in_prelude()[symbol]
    if symbol.startswith(LIBDEVICE_PREFIX):
        return LibdeviceFunction(symbol)
    if _signature_in_c_library(symbol):
        return LibdeviceFunction(LIBDEVICE_PREFIX + symbol)
    return None
