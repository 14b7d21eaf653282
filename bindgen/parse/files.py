"""The files of a parse: their names, their hashes, and which of them are the library's own.

Declarations are bound if they lie in an entry header, in one of its parts, or in a header that
`--bind-included` names. Those of other headers are read only where a bound one needs them.
"""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from bindgen.model.declarations import Header
from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind, File
from bindgen.parse.limits import check_input_size
from bindgen.parse.ownership import NamedFile, is_below, is_part_of, is_private
from bindgen.support.errors import InputError
from bindgen.support.hashes import text_hash
from bindgen.support.toml_files import nearest

BUILT_IN = "builtin.h"  # Stands for the place of what the compiler itself declares.


class _Include(NamedTuple):
    file: File
    directive: clang.Cursor


class Files:
    def __init__(self, sources: Sources, cursors: list[clang.Cursor]) -> None:
        self.paths: dict[str, Path] = {}
        self._sources = sources
        self._include_dirs = (*sources.system_dirs, *sources.own_dirs)
        self._entry_dirs = [entry.parent for entry in (*sources.entries, *sources.forced_includes)]
        self._names: dict[File | None, str] = {None: BUILT_IN}
        self._contents: dict[File | None, bytes] = {}
        self._includes_in: dict[File | None, list[_Include]] = {}
        # For each file that is bound, the number of the entry header that first reaches it.
        self._entry_of: dict[File | None, int] = {}

        for cursor in cursors:
            if cursor.kind == CursorKind.INCLUDE:
                self._read_include(cursor)
        check_input_size(sum(map(len, self._contents.values())))
        forced_count = len(sources.forced_includes)
        of_main_file = self._includes_of_main_file()
        self._forced = of_main_file[:forced_count]
        self._entries = of_main_file[forced_count:]
        for number, entry in enumerate(self._entries):
            self._bind_with_parts(entry.file, entry_number=number)
        for pattern in sources.also_bound:
            self._bind_matches(pattern)

    def _read_include(self, directive: clang.Cursor) -> None:
        file = clang.included_file(directive)
        if not file:
            return
        includer = clang.file_of(directive)
        self._includes_in.setdefault(includer, []).append(_Include(file, directive))
        if file in self._names:
            return
        path = _without_steps_up(Path(clang.file_name(file)))
        name = self._new_name(path)
        self._names[file] = name
        self.paths[name] = path
        try:
            self._contents[file] = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}.") from error

    def _new_name(self, path: Path) -> str:
        """The shortest by which the file can be included."""
        names = _names_below(path, self._include_dirs)
        if not names:
            names = _names_below(path, self._entry_dirs)
        name = min(names, key=len, default=path.name)
        # Two files of one name: the second takes folders from its path until they differ.
        folders_above = list(path.parts[: -len(Path(name).parts)])
        while name in self.paths and folders_above:
            name = f"{folders_above.pop()}/{name}"
        return name

    def _includes_of_main_file(self) -> list[_Include]:
        """That file alone has no name, since nothing includes it."""
        main_file = next(file for file in self._includes_in if file not in self._names)
        return self._includes_in[main_file]

    def _bind_with_parts(self, first: File, entry_number: int) -> None:
        pending = [first]
        while pending:
            file = pending.pop()
            if file in self._entry_of:
                continue
            self._entry_of[file] = entry_number
            for include in self._includes_in.get(file, ()):
                is_quoted = b'"' in self.text_of(include.directive)
                if is_part_of(self._named(file), self._named(include.file), is_quoted, self._sources):
                    pending.append(include.file)

    def _named(self, file: File) -> NamedFile:
        name = self._names[file]
        return NamedFile(name, self.paths[name])

    def _bind_matches(self, pattern: str) -> None:
        has_matched = False
        for file, entry_number in self._first_entry_to_reach_each().items():
            if re.fullmatch(pattern, self._names[file]):
                self._bind_with_parts(file, entry_number)
                has_matched = True
        if not has_matched:
            raise InputError(
                f"--bind-included {pattern} matches no header that is included. It is a regular expression "
                f"for a whole name, such as 'sys/.*'.{nearest(pattern, sorted(self.paths))}"
            )

    def _first_entry_to_reach_each(self) -> dict[File, int]:
        """What -include names counts as part of the first."""
        starts = [(include.file, 0) for include in self._forced]
        starts += [(entry.file, number) for number, entry in enumerate(self._entries)]
        reached: dict[File, int] = {}
        for start, number in starts:
            pending = [start]
            while pending:
                file = pending.pop()
                if file not in reached:
                    reached[file] = number
                    pending += [include.file for include in self._includes_in.get(file, ())]
        return reached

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
        passed_over = self._passed_over()
        for file, content in self._contents.items():
            name = self._names[file]
            headers[name] = Header(
                name,
                sha256=text_hash(content),
                entry=self._entry_of.get(file),
                is_private=is_private(name),
                is_passed_over=file in passed_over,
            )
        return headers

    def _passed_over(self) -> set[File]:
        """Where binding stops. What lies behind these differs from machine to machine."""
        includes = list(self._forced)
        for file in self._entry_of:
            includes += self._includes_in.get(file, ())
        files = {include.file for include in includes if include.file not in self._entry_of}
        if self._sources.portable:  # A toolkit's snapshot must not depend on the machine's headers.
            return {file for file in files if not is_below(self._named(file).path, self._sources.system_dirs)}
        return files


def _without_steps_up(path: Path) -> Path:
    """After a link, `..` leads to the folder above the link's target. Other links keep their names."""
    if ".." not in path.parts:
        return path
    shortened = Path(os.path.normpath(path))
    real_folder = path.parent.resolve()
    if shortened.parent.resolve() == real_folder:
        return shortened
    return real_folder / path.name


def _names_below(path: Path, folders: Sequence[Path]) -> list[str]:
    return [path.relative_to(folder).as_posix() for folder in folders if path.is_relative_to(folder)]
