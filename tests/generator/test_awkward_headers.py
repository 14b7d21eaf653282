"""Headers that are plain C, and that each strain a rule or a limit of Ada or Python."""

import pytest
from helpers import ALL_LAYERS, ada, assert_agrees_with_c, bind, bindgen, entries, python, run, write
from whole_layers import WITH_IDIOMATIC_LAYER, assert_ada_compiles


def bind_with_rules(folder, header, source=None, rules=WITH_IDIOMATIC_LAYER):
    write(folder, {"rules.toml": rules})
    return bind(folder, header, source, "--rules", "rules.toml")


def assert_sound(snapshot, folder):
    assert_agrees_with_c(snapshot, layers=ALL_LAYERS)
    assert_ada_compiles(snapshot, folder, "gnat14")


# Deprecation

DEPRECATED_HEADER = """\
#define OLD __attribute__((deprecated))
typedef float four_floats __attribute__((vector_size(16)));

struct OLD node { int value OLD; struct node *next; };
enum OLD mode { FIRST OLD, LAST = -1 };
enum { NAMELESS OLD };
typedef int *old_pointer OLD;
typedef int *(*old_callback)(int *value) OLD;
typedef char old_text[3] OLD;
typedef struct { int x; int *y; } point;

static const int OLD_NUMBER OLD = 3;
static int *const OLD_NULL OLD = 0;
extern int *old_variable OLD;

OLD int *imported(int *value);
OLD int *by_address(four_floats vector, int *value);
OLD int *variadic(int count, ...);
OLD static inline int *defined_here(int *value) { return value; }
OLD static inline void does_nothing(void) {}
OLD static inline point make_point(int x, int *y) { point made; made.x = x; made.y = y; return made; }
"""

WITH_ALIASES = """\
[[rule]]
match = { kind = "function", name = "(.*)" }
alias = 'Other_\\1'
"""

USES_OF_DEPRECATED = """\
with Lib.Api;
with lib_h;

procedure Uses is
   Kept : constant lib_h.point := lib_h.make_point (1, lib_h.defined_here (lib_h.OLD_NULL));
begin
   lib_h.does_nothing;
   Lib.Api.Other_Does_Nothing;
end Uses;
"""


def test_anything_can_be_deprecated(tmp_path):
    out = bind_with_rules(tmp_path, DEPRECATED_HEADER, rules=WITH_ALIASES)
    assert_sound(out, tmp_path)

    write(tmp_path, {"uses.adb": USES_OF_DEPRECATED})
    done = run("gcc", "-c", "-gnatc", "-gnatwj", "-Iout/ada/thin", "-Iout/ada/host", "uses.adb", cwd=tmp_path)
    warned_of = {line.split('"')[1] for line in done.output.splitlines() if "obsolescent" in line}
    assert warned_of == {"make_point", "defined_here", "OLD_NULL", "does_nothing", "Other_Does_Nothing"}


# Types that move

CIRCULAR_HEADER = """\
#pragma once
typedef enum { DOWN = -1, UP = 1 } direction;
enum huge { FAR_BELOW = -5000000000 };
enum { ANY = -2 };
struct wide_bits { __int128 value : 100; };
typedef float loose_float __attribute__((aligned(1)));
#include "peer.h"
struct trunk { struct twig twig; loose_twig loose; };
#define FALLING DOWN
"""

CIRCULAR_PEER = """\
#pragma once
struct twig { direction growth; enum huge depth; loose_float length; };
typedef struct twig loose_twig __attribute__((aligned(1)));
#define SINKING DOWN
"""


def test_negative_values_of_types_that_have_moved(tmp_path):
    write(tmp_path, {"peer.h": CIRCULAR_PEER})
    rules = '[[rule]]\nmatch = { header = "peer.h" }\npackage = "Peer"\n'
    rules += '[[rule]]\nmatch = { name = "direction" }\nflags = true\n'
    out = bind_with_rules(tmp_path, CIRCULAR_HEADER, rules=rules)
    assert entries(out)["direction"]["ada"] == "lib_h_types.direction"
    assert_sound(out, tmp_path)


# Names

FOREIGN_HEADER = """\
struct größe { int ширина; int a$b; int a_b; };
enum ü { Ä, ä = -1 };
extern int π;
int naïve(int ñ);
int cost$(void);
int labelled(void) __asm__("with.dot");
static inline int Ā(int é) { return é + 1; }
"""

FOREIGN_LIBRARY = """\
int π = 3;
int naïve(int ñ) { return 2 * ñ; }
int cost$(void) { return 5; }
int labelled(void) { return 6; }
"""

FOREIGN_CALLS = """\
with Interfaces.C; use Interfaces.C;
with Lib.Api;
with lib_h; use lib_h;

procedure Main is
begin
   pragma Assert (u3c0 = 3 and nauefve (2) = 4 and cost_u = 5 and labelled = 6 and u100 (6) = 7);
   pragma Assert (Lib.Api.Nauefve (2) = 4 and Lib.Api.Labelled = 6);
end Main;
"""


def test_symbols_that_are_no_ada_names(tmp_path):
    out = bind_with_rules(tmp_path, FOREIGN_HEADER, FOREIGN_LIBRARY)
    assert_sound(out, tmp_path)
    ada(out, tmp_path, FOREIGN_CALLS)
    python(
        out, "import lib; assert (lib.nauefve(2), lib.cost_(), lib.labelled(), lib.u100(6)) == (4, 5, 6, 7)"
    )


@pytest.mark.parametrize(
    ("stem", "package"),
    [("s", "S.Api"), ("gnat", "C_Gnat.Api"), ("string", "C_String.Api"), ("int", "Int.Api")],
)
def test_a_header_with_the_name_of_something_predefined(tmp_path, stem, package):
    write(
        tmp_path,
        {f"{stem}.h": "static inline int one(void) { return 1; }", "rules.toml": WITH_IDIOMATIC_LAYER},
    )
    bindgen("--header", f"./{stem}.h", "--rules", "rules.toml", "-o", "out", cwd=tmp_path)
    main = f"with {package}; procedure Main is begin pragma Assert ({package}.One in 1); end Main;"
    ada(tmp_path / "out", tmp_path, main)


# Limits

LONG = "x" * 40_000
MANY_PARAMETERS = ", ".join(f"unsigned long long a_parameter_with_number_{number}" for number in range(1000))
TOO_MANY_PARAMETERS = ", ".join(["int"] * 1100)

HEADER_AT_THE_LIMITS = f"""\
typedef int {LONG}_one;
typedef long {LONG}_other;
struct long_fields {{ {LONG}_one {LONG}; void (*{LONG}_callback)(int {LONG}); }};
enum {{ {LONG}_value = -1 }};
void {LONG}(void);

void takes_wide_callback(void (*callback)({MANY_PARAMETERS}));
void takes_too_many({TOO_MANY_PARAMETERS});

struct __attribute__((aligned(1 << 28))) most_aligned {{ int value; }};
struct __attribute__((packed)) vast {{ char bytes[(1UL << 33) + 1]; int after; }};
struct too_vast {{ char bytes[1UL << 60]; int after; }};
"""


def test_what_passes_a_limit_is_skipped(tmp_path):
    out = bind_with_rules(tmp_path, HEADER_AT_THE_LIMITS)
    assert_sound(out, tmp_path)
    reasons = {name: entry["skipped"] for name, entry in entries(out).items() if entry["skipped"]}
    assert reasons == {
        LONG: "its symbol has more than 2000 bytes, which GNAT cannot import",
        f"enum {{{LONG}_value}}": "it has no name, so only its enumerators are bound",
        "takes_too_many": "it has more than 1022 parameters",
        "struct too_vast": "gcc lays it out otherwise than bindgen's parser does",
    }


LONG_DOUBLE_HEADER = """\
struct sample { char tag; long double value; float after; };
long double scaled(long double value, int factor);
"""


def test_arms_long_double_is_wider_than_gnats(tmp_path):
    out = bind(tmp_path, LONG_DOUBLE_HEADER, None, "--target", "aarch64-linux-gnu")
    assert_agrees_with_c(out)
    assert entries(out)["scaled"]["shim"] == ["ada"]
