"""Headers as people save them, and headers that must be refused."""

import pytest
from helpers import ada, bind, bindgen, contents, entries, python, refusal, write

CLEAN = "/* caf\xe9 */\n#define AREA (6 * \\\n 7)\nstruct frame { int width; };\nint valid(const struct frame *f);\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("latin-1"),
        CLEAN.rstrip().encode(),
    ],
)
def test_the_way_of_saving_makes_no_difference(tmp_path, saved):
    clean, other = (
        contents(bind(tmp_path / "clean", CLEAN)),
        contents(bind(tmp_path / "d\xe9j\xe0 vu", saved)),
    )
    assert clean.pop("manifest.json") and other.pop("manifest.json") and clean == other


def test_text_stays_text(tmp_path):
    header = '/** """ \\ \'\'\' {{ 7 * 7 }} \f\x0b end; */\n#define TEXT "a\\"b\\\\\\n{{ x }}\\xff"\n/** \\N{ */ int f(void);'
    out = bind(tmp_path, header, None, "--doc-comments")
    assert bindgen("verify", out).stdout.startswith("0 mismatches")
    python(out, "import lib; assert lib.TEXT == b'a\"b\\\\\\n{{ x }}\\xff'")


def test_only_the_librarys_own_headers_are_bound(tmp_path):
    write(tmp_path, {"more/part.h": "#if WIDE == 2\nint part(long);\n#endif"})
    out = bind(
        tmp_path,
        "#include <stdio.h>\n#include <part.h>\nint put(FILE *to, size_t n);",
        None,
        "-I",
        "more",
        "-DWIDE=2",
    )
    assert {"put", "part", "FILE", "size_t"} <= entries(out).keys() and "printf" not in entries(out)
    assert "Thin Ada: part_h.part" in bindgen("explain", "part", out).stdout
    bindgen("check", out)
    assert ada(out, tmp_path, "with lib_h; procedure Main is begin null; end;").output == ""


@pytest.mark.parametrize(
    ("header", "texts"),
    [
        ('\n#include "absent.h"', ["absent.h", "lib.h:2", "-I"]),
        ("int good(void);\nint bad(;", ["lib.h:2"]),
        ("namespace n { class C { public: int x; }; }", ["C++"]),
        ("#include <vector>", ["C++"]),
        ('#include "lib.h"', ["includ"]),
        ("typedef int " + "*" * 300 + "deep;", ["200 levels"]),
        (
            "#define A0 1,1\n"
            + "".join(f"#define A{n + 1} A{n},A{n}\n" for n in range(40))
            + "int x[] = {A40};",
            ["limits"],
        ),
    ],
    ids=["missing", "syntax", "c++", "c++ include", "cycle", "deep", "explosive"],
)
def test_refusals(tmp_path, header, texts):
    message = refusal("--header", "lib.h", "-o", "out", cwd=write(tmp_path, {"lib.h": header}), timeout=120)
    assert all(text in message for text in texts) and not (tmp_path / "out").exists()


def test_a_macro_past_the_limit_is_refused(tmp_path):
    header = "#define A0 1\n" + "".join(f"#define A{n + 1} (A{n} + A{n})\n" for n in range(60))
    message = refusal("--header", "lib.h", "-o", "out", cwd=write(tmp_path, {"lib.h": header}))
    assert "lib.h:16: macro A15 expands to more than 100000 tokens" in message


def test_a_macro_that_calls_a_function_is_no_alias_of_it(tmp_path):
    found = entries(bind(tmp_path, "int f(void);\n#define CALL f()\n#define SAME ((f))"))
    assert found["CALL"]["skipped"] and found["SAME"]["symbol"] == "f"


def test_too_large_an_input(tmp_path):
    with open(tmp_path / "lib.h", "wb") as file:
        file.truncate(65 << 20)
    assert "the limit is 64 MB" in refusal("--header", "lib.h", "-o", "out", cwd=tmp_path)
