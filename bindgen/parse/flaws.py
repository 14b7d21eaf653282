"""Tells which declarations clang's errors have spoiled, in headers that gcc accepts.

After an error clang goes on with what it could read, and takes `int` for a type that it could not. So each
declaration that shares a statement with an error is distrusted, unless the error cannot touch a type.
"""

import bisect
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bindgen.parse import libclang as clang
from bindgen.parse.libclang import CursorKind, File

# libclang gives an error no code, so only the words of its message tell the kinds apart.
_NAMES_DEALLOCATOR = "'malloc' attribute takes no arguments"
_IMPLICIT_INT = re.compile("type specifier missing, defaults to 'int'|was not declared, defaults to 'int'")
_ABOUT_ATTRIBUTE = re.compile(r"'_*(?P<name>\w+?)_*' attribute")
_ATTRIBUTES_OF_TYPES = {"aligned", "packed", "mode", "vector_size", "transparent_union", "ms_abi", "sysv_abi"}
_DIRECTIVE = re.compile(rb"[ \t]*#[ \t]*(?P<name>\w+)")
_CHOOSING_DIRECTIVES = (b"if", b"elif", b"error", b"include", b"include_next")
_COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*", re.DOTALL)
_PREPROCESSING = (CursorKind.MACRO, CursorKind.INCLUDE)


def is_surely_accepted(error: clang.Error) -> bool:
    """By every gcc, which so need not be asked."""
    return _NAMES_DEALLOCATOR in error.message.replace("__", "")


def is_beyond_recovery(error: clang.Error) -> bool:
    """Whether clang may have read other text than gcc does."""
    if error.is_fatal or not Path(error.file).is_file():
        return True
    return _directive_at(error) in _CHOOSING_DIRECTIVES


def _directive_at(error: clang.Error) -> bytes | None:
    """The name of the preprocessor's directive in whose line the error lies."""
    text = _text_of(error.file)
    start_of_line = text.rfind(b"\n", 0, error.place.offset) + 1
    while text.endswith(b"\\\n", 0, start_of_line):
        start_of_line = text.rfind(b"\n", 0, start_of_line - 1) + 1
    directive = _DIRECTIVE.match(text, start_of_line)
    return directive["name"] if directive else None


@dataclass(frozen=True)
class _Span:
    """Of a declaration at the top level, in its file."""

    start: int
    end: int
    cursor: clang.Cursor


class Flaws:
    def __init__(self, errors: list[clang.Error], cursors: list[clang.Cursor]) -> None:
        self.strays: list[clang.Error] = []  # In text of which clang has made no declaration at all.
        self._messages: dict[int, str] = {}  # By the address of each spoiled declaration.
        self._flawed_bodies: set[int] = set()
        # One use of a macro can have many errors, and they all have its place.
        by_place = {error.place: error for error in reversed(errors) if not _is_harmless(error)}
        self._errors = list(reversed(by_place.values()))
        if self._errors:
            spans = _spans_by_file(cursors, files={error.place.file for error in self._errors})
            for error in self._errors:
                self._blame(error, spans[error.place.file])

    def __bool__(self) -> bool:
        return bool(self._errors)

    def has_flawed_body(self, definition: clang.Cursor) -> bool:
        """gcc compiles the body, so the function can still be called."""
        return definition.address in self._flawed_bodies

    def objection(self, cursor: clang.Cursor) -> str | None:
        """Why the declaration cannot be trusted."""
        message = self._message_about(cursor) or self._message_behind_typeof(cursor)
        return reason_for(message) if message else None

    def _message_about(self, cursor: clang.Cursor) -> str | None:
        if cursor.address in self._messages:
            return self._messages[cursor.address]
        return "a type that it uses is invalid" if clang.is_invalid(cursor) else None

    def _message_behind_typeof(self, cursor: clang.Cursor) -> str | None:
        """The model has what `__typeof__` stands for, and so does not show whence a type came."""
        if "typeof" not in clang.pretty_printed(cursor, None).partition("{\n")[0] + _types_of_fields(cursor):
            return None
        pending = [cursor]
        seen = {cursor.address}
        while pending:
            for child in clang.children(pending.pop()):
                if child.kind == CursorKind.BODY:
                    continue
                pending.append(child)
                named = clang.referenced(child)
                if not clang.is_null(named) and named.address not in seen:
                    if message := self._message_about(named):
                        return message
                    seen.add(named.address)
                    pending.append(named)
        return None

    def _blame(self, error: clang.Error, spans: list[_Span]) -> None:
        offset = error.place.offset
        statement = _statement_around(offset, spans, _text_of(error.file))
        if not statement:
            self.strays.append(error)
        for span in statement:
            if _is_in_body(offset, span):
                self._flawed_bodies.add(span.cursor.address)
            else:
                self._spoil(span.cursor, error.message)

    def _spoil(self, cursor: clang.Cursor, message: str) -> None:
        if cursor.address in self._messages:
            return
        self._messages[cursor.address] = message
        if cursor.kind in (CursorKind.STRUCT, CursorKind.UNION):
            for child in clang.children(cursor):
                if child.kind in (CursorKind.STRUCT, CursorKind.UNION):
                    self._spoil(child, message)


def reason_for(message: str) -> str:
    # clang tells where an unnamed type stands, by a path that differs from one machine to the next.
    without_paths = re.sub(r" at /[^)]*\)", ")", message)
    return f"gcc accepts it, but bindgen's parser cannot read it: {without_paths}"


def _is_harmless(error: clang.Error) -> bool:
    """clang has only dropped a directive or an attribute that leaves types alone, or took `int` like gcc."""
    if attribute := _ABOUT_ATTRIBUTE.match(error.message):
        return attribute["name"] not in _ATTRIBUTES_OF_TYPES
    return bool(_IMPLICIT_INT.search(error.message) or _directive_at(error))


def _types_of_fields(cursor: clang.Cursor) -> str:
    if cursor.kind not in (CursorKind.STRUCT, CursorKind.UNION):
        return ""
    fields = clang.fields(clang.cursor_type(cursor))
    return " ".join(clang.type_spelling(clang.cursor_type(field)) for field in fields)


@cache
def _text_of(path: str) -> bytes:
    return Path(path).read_bytes()


def _spans_by_file(cursors: list[clang.Cursor], files: set[File | None]) -> dict[File | None, list[_Span]]:
    spans: dict[File | None, list[_Span]] = {file: [] for file in files}
    for cursor in cursors:
        if cursor.kind not in _PREPROCESSING and (file := clang.file_of(cursor)) in spans:
            spans[file].append(_Span(clang.start_of(cursor).offset, clang.end_of(cursor).offset, cursor))
    for of_file in spans.values():
        of_file.sort(key=lambda span: (span.start, span.end))
    return spans


def _statement_around(offset: int, spans: list[_Span], text: bytes) -> list[_Span]:
    """An error can also lie beside a declaration's own text, as in an attribute."""
    first_after = bisect.bisect_right(spans, offset, key=lambda span: span.start)
    before = _overlapping(spans, range(first_after - 1, -1, -1))
    if around := [span for span in before if offset <= span.end]:
        return around
    beside = [span for span in before if not _body_of(span.cursor) and not _has_end(text[span.end : offset])]
    after = _overlapping(spans, range(first_after, len(spans)))
    return beside + [span for span in after if not _has_end(text[offset : span.start])]


def _overlapping(spans: list[_Span], indices: range) -> list[_Span]:
    """The first span, and those that share its text: `typedef struct {...} a, *b;` makes three."""
    found: list[_Span] = []
    for index in indices:
        span = spans[index]
        if found and (span.end < found[-1].start or found[-1].end < span.start):
            break
        found.append(span)
    return found


def _has_end(text: bytes) -> bool:
    return b";" in _COMMENT.sub(b"", text)


def _body_of(cursor: clang.Cursor) -> clang.Cursor | None:
    if cursor.kind != CursorKind.FUNCTION:
        return None
    children = clang.children(cursor)
    return children[-1] if children and children[-1].kind == CursorKind.BODY else None


def _is_in_body(offset: int, span: _Span) -> bool:
    """Where one macro makes the whole function, its parts have one place, and this is false."""
    body = _body_of(span.cursor)
    return body is not None and span.start < clang.start_of(body).offset <= offset < span.end
