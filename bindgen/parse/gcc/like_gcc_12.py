"""How the macros that GCC 12 predefines differ from clang's, for when no gcc is asked."""

import itertools

_WIDTHS = (8, 16, 32, 64)
_ONLY_IN_CLANG = """
    __llvm__ __clang__ __clang_major__ __clang_minor__ __clang_patchlevel__ __clang_version__
    __clang_literal_encoding__ __clang_wide_literal_encoding__ __OBJC_BOOL_IS_BOOL __CONSTANT_CFSTRINGS__
    __LITTLE_ENDIAN__ __BOOL_WIDTH__ __LLONG_WIDTH__ __BITINT_MAXWIDTH__ __UINTMAX_WIDTH__ __UINTPTR_WIDTH__
    __POINTER_WIDTH__ __WCHAR_UNSIGNED__ __WINT_UNSIGNED__ __tune_k8__ __NO_MATH_INLINES __FLOAT128__
    __ARM_ACLE __ARM_FEATURE_LDREX __ARM_FEATURE_DIV __ARM_FEATURE_DIRECTED_ROUNDING __ARM_STATE_ZA
    __ARM_STATE_ZT0 __ARM_NEON_FP
"""
_FAMILIES_ONLY_IN_CLANG = {
    "__MEMORY_SCOPE_{}": "SYSTEM DEVICE WRKGRP WVFRNT SINGLE",
    "__OPENCL_MEMORY_SCOPE_{}": "WORK_ITEM WORK_GROUP DEVICE ALL_SVM_DEVICES SUB_GROUP",
    "__FPCLASS_{}": "SNAN QNAN",
    "__FPCLASS_NEG{}": "INF NORMAL SUBNORMAL ZERO",
    "__FPCLASS_POS{}": "INF NORMAL SUBNORMAL ZERO",
    "__CLANG_ATOMIC_{}_LOCK_FREE": "BOOL CHAR CHAR16_T CHAR32_T WCHAR_T SHORT INT LONG LLONG POINTER",
}
_ON_EVERY_MACHINE = {
    "__VERSION__": '"12.2.0"',
    "__GXX_ABI_VERSION": "1017",
    "__GNUC_EXECUTION_CHARSET_NAME": '"UTF-8"',
    "__GNUC_WIDE_EXECUTION_CHARSET_NAME": '"UTF-32LE"',
    "__GCC_CONSTRUCTIVE_SIZE": "64",
    "__GCC_IEC_559": "2",
    "__GCC_IEC_559_COMPLEX": "2",
    "__HAVE_SPECULATION_SAFE_VALUE": "1",
    "__FLOAT_WORD_ORDER__": "__ORDER_LITTLE_ENDIAN__",
    "__DEC_EVAL_METHOD__": "2",
    "__FLT_EVAL_METHOD__": "0",
    "__FLT_EVAL_METHOD_TS_18661_3__": "0",
    "__LONG_LONG_WIDTH__": "64",
    "__SCHAR_WIDTH__": "8",
    "__SIG_ATOMIC_TYPE__": "int",
    "__SIG_ATOMIC_MIN__": "(-__SIG_ATOMIC_MAX__ - 1)",
    "__WINT_MIN__": "0U",
}
_BY_MACHINE = {
    "x86_64": {
        "__ATOMIC_HLE_ACQUIRE": "65536",
        "__ATOMIC_HLE_RELEASE": "131072",
        "__DECIMAL_BID_FORMAT__": "1",
        "__GCC_DESTRUCTIVE_SIZE": "64",
        "__MMX_WITH_SSE__": "1",
        "__SIZEOF_FLOAT80__": "16",
        "__WCHAR_MIN__": "(-__WCHAR_MAX__ - 1)",
    },
    "aarch64": {
        "__ARM_ALIGN_MAX_PWR": "28",
        "__ARM_ALIGN_MAX_STACK_PWR": "16",
        "__ARM_ARCH_8A": "1",
        "__FLT_EVAL_METHOD_C99__": "0",
        "__FP_FAST_FMAF32": "1",
        "__FP_FAST_FMAF32x": "1",
        "__FP_FAST_FMAF64": "1",
        "__GCC_DESTRUCTIVE_SIZE": "256",
        "__REGISTER_PREFIX__": "",
        "__WCHAR_MIN__": "0U",
    },
}
_SUFFIXES_OF_INTEGERS = {
    **dict.fromkeys(["INT8", "INT16", "INT32", "UINT8", "UINT16"], ""),
    **{"UINT32": "U", "INT64": "L", "INTMAX": "L", "UINT64": "UL", "UINTMAX": "UL"},
}
# IEEE 754's binary128. Its keys are what each floating type has a macro for.
_QUADRUPLE = {
    "MANT_DIG": "113",
    "DIG": "33",
    "DECIMAL_DIG": "36",
    "MIN_EXP": "(-16381)",
    "MAX_EXP": "16384",
    "MIN_10_EXP": "(-4931)",
    "MAX_10_EXP": "4932",
    "HAS_DENORM": "1",
    "HAS_INFINITY": "1",
    "HAS_QUIET_NAN": "1",
    "MIN": "0x1p-16382F128",
    "MAX": "0x1.ffffffffffffffffffffffffffffp16383F128",
    "EPSILON": "0x1p-112F128",
    "DENORM_MIN": "0x1p-16494F128",
}
_SAME_FORMATS = {"FLT32": "FLT", "FLT64": "DBL", "FLT32X": "DBL", "FLT64X": "LDBL"}
# IEEE 754's decimal formats: the digits, the largest exponent, and the suffix of a literal.
_DECIMALS = {"DEC32": (7, 96, "DF"), "DEC64": (16, 384, "DD"), "DEC128": (34, 6144, "DL")}


def only_in_clang() -> list[str]:
    names = _ONLY_IN_CLANG.split()
    for pattern, words in _FAMILIES_ONLY_IN_CLANG.items():
        names += [pattern.format(word) for word in words.split()]
    names += [f"__{integer}_C_SUFFIX__" for integer in _SUFFIXES_OF_INTEGERS]
    sized = [f"INT{kind}{width}" for kind, width in itertools.product(("", "_LEAST", "_FAST"), _WIDTHS)]
    signed = [*sized, "INTMAX", "INTPTR"]
    unsigned = [f"U{integer}" for integer in signed]
    names += [f"__{integer}_FMT{letter}__" for integer in (*signed, "PTRDIFF") for letter in "di"]
    names += [f"__{integer}_FMT{letter}__" for integer in (*unsigned, "SIZE") for letter in "ouxX"]
    return names


def otherwise_in_gcc(machine: str, standard: str) -> dict[str, str]:
    macros = _ON_EVERY_MACHINE | _BY_MACHINE[machine] | _integers() | _binary_floats()
    if machine == "x86_64":
        macros |= _decimal_floats()
    if standard.endswith("2x"):
        macros["__STDC_VERSION__"] = "202000L"
    return macros


def _integers() -> dict[str, str]:
    macros = {}
    for integer, suffix in _SUFFIXES_OF_INTEGERS.items():
        macros[f"__{integer}_C(c)"] = f"c ## {suffix}" if suffix else "c"
    for width in (16, 32):  # GCC takes the machine's word as the fastest.
        macros[f"__INT_FAST{width}_WIDTH__"] = "64"
        for integer, fact in itertools.product(("INT", "UINT"), ("TYPE", "MAX")):
            macros[f"__{integer}_FAST{width}_{fact}__"] = f"__{integer}64_{fact}__"
    return macros


def _binary_floats() -> dict[str, str]:
    macros = {}
    for fact, value in _QUADRUPLE.items():
        macros[f"__FLT128_{fact}__"] = value
        for name, same in _SAME_FORMATS.items():
            macros[f"__{name}_{fact}__"] = f"__{same}_{fact}__"
    for name in ("FLT", "DBL", "LDBL", "FLT16", "FLT128", *_SAME_FORMATS):
        macros[f"__{name}_NORM_MAX__"] = f"__{name}_MAX__"
        macros[f"__{name}_IS_IEC_60559__"] = "2"
    return macros


def _decimal_floats() -> dict[str, str]:
    macros = {}
    for name, (digits, exponent, suffix) in _DECIMALS.items():
        macros[f"__{name}_MANT_DIG__"] = str(digits)
        macros[f"__{name}_MAX_EXP__"] = str(exponent + 1)
        macros[f"__{name}_MIN_EXP__"] = f"({2 - exponent})"
        macros[f"__{name}_MAX__"] = f"9.{'9' * (digits - 1)}E{exponent}{suffix}"
        macros[f"__{name}_MIN__"] = f"1E{1 - exponent}{suffix}"
        macros[f"__{name}_EPSILON__"] = f"1E{1 - digits}{suffix}"
        macros[f"__{name}_SUBNORMAL_MIN__"] = f"0.{'0' * (digits - 2)}1E{1 - exponent}{suffix}"
    return macros
