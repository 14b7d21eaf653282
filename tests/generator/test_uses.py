"""Defaults, null pointers, failures and sets of bits: the uses of a function that go beyond a plain call."""

from pathlib import Path

import pytest
from helpers import (
    ALL_LAYERS,
    CUDA_13,
    ada,
    assert_agrees_with_c,
    bind,
    bindgen,
    entries,
    error_of,
    mypy,
    python,
    run,
    write,
)

LIBRARY = Path(__file__).with_name("uses")
HEADER = (LIBRARY / "lib.h").read_text()

PRELUDE = """
import ctypes, pickle
import lib
from lib import api, errors

def raised(function, *arguments):
    try:
        function(*arguments)
    except Exception as error:
        return error

def outcome(expression):
    try:
        return repr(eval(expression))
    except Exception as error:
        return f"{type(error).__name__}: {error}"

def visited(prototype):
    seen = []
    api.visit_with(prototype(lambda *given: seen.append(len(given))), None)
    return seen

Mode = api.Mode
"""

# In this order, since the library keeps its last error and its mode.
IN_PYTHON = {
    "api.defaults()": "432",
    # Null pointers
    "api.split(2)": "([10, 11], 1)",
    "api.split(None), api.split(0)": "(([10, 11, 12], 0), ([10, 11, 12], 0))",
    "api.split_query(), api.split_no_rest(9)": "(3, [10, 11, 12])",
    "api.dump(2), api.dump(), api.dump_all()": "((5, 3), (None, 5), 5)",
    "api.visit_nothing()": "1",
    # Failures
    "raised(api.update, 1, (2,)).why": "<Reason.SIZE: 2>",
    "raised(api.update, 1, (2,)).outputs['where'].index": "42",
    "raised(api.update, 1, (2,)).made": "AttributeError: 'BAD' object has no attribute 'made'",
    "len(raised(api.fail_with, 1).outputs)": "0",
    "pickle.loads(pickle.dumps(raised(api.update, 1, (2,)))).code": "1",
    # The last error
    "raised(api.fail_with, 1).code, api.peek_error()": "(1, <Status.OK: 0>)",
    "api.is_good(1), api.peek_error()": "(False, <Status.OK: 0>)",
    "lib.fail_with(1), api.is_ready(3), raised(api.fail_with, 3).code": "(1, False, 3)",
    "api.peek_error(), api.take_error()": "(<Status.BAD: 1>, <Status.BAD: 1>)",
    # Combinations
    "api.set_mode(Mode.FASTEST | Mode.EXACT), int(api.get_mode())": "(None, 19)",
    "bool(api.get_mode() & Mode.EXACT), bool(api.get_mode() & Mode.WIDE)": "(True, False)",
    "api.get_mode() & ~Mode.EXACT, len(Mode)": "(<Mode.FASTEST: 3>, 6)",
    # Room
    "api.sizes()": "9",
    "api.growing(), api.listed()": "([1, 2, 3, 4], [1, 2, 3, 4])",
    "api.never_enough()": "TOO_SMALL: never_enough: failed (TOO_SMALL, 2)",
    # Arrays
    "api.strides([8], []), api.strides([8], None), api.strides([8, 8], [5])": "(10, 10, 25)",
    "api.strides([8, 8], None)": "ValueError: steps has 0 elements, but needs 1",
    "api.gaps([8], []), api.gaps([8, 8], [5])": "(-1, 25)",
    "api.pair(None)": "ValueError: two has 0 elements, but needs 2",
    "api.either(), api.either([1, 2], [3, 4])": "(0, 211)",
    "api.either([1, 2], []), api.either([], [1, 2]), api.either(None, [1, 2])": "(210, 201, 201)",
    "api.either([1, 2], [1, 2, 4])": "ValueError: b has 3 elements, but needs 2",
    "api.both(), api.both([1, 2], [3, 4])": "(0, 211)",
    "api.both([1, 2])": "ValueError: values has 0 elements, but needs 2",
    "api.both(None, [1, 2])": "ValueError: values has 2 elements, but needs 0",
    "api.up_to_zero([1, 2, 4, 8]), api.up_to_zero([])": "(15, 0)",
    # Tuples for records
    "api.depth_of((-32768, (255, 0), (-5,), 7))": "-5",
    "api.depth_of((32768,))": "OverflowError: spot.x is 32768, which its C type cannot hold",
    "api.depth_of((0, (1, 256)))": "OverflowError: spot.tags[1] is 256, which its C type cannot hold",
    "api.depth_of((0, (), (2**32,)))": f"OverflowError: spot.inner.depth is {2**32}, which its C type cannot hold",
    "api.depth_of((0, (), (), 8))": "OverflowError: spot.low is 8, which its C type cannot hold",
    # Function pointers of other classes
    "visited(ctypes.CFUNCTYPE(None, ctypes.c_char_p))": "[1]",
    "api.visit_with(ctypes.CDLL(None).free, None)": "None",
    "visited(ctypes.CFUNCTYPE(None, ctypes.c_double))": (
        "TypeError: this function pointer is (c_double) -> None, but the callback is (c_void_p) -> None. "
        "Pass the Python function itself"
    ),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("uses")
    return bind(folder, HEADER, (LIBRARY / "lib.c").read_text(), "--rules", LIBRARY / "lib.toml")


def test_each_use_in_python(out):
    script = f"{PRELUDE}\nfor expression in {list(IN_PYTHON)!r}: print(outcome(expression))"
    outcomes = python(out, script).stdout.splitlines()
    assert dict(zip(IN_PYTHON, outcomes, strict=True)) == IN_PYTHON


def test_each_use_in_ada(out, tmp_path):
    assert ada(out, tmp_path, (LIBRARY / "main.adb").read_text(), "-O2").stdout.splitlines() == [
        "get_mode gave a combination of values: call the wrapper whose name ends in _Bits",
        "ok",
    ]


def test_the_python_is_typed(out, tmp_path):
    assert mypy(out, tmp_path, "-p", "lib").stdout.startswith("Success")


def test_verify_agrees(out):
    assert_agrees_with_c(out, layers=ALL_LAYERS)


def test_the_manifest_has_the_value_of_a_named_default(out):
    assert [each["given"]["default"] for each in entries(out)["defaults"]["params"]] == [4, 3, 2]


def test_explain_names_the_rule_of_each_form(out):
    explanation = bindgen("explain", "split", out).stdout
    assert "forms.query" in explanation
    assert "forms.no_rest" in explanation


# From NVIDIA's documentation. CUDA refuses 0 for each of these.
CUDAS_DEFAULTS = {
    "cudaMallocManaged": ("flags", 1),
    "cuMemAllocManaged": ("flags", 1),
    "cudaStreamAttachMemAsync": ("flags", 4),
    "cuStreamAttachMemAsync": ("flags", 4),
    "cudaUserObjectCreate": ("flags", 1),
    "cuUserObjectCreate": ("flags", 1),
    "cuGreenCtxCreate": ("flags", 1),
    "cuGreenCtxStreamCreate": ("flags", 1),
    "cudaMemcpyBatchAsync": ("stream", 2),
    "cuMemcpy3DBatchAsync": ("hStream", 2),
    "cudaMemDiscardAndPrefetchBatchAsync": ("stream", 2),
}


def test_cuda_has_the_documented_defaults():
    declared = entries(CUDA_13)
    found = {}
    for function, (name, _) in CUDAS_DEFAULTS.items():
        [parameter] = [each for each in declared[function]["params"] if each["name"] == name]
        found[function] = (name, parameter["given"]["default"])
    assert found == CUDAS_DEFAULTS


FAILING_RUNTIME = """
static int last_error;
int cudaRuntimeGetVersion(int *version) { return *version = 13000, 0; }
const char *cudaGetErrorString(int code) { return "failed"; }
int cudaPeekAtLastError(void) { return last_error; }
int cudaGetLastError(void) { const int taken = last_error; last_error = 0; return taken; }
int cudaGraphExecUpdate(void *executable, void *graph, int *result) { return *result = 2, last_error = 910; }
"""
FAILING_UPDATE = """
from cuda_ctypes import errors, runtime_api
try:
    runtime_api.graph_exec_update(1, 2)
except errors.cudaErrorGraphExecUpdateFailure as error:
    print(error.result_info.result, runtime_api.peek_at_last_error().name)
"""


def test_a_failure_of_the_runtime_is_explained_and_then_forgotten(tmp_path):
    write(tmp_path, {"runtime.c": FAILING_RUNTIME})
    run("gcc", "-shared", "-fPIC", "runtime.c", "-o", "libruntime.so", cwd=tmp_path)
    environment = {"CUDA_CTYPES_RUNTIME_LIBRARY": tmp_path / "libruntime.so"}
    assert python(CUDA_13, FAILING_UPDATE, env=environment).stdout == "2 SUCCESS\n"


def rule(name, keys):
    return f'[[rule]]\nmatch = {{ name = "{name}" }}\n{keys}\n[errors]\ntype = "status"'


MISFITS = {
    rule("defaults", 'params.flags.default = "SHARE"'): (
        "the headers have no integer constant 'SHARE'. Did you mean 'SHARED'?"
    ),
    rule("defaults", 'params.how.default = "SIZE"'): (
        "parameter how of defaults is mode, which cannot have the default SIZE. Name one of its own enumerators."
    ),
    rule("defaults", 'params.queue.default = "SHARED"'): (
        "parameter queue of defaults is queue_t, which cannot have the default SHARED. "
        "Name a constant of that type."
    ),
    rule("split", 'forms.query.part.role = "null"'): "split has no parameter 'part'. Did you mean 'parts'?",
    rule("poll", 'forms.query.code.role = "null"'): (
        "parameter code of poll is int, but role 'null' needs a pointer."
    ),
    rule("pair", 'params.two = { role = "array" }\nforms.x.two.rename = "three"'): (
        "a form cannot change 'rename'. Write params.two.rename."
    ),
    rule("visit_with", 'params.argument = { role = "out", type = "int", on_failure = true }'): (
        "visit_with never raises, so 'on_failure' means nothing. "
        "Remove it, or name the function's error type under [errors]."
    ),
    '[errors]\ntype = "status"\nclear = "poll"': (
        "'clear' must name a function like `code f(void)`, and poll is none."
    ),
}


@pytest.mark.parametrize("rules", MISFITS, ids=range(len(MISFITS)))
def test_a_misfit_is_an_error_at_its_rule(tmp_path, rules):
    write(tmp_path, {"lib.h": HEADER, "my.toml": rules})
    error = error_of("--header", "lib.h", "--rules", "my.toml", "-o", "out", cwd=tmp_path)
    assert error == f"{tmp_path}/my.toml:1: {MISFITS[rules]}"
