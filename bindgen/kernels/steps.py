"""Runs the programs of a build, and only those whose inputs have changed."""

import json
import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from bindgen.support.freshness import identity
from bindgen.system import locked, progress, run_program, sha256

Command = Sequence[object]  # Strings and paths.
Item = TypeVar("Item")
Result = TypeVar("Result")
JOBS = len(os.sched_getaffinity(0))
# These would let other units than the program's own answer a with clause.
_NO_ADA_PATHS = {"ADA_INCLUDE_PATH": "", "ADA_OBJECTS_PATH": ""}


def short_hash(*parts: object) -> str:
    return sha256(ascii(parts).encode())[:12]


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(JOBS) as pool:
        return list(pool.map(work, items))


def made_once(output: Path, make: Callable[[Path], object]) -> Path:
    """For the cache, which builds share. `make` writes to another name, so that `output` is always whole."""
    with locked(output.parent):
        if not output.is_file():
            partial = output.with_name(f"new{output.suffix}")
            make(partial)
            partial.rename(output)
    return output


class Steps:
    def __init__(self, verbose: bool = False) -> None:
        self.verbose = verbose

    def run(
        self, command: Command, cwd: Path, env: Mapping[str, str] | None = None, check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        if self.verbose:
            progress(shlex.join(map(str, command)))
        return run_program(command, cwd=cwd, env={**_NO_ADA_PATHS, **(env or {})}, check=check)

    def make(self, output: Path, inputs: Iterable[Path], how: object, work: Callable[[], object]) -> Path:
        """Does the work unless `output` came from the same inputs, made the same way."""
        stamp = output.with_name(f"{output.name}.stamp")
        before = [short_hash(how), [identity(str(path)) for path in inputs]]
        if not stamp.is_file() or stamp.read_text() != json.dumps([before, identity(str(output))]):
            output.parent.mkdir(parents=True, exist_ok=True)
            stamp.unlink(missing_ok=True)
            work()
            stamp.write_text(json.dumps([before, identity(str(output))]))
        return output

    def command(self, output: Path, inputs: Iterable[Path], command: Command) -> Path:
        return self.make(output, inputs, command, lambda: self.run(command, output.parent))
