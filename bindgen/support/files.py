"""Folders, locks, and files that keep their time stamps."""

import contextlib
import fcntl
import os
from collections.abc import Iterator
from pathlib import Path

from bindgen.support.cache_root import cache_root
from bindgen.support.errors import InputError


def made_folder(folder: Path, shown: str, cure: str) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot create {shown}: {error.strerror}. {cure}") from error
    return folder


def cache_folder(*parts: str) -> Path:
    folder = Path(cache_root(), *parts)
    return made_folder(folder, shown=f"the cache {folder}", cure="Set BINDGEN_CACHE to a writable folder.")


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds a lock on the folder itself, so that no lock file is left and a kill frees it."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def write_if_changed(path: Path, data: str | bytes) -> None:
    """Leaves the time stamp of an unchanged file alone, so that compilers skip it."""
    content = data.encode() if isinstance(data, str) else data
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def is_in_cache(path: Path) -> bool:
    return path.resolve().is_relative_to(Path(cache_root()).resolve())
