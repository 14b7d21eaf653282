"""The paths that a user names, and how a manifest records them.

It records what was written, and not where that has led. So `check` follows a link anew, and looks anew for a
header that was named as #include would name it. Here such a name is a relative path. All others are absolute.
"""

import os
from collections.abc import Sequence
from pathlib import Path

from bindgen.parse.inputs import system_include_dirs


def absolute_with_own_name(path: Path) -> Path:
    """If the file itself is a link, that is not followed."""
    return Path(os.path.realpath(path.parent), path.name)


def look_up(name: Path, include_dirs: Sequence[Path], target: str) -> Path | None:
    """As `#include <name>` would."""
    for folder in (*include_dirs, *system_include_dirs(target)):
        if (folder / name).is_file():
            return folder / name
    return None


def header_as_written(path: Path, include_dirs: Sequence[Path], target: str) -> Path:
    """It stays a name if it is no file in the current folder, and can be looked up."""
    if not path.is_file() and look_up(path, include_dirs, target):
        return path
    return path.absolute()


def header_file(written: Path, include_dirs: Sequence[Path], target: str) -> Path:
    """Whoever reads one that is missing will say so."""
    found = look_up(written, include_dirs, target) or system_include_dirs(target)[-1] / written
    return absolute_with_own_name(found)


def find_header(path: Path, include_dirs: Sequence[Path], target: str) -> Path:
    """A name that is no file here is looked up as #include would."""
    return header_file(header_as_written(path, include_dirs, target), include_dirs, target)


def recorded_header(written: Path, out: Path, include_dirs: Sequence[Path], target: str) -> str:
    if not written.is_absolute():
        return f"<{written.as_posix()}>"
    text = recorded_path(written, out, target)
    if text.startswith("<"):
        first_of_that_name = header_file(restored_header(text, out), include_dirs, target)
        if first_of_that_name != absolute_with_own_name(written):
            return str(written)
    return text


def restored_header(text: str, out: Path) -> Path:
    """The inverse of `recorded_header`."""
    if text.startswith("<"):
        return Path(text.removeprefix("<").removesuffix(">"))
    return out.resolve() / text


def recorded_path(written: Path, out: Path, target: str) -> str:
    """`<SDL2>` for what is among the system's headers; else the way from the snapshot."""
    shared, rest = _parted_from(out, written)
    path = shared / rest
    for folder in system_include_dirs(target):
        if path.is_relative_to(folder):
            return f"<{path.relative_to(folder).as_posix()}>"
    return way_from(out, written)


def restored_path(text: str, out: Path, target: str) -> Path:
    """The inverse of `recorded_path`."""
    path = restored_header(text, out)
    candidates = [folder / path for folder in system_include_dirs(target)]
    return next((candidate for candidate in candidates if candidate.exists()), candidates[-1])


def way_from(out: Path, written: Path) -> str:
    """Through the same links. It always has a slash, which tells a library's path from its name."""
    shared, rest = _parted_from(out, written)
    text = Path(os.path.relpath(shared, out.resolve()), rest).as_posix()
    return text if "/" in text else f"./{text}"


def _parted_from(out: Path, written: Path) -> tuple[Path, Path]:
    """The last folder on the way that holds the snapshot, and the rest of the way.

    Links before that folder are no part of the project, as when /home is one.
    """
    snapshot = out.resolve()
    steps = (written, *written.parents)
    leading = next(step for step in steps if snapshot.is_relative_to(os.path.realpath(step)))
    shared = Path(os.path.realpath(leading))
    rest = written.relative_to(leading)
    if ".." in rest.parts and not _climbs_after_link(shared, rest):
        return _parted_from(out, Path(os.path.normpath(shared / rest)))
    return shared, rest


def _climbs_after_link(start: Path, way: Path) -> bool:
    """After a link, `..` does not undo the step before it."""
    has_met_link = False
    for step in way.parts:
        if step == ".." and has_met_link:
            return True
        start /= step
        has_met_link = has_met_link or os.path.islink(start)
    return False
