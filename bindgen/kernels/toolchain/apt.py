"""Asks apt which GNAT it has, and installs packages with it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.toolchain.gnat import OLDEST
from bindgen.support.errors import InputError, JobError
from bindgen.support.programs import run_program
from bindgen.support.progress import progress


@dataclass(frozen=True)
class GnatPackage:
    name: str
    major: int

    @property
    def gnatmake(self) -> Path:
        """Where it will be once it is installed."""
        return Path(shutil.which("apt-get") or "/usr/bin/apt-get").with_name(f"gnatmake-{self.major}")


def is_present() -> bool:
    return shutil.which("apt-get") is not None


def offered_gnat() -> GnatPackage | None:
    """The distribution's own choice if that is new enough, since its Ada libraries are built with it.

    Else the oldest that will do: up to 13, gnat-N itself has the plain names, such as gnatls, by which
    gprbuild finds it. None also where apt has not fetched its lists yet.
    """
    default = re.search(r"Depends: gnat-(\d+)$", _ask("depends", "gnat"), re.MULTILINE)
    if default and int(default[1]) >= OLDEST:
        return GnatPackage("gnat", int(default[1]))
    listed = re.findall(r"^gnat-(\d+) ", _ask("search", "--names-only", "^gnat-[0-9]+$"), re.MULTILINE)
    new_enough = [major for major in map(int, listed) if major >= OLDEST]
    if not new_enough:
        return None
    return GnatPackage(f"gnat-{min(new_enough)}", min(new_enough))


def _ask(*arguments: str) -> str:
    apt_cache = shutil.which("apt-cache")
    return run_program([apt_cache, *arguments], check=False).stdout if apt_cache else ""


def update() -> None:
    # One unreachable source fails the update, though the others may have all that is needed.
    if status := _apt_get("update", "-q"):
        progress(
            f"warning: apt-get update has failed with status {status}. Going on with the lists there are."
        )


def install(packages: Sequence[str], may_remove: bool) -> None:
    """Where packages may have to go, a user at a terminal is asked first."""
    options = ["-q", "--no-install-recommends"]
    if not may_remove:
        options += ["--yes", "--no-remove"]
    elif not sys.stdin.isatty():
        options.append("--yes")
    if status := _apt_get("install", *options, *packages):
        raise JobError(
            f"apt-get has failed with status {status}. Mend what it reports above, and run: "
            f"sudo apt-get install {' '.join(packages)}"
        )


def _apt_get(*arguments: str) -> int:
    apt_get = shutil.which("apt-get")
    if not apt_get:
        raise InputError(
            "--install needs apt, which this system lacks. Install what is missing with its own package "
            "manager, and run bindgen doctor again."
        )
    command = [apt_get, *arguments]
    if os.geteuid() != 0:
        sudo = shutil.which("sudo")
        if not sudo:
            raise InputError(
                "installing takes root's rights, and sudo is not installed. "
                "As root, run: bindgen doctor --install"
            )
        command = [sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command]  # sudo clears the environment.
    progress(shlex.join(command))
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment, stdout=sys.stderr).returncode
