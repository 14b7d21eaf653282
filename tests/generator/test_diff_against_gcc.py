"""`bindgen diff` says that the ABI breaks just where a program of gcc's does go wrong."""

import json
import random
from collections import defaultdict
from itertools import pairwise

import pytest
from helpers import IS_EVERY_BUILD, bind, bindgen, manifest, run, write


def changes_by_name(old, new):
    report = json.loads(bindgen("diff", old, new, "--format", "json").stdout)
    return {change["name"]: change for change in report["changes"]}


# A caller that is built on the old header, and a library that is built on the new one

# The old declaration, the new one, the new body, and a call. The library returns 7 if it has been understood.
EXPERIMENTS = [
    ("int @(int *p)", "int @(void *p)", "return *(int *)p;", "@(&(int){7})"),
    ("int @(int *p)", "int @(float *p)", "return *p;", "@(&(int){7})"),
    ("int @(int *p)", "int @(long *p)", "return *p == 7 ? 7 : 0;", "@((int[]){7, 1})"),
    ("int @(char *p)", "int @(const unsigned char *p)", "return *p;", '@("\\7")'),
    ("int @(long x)", "int @(long long x)", "return x;", "@(7)"),
    ("int @(int x)", "int @(unsigned x)", "return x < 1 ? 7 : 0;", "@(-1)"),
    ("int @(int x)", "enum @_e { @_a = 7 }; int @(enum @_e x)", "return x;", "@(7)"),
    ("int @(int x)", "struct @_s { int x; }; int @(struct @_s v)", "return v.x;", "@(7)"),
    ("int @(int x, int y)", "int @(int y, int x)", "return x - y;", "@(8, 1)"),
    (
        "int @(int a, int b, int c, int d)",
        "__attribute__((ms_abi)) int @(int a, int b, int c, int d)",
        "return a;",
        "@(7, 0, 0, 0)",
    ),
    ("void @(int *p)", "long @(int *p)", "return *p = 7;", "({ int x; @(&x); x; })"),
    (
        "struct @_s { long x; int y; }; int @(struct @_s *p)",
        "struct @_s { long x; int y, z; }; int @(struct @_s *p)",
        "return p->z ? 0 : p->y;",
        "({ struct @_s v; __builtin_memset(&v, 1, sizeof v); v.x = 0; v.y = 7; @(&v); })",
    ),
    (
        "struct @_s { unsigned x : 3; int y; }; int @(struct @_s *p)",
        "struct @_s { unsigned char x : 3; int y; }; int @(struct @_s *p)",
        "return p->x;",
        "@(&(struct @_s){7})",
    ),
    (
        "union @_u { float f; }; int @(union @_u *p)",
        "union @_u { float f; int i; }; int @(union @_u *p)",
        "return p->f;",
        "@(&(union @_u){7})",
    ),
    (
        "union @_u { float f; }; int @(union @_u v, int x)",
        "union @_u { float f; int i; }; int @(union @_u v, int x)",
        "return v.f;",
        "@((union @_u){7}, 0)",
    ),
    (
        "struct @_s { float v[2]; }; int @(struct @_s s)",
        "struct @_s { float x, y; }; int @(struct @_s s)",
        "return s.y;",
        "@((struct @_s){{0, 7}})",
    ),
    (
        "int @(double _Complex z)",
        "struct @_s { double re, im; }; int @(struct @_s z)",
        "return z.im;",
        "@(7.0i)",
    ),
    ("int @(int *p)", "union @_u { long *a; int *b; }; int @(union @_u p)", "return *p.b;", "@(&(int){7})"),
    ("int @(int (*f)(int *))", "int @(int (*f)(void *))", "return f(&(int){7});", "@(first)"),
    ("int @(int (*f)(int *))", "int @(int (*f)(float *))", "return f(&(float){7});", "@(first)"),
]


def test_an_old_caller_fails_with_the_new_library_where_the_abi_breaks(tmp_path):
    old_header, new_header, library, calls = "", "", "", ""
    names = [f"f{number}x" for number in range(len(EXPERIMENTS))]
    for name, experiment in zip(names, EXPERIMENTS, strict=True):
        old, new, body, call = (text.replace("@", name) for text in experiment)
        _, _, prototype = new.rpartition("};")
        old_header += f"{old};\n"
        new_header += f"{new};\n"
        library += f"{prototype} {{ {body} }}\n"
        calls += f'if ({call} != 7) puts("{name}");\n'
    old = bind(tmp_path / "old", old_header)
    new = bind(tmp_path / "new", new_header, library)

    caller = f"""\
#include <stdio.h>
#include "old/lib.h"
static int first(int *p) {{ return *p; }}
int main(void) {{ {calls} }}
"""
    write(tmp_path, {"caller.c": caller})
    run("gcc", "caller.c", "new/liblib.so", "-o", "caller", cwd=tmp_path)
    failing = run("./caller", cwd=tmp_path).stdout.split()

    breaking = [name for name, change in changes_by_name(old, new).items() if "abi" in change["breaks"]]
    assert failing == [name for name in names if any(name in broken for broken in breaking)]


# Random records by value

TYPES_OF_FIELDS = [
    *["float"] * 8,
    *["double"] * 4,
    *("char", "short", "int", "long", "void *", "long double", "__int128"),
    *("float _Complex", "double _Complex", "two_floats", "four_floats"),
]
VECTORS = """\
typedef float two_floats __attribute__((vector_size(8)));
typedef float four_floats __attribute__((vector_size(16)));
"""
LARGEST_RECORD = 48
RECORDS = 3000 if IS_EVERY_BUILD else 250
TOOLS = {
    "x86_64-linux-gnu": {"compiler": "gcc", "runner": []},
    "aarch64-linux-gnu": {"compiler": "aarch64-linux-gnu-gcc", "runner": ["qemu-aarch64"]},
}

# One side has the type Old and the other New. Each call is in a process of its own, since it may crash.
PROBE_SUPPORT = """\
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static _Alignas(16) unsigned char bytes[64];
static unsigned char seen[64], old_mask[64], new_mask[64];
static int are_others_in_place;

static int has_arrived(size_t size) {
    for (size_t i = 0; i < size; i++)
        if ((seen[i] ^ bytes[i]) & old_mask[i] & new_mask[i]) return 0;
    memset(seen, 0, sizeof seen);
    return 1;
}

#define MASK(T, mask) { T v; memset(&v, 255, sizeof v); __builtin_clear_padding(&v); memcpy(mask, &v, sizeof v); }

#define PROBE(name, Old, New) \\
    static void take_##name(New v, long whole, double real) { \\
        are_others_in_place = whole == 12345 && real == 0.5; \\
        memcpy(seen, &v, sizeof v); \\
    } \\
    static New give_##name(long whole) { are_others_in_place &= whole == 54321; return *(New *)bytes; } \\
    static int probe_##name(void) { \\
        MASK(Old, old_mask) MASK(New, new_mask) \\
        void *volatile take = take_##name, *volatile give = give_##name; \\
        ((void (*)(Old, long, double))take)(*(Old *)bytes, 12345, 0.5); \\
        if (!has_arrived(sizeof(Old))) return 0; \\
        Old v = ((Old (*)(long))give)(54321); \\
        memcpy(seen, &v, sizeof v); \\
        return has_arrived(sizeof v) && are_others_in_place; \\
    }

static void report(const char *name, int (*probe)(void)) {
    int status;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int i = 0; i < 64; i++) bytes[i] = 0x81 + i;
    if (fork() == 0) _exit(!probe());
    wait(&status);
    if (status) puts(name);
}
"""


def random_body(chance, depth=0):
    """A record's keyword, and what follows its name."""
    members = []
    for _ in range(chance.choice([1, 1, 2, 2, 3])):
        name = f"m{chance.randrange(10**9)}"
        kind = chance.random()
        if kind < 0.2 and depth < 2:
            members.append(f"{' '.join(random_body(chance, depth + 1))} {chance.choice([name, ''])};")
        elif kind < 0.27 and members:
            members.append(f"int {chance.choice([name, ''])} : {chance.randrange(1, 33)};")
        else:
            length = chance.choice(["", "", "", "", "[1]", "[2]", "[3]"])
            members.append(f"{chance.choice(TYPES_OF_FIELDS)} {name}{length};")
    attribute = chance.choice([""] * 10 + ["__attribute__((packed))", "__attribute__((aligned(8)))"])
    return chance.choice(["struct", "struct", "union"]), f"{{ {' '.join(members)} }} {attribute}"


def typedefs(bodies):
    return VECTORS + "".join(f"typedef {' '.join(body)} {name};\n" for name, body in bodies.items())


def pairs_of_one_size(folder, target):
    chance = random.Random(target)
    bodies = {f"r{number}": random_body(chance) for number in range(RECORDS)}
    snapshot = bind(folder, typedefs(bodies), None, "--target", target)
    by_storage = defaultdict(list)
    for entry in manifest(snapshot)["declarations"]:
        if entry["name"] in bodies and 0 < entry.get("size", 0) <= LARGEST_RECORD:
            by_storage[entry["size"], entry["align"]].append(bodies[entry["name"]])
    return [pair for group in by_storage.values() for pair in pairwise(group)]


def records_that_gcc_passes_differently(folder, olds, news, target):
    source = PROBE_SUPPORT
    source += typedefs({f"old_{name}": body for name, body in olds.items()})
    source += typedefs({f"new_{name}": body for name, body in news.items()})
    source += "".join(f"PROBE({name}, old_{name}, new_{name})\n" for name in olds)
    reports = "".join(f'report("{name}", probe_{name});\n' for name in olds)
    write(folder, {"probe.c": f"{source}int main(void) {{ {reports} }}\n"})
    tools = TOOLS[target]
    run(tools["compiler"], "-O1", "-w", "-static", "probe.c", "-o", "probe", cwd=folder)
    return set(run(*tools["runner"], "./probe", cwd=folder).stdout.split())


@pytest.mark.parametrize("target", TOOLS)
def test_records_travel_differently_where_gcc_says_so(tmp_path, target):
    pairs = pairs_of_one_size(tmp_path / "all", target)
    olds = {f"r{number}": old for number, (old, _) in enumerate(pairs)}
    news = {f"r{number}": new for number, (_, new) in enumerate(pairs)}
    functions = "".join(f"{name} pass_{name}({name} v);\n" for name in olds)
    old = bind(tmp_path / "old", typedefs(olds) + functions, None, "--target", target)
    new = bind(tmp_path / "new", typedefs(news) + functions, None, "--target", target)

    reported = set()
    for name, change in changes_by_name(old, new).items():
        if any(detail.startswith("by value") for detail in change["details"]):
            reported.add(name)
    expected = records_that_gcc_passes_differently(tmp_path, olds, news, target)
    assert 0 < len(expected) < len(pairs)
    assert [(name in expected, olds[name], news[name]) for name in sorted(reported ^ expected)] == []
