"""API and ABI changes between two manifests."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bindgen.snapshot.manifest import Manifest

Entry = dict[str, Any]
COMPATIBLE, SOURCE, ABI = IMPACTS = ("compatible", "source", "abi")
Finding = tuple[str, str]  # The impact, and what happened.


@dataclass(frozen=True)
class Change:
    kind: str
    name: str
    change: str  # added, removed, deprecated or changed
    impact: str  # The worst of `breaks`.
    breaks: tuple[str, ...]
    details: tuple[str, ...]


def _by_key(manifest: Manifest) -> dict[tuple[str, str], Entry]:
    """A macro that becomes an enumerator is the same constant to its users."""
    bound = (entry for entry in manifest["declarations"] if entry["ada"] or entry["python"])
    return {(entry["kind"].replace("enumerator", "constant"), entry["name"]): entry for entry in bound}


def compare(old_manifest: Manifest, new_manifest: Manifest) -> list[Change]:
    olds, news = _by_key(old_manifest), _by_key(new_manifest)
    comparison = _Comparison(olds, news)
    symbols = {entry.get("symbol") for entry in news.values()}
    changes = []
    for key in sorted({*olds, *news}):
        old, new = olds.get(key), news.get(key)
        if old and new:
            findings = list(comparison.of(old, new))
            what = "changed" if findings else "deprecated"
            if new.get("deprecated") and not old.get("deprecated"):
                findings.append((COMPATIBLE, "deprecated"))
        elif old:
            what, findings = "removed", [(SOURCE, "removed")]
            if old.get("symbol") and old["symbol"] not in symbols:
                findings.append((ABI, f"symbol {old['symbol']} is no longer declared"))
        else:
            what, findings = "added", [(COMPATIBLE, "added")]
        if findings and (entry := new or old):
            breaks = tuple(
                impact for impact in (SOURCE, ABI) if any(found == impact for found, _ in findings)
            )
            details = tuple(dict.fromkeys(text for _, text in findings))
            changes.append(
                Change(
                    entry["kind"], entry["name"], what, breaks[-1] if breaks else COMPATIBLE, breaks, details
                )
            )
    return changes


class _Comparison:
    def __init__(self, olds: dict[tuple[str, str], Entry], news: dict[tuple[str, str], Entry]) -> None:
        self._olds, self._news = olds, news

    def of(self, old: Entry, new: Entry) -> Iterator[Finding]:
        for key, layer in (
            ("ada", "Ada"),
            ("python", "Python"),
            ("host", "idiomatic Ada"),
            ("checked", "checked Python"),
        ):
            if old.get(key) and old[key] != new.get(key):
                yield SOURCE, f"its {layer} name {old[key]} is now {new.get(key, 'gone')}"
        if old.get("symbol") != new.get("symbol"):
            yield ABI, f"symbol {old.get('symbol')} -> {new.get('symbol')}"
        if old.get("value") != new.get("value"):
            # Such a constant exists to change.
            is_counter = old["name"].upper().endswith(("VERSION", "_MAX", "MAX"))
            yield COMPATIBLE if is_counter else ABI, f"value {old.get('value')!r} -> {new.get('value')!r}"
        if old["kind"] == "function":
            yield from self._function(old, new)
        elif old["kind"] == "record":
            yield from self._record(old, new)
        elif "abi" in old:
            yield from self._type("type", {**old, "type": old["c"]}, {**new, "type": new["c"]})
            if old.get("align") != new.get("align"):
                yield ABI, f"alignment {old.get('align')} -> {new.get('align')}"

    def _type(self, what: str, old: Entry, new: Entry) -> Iterator[Finding]:
        text = f"{what}: {old['type']} -> {new['type']}"
        if not self._same_abi(old["abi"], new["abi"]):
            text = (
                text
                if old["type"] != new["type"]
                else f"{what}: {old['type']} was {old['abi']}, is {new['abi']}"
            )
            yield ABI, text
            if old["type"] != new["type"]:
                yield SOURCE, text
        elif old["type"] != new["type"]:
            yield COMPATIBLE if old["abi"] == new["abi"] else SOURCE, text

    def _same_abi(self, old: str, new: str) -> bool:
        """A record under another name is the same if its layout is."""
        if old == new:
            return True
        (old_way, _, old_name), (new_way, _, new_name) = old.partition("{"), new.partition("{")
        before, after = self._olds.get(("record", old_name[:-1])), self._news.get(("record", new_name[:-1]))
        if old_way != new_way or not before or not after:
            return False
        return not any(impact == ABI for impact, _ in self._record(before, after))

    def _function(self, old: Entry, new: Entry) -> Iterator[Finding]:
        yield from self._type("result", old["result"], new["result"])
        before, after = old["params"], new["params"]
        if len(before) != len(after) or old.get("variadic") != new.get("variadic"):
            lists = [", ".join(f"{p['type']} {p['name']}" for p in params) for params in (before, after)]
            yield from ((impact, f"parameters ({lists[0]}) -> ({lists[1]})") for impact in (SOURCE, ABI))
            return
        for was, now in zip(before, after, strict=True):
            yield from self._type(f"parameter {now['name']}", was, now)
            if was["name"].lower() != now["name"].lower():  # Ada programs name their arguments.
                yield SOURCE, f"parameter {was['name']} is now {now['name']}"
            if was.get("role") and was["role"] != now.get("role"):
                yield SOURCE, f"parameter {now['name']}: role {was['role']} -> {now.get('role')}"

    def _record(self, old: Entry, new: Entry) -> Iterator[Finding]:
        if old.get("opaque") or new.get("opaque"):
            if old.get("opaque") != new.get("opaque"):
                yield (SOURCE, "it is now opaque") if new.get("opaque") else (COMPATIBLE, "it is now defined")
            return
        for key, word in (("size", "size"), ("align", "alignment")):
            if old[key] != new[key]:
                yield ABI, f"{word} {old[key]} -> {new[key]}"
        before, after = ({field["name"]: field for field in entry["fields"]} for entry in (old, new))
        for name in (name for name in before if name not in after):
            yield SOURCE, f"field {name} removed"
        for name in (name for name in after if name not in before):
            yield COMPATIBLE, f"field {name} added"
        moved = []
        for name, was in before.items():
            if not (now := after.get(name)):
                continue
            findings = list(self._type(f"field {name}", was, now))
            has_moved = (was["bit"], was.get("width")) != (now["bit"], now.get("width"))
            if "reserved" in name.lower():  # Giving up reserved room is how a record grows compatibly.
                yield from ((COMPATIBLE, text) for _, text in findings)
            else:
                yield from findings
                moved += [f"{name} ({was['bit'] / 8:g} -> {now['bit'] / 8:g})"] * has_moved
        if moved:
            more = f" and {len(moved) - 3} more" if len(moved) > 3 else ""
            yield ABI, f"layout: fields moved: {', '.join(moved[:3])}{more}"
