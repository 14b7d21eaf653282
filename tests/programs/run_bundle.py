"""Runs a bundle's programs and checks what they print: python3 run_bundle.py [--sanitize] [NAME...]

It needs a GPU, CUDA's libraries, CuPy and PyTorch, but neither GNAT nor bindgen.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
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
PRINTED = [
    "100% from the device\ninteger -42\nfloat 0.5\nlong 1099511627776\n",
    "finalized at 1040",
    "finalized at 1042",
]


def runs_of(name):
    """Arguments, the exit status, and texts that the output must hold."""
    if name.startswith("failures"):
        noticed = [([how], 0, [*texts, "raised on the host"]) for how, texts in FAILURES.items()]
        return [*noticed, (["unnoticed"], 1, ["index check failed", "no call of the program noticed"])]
    return [([], 0, [": ok", *(PRINTED if name.startswith("language") else [])])]


def problems_of(name, command, **options):
    problems = []
    for arguments, status, texts in runs_of(name):
        with tempfile.TemporaryDirectory() as scratch:
            done = subprocess.run(
                [*command, *arguments], cwd=scratch, capture_output=True, text=True, **options
            )
        output = done.stdout + done.stderr
        if done.returncode != status or not all(text in output for text in texts):
            problems.append(f"{name} {' '.join(arguments)}: exit status {done.returncode}\n{output[-1500:]}")
    return problems


def main(words):
    sanitize = ["compute-sanitizer", "--error-exitcode=9", "--report-api-errors=no"] * ("--sanitize" in words)
    names = [word for word in words if not word.startswith("-")]
    programs = [path for path in sorted((HERE / "programs").iterdir()) if path.suffix in ("", ".py")]
    programs = [path for path in programs if not names or path.name.startswith(tuple(names))]
    # The sanitizer counts a failed check as an error of its own.
    programs = [path for path in programs if not (sanitize and path.name.startswith("failures"))]
    wheels = [str(path) for folder in sys.path for path in Path(folder).glob("nvidia/*/lib")]
    environment = os.environ | {
        "PYTHONPATH": f"{HERE / 'python'}:{os.environ.get('PYTHONPATH', '')}",
        "LD_LIBRARY_PATH": ":".join([os.environ.get("LD_LIBRARY_PATH", ""), *wheels]),
    }

    def run(path):
        command = [*sanitize, *[sys.executable] * (path.suffix == ".py"), path]
        command += [path.with_suffix(".ptx")] * path.with_suffix(".ptx").exists()
        problems = problems_of(path.name, command, env=environment, timeout=240)
        print("\n".join(problems) or f"{path.name}: passed", flush=True)
        return bool(problems)

    with ThreadPoolExecutor(6) as pool:
        failed = sum(pool.map(run, programs))
    print(f"{len(programs) - failed} of {len(programs)} programs passed")
    return 1 if failed or not programs else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
