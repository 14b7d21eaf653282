"""Answers a repeated `bindgen` at once if no file that it depends on has changed.

It runs before anything else is imported, so it uses the barest modules only.
"""

import marshal
import os
import sys
import time
import zlib

_VARIABLES = ("CUDA_ROOT", "CUDA_HOME", "CUDA_PATH", "PATH", "PYTHONPATH")
_Identity = tuple[int, int, int, int] | None


def cache_root() -> str:
    usual = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.abspath(os.environ.get("BINDGEN_CACHE") or os.path.join(usual, "bindgen"))


def identity(path: str) -> _Identity:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Stamp:
    """What one command line printed, and the state of its files then."""

    def __init__(self, arguments: list[str], per_folder: bool = True) -> None:
        self._started = time.time_ns()
        targets = [os.path.realpath(word.rpartition("=")[2].removeprefix("-I")) for word in arguments]
        variables = list(map(os.environ.get, _VARIABLES))
        self._key = repr((arguments, targets, per_folder and os.getcwd(), __file__, sys.version, variables))
        self._file = os.path.join(cache_root(), "runs", f"{zlib.crc32(ascii(self._key).encode()):08x}")

    def recall(self) -> tuple[str, ...] | None:
        try:
            with open(self._file, "rb") as file:
                key, identities, answer = marshal.loads(file.read())
        except (OSError, ValueError, EOFError, TypeError):
            return None
        is_current = key == self._key and all(identity(path) == then for path, then in identities.items())
        return tuple(answer) if is_current else None

    def remember(self, answer: tuple[str, ...], read: list[str], others: list[str]) -> None:
        """A file that was `read` and has changed since the start may have been read too early."""
        package = os.path.dirname(__file__)
        for folder, _, names in os.walk(package):
            if "__pycache__" not in folder:
                read = read + [os.path.join(folder, name) for name in names]
        identities = {path: identity(path) for path in (*read, *others)}
        if any((found := identities[path]) and found[3] >= self._started for path in read):
            return
        try:
            os.makedirs(os.path.dirname(self._file), exist_ok=True)
            with open(f"{self._file}.{os.getpid()}", "wb") as file:
                file.write(marshal.dumps((self._key, identities, answer)))
            os.replace(file.name, self._file)
        except OSError:
            pass  # Without a stamp, the next run does the work.
