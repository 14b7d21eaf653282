"""Every example and GPU test: built for a GPU and run in the simulator.

NVIDIA's compiler is slow, so the GNATs take turns to build for a GPU. Both simulate each program with its checks,
and they take turns without. With BINDGEN_EVERY_BUILD set, both do all.
"""

import os
import sys
import tarfile

import bundle
import pytest
import run_bundle
from helpers import BINDGEN_BY_GNAT, ROOT_BY_GNAT, gnats_in_turn, run

both_compilers = pytest.mark.parametrize("compiler", BINDGEN_BY_GNAT)


def turns_at(programs):
    """Pairs of a program and the GNAT that builds it for a GPU."""
    return [(program, gnat) for turn, program in enumerate(programs) for gnat in gnats_in_turn(turn)]


def simulations():
    for program in bundle.ADA_KERNELS:
        for gnat in BINDGEN_BY_GNAT:
            if "--no-checks" not in program.switches or (program, gnat) in turns_at(bundle.ADA_KERNELS):
                yield program, gnat


def name_of(value):
    return getattr(value, "name", value)


@pytest.mark.parametrize(("program", "compiler"), list(simulations()), ids=name_of)
def test_ada_kernels(tmp_path, compiler, program):
    root, command = ROOT_BY_GNAT[compiler], BINDGEN_BY_GNAT[compiler]
    build = [*command, "build", program.sources, *program.switches, "--build-dir", tmp_path]
    if (program, compiler) in turns_at(bundle.ADA_KERNELS):
        run(*build, "-o", tmp_path / "for_gpu", "--arch", "sm_90")
    run(*build, "-o", tmp_path / "simulated", "--simulate")
    environment = os.environ | {"PYTHON": sys.executable}
    assert run_bundle.problems_of(program.name, [*root, tmp_path / "simulated"], env=environment) == []


@pytest.mark.parametrize(("program", "compiler"), turns_at(bundle.OTHERS), ids=name_of)
def test_programs_that_only_a_gpu_can_run_build(tmp_path, compiler, program):
    command = BINDGEN_BY_GNAT[compiler]
    switches = list(program.switches)
    if program.oldest_architecture:
        switches += ["--arch", "sm_90"]
    output = tmp_path / program.name / "program"
    run(*command, "build", program.sources, *switches, "--build-dir", tmp_path, "-o", output)
    assert os.access(output, os.X_OK)


@both_compilers
def test_the_examples_that_are_no_single_program_build(tmp_path, compiler):
    root, command = ROOT_BY_GNAT[compiler], BINDGEN_BY_GNAT[compiler]
    kernels = bundle.EXAMPLES / "from_python/filters.ads"
    run(*command, "build", kernels, "--build-dir", tmp_path, "-o", tmp_path / "out/filters")
    assert "def clamp(" in (tmp_path / "out/filters.py").read_text()
    script = "import bundle, pathlib, sys; bundle.build_thin_ada(*map(pathlib.Path, sys.argv[1:]))"
    python = [*root, "python3"] if root else [sys.executable]
    run(*python, "-c", script, tmp_path, tmp_path / "thin", cwd=bundle.HERE)
    assert os.access(tmp_path / "thin", os.X_OK)


@pytest.mark.gpu
def test_everything_on_a_gpu(tmp_path):
    from bindgen.kernels.toolchain.cuda_tools import local_architectures

    bundle.main(tmp_path / "bundle.tar.xz", f"sm_{local_architectures()[0]}")
    with tarfile.open(tmp_path / "bundle.tar.xz") as archive:
        archive.extractall(tmp_path, filter="tar")
    run(sys.executable, tmp_path / "bundle/run_bundle.py")
