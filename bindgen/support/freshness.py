"""The one way to know whether earlier work still holds.

A record has the recipe of some work, and the content of each file that it read or wrote. The work holds while
all of them are the same. So a kept time stamp hides no edit, and a damaged output is made again.

A file is read only if its status has changed. That includes the time of its last change of status, which no
program can set back. A repeated `bindgen` asks this module before it loads any other, so it imports little.
"""

import marshal
import os
import time
from collections.abc import Iterable

FilePath = str | os.PathLike[str]
_Status = tuple[int, int, int, int]
# File systems take their times from a coarse clock. Within one tick a file can change and keep its status.
_NANOSECONDS_OF_TICK = 20_000_000
_ABSENT = "absent"


def identity(path: FilePath) -> _Status | None:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def digest(path: FilePath) -> str:
    """Of a file's bytes, or of the names in a folder."""
    import hashlib

    try:
        if os.path.isdir(path):
            return hashlib.sha256(ascii(sorted(os.listdir(path))).encode()).hexdigest()
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return _ABSENT


def _state_of(path: str) -> tuple[_Status | None, str]:
    """The status is left out while it cannot vouch for the content."""
    status = identity(path)
    is_settled = status is not None and status[3] < time.time_ns() - _NANOSECONDS_OF_TICK
    return (status if is_settled else None), digest(path)


def _vouches(state: tuple[_Status | None, str], path: str) -> bool:
    """Whether the file's status alone shows that it is as it was."""
    status, content = state
    return identity(path) == status and (status is not None or content == _ABSENT)


def _names(paths: Iterable[FilePath]) -> list[str]:
    return [os.path.abspath(path) for path in paths]


class Record:
    """Ask `holds`. If it does not, call `begin`, do the work, and call `finish`."""

    def __init__(self, path: FilePath, recipe: object, started: int | None = None) -> None:
        """`recipe` is all that decides the result besides the files. Its `ascii` must show all of it.

        `started` is for work that is done already: its `time.time_ns()` then.
        """
        self._path = os.fspath(path)
        # In a copy of its folder, a record would still name the original's files.
        self._recipe = ascii((os.path.abspath(path), recipe))
        self._files: dict[str, tuple[_Status | None, str]] = {}
        self._started = started or time.time_ns()
        self.answer: tuple[str, ...] = ()  # What the work has said, for those who ask later.

    def holds(self) -> bool:
        try:
            with open(self._path, "rb") as file:
                recipe, files, answer = marshal.loads(file.read())
            if recipe != self._recipe:
                return False
            doubted = [path for path, state in files.items() if not _vouches(state, path)]
        except (OSError, ValueError, EOFError, TypeError, AttributeError):
            return False
        now = {path: _state_of(path) for path in doubted}
        if any(content != files[path][1] for path, (_, content) in now.items()):
            return False
        self._files = files | now
        self.answer = answer
        if self._files != files:
            self._store()  # So the next look need not read them again.
        return True

    def begin(self, inputs: Iterable[FilePath] = ()) -> None:
        if os.path.lexists(self._path):
            os.unlink(self._path)
        self._started = time.time_ns()
        self._files = {path: _state_of(path) for path in _names(inputs)}

    def finish(
        self, outputs: Iterable[FilePath], also_read: Iterable[FilePath] = (), answer: tuple[str, ...] = ()
    ) -> None:
        """`also_read` are inputs that only the work could name. An absent one must stay absent."""
        self.answer = answer
        for path in _names(also_read):
            if path not in self._files:
                self._files[path] = _state_of(path)
                status = identity(path)
                if status and status[3] >= self._started:
                    return  # The work may have read it before this change.
        self._files |= {path: _state_of(path) for path in _names(outputs)}
        self._store()

    def _store(self) -> None:
        partial = f"{self._path}.{os.getpid()}.{id(self)}"
        try:
            os.makedirs(os.path.dirname(self._path), exist_ok=True)
            with open(partial, "wb") as file:
                file.write(marshal.dumps((self._recipe, self._files, self.answer)))
            os.replace(partial, self._path)
        except OSError:
            pass  # Without a record, the next run does the work.
