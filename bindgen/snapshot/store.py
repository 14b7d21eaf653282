"""Replaces a snapshot in one step, and keeps every file in it that bindgen did not write."""

import contextlib
import ctypes
import json
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from pathlib import Path

from bindgen.snapshot import manifest
from bindgen.support.errors import InputError, JobError
from bindgen.support.files import locked
from bindgen.support.hashes import sha256

_STAGING = ".bindgen-staging"
_JOURNAL = "journal.json"
_AT_CWD, _RENAME_EXCHANGE = -100, 2
_DISK_FULL = (28, 122, 27)  # ENOSPC, EDQUOT, EFBIG


def store(out: Path, files: Mapping[str, bytes], keep_edits: bool = False) -> bool:
    """Returns whether anything changed. With `keep_edits`, a generated file that was edited stops it."""
    shown, out = out, out.resolve()
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with locked(out.parent):
            return _store(out, files, keep_edits)
    except OSError as error:
        message = f"cannot write {shown}: {error.strerror}. The previous snapshot, if any, is unchanged."
        if error.errno in _DISK_FULL:
            raise JobError(f"{message} Free some space and try again.") from error
        raise InputError(f"{message} Choose a writable folder with -o.") from error


def _store(out: Path, files: Mapping[str, bytes], keep_edits: bool) -> bool:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Choose a folder with -o.")
    _finish_journal(out)
    ours = manifest.read(out)["files"] | {manifest.NAME: None} if (out / manifest.NAME).exists() else {}
    present = {name: (out / name).read_bytes() for name in {*ours, *files} if (out / name).is_file()}
    changed = {name: data for name, data in files.items() if present.get(name) != data}
    stale = [name for name in ours if name in present and name not in files]
    _refuse_losses(out, changed, ours)
    edited = [n for n in (*changed, *stale) if n in present and ours.get(n) not in (None, sha256(present[n]))]
    if keep_edits and edited:
        raise InputError(
            f"{', '.join(sorted(edited))} in {out} {'was' if len(edited) == 1 else 'were'} edited by hand. "
            "Move the changes into a rule file or a file of your own, or pass --force to overwrite them."
        )
    if not changed and not stale:
        return False
    if (not out.exists() or (_may_swap(out) and _has_room_beside(out))) and _swap_in(out, changed, stale):
        return True
    _update_in_place(out, changed, stale)
    return True


def _refuse_losses(out: Path, changed: Mapping[str, bytes], ours: Mapping[str, str | None]) -> None:
    for name in changed:
        path = out / name
        blocker = next(
            (p for p in path.parents if p != out and out in p.parents and (p.is_symlink() or p.is_file())),
            None,
        )
        if blocker or (os.path.lexists(path) and (name not in ours or path.is_dir())):
            raise InputError(
                f"{blocker or path} is in the way, and bindgen did not write it. "
                "Move it, or choose another folder."
            )


def _may_swap(out: Path) -> bool:
    """A shell inside the folder would be left in a deleted one."""
    return not Path.cwd().is_relative_to(out) and not os.path.ismount(out) and os.access(out, os.W_OK)


def _has_room_beside(out: Path) -> bool:
    return os.access(out.parent, os.W_OK)


@contextlib.contextmanager
def _staging(path: Path) -> Iterator[Path]:
    shutil.rmtree(path, ignore_errors=True)  # What a killed run left.
    try:
        yield path
    finally:
        if not (path / _JOURNAL).exists():
            shutil.rmtree(path, ignore_errors=True)


def _write(root: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # It may be a link to the live file.
        path.write_bytes(data)


def _remove(root: Path, names: list[str]) -> None:
    for name in names:
        (root / name).unlink(missing_ok=True)
        for folder in Path(name).parents[:-1]:
            with contextlib.suppress(OSError):
                (root / folder).rmdir()


def _swap_in(out: Path, changed: Mapping[str, bytes], stale: list[str]) -> bool:
    """Builds the new folder beside the old from links, and exchanges the two. False if that cannot be."""
    with _staging(out.with_name(f".{out.name}{_STAGING}")) as staging:
        if not out.exists():
            _write(staging, changed)
            staging.rename(out)
            return True
        try:
            shutil.copytree(out, staging, symlinks=True, copy_function=os.link)
        except shutil.Error:
            return False
        _remove(staging, stale)
        _write(staging, changed)
        exchange = getattr(ctypes.CDLL(None), "renameat2", None)
        if exchange is None:
            return False
        return not exchange(_AT_CWD, bytes(staging), _AT_CWD, bytes(out), _RENAME_EXCHANGE)


def _update_in_place(out: Path, changed: Mapping[str, bytes], stale: list[str]) -> None:
    """Writes everything aside first. Once the journal is there, any later run completes the move."""
    with _staging(out / _STAGING) as staging:
        _write(staging / "new", changed)
        _write(staging, {"unfinished": json.dumps({"new": list(changed), "stale": stale}).encode()})
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
        try:
            (staging / "unfinished").rename(staging / _JOURNAL)
            _finish_journal(out)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def _finish_journal(out: Path) -> None:
    staging = out / _STAGING
    if (staging / _JOURNAL).exists():
        journal = json.loads((staging / _JOURNAL).read_bytes())
        for name in journal["new"]:
            if (staging / "new" / name).exists():
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                (staging / "new" / name).replace(out / name)
        _remove(out, journal["stale"])
    shutil.rmtree(staging, ignore_errors=True)
