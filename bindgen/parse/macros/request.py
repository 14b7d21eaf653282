"""What the parser is told about macros."""

from dataclasses import dataclass, field
from typing import NamedTuple


class GivenSignature(NamedTuple):
    text: str  # A type in C, such as `int (int a, int b)`.
    origin: str  # Of the rule, for messages.


@dataclass(frozen=True, kw_only=True)
class MacroRequest:
    entries: frozenset[int] = frozenset()  # The numbers of the entry headers whose macros a shim can call.
    signatures: dict[str, GivenSignature] = field(default_factory=dict)  # By the macro's name.

    def type_by_rule(self, name: str) -> str | None:
        """What a rule gives in place of a signature: a type with no list of parameters."""
        given = self.signatures.get(name)
        if given is None or given.text.rstrip().endswith(")"):
            return None
        return given.text
