"""The arguments that give clang GCC's predefined macros, feature tests and built-in types.

Headers choose layouts by compiler, and GCC is the one that Ada programs link with.
"""

import re
from functools import cache

from bindgen.parse.gcc import like_gcc_12
from bindgen.parse.gcc.features import feature_tests
from bindgen.parse.gcc.installed import Gcc

_DEFINITION = re.compile(r"^#define (\S+) ?(.*)$", re.MULTILINE)
_TESTS_OF_CLANG = """
    __has_feature __has_extension __has_warning __has_declspec_attribute __has_constexpr_builtin
    __is_identifier __building_module __is_target_arch __is_target_vendor __is_target_os
    __is_target_environment __is_target_variant_os __is_target_variant_environment
"""
# gcc reads these from the C library before any source.
_OF_THE_C_LIBRARY = {
    "__STDC_IEC_559__": "1",
    "__STDC_IEC_559_COMPLEX__": "1",
    "__STDC_IEC_60559_BFP__": "201404L",
    "__STDC_IEC_60559_COMPLEX__": "201404L",
    "__STDC_ISO_10646__": "201706L",
}
# clang has the same formats under other names. For _Float128, see `_built_in_types`.
_FLOATS = {"_Float32": "float", "_Float64": "double", "_Float32x": "double", "_Float64x": "long double"}
_SUFFIXES_OF_FLOATS = {"F32": "F", "F64": "", "F32x": "", "F64x": "L"}
_SUFFIX_OF_FLOAT = re.compile(r"(?<=\d)F(32x?|64x?|128)$")
# clang has no decimal types. A kind of vector that GCC lacks stands in, as it has their size and alignment.
DECIMALS_BY_SIZE = {4: "_Decimal32", 8: "_Decimal64", 16: "_Decimal128"}
# For each element of the vectors that arm_neon.h builds on, its type and its bits.
_NEON_ELEMENTS = {
    "Int8": ("signed char", 8),
    "Int16": ("short", 16),
    "Int32": ("int", 32),
    "Int64": ("long", 64),
    "Uint8": ("unsigned char", 8),
    "Uint16": ("unsigned short", 16),
    "Uint32": ("unsigned", 32),
    "Uint64": ("unsigned long", 64),
    "Poly8": ("unsigned char", 8),
    "Poly16": ("unsigned short", 16),
    "Poly64": ("unsigned long", 64),
    "Float16": ("__fp16", 16),
    "Float32": ("float", 32),
    "Float64": ("double", 64),
    "Bfloat16": ("__bf16", 16),
}
_NEON_BITS = (64, 128)


@cache
def posing_as_gcc(machine: str, standard: str, gcc: Gcc | None, with_feature_tests: bool) -> tuple[str, ...]:
    """Without a gcc to ask, it is GCC 12.2."""
    arguments = ["-fgnuc-version=12.2"]
    if _has_trigraphs(standard, gcc):
        arguments.append("-ftrigraphs")
    macros = _predefined_by(gcc, standard) if gcc else {}
    if macros:
        arguments.append("-undef")
    else:
        arguments += [f"-U{name}" for name in like_gcc_12.only_in_clang()]
        macros = like_gcc_12.otherwise_in_gcc(machine, standard)
    arguments += [f"-U{name}" for name in _tests_that_gcc_lacks(macros)]
    macros = {name: _with_clangs_suffix(value, machine) for name, value in macros.items()}
    macros |= _OF_THE_C_LIBRARY | _built_in_types(machine)
    # The C library's headers name a function's deallocator there, and clang takes no arguments.
    macros["__malloc__(...)"] = "__malloc__"
    if with_feature_tests:
        macros |= feature_tests(machine, standard, gcc)
    return (*arguments, *(f"-D{name}={value}" for name, value in macros.items()))


def _has_trigraphs(standard: str, gcc: Gcc | None) -> bool:
    """C23 has dropped them, but gcc only from release 14 on."""
    if standard.startswith("gnu"):
        return False
    return gcc is None or "|" in gcc.run([f"-std={standard}", "-nostdinc", "-E", "-P"], '"??!"').stdout


def _predefined_by(gcc: Gcc, standard: str) -> dict[str, str]:
    printed = gcc.run([f"-std={standard}", "-nostdinc", "-dM", "-E"], source="").stdout
    return dict(sorted(_DEFINITION.findall(printed)))


def _tests_that_gcc_lacks(predefined: dict[str, str]) -> list[str]:
    tests = _TESTS_OF_CLANG.split()
    if int(predefined.get("__GNUC__", "12")) >= 14:
        return [test for test in tests if test not in ("__has_feature", "__has_extension")]
    return tests


def _with_clangs_suffix(value: str, machine: str) -> str:
    suffixes = _SUFFIXES_OF_FLOATS | {"F128": "Q" if machine == "x86_64" else "L"}
    return _SUFFIX_OF_FLOAT.sub(lambda found: suffixes[found[0]], value)


def _built_in_types(machine: str) -> dict[str, str]:
    if machine == "aarch64":
        return _FLOATS | {"_Float128": "long double"} | _neon_types()
    types = _FLOATS | {
        "_Float128": "__float128",
        "__float80": "long double",
        "__builtin_sysv_va_list": "__builtin_va_list",
        "__seg_gs": "__attribute__((address_space(256)))",
        "__seg_fs": "__attribute__((address_space(257)))",
    }
    for size, name in DECIMALS_BY_SIZE.items():
        types[name] = f"__typeof__(char __attribute__((__ext_vector_type__({size}))))"
    return types


def _neon_types() -> dict[str, str]:
    types = {"__Poly128_t": "unsigned __int128"}
    for name, (element, bits) in _NEON_ELEMENTS.items():
        if name.startswith("Poly"):
            types[f"__{name}_t"] = element
        for total in _NEON_BITS:
            vector = f"{element} __attribute__((__vector_size__({total // 8})))"
            types[f"__{name}x{total // bits}_t"] = f"__typeof__({vector})"
    return types
