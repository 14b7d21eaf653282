"""Answers a repeated `bindgen` at once if no file that it depends on has changed.

It runs before anything else is imported, so it uses the barest modules only.
"""

import os
import sys
import zlib

from bindgen.support.cache_root import cache_root
from bindgen.support.freshness import Record

_DRIVER_VARIABLES = ("LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES")
_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH", "PATH", "PYTHONPATH", *_DRIVER_VARIABLES)
_PACKAGE = os.path.dirname(os.path.dirname(__file__))


class Stamp:
    """What one command line printed, and the state of its files then."""

    def __init__(self, arguments: list[str], per_folder: bool = True) -> None:
        """Unless `per_folder`, the command means the same in any working folder."""
        recipe = {
            "arguments": arguments,
            "targets": [_where_it_leads(argument) for argument in arguments],
            "folder": os.getcwd() if per_folder else None,
            "package": _PACKAGE,
            "python": sys.version,
            "variables": [os.environ.get(name) for name in _VARIABLES],
        }
        # Two recipes with one name only take turns, since the record holds the whole of it.
        name = f"{zlib.crc32(ascii(recipe).encode()):08x}"
        self._record = Record(os.path.join(cache_root(), "runs", name), recipe)

    def recall(self) -> tuple[str, ...] | None:
        return self._record.answer if self._record.holds() else None

    def remember(self, answer: tuple[str, ...], read: list[str], others: list[str]) -> None:
        """`others` are the files that the command wrote, and places where a new file would matter."""
        self._record.finish(others, also_read=[*read, *_own_files()], answer=answer)


def _where_it_leads(argument: str) -> str:
    """Any argument may be a path through a link: bare, as --option=PATH, or as -IPATH."""
    _option, _, value = argument.rpartition("=")
    return os.path.realpath(value.removeprefix("-I"))


def _own_files() -> list[str]:
    files = []
    for folder, _subfolders, names in os.walk(_PACKAGE):
        if "__pycache__" not in folder:
            files += [os.path.join(folder, name) for name in names]
    return files
