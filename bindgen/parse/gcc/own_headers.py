"""Lets clang find GCC's own headers.

gcc searches their folder first. clang is given it last, since its stdint.h and limits.h only hand over to the
C library's, and would take their names. Any other header that the system has too, such as unwind.h, is laid
over a folder that comes first.
"""

import json
import os
from functools import cache
from pathlib import Path

from bindgen.parse.gcc.installed import OWN_HEADER, Gcc


@cache
def shadowing_arguments(gcc: Gcc, first_dir: Path, system_dirs: tuple[Path, ...]) -> tuple[str, ...]:
    others = [folder for folder in system_dirs if folder != gcc.include_dir]
    files = []
    for name in sorted(os.listdir(gcc.include_dir)):
        if OWN_HEADER.fullmatch(name) and any((folder / name).exists() for folder in others):
            real_path = str(gcc.include_dir / name)
            files.append({"type": "file", "name": str(first_dir / name), "external-contents": real_path})
    if not files:
        return ()
    overlay = os.memfd_create("overlay")  # clang reads it by name, in each parse of this process.
    os.write(overlay, json.dumps({"version": 0, "roots": files}).encode())
    return ("-ivfsoverlay", f"/proc/self/fd/{overlay}")
