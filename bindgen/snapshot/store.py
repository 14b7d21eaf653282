"""Replaces a snapshot in one step, and keeps every file in it that bindgen did not write."""

import contextlib
import errno
import json
import os
import shutil
import signal
from collections.abc import Iterator, Mapping
from pathlib import Path

from bindgen.snapshot import manifest
from bindgen.support.atomic import CannotExchangeError, remove_leftovers, replacing
from bindgen.support.errors import InputError, JobError
from bindgen.support.files import locked
from bindgen.support.hashes import sha256

Files = Mapping[str, bytes]  # By their names inside the snapshot.
_STAGING = ".bindgen-staging"
_JOURNAL = "journal.json"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class EditedError(InputError):
    """Storing would overwrite an edit by hand."""


def store(out: Path, files: Files, keep_edits: bool = False) -> bool:
    """Returns whether anything changed. With `keep_edits`, a generated file that was edited stops it."""
    folder = out.resolve()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.parent):
            return _store(folder, files, keep_edits)
    except FileExistsError as error:
        raise InputError(
            f"cannot write {out}: {error.filename} is a file. Choose a folder with -o."
        ) from error
    except OSError as error:
        message = f"cannot write {out}: {error.strerror}. The previous snapshot, if any, is unchanged."
        if error.errno in _NO_ROOM:
            raise JobError(f"{message} Free some space and try again.") from error
        raise InputError(f"{message} Choose a writable folder with -o.") from error


def _store(out: Path, files: Files, keep_edits: bool) -> bool:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Choose a folder with -o.")
    remove_leftovers(out)
    _finish_journal(out)

    ours: set[str] = set()
    hashes: dict[str, str] = {}
    if (out / manifest.NAME).exists():
        hashes = manifest.read(out)["files"]
        ours = {*hashes, manifest.NAME}
    present = {name: (out / name).read_bytes() for name in {*ours, *files} if (out / name).is_file()}
    changed = {name: data for name, data in files.items() if present.get(name) != data}
    stale = [name for name in hashes if name in present and name not in files]
    for name in changed:
        _refuse_loss(out, name, is_ours=name in ours)
    if keep_edits:
        at_risk = {name: present[name] for name in (*changed, *stale) if name in present}
        _refuse_to_overwrite_edits(out, at_risk, hashes)

    if not changed and not stale:
        return False
    is_swapped = _may_swap(out) and _swap_in(out, changed, stale)
    if not is_swapped:
        _update_in_place(out, changed, stale)
    return True


def _refuse_loss(out: Path, name: str, is_ours: bool) -> None:
    for folder in _folders_of(name):
        if (out / folder).is_symlink() or (out / folder).is_file():
            raise _in_the_way(out / folder)
    path = out / name
    if path.is_dir() or (os.path.lexists(path) and not is_ours):
        raise _in_the_way(path)


def _in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} is in the way, and bindgen did not write it. Move it, or choose another folder."
    )


def _refuse_to_overwrite_edits(out: Path, at_risk: Files, hashes: Mapping[str, str]) -> None:
    edited = [name for name, data in at_risk.items() if name in hashes and hashes[name] != sha256(data)]
    if edited:
        verb = "was" if len(edited) == 1 else "were"
        raise EditedError(
            f"{', '.join(sorted(edited))} in {out} {verb} edited by hand. "
            "Move the changes into a rule file or a file of your own, or pass --force to overwrite them."
        )


def _may_swap(out: Path) -> bool:
    if not out.exists():
        return True
    if Path.cwd().is_relative_to(out):
        return False  # The user's shell would be left in a deleted folder.
    return not os.path.ismount(out) and os.access(out, os.W_OK) and os.access(out.parent, os.W_OK)


def _swap_in(out: Path, changed: Files, stale: list[str]) -> bool:
    """Builds the new folder beside the old from hard links. False if the file system cannot do that."""
    try:
        with replacing(out) as new:
            if out.exists():
                shutil.copytree(out, new, symlinks=True, copy_function=os.link)
            _remove(new, stale)
            _write(new, changed)
    except (shutil.Error, CannotExchangeError):
        return False
    return True


def _update_in_place(out: Path, changed: Files, stale: list[str]) -> None:
    """Writes everything aside first. Once the journal is there, any later run completes the move."""
    staging = out / _STAGING
    try:
        _write(staging / "new", changed)
        staging.mkdir(exist_ok=True)
        with _without_interrupts():
            with replacing(staging / _JOURNAL) as journal:
                journal.write_text(json.dumps({"new": list(changed), "stale": stale}))
            _finish_journal(out)
    finally:
        if not (staging / _JOURNAL).exists():
            shutil.rmtree(staging, ignore_errors=True)


def _finish_journal(out: Path) -> None:
    staging = out / _STAGING
    if (staging / _JOURNAL).exists():
        journal = json.loads((staging / _JOURNAL).read_bytes())
        for name in journal["new"]:
            waiting = staging / "new" / name
            if waiting.exists():
                (out / name).parent.mkdir(parents=True, exist_ok=True)
                _remove_bytecode(out / name)
                waiting.replace(out / name)
        _remove(out, journal["stale"])
    shutil.rmtree(staging, ignore_errors=True)


@contextlib.contextmanager
def _without_interrupts() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _write(root: Path, files: Files) -> None:
    for name, data in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # It may be a link to the live file.
        path.write_bytes(data)
        _remove_bytecode(path)


def _remove_bytecode(source: Path) -> None:
    """Python would keep using it for a new source of the same size, written within the same second."""
    if source.suffix == ".py":
        folder = source.parent / "__pycache__"
        with contextlib.suppress(OSError):
            for compiled in folder.glob(f"{source.stem}.*.pyc"):
                compiled.unlink()
            folder.rmdir()


def _remove(root: Path, names: list[str]) -> None:
    """And each folder that is then empty."""
    for name in names:
        (root / name).unlink(missing_ok=True)
        _remove_bytecode(root / name)
        for folder in _folders_of(name):
            with contextlib.suppress(OSError):
                (root / folder).rmdir()


def _folders_of(name: str) -> list[Path]:
    """Those on the way to a file inside the snapshot, innermost first."""
    return [folder for folder in Path(name).parents if folder != Path(".")]
