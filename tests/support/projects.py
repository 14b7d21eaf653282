"""Runs plain gprbuild as a user would, with bindgen on the path."""

import os
import shutil
import sys

from helpers import ROOT, ROOT_BY_GNAT, run, write

PROGRAMS = ROOT / "tests/programs"
SIMULATED = "-XCUDA_KERNELS_SIMULATE=yes"


def copy_of(sources, folder):
    """Without what an earlier build has left in them."""
    built = shutil.ignore_patterns(".bindgen", "obj", "lib", "bin")
    return shutil.copytree(sources, folder / sources.name, ignore=built)


def path_with_bindgen(folder, gnat="native"):
    """A PATH on which `bindgen` is this checkout's, also in the root of the other GNAT."""
    python = sys.executable if gnat == "native" else "python3"
    write(folder, {"bindgen": f'#!/bin/sh\nexec "{python}" -m bindgen "$@"\n'})
    (folder / "bindgen").chmod(0o755)
    return f"PATH={folder}:/usr/bin:/bin"


class Gprbuild:
    """With a copy of the snapshot, in which the bindings are compiled once."""

    def __init__(self, gnat, folder):
        self.root = ROOT_BY_GNAT[gnat]
        self.snapshot = copy_of(ROOT / "generated/cuda-13.0", folder)
        self._path = path_with_bindgen(folder / "commands", gnat)

    def __call__(self, project, *switches, tool="gprbuild", **options):
        # The Debian root starts its command with an empty environment, so `env` sets the variables inside it.
        in_environment = [*self.root, "env", self._path, f"GPR_PROJECT_PATH={self.snapshot / 'ada'}"]
        return run(*in_environment, tool, "-q", "-p", "-P", project, *switches, **options)


def edit_keeping_time(path, old, new):
    """An edit that only a look at the content can notice, if the two texts are equally long."""
    before = path.stat()
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
