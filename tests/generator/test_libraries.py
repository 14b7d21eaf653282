"""Real libraries, verified and called from both languages."""

from pathlib import Path

import pytest
from helpers import ALL_LAYERS, ada, assert_agrees_with_c, bindgen, entries, manifest, python, warnings_in

from bindgen.toolkit import wheels

CALLERS = Path(__file__).resolve().parent / "callers"
DEBIANS_LIBRARIES = {
    "zlib": ["--header", "zlib.h", "--library", "z"],
    "sqlite": ["--header", "sqlite3.h", "--library", "sqlite3"],
    "isl": ["--header", "isl/set.h", "isl/val.h", "--library", "isl", "--name", "isl"],
}


@pytest.mark.parametrize("name", DEBIANS_LIBRARIES)
def test_debians_library(tmp_path, name):
    out = tmp_path / "out"
    bindgen(*DEBIANS_LIBRARIES[name], "-o", out)
    assert_agrees_with_c(out)
    python(out, (CALLERS / f"{name}_calls.py").read_text())
    ada(out, tmp_path, (CALLERS / f"{name}_calls.adb").read_text())


def test_nvidias_libraries(tmp_path):
    """One test, since the snapshot takes long to make."""
    out = tmp_path / "out"
    done = bindgen("--cuda-version", "13.0", "--with", "cublas,cufft,curand,nvrtc", "-o", out)
    assert warnings_in(done) == []
    assert_agrees_with_c(out, layers=ALL_LAYERS)

    roles = {param["name"]: param["role"] for param in entries(out)["cublasCaxpy"]["params"]}
    assert roles == {
        "handle": "value",
        "n": "value",
        "alpha": "in",
        "x": "memory",
        "incx": "value",
        "y": "memory",
        "incy": "value",
    }
    assert manifest(out)["raw_pointers"] == {"nvrtcGetSupportedArchs": ["supportedArchs"]}

    nvrtc_folder = wheels.unpacked(wheels.pins_of("13.0")["nvrtc"]) / "nvidia/cu13/lib"
    python(out, (CALLERS / "nvidia_calls.py").read_text(), env={"LD_LIBRARY_PATH": nvrtc_folder})
