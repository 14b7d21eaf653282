"""Headers are read as gcc reads them: with its own headers, macros, attributes and types."""

import re

import pytest
from helpers import (
    BINDGEN_BY_GNAT,
    ROOT_BY_GNAT,
    ada,
    assert_agrees_with_c,
    bind,
    bindgen,
    contents,
    entries,
    error_of,
    left_out_of_ci,
    python,
    run,
    write,
)

from bindgen.parse import libclang as clang
from bindgen.parse.gcc.features import PREFIX, feature_tests
from bindgen.parse.gcc.installed import installed_gcc
from bindgen.parse.gcc.own_headers import shadowing_arguments
from bindgen.parse.gcc.posing import posing_as_gcc
from bindgen.parse.inputs import COMPILER_HEADERS

TARGETS = ["x86_64-linux-gnu", "aarch64-linux-gnu"]
WITHOUT_GCC = {"PATH": "/nonexistent"}
INSTALL_GCC = "Install it with: sudo apt-get install gcc"


def skipped_in(snapshot):
    return {name: entry["skipped"] for name, entry in entries(snapshot).items() if entry.get("skipped")}


DIALECT = """\
#include <cpuid.h>
#include <stdatomic.h>
#include <x86intrin.h>

struct counted { char tag; atomic_int refs; atomic_flag lock; _Atomic long total; };
int retain(atomic_int *refs);
static inline long add(_Atomic long *to, long amount) { return atomic_fetch_add(to, amount) + amount; }

struct lanes { char tag; __m128 four; __m256i eight; };
static inline float doubled(float x) { return _mm_cvtss_f32(_mm_add_ps(_mm_set1_ps(x), _mm_set1_ps(x))); }
static inline int has_sse2(void) { unsigned a, b, c, d; __get_cpuid(1, &a, &b, &c, &d); return !!(d & bit_SSE2); }
#define REVERSED _MM_SHUFFLE(0, 1, 2, 3)

static inline int nested(int x) { int plus_x(int y) { return x + y; } return plus_x(2); }
__attribute__((weak, visibility("hidden"))) int unexported(void) { return 6; }
static inline int last_lane(int x) {
    typedef int four __attribute__((vector_size(16)));
    return __builtin_shuffle((four){x, 2, 3, 4}, (four){3, 2, 1, 0})[3];
}

struct box;
void box_free(struct box *box);
struct box *box_new(void) __attribute__((malloc(box_free, 1), optimize("O2"), noipa));
[[gnu::malloc(box_free)]] struct box *box_copy(const struct box *box) __attribute__((access(read_only, 1)));

_Float32 scale(_Float32 x, _Float64 by, __float80 plus);
struct amounts { char tag; _Decimal32 small; _Decimal128 large; _Float16 half; _Complex _Float128 wave; };
enum __attribute__((mode(HI))) narrow { NARROW = 1 };
"""
DIALECT_SOURCE = """\
int retain(atomic_int *refs) { return ++*refs; }
_Float32 scale(_Float32 x, _Float64 by, __float80 plus) { return x * by + plus; }
void box_free(struct box *box) {}
struct box *box_new(void) { return 0; }
struct box *box_copy(const struct box *box) { return 0; }
"""


@pytest.fixture(scope="module")
def dialect(tmp_path_factory):
    return bind(tmp_path_factory.mktemp("dialect"), DIALECT, DIALECT_SOURCE)


def test_gccs_dialect_is_bound_whole_and_no_intrinsic_with_it(dialect):
    assert skipped_in(dialect) == {}
    assert not [name for name in entries(dialect) if name.startswith("_mm")]
    assert entries(dialect)["REVERSED"]["value"] == 0b00_01_10_11
    assert_agrees_with_c(dialect)


def test_gccs_dialect_from_python(dialect):
    code = """
import ctypes, lib
counted = lib.counted(refs=41)
refs = ctypes.c_int.from_buffer(counted, lib.counted.refs.offset)
print(lib.retain(ctypes.byref(refs)), counted.refs, lib.add(ctypes.byref(ctypes.c_long(1)), 2))
print(lib.doubled(1.25), lib.has_sse2(), lib.nested(5), lib.last_lane(9), lib.scale(1.5, 2, 1))
print(lib.unexported())
"""
    assert python(dialect, code).stdout == "42 42 3\n2.5 1 7 9 4.0\n6\n"


def test_gccs_dialect_from_ada(dialect, tmp_path):
    main = """
with Ada.Text_IO;
with Interfaces.C; use Interfaces.C;
with lib_h; use lib_h;
procedure Main is
   Shared : aliased counted;
begin
   Shared.refs := 41;
   pragma Assert (retain (Shared.refs'Access) = 42);
   pragma Assert (scale (1.5, 2.0, 1.0) = 4.0 and doubled (1.25) = 2.5);
   Ada.Text_IO.Put_Line (Shared.refs'Image & nested (5)'Image);
end Main;
"""
    library = {"LD_LIBRARY_PATH": dialect.parent}
    assert ada(dialect, tmp_path, main, env=library).stdout == " 42 7\n"


def test_gcc_14_gives_the_same_bindings(dialect, tmp_path):
    run(*BINDGEN_BY_GNAT["gnat14"], "--header", dialect.parent / "lib.h", "-o", tmp_path / "out")
    for name in ("struct counted", "struct lanes", "struct amounts", "scale", "box_new"):
        assert entries(tmp_path / "out")[name] == entries(dialect)[name]


def test_arms_intrinsics(tmp_path):
    header = """\
#include <arm_acle.h>
#include <arm_neon.h>
struct pixels { char tag; float32x4_t colours; uint8x8_t mask; };
"""
    out = bind(tmp_path, header, None, "--target", "aarch64-linux-gnu")
    assert entries(out)["struct pixels"]["size"] == 48


def test_gccs_own_headers_can_be_named(tmp_path):
    headers = [f"--header={name}" for name in ("omp.h", "cpuid.h", "unwind.h", "xmmintrin.h")]
    bindgen(*headers, "--library", "gomp", "-o", "out", cwd=tmp_path)
    code = "import omp; omp.omp_set_num_threads(3); print(omp.omp_get_max_threads(), omp.bit_SSE2 == 1 << 26)"
    assert python(tmp_path / "out", code).stdout == "3 True\n"
    assert (
        skipped_in(tmp_path / "out")["_mm_add_ps"] == "it is an intrinsic of gcc, which only C code can use"
    )


def test_gccs_header_comes_before_the_systems(tmp_path):
    system = write(tmp_path, {"unwind.h": "#error This is libunwind's.\n"})
    gcc = installed_gcc(TARGETS[0])
    folders = (system, gcc.include_dir)
    arguments = ["-nostdinc", *(f"-isystem{folder}" for folder in (COMPILER_HEADERS, *folders))]
    arguments += shadowing_arguments(gcc, COMPILER_HEADERS, folders)
    with clang.translation_unit("#include <unwind.h>", arguments, clang.KEEP_MACROS) as unit:
        include = next(cursor for cursor in unit.cursors if cursor.kind == clang.CursorKind.INCLUDE)
        assert clang.file_name(clang.included_file(include)) == str(gcc.include_dir / "unwind.h")


CONDITIONS = [
    "defined __clang__ || defined __clang_major__ || defined __llvm__",
    "defined __has_feature",
    "defined __has_extension",
    "defined __is_identifier",
    "defined __LITTLE_ENDIAN__",
    "defined __STDC_IEC_559__",
    "__GNUC__ >= 13",
    "__INT_FAST16_MAX__ > 32767",
    "__FLT128_MANT_DIG__ == 113",
    "__has_include(<immintrin.h>)",
    "__has_include(<arm_neon.h>)",
    "__has_attribute(access)",
    "__has_attribute(__noipa__)",
    "__has_attribute(overloadable)",
    "__has_attribute(fd_arg)",
    "__has_builtin(__builtin_shuffle)",
    "__has_builtin(__builtin_bitreverse32)",
    "__has_builtin(memcpy)",
    "#cpu(x86_64)",
    "#cpu (vax) || !#system",
]


@pytest.mark.parametrize("gnat", ROOT_BY_GNAT)
def test_conditions_go_as_in_the_installed_gcc(tmp_path, gnat):
    branches = [f"#if {test}\nint holds_{number}(void);\n#endif\n" for number, test in enumerate(CONDITIONS)]
    write(tmp_path, {"lib.h": "".join(branches)})
    run(*BINDGEN_BY_GNAT[gnat], "--header", "lib.h", "-o", "out", cwd=tmp_path)
    seen_by_gcc = run(*ROOT_BY_GNAT[gnat], "gcc", "-E", "-P", "lib.h", cwd=tmp_path).stdout
    assert set(entries(tmp_path / "out")) == set(re.findall(r"holds_\d+", seen_by_gcc))


def predefined(target, gcc):
    """The names of the macros, and the value and size of each that is a number."""
    machine, _, _ = target.partition("-")
    arguments = [f"--target={target}", "-std=gnu17", "-ferror-limit=0", "-w"]
    arguments += posing_as_gcc(machine, "gnu17", gcc, with_feature_tests=False)
    with clang.translation_unit("", arguments, clang.KEEP_MACROS) as unit:
        names = {clang.spelling(cursor) for cursor in unit.cursors}
    probes = []
    for name in names:
        probes.append(f"#ifdef {name}\nint is{name} = 1;\nint size{name} = sizeof({name});")
        probes.append(f"__typeof__({name}) of{name} = {name};\n#endif")
    with clang.translation_unit("\n".join(probes), arguments, 0) as unit:
        return {clang.spelling(cursor): clang.evaluate(cursor) for cursor in unit.cursors}


@pytest.mark.parametrize("target", TARGETS)
def test_without_gcc_the_macros_and_features_are_those_of_gcc_12(target):
    gcc = installed_gcc(target)
    machine, _, _ = target.partition("-")
    assert predefined(target, gcc=None) == predefined(target, gcc)
    features = feature_tests(machine, "gnu17", gcc)
    assert f"{PREFIX}attribute_access" in features
    assert feature_tests(machine, "gnu17", gcc=None) == features


def test_usual_headers_need_no_gcc_and_give_the_same_bytes(tmp_path):
    header = """\
#include <limits.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
struct box { atomic_int refs; int_fast16_t size; unsigned flag : 1; };
void box_free(struct box *box);
struct box *box_read(FILE *from, _Float32 scale) __attribute__((malloc(box_free, 1)));
#define LARGEST INT_MAX
"""
    out = bind(tmp_path, header)
    bindgen("--header", "lib.h", "-o", "bare", cwd=tmp_path, env=WITHOUT_GCC)
    assert contents(tmp_path / "bare") == contents(out)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#include <immintrin.h>", "It comes with gcc."),
        ("#if __has_include(<omp.h>)\n#endif", "uses gcc's omp.h"),
        ("int *p __attribute__((vector_size(16)));", "GCC's own dialect"),
        ("#pragma scalar_storage_order big-endian", "uses scalar_storage_order"),
        ("enum __attribute__((aligned(8))) gear { LOW };", "uses an aligned enum"),
        ("struct odd { char a[3]; }; extern _Atomic struct odd one;", "uses an _Atomic type"),
        ("struct flags { int a : 3 __attribute__((aligned(8))); };", "uses an aligned bit-field"),
    ],
)
def test_what_needs_gcc_says_so(tmp_path, text, cause):
    write(tmp_path, {"lib.h": text})
    error = error_of("--header", "lib.h", "-o", "out", cwd=tmp_path, env=WITHOUT_GCC)
    assert cause in error
    assert error.endswith(INSTALL_GCC)


@pytest.mark.parametrize("standard", ["c89", "gnu17"])
def test_old_c(tmp_path, standard):
    header = """\
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
implicit();
extern count;
bool is_empty(size_t size);
static int sum(a, b) float a; { return a + b; }
"""
    write(tmp_path, {"lib.c": "int count = 7; int implicit() { return 8; }"})
    run("gcc", "-shared", "-fPIC", "lib.c", "-o", "liblib.so", cwd=tmp_path)
    out = bind(tmp_path, header, None, f"-std={standard}", "--library", "./liblib.so")
    assert skipped_in(out) == {}
    assert python(out, "import lib; print(lib.implicit(), lib.sum(1.5, 2))").stdout == "8 3\n"


@pytest.mark.parametrize(("gnat", "text"), [("native", "what|"), ("gnat14", "what??!")])
def test_c2x_has_trigraphs_if_gcc_says_so(tmp_path, gnat, text):
    write(tmp_path, {"lib.h": '#define WHAT "what??!"'})
    run(*BINDGEN_BY_GNAT[gnat], "--header", "lib.h", "-std=c2x", "-o", "out", cwd=tmp_path)
    assert entries(tmp_path / "out")["WHAT"]["value"] == text


def test_a_header_of_a_later_standard_is_not_taken_for_cpp(tmp_path):
    write(tmp_path, {"lib.h": "static inline int one(void) { return 1; }"})
    error = error_of("--header", "lib.h", "-std=c89", "-o", "out", cwd=tmp_path)
    assert error.endswith("The header needs another standard than -std=c89. Leave that option out.")


def test_a_missing_header_tells_that_cpath_is_ignored(tmp_path):
    write(tmp_path, {"lib.h": "#include <part.h>", "parts/part.h": ""})
    error = error_of("--header", "lib.h", "-o", "out", cwd=tmp_path, env={"CPATH": "parts"})
    assert error.endswith("Name the folder that holds it with -I. Unlike gcc, bindgen ignores CPATH.")


@left_out_of_ci
@pytest.mark.usefixtures("toolkit")
def test_a_library_beside_cuda_may_include_the_systems_headers(tmp_path):
    header = """\
#include <dlfcn.h>
#include <stdio.h>
#include <time.h>
#include <wchar.h>
int extra_note(FILE *to, const wchar_t *text, int32_t level, struct timespec when);
struct __attribute__((scalar_storage_order("big-endian"))) extra_wire { short port; };
"""
    rules = 'format = 1\n[library]\nname = "extra"\nheader = "extra.h"\nfiles = ["libextra.so"]\n'
    write(tmp_path, {"include/extra.h": header, "extra.toml": rules})
    options = ["--cuda-version", "13.0", "--rules", "extra.toml", "-I", "include", "--only", ".*extra_.*"]
    bindgen(*options, "-o", "out", cwd=tmp_path)
    found = entries(tmp_path / "out")
    headers = [found[name]["header"] for name in ("FILE", "wchar_t", "int32_t")]
    assert headers == ["stdio.h", "stddef.h", "stdint.h"]
    assert found["struct timespec"]["size"] == 16
    assert "scalar_storage_order" in found["struct extra_wire"]["skipped"]
