"""How an old type differs from a new one, for machine code and for the text of a program.

A record, an enum or a typedef that keeps its name counts as the same for the text, and a record for machine
code too: its own entry says what has changed in it.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

from bindgen.snapshot.changes.contents import Part, contents_of, pairs_of_leaves
from bindgen.snapshot.changes.recorded import (
    ArrayType,
    Builtin,
    EnumType,
    FunctionType,
    PointerType,
    RecordedTypes,
    RecordType,
    Type,
    TypedefName,
    is_void,
    resolved,
)
from bindgen.snapshot.changes.storage import alignment_of, numbers_in, size_of
from bindgen.snapshot.changes.travel import Travel

# Where a type stands. A callback's parameters and result are "stored": they must match exactly.
Place = Literal["parameter", "result", "stored"]
RecordPair = tuple[str, str]  # The old name and the new one.

_BYTES = ("char", "int8", "uint8")


@dataclass(frozen=True, kw_only=True)
class Difference:
    breaks_abi: bool = False
    breaks_source: bool = False
    is_unsure: bool = False  # A side lacks a fact that could break the ABI.
    # Records that stand in each other's place. They break the ABI unless their layouts are the same.
    other_records: frozenset[RecordPair] = frozenset()
    remark: str = ""  # What the spellings do not show.

    def __or__(self, other: Difference) -> Difference:
        return Difference(
            breaks_abi=self.breaks_abi or other.breaks_abi,
            breaks_source=self.breaks_source or other.breaks_source,
            is_unsure=self.is_unsure or other.is_unsure,
            other_records=self.other_records | other.other_records,
            remark=self.remark or other.remark,
        )


_NONE = Difference()
_IN_SOURCE = Difference(breaks_source=True)
_IN_BOTH = Difference(breaks_source=True, breaks_abi=True)
_UNSURE = Difference(is_unsure=True)


class Differences:
    def __init__(self, olds: RecordedTypes, news: RecordedTypes) -> None:
        self.olds = olds
        self.news = news
        records = [*olds.records.values(), *news.records.values()]
        have_unnamed_bits = all("unnamed_bits" in record for record in records if "fields" in record)
        self.old_travel = Travel(olds, counts_unnamed_bits=have_unnamed_bits)
        self.new_travel = Travel(news, counts_unnamed_bits=have_unnamed_bits)
        self._known: dict[tuple[Type, Type, Place], Difference] = {}

    def between(self, old: Type, new: Type, place: Place = "stored") -> Difference:
        if (old, new, place) not in self._known:
            self._known[old, new, place] = _IN_BOTH  # Records of one field can lead back here.
            difference = self._behind_typedefs(resolved(old), resolved(new), place)
            if _are_one_typedef(old, new):
                difference = replace(difference, breaks_source=False, is_unsure=False, remark="")
            elif _are_apart_in_ada(old, new):
                difference |= _IN_SOURCE
            self._known[old, new, place] = difference
        return self._known[old, new, place]

    def as_passed(self, old: Type, new: Type, place: Place, convention: str | None) -> Difference:
        """For a parameter or a result, of which the way of travelling counts too."""
        difference = self.between(old, new, place)
        old_record = self.olds.complete_record(old)
        new_record = self.news.complete_record(new)
        if not old_record and not new_record:
            return difference
        if old_record and new_record and old_record["name"] == new_record["name"]:
            return difference
        was = self.old_travel.of(old, convention or "c")
        now = self.new_travel.of(new, convention or "c")
        return difference | Difference(breaks_abi=was != now)

    def _behind_typedefs(self, old: Type, new: Type, place: Place) -> Difference:
        if isinstance(old, Builtin | EnumType) and isinstance(new, Builtin | EnumType):
            return self._numbers(old, new)
        if isinstance(old, PointerType) and isinstance(new, PointerType):
            return self._pointers(old, new, place)
        if isinstance(old, ArrayType) and isinstance(new, ArrayType):
            return self._arrays(old, new)
        if isinstance(old, FunctionType) and isinstance(new, FunctionType):
            return self._callbacks(old, new)
        if isinstance(old, RecordType) and isinstance(new, RecordType):
            return self._records(old, new)
        if content := _sole_content(old, self.olds):
            return self.between(content, new) | _IN_SOURCE
        if content := _sole_content(new, self.news):
            return self.between(old, content) | _IN_SOURCE
        return self._of_another_kind(old, new)

    # Other groupings of the same bytes

    def _of_another_kind(self, old: Type, new: Type) -> Difference:
        """Such as a struct for an array or a complex number, or a union for one of its members."""
        old_room = (size_of(old, self.olds), alignment_of(old, self.olds))
        new_room = (size_of(new, self.news), alignment_of(new, self.news))
        if None in old_room or old_room != new_room:
            return _IN_BOTH
        record = self.news.complete_record(new)
        if not record or not record["union"]:
            return self.regrouped([Part("", 0, old)], [Part("", 0, new)])
        for member in record["fields"]:
            difference = self.between(old, self.news.of(member))
            if "width" not in member and not difference.breaks_abi:
                return difference | _IN_SOURCE
        return _IN_BOTH

    def regrouped(self, old_parts: list[Part], new_parts: list[Part]) -> Difference:
        """It leaves the ABI alone if each number and each pointer stays where it was."""
        pairs = pairs_of_leaves(contents_of(old_parts, self.olds), contents_of(new_parts, self.news))
        if pairs is None:
            return _IN_BOTH
        difference = _IN_SOURCE
        for old, new in pairs:
            difference |= self.between(old, new)
        return difference

    # Numbers

    def _numbers(self, old: Builtin | EnumType, new: Builtin | EnumType) -> Difference:
        if isinstance(old, Builtin) and isinstance(new, Builtin) and old.name and old.name == new.name:
            return _NONE
        is_another_type = bool(old.name and new.name) and not self.is_one_tag(old.name, new.name)
        if is_another_type and self._loses_values(old, new):
            return _IN_BOTH
        if self.are_read_alike(old, new):
            return Difference(breaks_source=is_another_type)
        is_one_enum = isinstance(old, EnumType) and isinstance(new, EnumType) and not is_another_type
        return Difference(breaks_abi=True, breaks_source=not is_one_enum)

    def are_read_alike(self, old: Builtin | EnumType, new: Builtin | EnumType) -> bool:
        """An enum has a sign only once it has a negative value, so there its values decide."""
        old_numbers = numbers_in(old, self.olds.machine)
        if old_numbers != numbers_in(new, self.news.machine):
            return False
        if old.abi == new.abi:
            return True
        if not old_numbers or old_numbers.kind != "integer" or "bool" in (old.abi, new.abi):
            return False
        if self.olds.is_signed(old) == self.news.is_signed(new):
            return True
        if isinstance(old, EnumType):
            values = _values(old, self.olds)
        elif isinstance(new, EnumType):
            values = _values(new, self.news)
        else:
            return False
        return all(0 <= value < 2 ** (8 * old_numbers.size - 1) for value in values)

    def _loses_values(self, old: Type, new: Type) -> bool:
        if isinstance(old, EnumType) and isinstance(new, EnumType):
            return not _values(old, self.olds) <= _values(new, self.news)
        return False

    # Pointers and arrays

    def _pointers(self, old: PointerType, new: PointerType, place: Place) -> Difference:
        if not old.target or not new.target:
            return _UNSURE
        if is_void(old.target) != is_void(new.target):
            return _IN_SOURCE
        difference = self._elements(old.target, new.target)
        if (
            _is_fully_recorded(old)
            and _is_fully_recorded(new)
            and not _are_one_typedef(old.target, new.target)
        ):
            difference |= Difference(breaks_abi=_own_alignment(old.target) != _own_alignment(new.target))
        return difference | Difference(breaks_source=_does_const_break(old, new, place))

    def _elements(self, old: Type, new: Type) -> Difference:
        """A buffer of plain `char` holds bytes, which have no sign."""
        abis = [leaf.abi for leaf in (resolved(old), resolved(new)) if isinstance(leaf, Builtin)]
        are_bytes = len(abis) == 2 and "char" in abis and all(abi in _BYTES for abi in abis)
        difference = self.between(old, new)
        return replace(difference, breaks_abi=False) if are_bytes else difference

    def _arrays(self, old: ArrayType, new: ArrayType) -> Difference:
        if (old.length or 0) == (new.length or 0):
            return self._elements(old.element, new.element)
        if old.length is None or new.length is None:  # One side does not say how long it is.
            return self._elements(old.element, new.element) | _IN_SOURCE
        old_element, old_count = _flattened(old)
        new_element, new_count = _flattened(new)
        if old_count != new_count:
            return _IN_BOTH
        return self._elements(old_element, new_element) | _IN_SOURCE

    # Callbacks

    def _callbacks(self, old: FunctionType, new: FunctionType) -> Difference:
        if len(old.params) != len(new.params):
            return _IN_BOTH
        difference = _NONE
        if old.convention is None or new.convention is None:
            difference = _UNSURE
        elif (old.convention, old.is_variadic) != (new.convention, new.is_variadic):
            return _IN_BOTH
        for old_part, new_part in zip((old.result, *old.params), (new.result, *new.params), strict=True):
            difference |= self.as_passed(old_part, new_part, "stored", new.convention)
        return difference | _names_of_parameters(old.param_names, new.param_names)

    # Records

    def _records(self, old: RecordType, new: RecordType) -> Difference:
        if old.name is None or new.name is None:
            return _UNSURE
        if old.name == new.name:
            return _NONE
        difference = Difference(breaks_source=not self.is_one_tag(old.name, new.name))
        if self.olds.complete_record(old) and self.news.complete_record(new):
            return difference | Difference(other_records=frozenset([(old.name, new.name)]))
        # Of a handle only the name is known. If both are in both headers, it was not just renamed.
        is_another_handle = old.name in self.news.records and new.name in self.olds.records
        return difference | Difference(breaks_abi=is_another_handle)

    def is_one_tag(self, old_name: str | None, new_name: str | None) -> bool:
        """`typedef struct {...} point` can gain a tag, or lose it, and programs go on saying `point`."""
        if old_name == new_name:
            return True
        return _stands_for(old_name, new_name, self.news) or _stands_for(new_name, old_name, self.olds)


def moved_parameters(old_names: list[str], new_names: list[str]) -> list[str]:
    """Those that are now in another's place. A program that was built before passes them as it did."""
    moved = []
    for position, name in enumerate(old_names):
        if name and name in new_names and new_names.index(name) != position:
            moved.append(name)
    return moved


def _names_of_parameters(old_names: list[str], new_names: list[str]) -> Difference:
    remark = f"its parameters ({', '.join(old_names)}) are now ({', '.join(new_names)})"
    if moved_parameters(old_names, new_names):
        return replace(_IN_BOTH, remark=remark)
    # A call through the pointer can name its arguments.
    pairs = zip(old_names, new_names, strict=False)
    if any(old and old.lower() != new.lower() for old, new in pairs):
        return replace(_IN_SOURCE, remark=remark)
    return _NONE


def _are_one_typedef(old: Type, new: Type) -> bool:
    if isinstance(old, TypedefName) and isinstance(new, TypedefName):
        return bool(old.entry["name"] == new.entry["name"])
    return False


def _stands_for(typedef_name: str | None, tag: str | None, types: RecordedTypes) -> bool:
    named = types.named(typedef_name or "")
    behind = resolved(named) if named else None
    return isinstance(behind, RecordType | EnumType) and behind.name == tag


def _typedefs_on_the_way(recorded: Type) -> list[TypedefName]:
    typedefs = []
    while isinstance(recorded, TypedefName):
        typedefs.append(recorded)
        recorded = recorded.type
    return typedefs


def _own_alignment(recorded: Type) -> int | None:
    for typedef in _typedefs_on_the_way(recorded):
        if "align" in typedef.entry:
            return int(typedef.entry["align"])
    return None


def _own_ada_type(recorded: Type) -> str | None:
    """The typedef that Ada declares as a new type. The others are subtypes."""
    for typedef in _typedefs_on_the_way(recorded):
        if isinstance(typedef.type, PointerType) or "distinct" in typedef.entry.get("rules", {}):
            return str(typedef.entry["name"])
    return None


def _are_apart_in_ada(old: Type, new: Type) -> bool:
    old_name, new_name = _own_ada_type(old), _own_ada_type(new)
    if old_name == new_name or not _is_fully_recorded(old) or not _is_fully_recorded(new):
        return False
    if old_name and new_name:
        return True
    # Ada converts between a named access type and an anonymous one by itself, but not an address or a string.
    behind = resolved(new)
    if not isinstance(behind, PointerType):
        return True
    target = resolved(behind.target) if behind.target else None
    is_address_or_string = isinstance(target, Builtin) and target.abi in ("void", "char")
    return is_address_or_string or isinstance(target, PointerType)


def _is_fully_recorded(recorded: Type) -> bool:
    """Inside a callback of an earlier manifest it is not: typedefs and names of numbers are missing there."""
    if isinstance(recorded, PointerType):
        return recorded.is_const is not None
    return not isinstance(recorded, Builtin) or recorded.name is not None


def _does_const_break(old: PointerType, new: PointerType, place: Place) -> bool:
    if old.is_const is None or new.is_const is None or old.is_const == new.is_const:
        return False
    if place == "parameter":
        return old.is_const
    # Elsewhere Python shows it for `char`, where it gives bytes for a pointer, and Ada for a record.
    target = resolved(new.target) if new.target else None
    if isinstance(target, Builtin) and target.abi == "char":
        return True
    if not isinstance(target, RecordType):
        return False
    return new.is_const or place == "stored"


def _values(enum: EnumType, types: RecordedTypes) -> set[int]:
    return {enumerator["value"] for enumerator in types.enumerators.get(enum.name, ())}


def _flattened(array: ArrayType) -> tuple[Type, int]:
    """`int [2][3]` gives `int` and 6."""
    count = 1
    element: Type = array
    while isinstance(inner := resolved(element), ArrayType):
        count *= inner.length or 0
        element = inner.element
    return element, count


def _sole_content(recorded: Type, types: RecordedTypes) -> Type | None:
    """What fills an array of one element, or a record of one field."""
    if isinstance(recorded, ArrayType):
        return recorded.element if recorded.length == 1 else None
    record = types.complete_record(recorded)
    if not record or len(record["fields"]) != 1:
        return None
    [field] = record["fields"]
    content = types.of(field)
    return content if "width" not in field and size_of(content, types) == record["size"] else None
