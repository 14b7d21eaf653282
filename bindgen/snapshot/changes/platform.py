"""What has changed around the declarations: the target, and the files of the libraries."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from bindgen.snapshot.changes.findings import ABI, COMPATIBLE, Finding
from bindgen.snapshot.manifest import Manifest


class PlatformChange(NamedTuple):
    kind: str
    name: str
    finding: Finding


def platform_changes(old: Manifest, new: Manifest) -> Iterator[PlatformChange]:
    if old.get("target") != new.get("target"):
        finding = Finding(ABI, f"{old.get('target')} -> {new.get('target')}")
        yield PlatformChange("target", str(new.get("target")), finding)

    new_libraries = _libraries(new)
    for module, libraries in _libraries(old).items():
        # A library that is no longer bound shows in its declarations.
        available = [name for names in new_libraries.get(module, []) for name in names]
        for names in libraries:
            if not names or not available or set(names) & set(available):
                continue
            is_same = any(_may_be_one_file(was, now) for was in names for now in available)
            finding = Finding(COMPATIBLE if is_same else ABI, f"{', '.join(names)} -> {', '.join(available)}")
            yield PlatformChange("library", module or names[0], finding)


def _libraries(manifest: Manifest) -> dict[str, list[list[str]]]:
    """By Python's module. Each has the names of the files that are tried for it, without their folders."""
    by_module = {module: [_file_names(paths)] for module, paths in manifest.get("libraries", {}).items()}
    for paths in manifest.get("further_libraries", ()):
        by_module.setdefault("", []).append(_file_names(paths))
    return by_module


def _file_names(paths: list[str]) -> list[str]:
    return list(dict.fromkeys(PurePosixPath(path).name for path in paths))


def _may_be_one_file(one: str, other: str) -> bool:
    """libz.so is a link to libz.so.1."""
    return one.startswith(f"{other}.") or other.startswith(f"{one}.")
