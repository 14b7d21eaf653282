"""Which kernels get a function that takes their bounds by value, and what that compiles to."""

import re

import pytest
from helpers import ROOT, bindgen, run

SUFFIX = "__with_bounds"
WITHOUT_MEMORY_FOR_BOUNDS = ["add", "in_nested", "in_callee", "in_slice", "in_locals", "if_not_null"]
WITH_OTHER_TESTS_FOR_ZERO = ["each_index", "with_library"]
WITH_LAUNCH_BOUNDS = "float"  # Arrays.Bounded is exported under a name that is a keyword in C.

# The name of a kernel in PTX, and then its parameters, directives and body.
ENTRY = re.compile(r"\.entry (\w+)\((.*?)^\}", re.DOTALL | re.MULTILINE)
ACCESS_TO_MEMORY = re.compile(r"\b(?:ld|st)\.(?!param)\S+")
TEST_FOR_NULL = re.compile(r"setp\.(eq|ne)\.s64")


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    """The PTX of each, with all that follows its name."""
    folder = tmp_path_factory.mktemp("bounds")
    sources = ROOT / "tests/programs/inspected_bounds"
    bindgen("build", sources, "--arch=sm_90", "--keep-ptx", "--build-dir", folder, "-o", folder / "out")
    found = ENTRY.findall((folder / "out.ptx").read_text())
    return {name.removeprefix("arrays__"): text for name, text in found}


def test_only_a_kernel_that_cannot_tell_gets_a_second_function(functions):
    with_second = {name.removesuffix(SUFFIX) for name in functions if name.endswith(SUFFIX)}
    assert with_second == {
        *WITHOUT_MEMORY_FOR_BOUNDS,
        *WITH_OTHER_TESTS_FOR_ZERO,
        "with_handler",
        WITH_LAUNCH_BOUNDS,
    }


@pytest.mark.parametrize("name", [*WITHOUT_MEMORY_FOR_BOUNDS, *WITH_OTHER_TESTS_FOR_ZERO])
def test_only_elements_are_in_memory(functions, name):
    accesses = set(ACCESS_TO_MEMORY.findall(functions[name + SUFFIX]))
    assert accesses <= {"ld.global.f32", "st.global.f32", "st.global.u32"}


@pytest.mark.parametrize("name", WITHOUT_MEMORY_FOR_BOUNDS)
def test_nothing_is_tested_for_null(functions, name):
    assert TEST_FOR_NULL.search(functions[name])
    assert not TEST_FOR_NULL.search(functions[name + SUFFIX])


def test_the_bounds_follow_the_kernel_s_own_parameters(functions):
    def parameter_sizes(name):
        return [int(size) for size in re.findall(r"_param_\d+\[(\d+)\]", functions[name])]

    access_values = [16, 16, 16]
    assert parameter_sizes("each_index") == access_values

    # Each array has the address of its origin and then its bounds, in whole words.
    origin = 8
    matrix = origin + 24
    volume = origin + 16
    wide = origin + 16
    assert parameter_sizes("each_index" + SUFFIX) == [*access_values, matrix + volume + wide]


def test_both_functions_have_the_launch_bounds(functions):
    assert ".maxntid 128" in functions[WITH_LAUNCH_BOUNDS]
    assert ".maxntid 128" in functions[WITH_LAUNCH_BOUNDS + SUFFIX]


def test_the_host_falls_back_to_the_first_function(tmp_path):
    runtime = ROOT / "bindgen/kernels/host/runtime"
    sources = [ROOT / "tests/kernels/by_value_check.c", runtime / "by_value.c", runtime / "known_bounds.c"]
    run("gcc", "-std=gnu2x", f"-I{runtime}", *sources, "-o", tmp_path / "check")
    run(tmp_path / "check")
