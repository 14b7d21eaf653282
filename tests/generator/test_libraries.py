"""Real libraries, verified and called from both languages."""

from pathlib import Path

import pytest
from helpers import ada, assert_agrees_with_c, bindgen, python
from sampling import sampled

CALLERS = Path(__file__).resolve().parent / "callers"
DEBIANS_LIBRARIES = {
    "zlib": ["--header", "zlib.h", "--library", "z"],
    "sqlite": ["--header", "sqlite3.h", "--library", "sqlite3"],
    "isl": ["--header", "isl/set.h", "isl/val.h", "--library", "isl", "--name", "isl"],
    "sdl": ["--header", "SDL.h", "--pkg-config", "sdl2"],
    "opencl": ["--header", "CL/cl.h", "--pkg-config", "OpenCL"],
    "libgit2": ["--header", "git2.h", "--pkg-config", "libgit2"],
    "fftw": ["--header", "fftw3.h", "--pkg-config", "fftw3"],
    "ncurses": ["--header", "curses.h", "--pkg-config", "ncurses"],
}


# ncurses stands for the large ones.
@pytest.mark.parametrize("name", sampled(DEBIANS_LIBRARIES, in_ci=["zlib", "sqlite", "fftw", "ncurses"]))
def test_debians_library(tmp_path, name):
    out = tmp_path / "out"
    bindgen(*DEBIANS_LIBRARIES[name], "-o", out)
    python(out, (CALLERS / f"{name}_calls.py").read_text())
    ada(out, tmp_path, (CALLERS / f"{name}_calls.adb").read_text())
    assert_agrees_with_c(out)
