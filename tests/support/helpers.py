"""Runs bindgen and its output as a user would: each in a process of its own."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VERSIONS = ["11.8", "12.9", "13.0", "13.5"]
CUDA_13 = ROOT / "generated/cuda-13.0"
BINDGEN = [sys.executable, "-m", "bindgen"]

# The second GNAT is in a root of Debian 13. This command runs another one there.
DEBIAN_13 = [ROOT / ".ci/debian13"]
ROOT_BY_GNAT = {"native": [], "gnat14": DEBIAN_13}
BINDGEN_BY_GNAT = {"native": BINDGEN, "gnat14": [*DEBIAN_13, "python3", "-m", "bindgen"]}

ERROR_PREFIX = "bindgen: error: "
IS_EVERY_BUILD = "BINDGEN_EVERY_BUILD" in os.environ

# As `bindgen verify` names them.
THIN_LAYERS = ("Ada", "Python")
ALL_LAYERS = ("Ada", "idiomatic Ada", "Python")

_MOST_CHARACTERS_SHOWN = 4000

_ADA_PROJECT = """\
with "{bindings}";

project Test is
   for Main use ("main.adb");
end Test;
"""


def releases_for_a_slow_test():
    """The newest stands for all, unless BINDGEN_EVERY_BUILD is set."""
    return VERSIONS if IS_EVERY_BUILD else [VERSIONS[-1]]


def left_out_of_ci(test):
    """Marks a slow test. It is collected only with BINDGEN_EVERY_BUILD set."""
    test.__test__ = IS_EVERY_BUILD
    return test


def gnats_in_turn(turn):
    """The one whose turn it is, for a slow test. Both, with BINDGEN_EVERY_BUILD set."""
    gnats = list(ROOT_BY_GNAT)
    if IS_EVERY_BUILD:
        return gnats
    return [gnats[turn % len(gnats)]]


def turns_at(jobs):
    """Pairs of a slow job and the GNAT that does it."""
    pairs = []
    for turn, job in enumerate(jobs):
        pairs += [(job, gnat) for gnat in gnats_in_turn(turn)]
    return pairs


# Running


def run(*command, status=0, env=None, **options):
    """Asserts the exit status, and returns the finished process. Its `output` is stdout and then stderr.

    `env` adds to the environment. The other options are those of `subprocess.run`.
    """
    added = {name: str(value) for name, value in (env or {}).items()}
    done = subprocess.run(
        [str(word) for word in command],
        env=os.environ | {"PYTHON": sys.executable} | added,
        capture_output=True,
        text=True,
        errors="replace",
        **options,
    )
    done.output = done.stdout + done.stderr
    last_output = done.output[-_MOST_CHARACTERS_SHOWN:]
    assert done.returncode == status, f"{command} gave {done.returncode}:\n{last_output}"
    return done


def bindgen(*arguments, **options):
    done = run(*BINDGEN, *arguments, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def refusal(*arguments, status=2, **options):
    """All of stderr, from a run of bindgen that must fail."""
    return bindgen(*arguments, status=status, **options).stderr


def error_in(stderr):
    """Without what comes before it: GNAT's warnings, and the progress of a first build."""
    assert stderr.count(ERROR_PREFIX) == 1, stderr
    _, _, message = stderr.partition(ERROR_PREFIX)
    return message.removesuffix("\n")


def error_of(*arguments, **options):
    """The whole message with which bindgen refuses."""
    return error_in(refusal(*arguments, **options))


def warnings_in(done):
    lines = done.stderr.splitlines()
    return [line for line in lines if "warning" in line]


# Files


def write(folder, files):
    """`files` has text or bytes for each relative path. Returns the folder."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def contents(folder):
    """The bytes of each file below the folder, by its relative path."""
    files = {}
    for path in folder.rglob("*"):
        if path.is_file() and "__pycache__" not in path.parts:
            files[str(path.relative_to(folder))] = path.read_bytes()
    return files


# Snapshots


def manifest(snapshot):
    return json.loads((snapshot / "manifest.json").read_text())


def entries(snapshot):
    """The manifest's declarations, by their C names."""
    return {entry["name"]: entry for entry in manifest(snapshot)["declarations"]}


def generated_code(snapshot):
    """The contents without the manifest, which also records the inputs."""
    files = contents(snapshot)
    del files["manifest.json"]
    return files


def bind(folder, header, source=None, *arguments):
    """Binds lib.h into folder/out, on a library built from `source` if there is one."""
    write(folder, {"lib.h": header})
    if source:
        write(folder, {"lib.c": f'#include "lib.h"\n{source}'})
        run("gcc", "-shared", "-fPIC", "-w", "lib.c", "-o", "liblib.so", cwd=folder)
        arguments = (*arguments, "--library", "./liblib.so")
    bindgen("--header", "lib.h", *arguments, "-o", "out", cwd=folder)
    return folder / "out"


def assert_up_to_date(snapshot):
    report = bindgen("check", snapshot).stdout
    assert report == f"{snapshot} is up to date.\n", report


def assert_agrees_with_c(snapshot, *, layers=THIN_LAYERS):
    """`bindgen verify` compares facts of just these layers, and finds no mismatch. Returns their counts."""
    report = bindgen("verify", snapshot).stdout
    counts = ", ".join(rf"(\d+) in {layer}" for layer in layers)
    found = re.fullmatch(rf"0 mismatches\. Facts compared with C: {counts}\.\n", report)
    assert found, report
    return [int(count) for count in found.groups()]


# Using a snapshot


def python(snapshot, code, env=None, **options):
    environment = {"PYTHONPATH": snapshot / "python", "PYTHONDONTWRITEBYTECODE": 1} | (env or {})
    return run(sys.executable, "-c", code, env=environment, **options)


def ada(snapshot, folder, source, *switches, **options):
    """Builds a main unit through the snapshot's project file, with assertions on, and runs it."""
    [bindings] = (snapshot / "ada").glob("*_bindings.gpr")
    sources = write(folder / "ada", {"main.adb": source, "test.gpr": _ADA_PROJECT.format(bindings=bindings)})

    # The objects of the bindings go there too, and so stay out of the snapshot.
    build = sources / "build"
    for earlier in list(build.rglob("main*")):  # gprbuild misses an edit within two seconds.
        if earlier.is_file():
            earlier.unlink()
    relocation = [f"--relocate-build-tree={build / 'tree'}", "--root-dir=/"]
    for_the_compiler = ["-cargs:Ada", "-gnata", "-gnatws", *switches]
    run("gprbuild", "-q", "-p", "-j2", *relocation, "test.gpr", *for_the_compiler, cwd=sources)

    [executable] = [path for path in build.rglob("main") if path.is_file()]
    return run(executable, **options)


def mypy(snapshot, folder, *targets):
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", f"--cache-dir={folder / 'mypy'}"]
    return run(*command, *targets, env={"MYPYPATH": snapshot / "python"}, cwd=folder)
