"""Real libraries, verified and called from both languages."""

from pathlib import Path

import pytest
from helpers import ada, assert_agrees_with_c, bindgen, python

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
