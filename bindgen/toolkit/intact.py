"""Knows whether what the cache holds of NVIDIA's wheels is still as it was fetched."""

import os
from pathlib import Path

from bindgen.support.freshness import Record, digest

_RECORD_SUFFIX = ".record"


def record_path(kept: Path) -> Path:
    return kept.with_name(f".{kept.name}{_RECORD_SUFFIX}")


def recorded_in(folder: Path) -> list[Path]:
    """All that has a record there, whether that holds or not."""
    records = folder.glob(f".*{_RECORD_SUFFIX}")
    return [folder / record.stem.removeprefix(".") for record in records]


def is_intact(record: Record) -> bool:
    """For a folder that `seal` has recorded."""
    if not record.holds():
        return False
    programs = record.answer
    return all(os.access(program, os.X_OK) for program in programs)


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
    from bindgen.toolkit import wheel_contents  # Slow to import.

    digests = wheel_contents.listed_digests(unpacked_wheel)
    if digests is None or set(digests) != set(_files_in(unpacked_wheel)):
        return False
    return all(expected is None or digest(path) == expected for path, expected in digests.items())


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
