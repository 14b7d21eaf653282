"""The values and layouts that probes tell. The manifest says what to ask about, never the answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from bindgen.verify.answers import OBJECT_FORMS
from bindgen.verify.findings import Entry, Layer, is_retyped

_PATTERN_BYTES = 1 << 16  # The size of the pattern in each probe.
# How the manifest's key "abi" starts for such types.
_NUMBERS = ("int", "uint", "float")
_WITHOUT_STORAGE = ("void", "opaque", "fn(", "[0]")


class Fact(StrEnum):
    """Each value is what a report calls it."""

    # Of a constant.
    VALUE = "value"
    EXACT_VALUE = "exact value"
    BYTES = "bytes"
    STRING = "string pointed to"
    # Of a type.
    SIZE = "size"
    ALIGNMENT = "alignment"
    # Of a field.
    BIT_OFFSET = "bit offset"
    BIT_SIZE = "bit size"
    READ_FROM_PATTERN = "value read from a pattern"
    READ_FROM_ONES = "value read from all ones"


@dataclass(frozen=True)
class Question:
    fact: Fact
    index: int  # Of the entry.
    entry: Entry
    field: Entry | None = None
    string: Entry | None = None  # Where a constant has a pointer to one, and its size.
    enum: Entry | None = None  # Of an enumerator.
    second_name: tuple[Layer, str] | None = None  # The question is only about that.

    @property
    def subject(self) -> str:
        name: str = self.entry["name"]
        if self.second_name:
            return f"{name} as {self.second_name[1]}"
        return f"{name}, {self.field['name']}" if self.field else name

    @property
    def reads_field(self) -> bool:
        return self.fact in (Fact.READ_FROM_PATTERN, Fact.READ_FROM_ONES)

    def name_in(self, layer: Layer) -> str:
        return self.second_name[1] if self.second_name else layer.name_of(self.entry)

    def field_name_in(self, layer: Layer) -> str:
        assert self.field
        return str(self.field.get(layer.value, self.field["name"]))

    def applies_to(self, layer: Layer) -> bool:
        if self.second_name:
            return layer == self.second_name[0]
        if not self.name_in(layer):
            return False
        match layer:
            case Layer.THIN_ADA | Layer.PYTHON:
                return True
            case Layer.IDIOMATIC_ADA:
                rules = self.entry.get("field_rules", {}).get(self.field["name"]) if self.field else None
                return not (self.reads_field and is_retyped(rules))
            case Layer.IDIOMATIC_PYTHON:
                return self.entry["kind"] in ("constant", "enumerator")  # Its types are the thin layer's.


def questions_about(entries: list[Entry]) -> list[Question]:
    """A question's number is its place in this list."""
    questions: list[Question] = []
    enums = {entry["name"]: entry for entry in entries if entry["kind"] == "enum"}
    for index, entry in enumerate(entries):
        if entry["kind"] == "enumerator":
            questions.append(Question(Fact.VALUE, index, entry, enum=enums.get(entry["enum"])))
        elif entry["kind"] == "constant":
            questions += _about_constant(index, entry)
        elif entry["kind"] not in ("function", "variable"):
            questions += _about_type(index, entry)
    return questions


def _has_storage(abi: str) -> bool:
    return not abi.startswith(_WITHOUT_STORAGE)


def _about_constant(index: int, constant: Entry) -> Iterator[Question]:
    if constant.get("form") == "long double":
        yield Question(Fact.EXACT_VALUE, index, constant)
    elif constant.get("form") in OBJECT_FORMS:
        yield Question(Fact.BYTES, index, constant)
        for string in constant.get("strings", ()):
            yield Question(Fact.STRING, index, constant, string=string)
    else:
        yield Question(Fact.VALUE, index, constant)


def _about_type(index: int, entry: Entry) -> Iterator[Question]:
    has_name_in_c = bool(entry.get("c"))
    if not has_name_in_c or not _has_storage(entry.get("abi", "")):
        return
    yield Question(Fact.SIZE, index, entry)
    yield Question(Fact.ALIGNMENT, index, entry)
    for field in entry.get("fields", ()):
        yield from _about_field(index, entry, field)


def _about_field(index: int, record: Entry, field: Entry) -> Iterator[Question]:
    yield Question(Fact.BIT_OFFSET, index, record, field=field)
    if _has_storage(field["abi"]):
        yield Question(Fact.BIT_SIZE, index, record, field=field)
    is_bit_field = "width" in field
    is_number = field["abi"].startswith(_NUMBERS) or (field["abi"] == "bool" and is_bit_field)
    # This machine's ctypes would read a long double in its own format, and GNAT has none on Arm.
    if is_number and field["abi"] != "float128" and record["size"] <= _PATTERN_BYTES:
        # Reading a pattern shows the order of the bytes, and the sign of a bit-field.
        yield Question(Fact.READ_FROM_PATTERN, index, record, field=field)
        if is_bit_field:
            yield Question(Fact.READ_FROM_ONES, index, record, field=field)
