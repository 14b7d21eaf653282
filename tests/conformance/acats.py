"""Runs tests of ACATS, each as a kernel of one thread: python tests/conformance/acats.py [NAME...]

With no name it runs them all in the simulator, or the sample that --count and --salt choose. The exit status is
zero if each has passed, or is in not_passing.toml and has given no wrong result.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import acats_suite

HERE = Path(__file__).resolve().parent
BINDGEN = [sys.executable, "-m", "bindgen"]
SECONDS_FOR_A_TEST = 300
MOST_LINES_SHOWN = 4


@dataclass(frozen=True)
class Outcome:
    name: str
    verdict: str  # "passed", "built", "wrong result", "failed", "not built" or "no answer".
    output: str = ""

    @property
    def is_as_expected(self):
        if self.name in not_passing():
            return self.verdict == not_passing()[self.name]
        return self.verdict in ("passed", "built")


def not_passing():
    """The verdict of each test that is known not to pass."""
    groups = tomllib.loads((HERE / "not_passing.toml").read_text())["group"]
    verdicts = {}
    for group in groups:
        verdicts |= dict.fromkeys(group["tests"], group["verdict"])
    return verdicts


def write_program(test, folder):
    """The harness, with the test's units in files of their own. Returns the main unit."""
    shutil.copytree(HERE / "harness", folder, dirs_exist_ok=True)
    subprocess.run(["gnatchop", "-q", "-w", test, folder], capture_output=True)
    (folder / "the_test.ads").write_text(f"with {test.stem};\nprocedure The_Test renames {test.stem};\n")
    return folder / "main.adb"


def finished(*command):
    return subprocess.run(
        command, capture_output=True, text=True, errors="replace", timeout=SECONDS_FOR_A_TEST
    )


def outcome_of(test, bindgen=BINDGEN, root=(), programs=None):
    """`root` is a command that runs another. With a folder for `programs`, it only builds, for a GPU."""
    with tempfile.TemporaryDirectory() as scratch:
        main = write_program(test, Path(scratch))
        executable = (programs or Path(scratch)) / test.stem
        target = ["--arch", "sm_90"] if programs else ["--simulate"]
        try:
            built = finished(*bindgen, "build", main, *target, "-o", executable)
            if built.returncode:
                return Outcome(test.stem, "not built", built.stderr)
            if programs:
                return Outcome(test.stem, "built")
            ran = finished(*root, executable)
        except subprocess.TimeoutExpired:
            return Outcome(test.stem, "no answer")
    if ran.returncode:
        return Outcome(test.stem, "failed", ran.stdout + ran.stderr)
    if ran.stdout != "PASSED\n":
        return Outcome(test.stem, "wrong result", ran.stdout)
    return Outcome(test.stem, "passed", ran.stdout)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--count", type=int)
    parser.add_argument("--salt", default="")
    parser.add_argument(
        "--for-gpu", type=Path, metavar="DIR", help="Build each into DIR. On a GPU it then prints PASSED."
    )
    return parser.parse_args()


def print_surprise(outcome):
    lines = [line for line in outcome.output.splitlines() if line and "warning:" not in line]
    print(f"{outcome.name}: {outcome.verdict}", *lines[:MOST_LINES_SHOWN], sep="\n    ", flush=True)


def main():
    options = parse_options()
    tests = acats_suite.sample(options.count, options.salt)
    if options.names:
        tests = [test for test in tests if test.stem in options.names]

    outcomes = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for outcome in pool.map(lambda test: outcome_of(test, programs=options.for_gpu), tests):
            outcomes.append(outcome)
            if not outcome.is_as_expected:
                print_surprise(outcome)

    counts = Counter(outcome.verdict for outcome in outcomes)
    for verdict, count in sorted(counts.items()):
        print(f"{verdict}: {count} of {len(outcomes)}")
    if outcomes and all(outcome.is_as_expected for outcome in outcomes):
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
