"""Finds typedefs whose names a later macro gives to another type, as `NCURSES_BOOL` in ncurses.h.

Code that includes the header gets the macro's type, and so does the binding. What the header has declared
with the typedef has the type behind it.
"""

import re

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind
from bindgen.parse.probes import PREFIX, variables_without_errors


def hidden_typedefs(
    cursors: list[clang.Cursor], macros: dict[str, list[clang.Cursor]], sources: Sources, files: Files
) -> set[str]:
    """It takes a parse of its own, but only if some macro has a typedef's name."""
    suspects = []
    for name, typedef in _typedefs(cursors).items():
        if name in macros and _redefines(name, macros[name][-1], files) and _is_only_a_name(name, typedef):
            suspects.append(name)
    if not suspects:
        return set()

    lines = sources.main_text().split("\n")
    for name in suspects:
        lines.append(f"extern __typeof__({name}) *{PREFIX}{name}_any;")
        lines.append(f"extern __typeof__(({name})) *{PREFIX}{name}_expression;")
    hidden = set()
    with clang.translation_unit("\n".join(lines), sources.clang_arguments(), clang.SKIP_BODIES) as unit:
        probes = variables_without_errors(unit, lines)
        typedefs = _typedefs(unit.cursors)
        for name in suspects:
            probe = probes.get(f"{PREFIX}{name}_any")
            if probe is None or f"{PREFIX}{name}_expression" in probes:
                continue
            of_macro = clang.canonical(clang.pointee(clang.cursor_type(probe)))
            of_typedef = clang.canonical(clang.cursor_type(typedefs[name]))
            if of_macro.address != of_typedef.address:
                hidden.add(name)
    return hidden


def _typedefs(cursors: list[clang.Cursor]) -> dict[str, clang.Cursor]:
    return {clang.spelling(cursor): cursor for cursor in cursors if cursor.kind == CursorKind.TYPEDEF}


def _redefines(name: str, macro: clang.Cursor, files: Files) -> bool:
    """`#define X X` only announces X."""
    return files.is_bound(macro) and files.text_of(macro).split() != [name.encode()] * 2


def _is_only_a_name(name: str, typedef: clang.Cursor) -> bool:
    """Not if it sets an alignment, or if C has no other way to write the type."""
    ctype = clang.cursor_type(typedef)
    behind = clang.canonical(ctype)
    needs_the_name = re.search(
        rf"\(unnamed|(?<!struct )(?<!union )(?<!enum )\b{name}\b", clang.type_spelling(behind)
    )
    return not needs_the_name and clang.align_of(ctype) == clang.align_of(behind)
