"""Every example and GPU test: built for a GPU and run in the simulator, by both GNATs.

NVIDIA's compiler is slow, so the GNATs take turns to build for a GPU what both simulate. With
BINDGEN_EVERY_BUILD set, both build all.
"""

import os
import sys
import tarfile

import bundle
import pytest
import run_bundle
from helpers import BINDGEN_BY_GNAT, ROOT_BY_GNAT, run

both_compilers = pytest.mark.parametrize("compiler", BINDGEN_BY_GNAT)


def builds_for_gpu(compiler, program):
    compilers = list(BINDGEN_BY_GNAT)
    turn = bundle.ADA_KERNELS.index(program) % len(compilers)
    return compiler == compilers[turn] or "BINDGEN_EVERY_BUILD" in os.environ


@both_compilers
@pytest.mark.parametrize("program", bundle.ADA_KERNELS, ids=lambda program: program.name)
def test_ada_kernels(tmp_path, compiler, program):
    root, command = ROOT_BY_GNAT[compiler], BINDGEN_BY_GNAT[compiler]
    build = [*command, "build", program.sources, *program.switches, "--build-dir", tmp_path]
    if builds_for_gpu(compiler, program):
        run(*build, "-o", tmp_path / "for_gpu", "--arch", "sm_90")
    run(*build, "-o", tmp_path / "simulated", "--simulate")
    environment = os.environ | {"PYTHON": sys.executable}
    assert run_bundle.problems_of(program.name, [*root, tmp_path / "simulated"], env=environment) == []


@both_compilers
@pytest.mark.parametrize("program", bundle.OTHERS, ids=lambda program: program.name)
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
