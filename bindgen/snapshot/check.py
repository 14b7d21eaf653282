"""What regenerating would change in a snapshot, and why."""

import difflib
import json
from pathlib import Path

from bindgen.snapshot import manifest
from bindgen.snapshot.generate import Snapshot
from bindgen.support.hashes import sha256

_DIFF_LINES, _DIFF_FILES, _NAMES = 14, 4, 8


def differences(out: Path, stored: manifest.Manifest, fresh: Snapshot) -> list[str]:
    """Lines for the user; none if the snapshot is current."""
    on_disk = {
        name: (out / name).read_bytes() for name in {*stored["files"], *fresh.files} if (out / name).is_file()
    }
    changed = sorted(name for name in {*on_disk, *fresh.files} if on_disk.get(name) != fresh.files.get(name))
    if not changed:
        return []
    lines = _causes(stored, fresh.manifest, on_disk, changed)
    lines.append(f"Regenerating would change {_listed(changed)}.")
    for name in sorted(changed, key=lambda name: name == manifest.NAME)[:_DIFF_FILES]:
        if name != manifest.NAME or len(changed) == 1:
            lines += _short_diff(name, on_disk.get(name, b""), fresh.files.get(name, b""))
    return lines


def _causes(
    old: manifest.Manifest, new: manifest.Manifest, on_disk: dict[str, bytes], changed: list[str]
) -> list[str]:
    causes = []
    if old["request"] != new["request"]:
        causes.append(
            f"The settings changed: {json.dumps(old['request'])} is now {json.dumps(new['request'])}."
        )
    for kind in ("headers", "rules"):
        before, after = old["inputs"].get(kind, {}), new["inputs"][kind]
        if moved := sorted(name for name in {*before, *after} if before.get(name) != after.get(name)):
            causes.append(f"The {kind} changed: {_listed(moved)}.")
    if old.get("generator") != new["generator"]:
        causes.append(f"The generator changed: {old.get('generator')} is now {new['generator']}.")
    elif not causes and old["files"] != new["files"]:
        causes.append("The generator changed: the same inputs give other output.")
    if missing := [name for name in old["files"] if name not in on_disk]:
        causes.append(f"Deleted by hand: {_listed(missing)}.")
    edited = [
        name for name, digest in old["files"].items() if name in on_disk and sha256(on_disk[name]) != digest
    ]
    if edited or not causes:
        causes.append(f"Edited by hand: {_listed(edited or changed)}.")
    return causes


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_NAMES]) + (f" and {len(names) - _NAMES} more" if len(names) > _NAMES else "")


def _short_diff(name: str, old: bytes, new: bytes) -> list[str]:
    before, after = (data.decode(errors="replace").split("\n") for data in (old, new))
    # Only the first difference is shown, and difflib would take minutes over two large files.
    start = max(
        next(
            (i for i, (a, b) in enumerate(zip(before, after, strict=False)) if a != b),
            min(len(before), len(after)),
        )
        - 1,
        0,
    )
    window = slice(start, start + 200)
    diff = [line[:160] for line in difflib.unified_diff(before[window], after[window], n=1, lineterm="")][3:]
    hunk = diff[: next((i for i, line in enumerate(diff) if line.startswith("@@")), len(diff))]
    return [
        "",
        f"--- {name}:{start + 1}",
        *hunk[:_DIFF_LINES],
        *(["..."] if len(diff) > len(hunk[:_DIFF_LINES]) else []),
    ]
