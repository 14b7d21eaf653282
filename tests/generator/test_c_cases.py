"""Each header of c-cases against the C compiler, with real calls where it has a library."""

import pytest
from case_calls import ADA, PYTHON
from helpers import CASES, ada, bindgen, manifest, python, run

NAMES = sorted(path.stem for path in CASES.glob("*.h") if path.stem != "mutual_types_peer")
# All that no binding can hold, besides include guards.
LEFT_OUT = {
    "LABEL", "ev_local", "POOL_THREADED", "ML_VERSION", "ML_CEIL", "ML_PASTE", "ML_FIRST", "ML_SWAP", "MR_GONE",
    "MR_LIMIT", "MZ_EXPORT", "MZ_OPEN", "MZ_TYPE", "MS_TEXT_OF", "MS_EXPAND",
}  # fmt: skip


@pytest.mark.parametrize("name", NAMES)
def test_case(tmp_path, name):
    source, out, library = CASES / f"{name}.c", tmp_path / "out", tmp_path / f"lib{name}.so"
    if source.exists():
        run("gcc", "-shared", "-fPIC", "-w", source, "-o", library)
    bindgen(
        "--header",
        CASES / f"{name}.h",
        *["--library", library] * source.exists(),
        "--doc-comments",
        "-o",
        out,
    )
    assert bindgen("verify", out).stdout.startswith("0 mismatches")
    skipped = {e["name"] for e in manifest(out)["declarations"] if e["skipped"] and e["kind"] != "enum"}
    assert {each for each in skipped if not each.endswith("_H")} <= LEFT_OUT
    assert (
        run("gcc", "-c", "-gnatc", "-gnatwa", "-gnat2012", *out.glob("ada/thin/*.ad?"), cwd=tmp_path).output
        == ""
    )
    if source.exists():
        python(out, f"from ctypes import *\nimport {name} as m\n{PYTHON[name]}")
        declarations, statements, *facts = ADA[name]
        context = f"with Interfaces.C.Extensions, Interfaces.C.Strings, {name}_h; use Interfaces.C, {name}_h;"
        checks = "\n".join(f"pragma Assert ({fact});" for fact in facts)
        ada(out, tmp_path, f"{context}\nprocedure Main is {declarations}\nbegin {statements}\n{checks}\nend;")
