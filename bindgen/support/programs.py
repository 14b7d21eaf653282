"""Finds and runs other programs."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from bindgen.support.errors import InputError, JobError

_MOST_CHARACTERS_SHOWN = 4000


def need_program(name: str, package: str) -> str:
    if found := shutil.which(name):
        return found
    raise InputError(f"{name} is not installed. Install it with: sudo apt-get install {package}")


def run_program(
    command: Sequence[object],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
) -> subprocess.CompletedProcess[str]:
    """`env` adds to this process's environment. With `check`, a failure raises with the output's end."""
    arguments = [str(part) for part in command]
    done = subprocess.run(
        arguments,
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C", **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if check and done.returncode != 0:
        output = (done.stdout + done.stderr).strip()
        raise JobError(f"{shlex.join(arguments)} failed:\n{output[-_MOST_CHARACTERS_SHOWN:]}")
    return done
