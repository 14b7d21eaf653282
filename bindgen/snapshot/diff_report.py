"""Changes as text for a terminal, Markdown for a pull request, or JSON for tools."""

import json
from dataclasses import asdict

from bindgen.snapshot.changes.findings import ABI, COMPATIBLE, IMPACTS, SOURCE
from bindgen.snapshot.diff import Change

_JSON_FORMAT = 1
_DESCRIPTIONS = {
    ABI: "breaking the ABI",
    SOURCE: "breaking the source",
    COMPATIBLE: "compatible",
}
_SIGNS = {
    "added": "+",
    "removed": "-",
    "deprecated": "!",
    "changed": "~",
}

_Groups = dict[str, list[Change]]  # By impact, the worst first.


def report(changes: list[Change], old: str, new: str, form: str) -> str:
    """`old` and `new` name the two sides. `form` is text, markdown or json."""
    groups: _Groups = {impact: [] for impact in reversed(IMPACTS)}
    for change in changes:
        groups[change.impact].append(change)

    if form == "json":
        document = {
            "format": _JSON_FORMAT,
            "old": old,
            "new": new,
            "summary": {impact: len(group) for impact, group in groups.items()},
            "changes": [asdict(change) for change in changes],
        }
        return json.dumps(document, indent=2)

    counts = ", ".join(f"{len(group)} {_DESCRIPTIONS[impact]}" for impact, group in groups.items())
    outcome = counts if changes else "no changes"
    headline = f"{old} -> {new}: {outcome}"
    if form == "markdown":
        return "\n".join(_markdown(headline, groups))
    return "\n".join(_text(headline, groups))


def _title(impact: str, changes: list[Change]) -> str:
    description = _DESCRIPTIONS[impact]
    return f"{description[0].upper()}{description[1:]} ({len(changes)})"


def _details(change: Change) -> list[str]:
    """Without one that only repeats "added", "removed" or "deprecated"."""
    return [detail for detail in change.details if detail != change.change]


def _text(headline: str, groups: _Groups) -> list[str]:
    lines = [headline]
    for impact, changes in groups.items():
        if changes:
            lines += ["", _title(impact, changes)]
        for change in changes:
            lines.append(f"  {_SIGNS[change.change]} {change.kind} {change.name}: {change.change}")
            lines += [f"      {detail}" for detail in _details(change)]
    return lines


def _markdown(headline: str, groups: _Groups) -> list[str]:
    lines = [f"## {headline}"]
    for impact, changes in groups.items():
        if not changes:
            continue
        title = _title(impact, changes)
        if impact == COMPATIBLE:  # These are many and harmless, so they are folded away.
            lines += ["", f"<details><summary>{title}</summary>", "", *_table(changes), "", "</details>"]
        else:
            lines += ["", f"### {title}", "", *_table(changes)]
    return lines


def _table(changes: list[Change]) -> list[str]:
    rows = ["| Declaration | Kind | Change | Details |", "|---|---|---|---|"]
    for change in changes:
        details = "<br>".join(map(_code_in_cell, _details(change)))
        rows.append(f"| `{change.name}` | {change.kind} | {change.change} | {details} |")
    return rows


def _code_in_cell(text: str) -> str:
    """A bar would end the cell, and a backtick the code."""
    escaped = text.replace("|", "\\|").replace("`", "'")
    return f"`{escaped}`"
