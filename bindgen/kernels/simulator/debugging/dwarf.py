"""DWARF's tree of entries, and its text for the assembler. It knows nothing of Ada.

The names are those of the DWARF 4 standard, without their prefixes. Those with GNU are extensions.
"""

import os
from dataclasses import dataclass, field
from enum import IntEnum


class Tag(IntEnum):
    array_type = 0x01
    enumeration_type = 0x04
    formal_parameter = 0x05
    lexical_block = 0x0B
    member = 0x0D
    pointer_type = 0x0F
    compile_unit = 0x11
    structure_type = 0x13
    typedef = 0x16
    variant = 0x19
    inlined_subroutine = 0x1D
    subrange_type = 0x21
    base_type = 0x24
    constant = 0x27
    enumerator = 0x28
    subprogram = 0x2E
    variant_part = 0x33
    variable = 0x34


_ATTRIBUTES = {
    "location": 0x02,
    "name": 0x03,
    "byte_size": 0x0B,
    "bit_size": 0x0D,
    "stmt_list": 0x10,
    "low_pc": 0x11,
    "high_pc": 0x12,
    "language": 0x13,
    "discr": 0x15,
    "const_value": 0x1C,
    "lower_bound": 0x22,
    "producer": 0x25,
    "bit_stride": 0x2E,
    "upper_bound": 0x2F,
    "artificial": 0x34,
    "data_member_location": 0x38,
    "decl_file": 0x3A,
    "decl_line": 0x3B,
    "discr_list": 0x3D,
    "encoding": 0x3E,
    "frame_base": 0x40,
    "type": 0x49,
    "ranges": 0x55,
    "call_file": 0x58,
    "call_line": 0x59,
    "binary_scale": 0x5B,
    "decimal_scale": 0x5C,
    "small": 0x5D,
    "data_bit_offset": 0x6B,
    "GNU_numerator": 0x2303,
    "GNU_denominator": 0x2304,
    "GNU_bias": 0x2305,
}


class _Form(IntEnum):
    addr = 0x01
    block = 0x09
    flag = 0x0C
    sdata = 0x0D
    string = 0x08
    udata = 0x0F
    ref4 = 0x13
    sec_offset = 0x17
    exprloc = 0x18


ADDRESS_BYTES = 8
_CHILDREN_NO = bytes([0])
_CHILDREN_YES = bytes([1])
_SEVEN_BITS = 0x7F
_MORE_FOLLOW = 0x80


@dataclass(frozen=True)
class Address:
    label: str


@dataclass(frozen=True)
class SectionOffset:
    label: str


@dataclass(frozen=True)
class AddressRanges:
    """Pairs of labels: where some code starts, and where it has ended."""

    pairs: list[tuple[str, str]]


@dataclass(frozen=True)
class Program:
    """For the debugger's stack machine."""

    parts: list[bytes | Address]

    @property
    def size(self) -> int:
        return sum(ADDRESS_BYTES if isinstance(part, Address) else len(part) for part in self.parts)


@dataclass(eq=False)
class Entry:
    tag: Tag
    attributes: dict[str, "Value | None"] = field(default_factory=dict)  # One that is None is left out.
    children: list["Entry"] = field(default_factory=list)


Value = bool | int | str | bytes | Address | SectionOffset | AddressRanges | Program | Entry


def unsigned_leb128(number: int) -> bytes:
    """Seven bits in a byte, the lowest first. The eighth says that more follow."""
    if number <= _SEVEN_BITS:
        return bytes([number])
    return bytes([_MORE_FOLLOW | (number & _SEVEN_BITS)]) + unsigned_leb128(number >> 7)


def signed_leb128(number: int) -> bytes:
    """The same, where the highest of the last seven bits is the sign."""
    if -(2**6) <= number < 2**6:
        return bytes([number & _SEVEN_BITS])
    return bytes([_MORE_FOLLOW | (number & _SEVEN_BITS)]) + signed_leb128(number >> 7)


def quoted(text: str) -> str:
    """As a string for the assembler."""
    characters = []
    for byte in os.fsencode(text):
        is_plain = ord(" ") <= byte <= ord("~") and chr(byte) not in '"\\'
        characters.append(chr(byte) if is_plain else f"\\{byte:03o}")
    return '"' + "".join(characters) + '"'


def _directive(part: bytes | Address) -> str:
    if isinstance(part, Address):
        return f".8byte {part.label}"
    return ".byte " + ", ".join(str(byte) for byte in part)


class Sections:
    """The lines of each section, for one unit and all the entries in it."""

    def __init__(self, unit: Entry) -> None:
        self.info: list[str] = []
        self.abbreviations: list[str] = []
        self.ranges: list[str] = []
        self._labels: dict[Entry, str] = {}
        self._abbreviation_numbers: dict[bytes, int] = {}
        self._add(unit)

    def _label(self, entry: Entry) -> str:
        return self._labels.setdefault(entry, f".Lada_entry_{len(self._labels)}")

    def _add(self, entry: Entry) -> None:
        shape = unsigned_leb128(entry.tag)
        shape += _CHILDREN_YES if entry.children else _CHILDREN_NO
        lines = []
        for name, value in entry.attributes.items():
            if value is not None:
                form, directives = self._encoded(value)
                shape += unsigned_leb128(_ATTRIBUTES[name]) + unsigned_leb128(form)
                lines += [f"  {directive}  /* {name} */" for directive in directives]
        self.info.append(
            f"{self._label(entry)}: .uleb128 {self._abbreviation(shape)}  /* {entry.tag.name} */"
        )
        self.info += lines
        for child in entry.children:
            self._add(child)
        if entry.children:
            self.info.append(".byte 0")  # The end of the children.

    def _abbreviation(self, shape: bytes) -> int:
        """Entries with the same tag, attributes and forms state them once, and then by this number."""
        if shape not in self._abbreviation_numbers:
            number = len(self._abbreviation_numbers) + 1
            self._abbreviation_numbers[shape] = number
            end_of_attributes = bytes(2)
            self.abbreviations.append(_directive(unsigned_leb128(number) + shape + end_of_attributes))
        return self._abbreviation_numbers[shape]

    def _encoded(self, value: Value) -> tuple[_Form, list[str]]:
        match value:
            case bool():
                return _Form.flag, [f".byte {int(value)}"]
            case int() if value < 0:
                return _Form.sdata, [f".sleb128 {value}"]
            case int():
                return _Form.udata, [f".uleb128 {value}"]
            case str():
                return _Form.string, [f".asciz {quoted(value)}"]
            case bytes():
                return _Form.block, [f".uleb128 {len(value)}", _directive(value)]
            case Address():
                return _Form.addr, [_directive(value)]
            case SectionOffset():
                return _Form.sec_offset, [f".4byte {value.label}"]
            case AddressRanges():
                label = f".Lada_ranges_{len(self.ranges)}"
                self.ranges += [f"{label}:", *(f".8byte {start}, {end}" for start, end in value.pairs)]
                self.ranges.append(".8byte 0, 0")
                return _Form.sec_offset, [f".4byte {label}"]
            case Program():
                return _Form.exprloc, [f".uleb128 {value.size}", *map(_directive, value.parts)]
            case Entry():
                return _Form.ref4, [f".4byte {self._label(value)} - .Lada_unit"]
