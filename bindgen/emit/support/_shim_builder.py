"""Compiles the package's C shim on first use, unless a built `_shim.so` lies beside it."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence

from ._loader import LibraryError


def load(folder: str, include_dirs: Sequence[str]) -> ctypes.CDLL:
    built = os.path.join(folder, "_shim.so")
    if os.path.exists(built):
        return _open_lazily(built)
    with tempfile.TemporaryDirectory() as scratch:
        output = os.path.join(scratch, "_shim.so")
        command = [*shlex.split(os.environ.get("CC", "cc")), "-shared", "-fPIC", "-O2", "-w", "-Wl,-z,lazy"]
        command += shlex.split(os.environ.get("CFLAGS", ""))
        command += [f"-I{os.path.join(folder, relative)}" for relative in include_dirs]
        command += [os.path.join(folder, "_shim.c"), "-o", output]
        try:
            done = subprocess.run(command, capture_output=True, text=True, errors="replace")
            problem = done.stderr if done.returncode else None
        except OSError as error:
            problem = str(error)
        if problem is not None:
            raise LibraryError(
                f"this function goes through a C shim, which did not compile:\n{problem}\n"
                f"Install a C compiler and name the headers' folder in CFLAGS, or build {built} once."
            )
        return _open_lazily(output)


def _open_lazily(path: str) -> ctypes.CDLL:
    """ctypes binds every symbol at once, so one that the library lacks would stop all the others."""
    process = ctypes.CDLL(None)
    process.dlopen.restype, process.dlerror.restype = ctypes.c_void_p, ctypes.c_char_p
    handle = process.dlopen(os.fsencode(path), os.RTLD_LAZY)
    if not handle:
        raise LibraryError(f"cannot load the C shim: {os.fsdecode(process.dlerror())}")
    return ctypes.CDLL(path, handle=handle)
