"""What regenerating would change in a snapshot, and why."""

import difflib
import itertools
import json
from collections.abc import Mapping
from pathlib import Path

from bindgen.snapshot import manifest
from bindgen.snapshot.generate import Snapshot
from bindgen.snapshot.listing import abridged
from bindgen.support.hashes import sha256

_MOST_NAMES_LISTED = 8
_MOST_FILES_SHOWN = 4
_MOST_LINES_SHOWN = 14
_MOST_CHARACTERS_OF_LINE = 160
_CONTEXT_LINES = 1
_HEADING_LINES = 3  # difflib's own: one for each file, and the @@ line of the first hunk.
# Only the first difference is shown, and difflib would take minutes over two large files.
_MOST_LINES_COMPARED = 200


def differences(out: Path, stored: manifest.Manifest, fresh: Snapshot) -> list[str]:
    """Lines for the user; none if the snapshot is current."""
    on_disk = {}
    for name in {*stored["files"], *fresh.files}:
        if (out / name).is_file():
            on_disk[name] = (out / name).read_bytes()
    changed = _names_that_differ(on_disk, fresh.files)
    if not changed:
        return []

    lines = _changed_inputs(stored, fresh.manifest) + _changes_by_hand(stored["files"], on_disk)
    if not lines:
        # All that the manifest vouches for is as it was, so the manifest itself was edited.
        lines.append(f"Edited by hand: {_listed(changed)}.")
        if "unbound_headers" in stored:
            lines.append("Or a header changed that is included but not bound.")
    lines.append(f"Regenerating would change {_listed(changed)}.")

    # The manifest changes with every other file, and then its diff says nothing more.
    shown = [name for name in changed if name != manifest.NAME] or changed
    for name in shown[:_MOST_FILES_SHOWN]:
        lines += _short_diff(name, on_disk.get(name, b""), fresh.files.get(name, b""))
    return lines


def _names_that_differ(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    """Those that only one side has are among them."""
    return sorted(name for name in {*old, *new} if old.get(name) != new.get(name))


def _changed_inputs(old: manifest.Manifest, new: manifest.Manifest) -> list[str]:
    causes = []
    if old["request"] != new["request"]:
        before = json.dumps(old["request"])
        after = json.dumps(new["request"])
        causes.append(f"The settings changed: {before} is now {after}.")
    for kind in ("headers", "rules"):
        if names := _names_that_differ(old["inputs"].get(kind, {}), new["inputs"][kind]):
            causes.append(f"The {kind} changed: {_listed(names)}.")
    if old.get("generator") != new["generator"]:
        causes.append(f"The generator changed: {old.get('generator')} is now {new['generator']}.")
    elif not causes and old["files"] != new["files"]:
        if new["cuda_version"]:
            causes.append("The generator changed: the same inputs give other output.")
        else:
            causes.append(
                "The same headers give other output. So the generator changed, or what the manifest does not "
                "record: the system's headers, gcc, pkg-config's answer, or where a link leads."
            )
    return causes


def _changes_by_hand(digests: dict[str, str], on_disk: dict[str, bytes]) -> list[str]:
    deleted = []
    edited = []
    for name, digest in digests.items():
        if name not in on_disk:
            deleted.append(name)
        elif sha256(on_disk[name]) != digest:
            edited.append(name)
    causes = []
    if deleted:
        causes.append(f"Deleted by hand: {_listed(deleted)}.")
    if edited:
        causes.append(f"Edited by hand: {_listed(edited)}.")
    return causes


def _listed(names: list[str]) -> str:
    return abridged(names, _MOST_NAMES_LISTED)


def _short_diff(name: str, old: bytes, new: bytes) -> list[str]:
    """The start of the first difference."""
    before = old.decode(errors="replace").split("\n")
    after = new.decode(errors="replace").split("\n")
    start = max(_count_of_equal_first_lines(before, after) - _CONTEXT_LINES, 0)
    end = start + _MOST_LINES_COMPARED
    diff = difflib.unified_diff(before[start:end], after[start:end], n=_CONTEXT_LINES, lineterm="")

    lines = ["", f"--- {name}:{start + 1}"]
    for index, line in enumerate(itertools.islice(diff, _HEADING_LINES, None)):
        starts_next_hunk = line.startswith("@@")
        if starts_next_hunk or index == _MOST_LINES_SHOWN:
            return [*lines, "..."]
        lines.append(line[:_MOST_CHARACTERS_OF_LINE])
    return lines


def _count_of_equal_first_lines(before: list[str], after: list[str]) -> int:
    count = 0
    for old_line, new_line in zip(before, after, strict=False):
        if old_line != new_line:
            break
        count += 1
    return count
