"""A macro as it is written, and whether clang can safely be asked to expand it."""

import itertools
from typing import NamedTuple

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.limits import MAX_MACRO_TOKENS
from bindgen.parse.macro_text import innermost_first, takes_arguments, tokens_after_name, tokens_in

OPENING = ("(", "[", "{")
CLOSING = (")", "]", "}")
_LONGEST_CHAIN_OF_NAMES = 20


class Macro(NamedTuple):
    name: str
    cursor: clang.Cursor
    takes_arguments: bool
    params: tuple[str, ...]  # For further arguments of any number, the last is their name.
    is_variadic: bool
    body: list[str]

    @classmethod
    def for_static_constant(cls, name: str, cursor: clang.Cursor, text: bytes) -> "Macro":
        """One with an address in it has its value only at run time, like a macro that names it."""
        return cls(name, cursor, takes_arguments=False, params=(), is_variadic=False, body=tokens_in(text))

    @property
    def is_static_constant(self) -> bool:
        return self.cursor.kind == clang.CursorKind.VARIABLE

    def use(self, arguments: list[str]) -> str:
        if not self.takes_arguments:
            return self.name
        return f"{self.name}({', '.join(arguments)})"


class _Bulk(NamedTuple):
    """An estimate of a macro's expansion."""

    tokens: int
    copies: int  # Of the argument that it repeats most.
    is_balanced: bool


_ONE_TOKEN = _Bulk(tokens=1, copies=1, is_balanced=True)


class Definitions:
    def __init__(self, files: Files, cursors: dict[str, list[clang.Cursor]]) -> None:
        self._files = files
        self._cursors = cursors
        self._macros: dict[str, Macro] = {}
        self._bulks: dict[str, _Bulk] = {}

    def macro(self, name: str) -> Macro:
        """Its last definition."""
        if name not in self._macros:
            cursor = self._cursors[name][-1]
            self._macros[name] = _read(name, cursor, self._files.text_of(cursor))
        return self._macros[name]

    def as_it_is_used(self, name: str) -> Macro:
        """After `#define pop stack_pop`, `pop` takes the arguments of the macro `stack_pop`."""
        macro = self.macro(name)
        target = macro
        for _ in range(_LONGEST_CHAIN_OF_NAMES):
            if target.takes_arguments:
                return target._replace(name=name, cursor=macro.cursor)
            if len(target.body) != 1 or target.body[0] not in self._cursors:
                break
            target = self.macro(target.body[0])
        return macro

    def objection(self, name: str) -> str | None:
        if not self.macro(name).body:
            return "the macro is empty"
        for inner in innermost_first(name, self._macros_in, known=self._bulks):
            self._bulks[inner] = self._estimate(self.macro(inner))
        bulk = self._bulks[name]
        if not bulk.is_balanced:
            return "the macro is a fragment, whose brackets do not match"
        if bulk.tokens > MAX_MACRO_TOKENS:
            return f"the macro may expand to more than {MAX_MACRO_TOKENS} tokens"
        return None

    def _macros_in(self, name: str) -> list[str]:
        return [token for token in self.macro(name).body if token in self._cursors]

    def _estimate(self, macro: Macro) -> _Bulk:
        tokens = 0
        copies = dict.fromkeys(macro.params, 0)
        is_balanced = True
        # For each bracket that is open: what closes it, and how often its contents are repeated.
        brackets = [("", 1)]
        previous = _ONE_TOKEN
        growth = 1
        for token, following in itertools.pairwise([*macro.body, ""]):
            closing, repeats = brackets[-1]
            bulk = _ONE_TOKEN
            if token in copies:
                copies[token] += repeats
            elif token in OPENING:
                brackets.append((CLOSING[OPENING.index(token)], _capped(repeats * previous.copies)))
            elif token == closing:
                brackets.pop()
            elif token in CLOSING:
                is_balanced = False
            else:
                bulk = self._bulks.get(token, _ONE_TOKEN)
                if following != "(":  # A macro that is passed to another may be applied to its own result.
                    growth = _capped(growth * bulk.copies ** min(repeats, MAX_MACRO_TOKENS.bit_length()))
            tokens += repeats * bulk.tokens
            is_balanced = is_balanced and bulk.is_balanced
            previous = bulk
        return _Bulk(
            tokens=_capped(tokens * growth),
            copies=_capped(max([1, *copies.values()]) * growth),
            is_balanced=is_balanced and len(brackets) == 1,
        )


def _capped(count: int) -> int:
    """Nested macros can square it at each level."""
    return min(count, MAX_MACRO_TOKENS + 1)


def _read(name: str, cursor: clang.Cursor, text: bytes) -> Macro:
    tokens = tokens_after_name(text)
    if not takes_arguments(name, text):
        return Macro(name, cursor, takes_arguments=False, params=(), is_variadic=False, body=tokens)
    end = tokens.index(")")
    listed = "".join(tokens[1:end])
    params = [param.removesuffix("...") or "__VA_ARGS__" for param in listed.split(",") if param]
    return Macro(
        name,
        cursor,
        takes_arguments=True,
        params=tuple(params),
        is_variadic=listed.endswith("..."),
        body=tokens[end + 1 :],
    )
