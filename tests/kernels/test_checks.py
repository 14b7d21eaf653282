"""What is left of the checks in loops, as `--report` and the PTX show it. A lost optimization shows here."""

import re
from collections import Counter
from dataclasses import dataclass

import pytest
from helpers import BINDGEN_BY_GNAT, ROOT, refusal, run
from ptx import kernels_in

SOURCES = ROOT / "tests/programs/inspected_checks"
WITHOUT_CHECKS = [
    "Shifted",
    "Flattened",
    "Clamped",
    "Conditional",
    "Counting",
    "Counting_While",
    "Weighted_Bytes",
    "Saturated",
    "Halving",
    "Strided",
    "Window",
    "Column_Total",
    "Tested_Roots",
    "Wrapping",
]
WITH_CHECKS = [
    "Total",
    "Gathered",
    "Scattered",
    "Handled",
    "Roots",
    "Wide_Product",
    "Wandering",
    "With_Aligned_Barrier",
]


@dataclass
class Built:
    reports: dict
    functions: dict

    def usual(self, name):
        return self.functions[f"loops__{name}__with_bounds"]


@pytest.fixture(scope="module", params=BINDGEN_BY_GNAT)
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks")
    switches = ["--report", "--arch=sm_90", "--keep-ptx", "--build-dir", folder, "-o", folder / "out"]
    output = run(*BINDGEN_BY_GNAT[request.param], "build", SOURCES, *switches).stdout
    reports = dict(re.findall(r"^Loops\.(\w+) \(.*?\)\n(.*?)\n\n", output, re.S | re.M))
    return Built(reports, kernels_in((folder / "out.ptx").read_text()))


def test_no_check_is_left_where_a_proof_or_a_guard_will_do(built):
    with_checks = [name for name in WITHOUT_CHECKS if "No checks inside loops." not in built.reports[name]]
    assert with_checks == []


def test_the_report_names_the_line_of_each_check_that_is_left(built):
    """A comment on that line of the source has the kernel's name, and what the report must say."""
    lines = (SOURCES / "loops.adb").read_text().splitlines()
    for name in WITH_CHECKS:
        ((number, text),) = [
            (number, found[1])
            for number, line in enumerate(lines, 1)
            if (found := re.search(rf"--  {name}: (.*)", line))
        ]
        assert f"loops.adb:{number}: {text}\n" in built.reports[name] + "\n"


def test_the_report_names_the_lines_whose_checks_have_moved(built):
    lines = (SOURCES / "loops.adb").read_text().splitlines()
    (marked,) = [number for number, line in enumerate(lines, 1) if line.endswith("--  Moved")]
    listed = re.search(r"moved before loops: .*loops.adb:(.*)", built.reports["Counting"])[1]
    assert str(marked) in listed.split(", ")


def test_the_report_gives_the_resources(built):
    pattern = r"sm_90: (\d+) registers, (\d+) bytes of shared memory, (\d+) bytes of stack, 0 bytes of spills"
    registers, shared, stack = map(int, re.search(pattern, built.reports["With_Storage"]).groups())
    assert 8 <= registers <= 255
    assert 400 <= shared <= 416  # GNAT puts the bounds before an aliased array.
    assert stack == 200


def test_the_report_says_which_kernels_read_their_bounds(built):
    assert [name for name, text in built.reports.items() if "bounds from memory" in text] == ["Comparing"]


def test_a_simulated_build_has_no_report(tmp_path):
    assert "Leave --simulate out" in refusal(
        "build", SOURCES, "--report", "--simulate", "--build-dir", tmp_path
    )


@pytest.mark.parametrize("name", ["column_total", "strided", "total", "gathered"])
def test_a_loop_that_waits_for_its_reads_is_unrolled(built, name):
    assert max(len(loop.instructions("ld.global")) for loop in built.usual(name).each_loop()) >= 4


def test_moved_checks_leave_a_local_array_in_registers(built):
    assert built.usual("window").instructions("ld.local", "st.local") == []


def bytes_of_stack(gnat, unit, kernel, folder):
    sources = ROOT / f"benchmarks/kernels/tuned/ada/{unit}.ads"
    switches = ["--report", "--arch=sm_90", "--build-dir", folder, "-o", folder / "out"]
    output = run(*BINDGEN_BY_GNAT[gnat], "build", sources, *switches).stdout
    return int(re.search(rf"{kernel} .*\n.* (\d+) bytes of stack", output)[1])


def test_kept_and_merged_checks_leave_a_local_array_in_registers(tmp_path):
    assert bytes_of_stack("native", "sequences", "Edit_Distance", tmp_path) == 0


def test_a_loop_that_starts_with_the_check_of_its_row_leaves_a_local_array_in_registers(tmp_path):
    assert bytes_of_stack("native", "video", "Motion_Search", tmp_path) == 0


@pytest.mark.parametrize("gnat", BINDGEN_BY_GNAT)
def test_the_results_of_the_library_s_operators_on_small_matrices_are_in_registers(gnat, tmp_path):
    assert bytes_of_stack(gnat, "tracking", "Kalman_Filter", tmp_path) == 0


def test_the_results_of_a_user_s_operators_on_small_vectors_are_in_registers(built):
    assert " 0 bytes of stack" in built.reports["Vector_Operators"]


def test_a_usual_launch_indexes_and_counts_in_32_bits(built):
    kernel = built.usual("column_total")
    assert kernel.instructions("mul.lo.s64", "mad.lo.s64", "setp.ne.s64", "setp.eq.s64", "mul.wide.u32") == []


@pytest.mark.parametrize(("name", "neighbours"), [("stencil", 2), ("part_of_row", 8)])
def test_neighbours_in_a_row_are_read_through_one_register(built, name, neighbours):
    registers = re.findall(r"ld\.global\S*\s+%f\d+, \[(%rd\d+)", "\n".join(built.usual(name).lines))
    assert max(Counter(registers).values()) == neighbours


def test_checks_in_a_row_do_not_stand_between_their_reads(built):
    steps = "".join(name[0] for name in built.usual("stencil").instructions("ld.global", "bra", "st.global"))
    assert "lllls" in steps


def test_attributes_of_floats_are_single_instructions(built):
    steps = built.usual("rounded").instructions("cvt.rmi", "max.f32", "setp.nan", "setp.num", "selp.f32")
    assert steps == ["cvt.rmi.f32.f32", "max.f32"]


def test_remainders_by_one_divisor_have_no_branch_between_them(built):
    steps = "".join(name[0] for name in built.usual("hashed").instructions("rem", "bra"))
    assert "rrr" in steps


def test_a_neighbour_in_a_ring_is_divided_only_after_a_test(built):
    steps = "".join(name[0] for name in built.usual("wrapping").instructions("rem", "bra"))
    assert "br" in steps
    assert "rr" not in steps


def test_a_guard_of_a_usual_launch_computes_lengths_in_32_bits(built):
    steps = built.usual("wrapping").instructions("setp", "max", "bra")
    guard = steps[: steps.index("bra")]
    assert len(guard) >= 3
    assert [step for step in guard if step.endswith("64")] == []


def test_a_remainder_of_natural_numbers_needs_no_correction(built):
    assert built.usual("remainder").instructions("rem", "xor") == ["rem.u32"]
