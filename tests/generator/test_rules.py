"""Rule files: each action, each role on a real call, and each way of getting them wrong."""

import re

import pytest
from helpers import (
    ALL_LAYERS,
    CUDA_13,
    ROOT,
    ada,
    assert_agrees_with_c,
    bind,
    bindgen,
    entries,
    error_of,
    generated_code,
    mypy,
    python,
    warnings_in,
    write,
)

# The manual shows a file as its name in backquotes, a colon, and then a block of code.
FILE_IN_THE_MANUAL = re.compile(r"^`([\w.]+)`:\n\n```\w+\n(.*?)```", re.MULTILINE | re.DOTALL)
EXAMPLE = dict(FILE_IN_THE_MANUAL.findall((ROOT / "docs/rules.md").read_text()))

SHELF_LIBRARY = """\
#include <stdio.h>
#include <string.h>

struct shelf {
    int count;
    int weights[8];
} only;

const char *shelf_explain(shelf_status status) {
    return "no such shelf";
}

shelf_status shelf_open(const char *name, shelf_t *made) {
    *made = &only;
    return strcmp(name, "a") == 0 ? SHELF_OK : SHELF_MISSING;
}

shelf_status shelf_add(shelf_t shelf, const int *weights, int count) {
    memcpy(shelf->weights + shelf->count, weights, count * sizeof *weights);
    shelf->count += count;
    return SHELF_OK;
}

shelf_status shelf_list(shelf_t shelf, int *weights, int *count) {
    if (weights) {
        memcpy(weights, shelf->weights, *count * sizeof *weights);
    }
    *count = shelf->count;
    return SHELF_OK;
}

shelf_status shelf_label(shelf_t shelf, char *text, int size) {
    snprintf(text, size, "%d items", shelf->count);
    return SHELF_OK;
}
"""


def bind_example(folder, rules=EXAMPLE["shelf.toml"]):
    write(folder, {"shelf.toml": rules})
    return bind(folder, EXAMPLE["shelf.h"], SHELF_LIBRARY, "--name", "shelf", "--rules", "shelf.toml")


def line_of_rule(rules, text):
    """The number of the line at which the rule that holds this text starts."""
    start = rules.rindex("[[rule]]", 0, rules.index(text))
    return rules.count("\n", 0, start) + 1


# The manual's example


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return bind_example(tmp_path_factory.mktemp("example"))


def test_the_worked_example_in_python(example, tmp_path):
    assert python(example, EXAMPLE["main.py"]).stdout.splitlines() == [
        "[3, 4] 2 items",
        "shelf_open: no such shelf (SHELF_MISSING, 1)",
    ]
    write(tmp_path, {"main.py": EXAMPLE["main.py"]})
    assert mypy(example, tmp_path, "main.py").stdout == "Success: no issues found in 1 source file\n"


def test_the_worked_example_in_ada(example, tmp_path):
    assert ada(example, tmp_path, EXAMPLE["main.adb"]).stdout.splitlines() == [
        "2 items",
        "shelf_open: no such shelf (code 1)",
    ]


def test_the_worked_example_is_explained(example):
    line_of_prefix = line_of_rule(EXAMPLE["shelf.toml"], "prefix = ")
    line_of_roles = line_of_rule(EXAMPLE["shelf.toml"], 'role = "array"')
    _layers, _, decisions = bindgen("explain", "shelf_add", example).stdout.partition("Decisions:\n")
    assert decisions.splitlines() == [
        f"    prefix: ../shelf.toml:{line_of_prefix}",
        "    shelf: role value: no rule decides it",
        f"    weights: role array: ../shelf.toml:{line_of_roles}",
        f"    weights: length count: ../shelf.toml:{line_of_roles}",
        "    count: role length: it counts another parameter",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_the_way_of_saving_makes_no_difference(example, tmp_path, encoding):
    rules = "# café\n" + EXAMPLE["shelf.toml"]
    saved = rules.replace("\n", "\r\n").encode(encoding)
    assert generated_code(bind_example(tmp_path / "é b", saved)) == generated_code(example)


# A user's rules

RULES_FOR_CUDA = """\
[[rule]]
match = { kind = "function", name = "cu.*" }
exclude = true

[[rule]]
match = { kind = "function", name = ["cuMemAlloc", "cudaStreamGetFlags", "cudaMemcpy3D"] }
include = true

[[rule]]
match = { name = "cuMemAlloc" }
rename = "Reserve"
package = "Memory"

[[rule]]
since = "12.0"
match = { name = "cudaStreamGetFlags" }
params.flags = { role = "out", type = "cudaMemcpyKind" }

[[rule]]
match = { kind = "enum", name = "cudaMemcpyKind" }
flags = true

[[rule]]
before = "12.0"
match = { name = "cudaGone" }
exclude = true

[[rule]]
match = { name = "cudaMisspelt" }
exclude = true
"""


def test_a_users_rules_come_after_the_built_in_ones(tmp_path):
    """One test, since the snapshot takes long to make."""
    out = tmp_path / "out"
    write(tmp_path, {"my.toml": RULES_FOR_CUDA})
    done = bindgen("--cuda-version", "13.0", "--rules", "my.toml", "-o", "out", cwd=tmp_path)

    # Not of cudaGone, whose rule is for other versions.
    line = line_of_rule(RULES_FOR_CUDA, "cudaMisspelt")
    assert warnings_in(done) == [f"warning: {tmp_path}/my.toml:{line}: this rule matches nothing"]

    found = entries(out)
    assert found["cuInit"]["skipped"] == "a rule excludes it"
    assert found["cuMemAlloc"]["host"] == "CUDA.Memory.Reserve"

    ada_words = " ".join((out / "ada/host/cuda-runtime_api.ads").read_text().split())
    assert (
        "procedure Stream_Get_Flags (H_Stream : Driver_Types.Stream_T; Flags : out Driver_Types.Memcpy_Kind)"
        in ada_words
    )
    assert (
        "class MemcpyKind(_in.Flags):" in (out / "python/cuda_ctypes/runtime_api.py").read_text().splitlines()
    )
    assert_agrees_with_c(out, layers=ALL_LAYERS)


def rule(name, action):
    """The action is on line 3."""
    return f'[[rule]]\nmatch = {{ name = "{name}" }}\n{action}'


# On the long name, a pattern with nested repetition takes exponential time to fail.
HEADER_FOR_WRONG_RULES = f"""\
void f(const int *x, int n);
void {"a" * 60}(void);
"""


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        pytest.param(
            rule("f", 'renme = "G"'),
            "my.toml:3: unknown key 'renme'. Did you mean 'rename'?",
            id="unknown key",
        ),
        pytest.param(
            rule("f", 'params.x.role = "otu"'),
            "my.toml:3: 'otu' is no valid role. Did you mean 'out'?",
            id="unknown role",
        ),
        pytest.param(
            rule("f", 'params.x.role = "out"'),
            "my.toml:1: parameter x of f is const int *, but role 'out' writes to it.",
            id="role that does not fit",
        ),
        pytest.param(
            rule("f", 'params.x = { role = "array", length = "m" }'),
            "my.toml:1: f has no parameter 'm'. Did you mean 'n'?",
            id="unknown length",
        ),
        pytest.param(
            rule("f", 'params.n.type = "long"'),
            "my.toml:1: parameter n of f is int, which C stores and passes otherwise than long. "
            "Choose a type of the same size and kind.",
            id="type of another size",
        ),
        pytest.param(
            rule("f(", "exclude = true"),
            "my.toml:1: a pattern is not a valid regular expression: "
            "missing ), unterminated subpattern at position 1.",
            id="invalid pattern",
        ),
        pytest.param(
            rule("(a+)+b", "exclude = true"),
            "my.toml:1: a pattern took more than 2 s to match. Remove nested repetition such as (a+)+ from it.",
            id="slow pattern",
        ),
        pytest.param(
            'include = ["my.toml"]',
            "my.toml:1: the includes form a cycle: my.toml -> my.toml. Remove one of them.",
            id="cycle of includes",
        ),
        pytest.param(
            "format = 2",
            "my.toml:1: format 2 is newer than this bindgen's 1. Upgrade bindgen.",
            id="newer format",
        ),
        pytest.param(
            "[[rule]\n",
            "my.toml is not valid TOML: Expected ']]' at the end of an array declaration (at line 1, column 7). "
            "Fix the syntax there.",
            id="not TOML",
        ),
    ],
)
def test_a_wrong_rule_names_its_place(tmp_path, rules, message):
    write(tmp_path, {"my.toml": rules, "lib.h": HEADER_FOR_WRONG_RULES})
    error = error_of("--header", "lib.h", "--rules", "my.toml", "-o", "out", cwd=tmp_path)
    assert error == f"{tmp_path}/{message}"


# The built-in rules

# Functions whose roles are easy to get wrong. Each parameter that is not here is passed by value.
KNOWN_TRAPS = {
    "cuLaunchKernel": {"kernelParams": "arguments", "extra": "array"},
    "cuModuleLoadDataEx": {
        "module": "result",
        "image": "memory",
        "numOptions": "length",
        "options": "array",
        "optionValues": "array",
    },
    "cuMemcpyBatchAsync": {
        "dsts": "array",
        "srcs": "array",
        "sizes": "array",
        "count": "length",
        "attrs": "array",
        "attrsIdxs": "array",
        "numAttrs": "length",
    },
    "cuGraphGetEdges": {
        "from": "count-then-fill",
        "to": "count-then-fill",
        "edgeData": "count-then-fill",
        "numEdges": "filled",
    },
    "cuDeviceGetName": {"name": "string buffer", "len": "length"},
    "cudaGraphAddNode": {
        "pGraphNode": "result",
        "pDependencies": "array",
        "dependencyData": "array",
        "numDependencies": "length",
        "nodeParams": "in out",
    },
    "cuCoredumpGetAttribute": {"value": "memory", "size": "in out"},
}


@pytest.mark.parametrize("function", KNOWN_TRAPS)
def test_known_traps(function):
    params = entries(CUDA_13)[function]["params"]
    roles = {param["name"]: param["role"] for param in params if param["role"] != "value"}
    assert roles == KNOWN_TRAPS[function]


EXPLANATION = """\
function cudaDeviceGetPCIBusId (cuda_runtime_api.h)
    cudaError_t cudaDeviceGetPCIBusId(char *pciBusId, int len, int device);
    symbol: cudaDeviceGetPCIBusId
Thin Ada: cuda_runtime_api_h.cudaDeviceGetPCIBusId
    function cudaDeviceGetPCIBusId
      (pciBusId : Interfaces.C.Strings.chars_ptr;
       len      : int;
       device   : int) return driver_types_h.cudaError_t
    with Import, Convention => C, External_Name => "cudaDeviceGetPCIBusId";
Python mirror: cuda_ctypes.runtime.cudaDeviceGetPCIBusId
    def cudaDeviceGetPCIBusId(
        pciBusId: _rt.Text,
        len: int | _ct.c_int,
        device: int | _ct.c_int,
        /,
    ) -> int: ...
Idiomatic Ada: CUDA.Runtime_Api.Device_Get_PCI_Bus_Id
    function Device_Get_PCI_Bus_Id
      (Device   : Device_T;
       Capacity : Positive := 32) return String
    with Inline;
Idiomatic Python: cuda_ctypes.runtime_api.device_get_pci_bus_id
    def device_get_pci_bus_id(device: int, capacity: int = 32) -> _b.str:
Decisions:
    prefix: builtin:cuda/runtime.toml:LINE
    alias: builtin:cuda/uwrap.toml:LINE
    pciBusId: role string buffer: builtin:cuda/roles.toml:LINE
    pciBusId: length len: builtin:cuda/roles.toml:LINE
    pciBusId: capacity: builtin:cuda/roles.toml:LINE
    len: role length: it counts another parameter
    device: role value: no rule decides it
    device: type: builtin:cuda/runtime.toml:LINE
"""


def test_explain_shows_each_layer_and_rule():
    explanation = bindgen("explain", "cudaDeviceGetPCIBusId", CUDA_13).stdout
    assert re.sub(r"\.toml:\d+", ".toml:LINE", explanation) == EXPLANATION


def test_explain_suggests_a_near_name():
    assert error_of("explain", "cudaMaloc", CUDA_13) == (
        "the snapshot has no declaration 'cudaMaloc'. Give its C name. Did you mean 'cudaMalloc'?"
    )


def test_uwraps_spelling_is_kept_as_a_renaming():
    words = " ".join((CUDA_13 / "ada/host/cuda-runtime_api.ads").read_text().split())
    assert (
        "function Device_Get_PCIBus_Id (Device : Device_T; Capacity : Positive := 32) return String "
        "renames Device_Get_PCI_Bus_Id;"
    ) in words
