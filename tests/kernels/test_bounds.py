"""Which kernels get a function that takes their bounds by value, and what that compiles to."""

import re

import pytest
from helpers import ROOT, bindgen, run

SUFFIX = "__with_bounds"
WITHOUT_MEMORY_FOR_BOUNDS = ["add", "in_nested", "in_callee", "in_slice", "in_locals", "if_not_null"]
WITH_OTHER_TESTS_FOR_ZERO = ["each_index", "with_library"]


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    """The PTX of each, with all that follows its name."""
    folder = tmp_path_factory.mktemp("bounds")
    sources = ROOT / "tests/programs/inspected_bounds"
    bindgen("build", sources, "--arch=sm_90", "--keep-ptx", "--build-dir", folder, "-o", folder / "out")
    found = re.findall(r"\.entry (\w+)\((.*?)^\}", (folder / "out.ptx").read_text(), re.S | re.M)
    return {name.removeprefix("arrays__"): text for name, text in found}


def test_only_a_kernel_that_cannot_tell_gets_a_second_function(functions):
    with_second = {name.removesuffix(SUFFIX) for name in functions if name.endswith(SUFFIX)}
    assert with_second == {*WITHOUT_MEMORY_FOR_BOUNDS, *WITH_OTHER_TESTS_FOR_ZERO, "with_handler", "float"}


@pytest.mark.parametrize("name", [*WITHOUT_MEMORY_FOR_BOUNDS, *WITH_OTHER_TESTS_FOR_ZERO])
def test_only_elements_are_in_memory(functions, name):
    accesses = set(re.findall(r"\b(?:ld|st)\.(?!param)\S+", functions[name + SUFFIX]))
    assert accesses <= {"ld.global.f32", "st.global.f32", "st.global.u32"}


@pytest.mark.parametrize("name", WITHOUT_MEMORY_FOR_BOUNDS)
def test_nothing_is_tested_for_null(functions, name):
    test_for_null = re.compile(r"setp\.(eq|ne)\.s64")
    assert test_for_null.search(functions[name])
    assert not test_for_null.search(functions[name + SUFFIX])


def test_the_bounds_follow_the_kernel_s_own_parameters(functions):
    def sizes(name):
        return [int(size) for size in re.findall(r"_param_\d+\[(\d+)\]", functions[name])]

    assert sizes("each_index") == [16, 16, 16]
    assert sizes("each_index" + SUFFIX) == [16, 16, 16, (8 + 24) + (8 + 16) + (8 + 16)]


def test_both_functions_have_the_launch_bounds(functions):
    assert ".maxntid 128" in functions["float"]
    assert ".maxntid 128" in functions["float" + SUFFIX]


def test_the_host_falls_back_to_the_first_function(tmp_path):
    runtime = ROOT / "bindgen/kernels/host/runtime"
    sources = [ROOT / "tests/kernels/by_value_check.c", runtime / "by_value.c", runtime / "known_bounds.c"]
    run("gcc", "-std=gnu2x", f"-I{runtime}", *sources, "-o", tmp_path / "check")
    run(tmp_path / "check")
