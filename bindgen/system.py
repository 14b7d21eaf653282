"""What every layer needs from the machine: the cache, locks, text files and other programs."""

import contextlib
import fcntl
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bindgen.errors import InputError, JobError
from bindgen.unchanged import cache_root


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


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def text_hash(data: bytes) -> str:
    """A hash that a byte order mark or CRLF line ends do not change."""
    return sha256(data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n"))


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16 with a mark, else Latin-1, with any line ends."""
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_if_changed(path: Path, data: str | bytes) -> None:
    """Leaves the time stamp of an unchanged file alone, so that compilers skip it."""
    content = data.encode() if isinstance(data, str) else data
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def need_program(name: str, package: str) -> str:
    if found := shutil.which(name):
        return found
    raise InputError(f"{name} is not installed. Install it with: sudo apt-get install {package}")


def run_program(
    command: Sequence[object],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
) -> subprocess.CompletedProcess[str]:
    arguments = [str(part) for part in command]
    done = subprocess.run(
        arguments,
        cwd=cwd,
        env={**os.environ, "LC_ALL": "C", **(env or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if check and done.returncode:
        raise JobError(f"{shlex.join(arguments)} failed:\n{(done.stdout + done.stderr).strip()[-4000:]}")
    return done
