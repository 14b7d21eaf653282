"""Guarding a snapshot, and saying what an upgrade changes."""

import json
import re
import shlex
import shutil
import tomllib

import pytest
from helpers import (
    ALL_LAYERS,
    CUDA_13,
    ROOT,
    assert_agrees_with_c,
    assert_up_to_date,
    bind,
    bindgen,
    contents,
    entries,
    error_of,
    left_out_of_ci,
    manifest,
    warnings_in,
    write,
)

CUDA_12 = ROOT / "generated/cuda-12.9"
EXCLUDING = """\
[[rule]]
match = {{ name = "{name}" }}
exclude = true
"""
MOST_LINES_OF_A_REPORT = 70


def summary_of(report):
    """The lines of a report of `check` before its diffs."""
    summary, _, _diffs = report.partition("\n\n")
    return summary.splitlines()


def edit_manifest(snapshot, **values):
    write(snapshot, {"manifest.json": json.dumps(manifest(snapshot) | values)})


# bindgen check


@pytest.fixture
def current(tmp_path):
    """A snapshot that binds f, and has a rule to leave out g."""
    write(tmp_path, {"my.toml": EXCLUDING.format(name="g")})
    out = bind(tmp_path, "int f(void); int g(void);", None, "--rules", "my.toml")
    assert_up_to_date(out)
    return out


def report_on_outdated(out):
    """Also asserts what holds for every such report: it is short, gives the cure, and writes nothing."""
    before = contents(out.parent)
    report = bindgen("check", out, status=1).stdout
    assert contents(out.parent) == before
    lines = report.splitlines()
    assert len(lines) < MOST_LINES_OF_A_REPORT
    assert lines[-1] == f"To regenerate, run in {out}: bindgen --header ../lib.h --rules ../my.toml -o ."
    return report


def test_check_notices_a_changed_header(tmp_path, current):
    write(tmp_path, {"lib.h": "long f(void); int g(void);"})
    report = report_on_outdated(current)
    assert summary_of(report) == [
        f"{current} is out of date.",
        "The headers changed: lib.h.",
        "Regenerating would change ada/thin/lib_h.ads, manifest.json, python/lib/__init__.py.",
    ]
    assert "\n-   function f return int\n+   function f return long\n" in report


def test_check_notices_changed_rules(tmp_path, current):
    write(tmp_path, {"my.toml": EXCLUDING.format(name="f")})
    assert summary_of(report_on_outdated(current)) == [
        f"{current} is out of date.",
        "The rules changed: ../my.toml.",
        "Regenerating would change ada/thin/lib_h.ads, manifest.json, python/lib/__init__.py, "
        "python/lib/__init__.pyi.",
    ]


def test_check_notices_an_edit_by_hand(current):
    write(current, {"ada/thin/lib_h.ads": "package lib_h is end;"})
    assert summary_of(report_on_outdated(current)) == [
        f"{current} is out of date.",
        "Edited by hand: ada/thin/lib_h.ads.",
        "Regenerating would change ada/thin/lib_h.ads.",
    ]


def test_check_notices_another_generator(current):
    this_generator = manifest(current)["generator"]
    edit_manifest(current, generator="bindgen 0.1")
    assert summary_of(report_on_outdated(current)) == [
        f"{current} is out of date.",
        f"The generator changed: bindgen 0.1 is now {this_generator}.",
        "Regenerating would change manifest.json.",
    ]


@left_out_of_ci
def test_the_commands_of_the_documented_job_and_hook(tmp_path):
    manual = (ROOT / "docs/snapshots.md").read_text()
    settings = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    # Such as "- run: bindgen check" in the job, and "entry: bindgen check" in the hook.
    lines = re.findall(r"^\s*(?:- run|entry): bindgen (.*)", manual, re.MULTILINE)
    commands = []
    for line in lines:
        arguments, _, _redirection = line.partition(" >")
        commands.append(shlex.split(arguments))
    assert [command[0] for command in commands] == ["check", "verify", "diff", "check"]

    write(tmp_path, {"bindgen.toml": settings, "cuda-rules.toml": "format = 1\n"})
    bindgen(cwd=tmp_path)
    for command in commands:
        bindgen(*command, cwd=tmp_path)

    out = tmp_path / tomllib.loads(settings)["output"]
    write(out, {"ada/thin/cuda_h.ads": ""})
    hook = commands[-1]
    assert summary_of(bindgen(*hook, cwd=tmp_path, status=1).stdout) == [
        f"{out} is out of date.",
        "Edited by hand: ada/thin/cuda_h.ads.",
        "Regenerating would change ada/thin/cuda_h.ads.",
    ]


# bindgen diff


def test_diff_finds_what_cuda_13_broke():
    report = json.loads(bindgen("diff", CUDA_12, "13.0", "--format", "json").stdout)
    changes = {(change["kind"], change["name"]): change for change in report["changes"]}

    def verdict_on(kind, name):
        change = changes[kind, name]
        return change["change"], change["impact"], change["details"]

    assert verdict_on("function", "cudaMemAdvise") == (
        "changed",
        "abi",
        [
            "parameter location: int -> struct cudaMemLocation",
            "parameter device is now location",
            "parameter location: type Device_T -> none",
        ],
    )
    assert verdict_on("function", "cudaGetDeviceProperties") == (
        "changed",
        "abi",
        ["symbol cudaGetDeviceProperties_v2 -> cudaGetDeviceProperties"],
    )
    assert verdict_on("function", "cudaThreadExit") == (
        "removed",
        "abi",
        ["removed", "symbol cudaThreadExit is no longer declared"],
    )
    assert verdict_on("record", "struct CUtensorMap_st") == ("changed", "abi", ["alignment 64 -> 128"])
    assert verdict_on("library", "runtime") == ("changed", "abi", ["libcudart.so.12 -> libcudart.so.13"])
    assert verdict_on("enumerator", "CU_JIT_NUM_OPTIONS") == ("changed", "compatible", ["value 34 -> 35"])
    assert verdict_on("typedef", "double4_32a") == ("added", "compatible", ["added"])
    assert verdict_on("typedef", "double4") == ("deprecated", "compatible", ["deprecated"])

    change, impact, details = verdict_on("record", "struct cudaDeviceProp")
    assert (change, impact) == ("changed", "abi")
    size, *fields, layout = details
    assert size == "size 1032 -> 1008"
    assert "field clockRate removed" in fields
    assert layout == (
        "layout: fields moved: multiProcessorCount (388 -> 384), integrated (396 -> 388), "
        "canMapHostMemory (400 -> 392) and 65 more"
    )


def test_the_rules_for_cuda_name_its_sentinels_and_reserved_fields():
    newest = ROOT / "generated/cuda-13.5"
    report = json.loads(bindgen("diff", CUDA_13, newest, "--format", "json").stdout)
    impacts = {change["name"]: change["impact"] for change in report["changes"]}
    assert impacts["CUDA_VERSION"] == impacts["cudaGraphNodeTypeCount"] == "compatible"
    assert (
        impacts["struct cudaFuncAttributes"] == impacts["struct CUcheckpointRestoreArgs_st"] == "compatible"
    )
    assert impacts["CU_COREDUMP_LIGHTWEIGHT_FLAGS"] == "abi"

    declarations = entries(newest)
    assert "sentinel" not in declarations["CU_ATOMIC_OPERATION_INTEGER_MAX"]
    fields = declarations["struct cudaDeviceProp"]["fields"]
    assert [field["name"] for field in fields if field.get("reserved")] == ["reserved"]


def test_diff_as_markdown():
    report = bindgen("diff", CUDA_12, CUDA_13, "--format", "markdown", "--fail-on", "abi", status=1).stdout
    lines = report.splitlines()
    assert [line for line in lines if line.startswith(("#", "<details>"))] == [
        f"## {CUDA_12} -> {CUDA_13}: 70 breaking the ABI, 40 breaking the source, 170 compatible",
        "### Breaking the ABI (70)",
        "### Breaking the source (40)",
        "<details><summary>Compatible (170)</summary>",
    ]
    assert "| `struct CUtensorMap_st` | record | changed | `alignment 64 -> 128` |" in lines


def test_diff_of_a_snapshot_with_itself():
    report = bindgen("diff", CUDA_13, CUDA_13, "--fail-on", "any").stdout
    assert report == f"{CUDA_13} -> {CUDA_13}: no changes\n"


def test_adding_a_function_breaks_nothing_and_removing_it_does(tmp_path):
    without_g = bind(tmp_path / "without", "int f(void);")
    with_g = bind(tmp_path / "with", "int f(void); int g(void);")
    assert bindgen("diff", without_g, with_g, "--fail-on", "breaking").stdout.splitlines() == [
        f"{without_g} -> {with_g}: 0 breaking the ABI, 0 breaking the source, 1 compatible",
        "",
        "Compatible (1)",
        "  + function g: added",
    ]
    # It breaks the source too, and is listed under the worse of the two.
    assert bindgen("diff", with_g, without_g, "--fail-on", "source", status=1).stdout.splitlines() == [
        f"{with_g} -> {without_g}: 1 breaking the ABI, 0 breaking the source, 0 compatible",
        "",
        "Breaking the ABI (1)",
        "  - function g: removed",
        "      symbol g is no longer declared",
    ]


# Settings

SETTINGS = """\
cuda-version = "12.9"
only = ["cuInit"]
output = "api"
"""
each_file_of_settings = pytest.mark.parametrize(
    ("file", "settings"),
    [
        pytest.param("bindgen.toml", SETTINGS, id="bindgen.toml"),
        pytest.param("pyproject.toml", f"[tool.bindgen]\n{SETTINGS}", id="pyproject.toml"),
    ],
)


@each_file_of_settings
def test_a_bare_command_follows_the_settings(tmp_path, file, settings):
    out = tmp_path / "api"
    write(tmp_path, {file: settings})
    (tmp_path / "below").mkdir()
    bindgen(cwd=tmp_path / "below")
    assert manifest(out)["cuda_version"] == "12.9"
    assert bindgen("check", cwd=tmp_path).stdout == f"{out} is up to date.\n"

    write(tmp_path, {file: settings.replace("12.9", "13.0")})
    verdict, first_cause, *_, cure = bindgen("check", cwd=tmp_path, status=1).stdout.splitlines()
    assert verdict == f"{out} is out of date."
    assert first_cause == (
        'The settings changed: {"cuda_version": "12.9", "only": ["cuInit"]} '
        'is now {"cuda_version": "13.0", "only": ["cuInit"]}.'
    )
    assert cure == "To regenerate, run bindgen"


@each_file_of_settings
def test_a_misspelt_setting_is_refused(tmp_path, file, settings):
    write(tmp_path, {file: settings + "ouput = 1\n"})
    line = len(settings.splitlines()) + 1
    assert error_of(cwd=tmp_path) == f"{tmp_path / file}:{line}: unknown key 'ouput'. Did you mean 'output'?"


# Formats


def test_a_newer_manifest_is_refused_by_name(tmp_path):
    out = bind(tmp_path, "int f(void);")
    edit_manifest(out, format=7)
    expected = f"{out}/manifest.json has format 7, and this bindgen reads up to format 1. Upgrade bindgen."
    assert error_of("check", out) == expected
    assert error_of("verify", out) == expected
    assert error_of("diff", out, out) == expected
    assert error_of("--header", tmp_path / "lib.h", "-o", out) == expected


@pytest.fixture
def project_of_format_1(tmp_path):
    """These fixtures never change. A later format comes with fixtures of its own."""
    return shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "project")


def test_a_snapshot_of_format_1_is_verified(project_of_format_1):
    assert_agrees_with_c(project_of_format_1 / "snapshot", layers=ALL_LAYERS)


def test_a_snapshot_of_format_1_is_explained(project_of_format_1):
    explanation = bindgen("explain", "shelf_add", project_of_format_1 / "snapshot").stdout
    assert (
        "\nIdiomatic Ada: Shelf.Api.Add\n    procedure Add (Shelf : Handle; Weights : Int_Array)\n"
        in explanation
    )


def test_settings_and_rules_of_format_1_give_the_same_bindings(project_of_format_1):
    project = project_of_format_1
    out = project / "snapshot"
    as_stored = shutil.copytree(out, project / "as-stored")
    assert warnings_in(bindgen(cwd=project)) == []
    assert bindgen("check", cwd=project).stdout == f"{out} is up to date.\n"
    assert (
        bindgen("diff", as_stored, out, "--fail-on", "breaking").stdout
        == f"{as_stored} -> {out}: no changes\n"
    )
