"""Documentation comments, as plain text."""

import re
import textwrap

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.support.text import decode

_LONGEST_COMMENT = 60_000
_ONLY_DIRECTIVES = re.compile(rb"\s*(#[^\n]*\n\s*)*(#\s*define\s+)?")
_MARKERS = re.compile(r"^\s*(/\*[*!]?<?|//[/!]?<?|\*(?!/))|\*+/\s*$", re.MULTILINE)


def documentation(cursor: clang.Cursor, files: Files) -> str:
    comment = clang.raw_comment(cursor).encode("utf-8", "surrogateescape") or _before(cursor, files)
    return textwrap.dedent(_MARKERS.sub("", decode(comment))).strip()


def _before(cursor: clang.Cursor, files: Files) -> bytes:
    """libclang attaches no comment to a macro, nor across an #if."""
    head, closed, between = files.text_before(cursor, _LONGEST_COMMENT).rpartition(b"*/")
    _, opened, comment = head.rpartition(b"/*")
    only_conditions = _ONLY_DIRECTIVES.fullmatch(between) and between.count(b"define ") <= (
        cursor.kind == clang.MACRO
    )
    if closed and only_conditions and comment.startswith(b"*") and not comment.startswith(b"*<"):
        return opened + comment + closed
    return b""
