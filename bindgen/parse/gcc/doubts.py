"""Signs that clang alone may not see headers as gcc does. Where one shows, gcc must be there to judge."""

import re
from collections.abc import Iterable
from pathlib import Path

from bindgen.model.declarations import Model, Record, Typedef
from bindgen.model.types import CType, Ref, Vector
from bindgen.parse.gcc.installed import OWN_HEADER

_COMMENT = re.compile(rb"/\*.*?\*/|//[^\n]*", re.DOTALL)
# Each pattern starts with plain text, which makes the search many times faster.
_SIGNS = {
    "scalar_storage_order": rb"scalar_storage_order",
    "Microsoft's layout": rb"ms_struct(?<![a-z]_ms_struct)(?<![a-z]ms_struct)(__)?\b",
    "a vector that only clang has": rb"ext_vector_type",
    "the attribute copy": rb"copy(?<=[(:]copy)\s*\(\s*\(",  # From a type, which is given as a cast.
    "#pragma options": rb"pragma\s+options align",
    "a macro in #pragma pack": rb"pragma\s+pack\s*\(\s*(push\s*,\s*)?(?!push|pop)[A-Za-z_]\w*\s*\)",
}
_ASKS_FOR_OWN_HEADER = re.compile(rf"has_include\w*\s*\(\s*[<\"]({OWN_HEADER.pattern})".encode())
_ASKS_FOR_ALIGNMENT = re.compile(rb"\b(_A|a)lign(of|as)\s*\(")
_LARGEST_USUAL_ALIGNMENT = 16


def doubt_about(model: Model, paths: Iterable[Path], is_toolkit: bool) -> str | None:
    """The first sign, as words that can follow "uses"."""
    has_wide_vector = any(_is_wide_vector(declaration) for declaration in model.declarations.values())
    for path in paths:
        text = path.read_bytes()
        for sign, pattern in _SIGNS.items():
            if re.search(pattern, text) and re.search(pattern, _COMMENT.sub(b"", text)):
                return sign
        if not is_toolkit and (found := _ASKS_FOR_OWN_HEADER.search(text)):
            return f"gcc's {found[1].decode()}"
        if has_wide_vector and _ASKS_FOR_ALIGNMENT.search(text):
            return "the alignment of a wide vector"
    for record in model.declarations.values():
        fields = record.fields if isinstance(record, Record) else ()
        if any(field.bit_width is not None and _is_realigned(model, field.type) for field in fields):
            return "a bit-field of a type with its own alignment"
    return None


def _is_wide_vector(declaration: object) -> bool:
    if not isinstance(declaration, Typedef) or not isinstance(declaration.type, Vector):
        return False
    return declaration.type.align > _LARGEST_USUAL_ALIGNMENT


def _is_realigned(model: Model, ctype: CType) -> bool:
    while isinstance(ctype, Ref) and isinstance(typedef := model.declarations[ctype], Typedef):
        if typedef.align:
            return True
        ctype = typedef.type
    return False
