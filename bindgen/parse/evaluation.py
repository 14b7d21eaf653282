"""Lets clang evaluate any number of integer expressions, in one extra parse.

Each group of them becomes the arguments of a call inside `sizeof`. There an expression need not be constant,
so one that is not spoils no other. libclang then evaluates each argument by itself.
"""

import re

from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind
from bindgen.parse.limits import allow_more_time

Results = dict[str, int | None]  # By the expression. None where it is not constant.

_GROUP = "bindgen_group_"
_GROUP_VARIABLE = re.compile(rf"{_GROUP}(\d+)")
_CALL = 103  # Of CXCursorKind.
_EXPRESSIONS_PER_SECOND = 10_000  # Several times fewer than it takes.


def evaluate_groups(groups: list[list[str]], prelude: str, sources: Sources) -> Results:
    """The prelude follows the headers. A group with an error in it has no constant expression."""
    allow_more_time(1 + sum(map(len, groups)) // _EXPRESSIONS_PER_SECOND)
    lines = [sources.main_text(), prelude, "int bindgen_take(int, ...);"]
    results: Results = {}
    for number, expressions in enumerate(groups):
        arguments = ", ".join(["0", *expressions])
        lines.append(f"extern char {_GROUP}{number}[sizeof(bindgen_take({arguments}))];")
        results |= dict.fromkeys(expressions)

    with clang.translation_unit("\n".join(lines), sources.clang_arguments(), clang.SKIP_BODIES) as unit:
        for cursor in unit.cursors:
            if cursor.kind != CursorKind.VARIABLE:
                continue
            if group := _GROUP_VARIABLE.fullmatch(clang.spelling(cursor)):
                for expression, argument in zip(groups[int(group[1])], _arguments(cursor), strict=False):
                    value = clang.evaluate(argument)
                    results[expression] = value if isinstance(value, int) else None
    return results


def _arguments(variable: clang.Cursor) -> list[clang.Cursor]:
    """Empty if clang has given the call up."""
    node = variable
    while children := clang.children(node):
        if node.kind == _CALL:
            _function, _zero, *arguments = children
            return arguments
        node = children[-1]
    return []
