"""The facts to compare. The manifest says what to ask about, but never what the answer is."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from bindgen.snapshot.manifest import Manifest

PATTERN_BYTES = 1 << 16
Entry = dict[str, Any]
_NUMBERS = ("int", "uint", "float")


class Question(NamedTuple):
    what: str
    entry: Entry
    part: Entry | None = None  # A field, a parameter or the result.
    position: int = -1  # Of a parameter.

    def __str__(self) -> str:
        part = "" if self.part is None else f", {self.part.get('name', 'result')}"
        return f"{self.entry['name']}{part}: {self.what}"


def questions(manifest: Manifest) -> list[Question]:
    return [
        question
        for entry in manifest["declarations"]
        if entry["ada"] or entry["python"]
        for question in _about(entry)
    ]


def _has_storage(abi: str) -> bool:
    return not abi.startswith(("void", "opaque", "fn(", "[0]"))


def _about(entry: Entry) -> Iterator[Question]:
    kind = entry["kind"]
    if kind in ("constant", "enumerator"):
        yield Question("value", entry)
    elif kind == "function":
        yield from _about_function(entry)
    elif kind == "variable":
        yield Question("symbol", entry)
        if _has_storage(entry["abi"]):
            yield Question("size", entry)
    elif entry.get("c") and _has_storage(entry.get("abi", "")):
        yield from (Question(what, entry) for what in ("size", "alignment", "kind"))
        for field in entry.get("fields", ()):
            yield from _about_field(entry, field)


def _about_field(record: Entry, field: Entry) -> Iterator[Question]:
    yield Question("bit offset", record, field)
    if _has_storage(field["abi"]):
        yield Question("bit size", record, field)
    is_number = field["abi"].startswith(_NUMBERS) or (field["abi"] == "bool" and "width" in field)
    if is_number and record["size"] <= PATTERN_BYTES:
        # Reading a pattern shows the type as well: its sign, and whether it is a float.
        yield Question("value read from a pattern", record, field)
        if "width" in field:
            yield Question("value read from all ones", record, field)


def _about_function(function: Entry) -> Iterator[Question]:
    if function["symbol"]:
        yield Question("symbol", function)
    if function.get("anonymous_types"):
        return
    yield Question("parameter count", function)
    for index, part in ((-1, function["result"]), *enumerate(function["params"])):
        if part["abi"] != "va_list":
            yield Question("type", function, part, index)
        if part["abi"].startswith("*") and _has_storage(part["abi"][1:]):
            yield Question("target type", function, part, index)
