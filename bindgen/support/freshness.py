"""The one way to know whether earlier work still holds.

A record has the recipe of some work, and the content of each file that it read or wrote. The work holds while
all of them are the same. So a kept time stamp hides no edit, and a damaged output is made again.

A file is read only if its status has changed. That includes the time of its last change of status, which no
program can set back. A repeated `bindgen` asks this module before it loads any other, so it imports little.
"""

import marshal
import os
import time
from collections.abc import Iterable, Mapping

TYPE_CHECKING = False  # Importing it from `typing` would cost a repeated run a tenth of its time.
if TYPE_CHECKING:
    from typing import Any

FilePath = str | os.PathLike[str]
# Plain tuples, since marshal stores no classes.
Status = tuple[int, int, int, int]  # As `identity` gives it.
_State = tuple[Status | None, str]  # A file's status and its digest.
# File systems take their times from a coarse clock. Within one tick a file can change and keep its status.
_NANOSECONDS_OF_TICK = 20_000_000
_SECOND = 1_000_000_000
_ABSENT = "absent"


def identity(path: FilePath) -> Status | None:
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


def has_changed_since(status: Status, nanoseconds: int) -> bool:
    _inode, _size, _written_at, changed_at = status
    if changed_at % _SECOND == 0:  # The file system keeps whole seconds, or even ones, and has rounded down.
        changed_at += 2 * _SECOND
    return changed_at >= nanoseconds


def _state_of(path: str) -> _State:
    """The status is left out while it cannot vouch for the content."""
    status = identity(path)
    if status and has_changed_since(status, time.time_ns() - _NANOSECONDS_OF_TICK):
        status = None
    return status, digest(path)


def _vouches(state: _State, path: str) -> bool:
    """Whether the file's status alone shows that it is as it was."""
    status, content = state
    if status is None and content != _ABSENT:
        return False
    return identity(path) == status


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
        self._files: dict[str, _State] = {}
        self._started = started or time.time_ns()
        self.answer: Any = ()  # What the work has said, for those who ask later. marshal must take it.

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
        for path, (_status, content) in now.items():
            _recorded_status, recorded_content = files[path]
            if content != recorded_content:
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
        self,
        outputs: Iterable[FilePath],
        also_read: Iterable[FilePath] = (),
        answer: object = (),
        written: Mapping[str, bytes] | None = None,
    ) -> None:
        """`also_read` are inputs that only the work could name. An absent one must stay absent.

        `written` are further outputs with their bytes, for work that holds no lock on them any more.
        """
        from bindgen.support.hashes import sha256

        self.answer = answer
        for path in _names(also_read):
            if path not in self._files:
                self._files[path] = _state_of(path)
                status = identity(path)
                if status and has_changed_since(status, self._started):
                    return  # The work may have read it before this change.
        self._files |= {path: _state_of(path) for path in _names(outputs)}
        for path, data in (written or {}).items():
            _status, content = self._files[path] = _state_of(path)
            if content != sha256(data):
                return  # Someone else has written it since.
        self._store()

    def _store(self) -> None:
        # Not at the top: a run that finds its work done stores nothing.
        from pathlib import Path

        from bindgen.support.atomic import replacing

        path = Path(self._path)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as new:
                new.write_bytes(marshal.dumps((self._recipe, self._files, self.answer)))
        except OSError:
            pass  # Without a record, the next run does the work.
