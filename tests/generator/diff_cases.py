"""Edits of a header, and what each breaks: from the first text to the second, and back again.

`@` stands for a name of the case's own, so that all cases fit into one header.
"""

from typing import NamedTuple

UNCHANGED = None
COMPATIBLE = set()
SOURCE = {"source"}
ABI = {"abi"}
BOTH = {"source", "abi"}


class Case(NamedTuple):
    first: str
    second: str
    forth: set | None
    back: set | None


def either_way(first, second, breaks):
    return Case(first, second, forth=breaks, back=breaks)


def parameter(first, second, breaks, declarations=""):
    return either_way(f"{declarations} void @({first});", f"{declarations} void @({second});", breaks)


def fields(first, second, breaks):
    return either_way(f"struct @ {{ {first} }};", f"struct @ {{ {second} }};", breaks)


def callback(first, second, breaks):
    return either_way(f"typedef {first};", f"typedef {second};", breaks)


def union_gains_an_int(user, forth):
    """Without a user that passes it, only the way back breaks something: the source."""
    return Case(
        f"union @ {{ float f; }}; {user}", f"union @ {{ float f; int i; }}; {user}", forth, forth | SOURCE
    )


MS_ABI = "__attribute__((ms_abi))"
HIDDEN = '__attribute__((visibility("hidden")))'
GNU_INLINE = "extern inline __attribute__((gnu_inline))"

# Each record with such a field is named in a rule that reserves it, as each such constant is a sentinel.
RULES = """\
[[rule]]
match = { kind = "record", name = "struct .*_marked" }
fields.spare.reserved = true

[[rule]]
match = { name = ".*_SENTINEL" }
sentinel = true

[[rule]]
match = { name = ".*_NO_SENTINEL" }
sentinel = false
"""

CASES = {
    # Constants
    "an operation called MAX": either_way("enum { @_MAX = 2 };", "enum { @_MAX = 7 };", ABI),
    "a version with no rule": either_way("#define @_VERSION 1", "#define @_VERSION 2", ABI),
    "a sentinel in an enum": either_way(
        "enum @ { @_SENTINEL = 2 };", "enum @ { @_SENTINEL = 7 };", COMPATIBLE
    ),
    "a sentinel macro": either_way('#define @_SENTINEL "1.2"', '#define @_SENTINEL "1.3"', COMPATIBLE),
    "a sentinel taken back": either_way("#define @_NO_SENTINEL 1", "#define @_NO_SENTINEL 2", ABI),
    "a sentinel of another form": either_way("#define @_SENTINEL 1", '#define @_SENTINEL "1"', SOURCE),
    "a sentinel as a length": either_way(
        "enum { @_SENTINEL = 2 }; struct @ { int x[@_SENTINEL]; };",
        "enum { @_SENTINEL = 3 }; struct @ { int x[@_SENTINEL]; };",
        BOTH,
    ),
    "a sentinel appears": Case("", "#define @_SENTINEL 1", COMPATIBLE, SOURCE),
    "an enumerator at the end": Case("enum @ { @_a };", "enum @ { @_a, @_b };", COMPATIBLE, SOURCE),
    "an enumerator at the start": Case("enum @ { @_a };", "enum @ { @_b, @_a };", ABI, BOTH),
    "an enumerator in another enum": either_way(
        "enum @_1 { @_a, @_x = 5 }; enum @_2 { @_b };", "enum @_1 { @_a }; enum @_2 { @_b, @_x = 5 };", SOURCE
    ),
    "a macro becomes an enumerator": either_way("#define @ 3", "enum { @ = 3 };", UNCHANGED),
    "a macro joins an enum": Case("enum @_e { @_a };\n#define @ 1", "enum @_e { @_a, @ };", SOURCE, SOURCE),
    "a constant of another enum": either_way(
        "enum @_1 { @_a }; enum @_2 { @_b };\n#define @ @_a",
        "enum @_1 { @_a }; enum @_2 { @_b };\n#define @ @_b",
        SOURCE,
    ),
    "an enumerator becomes an alias": Case(
        "enum @_e { @_a = 1, @ = 1 };", "enum @_e { @_a = 1 };\n#define @ @_a", SOURCE, UNCHANGED
    ),
    "an alias keeps the second name too": Case(
        "enum @_e { @_a = 1, @ = 1 };",
        "enum @_e { @_a = 1 };\n#define @ @_a\n#define @_e_@ @_a",
        COMPATIBLE,
        SOURCE,
    ),
    "an enumerator of no named enum becomes an alias": either_way(
        "enum { @_a = 1, @ = 1 };", "enum { @_a = 1 };\n#define @ @_a", UNCHANGED
    ),
    "an enumerator leaves for an enum without a name": either_way(
        "enum @_e { @_a = 1, @ };", "enum @_e { @_a = 1 }; enum { @ = 2 };", SOURCE
    ),
    "an enum gains a tag": either_way("typedef enum { @_a } @;", "typedef enum @_e { @_a } @;", SOURCE),
    "an enum gains its own name as a tag": Case(
        "typedef enum { @_a } @;", "typedef enum @ { @_a } @;", COMPATIBLE, SOURCE
    ),
    "two enumerators want one second name": either_way(
        "enum @ { @_@ };", "enum @_@ { @ }; enum @ { @_@ };", SOURCE
    ),
    "a macro takes a second name": either_way("enum @_e { @ };", "enum @_e { @ };\n#define @_e_@ 7", SOURCE),
    "a constant of another pointer type": either_way(
        "struct @_1; struct @_2;\n#define @ ((struct @_1 *)1)",
        "struct @_1; struct @_2;\n#define @ ((struct @_2 *)1)",
        SOURCE,
    ),
    "an enumerator leaves a gap": either_way("enum @ { @_a };", "enum @ { @_a, @_b = 2 };", SOURCE),
    "an enumerator fills a gap": either_way("enum @ { @_b = 1 };", "enum @ { @_a, @_b };", SOURCE),
    "a further flag": Case("enum @ { @_a = 1 };", "enum @ { @_a = 1, @_b = 4 };", COMPATIBLE, SOURCE),
    "a suffix": either_way("#define @ 3", "#define @ 3UL", UNCHANGED),
    "an integer becomes a real": either_way("#define @ 1", "#define @ 1.0", SOURCE),
    "an integer becomes a character": either_way("#define @ 65", "#define @ 'A'", SOURCE),
    "the sign of zero": either_way("#define @ 0.0", "#define @ -0.0", ABI),
    "a float becomes a double": either_way("#define @ 0.1f", "#define @ 0.1", ABI),
    "a string": either_way('#define @ "a"', '#define @ "b"', ABI),
    "a wide string": either_way('#define @ L"a"', '#define @ L"b"', ABI),
    "a wide string's unit": either_way('#define @ u"a"', '#define @ U"a"', BOTH),
    "a string becomes wide": either_way('#define @ "a"', '#define @ L"a"', BOTH),
    "a long double": either_way("#define @ 0.1L", "#define @ 0.1", ABI),
    "an element of a constant": either_way(
        "static const int @[] = {1, 2};", "static const int @[] = {1, 3};", ABI
    ),
    "a constant's elements": either_way("static const int @[] = {1};", "static const long @[] = {1};", BOTH),
    "a field of a constant": either_way(
        "struct @_s { int x, y; };\n#define @ ((struct @_s){1, 2})",
        "struct @_s { int x, y; };\n#define @ ((struct @_s){1, 3})",
        ABI,
    ),
    # Numbers and enums
    "a width": parameter("int x", "long x", BOTH),
    "a sign": parameter("int x", "unsigned x", BOTH),
    "a float of the same size": parameter("int x", "float x", BOTH),
    "long long": parameter("long x", "long long x", SOURCE),
    "a truth value": parameter("unsigned char x", "_Bool x", BOTH),
    "the sign that char has": parameter("char x", "signed char x", SOURCE),
    "the sign that char lacks": parameter("char x", "unsigned char x", BOTH),
    "a typedef of a number": parameter("int x", "@_t x", COMPATIBLE, "typedef int @_t;"),
    "a typedef that changes": either_way(
        "typedef int @_t; void @(@_t x);", "typedef long @_t; void @(@_t x);", BOTH
    ),
    "an enum for an int": parameter("int x", "enum @_e x", SOURCE, "enum @_e { @_a };"),
    "a negative enum for an unsigned": parameter("unsigned x", "enum @_e x", BOTH, "enum @_e { @_a = -1 };"),
    "another enum": Case(
        "enum @_1 { @_a }; enum @_2 { @_b, @_c }; void @(enum @_1 x);",
        "enum @_1 { @_a }; enum @_2 { @_b, @_c }; void @(enum @_2 x);",
        SOURCE,
        BOTH,
    ),
    "an enum gains a sign": Case(
        "enum @ { @_a = 1 }; void @_f(enum @ x);",
        "enum @ { @_a = 1, @_b = -1 }; void @_f(enum @ x);",
        SOURCE,
        BOTH,
    ),
    "an enum in a bit-field gains a sign": either_way(
        "enum @ { @_a = 3 }; struct @_s { enum @ x : 3; };",
        "enum @ { @_a = 3, @_b = -1 }; struct @_s { enum @ x : 3; };",
        BOTH,
    ),
    "a packed enum": either_way("enum @ { @_a };", "enum __attribute__((packed)) @ { @_a };", ABI),
    "a complex number": parameter("float _Complex x", "double _Complex x", BOTH),
    "a vector": parameter(
        "float __attribute__((vector_size(16))) x", "int __attribute__((vector_size(16))) x", BOTH
    ),
    "the two floats of 16 bytes": parameter("long double *x", "__float128 *x", BOTH),
    # Pointers
    "a pointer to void": parameter("int *p", "void *p", SOURCE),
    "a pointer to void as a result": either_way("int *@(void);", "void *@(void);", SOURCE),
    "a pointer to void in a field": fields("int *p;", "void *p;", SOURCE),
    "a pointer to void, one level down": parameter("int **p", "void **p", SOURCE),
    "a pointer to void for a callback": parameter("void (*p)(int)", "void *p", SOURCE),
    "a pointer to void for a record": parameter("struct @_s *p", "void *p", SOURCE, "struct @_s { int x; };"),
    "a pointer to a float": parameter("int *p", "float *p", BOTH),
    "a pointer to a long": parameter("int *p", "long *p", BOTH),
    "a pointer to a pointer": parameter("int *p", "int **p", BOTH),
    "a pointer to bytes": parameter("char *p", "unsigned char *p", SOURCE),
    "a pointer for a number": parameter("long p", "int *p", BOTH),
    "a pointer to a longer array": parameter("int (*p)[3]", "int (*p)[4]", BOTH),
    "a pointer to an aligned typedef": parameter(
        "int *p", "@_t *p", ABI, "typedef int @_t __attribute__((aligned(16)));"
    ),
    "a typedef of a pointer": parameter("struct @_s *p", "@_t p", COMPATIBLE, "typedef struct @_s *@_t;"),
    "a typedef of an address": parameter("void *p", "@_t p", SOURCE, "typedef void *@_t;"),
    "another handle": parameter("struct @_1 *p", "struct @_2 *p", BOTH, "struct @_1; struct @_2;"),
    "a renamed handle": either_way(
        "struct @_1; void @(struct @_1 *p);", "struct @_2; void @(struct @_2 *p);", SOURCE
    ),
    "const in a parameter": Case("void @(int *p);", "void @(const int *p);", COMPATIBLE, SOURCE),
    "const in a result": Case(
        "struct @_s; struct @_s *@(void);", "struct @_s; const struct @_s *@(void);", SOURCE, COMPATIBLE
    ),
    "const in a string result": either_way("char *@(void);", "const char *@(void);", SOURCE),
    "const in a string field": fields("char *p;", "const char *p;", SOURCE),
    "const in a string parameter": Case("void @(char *p);", "void @(const char *p);", COMPATIBLE, SOURCE),
    "const in a list of strings": parameter("char **p", "const char **p", SOURCE),
    "const in a result of numbers": either_way("int *@(void);", "const int *@(void);", COMPATIBLE),
    "const in a field": fields("struct @ *p;", "const struct @ *p;", SOURCE),
    # Functions
    "a convention": either_way("void @(int x);", f"{MS_ABI} void @(int x);", ABI),
    "the default convention": either_way(
        "void @(int x);", "__attribute__((sysv_abi)) void @(int x);", UNCHANGED
    ),
    "a further parameter": parameter("int x", "int x, int y", BOTH),
    "variadic": parameter("int x", "int x, ...", BOTH),
    "a renamed parameter": parameter("int x", "int y", SOURCE),
    "exchanged parameters": parameter("int width, int height", "int height, int width", BOTH),
    "a result appears": Case("void @(void);", "int @(void);", SOURCE, BOTH),
    "a result in memory appears": either_way(
        "struct @_s { long x[4]; }; void @(void);", "struct @_s { long x[4]; }; struct @_s @(void);", BOTH
    ),
    "another symbol": either_way("void @(void);", 'void @(void) __asm__("@_v2");', ABI),
    "another symbol, with the old one kept": Case(
        "void @(int x);", 'void @(long x) __asm__("@_v2"); void @_v1(int x) __asm__("@");', SOURCE, BOTH
    ),
    "another name for the symbol": either_way("void @(int x);", 'void @_new(int x) __asm__("@");', SOURCE),
    "another name and type for the symbol": either_way(
        "void @(int x);", 'void @_new(float x) __asm__("@");', BOTH
    ),
    "exchanged symbols": either_way(
        'void @_f(void) __asm__("@_1"), @_g(void) __asm__("@_2");',
        'void @_f(void) __asm__("@_2"), @_g(void) __asm__("@_1");',
        ABI,
    ),
    "an alias moves on to a new version": Case(
        "void @_v1(void);\n#define @ @_v1", "void @_v1(void), @_v2(void);\n#define @ @_v2", COMPATIBLE, BOTH
    ),
    "a function is hidden": Case("void @(void);", f"{HIDDEN} void @(void);", ABI, COMPATIBLE),
    "a function is unavailable": Case(
        "void @(void);", "__attribute__((unavailable)) void @(void);", BOTH, COMPATIBLE
    ),
    "a function gains an inline body": either_way(
        "int @(int x);", "inline int @(int x) { return x; }", COMPATIBLE
    ),
    "a function gains a body for gcc alone": either_way(
        "int @(int x);", f"int @(int x); {GNU_INLINE} int @(int x) {{ return x; }}", COMPATIBLE
    ),
    "an external inline function's types": either_way(
        f"{GNU_INLINE} int @(int x) {{ return x; }}", f"{GNU_INLINE} int @(float x) {{ return x; }}", BOTH
    ),
    "an external inline function goes": Case("inline void @(void) {}", "", BOTH, COMPATIBLE),
    "an inline function becomes static": Case(
        "inline void @(void) {}", "static inline void @(void) {}", ABI, UNCHANGED
    ),
    "a function becomes inline": Case(
        "int @(int x);", "static inline int @(int x) { return x; }", ABI, COMPATIBLE
    ),
    "an inline function's types": either_way(
        "static inline int @(int x) { return x; }", "static inline int @(float x) { return x; }", SOURCE
    ),
    "an inline function's body": either_way(
        "static inline int @(int x) { return x; }", "static inline int @(int x) { return -x; }", COMPATIBLE
    ),
    "a function becomes a macro": Case(
        "int @_f(int x); int @(int x);", "int @_f(int x);\n#define @(x) @_f(x)", ABI, COMPATIBLE
    ),
    "a macro's types": either_way(
        "int @_f(int), @_g(float);\n#define @(x) @_f(x)",
        "int @_f(int), @_g(float);\n#define @(x) @_g(x)",
        SOURCE,
    ),
    "a macro's body": either_way(
        "int @_f(int, int);\n#define @(x) @_f(x, 1)", "int @_f(int, int);\n#define @(x) @_f(x, 2)", COMPATIBLE
    ),
    "a macro's layout": either_way(
        "int @_f(int);\n#define @(x) @_f(x)", "int @_f(int);\n#define @(x)  @_f( x ) /* ! */", UNCHANGED
    ),
    "a macro loses its parentheses": either_way(
        "int @_f(void);\n#define @() @_f()", "int @_f(void);\n#define @ @_f()", SOURCE
    ),
    "a constant becomes a call": either_way(
        "int @_f(void);\n#define @ 1", "int @_f(void);\n#define @ @_f()", SOURCE
    ),
    "a variable becomes a macro": Case(
        "int *@_f(void); extern int @;", "int *@_f(void);\n#define @ (*@_f())", BOTH, SOURCE
    ),
    "a function becomes a variable": either_way("int @(void);", "extern int @;", BOTH),
    "a function becomes static": Case("int @(void);", "static int @(void);", BOTH, COMPATIBLE),
    # Callbacks
    "a callback's parameter": callback("void (*@)(int)", "void (*@)(float)", BOTH),
    "a callback's target": callback("void (*@)(int *)", "void (*@)(float *)", BOTH),
    "a callback's result's target": callback("int *(*@)(void)", "long *(*@)(void)", BOTH),
    "a callback's void target": callback("void (*@)(int *)", "void (*@)(void *)", SOURCE),
    "a variadic callback": callback("void (*@)(int)", "void (*@)(int, ...)", BOTH),
    "a callback's convention": callback("void (*@)(int)", f"void ({MS_ABI} *@)(int)", BOTH),
    "a callback's callback": callback("void @(void (*)(int *))", "void @(void (*)(long *))", BOTH),
    "a callback's result appears": callback("void (*@)(void)", "int (*@)(void)", BOTH),
    "a callback's exchanged parameters": callback("void (*@)(int x, int y)", "void (*@)(int y, int x)", BOTH),
    "a callback's parameter gets a name": callback("void (*@)(int)", "void (*@)(int x)", UNCHANGED),
    "a callback in a field": fields("void (*f[2])(int *);", "void (*f[2])(float *);", BOTH),
    "a callback in a parameter": parameter("void (*f)(int)", f"void ({MS_ABI} *f)(int)", BOTH),
    "a callback in a variable": either_way("extern int (*@)(char **);", "extern int (*@)(int **);", BOTH),
    "a callback's type is named after another": either_way(
        "struct @; struct @_b { void (*f)(struct @ *); };",
        "struct @; struct @_a { void (*f)(struct @ *); }; struct @_b { void (*f)(struct @ *); };",
        SOURCE,
    ),
    # Records
    "a field with reserved in its name": fields("int preserved;", "float preserved;", BOTH),
    "a field called reserved": fields("int reserved[2];", "int x; int reserved[1];", BOTH),
    "exchanged fields": fields("int x, y;", "int y, x;", ABI),
    "a renamed field": fields("int x;", "int y;", SOURCE),
    "a field in another's place": fields("int x;", "float y;", BOTH),
    "a field at the end": Case("struct @ { int x; };", "struct @ { int x, y; };", ABI, BOTH),
    "a field in the padding": Case(
        "struct @ { long x; int y; };", "struct @ { long x; int y, z; };", ABI, BOTH
    ),
    "a flexible array": Case("struct @ { int x; };", "struct @ { int x; int y[]; };", COMPATIBLE, SOURCE),
    "an array's length within padding": fields("long x; char y[3];", "long x; char y[4];", BOTH),
    "an array's shape": fields("int x[2][3];", "int x[6];", SOURCE),
    "an array's element": fields("int x[2];", "float x[2];", BOTH),
    "a bit-field's width": fields("unsigned x : 3;", "unsigned x : 4;", BOTH),
    "a bit-field's sign": fields("unsigned x : 3;", "int x : 3;", BOTH),
    "a bit-field's base": fields("int y; unsigned x : 3;", "int y; unsigned char x : 3;", SOURCE),
    "a bit-field of the full width": fields("int x;", "int x : 32;", SOURCE),
    "fields move into a struct": fields("int x, y;", "struct { int x, y; } in;", SOURCE),
    "fields move into a struct and swap": fields("int x, y;", "struct { int y, x; } in;", BOTH),
    "fields move into each other's struct": fields(
        "int a, b, c, d;", "struct { int c, d; } p; struct { int a, b; } q;", BOTH
    ),
    "fields for an array": fields("float v[2]; int n, a, b;", "float x, y; int n, c[2];", SOURCE),
    "fields for an array of others": fields("float v[2];", "float x; int y;", BOTH),
    "fields for a shorter array": fields("long n; char v[2];", "long n; char x, y, z;", BOTH),
    "fields for a huge array": fields("char v[2000000];", "char x[1000000]; _Bool y[1000000];", BOTH),
    "a struct for an array": fields("float v[2];", "struct { float x, y; } v;", SOURCE),
    "a struct for a complex number": parameter(
        "float _Complex *p", "struct @_s *p", SOURCE, "struct @_s { float re, im; };"
    ),
    "a struct of another alignment for a complex number": parameter(
        "float _Complex *p", "struct @_s *p", BOTH, "struct @_s { _Alignas(8) float re; float im; };"
    ),
    "a struct for a complex number on the x87": either_way(
        "struct @_s { long double re, im; }; long double _Complex @(void);",
        "struct @_s { long double re, im; }; struct @_s @(void);",
        BOTH,
    ),
    "a union for its member": Case(
        "union @_u { long *a; int *b; }; void @(int *p);",
        "union @_u { long *a; int *b; }; void @(union @_u p);",
        SOURCE,
        BOTH,
    ),
    "a union for its member, in another register": parameter(
        "float x", "union @_u x", BOTH, "union @_u { float f; int i; };"
    ),
    "a union's members are reordered": either_way(
        "union @ { int a; float b; };", "union @ { float b; int a; };", SOURCE
    ),
    "a bit-field moves": fields("int x : 3;", "int : 1; int x : 3;", ABI),
    "packing": either_way("struct @ { int x; };", "struct __attribute__((packed)) @ { int x; };", ABI),
    "the order of bytes": Case(
        "struct @ { int x; };",
        'struct __attribute__((scalar_storage_order("big-endian"))) @ { int x; };',
        BOTH,
        COMPATIBLE,
    ),
    "a typedef's alignment": either_way(
        "typedef long @;", "typedef long @ __attribute__((aligned(4)));", ABI
    ),
    "a field moves into a union": fields("int x;", "union { int x; float y; };", SOURCE),
    "a union's members are renamed and reordered": either_way(
        "union @ { int a; float b; };", "union @ { float c; int d; };", SOURCE
    ),
    "a union's member is replaced": either_way(
        "union @ { int a; float b; };", "union @ { int a; char c; };", SOURCE
    ),
    "a struct becomes a union": either_way(
        "struct @ { int x, y; }; void @_f(struct @ *p);", "union @ { int x, y; }; void @_f(union @ *p);", BOTH
    ),
    "a record is defined": Case("struct @;", "struct @ { int x; };", COMPATIBLE, SOURCE),
    "a record behind a pointer": either_way(
        "struct @ { int x; }; void @_f(struct @ *p);", "struct @ { long x; }; void @_f(struct @ *p);", BOTH
    ),
    "a renamed record": either_way(
        "struct @_1 { int x; }; void @(struct @_1 v);", "struct @_2 { int y; }; void @(struct @_2 v);", SOURCE
    ),
    "renamed records in a circle, of which one changes": either_way(
        "struct @_a { struct @_b *b; }; struct @_b { struct @_a *a; int x; }; void @(struct @_a *p);",
        "struct @_c { struct @_d *b; }; struct @_d { struct @_c *a; float x; }; void @(struct @_c *p);",
        BOTH,
    ),
    "a record gains a tag": Case(
        "typedef struct { int x; } @; void @_f(@ *p);",
        "typedef struct @_s { int x; } @; void @_f(@ *p);",
        COMPATIBLE,
        SOURCE,
    ),
    "a record gains a tag and changes": Case(
        "typedef struct { int x; } @;", "typedef struct @_s { float x; } @;", ABI, BOTH
    ),
    "a number is wrapped in a record": parameter("int x", "struct @_s x", SOURCE, "struct @_s { int x; };"),
    "a float is wrapped under ms_abi": either_way(
        f"struct @_s {{ float x; }}; {MS_ABI} void @(float x);",
        f"struct @_s {{ float x; }}; {MS_ABI} void @(struct @_s x);",
        BOTH,
    ),
    # Reserved fields
    "a field is carved out": Case(
        "struct @_marked { int spare[4]; };", "struct @_marked { float x; int spare[3]; };", COMPATIBLE, BOTH
    ),
    "all room is used up": Case(
        "struct @_marked { int spare[2]; };", "struct @_marked { int x, y; };", COMPATIBLE, BOTH
    ),
    "reserved bits": Case(
        "struct @_marked { int spare : 8; };", "struct @_marked { int x : 1, spare : 7; };", COMPATIBLE, BOTH
    ),
    "room in an anonymous member": Case(
        "struct @_marked { struct { int spare[2]; }; };",
        "struct @_marked { struct { int x, spare[1]; }; };",
        COMPATIBLE,
        BOTH,
    ),
    "reserved room grows": either_way(
        "struct @_marked { int spare[4]; };", "struct @_marked { int spare[5]; };", ABI
    ),
    "a field takes padding too": Case(
        "struct @_marked { int a; char spare[3]; };", "struct @_marked { int a, x; };", ABI, BOTH
    ),
    "a carved field raises the alignment": Case(
        "struct @_marked { int spare[4]; };", "struct @_marked { long x; int spare[2]; };", ABI, BOTH
    ),
    "a carved field changes the registers": Case(
        "struct @_marked { float x; int spare; }; void @(struct @_marked v);",
        "struct @_marked { float x, y; }; void @(struct @_marked v);",
        ABI,
        BOTH,
    ),
    # Travelling by value
    "a union as a parameter": union_gains_an_int("void @_f(union @ v);", ABI),
    "a union as a result": union_gains_an_int("union @ @_f(void);", ABI),
    "a union for a callback": union_gains_an_int("struct @_s { void (*f)(union @); };", ABI),
    "a union inside a parameter": union_gains_an_int(
        "struct @_s { union @ u[1]; }; void @_f(struct @_s v);", ABI
    ),
    "a union behind a pointer": union_gains_an_int("void @_f(union @ *p);", COMPATIBLE),
    "a union beside an int": union_gains_an_int(
        "struct @_s { union @ u; int i; }; void @_f(struct @_s v);", COMPATIBLE
    ),
    "a union in a large parameter": union_gains_an_int(
        "struct @_s { union @ u[5]; }; void @_f(struct @_s v);", COMPATIBLE
    ),
    "a union under ms_abi": union_gains_an_int(f"{MS_ABI} void @_f(union @ v);", COMPATIBLE),
    "a union for an inline function": union_gains_an_int("static inline void @_f(union @ v) {}", COMPATIBLE),
    "a union for an external inline function": union_gains_an_int("inline void @_f(union @ v) {}", ABI),
    "a renamed union": either_way(
        "union @_1 { float f; }; void @(union @_1 v);",
        "union @_2 { float f; int i; }; void @(union @_2 v);",
        BOTH,
    ),
    # Variables
    "a variable's type": either_way("extern int @;", "extern float @;", BOTH),
    "a variable's length": either_way("extern int @[4];", "extern int @[8];", BOTH),
    "a variable's length is given": either_way("extern int @[];", "extern int @[8];", SOURCE),
    "an array becomes a pointer": either_way("extern char @[8];", "extern char *@;", BOTH),
    "a variable becomes const": Case("extern int @;", "extern const int @;", BOTH, COMPATIBLE),
    "a variable becomes thread-local": Case("extern int @;", "extern _Thread_local int @;", BOTH, COMPATIBLE),
    "a variable is hidden": Case("extern int @;", f"{HIDDEN} extern int @;", ABI, COMPATIBLE),
    "variables exchange their symbols": either_way(
        'extern int @_a __asm__("@_1"), @_b __asm__("@_2");',
        'extern int @_a __asm__("@_2"), @_b __asm__("@_1");',
        ABI,
    ),
    "a variable's symbol": either_way("extern int @;", 'extern int @ __asm__("@_v2");', ABI),
}
