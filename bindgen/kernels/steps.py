"""Runs the programs of a build, and only those whose work no longer holds."""

import os
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from bindgen.support.files import locked
from bindgen.support.freshness import Record
from bindgen.support.hashes import sha256
from bindgen.support.programs import run_program
from bindgen.support.progress import progress

Command = Sequence[object]  # Strings and paths.
Item = TypeVar("Item")
Result = TypeVar("Result")
JOBS = len(os.sched_getaffinity(0))
_SHORT_HASH_DIGITS = 12
# These would let other units than the program's own answer a with clause.
_NO_ADA_PATHS = {
    "ADA_INCLUDE_PATH": "",
    "ADA_OBJECTS_PATH": "",
    "ADA_PRJ_INCLUDE_FILE": "",
    "ADA_PRJ_OBJECTS_FILE": "",
}


def short_hash(*parts: object) -> str:
    return sha256(ascii(parts).encode())[:_SHORT_HASH_DIGITS]


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    with ThreadPoolExecutor(JOBS) as pool:
        return list(pool.map(work, items))


def record_path(output: Path) -> Path:
    return output.with_name(f"{output.name}.record")


def _no_files() -> list[Path]:
    return []


def make(
    output: Path,
    inputs: Iterable[Path],
    how: object,
    work: Callable[[], object],
    also_writes: Callable[[], Iterable[Path]] = _no_files,
) -> Path:
    """Does the work unless `output` is as it came from the same inputs, made the same way.

    `how` is all that decides the result besides the inputs. `also_writes` is asked after the work.
    """
    listed = list(inputs)
    record = Record(record_path(output), (how, listed))
    if not record.holds():
        output.parent.mkdir(parents=True, exist_ok=True)
        record.begin(listed)
        work()
        record.finish([output, *also_writes()])
    return output


def make_in_cache(
    output: Path, work: Callable[[], object], also_writes: Callable[[], Iterable[Path]] = _no_files
) -> Path:
    """Builds share the cache, and the name of each folder there covers its inputs."""
    with locked(output.parent):
        return make(output, inputs=[], how=None, work=work, also_writes=also_writes)


class Steps:
    def __init__(self, verbose: bool = False) -> None:
        self.verbose = verbose

    def run(
        self, command: Command, cwd: Path, env: Mapping[str, str] | None = None, check: bool = True
    ) -> subprocess.CompletedProcess[str]:
        if self.verbose:
            progress(shlex.join(map(str, command)))
        variables = dict(_NO_ADA_PATHS)
        if env:
            variables.update(env)
        return run_program(command, cwd=cwd, env=variables, check=check)

    def command(
        self, output: Path, inputs: Iterable[Path], command: Command, also_writes: Sequence[Path] = ()
    ) -> Path:
        """Runs it in the output's folder, unless the output still holds."""
        return make(
            output,
            inputs,
            how=command,
            work=lambda: self.run(command, output.parent),
            also_writes=lambda: also_writes,
        )
