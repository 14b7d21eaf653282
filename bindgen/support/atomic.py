"""The one way to write a file or a folder that nobody may ever see half done."""

import contextlib
import ctypes
import errno
import glob
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

# From Linux's fcntl.h and fs.h. Python has no call for renameat2.
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2


class CannotExchangeError(OSError):
    """The file system, or the C library, cannot swap two folders. The old one is as it was."""


@contextlib.contextmanager
def replacing(final: Path) -> Iterator[Path]:
    """Gives a path at which to make a file or a folder, which then takes the place of `final` in one step.

    After an exception, or a kill, `final` is as it was.
    """
    with tempfile.TemporaryDirectory(
        prefix=_staging_prefix(final), dir=final.parent, ignore_cleanup_errors=True
    ) as staging:
        new = Path(staging, final.name)
        yield new
        if new.is_dir() and final.is_dir():
            _exchange(new, final)
        else:
            new.replace(final)


def remove_leftovers(final: Path) -> None:
    """Of killed runs. The caller holds a lock that keeps others from replacing `final` meanwhile."""
    for staging in final.parent.glob(f"{glob.escape(_staging_prefix(final))}*"):
        shutil.rmtree(staging, ignore_errors=True)


def _staging_prefix(final: Path) -> str:
    return f".{final.name}.bindgen-staging"


def _exchange(new: Path, old: Path) -> None:
    """A plain rename cannot replace a folder that has files in it."""
    renameat2 = getattr(ctypes.CDLL(None, use_errno=True), "renameat2", None)
    if renameat2 is None:
        raise CannotExchangeError(errno.ENOSYS, os.strerror(errno.ENOSYS))
    if renameat2(_AT_FDCWD, bytes(new), _AT_FDCWD, bytes(old), _RENAME_EXCHANGE) != 0:
        code = ctypes.get_errno()
        raise CannotExchangeError(code, os.strerror(code))
