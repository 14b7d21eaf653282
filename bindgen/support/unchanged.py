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


class Stamp:
    """What one command line printed, and the state of its files then."""

    def __init__(self, arguments: list[str], per_folder: bool = True) -> None:
        targets = [os.path.realpath(word.rpartition("=")[2].removeprefix("-I")) for word in arguments]
        variables = list(map(os.environ.get, _VARIABLES))
        recipe = (arguments, targets, per_folder and os.getcwd(), __file__, sys.version, variables)
        name = f"{zlib.crc32(ascii(recipe).encode()):08x}"
        self._record = Record(os.path.join(cache_root(), "runs", name), recipe)

    def recall(self) -> tuple[str, ...] | None:
        return self._record.answer if self._record.holds() else None

    def remember(self, answer: tuple[str, ...], read: list[str], others: list[str]) -> None:
        package = os.path.dirname(os.path.dirname(__file__))
        for folder, _, names in os.walk(package):
            if "__pycache__" not in folder:
                read = read + [os.path.join(folder, name) for name in names]
        self._record.finish(others, also_read=read, answer=answer)
