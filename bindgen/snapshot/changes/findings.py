"""One thing that has changed in a declaration, and what it breaks."""

from typing import Any, NamedTuple

Entry = dict[str, Any]

COMPATIBLE = "compatible"
SOURCE = "source"
ABI = "abi"
IMPACTS = (COMPATIBLE, SOURCE, ABI)  # From the mildest to the worst.

# By the key under which an entry has its name in that layer.
LAYERS = {
    "ada": "Ada",
    "python": "Python",
    "host": "idiomatic Ada",
    "checked": "idiomatic Python",
}


class Finding(NamedTuple):
    impact: str
    text: str


def breaking_both(text: str) -> list[Finding]:
    return [Finding(SOURCE, text), Finding(ABI, text)]


def changes_of_given(subject: str, old: Entry, new: Entry, old_rules: Entry) -> list[Finding]:
    """In what rules have given a parameter or a field: its name, its type and its default.

    An earlier manifest says only which rule gave it, in `old_rules`.
    """
    old_given = old.get("given", {})
    new_given = new.get("given", {})
    findings = []
    for key in sorted({*old_given, *new_given}):
        was, now = old_given.get(key), new_given.get(key)
        is_unrecorded = was is None and key in old_rules
        if was == now or is_unrecorded:
            continue
        impact = COMPATIBLE if key == "default" and was is None else SOURCE
        findings.append(Finding(impact, f"{subject}: {key} {shown(was)} -> {shown(now)}"))
    return findings


def shown(fact: object) -> str:
    return "none" if fact is None else str(fact)
