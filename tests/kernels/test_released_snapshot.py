"""A snapshot that release 8172990 wrote still builds, with the kernel library and the inline PTX that it has.

The fixture never changes. Its manifest holds the command that made it.
"""

import hashlib

import bundle
import one_kernel
import pytest
from building_programs import build_for_gpu, problems_in_simulator
from helpers import bindgen, manifest, turns_at, write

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


@pytest.mark.parametrize(
    ("program", "compiler"), turns_at(PROGRAMS), ids=lambda value: getattr(value, "name", value)
)
def test_programs_build_on_it(tmp_path, compiler, program):
    build_for_gpu(program, compiler, tmp_path)
    assert problems_in_simulator(program, compiler, tmp_path) == []


PROJECTS = {
    "host.gpr": """
        with "cuda_host.gpr";
        project Host is
           for Main use ("main.adb");
        end Host;""",
    "device.gpr": """
        with "cuda_device.gpr";
        project Device is
           for Target use "cuda";
        end Device;""",
}


def test_host_and_device_projects_build_on_its_project_files(tmp_path):
    write(one_kernel.program(tmp_path, 'Put_Line ("released");'), PROJECTS)
    done = bindgen("run", tmp_path, "--simulate", "--snapshot", bundle.RELEASED_SNAPSHOT)
    assert done.stdout == "released\n"
