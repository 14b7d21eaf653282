"""A wrong binding must not get past `bindgen verify`."""

import re
from dataclasses import dataclass

import pytest
from helpers import assert_agrees_with_c, bind, bindgen, write

HEADER = """
#define LIMIT 14
enum level { LOW = 1, HIGH = 5 };
struct pair { int first; short second; short third; unsigned bits : 3; };
struct plain { int left; int right; };
long scale(int by, double *values);
"""
ADA = "ada/thin/lib_h.ads"
PYTHON = "python/lib/__init__.py"

# The probes lay each record over these bytes, and read its fields.
PATTERN = bytes(0x81 + index * 7 % 61 for index in range(16))


def integer_in_pattern(offset, size):
    return int.from_bytes(PATTERN[offset : offset + size], "little", signed=True)


FIRST_INT = integer_in_pattern(offset=0, size=4)
SECOND_INT = integer_in_pattern(offset=4, size=4)
THIRD_INT = integer_in_pattern(offset=8, size=4)
FIRST_LONG = integer_in_pattern(offset=0, size=8)


@dataclass
class Fault:
    file: str
    right: str
    wrong: str
    mismatches: list[str]


FAULTS = {
    "Ada: place of a bit-field": Fault(
        ADA,
        right="bits at 8 range 0 .. 2",
        wrong="bits at 9 range 0 .. 2",
        mismatches=[
            "struct pair, bits: bit offset: C has 64, Ada has 72",
            f"struct pair, bits: value read from a pattern: C has {PATTERN[8] % 8}, Ada has {PATTERN[9] % 8}",
        ],
    ),
    "Ada: type of a field": Fault(
        ADA,
        right="left  : aliased int",
        wrong="left  : aliased Float",
        mismatches=[
            f"struct plain, left: value read from a pattern: C has {FIRST_INT}, Ada has an error: ..."
        ],
    ),
    "Ada: constant": Fault(
        ADA,
        right="LIMIT : constant := 14",
        wrong="LIMIT : constant := 15",
        mismatches=["LIMIT: value: C has 14, Ada has 15"],
    ),
    "Ada: type of a parameter": Fault(
        ADA,
        right="by : int",
        wrong="by : long",
        mismatches=["scale, by: type: C has signed 4, Ada has signed 8"],
    ),
    "Ada: target of a pointer": Fault(
        ADA,
        right="access double",
        wrong="access Float",
        mismatches=["scale, values: target type: C has float 8, Ada has float 4"],
    ),
    "Ada: symbol": Fault(
        ADA,
        right='"scale"',
        wrong='"scale_v2"',
        mismatches=["scale: symbol: C has scale, Ada has scale_v2"],
    ),
    "Python: order of fields": Fault(
        PYTHON,
        right='("left", _ct.c_int), ("right"',
        wrong='("right", _ct.c_int), ("left"',
        mismatches=[
            "struct plain, left: bit offset: C has 0, Python has 32",
            f"struct plain, left: value read from a pattern: C has {FIRST_INT}, Python has {SECOND_INT}",
            "struct plain, right: bit offset: C has 32, Python has 0",
            f"struct plain, right: value read from a pattern: C has {SECOND_INT}, Python has {FIRST_INT}",
        ],
    ),
    "Python: enumerator": Fault(
        PYTHON,
        right="HIGH = 5",
        wrong="HIGH = 6",
        mismatches=["HIGH: value: C has 5, Python has 6"],
    ),
    "Python: sign of a parameter": Fault(
        PYTHON,
        right="[_ct.c_int, _ct.POINTER",
        wrong="[_ct.c_uint, _ct.POINTER",
        mismatches=["scale, by: type: C has signed 4, Python has unsigned 4"],
    ),
}


def mismatches_in(snapshot):
    *mismatches, summary = bindgen("verify", snapshot, status=1).stdout.splitlines()
    assert summary == f"{len(mismatches)} mismatches. Facts compared with C: 37 in Ada, 37 in Python."
    # The wording of an error is GNAT's.
    return [re.sub(r"an error: .+", "an error: ...", line) for line in mismatches]


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_planted_fault_is_found(tmp_path, fault):
    out = bind(tmp_path, HEADER)
    text = (out / fault.file).read_text()
    assert fault.right in text
    write(out, {fault.file: text.replace(fault.right, fault.wrong)})
    assert mismatches_in(out) == fault.mismatches


def test_the_expected_values_come_from_the_header_not_the_manifest(tmp_path):
    out = bind(tmp_path, HEADER)
    assert_agrees_with_c(out)
    write(tmp_path, {"lib.h": HEADER.replace("int left", "long left")})

    differences = [
        ("struct plain: size", 16, 8),
        ("struct plain: alignment", 8, 4),
        ("struct plain, left: bit size", 64, 32),
        ("struct plain, left: value read from a pattern", FIRST_LONG, FIRST_INT),
        ("struct plain, right: bit offset", 64, 32),
        ("struct plain, right: value read from a pattern", THIRD_INT, SECOND_INT),
    ]
    expected = []
    for fact, in_c, in_the_bindings in differences:
        expected.append(f"{fact}: C has {in_c}, Ada has {in_the_bindings}")
        expected.append(f"{fact}: C has {in_c}, Python has {in_the_bindings}")
    assert mismatches_in(out) == expected
