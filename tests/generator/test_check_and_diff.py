"""Guarding a snapshot, and saying what an upgrade changes."""

import json
import re
import shlex
import shutil
import tomllib

import pytest
from helpers import CUDA_13, ROOT, bind, bindgen, contents, manifest, refusal, write

OLD = ROOT / "generated/cuda-12.9"
RULES = '[[rule]]\nmatch = { name = "g" }\nexclude = true\n'


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"lib.h": "long f(void); int g(void);"}, "The headers changed: lib.h"),
        ({"my.toml": RULES.replace('"g"', '"f"')}, "The rules changed: ../my.toml"),
        ({"out/ada/thin/lib_h.ads": "package lib_h is end;"}, "Edited by hand: ada/thin/lib_h.ads"),
        (None, "The generator changed: bindgen 0.1 is now"),
    ],
)
def test_check_says_what_moved_and_writes_nothing(tmp_path, change, text):
    out = bind(write(tmp_path, {"my.toml": RULES}), "int f(void); int g(void);", None, "--rules", "my.toml")
    bindgen("check", out)
    write(tmp_path, change or {"out/manifest.json": json.dumps(manifest(out) | {"generator": "bindgen 0.1"})})
    before = contents(tmp_path)
    report = bindgen("check", out, status=1).stdout
    assert text in report and len(report.splitlines()) < 70 and contents(tmp_path) == before


def test_a_newer_manifest_is_refused_by_name(tmp_path):
    out = bind(tmp_path, "int f(void);")
    write(out, {"manifest.json": json.dumps(manifest(out) | {"format": 7})})
    for command in (
        ["check", out],
        ["verify", out],
        ["diff", out, out],
        ["--header", tmp_path / "lib.h", "-o", out],
    ):
        assert "has format 7" in refusal(*command)


def test_diff_finds_what_cuda_13_broke():
    changes = {
        (c["kind"], c["name"]): c
        for c in json.loads(bindgen("diff", OLD, "13.0", "--format", "json").stdout)["changes"]
    }
    for key, detail in (
        (("function", "cudaMemAdvise"), "int -> struct cudaMemLocation"),
        (
            ("function", "cudaGetDeviceProperties"),
            "symbol cudaGetDeviceProperties_v2 -> cudaGetDeviceProperties",
        ),
        (("record", "struct cudaDeviceProp"), "layout"),
        (("record", "struct CUtensorMap_st"), "alignment 64 -> 128"),
    ):
        assert changes[key]["impact"] == "abi" and detail in " ".join(changes[key]["details"])
    assert changes["function", "cudaThreadExit"]["change"] == "removed"
    assert changes["typedef", "double4_32a"]["impact"] == "compatible"
    assert changes["typedef", "double4"]["change"] == "deprecated"


def test_diff_formats_and_exit_status(tmp_path):
    assert (
        "### Breaking the ABI"
        in bindgen("diff", OLD, CUDA_13, "--format", "markdown", "--fail-on", "abi", status=1).stdout
    )
    assert "no changes" in bindgen("diff", CUDA_13, CUDA_13, "--fail-on", "any").stdout
    old, new = bind(tmp_path / "a", "int f(void);"), bind(tmp_path / "b", "int f(void); int g(void);")
    assert "+ function g" in bindgen("diff", old, new, "--fail-on", "breaking").stdout
    bindgen("diff", new, old, "--fail-on", "source", status=1)


@pytest.mark.parametrize("file", ["bindgen.toml", "pyproject.toml"])
def test_a_bare_command_follows_the_settings(tmp_path, file):
    settings = (
        "[tool.bindgen]\n" * (file == "pyproject.toml")
        + 'cuda-version = "12.9"\nonly = ["cuInit"]\noutput = "api"\n'
    )
    write(tmp_path, {file: settings, "sub/keep": ""})
    bindgen(cwd=tmp_path / "sub")
    assert (
        manifest(tmp_path / "api")["cuda_version"] == "12.9"
        and "up to date" in bindgen("check", cwd=tmp_path).stdout
    )
    write(tmp_path, {file: settings.replace("12.9", "13.0")})
    assert "The settings changed" in bindgen("check", cwd=tmp_path, status=1).stdout
    write(tmp_path, {file: settings + "ouput = 1\n"})
    assert re.search(rf"{file}:\d: unknown key 'ouput'. Did you mean 'output'", refusal(cwd=tmp_path))


def test_the_commands_of_the_documented_job_and_hook(tmp_path):
    manual = (ROOT / "docs/snapshots.md").read_text()
    settings = re.search(r"```toml\n(.*?)```", manual, re.S)[1]
    commands = re.findall(r"^\s*(?:- run|entry): bindgen (.*)", manual, re.M)
    assert len(commands) == 4
    bindgen(cwd=write(tmp_path, {"bindgen.toml": settings, "cuda-rules.toml": "format = 1\n"}))
    for command in commands:
        bindgen(*shlex.split(command.partition(" >")[0]), cwd=tmp_path)
    write(tmp_path / tomllib.loads(settings)["output"], {"ada/thin/cuda_h.ads": ""})
    bindgen(*shlex.split(commands[-1]), cwd=tmp_path, status=1)


def test_what_format_1_stored_still_opens(tmp_path):
    """These fixtures never change. A later format comes with fixtures of its own."""
    project = shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "project")
    stored = shutil.copytree(project / "snapshot", project / "as-stored")
    assert bindgen("verify", stored).stdout.startswith("0 mismatches")
    assert "Shelf.Api.Add" in bindgen("explain", "shelf_add", stored).stdout
    assert "warning" not in bindgen(cwd=project).stderr
    bindgen("check", cwd=project)
    bindgen("diff", stored, project / "snapshot", "--fail-on", "breaking")
