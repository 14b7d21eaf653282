"""Compiles the package's C shim on first use, unless a built `_shim.so` lies beside it."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence

from ._finding import LibraryError, is_pattern, matches

# With lazy binding, a symbol that the library lacks fails only the function that needs it.
_SWITCHES = ("-shared", "-fPIC", "-O2", "-w", "-Wl,-z,lazy")


def load(folder: str, include_dirs: Sequence[str], switches: Sequence[str]) -> ctypes.CDLL:
    """The shim of the package in that folder. `include_dirs` are relative to it, or search patterns."""
    prebuilt = os.path.join(folder, "_shim.so")
    if os.path.exists(prebuilt):
        return _open_lazily(prebuilt)
    with tempfile.TemporaryDirectory() as scratch:
        output = os.path.join(scratch, "_shim.so")
        problem = _compile(folder, include_dirs, switches, output)
        if problem is not None:
            raise LibraryError(
                f"this function goes through a C shim, which did not compile:\n{problem}\n"
                f"Install a C compiler and name the headers' folder in CFLAGS, or build {prebuilt} once."
            )
        return _open_lazily(output)


def _compile(folder: str, include_dirs: Sequence[str], switches: Sequence[str], output: str) -> str | None:
    """Returns what went wrong, if anything did."""
    compiler = shlex.split(os.environ.get("CC", "cc"))
    users_switches = shlex.split(os.environ.get("CFLAGS", ""))
    includes = [f"-I{path}" for path in _found(folder, include_dirs)]
    source = os.path.join(folder, "_shim.c")
    command = [*compiler, *_SWITCHES, *switches, *users_switches, *includes, source, "-o", output]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        return str(error)
    return done.stderr if done.returncode != 0 else None


def _found(folder: str, include_dirs: Sequence[str]) -> list[str]:
    paths: list[str] = []
    for each in include_dirs:
        if is_pattern(each):
            paths += matches(each, "")
        else:
            paths.append(os.path.join(folder, each))
    return paths


def _open_lazily(path: str) -> ctypes.CDLL:
    """ctypes binds every symbol at once, so one that the library lacks would stop all the others."""
    process = ctypes.CDLL(None)
    process.dlopen.restype = ctypes.c_void_p
    process.dlerror.restype = ctypes.c_char_p
    handle = process.dlopen(os.fsencode(path), os.RTLD_LAZY)
    if not handle:
        raise LibraryError(f"cannot load the C shim: {os.fsdecode(process.dlerror())}")
    return ctypes.CDLL(path, handle=handle)
