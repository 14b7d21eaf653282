"""With no toolkit, the release that is fetched suits the driver and the GPU."""

import sys

import pytest
from helpers import manifest, run
from stand_in_driver import BINDGEN_WITHOUT_TOOLKIT, driver

CHOICE = "from bindgen.toolkit.suitable import release_to_fetch; print(*vars(release_to_fetch()).values())"
GENERATE = [*BINDGEN_WITHOUT_TOOLKIT, "--only", "cuInit", "-o", "out"]


@pytest.mark.parametrize(
    ("version", "architecture", "release", "reason"),
    [
        (0, 90, "13.0", "no NVIDIA driver"),
        (13050, 75, "13.0", "it is the default, and the driver is for CUDA 13.5"),
        (13000, 70, "12.9", "CUDA 13 has dropped this machine's sm_70"),
        (12070, 90, "12.6", "the driver is for CUDA 12.7"),
        (12040, 70, "12.4", "the driver is for CUDA 12.4"),
        (11040, 80, "11.8", "not the PTX"),
    ],
)
def test_the_choice(tmp_path, version, architecture, release, reason):
    said = run(sys.executable, "-c", CHOICE, env=driver(tmp_path, version, architecture)).stdout
    assert said.startswith(f"{release} ") and reason in said


def test_a_driver_that_is_too_old(tmp_path):
    said = run(*GENERATE, cwd=tmp_path, env=driver(tmp_path, 10020), status=2).stderr
    assert "the NVIDIA driver is for CUDA 10.2" in said and "--cuda-version" in said


def test_a_repeated_run_follows_a_new_driver(tmp_path):
    environment = driver(tmp_path / "driver", 11080)
    said = run(*GENERATE, cwd=tmp_path, env=environment).stderr
    assert "CUDA 11.8 comes from NVIDIA's wheels: the driver is for CUDA 11.8." in said
    assert manifest(tmp_path / "out")["cuda_version"] == "11.8"
    answered_at_once = run(*GENERATE, cwd=tmp_path, env=environment).stderr
    assert "comes from" not in answered_at_once

    driver(tmp_path / "driver", 12090)
    run(*GENERATE, cwd=tmp_path, env=environment)
    assert manifest(tmp_path / "out")["cuda_version"] == "12.9"
