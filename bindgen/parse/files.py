"""The files of a parse: their names, their hashes, and which of them are the library's own.

Declarations are bound if they lie in an entry header, or in one of the library's own that it includes.
Those of the system's headers are read only where a bound one needs them.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bindgen.model.declarations import Header
from bindgen.parse import libclang as clang
from bindgen.parse.inputs import COMPILER_HEADERS, PORTABLE_LIBC, Sources
from bindgen.parse.libclang import CursorKind, File
from bindgen.parse.limits import check_input_size
from bindgen.support.errors import InputError
from bindgen.support.hashes import text_hash

_C_LIBRARY_FOLDERS = {"sys", "bits", "gnu", "linux", "asm", "asm-generic", "net", "netinet", "arpa"}
BUILT_IN = "builtin.h"  # Stands for the place of what the compiler itself declares.


class _Include(NamedTuple):
    file: File
    directive: clang.Cursor


class Files:
    def __init__(self, sources: Sources, cursors: list[clang.Cursor]) -> None:
        self.paths: dict[str, Path] = {}
        self._system_dirs = sources.system_dirs
        self._own_dirs = sources.own_dirs
        self._entry_dirs = [entry.parent for entry in (*sources.entries, *sources.forced_includes)]
        self._forced_count = len(sources.forced_includes)
        self._names: dict[File | None, str] = {None: BUILT_IN}
        self._contents: dict[File | None, bytes] = {}
        self._includes_in: dict[File | None, list[_Include]] = {}
        # For each file that is bound, the number of the entry header that first reaches it.
        self._entry_of: dict[File | None, int] = {}

        for cursor in cursors:
            if cursor.kind == CursorKind.INCLUDE:
                self._read_include(cursor)
        check_input_size(sum(map(len, self._contents.values())))
        for number, entry in enumerate(self._entries()):
            self._bind_with_own_includes(entry.file, entry_number=number)

    def _read_include(self, directive: clang.Cursor) -> None:
        file = clang.included_file(directive)
        if not file:
            return
        includer = clang.file_of(directive)
        self._includes_in.setdefault(includer, []).append(_Include(file, directive))
        if file in self._names:
            return
        path = Path(os.path.normpath(clang.file_name(file)))
        name = self._new_name(path)
        self._names[file] = name
        self.paths[name] = path
        try:
            self._contents[file] = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}.") from error

    def _new_name(self, path: Path) -> str:
        """The shortest by which the file can be included."""
        names = _names_below(path, (*self._system_dirs, *self._own_dirs))
        if not names:
            names = _names_below(path, self._entry_dirs)
        name = min(names, key=len, default=path.name)
        # Two files of one name: the second takes folders from its path until they differ.
        folders_above = list(path.parts[: -len(Path(name).parts)])
        while name in self.paths and folders_above:
            name = f"{folders_above.pop()}/{name}"
        return name

    def _entries(self) -> list[_Include]:
        """What the main file includes. That alone has no name, since nothing includes it."""
        main_file = next(file for file in self._includes_in if file not in self._names)
        return self._includes_in[main_file][self._forced_count :]

    def _bind_with_own_includes(self, entry: File, entry_number: int) -> None:
        pending = [entry]
        while pending:
            file = pending.pop()
            if file in self._entry_of:
                continue
            self._entry_of[file] = entry_number
            for include in self._includes_in.get(file, ()):
                if self._is_own(include, includer=file):
                    pending.append(include.file)

    def _is_own(self, include: _Include, includer: File) -> bool:
        name = self._names[include.file]
        path = self.paths[name]
        if _is_below(path, (COMPILER_HEADERS, PORTABLE_LIBC)):
            return False
        if _is_below(path, self._own_dirs) or not _is_below(path, self._system_dirs):
            return True
        # Among the system's headers, a library's own are those in its folder, of its name, or quoted
        # by one of its headers that lies there too.
        includer_name = self._names[includer]
        if not _is_below(self.paths[includer_name], self._system_dirs):
            return False
        family = includer_name.partition("/")[0].removesuffix(".h")  # Of png.h and png/read.h, it is "png".
        is_related = name.startswith((f"{family}/", f"{family}_")) and family not in _C_LIBRARY_FOLDERS
        return is_related or b'"' in self.text_of(include.directive)

    def header_of(self, cursor: clang.Cursor) -> str:
        return self._names.get(clang.file_of(cursor), BUILT_IN)

    def is_bound(self, cursor: clang.Cursor) -> bool:
        return clang.file_of(cursor) in self._entry_of

    def text_of(self, cursor: clang.Cursor) -> bytes:
        start = clang.start_of(cursor)
        end = clang.end_of(cursor)
        return self._contents.get(start.file, b"")[start.offset : end.offset]

    def text_before(self, cursor: clang.Cursor, limit: int) -> bytes:
        start = clang.start_of(cursor)
        earliest = max(start.offset - limit, 0)
        return self._contents.get(start.file, b"")[earliest : start.offset]

    def where(self, cursor: clang.Cursor) -> str:
        start = clang.start_of(cursor)
        return f"{clang.file_name(start.file)}:{start.line}"

    def headers(self) -> dict[str, Header]:
        headers = {BUILT_IN: Header(BUILT_IN, sha256="", entry=None)}
        for file, content in self._contents.items():
            name = self._names[file]
            headers[name] = Header(name, sha256=text_hash(content), entry=self._entry_of.get(file))
        return headers


def _is_below(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _names_below(path: Path, folders: Sequence[Path]) -> list[str]:
    return [path.relative_to(folder).as_posix() for folder in folders if path.is_relative_to(folder)]
