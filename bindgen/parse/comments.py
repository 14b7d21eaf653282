"""Documentation comments, as plain text."""

import re
import textwrap

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.libclang import CursorKind
from bindgen.support.text import decode

_LONGEST_COMMENT = 60_000
# Whole lines for the preprocessor, and then perhaps the "#define " before a macro's name.
_ONLY_DIRECTIVES = re.compile(rb"\s*(#[^\n]*\n\s*)*(#\s*define\s+)?")
_MARKERS = re.compile(
    r"^\s*/\*[*!]?<?"  # /*, /**, /*! and /**<
    r"|^\s*//[/!]?<?"  # //, ///, //! and ///<
    r"|^\s*\*(?!/)"  # The star that starts a line inside a comment.
    r"|\*+/\s*$",  # */
    re.MULTILINE,
)


def documentation(cursor: clang.Cursor, files: Files) -> str:
    attached = clang.raw_comment(cursor).encode("utf-8", "surrogateescape")
    comment = attached or _comment_before(cursor, files)
    without_markers = _MARKERS.sub("", decode(comment))
    return textwrap.dedent(without_markers).strip()


def _comment_before(cursor: clang.Cursor, files: Files) -> bytes:
    """libclang attaches no comment to a macro, nor across an #if."""
    before = files.text_before(cursor, _LONGEST_COMMENT)
    head, closing, gap = before.rpartition(b"*/")
    _, opening, inside = head.rpartition(b"/*")
    if not closing or not _ONLY_DIRECTIVES.fullmatch(gap):
        return b""
    own_defines = 1 if cursor.kind == CursorKind.MACRO else 0
    if gap.count(b"define ") > own_defines:  # The comment is another macro's.
        return b""
    is_documentation = inside.startswith(b"*")
    is_about_what_precedes = inside.startswith(b"*<")
    if not is_documentation or is_about_what_precedes:
        return b""
    return opening + inside + closing
