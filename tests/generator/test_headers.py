"""Headers as people save them, and headers that must be refused."""

import pytest
from helpers import (
    ada,
    assert_agrees_with_c,
    assert_up_to_date,
    bind,
    bindgen,
    entries,
    error_of,
    generated_code,
    manifest,
    python,
    write,
)

CLEAN = """\
/* café */
#define AREA (6 * \\
 7)
struct frame { int width; };
int valid(const struct frame *f);
"""


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CLEAN.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(CLEAN.encode("latin-1"), id="Latin-1"),
        pytest.param(CLEAN.rstrip().encode(), id="no last newline"),
    ],
)
def test_the_way_of_saving_makes_no_difference(tmp_path, saved):
    clean = bind(tmp_path / "clean", CLEAN)
    other = bind(tmp_path / "déjà vu", saved)
    assert generated_code(other) == generated_code(clean)


def test_the_place_of_an_assertion_makes_no_difference(tmp_path):
    header = "#include <assert.h>\nstatic inline int checked(int x) { assert(x > 0); return x; }\n"
    header += 'static inline const char *place(void) { return "in " __FILE__; }\n'
    here = entries(bind(tmp_path / "here", header))
    assert entries(bind(tmp_path / "là-bas", f"\n\n{header}")) == here
    assert entries(bind(tmp_path / "changed", header.replace("> 0", "> 1"))) != here


def test_text_stays_text(tmp_path):
    """It has what could end a docstring or an Ada comment, start an escape, or be taken for a template."""
    lines = [
        "/** \"\"\" \\ ''' {{ 7 * 7 }} \f\v end; */",
        r'#define TEXT "a\"b\\\n{{ x }}\xff"',
        r"/** \N{ */ int f(void);",
    ]
    out = bind(tmp_path, "\n".join(lines), None, "--doc-comments")
    assert_agrees_with_c(out)
    text = b'a"b\\\n{{ x }}\xff'
    assert python(out, "import lib; print(lib.TEXT)").stdout == f"{text!r}\n"


def test_only_the_librarys_own_headers_are_bound(tmp_path):
    header = """\
#include <stdio.h>
#include <part.h>
int put(FILE *to, size_t n);
"""
    part = """\
#if WIDE == 2
int part(long);
#endif
"""
    write(tmp_path, {"more/part.h": part})
    out = bind(tmp_path, header, None, "-I", "more", "-DWIDE=2")

    functions = [entry["name"] for entry in manifest(out)["declarations"] if entry["kind"] == "function"]
    assert sorted(functions) == ["part", "put"]
    # The types behind these two differ from one C library to the next.
    assert entries(out)["FILE"]["python"] == "lib.FILE"
    assert entries(out)["size_t"]["python"] == "lib.size_t"

    assert "Thin Ada: part_h.part" in bindgen("explain", "part", out).stdout.splitlines()
    assert_up_to_date(out)
    assert ada(out, tmp_path, "with lib_h; procedure Main is begin null; end;").output == ""


def test_a_macro_that_calls_a_function_is_no_alias_of_it(tmp_path):
    header = """\
int f(void);
#define CALL f()
#define SAME ((f))
"""
    found = entries(bind(tmp_path, header))
    assert (found["CALL"]["macro"], found["CALL"]["symbol"]) == ("value", None)
    assert found["SAME"]["symbol"] == "f"


def doubling_macros(first, pair, count):
    """A0 is `first`. Each further one is `pair`, with the one before in the place of each X."""
    lines = [f"#define A0 {first}\n"]
    for number in range(count):
        replacement = pair.replace("X", f"A{number}")
        lines.append(f"#define A{number + 1} {replacement}\n")
    return "".join(lines)


IS_CPP = '{header}:1: this is a C++ header, and bindgen binds C. Give it a C header with an extern "C" API.'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        pytest.param(
            '\n#include "absent.h"',
            "absent.h, included by {header}:2, was not found. Name the folder that holds it with -I.",
            id="missing include",
        ),
        pytest.param(
            "int good(void);\nint bad(;",
            "{header}:2: expected parameter declarator (1 more error follows). "
            "Fix the header, or pass the -I and -D it needs.",
            id="syntax",
        ),
        pytest.param("namespace n { class C { public: int x; }; }", IS_CPP, id="C++"),
        pytest.param("#include <vector>", IS_CPP, id="C++ include"),
        pytest.param(
            '#include "lib.h"',
            "{header}:1: the headers include each other without end. Add include guards.",
            id="cycle",
        ),
        pytest.param(
            doubling_macros(first="1", pair="(X + X)", count=60),
            "{header}:16: macro A15 expands to more than 100000 tokens, which is the limit. "
            "Simplify it, or leave its header out.",
            id="long macro",
        ),
        pytest.param(
            doubling_macros(first="1,1", pair="X,X", count=40) + "int x[] = {A40};",
            "lib.h cannot be read within the parser's limits (1024 MB of memory, 10 s, and the stack). "
            "Look for a macro that expands without bound, headers that include each other without guards, "
            "or extreme nesting.",
            id="long macro in use",
        ),
    ],
)
def test_refusals(tmp_path, text, message):
    write(tmp_path, {"lib.h": text})
    error = error_of("--header", "lib.h", "-o", "out", cwd=tmp_path, timeout=120)
    assert error == message.format(header=tmp_path / "lib.h")
    assert not (tmp_path / "out").exists()


def test_too_large_an_input(tmp_path):
    with open(tmp_path / "lib.h", "wb") as file:
        file.truncate(65 * 1024 * 1024)
    error = error_of("--header", "lib.h", "-o", "out", cwd=tmp_path)
    assert error == "the headers hold 65 MB, and the limit is 64 MB. Bind them in several runs."
