"""Each header of c-cases against the C compiler, with real calls where it has a library.

NAME.h opens with what a correct binding does. NAME.c is its library, which NAME_calls.py and NAME_calls.adb call.
"""

from pathlib import Path

import pytest
from helpers import IS_EVERY_BUILD, ada, assert_agrees_with_c, bindgen, manifest, python, run

CASES = Path(__file__).resolve().parent / "c-cases"
INCLUDED_BY_OTHERS = ["mutual_types_peer"]
NAMES = sorted(path.stem for path in CASES.glob("*.h") if path.stem not in INCLUDED_BY_OTHERS)
CALLED_FROM_ADA = NAMES if IS_EVERY_BUILD else NAMES[::2]

# For each case, all that no binding can hold, with the reason.
LEFT_OUT = {
    "asm_labels": {"LABEL": "the macro holds assembler code"},
    "extern_variables": {"ev_local": "it is thread-local"},
    "macro_function_alias": {"POOL_THREADED": "the macro pastes name to another token"},
    "macro_function_like": {
        "ML_VERSION": "the macro's body does not decide the type of a",
        "ML_CEIL": "the macro's body does not decide the type of n",
        "ML_PASTE": "the macro pastes a to another token",
        "ML_FIRST": "the macro takes any number of arguments",
        "ML_SWAP": "the macro changes a, or takes its address",
    },
    "macro_redefined": {
        "MR_GONE": "the header undefines the macro again",
        "MR_LIMIT": "a macro of its name hides it",
    },
    "macro_sizeof_enum": {
        "MZ_EXPORT": "the macro is an attribute",
        "MZ_OPEN": "the macro is not a constant value",
        "MZ_TYPE": "the macro stands for a type",
    },
    "macro_strings": {
        "MS_TEXT_OF": "the macro makes a string of the text of x",
        "MS_EXPAND": "the macro makes a string of the text of x",
    },
}


def left_out_of(snapshot):
    reasons = {}
    for entry in manifest(snapshot)["declarations"]:
        is_include_guard = entry["name"].endswith("_H")
        is_nameless_enum = entry["name"].startswith("enum {")
        if entry["skipped"] and not is_include_guard and not is_nameless_enum:
            reason, _, _advice = entry["skipped"].partition("; a rule")
            reasons[entry["name"]] = reason
    return reasons


@pytest.mark.parametrize("name", NAMES)
def test_case(tmp_path, name):
    out = tmp_path / "out"
    source = CASES / f"{name}.c"
    options = ["--doc-comments"]
    if source.exists():
        library = tmp_path / f"lib{name}.so"
        run("gcc", "-shared", "-fPIC", "-w", source, "-o", library)
        options += ["--library", library]
    bindgen("--header", CASES / f"{name}.h", *options, "-o", out)

    assert_agrees_with_c(out)
    assert left_out_of(out) == LEFT_OUT.get(name, {})

    with_all_warnings = run(
        "gcc", "-c", "-gnatc", "-gnatwa", "-gnat2012", *out.glob("ada/thin/*.ad?"), cwd=tmp_path
    )
    assert with_all_warnings.output == ""

    if source.exists():
        python(out, (CASES / f"{name}_calls.py").read_text())
    if source.exists() and name in CALLED_FROM_ADA:
        ada(out, tmp_path, (CASES / f"{name}_calls.adb").read_text())
