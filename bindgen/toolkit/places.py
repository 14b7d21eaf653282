"""Where the search for a toolkit looks, so that a repeated run can tell that it would find the same one."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from bindgen.toolkit import layouts

# From a root, every folder in which `layouts.at` may look for headers, and some more.
_INCLUDE_PATTERNS = (
    ".",
    "include",
    "*/include",
    "targets/*/include",
    "nvidia/*/include",
    "lib/python*/site-packages/nvidia/*/include",
    "../../include",
)
_WHEEL = re.compile(r"cuda_runtime|cu\d+")
_HOLDER_OF_VERSIONED_ROOTS = Path("/usr/local")


@dataclass
class Places:
    read: list[Path] = field(default_factory=list)  # Files that are read, and folders that are listed.
    followed: list[Path] = field(default_factory=list)  # It only matters where these lead, if anywhere.


def searched(root: Path | None) -> Places:
    """For that root, or with None for any installed toolkit."""
    places = Places()
    if root:
        roots = [root]
    else:
        roots = [likely for likely, _origin in layouts.likely_roots()]
        places.read.append(_HOLDER_OF_VERSIONED_ROOTS)
        places.followed += [Path(folder, "nvcc") for folder in os.get_exec_path()]
    places.followed += roots
    for real_root in dict.fromkeys(each.resolve() for each in roots if os.path.isdir(each)):
        _add_below(real_root, places)
    return places


def _add_below(root: Path, places: Places) -> None:
    patterns = list(_INCLUDE_PATTERNS)
    # The root may be one wheel, or its include folder. Its neighbours then hold the rest of the toolkit.
    if _WHEEL.fullmatch(root.name):
        patterns.append("../*/include")
    if _WHEEL.fullmatch(root.parent.name):
        patterns.append("../../*/include")
    for pattern in patterns:
        for folder in _matches(root, pattern, listed=places.read):
            places.followed.append(folder)
            if os.path.isdir(folder):
                places.read += [folder / name for name in ("cuda.h", *layouts.NEEDED_HEADERS)]


def _matches(root: Path, pattern: str, listed: list[Path]) -> list[Path]:
    """As a glob, but also those whose last steps are missing. Adds the folders that it lists to `listed`."""
    paths = [root]
    for step in pattern.split("/"):
        if "*" in step:
            listed += paths
            paths = [child for path in paths if os.path.isdir(path) for child in path.glob(step)]
        else:
            paths = [path / step for path in paths]
    return paths
