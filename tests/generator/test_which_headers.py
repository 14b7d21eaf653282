"""Which headers are bound, and how their paths are found."""

import os

import pytest
from helpers import (
    assert_agrees_with_c,
    assert_up_to_date,
    bind,
    bindgen,
    entries,
    error_of,
    manifest,
    python,
    write,
)


@pytest.mark.parametrize(
    ("header", "name", "value"),
    [
        ("errno.h", "ENOENT", 2),
        ("fcntl.h", "O_EXCL", os.O_EXCL),
        ("sys/socket.h", "AF_INET", 2),
        ("poll.h", "POLLIN", 1),
        ("limits.h", "INT_MAX", 2**31 - 1),
        ("sys/prctl.h", "PR_SET_NAME", 15),
        ("linux/videodev2.h", "V4L2_CID_BRIGHTNESS", 0x980900),
    ],
)
def test_a_system_header_comes_with_its_private_parts(tmp_path, header, name, value):
    bindgen("--header", header, "-o", tmp_path)
    assert entries(tmp_path)[name]["value"] == value


def test_a_private_part_takes_no_name_from_a_type_that_is_needed(tmp_path):
    bindgen("--header", "stdio.h", "-o", tmp_path)
    assert entries(tmp_path)["FILE"]["ada"] == "bits_types_file_h.FILE"


def test_the_functions_of_math_h(tmp_path):
    bindgen("--header", "math.h", "--library", "m", "-o", tmp_path)
    assert_agrees_with_c(tmp_path)
    python(tmp_path, "import math, math_h; assert math_h.sin(1.0) == math.sin(1.0)")


def test_what_is_not_bound_is_named(tmp_path):
    write(tmp_path, {"lib.h": "#include <errno.h>\n#include <fcntl.h>\nint f(void);\n"})
    done = bindgen("--header", "lib.h", "-o", "out", cwd=tmp_path)
    assert "Included, but not bound: errno.h, fcntl.h. --bind-included binds them.\n" in done.stdout
    assert manifest(tmp_path / "out")["unbound_headers"] == ["errno.h", "fcntl.h"]
    assert list(entries(tmp_path / "out")) == ["f"]


def test_an_option_binds_an_included_header(tmp_path):
    out = bind(tmp_path, "#include <errno.h>\n#include <fcntl.h>\n", None, "--bind-included", "errno.h")
    assert entries(out)["ENOENT"]["value"] == 2
    assert "O_EXCL" not in entries(out)
    assert_up_to_date(out)


def test_a_pattern_that_matches_no_header(tmp_path):
    write(tmp_path, {"lib.h": "#include <errno.h>\n"})
    assert error_of("--header", "lib.h", "--bind-included", "erno.h", cwd=tmp_path) == (
        "--bind-included erno.h matches no header that is included. It is a regular expression "
        "for a whole name, such as 'sys/.*'. Did you mean 'errno.h'?"
    )


def test_a_step_up_from_a_linked_folder(tmp_path):
    files = {"real/b.h": "#define V 1\n", "real/inc/a.h": '#include "../b.h"\n', "other/b.h": "#define V 2\n"}
    write(tmp_path, files)
    (tmp_path / "other/inc").symlink_to("../real/inc")
    out = bind(tmp_path, '#include "other/inc/a.h"\n')
    assert entries(out)["V"]["value"] == 1
    assert_agrees_with_c(out)


def test_a_linked_file_includes_from_beside_the_link(tmp_path):
    files = {"real/a.h": '#include "b.h"\n', "real/b.h": "#define V 1\n", "linked/b.h": "#define V 2\n"}
    write(tmp_path, files)
    (tmp_path / "linked/a.h").symlink_to("../real/a.h")
    out = bind(tmp_path, '#include "linked/a.h"\n')
    assert entries(out)["V"]["value"] == 2
    assert_agrees_with_c(out)


def test_python_finds_its_library_when_imported_through_a_link(tmp_path):
    out = bind(tmp_path / "project", "int one(void);\n", "int one(void) { return 1; }")
    (tmp_path / "link").symlink_to(out)
    python(tmp_path / "link", "import lib; assert lib.one() == 1")


def test_a_named_header_that_was_first_reached_through_a_link(tmp_path):
    write(tmp_path, {"real/b.h": "#pragma once\nstatic inline int one(void) { return 1; }\n"})
    (tmp_path / "link").symlink_to("real")
    out = bind(tmp_path, '#include "link/b.h"\n', None, "--header", "real/b.h")
    python(out, "import lib; assert lib.one() == 1")
