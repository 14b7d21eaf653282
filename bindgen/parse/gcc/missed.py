"""Finds what gcc declares in the bound headers and clang has not seen, so that the manifest can name it.

After an error clang passes over text up to a semicolon. And under `#pragma GCC target`, gcc defines macros
such as __AVX2__, and so takes other branches. Only for functions does gcc list the file. Any other name
belongs to the header that spells it.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from bindgen.model.declarations import Header, Unbound
from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.gcc.asking import IDENTIFIER, Asker, Listings
from bindgen.parse.libclang import CursorKind

_REASON = "gcc declares it, but bindgen's parser does not see it"
_IN_GO = re.compile(r"^(?:// )?(func|var|type|const) _([\w$]+) ", re.MULTILINE)
_MACRO_IN_GO = re.compile(r"^(?:const _|// unknowndefine )([\w$]+)", re.MULTILINE)
_STATIC_OBJECT = re.compile(r"^\t\.(?:local\t([\w$]+)|type\t([\w$]+), [@%]object)$", re.MULTILINE)
_PROTOTYPE = re.compile(r"^/\* (.+?):\d+:[NO][CF] \*/ .*?([\w$]+)(?: \((?!\*)|;)", re.MULTILINE)
_DEFINE = re.compile(r"#\s*define\s+([\w$]+)")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
_TAGS = {"struct": "record", "union": "record", "enum": "enum"}
_KINDS_IN_GO = {"func": "function", "var": "variable", "type": "typedef", "const": "enumerator"}
_CURSORS_OF_TAGS = (CursorKind.STRUCT, CursorKind.UNION, CursorKind.ENUM)


class Missed:
    def __init__(self, cursors: list[clang.Cursor], files: Files, headers: dict[str, Header]) -> None:
        self._paths = files.paths
        self._bound = [name for name in files.paths if headers[name].entry is not None]
        self._names: set[str] = set()
        self._tags: set[str] = set()
        pending = list(cursors)
        while pending:
            cursor = pending.pop()
            if cursor.kind in _CURSORS_OF_TAGS:
                self._tags.add(clang.spelling(cursor))
                pending += clang.children(cursor)
            elif cursor.kind != CursorKind.FIELD:
                self._names.add(clang.spelling(cursor))

    def among(self, listings: Listings, asker: Asker) -> list[Unbound]:
        """gcc also lists what lies inside a function, so it is asked about each name at the top level."""
        texts = {header: self._text_of(header) for header in self._bound}
        candidates = [*self._functions(listings), *self._others(listings, texts)]
        lines = []
        for number, candidate in enumerate(candidates):
            if candidate.kind in _TAGS.values():
                lines.append(f"enum {{ bindgen_size_{number} = sizeof({candidate.name}) }};")
            else:
                lines.append(f"extern __typeof__({candidate.name}) *bindgen_type_{number};")
        macros = {*_MACRO_IN_GO.findall(listings.in_go)} - self._names
        hiding = [f"#undef {name}" for name in sorted(macros & {candidate.name for candidate in candidates})]
        errors = asker.errors([], hiding + lines) if lines else {}
        missed = [one for number, one in enumerate(candidates, start=len(hiding)) if number not in errors]

        for header, text in texts.items():
            defined = [name for name in _DEFINE.findall(text) if name in macros]
            missed += [Unbound("constant", name, header, _REASON) for name in defined]
        return list({one.ref: one for one in missed}.values())

    def _functions(self, listings: Listings) -> Iterator[Unbound]:
        headers = {self._paths[header].resolve(): header for header in self._bound}
        for path, name in _PROTOTYPE.findall(listings.prototypes):
            if name not in self._names and (header := headers.get(Path(path).resolve())):
                yield Unbound("function", name, header, _REASON)

    def _others(self, listings: Listings, texts: dict[str, str]) -> Iterator[Unbound]:
        listed = [(_KINDS_IN_GO[word], name) for word, name in _IN_GO.findall(listings.in_go)]
        listed += [("variable", "".join(names)) for names in _STATIC_OBJECT.findall(listings.assembly)]
        unseen = {}
        for kind, name in listed:
            is_seen = name in self._names or (kind == "typedef" and name in self._tags)
            if not is_seen and kind != "function":
                unseen[name] = kind
        headers: dict[str, str] = {}
        for header, text in texts.items():
            for name in sorted(unseen.keys() & set(IDENTIFIER.findall(text))):
                headers.setdefault(name, header)
        for other in self._paths.keys() - texts.keys() if headers else ():
            for name in headers.keys() & set(IDENTIFIER.findall(self._text_of(other))):
                del headers[name]  # It may be that header's.
        for name, header in headers.items():
            yield Unbound(unseen[name], name, header, _REASON)
            if unseen[name] == "typedef":  # Go has no tags, so it may be any of these.
                yield from (Unbound(kind, f"{word} {name}", header, _REASON) for word, kind in _TAGS.items())

    def _text_of(self, header: str) -> str:
        return _COMMENT.sub(" ", os.fsdecode(self._paths[header].read_bytes()))
