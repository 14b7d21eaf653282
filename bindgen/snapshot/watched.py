"""Which runs may be answered at once when they are repeated, and what must be unchanged for that.

A run can depend on the absence of any file: through `__has_include`, a header that would shadow another, a
pattern in a rule file, or what pkg-config and gcc answer. No list of files shows that. So only a *closed* run
is remembered: one whose headers all lie in a toolkit, and whose own rule files name no other file. Every
folder that it can look into is watched whole. Any other run generates in memory, and compares.
"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import bindgen
from bindgen.parse.inputs import system_include_dirs
from bindgen.rules.origins import BUILTIN
from bindgen.snapshot.generate import Snapshot
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.request import Request
from bindgen.snapshot.strays import folders_of_sources
from bindgen.support.cache_root import cache_root
from bindgen.support.toml_files import TomlFile
from bindgen.support.unchanged import Stamp
from bindgen.toolkit import driver, places

# The tables of a rule file that can name no other file.
_CLOSED_TABLES = {"format", "snapshot", "unit_aliases", "errors", "type", "rule"}
_PACKAGE = Path(bindgen.__file__).parent
_LOOKS_ANYWHERE = "__has_include"


def watch_search_for_toolkit(stamp: Stamp, request: Request) -> None:
    """Before the search."""
    if request.headers or request.cuda_version:
        return
    searched = places.searched(request.cuda_root)
    stamp.watch(searched.read)
    stamp.watch_ways(searched.followed)


def remember_if_closed(
    stamp: Stamp, printed: dict[str, str], inputs: Inputs, snapshot: Snapshot, out: Path
) -> None:
    """After the snapshot is stored. `printed` is what the next run is to say."""
    if not _is_closed(inputs, snapshot.read):
        return
    stamp.watch(snapshot.read)
    stamp.watch_ways([out])
    for folder in (*inputs.sources.include_dirs, *inputs.sources.system_dirs):
        stamp.watch(_folders_and_links_below(folder))
    stamp.watch(_folders_and_links_below(BUILTIN))
    stamp.watch(_files_of_the_generator())
    if inputs.toolkit and inputs.toolkit.follows_driver:
        stamp.watch(driver.usual_places())

    real_out = out.resolve()
    written = {str(real_out / name): data for name, data in snapshot.files.items()}
    places_of_strays = [real_out / folder for folder in folders_of_sources(snapshot.files)]
    releases = Path(cache_root(), "releases").glob("*.json")  # They say which wheels a version means.
    stamp.remember(printed, written, touched=[*places_of_strays, *releases])


def _is_closed(inputs: Inputs, read: list[Path]) -> bool:
    request = inputs.request
    if not inputs.toolkit or request.include_dirs or request.forced_includes:
        return False
    is_among_system_headers = set(inputs.toolkit.include_dirs) & set(system_include_dirs(request.target))
    if request.libraries and is_among_system_headers:
        return False  # A library may read those too, as gcc would.
    if any(_LOOKS_ANYWHERE in define for define in request.defines):
        return False
    if any(TomlFile(path, shown=str(path)).data.keys() - _CLOSED_TABLES for path in request.rules):
        return False
    for path in read:
        is_bindgens_own = any(path.is_relative_to(own) for own in (BUILTIN, _PACKAGE, _PACKAGE.resolve()))
        if is_bindgens_own or path in request.rules:
            continue
        is_in_toolkit = any(path.is_relative_to(folder) for folder in inputs.toolkit.include_dirs)
        if not is_in_toolkit or _LOOKS_ANYWHERE.encode() in path.read_bytes():
            return False
    return True


def _folders_and_links_below(top: Path) -> list[str]:
    """A folder's status changes with any name in it. What a link leads to may change apart from that."""
    found = [str(top)]
    seen = set()
    pending = [str(top)]
    while pending:
        folder = pending.pop()
        real_folder = os.path.realpath(folder)
        if real_folder in seen or not os.access(folder, os.R_OK):
            continue
        seen.add(real_folder)
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_symlink() or entry.is_dir():
                    found.append(entry.path)
                    if os.path.isdir(entry.path):
                        pending.append(entry.path)
    return found


def _files_of_the_generator() -> Iterable[str]:
    """Its package, and what it has loaded: other packages, and shared libraries such as libclang."""
    for folder, subfolders, names in os.walk(_PACKAGE):
        subfolders[:] = [name for name in subfolders if name not in ("__pycache__", "kernels", "verify")]
        yield from (os.path.join(folder, name) for name in names)
    for name, module in list(sys.modules.items()):
        file = getattr(module, "__file__", None)
        if file and name.partition(".")[0] not in sys.stdlib_module_names:
            yield file
    for mapping in Path("/proc/self/maps").read_text(errors="surrogateescape").splitlines():
        _addresses_and_inode, slash, path = mapping.partition("/")
        if ".so" in path:
            yield slash + path
