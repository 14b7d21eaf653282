"""What has changed in a struct or a union."""

from collections import defaultdict
from collections.abc import Iterator

from bindgen.snapshot.changes.contents import part_for, places_of_names
from bindgen.snapshot.changes.differences import Difference, Differences, RecordPair
from bindgen.snapshot.changes.fields import FatesOfFields, FieldPair, Regrouping, bits_of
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
from bindgen.snapshot.changes.recorded import Builtin, EnumType, resolved
from bindgen.snapshot.changes.typed import findings_on_type
from bindgen.snapshot.listing import abridged

_MOST_FIELDS_LISTED = 3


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
        if new.get("opaque") and new["skipped"]:  # It is still defined, but not as the old bindings have it.
            yield from breaking_both(f"it is now opaque: {new['skipped']}")
        elif new.get("opaque"):
            yield Finding(SOURCE, "it is now opaque")
        elif old.get("opaque"):
            yield Finding(COMPATIBLE, "it is now defined")
        else:
            if old["size"] != new["size"]:
                yield Finding(ABI, f"size {old['size']} -> {new['size']}")
            if old["align"] != new["align"]:
                yield Finding(ABI, f"alignment {old['align']} -> {new['align']}")
            if old["union"] != new["union"]:
                yield Finding(SOURCE, "it is now a union" if new["union"] else "it is now a struct")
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
        fates = FatesOfFields(old, new, self._olds, self._news, self._hold_the_same)
        for field in fates.removed:
            text = f"field {field['name']} removed"
            if fates.is_reserved(field):
                yield Finding(COMPATIBLE, text)
            elif fates.leaves_a_hole(field):
                yield from breaking_both(text)
            else:
                yield Finding(SOURCE, text)
        for field in fates.added:
            if fates.has_room_for(field) or old["size"] != new["size"]:  # Another size is a break of its own.
                yield Finding(COMPATIBLE, f"field {field['name']} added")
            else:
                yield Finding(ABI, f"field {field['name']} added, where no room was reserved")
        yield from self._regrouped(fates.regrouped)
        for pair in fates.renamed:
            yield Finding(SOURCE, f"field {pair.old['name']} is now {pair.new['name']}")
            yield from self._type_of_field(pair)
        for pair in fates.in_use:
            yield from self._type_of_field(pair)
            yield from _names_of_field(pair, old, new)
        for was, now in fates.still_reserved:
            if was["type"] != now["type"]:
                yield Finding(COMPATIBLE, f"field {now['name']}: {was['type']} -> {now['type']}")
        yield from _moves(fates.in_use)

    def _regrouped(self, regroupings: list[Regrouping]) -> Iterator[Finding]:
        """Each is harmless by itself, but a name may have gone from one to another."""
        for old_fields, new_fields in regroupings:
            yield Finding(SOURCE, f"fields regrouped: {_listed(old_fields)} -> {_listed(new_fields)}")
        olds = places_of_names([field for group in regroupings for field in group.old], self._olds)
        news = places_of_names([field for group in regroupings for field in group.new], self._news)
        if moved := [name for name in olds if name in news and olds[name].isdisjoint(news[name])]:
            yield Finding(ABI, f"layout: fields moved: {abridged(moved, _MOST_FIELDS_LISTED)}")

    def _hold_the_same(self, regrouping: Regrouping) -> bool:
        old_parts = [part_for(field, self._olds) for field in regrouping.old]
        new_parts = [part_for(field, self._news) for field in regrouping.new]
        difference = self._differences.regrouped(old_parts, new_parts)
        return not difference.is_unsure and not self._breaks_abi(difference)

    def _type_of_field(self, pair: FieldPair) -> Iterator[Finding]:
        old, new = pair
        subject = f"field {new['name']}"
        old_type, new_type = self._olds.of(old), self._news.of(new)
        difference = self._differences.between(old_type, new_type)
        if "width" not in old and "width" not in new:
            yield from self.findings_on_type(subject, old, new, difference)
            return

        old_width, new_width = len(bits_of(old, self._olds)), len(bits_of(new, self._news))
        if old_width != new_width:
            yield from breaking_both(f"{subject}: width {old_width} -> {new_width}")
        elif ("width" in old) != ("width" in new):  # Ada gives a bit-field another type, and no address.
            yield Finding(SOURCE, f"{subject} is {'now' if 'width' in new else 'no longer'} a bit-field")
        # Of a bit-field's type, machine code relies only on the sign.
        was, now = resolved(old_type), resolved(new_type)
        has_same_sign = False
        if isinstance(was, Builtin | EnumType) and isinstance(now, Builtin | EnumType):
            has_same_sign = self._olds.is_signed(was) == self._news.is_signed(now)
        yield from findings_on_type(subject, old, new, difference, breaks_abi=not has_same_sign)


def _names_of_field(pair: FieldPair, old_record: Entry, new_record: Entry) -> Iterator[Finding]:
    """The manifest has a field's name in a layer only where that is not C's."""
    name = pair.old["name"]
    for key in ("ada", "python", "host"):
        was, now = pair.old.get(key, name), pair.new.get(key, name)
        if was != now and old_record.get(key) and new_record.get(key):
            yield Finding(SOURCE, f"field {name}: its {LAYERS[key]} name {was} is now {now}")
    was, now = pair.old.get("ada_variants"), pair.new.get("ada_variants")
    if was and now and was != now:
        yield Finding(SOURCE, f"field {name}: its discriminant in Ada {_dotted(was)} is now {_dotted(now)}")
    if old_record.get("host") and new_record.get("host"):
        old_rules = old_record.get("field_rules", {}).get(name, {})
        yield from changes_of_given(f"field {name}", pair.old, pair.new, old_rules)


def _dotted(discriminants: list[int]) -> str:
    """A field has several if it lies in an anonymous union inside a union."""
    return ".".join(map(str, discriminants))


def _listed(fields: list[Entry]) -> str:
    return abridged([field["name"] for field in fields], _MOST_FIELDS_LISTED)


def _moves(pairs: list[FieldPair]) -> Iterator[Finding]:
    moves = []
    for old, new in pairs:
        if old["bit"] != new["bit"]:
            moves.append(f"{old['name']} ({old['bit'] / 8:g} -> {new['bit'] / 8:g})")
    if moves:
        yield Finding(ABI, f"layout: fields moved: {abridged(moves, _MOST_FIELDS_LISTED)}")
