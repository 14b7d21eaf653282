"""Steers around faults of NVIDIA's compiler and assembler that no way of writing the C avoids.

tests/programs/compiler_faults has a kernel for each that changes a result.
"""

import re

# With this analysis on, NVIDIA's optimizer ends a loop after its first pass if the loop may exit on
# `i < first`, where i counts up from first. An index check is such an exit. Seen from CUDA 11.8 to 13.0, for
# architectures before sm_100.
_SOUND_TRIP_COUNTS = "-track-trip-count-more=false"

# With this one on, it adds and negates the parts of an address in 32 bits that the C has in 64. That
# overflows for an index of Integer'First, or one that is 2**31 after its array's first. Seen from CUDA 11.8
# to 13.5. Some releases do not know it for sm_100 and later, say so, and go on.
_SOUND_SIGN_EXTENSIONS = "-do-sign-ext-simplify=false"

# Else it takes no signed sum to overflow, not even one that it has made up. So it reads A (I - 1 + K) as the
# element before A (I + K), and A (I + 1) from the address of a later A (I - 1) that a check rules out. Either
# is 16 GB off at the end of Integer's range. Seen from CUDA 12.9 to 13.5.
_SOUND_SHARED_ADDRESSES = "-ignore-signed-32-bit-overflow=false"

OPTIMIZER_OPTIONS = (_SOUND_TRIP_COUNTS, _SOUND_SIGN_EXTENSIONS, _SOUND_SHARED_ADDRESSES)

# In CUDA 11.8 each has options of its own.
OPTIMIZER_PHASES = ("opt", "llc")

_FIRST_RELEASE_TO_SHARE_FUNCTIONS = (12, 8)

# In what `ptxas --version` prints: "Cuda compilation tools, release 12.9, V12.9.86".
_RELEASE = re.compile(r"release (?P<major>\d+)\.(?P<minor>\d+)")
# Such as "max.u16 %rs3, %rs1, 7;".
_NARROW_EXTREME = re.compile(
    r"\b(?P<operation>min|max)\.(?P<sign>[su])16\s+"
    r"(?P<result>[^,;]+),\s*(?P<left>[^,;]+),\s*(?P<right>[^,;]+);"
)
# The head of bindgen_fail of ../device/prelude/failures.cuh. C++ writes a name after its length.
_FAILING_FUNCTION = re.compile(r"^\.func \S*12bindgen_fail\S*\s*\([^)]*\)", re.MULTILINE)
# The end of a line mark such as ".loc 1 20 3, function_name $L__info_string0, inlined_at 1 35 7".
_INLINED_AT = re.compile(r", function_name \S+, inlined_at \d+ \d+ \d+")


def can_share_functions(version_of_ptxas: str) -> bool:
    """With --cloning=no, ptxas 11.8 to 12.6 gets Eigenvalues wrong for sm_90, or makes it crash.

    The real arrays of tests/programs/sequential show that.
    """
    found = _RELEASE.search(version_of_ptxas)
    if not found:
        return False
    release = (int(found["major"]), int(found["minor"]))
    return release >= _FIRST_RELEASE_TO_SHARE_FUNCTIONS


def without_inlining_marks(ptx: str) -> str:
    """For sm_90, ptxas 11.8 and 12.0 crash on some line marks that say where their code was inlined."""
    return _INLINED_AT.sub("", ptx)


def with_failures_not_returning(ptx: str) -> str:
    """Else ptxas keeps registers for the way back from each failed check, and fewer threads fit a GPU.

    The C cannot say so: NVIDIA's compiler would then drop the prelude's DEAD_END after each call.
    """
    return _FAILING_FUNCTION.sub(r"\g<0> .noreturn", ptx)


def without_narrow_extremes(ptx: str) -> str:
    """Does each minimum and maximum of 16-bit numbers in 32 bits.

    For sm_90, ptxas 13.0 takes an instruction for pairs of such numbers. Where the result is then compared
    with an operand, the answer is wrong. An enumeration's 'Max followed by 'Pos is enough.
    """
    return _NARROW_EXTREME.sub(_in_32_bits, ptx)


def _in_32_bits(instruction: re.Match[str]) -> str:
    operation, sign, result, left, right = instruction.groups()
    steps = [
        ".reg .b16 %narrow;",
        ".reg .b32 %left, %right;",
        f"mov.b16 %narrow, {left};",
        f"cvt.{sign}32.{sign}16 %left, %narrow;",
        f"mov.b16 %narrow, {right};",
        f"cvt.{sign}32.{sign}16 %right, %narrow;",
        f"{operation}.{sign}32 %left, %left, %right;",
        f"cvt.u16.u32 {result}, %left;",
    ]
    return "{ " + " ".join(steps) + " }"  # The braces keep the registers to this block.
