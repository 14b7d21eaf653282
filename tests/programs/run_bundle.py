"""Runs a bundle's programs and checks what they print: python3 run_bundle.py [--sanitize] [NAME...]

It needs a GPU, CUDA's libraries, CuPy and PyTorch, but neither GNAT nor bindgen.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
SANITIZER = ["compute-sanitizer", "--error-exitcode=9", "--report-api-errors=no"]
PROGRAMS_AT_ONCE = 6
SECONDS_FOR_A_RUN = 240

# The sanitizer counts a failed check as an error of its own.
FAIL_CHECKS_ON_PURPOSE = ("failures", "random_kernels")

PLACE = "block: [1,0,0], thread: [5,0,0]"
FAILURES = {
    "index": ["kernel.adb:13", PLACE, "Constraint_Error: index check failed"],
    "overflow": ["kernel.adb:14", "overflow check failed"],
    "assertion": ["kernel.adb:15", "Assertion_Error: zero is not positive"],
    "own_exception": ["kernel.adb:16", "Kernel.Too_Odd: thread 37"],
    "division": ["kernel.adb:17", "divide by zero"],
    "null_access": ["kernel.adb:18", "access check failed"],
    "root": ["Argument_Error"],
}
PRINTED_BY_KERNEL = "100% from the device\ninteger -42\nfloat 0.5\nlong 1099511627776\n"
PRINTED_BY_FINALIZATION = ["finalized at 1040", "finalized at 1042"]


@dataclass(frozen=True)
class Run:
    """One run of a program, with the texts that its output must hold."""

    texts: list
    arguments: list = field(default_factory=list)
    exit_status: int = 0


def runs_of(name):
    if name.startswith("failures"):
        runs = [Run(arguments=[how], texts=[*texts, "raised on the host"]) for how, texts in FAILURES.items()]
        unnoticed = ["index check failed", "no call of the program noticed"]
        return [*runs, Run(arguments=["unnoticed"], texts=unnoticed, exit_status=1)]
    if name.startswith("language"):
        return [Run(texts=[": ok", PRINTED_BY_KERNEL, *PRINTED_BY_FINALIZATION])]
    if name.startswith("released_library"):
        return [Run(texts=[": ok", PRINTED_BY_KERNEL])]
    return [Run(texts=[": ok"])]


def problems_of(name, command, env=None):
    problems = []
    for run in runs_of(name):
        title = " ".join([name, *run.arguments])
        try:
            with tempfile.TemporaryDirectory() as scratch:
                done = subprocess.run(
                    [*command, *run.arguments],
                    cwd=scratch,
                    env=env,
                    capture_output=True,
                    text=True,
                    timeout=SECONDS_FOR_A_RUN,
                )
        except subprocess.TimeoutExpired:
            problems.append(f"{title}: still running after {SECONDS_FOR_A_RUN} seconds")
            continue
        output = done.stdout + done.stderr
        if done.returncode != run.exit_status or not all(text in output for text in run.texts):
            problems.append(f"{title}: exit status {done.returncode}\n{output[-1500:]}")
    return problems


def chosen_programs(names, sanitize):
    programs = []
    for path in sorted((HERE / "programs").iterdir()):
        is_program = path.suffix in ("", ".py")
        is_named = not names or path.name.startswith(tuple(names))
        upsets_sanitizer = sanitize and path.name.startswith(FAIL_CHECKS_ON_PURPOSE)
        if is_program and is_named and not upsets_sanitizer:
            programs.append(path)
    return programs


def command_for(program, sanitize):
    command = []
    if sanitize:
        command += SANITIZER
    if program.suffix == ".py":
        command.append(sys.executable)
    command.append(program)
    if program.with_suffix(".ptx").exists():
        command.append(program.with_suffix(".ptx"))
    return command


def environment():
    """Adds the bundle's Python modules, and the libraries of NVIDIA's wheels."""
    wheel_libraries = [str(path) for folder in sys.path for path in Path(folder).glob("nvidia/*/lib")]
    return os.environ | {
        "PYTHONPATH": f"{HERE / 'python'}:{os.environ.get('PYTHONPATH', '')}",
        "LD_LIBRARY_PATH": ":".join([os.environ.get("LD_LIBRARY_PATH", ""), *wheel_libraries]),
    }


def passes(program, sanitize):
    problems = problems_of(program.name, command_for(program, sanitize), env=environment())
    if problems:
        print("\n".join(problems), flush=True)
    else:
        print(f"{program.name}: passed", flush=True)
    return not problems


def main(words):
    sanitize = "--sanitize" in words
    names = [word for word in words if not word.startswith("-")]
    programs = chosen_programs(names, sanitize)
    with ThreadPoolExecutor(PROGRAMS_AT_ONCE) as pool:
        verdicts = list(pool.map(lambda program: passes(program, sanitize), programs))
    print(f"{verdicts.count(True)} of {len(programs)} programs passed")
    return 0 if programs and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
