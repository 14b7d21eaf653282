"""Macros with parameters, and macros that run code: which get types, and that they give what C gives."""

import json
import re

import pytest
from helpers import (
    DEBIAN_13,
    ada,
    assert_agrees_with_c,
    bind,
    bindgen,
    entries,
    error_of,
    manifest,
    mypy,
    python,
    run,
    warnings_in,
    write,
)

DECLARATIONS = r"""
#include <alloca.h>
#include <errno.h>
#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>
typedef struct { int n; long d; } ratio;
typedef enum { GOOD, BAD } status;
typedef int v4 __attribute__((vector_size(16)));
struct node { int count; char name[8]; int (*visit)(struct node *, short); };
int of_int(int); long of_long(long); double of_double(double); int of_byte(unsigned char);
size_t of_size(size_t); int of_text(const char *); int of_any(void *); int of_node(struct node *);
long of_ratio(ratio); int of_function(int (*)(int)); int of_list(const char *, ...); v4 of_vector(v4);
int boot(void); void fail(int); struct node *node_at(int);
extern int boots, limit, table[8]; extern double total; extern struct node first;
static inline int above_limit(int x) { return x - limit; }
static const struct handlers { int (*run)(int); } HANDLERS = {of_int};
static int never_defined(int);
char *format_into(char *, int); long number_in(const char *, char **); extern int *kept;
extern struct bits { unsigned level : 3; unsigned long wide : 40; } bits; extern unsigned size;
struct packet { int length; char bytes[]; }; extern struct packet *packet; int of_copy(struct node);
static const struct packet PACKET = {2, {5, 6}};
void forbidden(void) __attribute__((error("no")));
static inline __attribute__((always_inline, target("avx2"))) int needs_avx2(int x) { return x; }
"""
LIBRARY = r"""
#include <string.h>
int boots, limit = 10, table[8] = {1, 2, 4, 8, 16, 32, 64, 128};
double total;
static int visit(struct node *node, short by) { return node->count + by; }
struct node first = {7, "first", visit};
int of_int(int x) { return 3 * x; }
long of_long(long x) { return x + 1; }
double of_double(double x) { return x / 4; }
int of_byte(unsigned char x) { return x; }
size_t of_size(size_t x) { return x / 2; }
int of_text(const char *text) { return strlen(text); }
int of_any(void *p) { return p != 0; }
int of_node(struct node *node) { return node->count; }
long of_ratio(ratio r) { return r.n * r.d; }
int of_function(int (*f)(int)) { return f(5); }
int of_list(const char *text, ...) { return text != 0; }
v4 of_vector(v4 v) { return v + v; }
void fail(int code) { errno = code; }
int boot(void) { return ++boots; }
struct bits bits = {1};
int of_copy(struct node node) { return node.count; }
struct node *node_at(int i) { return &first + i; }
"""

# Each macro, the signature that its body decides, and arguments that read the same in C, Ada and Python.
NUMERIC = [
    ("direct(x) of_long(x)", "long (long)", "5000000000"),
    ("negated(n) of_int(-(n) - 1)", "int (int)", "4"),
    ("nested(x) negated((x) * 2)", "int (int)", "-7"),
    ("other_name negated", "int (int)", "6"),
    ("widened(x) of_byte((x) - 200)", "int (int)", "300"),
    ("scaled(x) of_double((x) * 2)", "double (double)", "1.5"),
    ("if_positive(x) ((x) > 0 ? of_int(x) : 0)", "int (int)", "-3"),
    ("cast(x) ((long)(x) << 33)", "long (long)", "3"),
    ("packed(r, g) ((uint32_t)((r) << 24 | (g)))", "uint32_t (uint32_t, uint32_t)", "200, 7"),
    ("bit(n) (1ul << (n))", "unsigned long (int)", "40"),
    ("masked(x) (((x) & 0xff00) >> 8)", "int (int)", "4660"),
    ("kilo(x) ((x) * 1024L)", "long (long)", "5000000"),
    ("bytes_of(n) of_size((n) * sizeof(ratio))", "size_t (unsigned long)", "3"),
    ("halved(x) ((x) / 2.0)", "double (double)", "5.0"),
    ("element(i) table[i]", "int (long)", "3"),
    ("stored(i, v) (table[i] = (v))", "int (long, int)", "0, 9"),
    ("added(x) (total += (x))", "double (double)", "0.25"),
    ("over(x) ((x) > limit)", "int (long)", "4294967296"),
    ("below_bits(x) ((x) < bits.level)", "int (long)", "-1"),
    ("ordered(x) (of_int(x) && (x) < limit)", "int (int)", "1"),
    ("lent(n) of_node(&(struct node){n})", "int (int)", "4"),
    ("looked_up(i) ((int[]){4, 5, 6})[i]", "int (long)", "2"),
    ("is_bad(s) ((s) == BAD)", "int (status)", "1"),
    ("counted(i, n) (node_at(i)->count = (n))", "int (int, int)", "0, 7"),
    ("built(a, b) of_ratio((ratio){a, b})", "long (int, long)", "2, 5000000000"),
    ("designated(a, b) of_ratio((ratio){.d = (a), .n = (b)})", "long (long, int)", "5000000000, 2"),
    ("local(x) ({ long copy = (x); copy * 2; })", "long (long)", "5000000000"),
    ("inlined(x) above_limit(x)", "int (int)", "3"),
    ("ones(x) __builtin_popcount(x)", "int (unsigned int)", "255"),
    ("logged(x) of_list(__FILE__, __LINE__, __func__, of_int(x))", "int (int)", "1"),
]
OTHERS = [
    ("nothing() of_int(2)", "int ()"),
    ("is_false(x) (!(x))", "int (_Bool)"),
    ("is_null(p) ((p) == NULL)", "int (void *)"),
    ("count_of(p) (((struct node *)(p))->count)", "int (struct node *)"),
    ("name_of(p) (of_node(p), (p)->name)", "char * (struct node *)"),
    ("either(p) (of_any(p) + of_node(p))", "int (struct node *)"),
    ("visited(p, by) (of_node(p), (p)->visit(p, by))", "int (struct node *, short)"),
    ("after_header(p) ((char *)(p) + 4)", "char * (void *)"),
    ("rest(s) of_text((s) + 1)", "int (const char *)"),
    ("applied(f) of_function(f)", "int (int (*)(int))"),
    ("made(a, b) ((ratio){a, b})", "ratio (int, long)"),
    ("product(r) of_ratio(r)", "long (ratio)"),
    ("initial(n) (of_copy(n) + (n).name[0] + of_text((n).name))", "int (struct node)"),
    ("doubled(v) of_vector(v)", "v4 (v4)"),
    ("set_limit(x) do { limit = (x); } while (0)", "void (int)"),
    ("twice(x) of_int(x); of_int(x)", "void (int)"),
    ('answer(x) ((x) ? "yes" : "no")', "const char * (_Bool)"),
    ("MODE (boot(), 2u)", "unsigned int ()"),
    ("BOOTS (boots + 0L)", "long ()"),
    ("FIRST_NODE (&first)", "struct node * ()"),
    ("FIRST_NAME (first.name)", "char * ()"),
    ("LAST_ERROR errno", "int ()"),
    ("RESET do { boots = 0; } while (0)", "void ()"),
]
# With a guessed type, each of these could give another result than C does. A rule can give the types.
UNDECIDED = [
    ("larger(a, b) ((a) > (b) ? (a) : (b))", "does not decide the type of a"),
    ("plus_one(x) ((x) + 1)", "does not decide the type of x"),
    ("is_negative(x) ((x) < 0)", "does not decide"),
    ("high_half(x) of_int((x) >> 32)", "does not decide"),
    ("halved_first(x) of_double((x) / 2)", "does not decide"),
    ("loses_sign(x) of_long((x) * 2u)", "does not decide"),
    ("percent(x) ((int)((x) * 100))", "does not decide"),
    ("elapsed(end, start) ((double)((end) - (start)))", "does not decide"),
    ("seconds(end, start) (((end) - (start)) / 1e9)", "does not decide"),
    ("fits(x) ((x) < size)", "does not decide"),
    ("below_wide_bits(x) ((x) < bits.wide)", "does not decide"),
    ("times_float(x) ((x) * 0.1f)", "does not decide"),
    ("next_of_any(p) of_any((p) + 1)", "does not decide"),
    ("member_of(p) ((p)->count)", "does not decide"),
    ('listed(x) of_list("%d", x)', "does not decide"),
    ("unused(a, b) of_int(a)", "does not decide the type of b"),
    ("mixed(x) (of_int(x) + of_double(x))", "both as int and as double"),
    ("two_widths(x) (of_int(x) + of_long(x))", "both as int and as long"),
    ("found_late(p, x) (of_node(p), of_long(x), (p)->count = (x))", "both as long and as int"),
    ("split(x) (of_byte(x) + of_byte((x) >> 8))", "as unsigned char, but also as it is"),
    ("halves(x) ((uint32_t)(x) ^ (uint32_t)((x) >> 32))", "but also as it is"),
    ("clamped(x) of_int((x) > 100 ? 100 : (x))", "but also as it is"),
    ("checked_size(n) ((n) < 0 ? 0 : of_size(n))", "but also as it is"),
    ("cleared(p) (of_any(p), sizeof *(p))", "takes the size or the type of p"),
    ("generic(x) _Generic((x), int: of_int, default: of_double)(x)", "takes the size or the type of x"),
    ("forwarded(...) of_list(__VA_ARGS__)", "any number of arguments"),
]
UNBINDABLE = [
    ("quoted(x) (of_int(x) + of_text(#x))", "makes a string of the text of x"),
    ("quoted_inside(x) quoted(x)", "makes a string"),
    ("suffixed(x) of_long(x##L)", "pastes x"),
    ('literal(s) of_text("" s)', "needs a string literal for s"),
    ("as_type(T) ((T *)node_at(0))", "uses T as a type, a name"),
    ("field(m) (first.m)", "uses m as a type, a name"),
    ("stepped(x) (of_int(x), (x)++)", "changes x"),
    ("addressed(x) (of_int(x), of_any(&(x)))", "takes its address"),
    ("changed_part(r) (of_ratio(r), (r).n = 1)", "not assignable"),
    ("leave(x) do { if (of_int(x)) return; } while (0)", "jumps"),
    ("stop(x) if (of_int(x)) break", "'break' statement not in loop"),
    ("each(n) for (int i = 0; i < of_int(n); i++)", "the head of a statement"),
    ("declare(x) int declared = of_int(x);", "declares something"),
    ("opening(x) if (of_int(x)) {", "brackets do not match"),
    ("pair(x) of_int(x), 2", "a list"),
    ("line_plus(x) (of_int(x) + __LINE__)", "depends on where or when"),
    ("once() ({ static int calls; ++calls; })", "static"),
    ("temporary(a) (&(ratio){a, 1})", "would end with the shim's call"),
    ("message(n) format_into((char[64]){0}, n)", "would end with the shim's call"),
    ("message_tail(n) (&format_into((char[64]){0}, n)[1])", "would end with the shim's call"),
    ("in_block(n) ({ format_into((char[64]){0}, n); })", "would end with the shim's call"),
    ("as_number(n) ((long)format_into((char[64]){0}, n))", "would end with the shim's call"),
    ("keep(n) (void)(kept = (int[1]){n})", "would end with the shim's call"),
    ("parsed(end) number_in((char[]){49, 0}, end)", "would end with the shim's call"),
    ("cleared_name(n) (of_copy(n), (n).name[0] = 0)", "may change a part of n"),
    ("renamed(n) (of_copy(n), *format_into((n).name, 1))", "may change a part of n"),
    ("packet_copy() (*packet)", "flexible array"),
    ("on_stack(n) alloca(n)", "frame of its caller"),
    ("marked(place) setjmp(place)", "frame of its caller"),
    ("undeclared(x) nowhere(x)", "undeclared function 'nowhere'"),
    ("UNDECLARED_VALUE (nowhere())", "undeclared function 'nowhere'"),
    ("undefined(x) never_defined(x)", "the header does not define"),
    ("refused() forbidden()", "may refuse to call"),
    ("for_other_processor(x) needs_avx2(x)", "may refuse to call"),
    ("wrong_pointer() of_node(&limit)", "incompatible pointer types"),
    ("number_as_pointer() of_any(limit)", "integer to pointer"),
    ("eight(x) x x x x x x x x", "does not decide"),
    ("thrice(f, x) f(f(f(x)))", "does not decide"),
    ("eight_cubed(x) eight(eight(eight(x)))", "does not decide"),
    ("passed_on(x) thrice(eight_cubed, x)", "more than 100000 tokens"),
    ("many(x) eight(eight(eight(eight(eight(eight(eight(eight(eight(x)))))))))", "more than 100000 tokens"),
]
STRICT_C = ("-c", "-O2", "-o", "/dev/null", "-Werror=implicit-function-declaration", "-Werror=int-conversion")


def name_of(definition):
    return definition.split()[0].partition("(")[0]


def defines(cases):
    return "".join(f"#define {definition}\n" for definition, *_ in cases)


def signature_of(entry):
    return f"{entry['result']['type']} ({', '.join(param['type'] for param in entry['params'])})"


def reasons(snapshot):
    return {
        entry["name"]: entry["skipped"] for entry in manifest(snapshot)["declarations"] if entry["skipped"]
    }


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    header = DECLARATIONS + defines([*NUMERIC, *OTHERS, *UNDECIDED, *UNBINDABLE])
    return bind(tmp_path_factory.mktemp("macros"), header, LIBRARY)


@pytest.fixture(scope="module")
def results_in_c(snapshot):
    """Of the numeric macros, by their calls. gcc expands each with the arguments as they are written."""
    calls = [f"{name_of(definition)}({arguments})" for definition, _, arguments in NUMERIC]
    prints = "".join(f'printf("%.17g\\n", (double){call});\n' for call in calls)
    source = f'#include <stdio.h>\n#include "lib.h"\nint main(void) {{\n{prints}}}'
    folder = write(snapshot.parent, {"direct.c": source})
    run("gcc", "-w", "direct.c", "./liblib.so", "-o", "direct", cwd=folder)
    return dict(zip(calls, map(float, run("./direct", cwd=folder).stdout.split()), strict=True))


def test_the_body_decides_the_types(snapshot):
    bound = {name: signature_of(entry) for name, entry in entries(snapshot).items() if entry.get("macro")}
    assert bound.pop("HANDLERS") == "struct handlers ()"
    assert bound == {name_of(definition): signature for definition, signature, *_ in [*NUMERIC, *OTHERS]}


def test_nothing_is_guessed_and_the_reason_names_the_cure(snapshot):
    skipped = reasons(snapshot)
    for definition, reason in UNDECIDED:
        assert reason in skipped[name_of(definition)], definition
        assert "signature = " in skipped[name_of(definition)], definition
    assert skipped["larger"].endswith('signature = "RESULT (TYPE a, TYPE b)"')


def test_what_no_function_could_do_is_skipped_with_its_reason(snapshot):
    skipped = reasons(snapshot)
    for definition, reason in UNBINDABLE:
        assert reason in skipped[name_of(definition)], definition
    assert "flexible array" in skipped["PACKET"]


def test_they_verify(snapshot):
    assert_agrees_with_c(snapshot)


@pytest.mark.parametrize("root", [[], DEBIAN_13], ids=["gcc12", "gcc14"])
def test_the_shims_compile(snapshot, root):
    for shim in ("ada/thin/lib_shim.c", "python/lib/_shim.c"):
        run(*root, "gcc", *STRICT_C, "-DBINDGEN_SHARED", f"-I{snapshot.parent}", snapshot / shim)


def test_python_gets_what_c_gets(snapshot, results_in_c):
    calls = ", ".join(f"lib.{call}" for call in results_in_c)
    printed = python(snapshot, f"import lib; print([{calls}])").stdout
    assert dict(zip(results_in_c, json.loads(printed), strict=True)) == results_in_c


IN_PYTHON = """
import ctypes, lib
lib.fail(33)
assert lib.LAST_ERROR == 33
assert lib.BOOTS == 0
assert (lib.MODE, lib.MODE, lib.BOOTS) == (2, 2, 2)
lib.RESET()
assert lib.boots.value == 0
assert lib.FIRST_NODE.contents.count == 7 and lib.FIRST_NAME[:5] == b"first"
assert lib.count_of(lib.FIRST_NODE) == 7 and lib.visited(lib.FIRST_NODE, 2) == 9
assert lib.after_header(lib.FIRST_NODE)[:5] == b"first" and lib.rest(b"four") == 3
assert (lib.is_false(2**32), lib.is_false(0), lib.is_null(None)) == (0, 1, 1)
assert lib.answer(1) == b"yes" and lib.HANDLERS.run(2) == 6
assert lib.applied(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda x: x + 1)) == 6
assert lib.product(lib.made(3, 2**33)) == 3 * 2**33
assert list(lib.doubled((1, 2, 3, 4))) == [2, 4, 6, 8]
assert lib.set_limit(4) is None and lib.over(5) == 1
"""


def test_python_evaluates_a_value_at_each_use_and_passes_every_kind_of_type(snapshot):
    python(snapshot, IN_PYTHON)


def test_the_stub_types_a_value(snapshot, tmp_path):
    source = (
        "import lib, typing\ntyping.assert_type(lib.MODE, int)\ntyping.assert_type(lib.halved(1), float)\n"
    )
    mypy(snapshot, write(tmp_path, {"user.py": source}), "user.py")


IN_ADA = """
with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings;
with lib_h; use lib_h;
procedure Main is
   function Next (X : int) return int is (X + 1) with Convention => C;
begin
   {numeric}
   pragma Assert (MODE = 2 and then MODE = 2 and then BOOTS_macro = 2);
   RESET;
   pragma Assert (boots = 0);
   pragma Assert (FIRST_NODE.count = 7 and visited (FIRST_NODE, 2) = 9);
   pragma Assert (Strings.Value (FIRST_NAME) = String'("first"));
   pragma Assert (applied (Next'Access) = 6);
   pragma Assert (product (made (3, 2 ** 33)) = 3 * 2 ** 33);
   pragma Assert (doubled ((1, 2, 3, 4)) = (2, 4, 6, 8));
   set_limit (4);
   pragma Assert (over (5) = 1);
end Main;
"""


def test_ada_gets_what_c_gets(snapshot, results_in_c, tmp_path):
    checks = [f"pragma Assert (Long_Float ({call}) = {result!r});" for call, result in results_in_c.items()]
    ada(snapshot, tmp_path, IN_ADA.format(numeric="\n".join(checks)))


# Rules

RULED_HEADER = """
struct pair { int a, b; };
int sum(int count, ...);
extern int level;
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define FIRST(p) ((p)->a)
#define SUM2(...) sum(2, __VA_ARGS__)
#define LEVEL (level + 1)
#define BOTH { level, 2 }
#define STEP(x) ((x)++)
#define SEVEN 7
#define NOW (level + 2)
#define SCALED(x) ((x) * 0.5)
"""
RULED_LIBRARY = """
#include <stdarg.h>
int level = 4;
int sum(int count, ...) { va_list l; va_start(l, count); int a = va_arg(l, int); return a + va_arg(l, int); }
"""
RULES = """format = 1
[[rule]]
match = { name = "M(AX|IN)" }
signature = "int (int, int)"
[[rule]]
match = { kind = "macro", name = "MIN" }
signature = "double (double left, double right)"
thin_name = "least"
[[rule]]
match = { kind = "function", name = "FIRST" }
signature = "int (const struct pair *p)"
[[rule]]
match = { name = "SUM2" }
signature = "int (int a, int b)"
[[rule]]
match = { kind = "constant", name = "LEVEL" }
signature = "double"
[[rule]]
match = { name = "BOTH" }
signature = "struct pair"
[[rule]]
match = { kind = "constant", name = "NOW" }
exclude = "not wanted"
[[rule]]
match = { name = "SEVEN" }
signature = "long"
"""


def test_a_rule_gives_the_signature(tmp_path):
    write(tmp_path, {"rules.toml": RULES})
    snapshot = bind(tmp_path, RULED_HEADER, RULED_LIBRARY, "--rules", "rules.toml")
    found = entries(snapshot)
    assert [param["name"] for param in found["MAX"]["params"]] == ["a", "b"]
    assert [param["name"] for param in found["MIN"]["params"]] == ["left", "right"]
    assert found["MIN"]["rules"]["signature"] == "../rules.toml:5"
    assert found["NOW"]["skipped"] == "not wanted"
    code = "import lib as l; print(l.MAX(-1, 2), l.least(1.5, 2), l.FIRST(l.BOTH), l.SUM2(3, 4), l.LEVEL)"
    assert python(snapshot, code).stdout == "2 1.5 4 7 5.0\n"
    assert_agrees_with_c(snapshot)

    done = bindgen(
        "--header", "lib.h", "--rules", "rules.toml", "--only", "SCALED", "-o", "few", cwd=tmp_path
    )
    [warning] = warnings_in(done)
    assert "rules.toml:24: the signature has no effect, since SEVEN is bound as it is" in warning
    assert [name for name, entry in entries(tmp_path / "few").items() if entry["python"]] == ["SCALED"]


@pytest.mark.parametrize(
    ("macro", "signature", "problem"),
    [
        ("MAX", "int (int a)", "it lists 1 parameters, and the macro takes 2"),
        ("MAX", "int (integer a, int b)", "it is no type in C"),
        ("MAX", "int (int a, int b", "it is no type in C"),
        ("MAX", "int", "the macro takes arguments"),
        ("MAX", "int (struct pair a, int b)", "invalid operands"),
        ("MAX", "int (int a, int b); int c", "a signature is a type in C"),
        ("FIRST", "char *(struct pair *p)", "integer to pointer"),
        ("SUM2", "int (int a, ...)", "cannot pass on"),
        ("STEP", "int (int x)", "not assignable"),
    ],
)
def test_a_signature_that_does_not_fit_is_an_error_at_its_rule(tmp_path, macro, signature, problem):
    rules = f'format = 1\n\n[[rule]]\nmatch = {{ name = "{macro}" }}\nsignature = "{signature}"\n'
    write(tmp_path, {"lib.h": RULED_HEADER, "rules.toml": rules})
    error = error_of("--header", "lib.h", "--rules", "rules.toml", "-o", "out", cwd=tmp_path)
    assert re.search(r"rules.toml:[35]: ", error), error
    assert problem in error


def test_without_a_shim_the_manifest_says_so(tmp_path):
    write(tmp_path, {"rules.toml": "format = 1\n[snapshot]\nshim = false\n"})
    snapshot = bind(tmp_path, RULED_HEADER, None, "--rules", "rules.toml")
    assert reasons(snapshot)["SCALED"].endswith("and these bindings have no C shim")
    assert reasons(snapshot)["LEVEL"].endswith("and these bindings have no C shim")
    assert not list(snapshot.rglob("*.c"))


def test_a_package_that_python_cannot_import_is_refused(tmp_path):
    write(tmp_path, {"lib.h": "", "rules.toml": 'format = 1\n[snapshot]\npython = "my-lib"\n'})
    error = error_of("--header", "lib.h", "--rules", "rules.toml", "-o", "out", cwd=tmp_path)
    assert "rules.toml:3: Python cannot import 'my-lib'" in error


# What was bound before stays as it is

NAMES_HEADER = """
enum color { red };
struct timer { int ticks; };
#define OPEN 1
int work(int x);
static inline long kept(long x) { return x; }
typedef int hidden;
static inline hidden of_hidden(hidden x) { return x; }
#define hidden 3
#define work(x) work((x) + 1)
#define open(x) kept(x)
#define timer(x) kept(x)
#define color_red(x) kept(x)
#define LONG(x) kept(x)
#define later_size(p) size_of_later(p)
#include "later.h"
"""
LATER_HEADER = "struct later { struct timer timer_inside; };\nint size_of_later(struct later *later);\n"
NAMES_IN_ADA = """
with Interfaces.C; use Interfaces.C;
with lib_h;
procedure Main is
begin
   pragma Assert (lib_h.work (1) = 1 and lib_h.OPEN = 1 and lib_h.open_macro (2) = 2);
   pragma Assert (lib_h.kept (3) = lib_h.LONG_macro (3) and lib_h.of_hidden (4) = 4);
end Main;
"""


def test_a_macro_takes_no_name_and_moves_no_type(tmp_path):
    write(tmp_path, {"later.h": LATER_HEADER})
    snapshot = bind(tmp_path, NAMES_HEADER, "int (work)(int x) { return x; }")
    names = {}
    for entry in manifest(snapshot)["declarations"]:
        if entry["ada"]:
            names[entry["name"]] = (entry["ada"], entry["python"])
    assert names["struct timer"] == ("lib_h.timer", "lib.timer")
    assert names["timer"] == ("lib_h.timer_macro", "lib.timer_")
    assert names["color_red"] == ("lib_h.color_red_macro", "lib.color_red")
    assert names["later_size"] == ("lib_h_macros.later_size", "lib.later_size")
    assert reasons(snapshot)["work"] == "the function of its name is bound in its place"
    ada(snapshot, tmp_path, NAMES_IN_ADA)


LACKING_HEADER = """
typedef int v4 __attribute__((vector_size(16)));
int present(int x); int absent(int x);
extern int present_count, absent_count;
#define PRESENT(x) (present(x) + present_count)
#define ABSENT(x) absent(x)
#define ABSENT_VECTOR(x) ((v4){absent(x)})
#define ABSENT_COUNT (&absent_count)
#define ABSENT_ADDRESS (present_count ? absent : present)
"""
LACKING_INLINE = """
int optional(void) __attribute__((weak));
static inline int even(int x);
static inline int odd(int x) { return x ? even(x - 1) : absent_count; }
static inline int even(int x) { return x ? odd(x - 1) : 1; }
static inline int with_nested(int x) { int plus_x(int y) { return x + y; } return plus_x(1); }
static inline int calls_nested(int x) { return with_nested(x); }
static inline int calls_absent(int x) { return absent(x); }
static inline int careful(int x) { return sizeof x == 1 ? absent(x) : optional ? optional() : present(x); }
"""
LACKING_LIBRARY = "int present_count = 2; int present(int x) { return x; }"
MAIN_THAT_ASSERTS = """
with Interfaces.C; use Interfaces.C;
with lib_h; use lib_h;
procedure Main is
begin
   pragma Assert ({});
end Main;
"""
LACKING_IN_PYTHON = """
import lib
assert (lib.PRESENT(1), lib.careful(4), lib.calls_nested(4)) == (3, 4, 5)
macros = (lambda: lib.ABSENT(1), lambda: lib.ABSENT_COUNT, lambda: lib.ABSENT_ADDRESS)
for use in (*macros, lambda: lib.calls_absent(1), lambda: lib.even(1)):
    try:
        use()
    except lib._rt.MissingSymbolError as error:
        print(str(error).split()[0])
"""


def test_a_symbol_that_the_library_lacks_fails_only_what_needs_it(tmp_path):
    snapshot = bind(tmp_path, LACKING_HEADER + LACKING_INLINE, LACKING_LIBRARY)
    missing = python(snapshot, LACKING_IN_PYTHON).stdout.split()
    assert missing == ["absent", "absent_count", "absent", "absent", "absent_count"]
    ada(snapshot, tmp_path / "static", MAIN_THAT_ASSERTS.format("PRESENT_macro (1) = careful (3)"))


def test_a_shared_library_of_the_bindings_loads_although_a_variable_is_missing(tmp_path, monkeypatch):
    snapshot = bind(tmp_path, LACKING_HEADER + LACKING_INLINE, LACKING_LIBRARY)
    monkeypatch.setenv("LIB_BINDINGS_LIBRARY_TYPE", "relocatable")
    main = MAIN_THAT_ASSERTS.format("PRESENT_macro (1) = 3 and then ABSENT_COUNT_macro /= null")
    assert "absent_count is not in any library" in ada(snapshot, tmp_path, main, status=1).stdout


def test_a_program_that_uses_no_macro_needs_neither_the_header_nor_the_shim(tmp_path):
    snapshot = bind(tmp_path, LACKING_HEADER, LACKING_LIBRARY)
    (tmp_path / "lib.h").unlink()
    main = MAIN_THAT_ASSERTS.format("present (1) = 1")
    ada(snapshot, tmp_path, main)
    python(snapshot, "import lib; assert lib.present(1) == 1")

    folder = write(tmp_path / "by_hand", {"main.adb": main})
    run("gnatmake", "-q", "-gnata", f"-I{snapshot}/ada/thin", "main", "-largs", "../liblib.so", cwd=folder)
    run("./main", cwd=folder)


NAMESAKE_HEADER = """
int getpagesize(void);
#define PAGE (getpagesize())
static int pages;
static inline int add_page(void) { return pages += getpagesize(); }
static inline int pages_so_far(void) { return pages; }
"""


def test_the_shim_calls_its_own_library_and_not_a_namesake_in_the_process(tmp_path):
    snapshot = bind(tmp_path, NAMESAKE_HEADER, "int getpagesize(void) { return 3; }")
    code = "import lib; print(lib.pages_so_far(), lib.add_page(), lib.pages_so_far(), lib.PAGE)"
    assert python(snapshot, code).stdout == "0 3 3 3\n"


HEADER_WITH_SETTINGS = """
#pragma GCC diagnostic error "-Wall"
#pragma GCC diagnostic ignored "-Wint-conversion"
#pragma GCC visibility push(hidden)
#ifdef __OPTIMIZE__
#define MODE 1
#else
#define MODE 0
#endif
static inline int mode(const void *unused) { return MODE; }
#define MODE_PLUS(x) (mode(0) + (int)(x))
#define MISTAKE() mode(1)
extern int internal;
static inline int get_internal(void) { return internal; }
"""


def test_pragmas_and_switches_change_neither_what_is_bound_nor_the_shim(tmp_path):
    snapshot = bind(tmp_path, HEADER_WITH_SETTINGS)
    assert "integer to pointer" in reasons(snapshot)["MISTAKE"]
    assert entries(snapshot)["get_internal"]["python"] is None
    assert (
        python(snapshot, "import lib; print(lib.MODE, lib.mode(None), lib.MODE_PLUS(2))").stdout == "0 0 2\n"
    )


def test_a_long_chain_of_names(tmp_path):
    """Followed link by link for each macro, it would take more time than the parser has."""
    header = "extern int variable;\n#define M0 variable\n"
    header += "".join(f"#define M{number + 1} M{number}\n" for number in range(1500))
    header += "#undef M1400\n#define P0 M1399\n"
    header += "".join(f"#define P{number + 1} (P{number})\n" for number in range(100))
    skipped = reasons(bind(tmp_path, header))
    assert set(skipped) == {f"M{number}" for number in range(1400, 1501)}
