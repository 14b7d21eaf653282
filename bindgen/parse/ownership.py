"""Which of the headers that a bound header includes are parts of it, and so are bound too.

All are, outside the system's folders. There, libraries lie side by side, and only names tell them apart.
"""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from bindgen.parse.gcc.installed import installed_gcc
from bindgen.parse.inputs import COMPILER_HEADERS, PORTABLE_LIBC, Sources

# The C library and the kernel keep here what programs get through other headers.
_PRIVATE_FOLDERS = {"bits", "gnu", "asm", "asm-generic"}
_KERNELS_FOLDER = "linux"
_C_LIBRARY_FOLDERS = {*_PRIVATE_FOLDERS, _KERNELS_FOLDER, "sys", "net", "netinet", "arpa"}
_SHORTEST_TELLING_PREFIX = 3


class NamedFile(NamedTuple):
    name: str  # By which it can be included.
    path: Path


def is_part_of(includer: NamedFile, included: NamedFile, is_quoted: bool, sources: Sources) -> bool:
    if included.path.name == includer.path.name:
        return True  # poll.h only hands over to sys/poll.h, and the system's limits.h to the compiler's.
    if is_below(included.path, (COMPILER_HEADERS, PORTABLE_LIBC)):
        return False
    gcc = installed_gcc(sources.target) if sources.reads_system else None
    if gcc and included.path.is_relative_to(gcc.include_dir):
        # A library may put quotes around "xmmintrin.h". Only gcc's own headers have parts there.
        return is_quoted and includer.path.is_relative_to(gcc.include_dir)
    if is_below(included.path, sources.own_dirs) or not is_below(included.path, sources.system_dirs):
        return True
    if not is_below(includer.path, sources.system_dirs):
        return False
    return (
        is_quoted
        or _is_private_part(includer.name, included.name)
        or _is_related(includer.name, included.name)
    )


def _is_private_part(includer: str, included: str) -> bool:
    """errno.h gets its codes through bits/errno.h and linux/errno.h, from asm-generic/errno-base.h."""
    if _top_of(included) == _KERNELS_FOLDER:
        return _top_of(includer) in _C_LIBRARY_FOLDERS
    return is_private(included)


def is_private(header: str) -> bool:
    return _top_of(header) in _PRIVATE_FOLDERS


def _is_related(includer: str, included: str) -> bool:
    """The family of png.h and png/read.h is "png". It also has png_types.h and pngconf.h."""
    family = _top_of(includer).removesuffix(".h")
    if family in _C_LIBRARY_FOLDERS:
        return False
    if len(family) >= _SHORTEST_TELLING_PREFIX:
        return included.startswith(family)
    return included.startswith((f"{family}/", f"{family}_"))


def _top_of(name: str) -> str:
    return PurePosixPath(name).parts[0]


def is_below(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)
