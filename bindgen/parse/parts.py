"""Reads a value part by part, where libclang cannot give it as one number.

libclang tells the value of an integer expression of up to 64 bits. So each leaf of a record or an array gets
expressions of its own, such as `table[3].flags`, and a floating-point leaf is read as its bits. clang has
then dealt with designators, missing braces, conversions and the widths of bit-fields.

The same walk over the type serves three times. It first only notes the expressions that it would need. With
their results it knows the length of each string, and notes the characters. With those it has the value.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from bindgen.model.declarations import Model, Record
from bindgen.model.types import Array, Blob, Complex, CType, Pointer, Scalar, Vector
from bindgen.model.values import BYTE, Aggregate, Value, WideString
from bindgen.parse import floats
from bindgen.parse.evaluation import Expression, evaluate_all
from bindgen.parse.inputs import Sources

MOST_LEAVES = 1_000_000  # In all the constants of one run.
_MOST_CHARACTERS = 4_000_000  # In the strings that they point to.
_MOST_LEVELS = 50  # Of records and arrays inside each other.
WIDEST_EVALUATED = 8  # In bytes. libclang cuts wider numbers down.
_EXPRESSIONS_FOR_POINTER = 3
_WORD = 2**64
_LAST_CODE_POINT = 0x10FFFF
_PRELUDE = """
struct bindgen_x87 { unsigned long low; unsigned short high; };
struct bindgen_quadruple { unsigned long low, high; };
"""
_INTEGERS_BY_SIZE = {2: "unsigned short", 4: "unsigned", 8: "unsigned long"}


class Subject(NamedTuple):
    """What is to be read."""

    declaration: str  # It gives the value a name that no macro stands for.
    expression: str
    type: CType


class _Elements(NamedTuple):
    """It stands for an expression for each element of an array of integers, and takes far less memory."""

    place: str
    length: int


@dataclass(frozen=True)
class Unreadable:
    reason: str


_HOLDS_ADDRESS = Unreadable("it holds an address, which is known only when the program runs")
_NOT_EVALUATED = Unreadable("clang cannot evaluate a part of it, which may be an address or a variable")
_NO_SIZE = Unreadable("it has no size")
_TOO_DEEP = Unreadable(f"its parts nest more than {_MOST_LEVELS} deep")
_TOO_LARGE = Unreadable(f"with it the headers' constants would have more than {MOST_LEAVES:,} parts")
_TOO_MUCH_TEXT = Unreadable(
    f"with it the headers' constants would point to over {_MOST_CHARACTERS:,} characters"
)


def read_parts(
    subjects: list[Subject], prelude: str, model: Model, sources: Sources
) -> list[Value | Unreadable]:
    """For each subject. `prelude` has what their declarations need."""
    values: dict[int, Value | Unreadable] = dict(_refused_by_size(subjects, model))
    walk = _Walk(model, sources.machine)
    while True:
        wanted = {}
        for number, subject in enumerate(subjects):
            if number not in values:
                value = walk.over(subject)
                if walk.wanted:
                    wanted[number] = walk.wanted
                else:
                    values[number] = value
        if not wanted:
            return [values[number] for number in range(len(subjects))]
        lines = [prelude, *[subjects[number].declaration for number in wanted]]
        # A macro can have the name of a field, as `sa_handler` has.
        lines += [f"#undef {name}" for name in sorted(walk.field_names - {"defined"})]
        results = evaluate_all(_expressions(wanted), "\n".join(lines) + _PRELUDE, sources)
        for one in itertools.chain.from_iterable(wanted.values()):
            if isinstance(one, _Elements):
                walk.elements[one] = list(itertools.islice(results, one.length))
            else:
                walk.results[one] = next(results)


def _expressions(wanted: dict[int, list[str | _Elements]]) -> Iterator[Expression]:
    for number, of_subject in wanted.items():
        for one in of_subject:
            if isinstance(one, _Elements):
                yield from (Expression(number, f"{one.place}[{index}]") for index in range(one.length))
            else:
                yield Expression(number, one)


def _refused_by_size(subjects: list[Subject], model: Model) -> dict[int, Unreadable]:
    """Where they have too many leaves together, the largest are refused."""
    refused = {}
    counts = {}
    known: dict[tuple[CType, int], int | None] = {}
    for number, subject in enumerate(subjects):
        count = _leaf_count(model, subject.type, depth=0, known=known)
        if count is None:
            refused[number] = _TOO_DEEP
        elif model.storage(subject.type).size == 0:
            refused[number] = _NO_SIZE
        else:
            counts[number] = count
    total = 0
    for number in sorted(counts, key=counts.__getitem__):
        total += counts[number]
        if total > MOST_LEAVES:
            refused[number] = _TOO_LARGE
    return refused


def _leaf_count(
    model: Model, ctype: CType, depth: int, known: dict[tuple[CType, int], int | None]
) -> int | None:
    """None if it nests too deeply."""
    if depth > _MOST_LEVELS:
        return None
    resolved = model.resolve(ctype)
    if isinstance(resolved, Array | Vector):
        of_element = _leaf_count(model, resolved.element, depth + 1, known)
        return of_element and (resolved.length or 0) * of_element
    record = model.record(resolved)
    if not record:
        return _EXPRESSIONS_FOR_POINTER if isinstance(resolved, Pointer) else 1
    if (resolved, depth) not in known:
        counts = [_leaf_count(model, field.type, depth + 1, known) for field in record.fields]
        known[resolved, depth] = None if None in counts else sum(filter(None, counts))
    return known[resolved, depth]


class _Walk:
    def __init__(self, model: Model, machine: str) -> None:
        self.results: dict[str, int | None] = {}  # None where an expression is not constant.
        self.elements: dict[_Elements, list[int | None]] = {}
        self.wanted: list[str | _Elements] = []  # What the last walk had no result for.
        self.field_names: set[str] = set()
        self._model = model
        self._machine = machine
        self._characters_wanted = 0

    def over(self, subject: Subject) -> Value | Unreadable:
        """What it gives means nothing if it leaves anything in `wanted`."""
        self.wanted = []
        return self._value(subject.expression, subject.type)

    def _ask(self, expression: str) -> int | None:
        if expression not in self.results:
            self.wanted.append(expression)
        return self.results.get(expression)

    def _value(self, place: str, ctype: CType) -> Value | Unreadable:
        if self._model.storage(ctype).size == 0:
            return ()
        if scalar := self._model.scalar(ctype):
            return self._number(place, scalar)
        if record := self._model.record(ctype):
            return self._union(place, record) if record.union else _whole(self._fields(place, record))
        match resolved := self._model.resolve(ctype):
            case Array(element, length):
                return self._elements(place, element, length or 0)
            case Complex(part):
                return _whole(
                    [self._number(f"__real__ {place}", part), self._number(f"__imag__ {place}", part)]
                )
            case Vector(element, length):
                return self._elements(_as_array(place, element, length), element, length)
            case Blob():
                return self._elements(_as_array(place, BYTE, resolved.size), BYTE, resolved.size)
            case Pointer():
                return self._pointer(place, resolved)
        return _NOT_EVALUATED

    def _elements(self, place: str, element: CType, length: int) -> Aggregate | Unreadable:
        scalar = self._model.scalar(element)
        if not scalar or scalar.kind == "float" or scalar.size > WIDEST_EVALUATED:
            return _whole([self._value(f"{place}[{index}]", element) for index in range(length)])
        wanted = _Elements(place, length)
        if wanted not in self.elements:
            self.wanted.append(wanted)
        numbers = self.elements.get(wanted, [None])
        return _NOT_EVALUATED if None in numbers else tuple(numbers)

    def _fields(self, place: str, record: Record) -> list[Value | Unreadable | None]:
        parts: list[Value | Unreadable | None] = []
        for field in record.fields:
            if field.name:
                self.field_names.add(field.name)
                parts.append(self._value(f"{place}.{field.name}", field.type))
            elif field.bit_width is None:  # C reaches an anonymous member's fields through the record.
                parts.append(self._value(place, field.type))
            else:
                parts.append(None)
        return parts

    def _union(self, place: str, union: Record) -> Aggregate | Unreadable:
        """clang reads only the member that was initialized."""
        members = self._fields(place, union)
        for index, member in enumerate(members):
            if not isinstance(member, Unreadable) and _has_leaves(member):
                return tuple(member if other == index else None for other in range(len(members)))
        return _NOT_EVALUATED

    # Leaves

    def _number(self, place: str, scalar: Scalar) -> Value | Unreadable:
        if scalar.kind == "float":
            bits = self._bits_of_float(place, scalar)
            return _NOT_EVALUATED if bits is None else floats.from_bits(bits, scalar, self._machine)
        if scalar.size <= WIDEST_EVALUATED:
            number = self._ask(place)
        else:
            high_type = "long" if scalar.signed else "unsigned long"
            number = self._two_words(f"(unsigned long){place}", f"({high_type})((__int128){place} >> 64)")
        return _NOT_EVALUATED if number is None else number

    def _bits_of_float(self, place: str, scalar: Scalar) -> int | None:
        if scalar.size in _INTEGERS_BY_SIZE:
            # libclang does not take this built-in for an expression, but it takes the plus for one.
            return self._ask(f"+__builtin_bit_cast({_INTEGERS_BY_SIZE[scalar.size]}, {place})")
        halves = "bindgen_x87" if floats.is_x87(scalar, self._machine) else "bindgen_quadruple"
        cast = f"__builtin_bit_cast(struct {halves}, {place})"
        self.field_names |= {"low", "high"}
        return self._two_words(f"{cast}.low", f"{cast}.high")

    def _two_words(self, low_expression: str, high_expression: str) -> int | None:
        low = self._ask(low_expression)
        high = self._ask(high_expression)
        return None if low is None or high is None else high * _WORD + low

    def _pointer(self, place: str, pointer: Pointer) -> Value | Unreadable:
        address = self._ask(f"(unsigned long){place}")
        unit = self._model.scalar(pointer.target)
        if unit and unit.kind in ("char", "signed", "unsigned") and unit.size <= 4:
            # clang knows the size of the array that it points into, and that of a whole variable. A string
            # literal is an array in no variable.
            size = self._ask(f"__builtin_object_size({place}, 1)")
            size_in_variable = self._ask(f"__builtin_object_size({place}, 0)")
            if address is None and size and size_in_variable is None:
                return self._string(place, unit, length=size // unit.size)
        return _HOLDS_ADDRESS if address is None else address

    def _string(self, place: str, unit: Scalar, length: int) -> Value | Unreadable:
        if _Elements(place, length) not in self.elements:
            self._characters_wanted += length
            if self._characters_wanted > _MOST_CHARACTERS:
                return _TOO_MUCH_TEXT
        characters = self._elements(place, unit, length)
        string = None if isinstance(characters, Unreadable) else as_string(characters, unit)
        return _HOLDS_ADDRESS if string is None else string


def as_string(characters: Aggregate, unit: Scalar) -> bytes | WideString | None:
    """None unless they end in a NUL, and each is a code unit."""
    modulus = 2 ** (8 * unit.size)
    *units, last = [character % modulus for character in characters if isinstance(character, int)]
    if last != 0 or max(units, default=0) > _LAST_CODE_POINT:
        return None
    return bytes(units) if unit.size == 1 else WideString(tuple(units), unit)


def _as_array(place: str, element: Scalar, length: int) -> str:
    """clang evaluates no subscript of a vector."""
    return f"__builtin_bit_cast(struct {{ {element.name} bindgen_all[{length}]; }}, {place}).bindgen_all"


def _has_leaves(value: Value | None) -> bool:
    if isinstance(value, tuple):
        return any(map(_has_leaves, value))
    return value is not None


def _whole(parts: list[Value | Unreadable | None]) -> Aggregate | Unreadable:
    read = []
    for part in parts:
        if isinstance(part, Unreadable):
            return part
        read.append(part)
    return tuple(read)
