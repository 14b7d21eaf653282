"""Decides from a macro's tokens whether clang can safely be asked for its value."""

import re

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.limits import MAX_MACRO_TOKENS
from bindgen.support.errors import InputError

_TOKEN = re.compile(
    r"""/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\d(?:[eEpP][+-]|[\w.])*|[\w$]+|\S)""",
    re.DOTALL,
)
_CHANGING = {
    "__LINE__", "__FILE__", "__DATE__", "__TIME__", "__TIMESTAMP__", "__COUNTER__", "__BASE_FILE__",
    "__FILE_NAME__", "__INCLUDE_LEVEL__", "__func__", "__VERSION__",
}  # fmt: skip
NOT_A_VALUE = "the macro is not a constant value"


class MacroTexts:
    def __init__(self, files: Files, definitions: dict[str, list[clang.Cursor]]) -> None:
        self._files = files
        self._definitions = definitions
        self._tokens: dict[str, list[str]] = {}
        self._survey: dict[str, tuple[int, str | None]] = {}

    def tokens(self, name: str) -> list[str]:
        """What follows the name, in all of the macro's definitions."""
        if name not in self._tokens:
            found: list[str] = []
            for cursor in self._definitions[name]:
                text = re.sub(r"\\\r?\n", "", self._files.text_of(cursor).decode("utf-8", "surrogateescape"))
                found += [token for token in _TOKEN.findall(text) if token][1:]
            self._tokens[name] = found
        return self._tokens[name]

    def objection(self, name: str) -> str | None:
        """Why the macro can have no value, if its tokens show that."""
        if not self.tokens(name):
            return "the macro is empty"
        pending, entered = [name], set()
        while pending:
            current = pending[-1]
            if current in self._survey:
                pending.pop()
            elif current not in entered:
                entered.add(current)
                pending += [t for t in self.tokens(current) if t in self._definitions and t not in entered]
            else:
                self._survey[current] = self._summarise(current)
        size, reason = self._survey[name]
        if size > MAX_MACRO_TOKENS:
            raise InputError(
                f"{self._files.where(self._definitions[name][-1])}: macro {name} expands to more than "
                f"{MAX_MACRO_TOKENS} tokens, which is the limit. Simplify it, or leave its header out."
            )
        return reason

    def _summarise(self, name: str) -> tuple[int, str | None]:
        tokens = self.tokens(name)
        inner = [self._survey.get(token, (1, None)) for token in tokens]
        reason = next((why for _, why in inner if why), None)
        balanced = all(tokens.count(left) == tokens.count(right) for left, right in ("()", "[]", "{}"))
        if not balanced or ";" in tokens or "_Pragma" in tokens or tokens[:1] == ["{"]:
            reason = NOT_A_VALUE
        elif _CHANGING.intersection(tokens):
            reason = "the macro's value depends on where or when it is used"
        return sum(size for size, _ in inner), reason
