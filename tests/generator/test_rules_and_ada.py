"""What rules ask for either compiles, or is refused with the rule's place and a cure."""

import pytest
from helpers import ada, bind, bindgen, error_of, python, warnings_in, write
from whole_layers import assert_ada_compiles

HEADER = """\
typedef enum { FINE, BROKEN = -1 } status;
typedef int code;
typedef unsigned char small_code;
#define CODE_BUSY (-2)
#define CODE_FOREIGN 0x80004005u

struct item { int kind; char name[8]; long bits : 5; };
enum colour { RED, BLUE = -4 };
typedef struct item *item_pointer;
typedef float real;
typedef struct { int x; int *y; } point;

status paint(enum colour colour, unsigned char shade, point at, const int *values, char *text, int *made);
code wait_for(code least, real seconds, const char *name, item_pointer item, void (*then)(void));
int count(void);
small_code poll(void);
static inline point make_point(int x, int *y) { point made; made.x = x; made.y = y; return made; }
"""

ERRORS = '[errors]\ntype = "status"\n'


def rule(name, action):
    return f'[[rule]]\nmatch = {{ name = "{name}" }}\n{action}\n'


REFUSALS = {
    "default out of range": (
        rule("paint", "params.shade.default = 256"),
        "1: parameter shade of paint is unsigned char, which cannot have the default 256. "
        "Write a number from 0 to 255.",
    ),
    "default that its enum lacks": (
        rule("paint", "params.colour.default = 1"),
        "1: parameter colour of paint is enum colour, which cannot have the default 1. "
        "Write the value of an enumerator, such as 0 (RED), -4 (BLUE), or make the enum `flags`.",
    ),
    "default of a record": (
        rule("paint", "params.at.default = 0"),
        "1: parameter at of paint is point, which cannot have the default 0. "
        "Remove it: only a number, an enum or a pointer can have one.",
    ),
    "default of a pointer": (
        rule("paint", "params.made.default = 1"),
        "1: parameter made of paint is int *, which cannot have the default 1. Write 0, for a null pointer.",
    ),
    "enum as a length": (
        rule("paint", 'params.values = { role = "array", length = "colour" }'),
        "1: colour of paint is an enum, so it cannot be a length. Name a number.",
    ),
    "huge length": (
        rule("paint", 'params.values = { role = "array", length = 5_000_000_000 }'),
        "1: parameter values of paint is const int *, but role 'array' needs the number in its 'length' "
        "to be from 0 to 2147483647.",
    ),
    "record as a raw pointer": (
        rule("paint", 'params.at.role = "raw"'),
        "1: parameter at of paint is point, but role 'raw' needs a pointer or a number.",
    ),
    "field with another alignment": (
        rule("item", 'fields.name.type = "long"'),
        "1: field name of struct item is char [8], which C stores and passes otherwise than long. "
        "Choose a type of the same size and kind.",
    ),
    "pointer in a bit-field": (
        rule("item", 'fields.bits.type = "item_pointer"'),
        "1: field bits of struct item is a bit-field. Choose an integer or an enum.",
    ),
    "code out of range": (
        '[errors]\ntype = "small_code"\ncodes = "CODE_BUSY"',
        "1: CODE_BUSY is -2, which small_code cannot hold. Leave it out of the 'codes'.",
    ),
    "misspelt error type": (
        '[errors]\ntype = "staus"\n' + rule("paint", 'params.made.role = "result"'),
        "1: no function returns 'staus'. Did you mean 'status'?",
    ),
    "reserved Boolean form": (
        ERRORS + rule("paint", 'boolean_form = { name = "Is", false = "BROKEN" }'),
        "3: no Ada function can be named Is. Choose another name.",
    ),
    "reserved package": (
        rule("paint", 'package = "Access"'),
        "1: no Ada package can be named Lib.Access: 'access' is a reserved word. Choose another name.",
    ),
    "package of the wrappers' own": (
        rule("paint", 'package = "Marshalling"'),
        "1: no Ada package can be named Lib.Marshalling: the wrappers need Lib.Marshalling for themselves. "
        "Choose another name.",
    ),
    "child with a function's name": (
        rule("paint", 'package = "Lib.Api.Count"'),
        "1: no Ada package can be named Lib.Api.Count: Lib.Api declares Count already. Choose another name.",
    ),
    "child that its parent needs": (
        rule("real", 'package = "Lib.Api.Numbers"'),
        "1: the Ada packages Lib.Api and Lib.Api.Numbers would need each other. Keep a type out of the "
        "children of the packages that use it, or give one of them another name.",
    ),
    "predefined root": (
        '[snapshot]\nada = "String"\n' + ERRORS,
        "2: no Ada package can be named String: String is predefined. Choose another name.",
    ),
    "alias of a unit that clashes": (
        '[unit_aliases]\nLIB_H = "lib_h"',
        "2: no Ada package can be named LIB_H: another package has that name. Choose another name.",
    ),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_has_its_line_and_a_cure(tmp_path, case):
    rules, message = REFUSALS[case]
    write(tmp_path, {"my.toml": rules, "lib.h": HEADER})
    error = error_of("--header", "lib.h", "--rules", "my.toml", "-o", "out", cwd=tmp_path)
    assert error == f"{tmp_path}/my.toml:{message}"


TYPOS = """\
[errors]
type = "status"
unchecked = ["pant"]

[[support]]
files = ["ada/host/extra.ads"]
needs = ["cont"]

[unit_aliases]
old_h = "libh"

[[rule]]
match = { name = "count" }
rename = "Paint"

[[rule]]
match = { name = "poll" }
alias = "Loop"
"""


def test_typos_and_names_that_cannot_be_given_draw_warnings(tmp_path):
    write(tmp_path, {"my.toml": TYPOS, "lib.h": HEADER, "ada/host/extra.ads": "package Extra is end;"})
    done = bindgen("--header", "lib.h", "--rules", "my.toml", "-o", "out", cwd=tmp_path)
    assert [line.removeprefix(f"warning: {tmp_path}/my.toml:") for line in warnings_in(done)] == [
        "1: 'pant' in 'unchecked' matches no function that returns status. Did you mean 'paint'?",
        "5: the headers do not declare 'cont', so the files that need it are left out. Did you mean 'count'?",
        "12: count is Paint_Call and not Paint, since that name is taken in Lib.Api. Choose another.",
        "16: poll gets no alias Loop, since that name is not allowed in Ada. Choose another.",
        "10: the thin layer has no package 'libh'. Did you mean 'lib_h'?",
    ]


# The types are in a package that hides Standard's String, and their operators are not visible to the wrappers.
STRAINING_RULES = """\
include = ["code.toml", "int.toml"]

[[rule]]
match = { kind = "type" }
package = "String"

[[rule]]
match = { name = "item" }
fields.kind.type = "colour"

[[rule]]
match = { name = "point" }
fields.x.type = "colour"

[[rule]]
match = { name = "wait_for" }
package = "System"
alias = "Int"
boolean_form = { name = "Is_Ready", false = "CODE_BUSY" }
params.least.default = -2
params.seconds.default = -1
params.name = { role = "value", default = 0 }
params.item.default = 0
params.then.default = 0
"""

LIBRARY = """\
code wait_for(code least, real seconds, const char *name, item_pointer item, void (*then)(void)) {
    return name || item || then || seconds != -1 ? 1 : least;
}

int count(void) {
    return CODE_FOREIGN;
}
"""

ADA_CALLS = """\
with Lib.Api;
with Lib.Exceptions;
with Lib.String; use Lib.String;
with Lib.System;

procedure Main is
begin
   pragma Assert (not Lib.System.Is_Ready and Lib.System.Is_Ready (Least => 0));
   pragma Assert (Lib.Api.Make_Point (Blue, null).X = Blue);
   Lib.Api.Count;
   raise Program_Error;
exception
   when Lib.Exceptions.Error_CODE_FOREIGN => null;
end Main;
"""

PYTHON_CALLS = """\
from lib import api, errors

assert not api.is_ready() and api.is_ready(least=0)
try:
    api.count()
except errors.CODE_FOREIGN:
    print("raised")
"""


def test_rules_that_strain_adas_visibility(tmp_path):
    files = {
        "my.toml": STRAINING_RULES,
        "code.toml": '[errors]\ntype = "code"\ncodes = "CODE_BUSY"',
        "int.toml": '[errors]\ntype = "int"\ncodes = "CODE_FOREIGN"',
    }
    out = bind(write(tmp_path, files), HEADER, LIBRARY, "--rules", "my.toml")
    assert_ada_compiles(out, tmp_path, "gnat14")
    ada(out, tmp_path, ADA_CALLS)
    assert python(out, PYTHON_CALLS).stdout == "raised\n"
