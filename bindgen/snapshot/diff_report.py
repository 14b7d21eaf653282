"""Changes as text for a terminal, Markdown for a pull request, or JSON for tools."""

import json
from dataclasses import asdict

from bindgen.snapshot.diff import ABI, COMPATIBLE, IMPACTS, SOURCE, Change

_TITLES = {ABI: "Breaking the ABI", SOURCE: "Breaking the source", COMPATIBLE: "Compatible"}
_SIGNS = {"added": "+", "removed": "-", "deprecated": "!", "changed": "~"}


def report(changes: list[Change], old: str, new: str, form: str) -> str:
    groups = {
        impact: [change for change in changes if change.impact == impact] for impact in reversed(IMPACTS)
    }
    if form == "json":
        summary = {impact: len(listed) for impact, listed in groups.items()}
        return json.dumps(
            {"format": 1, "old": old, "new": new, "summary": summary, "changes": list(map(asdict, changes))},
            indent=2,
        )
    counts = ", ".join(
        f"{len(listed)} {_TITLES[impact][0].lower()}{_TITLES[impact][1:]}"
        for impact, listed in groups.items()
    )
    lines = [f"{'## ' * (form == 'markdown')}{old} -> {new}: {counts if changes else 'no changes'}"]
    for impact, listed in groups.items():
        if listed:
            lines += (_markdown if form == "markdown" else _text)(
                f"{_TITLES[impact]} ({len(listed)})", listed
            )
    return "\n".join(lines)


def _details(change: Change) -> list[str]:
    return [detail for detail in change.details if detail != change.change]


def _text(title: str, changes: list[Change]) -> list[str]:
    lines = ["", title]
    for change in changes:
        lines.append(f"  {_SIGNS[change.change]} {change.kind} {change.name}: {change.change}")
        lines += (f"      {detail}" for detail in _details(change))
    return lines


def _markdown(title: str, changes: list[Change]) -> list[str]:
    rows = ["| Declaration | Kind | Change | Details |", "|---|---|---|---|"]
    for change in changes:
        details = "<br>".join(
            "`" + detail.replace("|", "\\|").replace("`", "'") + "`" for detail in _details(change)
        )
        rows.append(f"| `{change.name}` | {change.kind} | {change.change} | {details} |")
    if changes[0].impact == COMPATIBLE:
        return ["", f"<details><summary>{title}</summary>", "", *rows, "", "</details>"]
    return ["", f"### {title}", "", *rows]
