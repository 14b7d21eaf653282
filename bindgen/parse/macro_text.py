"""Decides from a macro's tokens whether clang can safely be asked for its value."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.limits import MAX_MACRO_TOKENS
from bindgen.support.errors import InputError

_COMMENT = r"/\*.*?\*/|//[^\n]*"
_STRING = r'"(?:\\.|[^"\\])*"'
_CHARACTER = r"'(?:\\.|[^'\\])*'"
_NUMBER = r"\.?\d(?:[eEpP][+-]|[\w.])*"
_NAME = r"[\w$]+"
# Its group is a token, or empty for a comment.
_TOKEN = re.compile(rf"{_COMMENT}|({_STRING}|{_CHARACTER}|{_NUMBER}|{_NAME}|\S)", re.DOTALL)
_LINE_CONTINUATION = re.compile(r"\\\r?\n")
_BRACKETS = (("(", ")"), ("[", "]"), ("{", "}"))
_CHANGING = {
    "__BASE_FILE__",
    "__builtin_COLUMN",
    "__builtin_FILE",
    "__builtin_FILE_NAME",
    "__builtin_FUNCTION",
    "__builtin_LINE",
    "__COUNTER__",
    "__DATE__",
    "__FILE__",
    "__FILE_NAME__",
    "__func__",
    "__FUNCTION__",
    "__INCLUDE_LEVEL__",
    "__LINE__",
    "__PRETTY_FUNCTION__",
    "__TIME__",
    "__TIMESTAMP__",
    "__VERSION__",
}
NOT_A_VALUE = "the macro is not a constant value"


class _Expansion(NamedTuple):
    """What a macro would become, with the macros inside it expanded too."""

    token_count: int
    objection: str | None
    has_circle: bool = False  # Of macros that use each other. Then it matters where the expansion starts.


_ONE_TOKEN = _Expansion(token_count=1, objection=None)


class MacroTexts:
    def __init__(self, files: Files, definitions: dict[str, list[clang.Cursor]]) -> None:
        self._files = files
        self._definitions = definitions
        self._tokens: dict[str, list[str]] = {}
        self._expansions: dict[str, _Expansion] = {}

    def tokens(self, name: str) -> list[str]:
        """What follows the name, in all of the macro's definitions."""
        if name not in self._tokens:
            tokens: list[str] = []
            for definition in self._definitions[name]:
                tokens += tokens_after_name(self._files.text_of(definition))
            self._tokens[name] = tokens
        return self._tokens[name]

    def objection(self, name: str) -> str | None:
        """Why the macro can have no value, if its tokens show that."""
        if not self.tokens(name):
            return "the macro is empty"
        expansion = self._expansion_of(name)
        if expansion.token_count > MAX_MACRO_TOKENS:
            where = self._files.where(self._definitions[name][-1])
            raise InputError(
                f"{where}: macro {name} expands to more than {MAX_MACRO_TOKENS} tokens, "
                "which is the limit. Simplify it, or leave its header out."
            )
        return expansion.objection

    def token_count(self, name: str) -> int:
        """Of its expansion. 0 for a name that is no macro, and for one that is too long to be expanded."""
        count = self._expansion_of(name).token_count if name in self._definitions else 0
        return count if count <= MAX_MACRO_TOKENS else 0

    def only_macro_in(self, name: str) -> str | None:
        """The macro for which this one is just another name, wherever it is used."""
        definitions = self._definitions.get(name, [])
        if len(definitions) != 1 or takes_arguments(name, self._files.text_of(definitions[0])):
            return None
        match self.tokens(name):
            case [other] | ["(", other, ")"] if other != name and other in self._definitions:
                return None if self._expansion_of(name).has_circle else other
        return None

    def _expansion_of(self, name: str) -> _Expansion:
        for inner in innermost_first(name, self._macros_in, known=self._expansions):
            self._expansions[inner] = self._sum_up(inner)
        return self._expansions[name]

    def _macros_in(self, name: str) -> list[str]:
        return [token for token in self.tokens(name) if token in self._definitions]

    def _sum_up(self, name: str) -> _Expansion:
        """A macro that uses itself counts there as one token, as in C."""
        tokens = self.tokens(name)
        token_count = 0
        has_circle = False
        objection = _objection_to(tokens)
        for token in tokens:
            inner = self._expansions.get(token, _ONE_TOKEN)
            token_count += inner.token_count
            objection = objection or inner.objection
            leads_back = token != name and token in self._definitions and token not in self._expansions
            has_circle = has_circle or inner.has_circle or leads_back
        return _Expansion(token_count, objection, has_circle)


def innermost_first(name: str, macros_in: Callable[[str], list[str]], known: Container[str]) -> Iterator[str]:
    """The macro and those inside it, each after its own. The caller adds each to `known`.

    A chain of macros may be too long for recursion.
    """
    pending = [name]
    entered = set()
    while pending:
        current = pending[-1]
        if current in known:
            pending.pop()
        elif current in entered:
            yield current
        else:
            entered.add(current)
            pending += [inner for inner in macros_in(current) if inner not in entered]


def takes_arguments(name: str, definition: bytes) -> bool:
    return definition.startswith(name.encode() + b"(")


def tokens_in(code: bytes) -> list[str]:
    """An operator comes as its single characters."""
    text = _LINE_CONTINUATION.sub("", code.decode("utf-8", "surrogateescape"))
    return [token for token in _TOKEN.findall(text) if token]


def tokens_after_name(definition: bytes) -> list[str]:
    return tokens_in(definition)[1:]


def _objection_to(tokens: list[str]) -> str | None:
    for opening, closing in _BRACKETS:
        if tokens.count(opening) != tokens.count(closing):
            return NOT_A_VALUE
    if ";" in tokens or "_Pragma" in tokens:
        return NOT_A_VALUE
    if _CHANGING.intersection(tokens):
        return "the macro's value depends on where or when it is used"
    return None
