"""Rule files: each action, each role on a real call, and each way of getting them wrong."""

import re

import pytest
from helpers import (
    CUDA_13,
    ROOT,
    ada,
    bind,
    bindgen,
    contents,
    entries,
    manifest,
    mypy,
    python,
    refusal,
    write,
)

EXAMPLE = dict(
    re.findall(r"^`([\w.]+)`:\n\n```\w+\n(.*?)```", (ROOT / "docs/rules.md").read_text(), re.M | re.S)
)
SOURCE = """#include <stdio.h>
#include <string.h>
struct shelf { int count, weights[8]; } only;
shelf_status shelf_open(const char *name, shelf_t *made) { return *made = &only, strcmp(name, "a") ? SHELF_MISSING : SHELF_OK; }
const char *shelf_explain(shelf_status status) { return "no such shelf"; }
shelf_status shelf_add(shelf_t s, const int *weights, int count) { while (count--) s->weights[s->count++] = *weights++; return 0; }
shelf_status shelf_list(shelf_t s, int *weights, int *count) { if (weights) memcpy(weights, s->weights, 4 * *count); return *count = s->count, 0; }
shelf_status shelf_label(shelf_t s, char *text, int size) { return snprintf(text, size, "%d items", s->count), 0; }
"""


def example(folder, rules=EXAMPLE["shelf.toml"]):
    return bind(
        write(folder, {"shelf.toml": rules}),
        EXAMPLE["shelf.h"],
        SOURCE,
        "--name",
        "shelf",
        "--rules",
        "shelf.toml",
    )


def test_the_worked_example_of_the_manual(tmp_path):
    out = example(tmp_path)
    assert (
        python(out, EXAMPLE["main.py"]).stdout
        == "[3, 4] 2 items\nshelf_open: no such shelf (SHELF_MISSING, 1)\n"
    )
    mypy(out, write(tmp_path, {"main.py": EXAMPLE["main.py"]}), "main.py")
    assert ada(out, tmp_path, EXAMPLE["main.adb"]).stdout == "2 items\nshelf_open: no such shelf (code 1)\n"
    assert re.search(
        r"weights: role array: \.\./shelf\.toml:\d+", bindgen("explain", "shelf_add", out).stdout
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "utf-16"])
def test_the_way_of_saving_makes_no_difference(tmp_path, encoding):
    saved = ("# caf\xe9\n" + EXAMPLE["shelf.toml"]).replace("\n", "\r\n").encode(encoding)
    plain, other = (
        contents(example(tmp_path / name, rules))
        for name, rules in (("a", EXAMPLE["shelf.toml"]), ("\xe9 b", saved))
    )
    assert plain.pop("manifest.json") and other.pop("manifest.json") and plain == other


def test_a_users_rules_come_after_the_built_in_ones(tmp_path):
    rules = """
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
    done = bindgen(
        "--cuda-version", "13.0", "--rules", "my.toml", "-o", "out", cwd=write(tmp_path, {"my.toml": rules})
    )
    assert re.findall(r"my.toml:(\d+): this rule matches nothing", done.stderr) == ["23"]
    found = entries(tmp_path / "out")
    assert (
        found["cuMemAlloc"]["host"] == "CUDA.Memory.Reserve"
        and found["cuInit"]["skipped"] == "a rule excludes it"
    )
    assert (
        "Flags    : out Driver_Types.Memcpy_Kind"
        in (tmp_path / "out/ada/host/cuda-runtime_api.ads").read_text()
    )
    assert "class MemcpyKind(_in.Flags)" in (tmp_path / "out/python/cuda_ctypes/runtime_api.py").read_text()
    assert bindgen("verify", tmp_path / "out").stdout.startswith("0 mismatches")


@pytest.mark.parametrize(
    ("rules", "texts"),
    [
        ('[[rule]]\nmatch = { name = "f" }\nrenme = "G"', ["my.toml:3", "unknown key 'renme'", "'rename'"]),
        ('[[rule]]\nmatch = { name = "f" }\nparams.x.role = "otu"', ["my.toml:3", "Did you mean 'out'"]),
        (
            '[[rule]]\nmatch = { name = "f" }\nparams.x.role = "out"',
            ["my.toml:1", "const int *", "writes to it"],
        ),
        (
            '[[rule]]\nmatch = { name = "f" }\nparams.x = { role = "array", length = "m" }',
            ["no parameter 'm'"],
        ),
        ('[[rule]]\nmatch = { name = "f" }\nparams.n.type = "long"', ["same size"]),
        ('[[rule]]\nmatch = { name = "f(" }\nexclude = true', ["my.toml:1", "regular expression"]),
        ('[[rule]]\nmatch = { name = "(a+)+b" }\nexclude = true', ["my.toml:1", "nested repetition"]),
        ('include = ["my.toml"]', ["cycle"]),
        ("format = 2", ["format 2", "Upgrade"]),
        ("[[rule]\n", ["not valid TOML", "line 1"]),
    ],
)
def test_a_wrong_rule_names_its_place(tmp_path, rules, texts):
    write(tmp_path, {"my.toml": rules, "lib.h": f"void f(const int *x, int n);\nvoid {'a' * 60}(void);"})
    message = refusal("--header", "lib.h", "--rules", "my.toml", "-o", "out", cwd=tmp_path)
    assert all(text in message for text in texts)


@pytest.mark.parametrize(
    ("function", "roles"),
    [
        ("cuLaunchKernel", {"kernelParams": "arguments"}),
        ("cuModuleLoadDataEx", {"options": "array", "optionValues": "array", "numOptions": "length"}),
        ("cuMemcpyBatchAsync", {"srcs": "array", "dsts": "array", "count": "length"}),
        (
            "cuGraphGetEdges",
            {"from": "count-then-fill", "to": "count-then-fill", "edgeData": "count-then-fill"},
        ),
        ("cuDeviceGetName", {"name": "string buffer", "len": "length"}),
        (
            "cudaGraphAddNode",
            {"pDependencies": "array", "dependencyData": "array", "numDependencies": "length"},
        ),
        ("cuCoredumpGetAttribute", {"size": "in out"}),
    ],
)
def test_known_traps(function, roles):
    found = {param["name"]: param["role"] for param in entries(CUDA_13)[function]["params"]}
    assert {name: found[name] for name in roles} == roles


def test_explain_shows_each_layer_and_rule():
    text = bindgen("explain", "cudaDeviceGetPCIBusId", CUDA_13).stdout
    for part in (
        "char *pciBusId",
        "CUDA.Runtime_Api.Device_Get_PCI_Bus_Id",
        "def device_get_pci_bus_id",
        "builtin:cuda/roles.toml:",
    ):
        assert part in text
    assert "Device_Get_PCIBus_Id" in (CUDA_13 / "ada/host/cuda-runtime_api.ads").read_text()
    assert "Did you mean 'cudaMalloc'" in refusal("explain", "cudaMaloc", CUDA_13)
    assert manifest(CUDA_13)["raw_pointers"] == {}
