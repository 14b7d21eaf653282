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
FAIL_CHECKS_ON_PURPOSE = ("failures", "fatal_python", "random_kernels", "random_loops", "two_libraries")
# It also reports objects that lie below the stack pointer, as they do once the host has raised the stack.
RAISE_THE_STACK = ("exhaustion",)

PLACE = "block: [1,0,0], thread: [5,0,0]"
# The line of each, and what the failure says.
FAILURES = {
    "index": (13, "Constraint_Error: index check failed"),
    "overflow": (14, "Constraint_Error: overflow check failed"),
    "assertion": (15, "Assertion_Error: zero is not positive"),
    "own_exception": (16, "Kernel.Too_Odd: thread 37"),
    "division": (17, "Constraint_Error: divide by zero"),
    "null_access": (18, "Constraint_Error: access check failed"),
    "root": (19, "Argument_Error"),
}
PRINTED_BY_KERNEL = "100% from the device\ninteger -42\nfloat 0.5\nlong 1099511627776\n"
PRINTED_BY_FINALIZATION = ["finalized at 1040", "finalized at 1042"]


@dataclass(frozen=True)
class Run:
    """One run of a program, with the texts that its output must hold."""

    texts: list
    arguments: list = field(default_factory=list)
    exit_status: int = 0
    printed_once: str = ""  # On standard error.

    def is_met_by(self, done):
        has_texts = all(text in done.stdout + done.stderr for text in self.texts)
        is_printed_once = not self.printed_once or done.stderr.count(self.printed_once) == 1
        return done.returncode == self.exit_status and has_texts and is_printed_once


def runs_of_failures():
    runs = []
    for how, (line, text) in FAILURES.items():
        in_exception = f"kernel.adb:{line}: {PLACE}: "
        runs.append(Run(arguments=[how], texts=["raised on the host", in_exception, text], printed_once=text))
    _, text = FAILURES["index"]
    runs.append(Run(arguments=["everywhere"], texts=["raised on the host"], printed_once=text))
    runs.append(Run(arguments=["unnoticed"], texts=[text, "no call of the program noticed"], exit_status=1))
    return runs


def runs_of(name):
    if name.startswith("failures"):
        return runs_of_failures()
    if name.startswith("language"):
        return [Run(texts=[": ok", PRINTED_BY_KERNEL, *PRINTED_BY_FINALIZATION])]
    if name == "without_kernels":
        return [Run(texts=["built without this kernel", "bindgen build"], exit_status=1)]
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
        if not run.is_met_by(done):
            output = done.stdout + done.stderr
            problems.append(f"{title}: exit status {done.returncode}\n{output[-1500:]}")
    return problems


def chosen_programs(names, sanitize):
    programs = []
    for path in sorted((HERE / "programs").iterdir()):
        is_program = path.suffix in ("", ".py")
        is_named = not names or path.name.startswith(tuple(names))
        upsets_sanitizer = sanitize and path.name.startswith(FAIL_CHECKS_ON_PURPOSE + RAISE_THE_STACK)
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
    """Adds the bundle's Python modules and libraries, and those of NVIDIA's wheels."""
    wheel_libraries = [str(path) for folder in sys.path for path in Path(folder).glob("nvidia/*/lib")]
    return os.environ | {
        "PYTHONPATH": f"{HERE / 'python'}:{os.environ.get('PYTHONPATH', '')}",
        "LD_LIBRARY_PATH": ":".join(
            [os.environ.get("LD_LIBRARY_PATH", ""), str(HERE / "libraries"), *wheel_libraries]
        ),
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
