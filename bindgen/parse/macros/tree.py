"""clang's tree of a function's body, with links upwards. The numbers are from clang-c/Index.h."""

from __future__ import annotations

import weakref
from collections.abc import Iterator

from bindgen.parse import libclang as clang


class Kind:
    """Of CXCursorKind."""

    VARIABLE = 9
    IMPLICIT = 100  # A conversion, and any other expression that libclang does not expose.
    NAME = 101
    MEMBER = 102
    CALL = 103
    STRING = 109
    PARENTHESES = 111
    UNARY = 112
    SUBSCRIPT = 113
    BINARY = 114
    COMPOUND_ASSIGNMENT = 115
    CONDITIONAL = 116
    CAST = 117
    COMPOUND_LITERAL = 118
    BRACES = 119
    STATEMENT_EXPRESSION = 121
    SIZEOF = 136  # And _Alignof.
    LABEL = 201
    BLOCK = 202
    IF = 205
    SWITCH = 206
    WHILE = 207
    FOR = 209
    EMPTY_STATEMENT = 230
    DECLARATION = 231


# In the order of CXBinaryOperatorKind and CXUnaryOperatorKind.
_BINARY_OPERATORS = (
    *("", ".*", "->*", "*", "/", "%", "+", "-", "<<", ">>", "<=>", "<", ">", "<=", ">=", "==", "!="),
    *("&", "^", "|", "&&", "||", "=", "*=", "/=", "%=", "+=", "-=", "<<=", ">>=", "&=", "^=", "|=", ","),
)
_UNARY_OPERATORS = (
    *("", "++", "--", "++", "--", "&", "*", "+", "-", "~", "!"),
    *("__real__", "__imag__", "__extension__"),
)


class Node:
    def __init__(self, cursor: clang.Cursor, parent: Node | None = None, index: int = 0) -> None:
        self.cursor = cursor
        self.kind = cursor.kind
        # bindgen runs without the garbage collector, which alone would free a circle of references.
        self._parent = weakref.ref(parent) if parent else None
        self.index = index  # Among its parent's children.
        self.children = [Node(child, self, index) for index, child in enumerate(clang.children(cursor))]

    @property
    def parent(self) -> Node | None:
        return self._parent() if self._parent else None

    @property
    def name(self) -> str:
        return clang.spelling(self.cursor)

    @property
    def operator(self) -> str:
        """Empty for what has none."""
        if self.kind in (Kind.BINARY, Kind.COMPOUND_ASSIGNMENT):
            return str(_BINARY_OPERATORS[clang.binary_operator(self.cursor)])
        if self.kind == Kind.UNARY:
            return str(_UNARY_OPERATORS[clang.unary_operator(self.cursor)])
        return ""

    @property
    def is_last(self) -> bool:
        return self.parent is not None and self.parent.children[-1] is self

    @property
    def only_wraps(self) -> bool:
        """Whether it stands for its last child."""
        if self.kind == Kind.IMPLICIT:
            return len(self.children) == 1 and not self.is_designated_value
        return self.kind == Kind.PARENTHESES or self.operator in (",", "__extension__")

    @property
    def is_designated_value(self) -> bool:
        """Such as `.x = 1` between braces."""
        if self.kind != Kind.IMPLICIT or self.parent is None or self.parent.kind != Kind.BRACES:
            return False
        return bool(clang.cursor_type(self.cursor).kind == clang.TypeKind.VOID)

    def unwrapped(self) -> Node:
        node = self
        while node.only_wraps:
            node = node.children[-1]
        return node

    def with_wrappers(self) -> Node:
        node = self
        while node.parent and node.is_last and node.parent.only_wraps:
            node = node.parent
        return node

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator[Node]:
        """Itself and all below it, in the order of the text."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)


def body_of(function: clang.Cursor | None) -> Node | None:
    children = clang.children(function) if function else []
    blocks = [child for child in children if child.kind == Kind.BLOCK]
    return Node(blocks[-1]) if blocks else None
