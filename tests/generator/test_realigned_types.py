"""Typedefs that raise or lower an alignment, on every kind of type and in every place."""

import pytest
from helpers import ALL_LAYERS, ada, assert_agrees_with_c, bind, entries, python, write
from whole_layers import WITH_IDIOMATIC_LAYER, assert_ada_compiles

# The plain types are in a header of their own, and have subprograms there: Ada's derived types inherit both.
PLAIN_HEADER = """\
typedef float four_floats __attribute__((vector_size(16)));
enum side { LEFT = -1, RIGHT };
struct padded { char first; double wide; int narrow; };
union either { float real; long whole[3]; };
struct open_ended { char count; float values[]; };
void take(struct padded *padded, union either *either);
"""

DECLARATORS = {
    "int": "int {}",
    "float": "float {}",
    "address": "void *{}",
    "pointer": "int *{}",
    "callback": "void (*{})(int code)",
    "side": "enum side {}",
    "padded": "struct padded {}",
    "either": "union either {}",
    "nameless": "struct {{ long words[3]; struct {{ int *inner; }} part; }} {}",
    "nameless_union": "union {{ float real; long whole[3]; }} {}",
    "floats": "float {}[3]",
    "text": "char {}[5]",
    "vector": "four_floats {}",
    "quads": "__float128 {}[2]",
}
LOWERED = 2
RAISED = 32

USES = """\
typedef {declarator} __attribute__((aligned({alignment})));
typedef {name} {name}_again;
struct holds_{name} {{ char before; {name} held; char after; {name} *pointer; }};
union may_hold_{name} {{ char other; {name} held; }};
extern {name} the_{name};
void use_{name}({name} value, {name} *pointer, void (*callback)({name} value));
"""

OTHER_DECLARATIONS = """\
typedef struct open_ended loosely_open __attribute__((aligned(1)));
typedef void odd_function(int) __attribute__((aligned(1)));
typedef float_2 loose_floats[3];
typedef __float128 two_quads[2];
typedef four_floats matrix[2][2];
struct boxed { char tag; two_quads quads; matrix vectors; };
struct __attribute__((packed)) message { char kind; int words[]; };

struct holds_float_2 twice(struct holds_float_2 given);
long last_word(nameless_32 given);
int second_word(const struct message *message);
int misalignment(const void *object, int alignment);
"""

LIBRARY = """\
struct holds_float_2 twice(struct holds_float_2 given) {
    given.held *= 2;
    return given;
}

long last_word(nameless_32 given) {
    return given.words[2];
}

int second_word(const struct message *message) {
    return message->words[1];
}

int misalignment(const void *object, int alignment) {
    return (long)object % alignment;
}
"""


def header():
    parts = ['#include "plain.h"\n']
    for kind, declarator in DECLARATORS.items():
        for alignment in (LOWERED, RAISED):
            name = f"{kind}_{alignment}"
            parts.append(USES.format(declarator=declarator.format(name), alignment=alignment, name=name))
    return "".join([*parts, OTHER_DECLARATIONS])


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("realigned")
    write(folder, {"plain.h": PLAIN_HEADER, "rules.toml": WITH_IDIOMATIC_LAYER})
    return bind(folder, header(), LIBRARY, "--rules", "rules.toml")


def test_every_layout_is_gccs(snapshot, tmp_path):
    assert_agrees_with_c(snapshot, layers=ALL_LAYERS)
    assert_ada_compiles(snapshot, tmp_path, "gnat14")


def test_ada_lacks_only_the_alignments_that_gnat_refuses(snapshot):
    skipped = {name: entry for name, entry in entries(snapshot).items() if entry["skipped"]}
    refused = {f"{kind}_2" for kind in ("float", "pointer", "callback", "floats", "vector")}
    assert set(skipped) == {
        *refused,
        *(f"{name}_again" for name in refused),
        "quads_2",
        "quads_2_again",
        "loose_floats",
        "loosely_open",
        "the_vector_2",
        "the_quads_2",
    }
    assert all(entry["python"] and not entry["ada"] for entry in skipped.values())
    assert skipped["float_2"]["skipped"] == (
        "Ada: it is aligned to 2, and GNAT aligns such a type to at least 4; "
        "whatever uses it is bound with the plain type, at C's offsets"
    )


ADA_CALLS = """\
with Interfaces.C; use Interfaces.C;
with System;
with System.Storage_Elements; use System.Storage_Elements;
with lib_h; use lib_h;

procedure Main is
   Holder : holds_float_2;
   Words  : nameless_32;
   Room   : String (1 .. 9) := (6 => Character'Val (7), others => ASCII.NUL);
   Packed : aliased message with Import, Address => Room'Address;
begin
   Holder.held := 1.5;
   pragma Assert (Holder.held'Position = 2 and twice (Holder).held = 3.0);

   Words.words (2) := 5;
   pragma Assert (misalignment (Words'Address, 32) = 0);
   pragma Assert (last_word (nameless_32_base_t (Words)) = 5);

   pragma Assert (Packed.words'Address - Packed'Address = 1);
   pragma Assert (second_word (Packed'Access) = 7);

   --  GNAT would move a whole vector with an instruction that needs the alignment.
   declare
      Vectors : holds_vector_2;
   begin
      Vectors.pointer := System.Null_Address;
   end;
end Main;
"""

PYTHON_CALLS = """\
from ctypes import byref

import lib

assert lib.twice(lib.holds_float_2(held=1.5)).held == 3.0
assert lib.last_word(lib.nameless_32(words=(0, 0, 5))) == 5

# One object could be aligned by chance.
for made, alignment in [(lib.two_quads, 16), (lib.matrix, 16), (lib.floats_32, 32), (lib.either_32, 32)]:
    objects = [made() for _ in range(20)]
    assert not any(lib.misalignment(byref(each), alignment) for each in objects), made
"""


def test_calls(snapshot, tmp_path):
    ada(snapshot, tmp_path, ADA_CALLS)
    python(snapshot, PYTHON_CALLS)
