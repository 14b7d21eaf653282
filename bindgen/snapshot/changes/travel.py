"""Where gcc puts a value that a function takes or returns: in which registers, or in memory.

Two records of one size and alignment can travel differently, since the types of their fields decide. So
`union { float f; }` moves from a float register to an integer register when it gains an `int`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from bindgen.snapshot.changes.findings import Entry
from bindgen.snapshot.changes.recorded import (
    ArrayType,
    Builtin,
    FunctionType,
    PointerType,
    RecordedTypes,
    Type,
    resolved,
    symbol_of,
)
from bindgen.snapshot.changes.storage import Numbers, numbers_in, size_of

_WORD_BITS = 64
_MOST_BYTES_IN_INTEGER_REGISTERS = 16
_MOST_BYTES_IN_REGISTERS = 64  # One vector on x86-64, and four on Arm.
_MS_SIZES_IN_A_REGISTER = (1, 2, 4, 8)
_ARM_MOST_FLOATS_IN_REGISTERS = 4

# The classes of a word on x86-64.
_INTEGER = "an integer register"
_FLOAT = "a float register"
_REST_OF_FLOAT = "the same float register"
_X87 = "the x87"
_REST_OF_X87 = "the same x87 register"
_MEMORY = "memory"

_Words = dict[int, str]  # The class of each word, by its number. One of padding alone has none.


class Travel:
    def __init__(self, types: RecordedTypes, counts_unnamed_bits: bool) -> None:
        """Earlier manifests lack unnamed bit-fields, so those count only if both sides have them."""
        self._types = types
        self._counts_unnamed_bits = counts_unnamed_bits
        # Records nest, so each is worked out once.
        self._words_of_records: dict[tuple[str, int], _Words] = {}
        self._floats_of_records: dict[str, Numbers | None] = {}

    def of(self, recorded: Type, convention: str) -> str:
        """In words. Two values of one size travel alike if they get the same."""
        behind = resolved(recorded)
        size = size_of(behind, self._types)
        if size is None:
            return "an unknown place"
        if size > _MOST_BYTES_IN_REGISTERS:
            return _MEMORY
        if self._types.machine == "aarch64":
            return self._on_arm(behind, size)
        if convention == "ms_abi" and self._types.complete_record(behind):
            return _INTEGER if size in _MS_SIZES_IN_A_REGISTER else _MEMORY
        return self._on_x86(behind, size)

    def _unnamed_bits(self, record: Entry) -> list[Entry]:
        return record["unnamed_bits"] if self._counts_unnamed_bits else []

    # x86-64 gives each word of eight bytes a class, by merging those of all that lies in it.

    def _on_x86(self, behind: Type, size: int) -> str:
        words = self._words(behind, bit=0)
        classes = [words[number] for number in sorted(words)]
        is_one_vector = classes[:1] == [_FLOAT] and set(classes[1:]) == {_REST_OF_FLOAT}
        if _MEMORY in classes or (size > _MOST_BYTES_IN_INTEGER_REGISTERS and not is_one_vector):
            return _MEMORY
        registers = [name for name in classes if name not in (_REST_OF_FLOAT, _REST_OF_X87)]
        return " and ".join(registers) or "no register"

    def _words(self, recorded: Type, bit: int) -> _Words:
        behind = resolved(recorded)
        if record := self._types.complete_record(behind):
            key = (record["name"], bit)
            if key not in self._words_of_records:
                self._words_of_records[key] = self._words_of_record(record, bit)
            return self._words_of_records[key]
        if isinstance(behind, ArrayType):
            return self._words_of_array(behind, bit)
        if numbers := numbers_in(behind, self._types.machine):
            return _words_of_numbers(numbers, bit)
        name = behind.name if isinstance(behind, Builtin) else "an undefined record"
        return {bit // _WORD_BITS: f"the place for {name}"}

    def _words_of_record(self, record: Entry, start: int) -> _Words:
        words: _Words = {}
        for field in (*record["fields"], *self._unnamed_bits(record)):
            bit = start + field["bit"]
            if "width" in field:
                _merge(words, dict.fromkeys(_numbers_of_words(bit, field["width"]), _INTEGER))
            else:
                _merge(words, self._words(self._types.of(field), bit))
        for number, name in words.items():
            before = words.get(number - 1)
            if name == _REST_OF_FLOAT and before not in (_FLOAT, _REST_OF_FLOAT):
                words[number] = _FLOAT
            elif name == _REST_OF_X87 and before != _X87:
                words[number] = _MEMORY
        return words

    def _words_of_array(self, array: ArrayType, bit: int) -> _Words:
        """gcc looks at the first element, and repeats what it finds. It does so even for a length of 0."""
        if array.length is None:
            return {}
        of_element = self._words(array.element, bit)
        size = size_of(array, self._types)
        if size is None or not of_element:
            return of_element
        classes = [of_element[number] for number in sorted(of_element)]
        numbers = _numbers_of_words(bit, 8 * size)
        return {number: classes[index % len(classes)] for index, number in enumerate(numbers)}

    # Arm gives float registers only to what has nothing but floats, or vectors, of one size.

    def _on_arm(self, behind: Type, size: int) -> str:
        floats = self._floats(behind)
        if floats and floats.times <= _ARM_MOST_FLOATS_IN_REGISTERS:
            return f"float registers of {floats.size} bytes"
        return "integer registers" if size <= _MOST_BYTES_IN_INTEGER_REGISTERS else _MEMORY

    def _floats(self, recorded: Type) -> Numbers | None:
        """None unless they fill it."""
        behind = resolved(recorded)
        if record := self._types.complete_record(behind):
            if record["name"] not in self._floats_of_records:
                self._floats_of_records[record["name"]] = self._floats_of_record(record)
            return self._floats_of_records[record["name"]]
        if isinstance(behind, ArrayType):
            floats = self._floats(behind.element)
            return floats._replace(times=floats.times * behind.length) if floats and behind.length else None
        numbers = numbers_in(behind, self._types.machine)
        if numbers and numbers.kind == "vector":
            return numbers if numbers.size in (8, 16) else None
        return numbers if numbers and numbers.kind == "float" else None

    def _floats_of_record(self, record: Entry) -> Numbers | None:
        if self._unnamed_bits(record):
            return None
        kinds = set()
        filled_bytes: set[int] = set()
        for field in record["fields"]:
            floats = self._floats(self._types.of(field))
            if not floats:
                return None
            kinds.add(floats._replace(times=1))
            start = field["bit"] // 8
            filled_bytes.update(range(start, start + floats.size * floats.times))
        if len(kinds) != 1 or len(filled_bytes) != record["size"]:
            return None
        [kind] = kinds
        return kind._replace(times=record["size"] // kind.size)


def _numbers_of_words(bit: int, bits: int) -> range:
    return range(bit // _WORD_BITS, (bit + bits + _WORD_BITS - 1) // _WORD_BITS)


def _words_of_numbers(numbers: Numbers, bit: int) -> _Words:
    if bit % (8 * numbers.size) != 0:
        return {bit // _WORD_BITS: _MEMORY}
    if numbers.kind == "integer" or (numbers.kind == "vector" and numbers.size < 8):
        first, rest = _INTEGER, _INTEGER
    elif numbers.kind == "x87":
        first, rest = _X87, _REST_OF_X87
    else:
        first, rest = _FLOAT, _REST_OF_FLOAT
    words = {}
    for index in range(numbers.times):
        first_word, *further_words = _numbers_of_words(bit + 8 * numbers.size * index, 8 * numbers.size)
        words[first_word] = first
        words.update(dict.fromkeys(further_words, rest))
    return words


def _merge(words: _Words, added: _Words) -> None:
    for number, name in added.items():
        words[number] = _merged(words.get(number, name), name)


def _merged(one: str, other: str) -> str:
    both = {one, other}
    if one == other:
        return one
    if _MEMORY in both:
        return _MEMORY
    if _INTEGER in both:
        return _INTEGER
    if both & {_X87, _REST_OF_X87}:
        return _MEMORY
    if both == {_FLOAT, _REST_OF_FLOAT}:
        return _FLOAT
    return " or ".join(sorted(both))  # The class of one is not known.


class Passer(NamedTuple):
    """A declaration with a function or a callback that takes or returns a record by value."""

    name: str
    convention: str


def passers_of_records(entries: list[Entry], types: RecordedTypes) -> dict[str, list[Passer]]:
    """By the record's name. A function without a symbol does not count: each program has its own copy."""
    passers: dict[str, list[Passer]] = {}
    for entry in entries:
        for function in _functions_in_declaration(entry, types):
            for passed in (function.result, *function.params):
                if record := types.complete_record(passed):
                    passer = Passer(entry["name"], function.convention or "c")
                    passers.setdefault(record["name"], []).append(passer)
    return passers


def _functions_in_declaration(entry: Entry, types: RecordedTypes) -> Iterator[FunctionType]:
    if "params" in entry:
        if symbol_of(entry):
            yield types.of_function(entry)
        typed_parts = [entry["result"], *entry["params"]]
    elif entry["kind"] in ("typedef", "variable") and "abi" in entry:
        typed_parts = [entry]
    else:
        typed_parts = entry.get("fields", [])
    for typed in typed_parts:
        yield from _callbacks_in(types.of(typed))


def _callbacks_in(recorded: Type | None) -> Iterator[FunctionType]:
    """It stops at a typedef's name, since the typedef has its own turn."""
    if isinstance(recorded, PointerType):
        yield from _callbacks_in(recorded.target)
    elif isinstance(recorded, ArrayType):
        yield from _callbacks_in(recorded.element)
    elif isinstance(recorded, FunctionType):
        yield recorded
        for part in (recorded.result, *recorded.params):
            yield from _callbacks_in(part)
