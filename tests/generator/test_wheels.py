"""The pins that a release's metadata gives, and what becomes of a fetch that is killed."""

import signal
import subprocess
import sys
import zipfile

from bindgen.toolkit import wheel_contents, wheels

METADATA = """\
Metadata-Version: 2.1
Name: cuda-toolkit
Version: 12.9.2.0
Requires-Dist: nvidia-cuda-runtime-cu12==12.9.79.*; sys_platform == 'linux' and extra == 'cudart'
Requires-Dist: nvidia-cublas-cu12 == 12.9.2.10 ; extra == "cublas"
Requires-Dist: nvidia-cuda-nvrtc-cu12==12.9.86.*; extra == 'cublas'
Requires-Dist: nvidia-cudla==1.0; platform_machine == 'aarch64' and extra == 'cudla'
Requires-Dist: nvidia-nvjitlink<13,>=12.9.86; extra == 'nvjitlink'
Requires-Dist: nvidia-nvml-dev-cu12==12.9.79.*; extra == 'nvml'
Requires-Dist: nvidia-cufile<2; extra == 'cufile'
Requires-Dist: nvidia-npp==2.0; sys_platform == 'win32' and extra == 'npp'
Requires-Dist: no requirement at all
"""
KILLED_FETCH = """
import os, signal
from bindgen.toolkit import wheels

def download(requirement, into):
    (into / "half.whl").write_text("PK")
    os.kill(os.getpid(), signal.SIGKILL)

wheels._download = download
wheels.unpacked("killed==1.0")
"""


def write_wheel(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def test_a_pin_is_the_oldest_version_for_linux_under_the_extra_of_its_own_name(tmp_path):
    wheel = write_wheel(
        tmp_path / "cuda_toolkit-12.9.2.0-py2.py3-none-any.whl",
        {"cuda_toolkit-12.9.2.0.dist-info/METADATA": METADATA},
    )
    assert wheel_contents.version_of(wheel) == "12.9.2.0"
    assert wheel_contents.pinned_parts(wheel) == {
        "cudart": "nvidia-cuda-runtime-cu12==12.9.79",
        "cublas": "nvidia-cublas-cu12==12.9.2.10",
        "cudla": "nvidia-cudla==1.0",
        "nvjitlink": "nvidia-nvjitlink==12.9.86",
        "nvml": "nvidia-nvml-dev-cu12==12.9.79",
    }


def test_the_fetch_of_any_wheel_clears_away_what_killed_runs_have_left(tmp_path, monkeypatch):
    monkeypatch.setenv("BINDGEN_CACHE", str(tmp_path))
    killed = subprocess.run([sys.executable, "-c", KILLED_FETCH])
    assert killed.returncode == -signal.SIGKILL
    assert len(list(tmp_path.rglob("half.whl"))) == 1
    (tmp_path / "wheels/.partial-of-an-earlier-version").mkdir()

    def download(requirement, into):
        return write_wheel(into / "other-1.0-py3-none-any.whl", {"other.h": ""})

    monkeypatch.setattr(wheels, "_download", download)
    other = wheels.unpacked("other==1.0")
    assert [path for path in (tmp_path / "wheels").iterdir() if path.is_dir()] == [other]
    assert [path.name for path in other.iterdir()] == ["other.h"]
