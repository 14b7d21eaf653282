"""Every example and GPU test: built for a GPU and run in the simulator.

In CI the GNATs take turns, so that one has a program with its checks and the other without. With
BINDGEN_EVERY_BUILD set, both do all.
"""

import sys
import tarfile

import bundle
import pytest
from building_programs import build_for_gpu, problems_in_simulator
from helpers import BINDGEN_BY_GNAT, IS_EVERY_BUILD, ROOT_BY_GNAT, gnats_in_turn, run, turns_at

from bindgen.kernels.toolchain.cuda_tools import local_architectures

# NVIDIA's compiler takes minutes over these together, so CI only simulates them. It is the same C.
ONLY_SIMULATED_IN_CI = {
    "sequential",
    "suite",
    "arithmetic",
    "data_layout",
    "beside_host",
    "synchronization",
    "graphs",
    "model_graph",
    "containers",
    "algorithms",
    "numbers",
    "half_precision",
    "tensor_cores",
    "streams",
    "capture_rules",
    "grids",
}
LEFT_OUT_OF_CI = {
    # Without checks, the other programs stand for these.
    "arithmetic_unchecked",
    "data_layout_unchecked",
    "language_unchecked",
    "synchronization_unchecked",
    "algorithms_unchecked",
    "numbers_unchecked",
    "inline_ptx_unchecked",
    "suite_unchecked",
    # These are slow to build, and smaller ones stand for them.
    "algorithms_wide",
    "half_sweeps",
    "typed_libraries",
    "conjugate_gradients",
    "heat_3d",
    "histogram",
    "image_filter",
    "two_streams",
    # These have bindings of their own to compile, and test_typed_libraries.py makes the same calls.
    "cublas_product",
    "pulse_compression",
    # So has this one, and test_random_numbers.py runs it on the host.
    "curand_stream",
    # test_build.py builds and runs it in the earlier layout.
    "project",
}


def sampled_turns_at(programs):
    turns = turns_at(programs)
    return [turn for turn in turns if IS_EVERY_BUILD or turn[0].name not in LEFT_OUT_OF_CI]


def name_of(value):
    return value.name if isinstance(value, bundle.Program) else value


@pytest.mark.parametrize(("program", "compiler"), sampled_turns_at(bundle.ADA_KERNELS), ids=name_of)
def test_ada_kernels(tmp_path, compiler, program):
    if IS_EVERY_BUILD or program.name not in ONLY_SIMULATED_IN_CI:
        build_for_gpu(program, compiler, tmp_path)
    assert problems_in_simulator(program, compiler, tmp_path) == []


def expect_only_the_driver_to_be_missing(executable, compiler):
    """Without a GPU, that is as far as a program can run. With one, test_everything_on_a_gpu runs it."""
    if not local_architectures():
        output = run(*ROOT_BY_GNAT[compiler], executable, status=1).output
        assert "CUDA driver version is insufficient for CUDA runtime version" in output


@pytest.mark.parametrize(("program", "compiler"), sampled_turns_at(bundle.OTHERS), ids=name_of)
def test_programs_that_only_a_gpu_can_run_build(tmp_path, compiler, program):
    switches = [*program.switches, "--build-dir", tmp_path]
    if program.oldest_architecture:
        switches += ["--arch", "sm_90"]
    output = tmp_path / program.name / "program"
    built = run(*BINDGEN_BY_GNAT[compiler], "build", program.sources, *switches, "-o", output)
    # Another line follows where libraries of NVIDIA's wheels are copied beside it.
    assert built.stdout.splitlines()[0] == f"Built {output}"
    expect_only_the_driver_to_be_missing(output, compiler)


BUILD_THIN_ADA = """
import sys
from pathlib import Path

import bundle

bundle.build_thin_ada(folder=Path(sys.argv[1]), output=Path(sys.argv[2]))
"""


@pytest.mark.parametrize("compiler", gnats_in_turn(1))
def test_the_examples_that_are_no_single_program_build(tmp_path, compiler):
    kernels = bundle.EXAMPLES / "from_python/filters.ads"
    module = tmp_path / "out/filters"
    built = run(*BINDGEN_BY_GNAT[compiler], "build", kernels, "--build-dir", tmp_path, "-o", module)
    assert built.stdout == f"Built {module}.py\nBuilt {module}.fatbin\n"
    assert "def clamp(" in module.with_suffix(".py").read_text()
    assert b".entry filters__clamp(" in module.with_suffix(".fatbin").read_bytes()

    root = ROOT_BY_GNAT[compiler]
    python = [*root, "python3"] if root else [sys.executable]
    run(*python, "-c", BUILD_THIN_ADA, tmp_path, tmp_path / "thin", cwd=bundle.HERE)
    expect_only_the_driver_to_be_missing(tmp_path / "thin", compiler)


@pytest.mark.gpu
def test_everything_on_a_gpu(tmp_path):
    bundle.main(tmp_path / "bundle.tar.xz", f"sm_{local_architectures()[0]}")
    with tarfile.open(tmp_path / "bundle.tar.xz") as archive:
        archive.extractall(tmp_path, filter="tar")
    run(sys.executable, tmp_path / "bundle/run_bundle.py")
