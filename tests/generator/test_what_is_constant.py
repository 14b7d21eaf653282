"""What is not folded into a constant, what a rule adds, and whose name a constant may take."""

import pytest
from helpers import ALL_LAYERS, ada, assert_agrees_with_c, bind, entries, manifest, mypy, python, write

NOT_CONSTANT = """
int boot(void);
extern int counter;
struct pair { int a, b; };
struct ops { int (*start)(void); const char *name; };
static const int NUMBERS[] = {1, 0};
static const char GREETING[] = "hi";
static char buffer[] = "changes";

#define CALLS (boot(), 2u)
#define CALLS_IN_RECORD ((struct pair){(boot(), 1), 2})
#define CALLS_BEFORE_RECORD (boot(), (struct pair){1, 2})
#define CALLS_IN_ARRAY ((int[]){(boot(), 1)})
#define CALLS_BEFORE_ARRAY (*(boot(), &NUMBERS))
#define CALLS_BEFORE_STRING (boot(), "text")
#define CALLS_BEFORE_NULL (boot(), (void *)0)
#define CALLS_BEFORE_LONG_DOUBLE (boot(), 1.0L)
#define READS_VARIABLE ((struct pair){counter, 2})
#define READS_BUFFER buffer
#define HAS_FUNCTION ((struct ops){boot, "name"})
#define HAS_ARRAY ((struct ops){0, GREETING})
#define INTO_ARRAY (NUMBERS + 1)
#define INTO_LITERAL ((const int *)(const int[]){1, 0})
#define SHIFTS_BACK (1 << -1)
#define HAS_LINE __builtin_LINE()
static const struct ops OPS = {boot, 0};

#define NO_NUMBER ((int)(0.0 / 0.0))
#define LIST 1, 2
#define TYPE unsigned long
#define BRACES {1, 2}
#define MAKE_BRACES(a) {a, 2}
#define MADE_BRACES MAKE_BRACES(1)
static const char VAST[1 << 24] = {0};
static const int EMPTY[0] = {};
"""


@pytest.fixture(scope="module")
def not_constant(tmp_path_factory):
    return bind(tmp_path_factory.mktemp("not_constant"), NOT_CONSTANT)


def test_nothing_with_an_effect_or_an_address_is_folded(not_constant):
    declarations = manifest(not_constant)["declarations"]
    folded = [entry["name"] for entry in declarations if entry["kind"] == "constant" and not entry["skipped"]]
    assert folded == ["GREETING", "NUMBERS"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("LIST", "a list of values"),
        ("NO_NUMBER", "to which C gives no value"),
        ("TYPE", "stands for a type"),
        ("BRACES", "has no type"),
        ("MADE_BRACES", "has no type"),
    ],
)
def test_the_reason_says_what_it_is(not_constant, name, reason):
    assert reason in entries(not_constant)[name]["skipped"]


IDIOMATIC = """
#include <pthread.h>
enum lamp_mode { LAMP_DIM = 1, LAMP_BRIGHT = 2 };
struct lamp_options { int watts; enum lamp_mode lampMode; const char *label; };
struct lamp_size { int w, h; };
#define LAMP_OPTIONS_INIT {60, LAMP_BRIGHT, "desk"}
#define LAMP_LEVELS_INIT {1, 2, 3}
#define LAMP_LOCK_INIT PTHREAD_MUTEX_INITIALIZER
static const struct lamp_options LAMP_UNSET = {0};
static const struct lamp_size LAMP_SIZES[] = {{1, 2}, {3, 4}};
#define LAMP_TITLE L"lamp"
#define LAMP_THIRD (1.0L / 3)
"""
RULES = """
format = 1

[[rule]]
match.name = ".*"
prefix = ["lamp_", "LAMP_"]

[[rule]]
match.name = "LAMP_OPTIONS_INIT"
signature = "struct lamp_options"

[[rule]]
match.name = "LAMP_LEVELS_INIT"
signature = "short[]"

[[rule]]
match.name = "LAMP_LOCK_INIT"
signature = "pthread_mutex_t"
"""


@pytest.fixture(scope="module")
def with_rules(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("with_rules"), {"rules.toml": RULES})
    return bind(folder, IDIOMATIC, None, "--rules", "rules.toml")


def test_a_rule_gives_braces_their_type(with_rules):
    found = entries(with_rules)
    assert found["LAMP_OPTIONS_INIT"]["value"] == {"watts": 60, "lampMode": 2, "label": "desk"}
    assert (found["LAMP_LEVELS_INIT"]["value"], found["LAMP_LEVELS_INIT"]["size"]) == ([1, 2, 3], 6)
    assert found["LAMP_LOCK_INIT"]["type"] == "pthread_mutex_t"
    assert_agrees_with_c(with_rules, layers=ALL_LAYERS)


def test_idiomatic_python_has_the_constants(with_rules, tmp_path):
    code = """
from lib import api
api.OPTIONS_INIT.watts = 1
assert (api.OPTIONS_INIT.watts, api.OPTIONS_INIT.label, api.SIZES[1].h) == (60, b"desk", 4)
assert api.TITLE == "lamp" and float(api.THIRD) == 1 / 3
"""
    python(with_rules, code)
    write(tmp_path, {"user.py": code})
    mypy(with_rules, tmp_path, "user.py")


def test_idiomatic_ada_has_the_constants(with_rules, tmp_path):
    unit, _, _ = entries(with_rules)["LAMP_UNSET"]["host"].rpartition(".")
    main = f"""
with Interfaces.C.Strings; use Interfaces.C;
with {unit}; use {unit};
procedure Main is
begin
   pragma Assert (Options_Init.Lamp_Mode = Bright and Strings.Value (Options_Init.Label) = String'("desk"));
   pragma Assert (Unset.Watts = 0 and not Unset.Lamp_Mode'Valid);
   pragma Assert (Sizes (1).H = 4 and Title'Length = 5);
end Main;
"""
    ada(with_rules, tmp_path, main, "-O2")


def test_an_aggregate_takes_no_name_from_anything_else(tmp_path):
    others = """
struct rgb { int parts[3]; };
enum colour { RED };
#define Teal 1
int shadowed(void);
"""
    aggregates = """
static const int TEAL[] = {1};
static const int INT_ARRAY_3[] = {1};
static const int colour_RED[] = {1};

"""
    before = bind(tmp_path / "before", others)
    after = bind(tmp_path / "after", f'{aggregates}{others}#define rgb L""\n#define shadowed L""\n')

    def names(snapshot):
        declarations = manifest(snapshot)["declarations"]
        return {(entry["kind"], entry["name"], entry["ada"], entry["python"]) for entry in declarations}

    assert names(before) < names(after)
    specs = [(snapshot / "ada/thin/lib_h.ads").read_text() for snapshot in (before, after)]
    for declared in ("type int_array_3 is array (0 .. 2)", "colour_RED : constant colour"):
        assert all(declared in spec for spec in specs)


def test_a_macro_gives_the_name_of_a_typedef_to_another_type(tmp_path):
    header = """
typedef unsigned char FLAG;
struct early { FLAG count; };
static inline FLAG twice(FLAG count) { return 2 * count; }
#define FLAG _Bool
struct late { FLAG is_set; };

typedef short WIDTH;
#define WIDTH 80
"""
    snapshot = bind(tmp_path, header)
    code = """
import ctypes, lib
assert (lib.FLAG, lib.WIDTH) == (ctypes.c_bool, ctypes.c_short)
assert (lib.early(7).count, lib.late(7).is_set, lib.twice(3)) == (7, True, 6)
"""
    python(snapshot, code)
    assert_agrees_with_c(snapshot)


def test_a_constant_of_a_very_deep_type_does_not_stop_the_run(tmp_path):
    header = "struct s0 { int value; };\n"
    header += "".join(f"struct s{level + 1} {{ struct s{level} inner; }};\n" for level in range(150))
    header += "static const struct s40 SHALLOW = {7};\nstatic const struct s150 DEEP = {7};\n"
    snapshot = bind(tmp_path, header)
    assert "value" not in entries(snapshot)["DEEP"]
    python(snapshot, "import lib; assert bytes(lib.SHALLOW) == bytes([7, 0, 0, 0])")


def test_a_long_table(tmp_path):
    count = 65_536
    numbers = ", ".join(str(index * index % 65_521) for index in range(count))
    snapshot = bind(tmp_path, f"static const unsigned short SQUARES[] = {{{numbers}}};\n")
    python(snapshot, f"import lib; assert list(lib.SQUARES) == [i * i % 65_521 for i in range({count})]")
