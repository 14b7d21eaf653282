"""Finds and runs the gcc for a target. Headers can be read without one, unless they need its word."""

import os
import platform
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# With these, the same command would read other headers from one shell to the next.
INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH")
# Of the headers that come with GCC, those that bindgen has no stand-in for.
OWN_HEADER = re.compile(
    r"(\w+intrin|arm_(acle|bf16|fp16|neon|sve)|mm3dnow|mm_malloc|cpuid|cet|cross-stdarg|omp|openacc|acc_prof"
    r"|gcov|unwind|backtrace|quadmath|stdint-gcc|stdfix|stdckdint|sanitizer/\w+)\.h"
)


@dataclass(frozen=True)
class Gcc:
    program: str
    include_dir: Path  # It holds GCC's own headers.

    def run(self, arguments: Sequence[str], source: str) -> subprocess.CompletedProcess[str]:
        """On C source, which messages call <stdin>."""
        return _run([self.program, *arguments, "-x", "c", "-"], source)


@cache
def installed_gcc(target: str) -> Gcc | None:
    program = shutil.which(_name_of_gcc(target))
    if not program:
        return None
    # Where the folder is missing, gcc prints the bare name.
    folder = Path(_run([program, "-print-file-name=include"]).stdout.strip())
    if not folder.is_absolute() or not (folder / "stddef.h").is_file():
        return None
    return Gcc(program, include_dir=folder.resolve())


def how_to_install(target: str) -> str:
    package = "gcc" if _name_of_gcc(target) == "gcc" else f"gcc-{target}"
    return f"Install it with: sudo apt-get install {package}"


def _name_of_gcc(target: str) -> str:
    return "gcc" if target.startswith(platform.machine()) else f"{target}-gcc"


def _run(command: list[str], source: str = "") -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if name not in INCLUDE_VARIABLES}
    return subprocess.run(
        command,
        input=source,
        env=environment | {"LC_ALL": "C"},
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )
