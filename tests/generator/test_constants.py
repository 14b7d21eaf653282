"""Constant records, arrays, wide strings and wide numbers have gcc's values in both languages."""

import pytest
from helpers import ada, assert_agrees_with_c, bind, entries, python

# The library compares each of these, byte for byte, with what a language has.
WITHOUT_STRINGS = """
#include <stdint.h>
#include <time.h>
#define NEGATIVE -1
struct rgb { unsigned char r, g, b; };
typedef struct { struct rgb from, to; short steps; float weight; } ramp;
enum mood { CALM = 1, CROSS = -2 };
enum step { FIRST, SECOND };
union number { char small; int32_t whole; double real; uint8_t bytes[8]; };
struct flags { int low : 3; unsigned : 2; unsigned high : 5; _Bool on : 1; int sign : 1; long wide : 40; char c : 4; };
struct __attribute__((packed)) tight { char tag; int value; struct rgb colour; short pair[2]; };
struct nameless { int kind; union { int count; struct { short x, y; }; }; };
struct kinds { enum mood mood; enum step step; _Bool yes; char letter; signed char tiny; long long large; };
struct floats { float single[4]; double twice[4]; long double extended[5]; };
struct wide { __int128 below; unsigned __int128 above; };
struct nothing {};
struct hollow { int count; struct nothing nothing; int none[0]; int rest[]; };
struct __attribute__((aligned(64))) line { int first; };
typedef void *handle;
typedef char *text;
typedef int (*callback)(int);
typedef int function(int);
struct pointers {
    void *plain; handle named; char *chars; text named_chars; struct rgb *record; const int *number;
    int (*to_row)[3]; int **twice; callback call; function *by_function; void (*in_place)(long);
};
typedef float quad __attribute__((vector_size(16)));
typedef int row[3];

static const struct rgb TEAL = {0, 128, 128};
static const struct rgb WRAPPED = {256 + 1, -1, 2.9};
#define AMBER ((struct rgb){255, 191, 0})
#define CONST_AMBER ((const struct rgb){.g = 191})
#define SAME_AS_AMBER AMBER
#define SAME_AS_TEAL (TEAL)
#define CHOSEN (sizeof(int) == 4 ? AMBER : TEAL)
#define RGB_INIT {1, 2, 3}
#define TYPED_LATER ((struct rgb)RGB_INIT)
#define MAKE_RGB(grey) (struct rgb){grey, grey, grey}
#define MADE MAKE_RGB(7)
#define A_SECOND ((struct timespec){.tv_sec = 1})
static const ramp FADE = {{1, 2, 3}, .to.b = 6, 7, 0.1f};
static const ramp WITHOUT_BRACES = {1, 2, 3, 4, 5, 6, 7, -0.5};
#define NESTED ((ramp){AMBER, TEAL, 1})
#define PART_OF_FADE FADE.to
static const struct rgb PALETTE[] = {{1, 2, 3}, [3] = {4}, {.b = 5}};
#define ONE_OF_PALETTE PALETTE[3]
static const int PRIMES[3] = {2, 3, 5};
#define SAME_AS_PRIMES PRIMES
static const int ALONE[] = {-7};
static const short SPARSE[100] = {1, [40 ... 42] = -2};
static const int GRID[2][3] = {{1, 2}, {4, 5, 6}};
static const row ROWS[2] = {[1][1] = 9};
#define SECOND_ROW GRID[1]
#define LISTED ((int[]){1, -NEGATIVE, 3})
#define CONST_LISTED (const double[2]){0.5}
#define LISTED_RECORDS (((struct rgb[]){{1}, AMBER}))
static const char LETTERS[] = {'a', '\\'', '\\n', 200};
static const char WORDS[2][4] = {"ab", "wxyz"};
static const uint8_t OCTETS[] = {0, 255, 0};
static const _Bool TRUTHS[] = {0, 2};
static const enum mood MOODS[] = {CALM, CROSS, 0};
static const union number SMALL = {-1};
static const union number REAL = {.real = 1.5};
static const union number NUMBERS[] = {{.whole = 7}, {.bytes = {1, 2}}, {}};
static const struct flags FLAGS = {5, 33, 1, -1, -5, 9};
static const struct tight TIGHT = {'t', -2, {1, 2, 3}, {4, 5}};
static const struct nameless BY_COUNT = {1, {.count = 2}};
static const struct nameless BY_PLACE = {.y = 3};
static const struct kinds KINDS = {CROSS, 7, 1, '"', -128, INT64_MIN};
static const struct floats FLOATS = {
    {-0.0f, __builtin_nanf("3"), 1e-45f, -__builtin_inff()},
    {-__builtin_nan(""), __builtin_nans("1"), 4.9e-324, 1.7976931348623157e308},
    {1.0L / 3, -1e4000L, __builtin_infl(), -0.0L, 2},
};
static const struct wide WIDE_NUMBERS = {-((__int128)1 << 100), ~(unsigned __int128)0};
static const __int128 WIDE_ARRAY[] = {-1, 1};
static const struct hollow HOLLOW = {3};
static const struct line LINES[2] = {{1}, {2}};
static const struct pointers NULLS = {0};
static const struct pointers SENTINELS = {
    (void *)1, (handle)-1, (char *)3, (text)4, (struct rgb *)5, (int *)8, (int (*)[3])12, (int **)16,
    (callback)1, (function *)2, (void (*)(long))3,
};
static void (*const HANDLERS[])(short) = {0, (void (*)(short))1};
static const double _Complex TURN = 1.5 - 2.0i;
static const float _Complex TURNS[] = {1.0i, -0.0f};
static const quad QUAD = {1, -2, 3};
static const struct { int left; char right; } UNTAGGED = {1, 2};
#define SAME_AS_UNTAGGED UNTAGGED
static const struct rgb TENTATIVE;
static const int TENTATIVE_ARRAY[2];
__attribute__((deprecated)) static const struct rgb OLD = {9};
struct action { union { int on_plain; } on; };
static const struct action ACTION = {{4}};
#define on_plain on.on_plain

int is_as_in_c(const char *name, const void *bytes, int size);
"""
COMPARED = """
    TEAL WRAPPED AMBER CONST_AMBER SAME_AS_AMBER SAME_AS_TEAL CHOSEN TYPED_LATER MADE A_SECOND FADE
    WITHOUT_BRACES NESTED PART_OF_FADE PALETTE ONE_OF_PALETTE PRIMES SAME_AS_PRIMES ALONE SPARSE GRID ROWS
    SECOND_ROW LISTED CONST_LISTED LISTED_RECORDS LETTERS WORDS OCTETS TRUTHS MOODS SMALL REAL NUMBERS FLAGS
    TIGHT BY_COUNT BY_PLACE KINDS FLOATS WIDE_NUMBERS WIDE_ARRAY HOLLOW LINES NULLS SENTINELS HANDLERS TURN
    TURNS QUAD UNTAGGED SAME_AS_UNTAGGED TENTATIVE TENTATIVE_ARRAY OLD ACTION
""".split()  # noqa: SIM905

# Static objects are zero between their members, in C and in both languages.
COMPARISON = r"""
#include <string.h>
#undef CHOSEN
#define CHOSEN AMBER /* The choice itself has no address. */
#define COMPARE(constant) \
    if (strcmp(name, #constant) == 0) return size == sizeof(constant) && !memcmp(bytes, &(constant), size);
"""


def comparing_source():
    tests = "".join(f"COMPARE({name})\n" for name in COMPARED)
    function = f"int is_as_in_c(const char *name, const void *bytes, int size) {{\n{tests}return 0;\n}}\n"
    return COMPARISON + function


@pytest.fixture(scope="module")
def aggregates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("aggregates")
    return bind(folder, WITHOUT_STRINGS, comparing_source())


def test_python_has_the_bytes_of_each_aggregate(aggregates):
    code = f"""
import ctypes, lib
for name in {COMPARED}:
    value = getattr(lib, name)
    if not lib.is_as_in_c(name.encode(), ctypes.byref(value), ctypes.sizeof(value)):
        print(name)
"""
    assert python(aggregates, code).stdout == ""


def test_ada_has_the_bytes_of_each_aggregate(aggregates, tmp_path):
    found = entries(aggregates)
    checks = ""
    for name in COMPARED:
        ada_name = found[name]["ada"]
        checks += f"""   Check ("{name}", {ada_name}'Address, {ada_name}'Size);\n"""
    main = f"""
with Ada.Text_IO, Interfaces.C.Strings, System, lib_h; use Interfaces.C;
procedure Main is
   procedure Check (Name : String; Bytes : System.Address; Bits : int) is
   begin
      if lib_h.is_as_in_c (Strings.New_String (Name), Bytes, Bits / 8) = 0 then
         Ada.Text_IO.Put_Line (Name);
      end if;
   end Check;
begin
{checks}
   --  As in C, a union can be read through any member.
   pragma Assert (lib_h.REAL.bytes (7) = 16#3F#);
   pragma Assert (lib_h.SMALL.whole = 255);
end Main;
"""
    assert ada(aggregates, tmp_path, main, "-O2").stdout == ""


def test_verify_agrees_on_the_aggregates(aggregates):
    assert_agrees_with_c(aggregates)


def test_the_manifest_describes_aggregates(aggregates):
    found = entries(aggregates)
    values = {name: (entry.get("form"), entry.get("value")) for name, entry in found.items()}
    assert values["TEAL"] == ("record", {"r": 0, "g": 128, "b": 128})
    assert values["GRID"] == ("array", [[1, 2, 0], [4, 5, 6]])
    assert values["BY_PLACE"] == ("record", {"kind": 0, "x": 0, "y": 3})
    assert values["TURN"] == ("complex", [1.5, -2.0])
    assert values["QUAD"] == ("vector", [1.0, -2.0, 3.0, 0.0])
    assert found["FLOATS"]["value"]["twice"][:2] == ["-nan", "snan(0x1)"]
    assert (found["PRIMES"]["type"], found["PRIMES"]["size"]) == ("int [3]", 12)


def test_no_caller_changes_a_python_constant_for_others(aggregates):
    code = """
import ctypes, warnings, lib
mine = lib.FADE
mine.to.b = 99
lib.PRIMES[0] = 4
assert (mine.to.b, lib.FADE.to.b, list(lib.PRIMES)) == (99, 6, [2, 3, 5])
assert ctypes.addressof(lib.LINES) % 64 == 0

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    assert lib.OLD.r == 9
assert [str(warning.message) for warning in caught] == ["OLD is deprecated"]
"""
    python(aggregates, code)
