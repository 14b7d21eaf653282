"""API and ABI changes between two manifests.

A change breaks the source if a program must be edited to compile again, and the ABI if a program that was
built with the old bindings would go wrong with the new library.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from bindgen.snapshot.listing import abridged
from bindgen.snapshot.manifest import Manifest

Entry = dict[str, Any]
Event = Literal["added", "removed", "deprecated", "changed"]

COMPATIBLE = "compatible"
SOURCE = "source"
ABI = "abi"
IMPACTS = (COMPATIBLE, SOURCE, ABI)  # From the mildest to the worst.

# By the key under which an entry has its name in that layer.
_LAYERS = {
    "ada": "Ada",
    "python": "Python",
    "host": "idiomatic Ada",
    "checked": "idiomatic Python",
}
# A constant with such a name exists to change.
_ENDINGS_OF_COUNTERS = ("VERSION", "MAX")
_MOST_MOVED_FIELDS_LISTED = 3


@dataclass(frozen=True)
class Change:
    """All that has happened to one declaration. The JSON report has these fields as its keys."""

    kind: str
    name: str
    change: Event
    impact: str  # The worst of `breaks`.
    breaks: tuple[str, ...]
    details: tuple[str, ...]


class _Finding(NamedTuple):
    impact: str
    text: str


class _Key(NamedTuple):
    kind: str
    name: str


def compare(old_manifest: Manifest, new_manifest: Manifest) -> list[Change]:
    return list(_Comparison(old_manifest, new_manifest).changes())


def _bound_entries(manifest: Manifest) -> dict[_Key, Entry]:
    entries = {}
    for entry in manifest["declarations"]:
        if entry["ada"] or entry["python"]:
            # A macro that becomes an enumerator is the same constant to its users.
            kind = "constant" if entry["kind"] == "enumerator" else entry["kind"]
            entries[_Key(kind, entry["name"])] = entry
    return entries


def _change(entry: Entry, event: Event, findings: list[_Finding]) -> Change:
    impacts = {finding.impact for finding in findings}
    breaks = tuple(impact for impact in (SOURCE, ABI) if impact in impacts)
    distinct_texts = dict.fromkeys(finding.text for finding in findings)
    return Change(
        kind=entry["kind"],
        name=entry["name"],
        change=event,
        impact=max(impacts, key=IMPACTS.index),
        breaks=breaks,
        details=tuple(distinct_texts),
    )


class _Comparison:
    def __init__(self, old_manifest: Manifest, new_manifest: Manifest) -> None:
        self._olds = _bound_entries(old_manifest)
        self._news = _bound_entries(new_manifest)
        self._new_symbols = {entry.get("symbol") for entry in self._news.values()}
        self._same_layouts: set[tuple[str, str]] = set()  # The old and the new name of a record.

    def changes(self) -> Iterator[Change]:
        for key in sorted({*self._olds, *self._news}):
            if key not in self._olds:
                yield _change(self._news[key], "added", [_Finding(COMPATIBLE, "added")])
            elif key not in self._news:
                yield self._removal(self._olds[key])
            elif change := self._change_between(self._olds[key], self._news[key]):
                yield change

    def _removal(self, old: Entry) -> Change:
        findings = [_Finding(SOURCE, "removed")]
        symbol = old.get("symbol")
        if symbol and symbol not in self._new_symbols:
            findings.append(_Finding(ABI, f"symbol {symbol} is no longer declared"))
        return _change(old, "removed", findings)

    def _change_between(self, old: Entry, new: Entry) -> Change | None:
        findings = list(self._declaration(old, new))
        event: Event = "changed" if findings else "deprecated"
        if new.get("deprecated") and not old.get("deprecated"):
            findings.append(_Finding(COMPATIBLE, "deprecated"))
        return _change(new, event, findings) if findings else None

    def _declaration(self, old: Entry, new: Entry) -> Iterator[_Finding]:
        for key, layer in _LAYERS.items():
            if old.get(key) and old[key] != new.get(key):
                yield _Finding(SOURCE, f"its {layer} name {old[key]} is now {new.get(key) or 'gone'}")
        if old.get("symbol") != new.get("symbol"):
            yield _Finding(ABI, f"symbol {old.get('symbol')} -> {new.get('symbol')}")
        if old.get("value") != new.get("value"):
            is_counter = old["name"].upper().endswith(_ENDINGS_OF_COUNTERS)
            impact = COMPATIBLE if is_counter else ABI
            yield _Finding(impact, f"value {old.get('value')!r} -> {new.get('value')!r}")

        if old["kind"] == "function":
            yield from self._function(old, new)
        elif old["kind"] == "record":
            yield from self._record(old, new)
        elif "abi" in old:  # A typedef, an enum or a variable.
            old_type = {"type": old["c"], "abi": old["abi"]}
            new_type = {"type": new["c"], "abi": new["abi"]}
            yield from self._type("type", old_type, new_type)
            if old.get("align") != new.get("align"):
                yield _Finding(ABI, f"alignment {old.get('align')} -> {new.get('align')}")

    def _type(self, subject: str, old: Entry, new: Entry) -> Iterator[_Finding]:
        """Each side has C's spelling under "type", and what machine code relies on under "abi"."""
        has_same_abi = self._has_same_abi(old["abi"], new["abi"])
        if old["type"] == new["type"]:
            if not has_same_abi:
                yield _Finding(ABI, f"{subject}: {old['type']} was {old['abi']}, is {new['abi']}")
            return

        text = f"{subject}: {old['type']} -> {new['type']}"
        if not has_same_abi:
            yield _Finding(ABI, text)
            yield _Finding(SOURCE, text)
        elif old["abi"] != new["abi"]:
            yield _Finding(SOURCE, text)  # Another record, with the same layout.
        else:
            yield _Finding(COMPATIBLE, text)

    def _has_same_abi(self, old_abi: str, new_abi: str) -> bool:
        """A record under another name is the same if its layout is."""
        if old_abi == new_abi:
            return True
        old_way, old_name = _way_to_record(old_abi)
        new_way, new_name = _way_to_record(new_abi)
        old = self._olds.get(_Key("record", old_name))
        new = self._news.get(_Key("record", new_name))
        if old_way != new_way or not old or not new:
            return False
        return self._has_same_layout(old, new)

    def _has_same_layout(self, old: Entry, new: Entry) -> bool:
        """A record can point to itself, so the two count as the same while their fields are compared."""
        names = (old["name"], new["name"])
        if names in self._same_layouts:
            return True
        known_before = self._same_layouts
        self._same_layouts = known_before | {names}
        if any(finding.impact == ABI for finding in self._record(old, new)):
            self._same_layouts = known_before  # What was found meanwhile may rest on these two.
            return False
        return True

    def _function(self, old: Entry, new: Entry) -> Iterator[_Finding]:
        yield from self._type("result", old["result"], new["result"])
        if len(old["params"]) != len(new["params"]) or old.get("variadic") != new.get("variadic"):
            text = f"parameters ({_parameter_list(old)}) -> ({_parameter_list(new)})"
            yield _Finding(SOURCE, text)
            yield _Finding(ABI, text)
            return
        for old_param, new_param in zip(old["params"], new["params"], strict=True):
            yield from self._parameter(old_param, new_param)

    def _parameter(self, old: Entry, new: Entry) -> Iterator[_Finding]:
        subject = f"parameter {new['name']}"
        yield from self._type(subject, old, new)
        if old["name"].lower() != new["name"].lower():  # Ada programs name their arguments.
            yield _Finding(SOURCE, f"parameter {old['name']} is now {new['name']}")
        if old.get("role") and old["role"] != new.get("role"):
            yield _Finding(SOURCE, f"{subject}: role {old['role']} -> {new.get('role')}")

    def _record(self, old: Entry, new: Entry) -> Iterator[_Finding]:
        if old.get("opaque") and new.get("opaque"):
            return
        if new.get("opaque"):
            yield _Finding(SOURCE, "it is now opaque")
        elif old.get("opaque"):
            yield _Finding(COMPATIBLE, "it is now defined")
        else:
            if old["size"] != new["size"]:
                yield _Finding(ABI, f"size {old['size']} -> {new['size']}")
            if old["align"] != new["align"]:
                yield _Finding(ABI, f"alignment {old['align']} -> {new['align']}")
            yield from self._fields(_fields_by_name(old), _fields_by_name(new))

    def _fields(self, olds: dict[str, Entry], news: dict[str, Entry]) -> Iterator[_Finding]:
        for name in olds:
            if name not in news:
                yield _Finding(SOURCE, f"field {name} removed")
        for name in news:
            if name not in olds:
                yield _Finding(COMPATIBLE, f"field {name} added")

        moves = []
        for name, old in olds.items():
            if name not in news:
                continue
            new = news[name]
            findings = self._type(f"field {name}", old, new)
            if "reserved" in name.lower():  # Giving up reserved room is how a record grows compatibly.
                yield from (_Finding(COMPATIBLE, finding.text) for finding in findings)
                continue
            yield from findings
            if old["bit"] != new["bit"] or old.get("width") != new.get("width"):
                moves.append(f"{name} ({old['bit'] / 8:g} -> {new['bit'] / 8:g})")
        if moves:
            yield _Finding(ABI, f"layout: fields moved: {abridged(moves, _MOST_MOVED_FIELDS_LISTED)}")


def _way_to_record(abi: str) -> tuple[str, str]:
    """`*[4]{struct x}` gives `*[4]` and `struct x`. The name is empty if there is no record."""
    way, _, rest = abi.partition("{")
    return way, rest.removesuffix("}")


def _parameter_list(function: Entry) -> str:
    return ", ".join(f"{param['type']} {param['name']}" for param in function["params"])


def _fields_by_name(record: Entry) -> dict[str, Entry]:
    return {field["name"]: field for field in record["fields"]}
