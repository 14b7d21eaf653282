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

# A line of `apt-cache depends gnat`, such as "  Depends: gnat-12".
_DEFAULT_GNAT = re.compile(r"Depends: gnat-(?P<major>\d+)$", re.MULTILINE)
# A line of `apt-cache search`, such as "gnat-12 - GNU Ada compiler".
_LISTED_GNAT = re.compile(r"^gnat-(?P<major>\d+) ", re.MULTILINE)


@dataclass(frozen=True)
class GnatPackage:
    name: str
    major: int

    @property
    def gnatmake(self) -> Path:
        """Where it will be once it is installed."""
        apt_get = Path(shutil.which("apt-get") or "/usr/bin/apt-get")
        return apt_get.with_name(f"gnatmake-{self.major}")


def is_present() -> bool:
    return shutil.which("apt-get") is not None


def offered_gnat() -> GnatPackage | None:
    """The distribution's own choice if that is new enough, since its Ada libraries are built with it.

    Else the oldest that will do: up to 13, gnat-N itself has the plain names, such as gnatls, by which
    gprbuild finds it. None also where apt has not fetched its lists yet.
    """
    default = _DEFAULT_GNAT.search(_ask_apt_cache("depends", "gnat"))
    if default and int(default["major"]) >= OLDEST:
        return GnatPackage(name="gnat", major=int(default["major"]))
    listing = _ask_apt_cache("search", "--names-only", "^gnat-[0-9]+$")
    majors = [int(major) for major in _LISTED_GNAT.findall(listing)]
    new_enough = [major for major in majors if major >= OLDEST]
    if not new_enough:
        return None
    oldest = min(new_enough)
    return GnatPackage(name=f"gnat-{oldest}", major=oldest)


def _ask_apt_cache(*arguments: str) -> str:
    apt_cache = shutil.which("apt-cache")
    if not apt_cache:
        return ""
    return run_program([apt_cache, *arguments], check=False).stdout


def update() -> None:
    # One unreachable source fails the update, though the others may have all that is needed.
    status = _apt_get("update", "-q")
    if status != 0:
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
    status = _apt_get("install", *options, *packages)
    if status != 0:
        raise JobError(
            f"apt-get has failed with status {status}. Mend what it reports above, and run: "
            f"sudo apt-get install {' '.join(packages)}"
        )


def _apt_get(*arguments: str) -> int:
    """Runs it as root, where the user can see and answer it. Returns its exit status."""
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
