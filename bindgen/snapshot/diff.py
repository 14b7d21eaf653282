"""API and ABI changes between two manifests.

A change breaks the source if a program must be edited to compile again, and the ABI if a program that was
built with the old bindings would go wrong with the new library. Only facts decide that, and the marks that
rules have set. docs/diff.md has the classes.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from bindgen.snapshot.changes.constants import findings_on_constant
from bindgen.snapshot.changes.differences import Differences
from bindgen.snapshot.changes.findings import (
    ABI,
    COMPATIBLE,
    IMPACTS,
    LAYERS,
    SOURCE,
    Entry,
    Finding,
    breaking_both,
    shown,
)
from bindgen.snapshot.changes.functions import Functions
from bindgen.snapshot.changes.platform import platform_changes
from bindgen.snapshot.changes.recorded import EnumType, RecordedTypes, RecordType, resolved
from bindgen.snapshot.changes.records import Records
from bindgen.snapshot.changes.travel import Passer, passers_of_records
from bindgen.snapshot.manifest import Manifest

Event = Literal["added", "removed", "deprecated", "changed"]

# Keys of rules that show in no name. These change what kind of type a declaration is in the idiomatic layer.
_RULES_FOR_KINDS_OF_TYPES = ("flags", "distinct")
# These give it something more there.
_RULES_THAT_ADD = ("alias", "boolean_form", "address")


@dataclass(frozen=True)
class Change:
    """All that has happened to one declaration. The JSON report has these fields as its keys."""

    kind: str
    name: str
    change: Event
    impact: str  # The worst of `breaks`.
    breaks: tuple[str, ...]
    details: tuple[str, ...]


class _Key(NamedTuple):
    kind: str
    name: str


def compare(old_manifest: Manifest, new_manifest: Manifest) -> list[Change]:
    changes = []
    for kind, name, finding in platform_changes(old_manifest, new_manifest):
        changes.append(_change({"kind": kind, "name": name}, "changed", [finding]))
    return [*changes, *_Comparison(old_manifest, new_manifest).changes()]


def _key(entry: Entry) -> _Key:
    """A macro that becomes an enumerator is the same constant to its users."""
    return _Key("constant" if entry["kind"] == "enumerator" else entry["kind"], entry["name"])


def _is_bound(entry: Entry) -> bool:
    return bool(entry["ada"] or entry["python"])


def _change(entry: Entry, event: Event, findings: list[Finding]) -> Change:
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


class _Side:
    """One of the two manifests."""

    def __init__(self, manifest: Manifest) -> None:
        self._entries = manifest["declarations"]
        self.types = RecordedTypes(manifest)
        self.bound = {_key(entry): entry for entry in self._entries if _is_bound(entry)}
        self.skipped = {_key(entry): entry for entry in self._entries if not _is_bound(entry)}
        self.by_symbol = {entry["symbol"]: entry for entry in self._entries if entry.get("symbol")}

    @cached_property
    def passers(self) -> dict[str, list[Passer]]:
        return passers_of_records(self._entries, self.types)


class _Comparison:
    def __init__(self, old_manifest: Manifest, new_manifest: Manifest) -> None:
        self._old = _Side(old_manifest)
        self._new = _Side(new_manifest)
        self._differences = Differences(self._old.types, self._new.types)
        self._records = Records(self._differences)
        self._functions = Functions(self._differences, self._records)

    def changes(self) -> Iterator[Change]:
        olds, news = self._old.bound, self._new.bound
        for key in sorted({*olds, *news}):
            if key not in olds:
                yield _change(news[key], "added", [Finding(COMPATIBLE, "added")])
            elif key not in news:
                yield _change(olds[key], "removed", list(self._removal(olds[key])))
            elif change := self._change_between(olds[key], news[key]):
                yield change

    def _removal(self, old: Entry) -> Iterator[Finding]:
        if successor := self._tag_behind_typedef(old):
            yield Finding(COMPATIBLE, f"it is now {successor}")
            return
        yield Finding(SOURCE, "removed")
        skipped = self._new.skipped.get(_key(old))
        if skipped:
            yield Finding(SOURCE, f"it is now skipped: {skipped['skipped']}")
        is_excluded = skipped is not None and "exclude" in skipped.get("rules", {})
        if not is_excluded:  # Else the header declares it as before, for all that the manifest tells.
            yield from self._fate_of_symbol(old)

    def _tag_behind_typedef(self, old: Entry) -> str | None:
        """A type that had only a typedef's name may have gained a tag. The typedef's entry has the rest."""
        if old["kind"] not in ("record", "enum") or _Key("typedef", old["name"]) not in self._new.bound:
            return None
        typedef = self._new.types.named(old["name"])
        behind = resolved(typedef) if typedef else None
        return behind.name if isinstance(behind, RecordType | EnumType) else None

    def _fate_of_symbol(self, old: Entry) -> Iterator[Finding]:
        """A program that was built before still uses it, whichever declaration has it now."""
        symbol = old.get("symbol")
        if not symbol:
            return
        heir = self._new.by_symbol.get(symbol)
        if not heir:
            yield Finding(ABI, f"symbol {symbol} is no longer declared")
        elif heir["kind"] != old["kind"]:
            yield Finding(ABI, f"symbol {symbol} is now a {heir['kind']}")
        else:
            for finding in self._facts(old, heir):
                if finding.impact == ABI:
                    yield Finding(ABI, f"symbol {symbol}: {finding.text}")

    def _change_between(self, old: Entry, new: Entry) -> Change | None:
        findings = [*_names(old, new), *self._symbol_and_facts(old, new)]
        event: Event = "changed" if findings else "deprecated"
        if new.get("deprecated") and not old.get("deprecated"):
            findings.append(Finding(COMPATIBLE, "deprecated"))
        return _change(new, event, findings) if findings else None

    def _symbol_and_facts(self, old: Entry, new: Entry) -> Iterator[Finding]:
        old_symbol, new_symbol = old.get("symbol"), new.get("symbol")
        if "symbol" not in old or (old_symbol and old_symbol == new_symbol):
            yield from self._facts(old, new)
            return

        if old_symbol and new_symbol:
            is_still_declared = old_symbol in self._new.by_symbol
            yield Finding(COMPATIBLE if is_still_declared else ABI, f"symbol {old_symbol} -> {new_symbol}")
        if not new_symbol or old_symbol in self._new.by_symbol:
            yield from self._fate_of_symbol(old)
        # A program that was built before never meets the new one: it uses the old symbol, or its own copy.
        for finding in self._facts(old, new):
            yield finding._replace(impact=COMPATIBLE) if finding.impact == ABI else finding

    def _facts(self, old: Entry, new: Entry) -> Iterator[Finding]:
        match _key(old).kind:
            case "function":
                yield from self._functions.findings(old, new)
            case "record":
                yield from self._record(old, new)
            case "enum":
                yield from self._enum(old, new)
            case "constant":
                yield from self._constant(old, new)
            case "typedef":
                yield from self._type(old, new)
                if old.get("align") != new.get("align"):
                    yield Finding(ABI, f"alignment {shown(old.get('align'))} -> {shown(new.get('align'))}")
            case "variable":
                yield from self._type(old, new)
                yield from _qualifiers_of_variable(old, new)

    def _type(self, old: Entry, new: Entry) -> Iterator[Finding]:
        difference = self._differences.between(self._old.types.of(old), self._new.types.of(new))
        return self._records.findings_on_type("type", old, new, difference)

    def _enum(self, old: Entry, new: Entry) -> Iterator[Finding]:
        if old["abi"] != new["abi"]:
            was, now = EnumType(old["name"], old["abi"]), EnumType(new["name"], new["abi"])
            impact = COMPATIBLE if self._differences.are_read_alike(was, now) else ABI
            yield Finding(impact, f"type: {old['name']} was {old['abi']}, is {new['abi']}")

    def _constant(self, old: Entry, new: Entry) -> Iterator[Finding]:
        yield from findings_on_constant(old, new)
        if "abi" in old and "abi" in new:
            yield from self._type(old, new)
        old_enum = self._old.bound.get(_Key("enum", old.get("enum", "")))
        new_enum = self._new.bound.get(_Key("enum", new.get("enum", "")))
        if old_enum and new_enum and not self._differences.is_one_tag(old_enum["name"], new_enum["name"]):
            yield Finding(SOURCE, f"it has moved from {old_enum['name']} to {new_enum['name']}")

    def _record(self, old: Entry, new: Entry) -> Iterator[Finding]:
        _, _, last_step = old["name"].rpartition(".")
        if last_step.startswith("#"):
            return  # An anonymous member. Its number can change, and the record around it has its fields.
        yield from self._records.findings(old, new)
        if "size" in old and old["size"] == new.get("size"):
            yield from self._travel(old["name"])

    def _travel(self, name: str) -> Iterator[Finding]:
        """It matters only where the record went by value and still does."""
        still_passing = {passer.convention for passer in self._new.passers.get(name, ())}
        for passer in self._old.passers.get(name, ()):
            if passer.convention not in still_passing:
                continue
            still_passing.remove(passer.convention)
            was = self._differences.old_travel.of(RecordType(name), passer.convention)
            now = self._differences.new_travel.of(RecordType(name), passer.convention)
            if was != now:
                yield Finding(ABI, f"by value, as in {passer.name}, it travelled in {was}, and now in {now}")


def _names(old: Entry, new: Entry) -> Iterator[Finding]:
    for key, layer in LAYERS.items():
        if old.get(key) and old[key] != new.get(key):
            yield Finding(SOURCE, f"its {layer} name {old[key]} is now {new.get(key) or 'gone'}")
    if not old.get("host") or not new.get("host"):
        return
    old_rules, new_rules = old.get("rules", {}), new.get("rules", {})
    for key in (*_RULES_FOR_KINDS_OF_TYPES, *_RULES_THAT_ADD):
        if key in old_rules and key not in new_rules:
            yield Finding(SOURCE, f"no rule gives it `{key}` any more")
        elif key in new_rules and key not in old_rules:
            yield Finding(COMPATIBLE if key in _RULES_THAT_ADD else SOURCE, f"a rule now gives it `{key}`")


def _qualifiers_of_variable(old: Entry, new: Entry) -> Iterator[Finding]:
    if "const" not in old or "const" not in new:
        return  # Earlier manifests do not say.
    if new["const"] and not old["const"]:
        yield from breaking_both("it is now const")
    elif old["const"] and not new["const"]:
        yield Finding(COMPATIBLE, "it is no longer const")
    if old.get("volatile") != new.get("volatile"):
        yield Finding(COMPATIBLE, "it is now volatile" if new.get("volatile") else "it is no longer volatile")
