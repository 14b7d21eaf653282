"""With no toolkit, the release that is fetched suits the driver and the GPU."""

import sys

import pytest
from helpers import manifest, run
from stand_in_driver import BINDGEN_WITHOUT_TOOLKIT, driver

PRINT_THE_CHOICE = """
from bindgen.toolkit.suitable import release_to_fetch

choice = release_to_fetch()
print(choice.name)
print(choice.reason)
"""
GENERATE = [*BINDGEN_WITHOUT_TOOLKIT, "--only", "cuInit", "-o", "out"]


@pytest.mark.parametrize(
    ("version", "architecture", "release", "reason"),
    [
        pytest.param(0, 90, "13.0", "it is the default, and no NVIDIA driver is installed", id="no driver"),
        pytest.param(
            13050, 75, "13.0", "it is the default, and the driver is for CUDA 13.5", id="newer driver"
        ),
        pytest.param(
            14000,
            90,
            "13.0",
            "it is the default, and the driver is for CUDA 14.0, which is newer than 13.5, the newest release "
            "that this bindgen knows",
            id="driver beyond the rules",
        ),
        pytest.param(13000, 70, "12.9", "CUDA 13 has dropped this machine's sm_70 GPU", id="dropped GPU"),
        pytest.param(12070, 90, "12.6", "the driver is for CUDA 12.7", id="release without wheels"),
        pytest.param(12040, 70, "12.4", "the driver is for CUDA 12.4", id="the driver's own release"),
        pytest.param(
            11040,
            80,
            "11.8",
            "it is the oldest there is; the driver is for CUDA 11.4, so it runs the machine code but not the PTX",
            id="before the oldest wheels",
        ),
    ],
)
def test_the_choice(tmp_path, version, architecture, release, reason):
    done = run(sys.executable, "-c", PRINT_THE_CHOICE, env=driver(tmp_path, version, architecture))
    assert done.stdout.splitlines() == [release, reason]


def test_a_driver_that_is_too_old(tmp_path):
    done = run(*GENERATE, cwd=tmp_path, env=driver(tmp_path, 10020), status=2)
    assert done.stderr == (
        "bindgen: error: the NVIDIA driver is for CUDA 10.2, and cannot run 11.8, the oldest release that NVIDIA "
        "has wheels for. Update the driver. To build for another machine or for the simulator, name a release "
        "with --cuda-version.\n"
    )


def test_a_repeated_run_follows_a_new_driver(tmp_path):
    def choices_of_a_run():
        """Not the other lines, which depend on what the cache holds."""
        lines = run(*GENERATE, cwd=tmp_path, env=environment).stderr.splitlines()
        return [line for line in lines if "comes from" in line]

    environment = driver(tmp_path / "driver", 11080)
    assert choices_of_a_run() == [
        "No CUDA toolkit is installed, so CUDA 11.8 comes from NVIDIA's wheels: the driver is for CUDA 11.8."
    ]
    assert manifest(tmp_path / "out")["cuda_version"] == "11.8"

    # Nothing has changed, so it answers at once.
    assert choices_of_a_run() == []

    driver(tmp_path / "driver", 12090)
    assert choices_of_a_run() == [
        "No CUDA toolkit is installed, so CUDA 12.9 comes from NVIDIA's wheels: the driver is for CUDA 12.9."
    ]
    assert manifest(tmp_path / "out")["cuda_version"] == "12.9"
