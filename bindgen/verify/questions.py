"""The facts to compare. The manifest says what to ask about, but never what the answer is."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any

from bindgen.snapshot.manifest import Manifest

Entry = dict[str, Any]  # Of the manifest: a declaration, or a part of one.
_PATTERN_BYTES = 1 << 16  # The size of the pattern in each probe.
# How the manifest's key "abi" starts for such types.
_NUMBERS = ("int", "uint", "float")
_WITHOUT_STORAGE = ("void", "opaque", "fn(", "[0]")


class Layer(Enum):
    """Each value is the key under which the manifest has a declaration's name in that layer."""

    THIN_ADA = "ada"
    IDIOMATIC_ADA = "host"
    PYTHON = "python"


class Fact(StrEnum):
    """Each value is what a report calls it."""

    # Of a constant.
    VALUE = "value"
    # Of a function or a variable.
    SYMBOL = "symbol"
    # Of a type. The size is also of a variable.
    SIZE = "size"
    ALIGNMENT = "alignment"
    KIND = "kind"
    # Of a field.
    BIT_OFFSET = "bit offset"
    BIT_SIZE = "bit size"
    READ_FROM_PATTERN = "value read from a pattern"
    READ_FROM_ONES = "value read from all ones"
    # Of a function.
    PARAMETER_COUNT = "parameter count"
    # Of a parameter or a result.
    TYPE = "type"
    TARGET_TYPE = "target type"


@dataclass(frozen=True)
class Question:
    fact: Fact
    entry: Entry
    field: Entry | None = None
    passed: Entry | None = None  # A parameter, or the result.
    position: int | None = None  # Of a parameter.

    def __str__(self) -> str:
        subject = self.entry["name"]
        if part := self.field or self.passed:
            subject += ", " + part.get("name", "result")
        return f"{subject}: {self.fact}"

    @property
    def reads_field(self) -> bool:
        return self.fact in (Fact.READ_FROM_PATTERN, Fact.READ_FROM_ONES)

    def name_in(self, layer: Layer) -> str:
        """The declaration's full name, or an empty one if that layer does not have it."""
        return self.entry.get(layer.value) or ""

    def field_name_in(self, layer: Layer) -> str:
        assert self.field
        return str(self.field.get(layer.value, self.field["name"]))

    def applies_to(self, layer: Layer) -> bool:
        if not self.name_in(layer):
            return False
        match layer:
            case Layer.THIN_ADA:
                return True
            case Layer.IDIOMATIC_ADA:
                # Its records and values are held against C too; its wrappers have other profiles.
                return self.entry["kind"] != "function" and self.fact != Fact.KIND and not self.reads_field
            case Layer.PYTHON:
                # This machine's ctypes reads a long double in its own format, which may not be the target's.
                is_long_double = self.field is not None and self.field["abi"] == "float128"
                return not (is_long_double and self.reads_field)


def questions_about(manifest: Manifest) -> list[Question]:
    """A question's number is its place in this list."""
    questions: list[Question] = []
    for entry in manifest["declarations"]:
        if entry["ada"] or entry["python"]:
            questions += _about_declaration(entry)
    return questions


def _has_storage(abi: str) -> bool:
    return not abi.startswith(_WITHOUT_STORAGE)


def _about_declaration(entry: Entry) -> Iterator[Question]:
    match entry["kind"]:
        case "constant" | "enumerator":
            yield Question(Fact.VALUE, entry)
        case "function":
            yield from _about_function(entry)
        case "variable":
            yield Question(Fact.SYMBOL, entry)
            if _has_storage(entry["abi"]):
                yield Question(Fact.SIZE, entry)
        case _:
            yield from _about_type(entry)


def _about_type(entry: Entry) -> Iterator[Question]:
    has_name_in_c = bool(entry.get("c"))
    if not has_name_in_c or not _has_storage(entry.get("abi", "")):
        return
    yield Question(Fact.SIZE, entry)
    yield Question(Fact.ALIGNMENT, entry)
    yield Question(Fact.KIND, entry)
    for field in entry.get("fields", ()):
        yield from _about_field(entry, field)


def _about_field(record: Entry, field: Entry) -> Iterator[Question]:
    yield Question(Fact.BIT_OFFSET, record, field=field)
    if _has_storage(field["abi"]):
        yield Question(Fact.BIT_SIZE, record, field=field)
    is_bit_field = "width" in field
    is_number = field["abi"].startswith(_NUMBERS) or (field["abi"] == "bool" and is_bit_field)
    if is_number and record["size"] <= _PATTERN_BYTES:
        # Reading a pattern shows the type as well: its sign, and whether it is a float.
        yield Question(Fact.READ_FROM_PATTERN, record, field=field)
        if is_bit_field:
            yield Question(Fact.READ_FROM_ONES, record, field=field)


def _about_function(function: Entry) -> Iterator[Question]:
    if function["symbol"]:
        yield Question(Fact.SYMBOL, function)
    if function.get("anonymous_types"):  # The C probe could not write its prototype.
        return
    yield Question(Fact.PARAMETER_COUNT, function)
    yield from _about_passed(function, function["result"], position=None)
    for position, param in enumerate(function["params"]):
        yield from _about_passed(function, param, position)


def _about_passed(function: Entry, passed: Entry, position: int | None) -> Iterator[Question]:
    abi = passed["abi"]
    if abi != "va_list":
        yield Question(Fact.TYPE, function, passed=passed, position=position)
    if abi.startswith("*") and _has_storage(abi.removeprefix("*")):
        yield Question(Fact.TARGET_TYPE, function, passed=passed, position=position)
