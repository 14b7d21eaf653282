"""What small kernels compile to. A lost optimization or a lost guarantee shows here, with no GPU."""

import re

import pytest
from helpers import ROOT, bindgen
from ptx import kernels_in


def build_ptx(folder, *switches):
    sources = ROOT / "tests/programs/inspected"
    places = ["--build-dir", folder, "-o", folder / "out"]
    bindgen("build", sources, "--arch=sm_90", "--keep-ptx", *places, *switches)
    return (folder / "out.ptx").read_text()


def kernels_by_simple_name(ptx):
    return {name.removeprefix("inspected__"): kernel for name, kernel in kernels_in(ptx).items()}


@pytest.fixture(scope="module")
def unchecked(tmp_path_factory):
    return kernels_by_simple_name(build_ptx(tmp_path_factory.mktemp("unchecked"), "--no-checks"))


@pytest.fixture(scope="module")
def checked_ptx(tmp_path_factory):
    return build_ptx(tmp_path_factory.mktemp("checked"))


@pytest.fixture(scope="module")
def checked(checked_ptx):
    return kernels_by_simple_name(checked_ptx)


def test_each_memory_is_reached_by_its_own_instructions(unchecked):
    accesses = unchecked["reverse_in_tile"].instructions("ld.", "st.", "bar")
    assert accesses == [
        "ld.param.u64",
        "ld.global.u32",
        "st.shared.u32",
        "barrier.sync",
        "ld.shared.u32",
        "st.global.u32",
    ]


@pytest.mark.parametrize("name", ["fill_rows", "fill_in_callee"])
@pytest.mark.parametrize("variant", ["unchecked", "checked"])
def test_bounds_are_read_before_a_loop(request, variant, name):
    loops = request.getfixturevalue(variant)[name].loops()
    assert loops.instructions("st.global") != []
    assert loops.instructions("ld.") == []


def test_bounds_are_not_read_on_a_way_that_does_not_use_them(unchecked):
    steps = unchecked["read_if_asked"].instructions("ld.global", "bra")
    two_bounds_and_an_element = ["ld", "ld", "ld"]
    assert [name.split(".")[0] for name in steps] == ["bra", *two_bounds_and_an_element]


def test_bounds_are_read_without_a_test_where_nothing_stops_for_null(unchecked, checked):
    assert "setp.eq.s64" not in unchecked["fill_rows"].instructions("setp")
    assert checked["fill_rows"].instructions("setp.eq.s64", "ld.global")[0] == "setp.eq.s64"


def test_an_aligned_record_moves_at_once(unchecked):
    load, store = unchecked["copy_quad"].instructions("ld.global", "st.")
    sixteen_bytes = r"(v4\.[bfsu]32|v2\.[bfsu]64)"
    assert re.fullmatch(rf"ld\.global\.{sixteen_bytes}", load)
    assert re.fullmatch(rf"st\.global\.{sixteen_bytes}", store)


def test_small_locals_stay_in_registers_and_their_loops_are_unrolled(unchecked, checked):
    for kernels in (unchecked, checked):
        assert kernels["sum_of_locals"].instructions(".local", "ld.local", "st.local") == []
        assert kernels["sum_of_locals"].loops().lines == []


def test_the_limits_of_a_block_remove_checks(checked):
    only_the_access_check = ["setp.eq.s64"]
    assert checked["store_at_thread"].instructions("setp") == only_the_access_check


def test_mod_by_a_power_of_two_is_a_mask(unchecked):
    assert unchecked["wrap_index"].instructions("rem", "div", "selp", "shr") == []


def test_mathematics_is_inlined(unchecked):
    assert unchecked["take_root"].instructions("sqrt", "call") == ["sqrt.rn.f32"]


def test_only_a_kernel_that_misaligns_pays_for_it(unchecked):
    accesses = unchecked["pass_aligned"].instructions("ld.global", "st.global")
    of_single_bytes = [name for name in accesses if name.endswith("8")]
    assert of_single_bytes == []
    assert "ld.global.u8" in unchecked["pass_misaligned"].instructions("ld.global")


def test_volatile_costs_no_fence(unchecked):
    kernel = unchecked["wait_for_flag"]
    assert kernel.loops().instructions("ld.") == ["ld.volatile.global.u32"]
    assert kernel.instructions("st.", "fence", "membar") == ["st.volatile.global.u32"]


def test_atomic_is_sequentially_consistent(unchecked):
    steps = unchecked["step_latch"].instructions("ld.", "st.", "fence")
    assert steps == [
        "ld.param.u64",
        "fence.sc.sys",
        "ld.acquire.sys.u32",
        "fence.sc.sys",
        "st.relaxed.sys.u32",
    ]


def test_each_order_is_the_instruction_of_that_order(unchecked):
    assert unchecked["use_each_order"].instructions("ld.", "st.", "atom", "fence", "membar", "isspacep") == [
        "ld.param.u64",
        "ld.relaxed.sys.u32",
        "ld.acquire.sys.u32",
        "st.relaxed.sys.u32",
        "st.release.sys.u32",
        "atom.relaxed.sys.add.u32",
        "atom.acquire.sys.add.u32",
        "atom.release.sys.add.u32",
        "atom.acq_rel.sys.add.u32",
        "fence.sc.sys",
        "atom.acquire.sys.add.u32",
    ]


def test_the_library_s_atomics_are_one_instruction(unchecked):
    steps = unchecked["add_to_count"].instructions("ld.", "st.", "atom", "red", "fence", "bra")
    assert steps == ["ld.param.u64", "atom.global.add.u32"]


def test_only_a_kernel_with_a_handler_pays_for_exceptions(checked):
    """Both call one function that may raise. Where it propagates, its flag is in the thread's own memory."""
    assert checked["divide_unguarded"].instructions(".local", "ld.local", "st.local") == []
    assert checked["divide_guarded"].instructions("ld.local") != []


def test_a_library_that_fails_sets_no_flag_without_a_handler(checked):
    assert checked["take_root"].instructions("mov.pred", "mov.u16", "selp.u16") == []


def test_the_assembler_is_told_that_a_failure_does_not_return(checked_ptx):
    words_after_parameters = re.findall(r"\.func \w*bindgen_fail[^)]*\)\s*(\S+)", checked_ptx)
    assert set(words_after_parameters) == {".noreturn"}


def test_a_function_of_cuda_is_inlined(unchecked):
    assert unchecked["count_ones"].instructions("popc", "call") == ["popc.b32"]


# The rest guard against faults of NVIDIA's tools. tests/programs/compiler_faults shows each on a GPU.


def test_a_loop_that_exits_on_a_carry_stays_a_loop(unchecked):
    assert "st.global.u32" in unchecked["count_until_carry"].loops().instructions("st.")


def test_no_maximum_has_sixteen_bits(unchecked):
    text = "\n".join(unchecked["keep_greater"].lines)
    assert re.findall(r"\bmax\.\w+", text) == ["max.u32"]


def test_a_wide_shift_tells_its_halves_apart(unchecked):
    assert unchecked["clear_one_bit"].instructions("selp", "bra") != []
