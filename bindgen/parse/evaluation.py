"""Lets clang evaluate any number of integer expressions, in parses of their own.

Each group of them becomes the arguments of a call inside `sizeof`. There an expression need not be constant,
so one that is not spoils no other. libclang then evaluates each argument by itself.
"""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind
from bindgen.parse.limits import allow_more_time

_GROUP = "bindgen_group_"
_GROUP_VARIABLE = re.compile(rf"{_GROUP}(\d+)")
_MOST_IN_ONE_PARSE = 200_000  # That bounds the memory.
_EXPRESSIONS_PER_SECOND = 5_000  # Several times fewer than it takes.


class Expression(NamedTuple):
    group: int  # An error in one expression leaves its whole group without values.
    text: str


def evaluate_all(expressions: Iterator[Expression], prelude: str, sources: Sources) -> Iterator[int | None]:
    """None for one that is not constant. The prelude follows the headers."""
    while batch := list(itertools.islice(expressions, _MOST_IN_ONE_PARSE)):
        allow_more_time(1 + len(batch) // _EXPRESSIONS_PER_SECOND)
        groups = []
        for _, members in itertools.groupby(batch, key=lambda expression: expression.group):
            groups.append([member.text for member in members])
        yield from _in_one_parse(groups, prelude, sources)


def _in_one_parse(groups: list[list[str]], prelude: str, sources: Sources) -> Iterator[int | None]:
    lines = [sources.main_text(), prelude, "int bindgen_take(int, ...);"]
    for number, group in enumerate(groups):
        lines.append(f"extern char {_GROUP}{number}[sizeof(bindgen_take(0, {', '.join(group)}))];")

    values: list[list[int | None]] = [[None] * len(group) for group in groups]
    with clang.translation_unit("\n".join(lines), sources.clang_arguments(), clang.SKIP_BODIES) as unit:
        for cursor in unit.cursors:
            if cursor.kind != CursorKind.VARIABLE:
                continue
            if found := _GROUP_VARIABLE.fullmatch(clang.spelling(cursor)):
                for index, argument in enumerate(_arguments(cursor)):
                    value = clang.evaluate(argument)
                    values[int(found[1])][index] = value if isinstance(value, int) else None
    return itertools.chain.from_iterable(values)


def _arguments(variable: clang.Cursor) -> list[clang.Cursor]:
    """Empty if clang has given the call up."""
    node = variable
    while children := clang.children(node):
        if node.kind == CursorKind.CALL:
            _function, _zero, *arguments = children
            return arguments
        node = children[-1]
    return []
