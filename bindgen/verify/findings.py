"""The layers of a snapshot, and what has been found in them."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

Entry = dict[str, Any]  # Of the manifest: a declaration, or a part of one.
NOTHING = "nothing"  # The binding lacks what is asked about.
_MOST_MISMATCHES_SHOWN = 50


class Layer(Enum):
    """Each value is the key under which the manifest has a declaration's name in that layer."""

    THIN_ADA = "ada"
    IDIOMATIC_ADA = "host"
    PYTHON = "python"
    IDIOMATIC_PYTHON = "checked"

    @property
    def title(self) -> str:
        return _TITLES[self]

    @property
    def is_ada(self) -> bool:
        return self in ADA_LAYERS

    @property
    def is_idiomatic(self) -> bool:
        return self in (Layer.IDIOMATIC_ADA, Layer.IDIOMATIC_PYTHON)

    def name_of(self, entry: Entry) -> str:
        """The declaration's full name, or an empty one if this layer does not have it."""
        return entry.get(self.value) or ""


ADA_LAYERS = (Layer.THIN_ADA, Layer.IDIOMATIC_ADA)
PYTHON_LAYERS = (Layer.PYTHON, Layer.IDIOMATIC_PYTHON)
_TITLES = {
    Layer.THIN_ADA: "Ada",
    Layer.IDIOMATIC_ADA: "idiomatic Ada",
    Layer.PYTHON: "Python",
    Layer.IDIOMATIC_PYTHON: "idiomatic Python",
}


@dataclass
class Findings:
    counts: dict[Layer, int] = field(default_factory=lambda: dict.fromkeys(Layer, 0))
    mismatches: list[str] = field(default_factory=list)
    _with_wrong_symbols: set[str] = field(default_factory=set)

    def agree(self, layer: Layer) -> None:
        self.counts[layer] += 1

    def differ(self, layer: Layer, subject: str, fact: str, in_c: object, bound: object) -> None:
        self.counts[layer] += 1
        self.mismatches.append(f"{subject}: {fact}: C has {in_c}, {layer.title} has {bound}")
        if fact.startswith("symbol"):
            self._with_wrong_symbols.add(subject)

    def has_wrong_symbol(self, subject: str) -> bool:
        """Such a function is not called: its symbol might be one of the C library's."""
        return subject in self._with_wrong_symbols

    def compare(self, layer: Layer, subject: str, fact: str, in_c: object, bound: object) -> bool:
        if in_c == bound:
            self.agree(layer)
            return True
        self.differ(layer, subject, fact, in_c, bound)
        return False

    def add(self, others: "Findings") -> None:
        for layer, count in others.counts.items():
            self.counts[layer] += count
        self.mismatches += others.mismatches

    def text(self) -> str:
        lines = self.mismatches[:_MOST_MISMATCHES_SHOWN]
        if hidden := len(self.mismatches) - len(lines):
            lines.append(f"... and {hidden} more.")
        total = "1 mismatch" if len(self.mismatches) == 1 else f"{len(self.mismatches)} mismatches"
        # Python's idiomatic layer has few facts of its own, since its types are those of the thin one.
        counts = dict(self.counts)
        counts[Layer.PYTHON] += counts.pop(Layer.IDIOMATIC_PYTHON)
        listed = ", ".join(f"{count} in {layer.title}" for layer, count in counts.items() if count)
        return "\n".join([*lines, f"{total}. Facts compared with C: {listed or 'none'}."])


def is_retyped(rules: Entry | None) -> bool:
    """Whether a rule gives a parameter or a field another type of the same size in the idiomatic layers."""
    return "type" in (rules or {})
