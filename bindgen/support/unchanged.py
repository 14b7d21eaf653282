"""Answers a repeated `bindgen` at once if nothing that it depends on has changed.

`snapshot/watched.py` says which runs may be answered so, and what they depend on. This module runs before
anything else is imported, so it uses the barest modules only.
"""

import os
import sys
import time
import zlib
from collections.abc import Iterable, Mapping

from bindgen.support.cache_root import cache_root
from bindgen.support.freshness import FilePath, Record, Status, has_changed_since, identity

_DRIVER_VARIABLES = ("LD_LIBRARY_PATH", "LD_PRELOAD", "CUDA_VISIBLE_DEVICES")
_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH", "PATH", *_DRIVER_VARIABLES)
# Where a path leads through all its links, and the type and permissions of what is there. None if nothing is.
_Way = tuple[str, int] | None


class Stamp:
    """What one command line printed, and the state of its files then."""

    def __init__(self, arguments: list[str], per_folder: bool = True) -> None:
        """Unless `per_folder`, the command means the same in any working folder."""
        recipe = {
            "arguments": arguments,
            "folder": os.getcwd() if per_folder else None,
            "this_module": __file__,
            "python": (sys.executable, sys.version),
            "import_path": sys.path if per_folder else os.environ.get("PYTHONPATH"),
            "variables": [os.environ.get(name) for name in _VARIABLES],
        }
        # Two recipes with one name only take turns, since the record holds the whole of it.
        name = f"{zlib.crc32(ascii(recipe).encode()):08x}"
        self._record = Record(os.path.join(cache_root(), "runs", name), recipe)
        self._started = time.time_ns()
        self._statuses: dict[str, Status | None] = {}
        self._ways: dict[str, _Way] = {}

    def recall(self) -> dict[str, str] | None:
        """What was given to `remember`, if all is as it was then."""
        if not self._record.holds():
            return None
        kept = self._record.answer
        if any(identity(path) != status for path, status in kept["statuses"].items()):
            return None
        if any(_way_of(path) != way for path, way in kept["ways"].items()):
            return None
        printed: dict[str, str] = kept["printed"]
        return printed

    def watch(self, paths: Iterable[FilePath]) -> None:
        """Files, folders with the names in them, and places where nothing is."""
        for path in paths:
            self._statuses.setdefault(os.fspath(path), identity(path))

    def watch_ways(self, paths: Iterable[FilePath]) -> None:
        """Only where they lead. Call it before they are followed, since a link may change meanwhile."""
        for path in paths:
            self._ways.setdefault(os.fspath(path), _way_of(path))

    def remember(
        self, printed: dict[str, str], written: Mapping[str, bytes], touched: Iterable[FilePath] = ()
    ) -> None:
        """`written` has the bytes for each path. `touched` is what else the run itself may have changed."""
        for status in self._statuses.values():
            if status and has_changed_since(status, self._started):
                return  # The run may have read it before this change.
        answer = {"printed": printed, "statuses": self._statuses, "ways": self._ways}
        self._record.finish(touched, answer=answer, written=written)


def _way_of(path: FilePath) -> _Way:
    try:
        mode = os.stat(path).st_mode
    except (OSError, ValueError):
        return None
    return os.path.realpath(path), mode
