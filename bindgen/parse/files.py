"""The files of a parse: their names, their hashes, and which of them are the library's own."""

import os
from pathlib import Path

from bindgen.model.declarations import Header
from bindgen.parse import libclang as clang
from bindgen.parse.inputs import COMPILER_HEADERS, PORTABLE_LIBC, Sources
from bindgen.parse.limits import check_input_size
from bindgen.support.errors import InputError
from bindgen.support.hashes import text_hash

_C_LIBRARY_FOLDERS = {"sys", "bits", "gnu", "linux", "asm", "asm-generic", "net", "netinet", "arpa"}
BUILT_IN = "builtin.h"


class Files:
    def __init__(self, sources: Sources, cursors: list[clang.Cursor]) -> None:
        self._sources = sources
        self._names: dict[int | None, str] = {None: BUILT_IN}
        self._contents: dict[int | None, bytes] = {}
        self._entry: dict[int | None, int] = {}
        self.paths: dict[str, Path] = {}
        includes: dict[int | None, list[tuple[int, clang.Cursor]]] = {}
        for cursor in cursors:
            if cursor.kind == clang.INCLUDE and (included := clang.included_file(cursor)):
                includes.setdefault(clang.file_of(cursor), []).append((included, cursor))
                self._register(included)
        check_input_size(sum(map(len, self._contents.values())))
        entries = next(found for file, found in includes.items() if file not in self._names)
        for number, (entry, _) in enumerate(entries):
            pending = [entry]
            while pending:
                if (file := pending.pop()) not in self._entry:
                    self._entry[file] = number
                    pending += [to for to, cursor in includes.get(file, ()) if self._is_own(file, to, cursor)]

    def _register(self, file: int) -> None:
        if file in self._names:
            return
        path = Path(os.path.normpath(clang.file_name(file)))
        sources = self._sources
        roots = [root for root in (*sources.system_dirs, *sources.own_dirs) if path.is_relative_to(root)]
        roots = roots or [entry.parent for entry in sources.entries if path.is_relative_to(entry.parent)]
        name = min((path.relative_to(root).as_posix() for root in roots), key=len, default=path.name)
        # Two files of one name: the second takes folders from its path until they differ.
        for folder in reversed(path.parts[: -len(Path(name).parts)]):
            if name in self.paths:
                name = f"{folder}/{name}"
        self._names[file], self.paths[name] = name, path
        try:
            self._contents[file] = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}.") from error

    def _is_own(self, includer: int, file: int, directive: clang.Cursor) -> bool:
        name = self._names[file]
        path = self.paths[name]
        if path.is_relative_to(COMPILER_HEADERS) or path.is_relative_to(PORTABLE_LIBC):
            return False
        if any(map(path.is_relative_to, self._sources.own_dirs)):
            return True
        if not any(map(path.is_relative_to, self._sources.system_dirs)):
            return True
        # Among the system's headers, a library's own are those in its folder, of its name, or quoted
        # by one of its headers that lies there too.
        parent = self._names[includer]
        if not any(map(self.paths[parent].is_relative_to, self._sources.system_dirs)):
            return False
        family = parent.partition("/")[0].removesuffix(".h")
        related = name.startswith((f"{family}/", f"{family}_")) and family not in _C_LIBRARY_FOLDERS
        return related or b'"' in self.text_of(directive)

    def header_of(self, cursor: clang.Cursor) -> str:
        return self._names.get(clang.file_of(cursor), BUILT_IN)

    def is_bound(self, cursor: clang.Cursor) -> bool:
        return clang.file_of(cursor) in self._entry

    def text_of(self, cursor: clang.Cursor) -> bytes:
        start, end = clang.extent(cursor)
        return self._contents.get(start.file, b"")[start.offset : end.offset]

    def text_before(self, cursor: clang.Cursor, limit: int) -> bytes:
        start, _ = clang.extent(cursor)
        return self._contents.get(start.file, b"")[max(start.offset - limit, 0) : start.offset]

    def where(self, cursor: clang.Cursor) -> str:
        start, _ = clang.extent(cursor)
        return f"{clang.file_name(start.file)}:{start.line}"

    def headers(self) -> dict[str, Header]:
        found = {BUILT_IN: Header(BUILT_IN, "", None)}
        for file, content in self._contents.items():
            name = self._names[file]
            found[name] = Header(name, text_hash(content), self._entry.get(file))
        return found
