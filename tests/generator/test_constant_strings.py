"""Strings as constants and inside them, and numbers that libclang cannot give whole."""

import pytest
from helpers import ada, assert_agrees_with_c, bind, entries, python

HEADER = r"""
#include <stddef.h>
#include <uchar.h>
struct handle;
struct entry { const char *name; int id; const wchar_t *wide; };
static const struct entry ENTRY = {"a\0b", 1, L"w\U0001F600"};
static const char *const NAMES[] = {"one", 0, "", "hello" + 2};

static const char *const WITH_NUL = "a\0b";
#define SAME_STRING WITH_NUL
#define CHOSEN __builtin_choose_expr(1, "yes", "no")
#define FIRST_SET ("yes" ?: "no")
#define AS_HANDLE ((const struct handle *)"as")
#define TAIL ("hello" + 2)
static const char PADDED[8] = "ab";
static const char UNTERMINATED[3] = "abc";
static const char SPELLED[] = {'h', 'i', 0};

#define WIDE L"wi\0de"
#define WIDE_EMPTY L""
#define WIDE_TAIL (L"hello" + 2)
#define UTF_16 u"\u00e9\U0001F600"
#define UTF_32 U"\U0001F600"
#define NO_CHARACTER L"\xffffffff"
static const wchar_t WIDE_ARRAY[] = L"array";
static const wchar_t *const WIDE_POINTER = L"pointer";
static const wchar_t NUMBERS[] = {1, 0};
#define WIDE_CHARACTER U'\U0001F600'

#define LONG_THIRD (1.0L / 3)
#define LONG_HUGE (-1e4000L)
#define LONG_TINY 0x1p-16445L
#define QUADRUPLE 0x1.0000000000000000000000000001p0f128
#define SIZED_FLOAT 0.1f32
#define HALF_PRECISION ((_Float16)0.1)
#define HALF_LITERAL 0.1f16
#define NEGATIVE_NAN (-__builtin_nan("5"))
#define LEAST (-9223372036854775808)
#define BELOW_64_BITS (-((__int128)1 << 100))
static const int TENTATIVE;

typedef union { char first; long all[8]; } roomy;
static const roomy BARELY_FILLED = {1};

int wide_length(const wchar_t *text);
int is_third(long double number);
int is_entry(struct entry entry);
int are_names(const char *const *names);
int is_barely_filled(const roomy *copy);
"""
SOURCE = r"""
#include <string.h>
#include <wchar.h>
int wide_length(const wchar_t *text) { return wcslen(text); }
int is_third(long double number) { return number == LONG_THIRD; }
int is_entry(struct entry entry) { return !memcmp(entry.name, "a\0b", 4) && !wcscmp(entry.wide, ENTRY.wide); }
int are_names(const char *const *names) {
    return !strcmp(names[0], "one") && !names[1] && !*names[2] && !strcmp(names[3], "llo");
}
int is_barely_filled(const roomy *copy) { return !memcmp(copy, &BARELY_FILLED, sizeof *copy); }
"""


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    return bind(tmp_path_factory.mktemp("strings"), HEADER, SOURCE)


def test_in_python(snapshot):
    code = r"""
import gc, struct
from fractions import Fraction
from lib import *
import lib

entry = lib.ENTRY
gc.collect()
assert is_entry(entry) and are_names(lib.NAMES)
assert CHOSEN == FIRST_SET == b"yes"
assert WITH_NUL == SAME_STRING == b"a\0b"
assert (TAIL, PADDED, UNTERMINATED, SPELLED) == (b"llo", b"ab\0\0\0\0\0", b"abc", b"hi")

assert (WIDE, WIDE_EMPTY, WIDE_TAIL) == ("wi\0de", "", "llo")
assert (UTF_16, UTF_32, WIDE_CHARACTER) == ("\u00e9\U0001F600", "\U0001F600", 0x1F600)
assert (wide_length(WIDE_ARRAY), wide_length(WIDE_POINTER)) == (5, 7)
assert (list(lib.NO_CHARACTER), list(lib.NUMBERS)) == ([-1, 0], [1, 0])

assert lib.LONG_THIRD == Fraction(0xAAAAAAAAAAAAAAAB, 2**65) and is_third(lib.LONG_THIRD)
assert abs(lib.LONG_HUGE / 10**4000 + 1) < 1e-19
assert lib.LONG_TINY == Fraction(1, 2**16445) and repr(lib.LONG_TINY) == "0x1p-16445"
assert lib.QUADRUPLE == 1 + Fraction(1, 2**112)
assert HALF_LITERAL == SIZED_FLOAT
assert (SIZED_FLOAT, HALF_PRECISION) == struct.unpack("fe", struct.pack("fe", 0.1, 0.1))
assert struct.pack(">d", NEGATIVE_NAN).hex() == "fff8000000000005"
assert (LEAST, BELOW_64_BITS, TENTATIVE) == (-(2**63), -(2**100), 0)
"""
    python(snapshot, code)


def test_in_ada(snapshot, tmp_path):
    main = """
with Interfaces.C; use Interfaces.C;
with lib_h; use lib_h;
procedure Main is
   NUL : constant Wide_Wide_Character := Wide_Wide_Character'Val (0);
   Copy : aliased roomy := BARELY_FILLED;
begin
   pragma Assert (is_entry (c_ENTRY_const) = 1 and are_names (NAMES'Address) = 1);
   pragma Assert (PADDED = "ab" & (1 .. 6 => ASCII.NUL));
   pragma Assert (WIDE = "wi" & NUL & "de" & NUL and WIDE_EMPTY = (1 => NUL));
   pragma Assert (UTF_32 = Wide_Wide_Character'Val (16#1F600#) & NUL);
   pragma Assert (UTF_16'Length = 4 and UTF_16 (2) = Wide_Character'Val (16#D83D#));
   pragma Assert (is_third (LONG_THIRD) = 1);
   pragma Assert (LONG_HUGE < -9.9E3999 and LONG_TINY = 2.0 ** (-16445) and QUADRUPLE = 1.0 + 2.0 ** (-112));
   pragma Assert (LEAST = -2 ** 63);
   pragma Assert (is_barely_filled (Copy'Access) = 1);
end Main;
"""
    ada(snapshot, tmp_path, main)


def test_verify_agrees(snapshot):
    assert_agrees_with_c(snapshot)


def test_the_manifest_says_where_strings_are(snapshot):
    found = entries(snapshot)
    assert found["ENTRY"]["value"] == {"name": "a\0b", "id": 1, "wide": [ord("w"), 0x1F600]}
    assert found["ENTRY"]["strings"] == [{"offset": 0, "size": 4}, {"offset": 16, "size": 12}]
    assert (found["UTF_16"]["form"], found["UTF_16"]["unit"]) == ("wide string", 2)
    assert found["LONG_TINY"]["value"] == "0x1p-16445"
