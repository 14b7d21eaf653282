"""-U, -include, -std, --pkg-config and --library."""

import shutil

import pytest
from helpers import (
    ada,
    assert_agrees_with_c,
    assert_up_to_date,
    bind,
    bindgen,
    entries,
    error_of,
    manifest,
    python,
    run,
    warnings_in,
    write,
)

TELLS_OF_X = "#ifdef X\n#define V X\n#else\n#define V 0\n#endif\n"


@pytest.mark.parametrize(
    ("options", "value"), [("-DX=1 -UX", 0), ("-UX -DX=1", 1), ("-D X=1 -U X -D X=2", 2), ("-DX=3 -UY", 3)]
)
def test_the_later_of_d_and_u_counts(tmp_path, options, value):
    out = bind(tmp_path, TELLS_OF_X, None, *options.split())
    assert entries(out)["V"]["value"] == value
    assert_up_to_date(out)


def test_u_beats_a_setting(tmp_path):
    write(tmp_path, {"bindgen.toml": 'format = 1\nheaders = ["lib.h"]\ndefines = ["X=1"]\n'})
    assert entries(bind(tmp_path, TELLS_OF_X, None, "-UX"))["V"]["value"] == 0


def test_the_options_reach_the_parser_the_shims_and_verify(tmp_path):
    header = """
        #ifdef __linux__
        #error -U is lost
        #endif
        #define STANDARD __STDC_VERSION__
        static inline setting_t standard_of_shim(void) { return __STDC_VERSION__; }
    """
    write(tmp_path, {"config/first.h": "typedef long setting_t;\nint unwanted(void);\n"})
    out = bind(tmp_path, header, None, "-U__linux__", "-include", "config/first.h", "-std=c99")
    assert entries(out)["STANDARD"]["value"] == 199901
    assert "unwanted" not in entries(out)
    assert manifest(out)["unbound_headers"] == ["first.h"]
    assert_agrees_with_c(out)
    python(out, "import lib; assert lib.standard_of_shim() == 199901")
    main = """
        with Interfaces.C; use Interfaces.C;
        with lib_h;
        procedure Main is
        begin
           pragma Assert (lib_h.standard_of_shim = 199901);
        end Main;
    """
    ada(out, tmp_path, main)

    _program, *recorded = manifest(out)["command"].split()
    assert bindgen(*recorded, cwd=out).stdout.endswith(". is up to date.\n")


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("-UX=1", "-U X=1 does not name a macro. Write -U NAME."),
        (
            "-std=c++17",
            "-std=c++17 is no standard of C that bindgen knows. Use c89, c99, c11, c17 or c2x, or one of these with gnu for c.",
        ),
        (
            "--pkg-config=no-such",
            "pkg-config says: Package 'no-such', required by 'virtual:world', not found. Install the library's development package, or add the folder of its .pc file to PKG_CONFIG_PATH.",
        ),
    ],
)
def test_a_bad_option(tmp_path, option, message):
    write(tmp_path, {"lib.h": ""})
    assert error_of("--header", "lib.h", option, cwd=tmp_path) == message


CALLS_BOTH_IN_PYTHON = (
    "import pair; assert (pair.first(), pair.second(), pair.count.value, pair.both()) == (3, 2, 7, 5)"
)
CALLS_BOTH_IN_ADA = """
    with Interfaces.C; use Interfaces.C;
    with pair_h; use pair_h;
    procedure Main is
    begin
       pragma Assert (first = 3 and second = 2 and count = 7 and both = 5);
    end Main;
"""


@pytest.fixture
def prefix(tmp_path):
    """Two libraries with one header. The first needs the second, and is not linked with it."""
    files = {
        "include/pair.h": "int first(void); int second(void); extern int count;\n"
        "static inline int both(void) { return first() + second(); }\n",
        "lib/first.c": "int second(void); int first(void) { return second() + 1; }",
        "lib/second.c": "int count = 7; int second(void) { return 2; }",
    }
    folder = write(tmp_path / "my prefix", files)
    for name in ("first", "second"):
        run("gcc", "-shared", "-fPIC", f"{name}.c", "-o", f"lib{name}.so", cwd=folder / "lib")
    return folder


def test_several_libraries(tmp_path, prefix):
    out = tmp_path / "out"
    libraries = ["--library", "lib/libfirst.so", "--library", "lib/libsecond.so"]
    bindgen("--header", "include/pair.h", *libraries, "-o", out, cwd=prefix)
    assert_up_to_date(out)
    python(out, CALLS_BOTH_IN_PYTHON)
    ada(out, tmp_path, CALLS_BOTH_IN_ADA)

    moved = shutil.move(prefix / "lib", prefix / "moved")
    python(out, CALLS_BOTH_IN_PYTHON, env={"PAIR_LIBRARY": f"{moved}/libfirst.so:{moved}/libsecond.so"})


def test_a_missing_library_fails_only_its_own_functions(tmp_path, prefix):
    out = tmp_path / "out"
    libraries = ["--library", "absent", "--library", "lib/libsecond.so"]
    bindgen("--header", "include/pair.h", *libraries, "-o", out, cwd=prefix)
    done = python(out, "import pair; print(pair.second()); pair.first()", status=1)
    assert done.stdout == "2\n"
    assert "LibraryError: cannot load libabsent.so" in done.stderr


def test_pkg_config(tmp_path, prefix):
    description = f"""\
prefix={str(prefix).replace(" ", chr(92) + " ")}
Name: pair
Description: Two libraries
Version: 1
Cflags: -I${{prefix}}/include -Wp,-DX=4 -DY=5 -mavx
Libs: -L${{prefix}}/lib -lfirst -lsecond
"""
    write(tmp_path, {"pair.pc": description, "more.h": "#define SUM (X + Y)\n"})
    environment = {"PKG_CONFIG_PATH": tmp_path}
    arguments = ["--header", "pair.h", "more.h", "--pkg-config", "pair", "-DY=6", "-o", "out"]
    done = bindgen(*arguments, cwd=tmp_path, env=environment)
    assert warnings_in(done) == ["warning: pkg-config gives -mavx, which bindgen does not take."]
    out = tmp_path / "out"
    assert entries(out)["SUM"]["value"] == 10
    python(out, CALLS_BOTH_IN_PYTHON)
    ada(out, tmp_path, CALLS_BOTH_IN_ADA)

    write(tmp_path, {"pair.pc": description.replace("X=4", "X=0")})
    bindgen("check", out, env=environment, status=1)
    bindgen(*arguments, cwd=tmp_path, env=environment)
    assert entries(out)["SUM"]["value"] == 6


def test_a_switch_of_pkg_config_that_changes_layouts(tmp_path):
    write(
        tmp_path,
        {"lib.h": "", "lib.pc": "Name: lib\nDescription: A library\nVersion: 1\nCflags: -fshort-enums\n"},
    )
    message = error_of("--header", "lib.h", "--pkg-config", "lib", cwd=tmp_path, env={"PKG_CONFIG_PATH": "."})
    assert message.startswith("pkg-config gives -fshort-enums, which changes the layouts of C's types")
