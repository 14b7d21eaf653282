"""Knows whether what the cache holds of NVIDIA's wheels is still as it was fetched."""

import base64
import csv
import os
from pathlib import Path

from bindgen.support.freshness import Record, digest


def record_path(kept: Path) -> Path:
    return kept.with_name(f".{kept.name}.record")


def is_intact(record: Record) -> bool:
    """For a folder that `seal` has recorded."""
    return record.holds() and all(os.access(program, os.X_OK) for program in record.answer)


def seal(folder: Path, record: Record) -> None:
    """Lets the folder's programs run, and records all its files as they are now."""
    files = _files_in(folder)
    programs = [path for path in files if path.parent.name == "bin"]
    for program in programs:
        if not os.access(program, os.X_OK):
            program.chmod(0o755)
    record.begin()
    record.finish(files, answer=tuple(map(str, programs)))


def matches_own_hashes(unpacked_wheel: Path) -> bool:
    """A wheel lists its files with their hashes. That vouches for one of which bindgen has no record."""
    listing = next(unpacked_wheel.glob("*.dist-info/RECORD"), None)
    if not listing:
        return False
    try:
        rows = csv.reader(listing.read_text(encoding="utf-8").splitlines())
        hashes = {unpacked_wheel / name: written for name, written, _size in rows}
    except (OSError, ValueError, csv.Error):
        return False
    if set(hashes) != set(_files_in(unpacked_wheel)):
        return False
    del hashes[listing]  # It cannot hold its own hash.
    return all(_has_hash(path, written) for path, written in hashes.items())


def _has_hash(path: Path, written: str) -> bool:
    try:
        expected = base64.urlsafe_b64decode(written.removeprefix("sha256=") + "=")
    except ValueError:
        return False
    return digest(path) == expected.hex()


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
