"""Which field of an old record has become which of the new one, and whether new fields had room."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from bindgen.snapshot.changes.findings import Entry
from bindgen.snapshot.changes.recorded import RecordedTypes
from bindgen.snapshot.changes.storage import size_of


class FieldPair(NamedTuple):
    old: Entry
    new: Entry


class Regrouping(NamedTuple):
    """Fields, and those that have taken their room: `float x, y` and `float v[2]`."""

    old: list[Entry]
    new: list[Entry]


class FatesOfFields:
    def __init__(
        self,
        old: Entry,
        new: Entry,
        old_types: RecordedTypes,
        new_types: RecordedTypes,
        hold_the_same: Callable[[Regrouping], bool],
    ) -> None:
        self._old_types = old_types
        self._new_types = new_types
        olds = {field["name"]: field for field in old["fields"]}
        news = {field["name"]: field for field in new["fields"]}
        # A mark in either manifest counts, since the older one may have been made without the rule.
        self._reserved = {
            field["name"] for field in (*old["fields"], *new["fields"]) if field.get("reserved")
        }
        self._reserved_room = self._room_of([field for field in old["fields"] if self.is_reserved(field)])

        kept = [FieldPair(olds[name], news[name]) for name in olds if name in news]
        self.in_use = [pair for pair in kept if not self.is_reserved(pair.old)]
        self.still_reserved = [pair for pair in kept if self.is_reserved(pair.old)]
        self.removed = [field for name, field in olds.items() if name not in news]
        self.added = [field for name, field in news.items() if name not in olds]

        self.renamed: list[FieldPair] = []
        self.regrouped = list(filter(hold_the_same, self._regroupings()))
        self._forget([field for regrouping in self.regrouped for side in regrouping for field in side])

        # A field that is added where another was removed takes its place. In a union all have one place,
        # so there only a field of the same type does, while other members stay.
        self._pair_up(self.removed, by=lambda field: (field["bit"], field["abi"]))
        self._pair_up(
            [field for field in self.removed if self.leaves_a_hole(field)], by=lambda field: field["bit"]
        )

    def is_reserved(self, field: Entry) -> bool:
        return field["name"] in self._reserved

    def leaves_a_hole(self, removed: Entry) -> bool:
        """Then the library no longer fills or reads what programs still do. In a union, others stay there."""
        bits = bits_of(removed, self._old_types)
        return bool(bits) and not self._used_room.overlaps(bits)

    def has_room_for(self, added: Entry) -> bool:
        """Programs keep reserved fields zero, but leave any bytes in padding."""
        bits = bits_of(added, self._new_types)
        return self.is_reserved(added) or self._used_room.overlaps(bits) or self._reserved_room.holds(bits)

    def _regroupings(self) -> list[Regrouping]:
        """Removed and added fields that hang together by their overlaps. One for one is a renaming."""
        placed = [(bits_of(field, self._old_types), False, field) for field in self.removed]
        placed += [(bits_of(field, self._new_types), True, field) for field in self.added]
        groups: list[Regrouping] = []
        end = 0
        for bits, is_new, field in sorted(placed, key=lambda item: item[0].start):
            if not bits or self.is_reserved(field):
                continue
            if bits.start >= end:
                groups.append(Regrouping(old=[], new=[]))
            side = groups[-1].new if is_new else groups[-1].old
            side.append(field)
            end = max(end, bits.stop)
        return [group for group in groups if group.old and group.new and len(group.old) != len(group.new)]

    def _pair_up(self, removed: list[Entry], by: Callable[[Entry], Hashable]) -> None:
        candidates = defaultdict(list)
        for field in reversed(self.added):
            if not self.is_reserved(field):
                candidates[by(field)].append(field)
        for field in removed:
            if not self.is_reserved(field) and candidates[by(field)]:
                self.renamed.append(FieldPair(field, candidates[by(field)].pop()))

        self._forget([field for pair in self.renamed for field in pair])

    def _forget(self, settled: list[Entry]) -> None:
        """They no longer count as removed or added."""
        names = {field["name"] for field in settled}
        self.removed = [field for field in self.removed if field["name"] not in names]
        self.added = [field for field in self.added if field["name"] not in names]
        kept = [pair.old for pair in (*self.in_use, *self.renamed)]
        regrouped = [field for regrouping in self.regrouped for field in regrouping.old]
        self._used_room = self._room_of([*kept, *regrouped])

    def _room_of(self, old_fields: list[Entry]) -> "_Room":
        return _Room([bits_of(field, self._old_types) for field in old_fields])


def bits_of(field: Entry, types: RecordedTypes) -> range:
    """Of a type whose size is not known, the first byte."""
    if "width" in field:
        return range(field["bit"], field["bit"] + field["width"])
    size = size_of(types.of(field), types)
    return range(field["bit"], field["bit"] + 8 * (1 if size is None else size))


class _Room:
    """A set of bits in a record."""

    def __init__(self, spans: list[range]) -> None:
        self._spans: list[range] = []  # In order, and no two touch.
        for span in sorted(filter(None, spans), key=lambda span: span.start):
            if self._spans and span.start <= self._spans[-1].stop:
                last = self._spans.pop()
                span = range(last.start, max(last.stop, span.stop))
            self._spans.append(span)

    def overlaps(self, bits: range) -> bool:
        return self._first_that_ends_after(bits).start < bits.stop

    def holds(self, bits: range) -> bool:
        span = self._first_that_ends_after(bits)
        return span.start <= bits.start and bits.stop <= span.stop

    def _first_that_ends_after(self, bits: range) -> range:
        """After the start of `bits`. If none does, an empty one at their end."""
        index = bisect_right(self._spans, bits.start, key=lambda span: span.stop)
        return self._spans[index] if index < len(self._spans) else range(bits.stop, bits.stop)
