"""What lies in some bytes, however structs and arrays group it.

`float v[2]`, `float x, y` and `struct { float re, im; } z` all hold two floats, side by side.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bindgen.snapshot.changes.findings import Entry
from bindgen.snapshot.changes.recorded import ArrayType, Builtin, RecordedTypes, Type, resolved
from bindgen.snapshot.changes.storage import Numbers, numbers_in, size_of

# A short header can have an array of billions, so what has more parts is not taken apart.
_MOST_PARTS = 1024
# That of a `long double` stays whole: x86-64 returns it on the x87, and a struct like it in memory.
_HALVES_OF_COMPLEX_NUMBERS = {
    Numbers("float", size=4, times=2): Builtin("float", "float32"),
    Numbers("float", size=8, times=2): Builtin("double", "float64"),
}


class Part(NamedTuple):
    name: str  # Empty for an element.
    bit: int
    type: Type
    width: int | None = None


class Contents(NamedTuple):
    leaves: list[Part]  # In the order of their places. A union is one leaf.
    bits_by_name: dict[str, int]  # Where each name first stands, at any depth.


def part_for(field: Entry, types: RecordedTypes, start: int = 0) -> Part:
    return Part(field["name"], start + field["bit"], types.of(field), field.get("width"))


def contents_of(parts: list[Part], types: RecordedTypes) -> Contents | None:
    """None if it has too many parts."""
    leaves = []
    bits_by_name: dict[str, int] = {}
    pending = list(parts)
    for part in pending:
        if part.name:
            bits_by_name.setdefault(part.name, part.bit)
        inner_parts = list(islice(_parts_inside(part, types), _MOST_PARTS))
        if not inner_parts:
            leaves.append(part)
        pending += inner_parts
        if len(pending) > _MOST_PARTS:
            return None
    return Contents(sorted(leaves, key=lambda leaf: leaf.bit), bits_by_name)


def _parts_inside(part: Part, types: RecordedTypes) -> Iterator[Part]:
    behind = resolved(part.type)
    record = types.complete_record(behind)
    numbers = numbers_in(behind, types.machine)
    if record and not record["union"]:
        for field in record["fields"]:
            yield part_for(field, types, start=part.bit)
    elif isinstance(behind, ArrayType) and (stride := size_of(behind.element, types)):
        for index in range(behind.length or 0):
            yield Part("", part.bit + 8 * stride * index, behind.element)
    elif numbers in _HALVES_OF_COMPLEX_NUMBERS:
        half = _HALVES_OF_COMPLEX_NUMBERS[numbers]
        yield Part("", part.bit, half)
        yield Part("", part.bit + 8 * numbers.size, half)


def places_of_names(fields: list[Entry], types: RecordedTypes) -> dict[str, set[int]]:
    """The bits at which each name stands in those fields, at any depth."""
    places: dict[str, set[int]] = {}
    for field in fields:
        if contents := contents_of([part_for(field, types)], types):
            for name, bit in contents.bits_by_name.items():
                places.setdefault(name, set()).add(bit)
    return places


def pairs_of_leaves(old: Contents | None, new: Contents | None) -> list[tuple[Type, Type]] | None:
    """The types that stand in each other's place. None unless all places agree, and no name has moved."""
    if not old or not new:
        return None
    if [(leaf.bit, leaf.width) for leaf in old.leaves] != [(leaf.bit, leaf.width) for leaf in new.leaves]:
        return None
    if any(new.bits_by_name.get(name, bit) != bit for name, bit in old.bits_by_name.items()):
        return None
    return [(was.type, now.type) for was, now in zip(old.leaves, new.leaves, strict=True)]
