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
