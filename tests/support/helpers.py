"""Runs bindgen and its output as a user would: each in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CASES = ROOT / "tests/generator/c-cases"
VERSIONS = ["11.8", "12.9", "13.0", "13.5"]
CUDA_13 = ROOT / "generated/cuda-13.0"
BINDGEN = [sys.executable, "-m", "bindgen"]
DEBIAN_13 = [ROOT / ".ci/debian13"]
ROOT_BY_GNAT = {"native": [], "gnat14": DEBIAN_13}
BINDGEN_BY_GNAT = {"native": BINDGEN, "gnat14": [*DEBIAN_13, "python3", "-m", "bindgen"]}

IS_EVERY_BUILD = "BINDGEN_EVERY_BUILD" in os.environ


def gnats_in_turn(turn):
    """The one whose turn it is, for a slow test. Both, with BINDGEN_EVERY_BUILD set."""
    gnats = list(ROOT_BY_GNAT)
    return gnats if IS_EVERY_BUILD else [gnats[turn % len(gnats)]]


def run(*command, status=0, env=None, **options):
    """Returns the finished process. Its `output` is stdout and stderr together."""
    environment = (
        os.environ | {"PYTHON": sys.executable} | {key: str(value) for key, value in (env or {}).items()}
    )
    done = subprocess.run(
        list(map(str, command)), env=environment, capture_output=True, text=True, errors="replace", **options
    )
    done.output = done.stdout + done.stderr
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{done.output[-4000:]}"
    return done


def bindgen(*arguments, **options):
    done = run(*BINDGEN, *arguments, **options)
    assert "Traceback" not in done.stderr
    return done


def refusal(*arguments, status=2, **options):
    return bindgen(*arguments, status=status, **options).stderr


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


def manifest(snapshot):
    return json.loads((snapshot / "manifest.json").read_text())


def entries(snapshot):
    return {entry["name"]: entry for entry in manifest(snapshot)["declarations"]}


def bind(folder, header, source=None, *arguments):
    """Binds lib.h into folder/out, on a library built from `source` if there is one."""
    write(folder, {"lib.h": header})
    if source:
        write(folder, {"lib.c": f'#include "lib.h"\n{source}'})
        run("gcc", "-shared", "-fPIC", "-w", "lib.c", "-o", "liblib.so", cwd=folder)
        arguments = (*arguments, "--library", "./liblib.so")
    bindgen("--header", "lib.h", *arguments, "-o", "out", cwd=folder)
    return folder / "out"


def python(snapshot, code, env=None, **options):
    environment = {"PYTHONPATH": snapshot / "python", "PYTHONDONTWRITEBYTECODE": 1} | (env or {})
    return run(sys.executable, "-c", code, env=environment, **options)


def ada(snapshot, folder, source, *switches, **options):
    """Builds a main unit through the snapshot's project file, and runs it."""
    bindings = next((snapshot / "ada").glob("*_bindings.gpr"))
    project = f'with "{bindings}"; project Test is for Main use ("main.adb"); end Test;'
    write(folder / "ada", {"main.adb": source, "test.gpr": project})
    tree = [f"--relocate-build-tree={folder / 'ada/build/tree'}", "--root-dir=/"]
    run(
        "gprbuild",
        "-q",
        "-p",
        "-j2",
        *tree,
        "test.gpr",
        "-cargs:Ada",
        "-gnata",
        "-gnatws",
        *switches,
        cwd=folder / "ada",
    )
    return run(next(path for path in (folder / "ada/build").rglob("main") if path.is_file()), **options)


def mypy(snapshot, folder, *targets):
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", f"--cache-dir={folder / 'mypy'}"]
    return run(*command, *targets, env={"MYPYPATH": snapshot / "python"}, cwd=folder)
