"""Variables that are declared after the headers, one to a line, to learn what clang makes of a name."""

import re

from bindgen.parse import libclang as clang
from bindgen.parse.libclang import CursorKind

PREFIX = "bindgen_probe_"
_PROBE_VARIABLE = re.compile(rf"{PREFIX}\w+")


def variables_without_errors(unit: clang.TranslationUnit, lines: list[str]) -> dict[str, clang.Cursor]:
    """The headers' variables, and the probes on whose `lines` there is no error."""
    variables = {}
    for cursor in unit.cursors:
        if cursor.kind == CursorKind.VARIABLE and not clang.is_invalid(cursor):
            variables[clang.spelling(cursor)] = cursor
    for error in unit.errors:
        if error.file == clang.MAIN_FILE:
            for name in _PROBE_VARIABLE.findall(lines[error.line - 1]):
                if not name.endswith("_end"):  # That it exists is all that it has to show.
                    variables.pop(name, None)
    return variables


def unwrapped(expression: clang.Cursor, wrappers: tuple[int, ...]) -> clang.Cursor:
    while expression.kind in wrappers:
        children = clang.children(expression)
        # A node that libclang does not expose can also be a choice between its children.
        if not children or (expression.kind == CursorKind.IMPLICIT_CAST and len(children) > 1):
            break
        expression = children[-1]  # In a cast, the type comes first.
    return expression
