"""A snapshot that release 8172990 wrote still builds, with the kernel library and the inline PTX that it has.

The fixture never changes. Its manifest holds the command that made it.
"""

import hashlib
import os
import sys

import bundle
import one_kernel
import pytest
import run_bundle
from helpers import BINDGEN_BY_GNAT, ROOT_BY_GNAT, bindgen, manifest, run, write

PROGRAMS = [
    bundle.ON_RELEASED_SNAPSHOT,
    bundle.Program(
        "reduction",
        bundle.EXAMPLES / "reduction",
        switches=("--snapshot", bundle.RELEASED_SNAPSHOT, "--no-checks"),
    ),
]


def test_the_fixture_is_as_it_was_released():
    for name, recorded in manifest(bundle.RELEASED_SNAPSHOT)["files"].items():
        assert hashlib.sha256((bundle.RELEASED_SNAPSHOT / name).read_bytes()).hexdigest() == recorded, name


@pytest.mark.parametrize("compiler", BINDGEN_BY_GNAT)
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_programs_build_on_it(tmp_path, compiler, program):
    root, command = ROOT_BY_GNAT[compiler], BINDGEN_BY_GNAT[compiler]
    build = [*command, "build", program.sources, *program.switches, "--build-dir", tmp_path]
    run(*build, "-o", tmp_path / "for_gpu", "--arch", "sm_90")
    run(*build, "-o", tmp_path / "simulated", "--simulate")
    environment = os.environ | {"PYTHON": sys.executable}
    assert run_bundle.problems_of(program.name, [*root, tmp_path / "simulated"], env=environment) == []


def test_host_and_device_projects_build_on_its_project_files(tmp_path):
    projects = {
        "host.gpr": 'with "cuda_host.gpr"; project Host is for Main use ("main.adb"); end Host;',
        "device.gpr": 'with "cuda_device.gpr"; project Device is for Target use "cuda"; end Device;',
    }
    write(one_kernel.program(tmp_path, 'Put_Line ("released");'), projects)
    assert (
        bindgen("run", tmp_path, "--simulate", "--snapshot", bundle.RELEASED_SNAPSHOT).stdout == "released\n"
    )
