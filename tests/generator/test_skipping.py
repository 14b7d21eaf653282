"""What bindgen cannot see as gcc does is skipped with its reason, and the rest of the header is bound."""

import pytest
from helpers import assert_agrees_with_c, bind, entries, error_of, manifest, python, write

OTHER_LAYOUT = "gcc lays it out otherwise than bindgen's parser does"
OTHER_VALUE = "gcc gives it another value than bindgen's parser does"
SWAPPED = "it has scalar_storage_order, by which gcc swaps the bytes of its fields"
UNREADABLE = "gcc accepts it, but bindgen's parser cannot read it: "

LAYOUTS = """\
#define BIG __attribute__((scalar_storage_order("big-endian")))
struct three { char a, b, c; };
struct pair { int a, b; };
enum __attribute__((aligned(8))) gear { LOW, HIGH };
typedef int strict __attribute__((aligned(16)));
typedef float eight __attribute__((vector_size(32)));
struct __attribute__((aligned(32))) model { int a; };

struct padded { _Atomic struct three t; char after; };
struct atomic_array { char c; _Atomic struct pair two[2]; };
struct geared { char c; enum gear g; };
struct strict_bits { char c; strict a : 3; strict b : 8; };
struct __attribute__((copy((struct model *)0))) copied { int a; };
#pragma pack(push, 8)
struct only_bits_move { long first; char c; int a : 3 __attribute__((aligned(16))); };
#pragma pack(pop)
#define ONE 1
#pragma pack(push, ONE)
struct packed_by_macro { char c; int a; };
#pragma pack(pop)

struct BIG wire { unsigned short port; };
struct BIG wire_bits { unsigned version : 4; };
struct wire_inside { struct BIG { short port; }; };
typedef struct pair BIG wire_pair;
#pragma scalar_storage_order big-endian
typedef struct { short ports[2]; } wire_ports;
#pragma scalar_storage_order default
struct __attribute__((scalar_storage_order("little-endian"))) little { short port; };

typedef struct padded padded_t;
typedef struct padded padded_pair[2];
struct holder { padded_t inside; };
struct sized { char room[sizeof(struct padded)]; };
extern padded_t the_one;
int by_value(padded_t value);
#define PADDED_SIZE sizeof(struct padded)
#define EIGHT_ALIGNMENT _Alignof(eight)
enum { GEAR_AT = __builtin_offsetof(struct geared, g), UNRELATED = 100 };
static const int padded_sizes[] = {1, sizeof(padded_t)};

struct pointing { struct padded *to; _Atomic struct pair whole; enum gear *gear; };
padded_t *make(void);
int after_of(const padded_t *padded);
"""
LAYOUTS_SOURCE = """\
padded_t the_one = {.after = 7};
padded_t *make(void) { return &the_one; }
int after_of(const padded_t *padded) { return padded->after; }
"""


def reasons_in(snapshot):
    """Without anonymous enums, which are never bound."""
    skipped = {name: entry.get("skipped") for name, entry in entries(snapshot).items()}
    return {name: reason for name, reason in skipped.items() if reason and not name.startswith("enum {")}


@pytest.fixture(scope="module")
def layouts(tmp_path_factory):
    return bind(tmp_path_factory.mktemp("layouts"), LAYOUTS, LAYOUTS_SOURCE)


def test_what_gcc_disputes_is_skipped(layouts):
    other_layout = "padded atomic_array geared strict_bits copied only_bits_move packed_by_macro holder sized"
    needs_padded = f"it needs struct padded, which is skipped: {OTHER_LAYOUT}"
    expected = {f"struct {tag}": OTHER_LAYOUT for tag in other_layout.split()}
    expected |= dict.fromkeys(["padded_pair", "the_one"], OTHER_LAYOUT)
    expected |= dict.fromkeys(["struct wire", "struct wire_bits", "struct wire_inside", "wire_pair"], SWAPPED)
    expected |= dict.fromkeys(["PADDED_SIZE", "EIGHT_ALIGNMENT", "GEAR_AT", "padded_sizes"], OTHER_VALUE)
    expected["by_value"] = needs_padded
    reasons = reasons_in(layouts)
    assert {name: reasons.get(name) for name in expected} == expected
    assert_agrees_with_c(layouts)


def test_a_pragma_swaps_bytes_only_while_it_is_in_force(layouts):
    records = [entry for entry in manifest(layouts)["declarations"] if entry["kind"] == "record"]
    skipped = {entry["name"]: entry.get("skipped") for entry in records}
    assert (skipped["wire_ports"], skipped["struct little"], skipped["struct pair"]) == (SWAPPED, None, None)


def test_pointers_to_a_skipped_record_still_work(layouts):
    code = "import ctypes, lib; print(lib.after_of(lib.make()), ctypes.sizeof(lib.pointing), lib.UNRELATED)"
    assert python(layouts, code).stdout == "7 24 100\n"


def test_a_cross_compiler_judges_too(tmp_path):
    out = bind(tmp_path, LAYOUTS, None, "--target", "aarch64-linux-gnu")
    reasons = reasons_in(out)
    assert (reasons["struct only_bits_move"], reasons["struct wire"]) == (OTHER_LAYOUT, SWAPPED)
    assert "struct pointing" not in reasons


def test_an_error_that_only_clang_has_spoils_its_declaration_alone(tmp_path):
    header = """\
int before(void);
typedef float money __attribute__((mode(DD)));
int between(void); int lanes(void) __attribute__((vector_size(16))); int beside(void);
#define other_lanes lanes
#define LANES() lanes()
void pay(money *amount);
struct account { money balance; };
void audit(struct account *account);
extern money total;
__typeof__(total) copy_of_total(void);
int forward(int count; int values[count], int count);
#define DECLARE(name, type) type name(void);
DECLARE(plain_one, int) DECLARE(odd_one, __typeof__(1.5df)) DECLARE(plain_two, int)
static inline __attribute__((always_inline, target("avx2"))) int needs_avx(void) { return 1; }
#assert machine(lathe)
struct last { int a; };
"""
    out = bind(tmp_path, header, None, "--library", "m")
    reasons = reasons_in(out)
    assert reasons["LANES"] == "the macro uses a function or variable that is skipped"
    assert reasons["money"] == f"{UNREADABLE}unknown machine mode 'DD'"
    assert reasons["pay"] == f"it needs money, which is skipped: {reasons['money']}"
    spoiled = ["lanes", "other_lanes", "struct account", "total", "copy_of_total", "forward", "odd_one"]
    assert [name for name in spoiled if UNREADABLE not in reasons.get(name, "")] == []
    assert reasons["needs_avx"] == "it is always inlined, and only into code for another instruction set"
    bound = entries(out).keys() - reasons.keys()
    assert bound == {"before", "between", "beside", "audit", "plain_one", "plain_two", "struct last"}


def test_inline_functions_that_gcc_cannot_compile_do_not_break_the_shim(tmp_path):
    header = """\
#include <immintrin.h>
static inline float needs_avx(float x) { return _mm256_cvtss_f32(_mm256_set1_ps(x)); }
static inline float calls_it(float x) { return needs_avx(x); }
static inline int needs_constant(int n) { return _mm_cvtsi128_si32(_mm_srli_si128(_mm_set1_epi32(1), n)); }
static inline void needs_immediate(int n) { __asm__ volatile("int %0" : : "i"(n)); }
#define INTERRUPT(n) needs_immediate(n)
static inline int plain(int x) { return _mm_cvtsi128_si32(_mm_set1_epi32(x)); }
"""
    out = bind(tmp_path, header, "int unused;")
    assert reasons_in(out).keys() == {
        "needs_avx",
        "calls_it",
        "needs_constant",
        "needs_immediate",
        "INTERRUPT",
    }
    assert python(out, "import lib; print(lib.plain(5))").stdout == "5\n"


def test_an_enum_that_is_never_defined_can_only_be_pointed_to(tmp_path):
    out = bind(tmp_path, "enum state; void by_address(enum state *); void by_value(enum state);")
    assert reasons_in(out) == {"by_value": "it passes enum state by value, which the headers do not define"}


def test_a_type_that_is_nested_too_deeply_is_skipped(tmp_path):
    chain = [f"struct level{number + 1} {{ struct level{number} inner; }};" for number in range(210)]
    lines = ["typedef int " + "*" * 300 + "deep;", "void take(deep);", "struct level0 { int a; };", *chain]
    reasons = reasons_in(bind(tmp_path, "\n".join(lines)))
    assert reasons.keys() == {"deep", "take", *(f"struct level{number}" for number in range(200, 211))}
    assert set(reasons.values()) == {"its type is nested more than 200 levels deep, which is the limit"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("size_t length(void);", "unknown type name 'size_t'"),
        ("#error Define WIDTH first", "Define WIDTH first"),
        ("static inline int broken(void) { return missing; }", "use of undeclared identifier 'missing'"),
    ],
)
def test_a_refusal_names_the_error_that_gcc_has_too(tmp_path, fault, message):
    write(tmp_path, {"lib.h": f"typedef float money __attribute__((mode(DD)));\n{fault}\n"})
    error = error_of("--header", "lib.h", "-o", "out", cwd=tmp_path)
    assert error == f"{tmp_path / 'lib.h'}:2: {message}. Fix the header, or pass the -I and -D it needs."


UNSEEN = "gcc declares it, but bindgen's parser does not see it"
OTHER_TYPE = "gcc gives it another type than bindgen's parser does"
# gcc takes the first branches, since the pragma defines the macro. clang takes the others.
READ_OTHERWISE = """\
#include <stdarg.h>
#define GETTER(name) int get_##name(void)
int forward(int count; int values[count], int count), lost_function(void), lost_variable;
static const char *const text = R"(one
int in_string(void);
int also_in_string(void);
)";
typedef int lost_type;
int kept(void);

#pragma GCC push_options
#pragma GCC target("avx2")
#ifdef __AVX2__
typedef float lane;
struct lanes { float first; };
extern float gain;
double result(void);
void parameter(float);
void callback(void (*)(long *));
void arity(int, int);
int labelled(void) __asm__("labelled_avx2");
extern int table __asm__("table_avx2");
GETTER(width);
struct only_gcc { int a; };
enum { ONLY_GCC = 1 };
static const int static_in_gcc = 1;
static inline int inline_in_gcc(void) { return 1; }
#define MACRO_IN_GCC 8
#else
typedef int lane;
struct lanes { int first; };
extern int gain;
long result(void);
void parameter(int);
void callback(void (*)(int *));
void arity(int);
int labelled(void);
extern int table;
int only_clang(void);
#endif
#pragma GCC pop_options
#define RESULT() result()
int overloaded(int) __attribute__((overloadable));

typedef void (*fatal)(const char *) __attribute__((noreturn));
typedef void handler(int);
typedef handler *last_handler __attribute__((noreturn));
typedef _Float32 (*curve)(_Float64, double);
struct alike { void (*quit)(int) __attribute__((noreturn)); _Atomic int refs; _Float32 *samples; };
_Float32 mixed(_Float32 *to, float by, _Atomic int *refs, va_list more, struct first_seen_here *, fatal);
static inline int outer(void) { extern int inside(void); int nested(void) { return 1; } return nested(); }
__auto_type deduced = 3L;

int gone(void) __attribute__((unavailable));
extern int gone_variable __attribute__((unavailable("Use another.")));
enum { GONE __attribute__((unavailable)), STAYS };
"""


@pytest.fixture(scope="module")
def read_otherwise(tmp_path_factory):
    return bind(tmp_path_factory.mktemp("read_otherwise"), READ_OTHERWISE, None, "--library", "m")


def names_with(reason, snapshot):
    return {name for name, found in reasons_in(snapshot).items() if found == reason}


def test_what_only_gcc_sees_is_named(read_otherwise):
    after_errors = {"lost_function", "lost_variable", "lost_type"}
    in_branches = {
        "get_width",
        "struct only_gcc",
        "ONLY_GCC",
        "static_in_gcc",
        "inline_in_gcc",
        "MACRO_IN_GCC",
    }
    assert names_with(UNSEEN, read_otherwise) == after_errors | in_branches
    assert "text" in reasons_in(read_otherwise)


def test_what_only_clang_sees_is_not(read_otherwise):
    assert not entries(read_otherwise).keys() & {"values", "in_string", "also_in_string", "only_clang"}


def test_types_and_symbols_that_gcc_disputes_are_skipped(read_otherwise):
    assert names_with(OTHER_TYPE, read_otherwise) == {
        "lane",
        "gain",
        "result",
        "parameter",
        "callback",
        "arity",
    }
    reasons = reasons_in(read_otherwise)
    assert reasons["struct lanes"] == "gcc gives one of its fields another type than bindgen's parser does"
    assert reasons["labelled"] == "gcc gives it the symbol labelled_avx2, and bindgen's parser labelled"
    assert reasons["table"] == "gcc gives it the symbol table_avx2, and bindgen's parser table"
    assert reasons["overloaded"].startswith("gcc gives it the symbol overloaded,")
    assert reasons["RESULT"] == "the macro uses a function or variable that is skipped"


def test_types_that_are_stored_and_passed_alike_are_bound(read_otherwise):
    bound = entries(read_otherwise).keys() - reasons_in(read_otherwise).keys()
    assert bound >= {
        "kept",
        "fatal",
        "last_handler",
        "curve",
        "struct alike",
        "mixed",
        "outer",
        "deduced",
        "STAYS",
    }
    assert entries(read_otherwise)["deduced"]["c"] == "long deduced"


def test_what_is_unavailable_is_skipped(read_otherwise):
    reason = "the header marks it unavailable, so C code cannot use it"
    assert names_with(reason, read_otherwise) == {"gone", "gone_variable", "GONE"}
