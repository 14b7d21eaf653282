"""A wrong binding must not get past `bindgen verify`."""

import pytest
from helpers import bind, bindgen

HEADER = """
#define LIMIT 14
enum level { LOW = 1, HIGH = 5 };
struct pair { int first; short second; short third; unsigned bits : 3; };
struct plain { int left; int right; };
long scale(int by, double *values);
"""
ADA, PYTHON = "ada/thin/lib_h.ads", "python/lib/__init__.py"


@pytest.mark.parametrize(
    ("file", "right", "wrong", "found"),
    [
        (
            ADA,
            "bits at 8 range 0 .. 2",
            "bits at 9 range 0 .. 2",
            "struct pair, bits: bit offset: C has 64, Ada has 72",
        ),
        (
            ADA,
            "left  : aliased int",
            "left  : aliased Float",
            "struct plain, left: value read from a pattern",
        ),
        (ADA, "LIMIT : constant := 14", "LIMIT : constant := 15", "LIMIT: value: C has 14, Ada has 15"),
        (ADA, "by : int", "by : long", "scale, by: type: C has signed 4, Ada has signed 8"),
        (ADA, "access double", "access Float", "scale, values: target type"),
        (ADA, '"scale"', '"scale_v2"', "scale: symbol: C has scale, Ada has scale_v2"),
        (
            PYTHON,
            '("left", _ct.c_int), ("right"',
            '("right", _ct.c_int), ("left"',
            "left: bit offset: C has 0, Python has 32",
        ),
        (PYTHON, "HIGH = 5", "HIGH = 6", "HIGH: value: C has 5, Python has 6"),
        (
            PYTHON,
            "[_ct.c_int, _ct.POINTER",
            "[_ct.c_uint, _ct.POINTER",
            "scale, by: type: C has signed 4, Python has unsigned 4",
        ),
    ],
)
def test_a_planted_fault_is_found(tmp_path, file, right, wrong, found):
    out = bind(tmp_path, HEADER)
    text = (out / file).read_text()
    assert right in text
    (out / file).write_text(text.replace(right, wrong))
    assert found in bindgen("verify", out, status=1).stdout


def test_the_expected_values_come_from_the_header_not_the_manifest(tmp_path):
    out = bind(tmp_path, HEADER)
    assert bindgen("verify", out).stdout.startswith("0 mismatches")
    (tmp_path / "lib.h").write_text(HEADER.replace("int left", "long left"))
    assert "struct plain: size: C has 16" in bindgen("verify", out, status=1).stdout
