"""What is left of the checks in loops, as `--report` and the PTX show it. A lost optimization shows here."""

import re
from collections import Counter
from dataclasses import dataclass

import pytest
from helpers import BINDGEN_BY_GNAT, ROOT, error_of, gnats_in_turn, run, write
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

# A kernel's part of the report starts with a line such as "Loops.Total (loops.ads:38)".
KERNEL_REPORT = re.compile(r"^\w+\.(?P<name>\w+) \(.*?\)\n(?P<lines>.*?)\n\n", re.DOTALL | re.MULTILINE)
RESOURCES = re.compile(
    r"sm_90: (?P<registers>\d+) registers, (?P<shared_bytes>\d+) bytes of shared memory, "
    r"(?P<stack_bytes>\d+) bytes of stack, (?P<spilled_bytes>\d+) bytes of spills"
)
READS_BOUNDS = "Reads its arrays' bounds from memory: it is large, or it stores or compares an access value."


@dataclass
class Resources:
    registers: int
    shared_bytes: int
    stack_bytes: int
    spilled_bytes: int


@dataclass
class Report:
    """What `--report` says of one kernel."""

    lines: list

    def resources(self):
        numbers = RESOURCES.fullmatch(self.lines[0]).groupdict()
        return Resources(**{name: int(number) for name, number in numbers.items()})

    def lines_with_moved_checks(self):
        prefix = "Checks moved before loops: loops.adb:"
        (line,) = [line for line in self.lines if line.startswith(prefix)]
        return [int(number) for number in line.removeprefix(prefix).split(", ")]


def build_with_reports(gnat, sources, folder, *switches):
    """The report of each kernel, by its name. Its lines name files as seen from the folder of the sources."""
    places = ["--build-dir", folder, "-o", folder / "out"]
    command = [*BINDGEN_BY_GNAT[gnat], "build", sources, "--report", "--arch=sm_90", *places, *switches]
    output = run(*command, cwd=sources.parent).stdout
    reports = {}
    for found in KERNEL_REPORT.finditer(output):
        reports[found["name"]] = Report([line.strip() for line in found["lines"].splitlines()])
    return reports


@dataclass
class Built:
    reports: dict
    functions: dict

    def usual(self, name):
        """The PTX that a usual launch runs: that of the function which takes the bounds by value."""
        return self.functions[f"loops__{name}__with_bounds"]


@pytest.fixture(scope="module", params=gnats_in_turn(0))
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("checks")
    reports = build_with_reports(request.param, SOURCES / "loops.ads", folder, "--keep-ptx")
    return Built(reports, kernels_in((folder / "out.ptx").read_text()))


def marked_line(mark):
    """The number of the one line whose comment starts with the mark, and the rest of that comment."""
    marked = []
    for number, line in enumerate((SOURCES / "loops.adb").read_text().splitlines(), start=1):
        _, _, comment = line.partition("--  ")
        if comment.startswith(mark):
            marked.append((number, comment.removeprefix(mark)))
    (only,) = marked
    return only


@pytest.mark.parametrize("name", WITHOUT_CHECKS)
def test_no_check_is_left_where_a_proof_or_a_guard_will_do(built, name):
    assert built.reports[name].lines[-1] == "No checks inside loops."


@pytest.mark.parametrize("name", WITH_CHECKS)
def test_the_report_names_the_line_of_each_check_that_is_left(built, name):
    """A comment on that line of the source has the kernel's name, and what the report must say."""
    number, text = marked_line(f"{name}: ")
    assert f"loops.adb:{number}: {text}" in built.reports[name].lines


def test_the_report_names_the_lines_whose_checks_have_moved(built):
    number, _ = marked_line("Moved")
    assert number in built.reports["Counting"].lines_with_moved_checks()


def test_the_report_gives_the_resources(built):
    resources = built.reports["With_Storage"].resources()
    assert 8 <= resources.registers <= 255
    assert 400 <= resources.shared_bytes <= 416  # GNAT puts the bounds before an aliased array.
    assert resources.stack_bytes == 200
    assert resources.spilled_bytes == 0


def test_the_report_says_which_kernels_read_their_bounds(built):
    reading = [name for name, report in built.reports.items() if READS_BOUNDS in report.lines]
    assert reading == ["Comparing"]


def test_a_simulated_build_has_no_report(tmp_path):
    message = error_of("build", SOURCES, "--report", "--simulate", "--build-dir", tmp_path)
    assert message == "--report describes the code for a GPU. Leave --simulate out: it needs no GPU to build."


@pytest.mark.parametrize("name", ["column_total", "strided", "total", "gathered"])
def test_a_loop_that_waits_for_its_reads_is_unrolled(built, name):
    reads_in_each_loop = [len(loop.instructions("ld.global")) for loop in built.usual(name).each_loop()]
    assert max(reads_in_each_loop) >= 4


def test_moved_checks_leave_a_local_array_in_registers(built):
    assert built.usual("window").instructions("ld.local", "st.local") == []


def bytes_of_stack(gnat, unit, kernel, folder):
    sources = ROOT / f"benchmarks/kernels/tuned/ada/{unit}.ads"
    return build_with_reports(gnat, sources, folder)[kernel].resources().stack_bytes


def test_kept_and_merged_checks_leave_a_local_array_in_registers(tmp_path):
    assert bytes_of_stack("native", "sequences", "Edit_Distance", tmp_path) == 0


WITHOUT_A_GUARD = {
    "k.ads": """
        package K is
           type Row is array (1 .. 200) of Integer;
           procedure Run (Items : not null access Row; Factor : Integer) with CUDA_Global;
        end K;""",
    "k.adb": """
        package body K is
           procedure Run (Items : not null access Row; Factor : Integer) is
              Own : Row := Items.all;
           begin
              for I in 2 .. Own'Last loop
                 Own (I) := Own (I - 1) * Factor + Own (I);
              end loop;
              Items.all := Own;
           end Run;
        end K;""",
}


def test_kept_checks_leave_a_local_array_in_registers_where_no_check_is_moved(tmp_path):
    reports = build_with_reports("native", write(tmp_path, WITHOUT_A_GUARD) / "k.ads", tmp_path / "built")
    assert reports["Run"].resources().stack_bytes == 0


def test_a_loop_that_starts_with_the_check_of_its_row_leaves_a_local_array_in_registers(tmp_path):
    assert bytes_of_stack("native", "video", "Motion_Search", tmp_path) == 0


@pytest.mark.parametrize("gnat", gnats_in_turn(1))
def test_the_results_of_the_library_s_operators_on_small_matrices_are_in_registers(gnat, tmp_path):
    assert bytes_of_stack(gnat, "tracking", "Kalman_Filter", tmp_path) == 0


def test_the_results_of_a_user_s_operators_on_small_vectors_are_in_registers(built):
    assert built.reports["Vector_Operators"].resources().stack_bytes == 0


def test_a_usual_launch_indexes_and_counts_in_32_bits(built):
    kernel = built.usual("column_total")
    assert kernel.instructions("mul.lo.s64", "mad.lo.s64", "setp.ne.s64", "setp.eq.s64", "mul.wide.u32") == []


# As in "ld.global.f32 %f1, [%rd7+4];". It gives the register that has the address.
READ_OF_FLOAT = re.compile(r"ld\.global\S*\s+%f\d+, \[(%rd\d+)")


@pytest.mark.parametrize(("name", "neighbours"), [("stencil", 2), ("part_of_row", 8)])
def test_neighbours_in_a_row_are_read_through_one_register(built, name, neighbours):
    reads_by_register = Counter(READ_OF_FLOAT.findall("\n".join(built.usual(name).lines)))
    assert max(reads_by_register.values()) == neighbours


def order_of(kernel, *starts):
    """The kernel's instructions that start in one of these ways, without their suffixes: "ld ld bra st"."""
    return " ".join(name.split(".")[0] for name in kernel.instructions(*starts))


def test_checks_in_a_row_do_not_stand_between_their_reads(built):
    assert "ld ld ld ld st" in order_of(built.usual("stencil"), "ld.global", "bra", "st.global")


def test_attributes_of_floats_are_single_instructions(built):
    steps = built.usual("rounded").instructions("cvt.rmi", "max.f32", "setp.nan", "setp.num", "selp.f32")
    assert steps == ["cvt.rmi.f32.f32", "max.f32"]


def test_remainders_by_one_divisor_have_no_branch_between_them(built):
    assert "rem rem rem" in order_of(built.usual("hashed"), "rem", "bra")


def test_a_neighbour_in_a_ring_is_divided_only_after_a_test(built):
    order = order_of(built.usual("wrapping"), "rem", "bra")
    assert "bra rem" in order
    assert "rem rem" not in order


def test_a_guard_of_a_usual_launch_computes_lengths_in_32_bits(built):
    steps = built.usual("wrapping").instructions("setp", "max", "bra")
    guard = steps[: steps.index("bra")]
    assert len(guard) >= 3
    assert [step for step in guard if step.endswith("64")] == []


def test_a_remainder_of_natural_numbers_needs_no_correction(built):
    assert built.usual("remainder").instructions("rem", "xor") == ["rem.u32"]
