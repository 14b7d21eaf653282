"""What has changed in a struct or a union."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bindgen.snapshot.changes.differences import Difference, Differences, RecordPair
from bindgen.snapshot.changes.findings import (
    ABI,
    COMPATIBLE,
    LAYERS,
    SOURCE,
    Entry,
    Finding,
    breaking_both,
    changes_of_given,
)
from bindgen.snapshot.changes.recorded import Builtin, EnumType, RecordedTypes, resolved
from bindgen.snapshot.changes.room import Room
from bindgen.snapshot.changes.storage import size_of
from bindgen.snapshot.changes.typed import findings_on_type
from bindgen.snapshot.listing import abridged

_MOST_MOVED_FIELDS_LISTED = 3


class _FieldPair(NamedTuple):
    old: Entry
    new: Entry


class Records:
    def __init__(self, differences: Differences) -> None:
        self._differences = differences
        self._olds = differences.olds
        self._news = differences.news
        self._has_same_layout: dict[RecordPair, bool] = {}
        # While two records are compared for that: the further pairs on which the answer depends.
        self._assumed: set[RecordPair] | None = None

    def findings(self, old: Entry, new: Entry) -> Iterator[Finding]:
        if old.get("opaque") and new.get("opaque"):
            return
        if new.get("opaque"):
            yield Finding(SOURCE, "it is now opaque")
        elif old.get("opaque"):
            yield Finding(COMPATIBLE, "it is now defined")
        else:
            if old["size"] != new["size"]:
                yield Finding(ABI, f"size {old['size']} -> {new['size']}")
            if old["align"] != new["align"]:
                yield Finding(ABI, f"alignment {old['align']} -> {new['align']}")
            yield from self._fields(old, new)

    def findings_on_type(
        self, subject: str, old: Entry, new: Entry, difference: Difference
    ) -> Iterator[Finding]:
        return findings_on_type(subject, old, new, difference, self._breaks_abi(difference))

    # Records that stand in each other's place

    def _breaks_abi(self, difference: Difference) -> bool:
        if difference.breaks_abi:
            return True
        if self._assumed is not None:
            self._assumed |= difference.other_records
            return False
        self._compare_layouts(difference.other_records)
        return not all(self._has_same_layout[pair] for pair in difference.other_records)

    def _compare_layouts(self, pairs: frozenset[RecordPair]) -> None:
        """Records can point to each other in circles and long chains.

        So each pair is compared as if those that it names were the same. A pair that differs then takes
        with it all that named it.
        """
        dependents: dict[RecordPair, list[RecordPair]] = defaultdict(list)
        differing = []
        pending = list(pairs)
        while pending:
            pair = pending.pop()
            if pair not in self._has_same_layout:
                old_name, new_name = pair
                self._assumed = set()
                findings = list(self.findings(self._olds.records[old_name], self._news.records[new_name]))
                self._has_same_layout[pair] = all(finding.impact != ABI for finding in findings)
                for assumed in self._assumed:
                    dependents[assumed].append(pair)
                    pending.append(assumed)
                self._assumed = None
            if not self._has_same_layout[pair]:
                differing.append(pair)
        while differing:
            pair = differing.pop()
            self._has_same_layout[pair] = False
            differing += dependents.pop(pair, [])

    # Fields

    def _fields(self, old: Entry, new: Entry) -> Iterator[Finding]:
        olds = {field["name"]: field for field in old["fields"]}
        news = {field["name"]: field for field in new["fields"]}
        # A mark in either manifest counts, since the older one may have been made without the rule.
        reserved = {field["name"] for field in (*old["fields"], *new["fields"]) if field.get("reserved")}
        kept = [_FieldPair(olds[name], news[name]) for name in olds if name in news]
        removed = [field for name, field in olds.items() if name not in news]
        added = [field for name, field in news.items() if name not in olds]

        renamed = _renamed(
            removed=[field for field in removed if field["name"] not in reserved],
            added=[field for field in added if field["name"] not in reserved],
        )
        in_use = [pair for pair in kept if pair.old["name"] not in reserved]
        # Where a field that stays lies, another is only a further member of a union.
        shared_room = _room_of([pair.old for pair in in_use + renamed], self._olds)
        reserved_room = _room_of([olds[name] for name in olds if name in reserved], self._olds)
        is_same_size = old["size"] == new["size"]

        renamed_olds = {pair.old["name"] for pair in renamed}
        for field in removed:
            text = f"field {field['name']} removed"
            if field["name"] in reserved:
                yield Finding(COMPATIBLE, text)
            elif field["name"] in renamed_olds:
                continue
            elif shared_room.overlaps(_bits_of(field, self._olds)) or not _bits_of(field, self._olds):
                yield Finding(SOURCE, text)
            else:
                yield from breaking_both(text)

        renamed_news = {pair.new["name"] for pair in renamed}
        for field in added:
            if field["name"] in renamed_news:
                continue
            bits = _bits_of(field, self._news)
            has_room = field["name"] in reserved or shared_room.overlaps(bits) or reserved_room.holds(bits)
            if has_room or not is_same_size:  # Another size is a break of its own.
                yield Finding(COMPATIBLE, f"field {field['name']} added")
            else:
                yield Finding(ABI, f"field {field['name']} added, where no room was reserved")

        for pair in renamed:
            yield Finding(SOURCE, f"field {pair.old['name']} is now {pair.new['name']}")
            yield from self._type_of_field(pair)
        for pair in kept:
            findings = [*self._type_of_field(pair), *_names_of_field(pair, old, new)]
            if pair.old["name"] in reserved:
                findings = [Finding(COMPATIBLE, finding.text) for finding in findings]
            yield from findings
        yield from _moves(in_use)

    def _type_of_field(self, pair: _FieldPair) -> Iterator[Finding]:
        old, new = pair
        subject = f"field {new['name']}"
        old_type, new_type = self._olds.of(old), self._news.of(new)
        if "width" not in old and "width" not in new:
            difference = self._differences.between(old_type, new_type)
            if old.get("reserved") or new.get("reserved"):  # No pair of records may come to depend on it.
                return findings_on_type(subject, old, new, difference, breaks_abi=False)
            return self.findings_on_type(subject, old, new, difference)
        return self._bit_field(subject, pair)

    def _bit_field(self, subject: str, pair: _FieldPair) -> Iterator[Finding]:
        """Of its type only the sign counts."""
        old, new = pair
        was, now = len(_bits_of(old, self._olds)), len(_bits_of(new, self._news))
        if was != now:
            yield from breaking_both(f"{subject}: width {was} -> {now}")
        old_type, new_type = self._olds.of(old), self._news.of(new)
        difference = self._differences.between(old_type, new_type)
        old_number, new_number = resolved(old_type), resolved(new_type)
        if isinstance(old_number, Builtin | EnumType) and isinstance(new_number, Builtin | EnumType):
            breaks_abi = self._olds.is_signed(old_number) != self._news.is_signed(new_number)
        else:
            breaks_abi = True
        yield from findings_on_type(subject, old, new, difference, breaks_abi)


def _renamed(removed: list[Entry], added: list[Entry]) -> list[_FieldPair]:
    """A field that is added where another was removed takes its place."""
    added_by_bit = defaultdict(list)
    for field in reversed(added):
        added_by_bit[field["bit"]].append(field)
    pairs = []
    for field in removed:
        if candidates := added_by_bit[field["bit"]]:
            pairs.append(_FieldPair(field, candidates.pop()))
    return pairs


def _names_of_field(pair: _FieldPair, old_record: Entry, new_record: Entry) -> Iterator[Finding]:
    """The manifest has a field's name in a layer only where that is not C's."""
    name = pair.old["name"]
    for key in ("ada", "python", "host"):
        was, now = pair.old.get(key, name), pair.new.get(key, name)
        if was != now and old_record.get(key) and new_record.get(key):
            yield Finding(SOURCE, f"field {name}: its {LAYERS[key]} name {was} is now {now}")
    if old_record.get("host") and new_record.get("host"):
        old_rules = old_record.get("field_rules", {}).get(name, {})
        yield from changes_of_given(f"field {name}", pair.old, pair.new, old_rules)


def _moves(pairs: list[_FieldPair]) -> Iterator[Finding]:
    moves = []
    for old, new in pairs:
        if old["bit"] != new["bit"]:
            moves.append(f"{old['name']} ({old['bit'] / 8:g} -> {new['bit'] / 8:g})")
    if moves:
        yield Finding(ABI, f"layout: fields moved: {abridged(moves, _MOST_MOVED_FIELDS_LISTED)}")


def _bits_of(field: Entry, types: RecordedTypes) -> range:
    """Of a type whose size is not known, the first byte."""
    if "width" in field:
        return range(field["bit"], field["bit"] + field["width"])
    size = size_of(types.of(field), types)
    return range(field["bit"], field["bit"] + 8 * (1 if size is None else size))


def _room_of(fields: list[Entry], types: RecordedTypes) -> Room:
    return Room([_bits_of(field, types) for field in fields])
