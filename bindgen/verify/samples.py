"""Values for real calls. They lie in a file that every probe maps at one address, so pointers are known."""

import struct
from dataclasses import dataclass, replace

from bindgen.verify.described import (
    POINTER_BYTES,
    Array,
    Complex,
    Function,
    Number,
    Pointer,
    Record,
    Type,
    is_text,
    is_va_list,
    plain_of,
    size_of,
)

ADDRESS_OF_SAMPLES = 0x6_0000_0000  # As in probes/calls.c. It is beyond 32 bits, and free on every target.
LARGEST_SAMPLE = 1 << 16
_ALIGNMENT = 64
_LONG_DOUBLE_BYTES = 16
_SIGNIFICANT_IN_LONG_DOUBLE = 10  # On x86-64, the rest is padding.


@dataclass(frozen=True)
class Sample:
    address: int
    data: bytes
    mask: bytes  # The bits that must arrive. Padding need not.
    text: bytes | None = None  # What a string has, which a wrapper may give in the place of its pointer.

    def is_in(self, found: bytes) -> bool:
        if found == self.text or not any(self.mask):
            return True
        return len(found) == len(self.data) and self.masked(found) == self.masked(self.data)

    def masked(self, data: bytes) -> bytes:
        kept = bytes(byte & mask for byte, mask in zip(data, self.mask, strict=False))
        return kept + data[len(kept) :]

    def unchecked(self) -> "Sample":
        return replace(self, mask=bytes(len(self.mask)), text=None)


class Masks:
    """The bits of each type that hold its value."""

    def __init__(self) -> None:
        self._of_records: dict[Record, bytes] = {}

    def of(self, described: Type) -> bytes:
        size = size_of(described)
        match described := plain_of(described):
            case Number(kind="float") if size == _LONG_DOUBLE_BYTES:
                return (b"\xff" * _SIGNIFICANT_IN_LONG_DOUBLE).ljust(size, b"\0")
            case Array():
                return self.of(described.element) * (described.length or 0)
            case Complex():
                return self.of(described.part) * 2
            case Record():
                if described not in self._of_records:
                    self._of_records[described] = self._of_record(described)
                return self._of_records[described]
            case _:
                return b"\xff" * size

    def _of_record(self, record: Record) -> bytes:
        bits = 0
        for member in record.members:
            assert member.type
            if member.bit_width:
                own_bits = (1 << member.bit_width) - 1
            else:
                own_bits = int.from_bytes(self.of(member.type), "little")
            bits |= own_bits << member.bit_offset
        return bits.to_bytes(size_of(record), "little")


class Samples:
    def __init__(self) -> None:
        self.memory = bytearray(POINTER_BYTES)  # It starts with the address of the table of runs.
        self._masks = Masks()
        self._count = 0

    def add(self, data: bytes, mask: bytes | None = None, text: bytes | None = None) -> Sample:
        # The gap is for a binding whose type is too large.
        self.memory += bytes(POINTER_BYTES + -(len(self.memory) + POINTER_BYTES) % _ALIGNMENT)
        address = ADDRESS_OF_SAMPLES + len(self.memory)
        self.memory += data
        return Sample(address, data, b"\xff" * len(data) if mask is None else mask, text)

    def integer(self, value: int, size: int) -> Sample:
        return self.add((value % 256**size).to_bytes(size, "little"))

    def words(self, values: list[int]) -> Sample:
        return self.add(struct.pack(f"<{len(values)}Q", *values))

    def string(self) -> Sample:
        self._count += 1
        text = f"text {self._count}".encode()
        return self.add(text + b"\0", text=text)

    def for_c(self, described: Type, count: int = 1) -> Sample:
        """What a caller gives. No two neighbours are equal, so arguments cannot change places unseen."""
        if isinstance(described, Pointer) and isinstance(described.target, Function):
            return self.add(bytes(POINTER_BYTES * count))  # Only null is a callback of every type.
        if is_va_list(described):
            return self._joined([self._pointer(described)], described).unchecked()
        return self._joined([self._value(described) for _ in range(count)], described)

    def from_c(self, described: Type, count: int = 1) -> Sample:
        """What C gives back. Of an enum that is a value with a name, as the idiomatic layers expect."""
        if isinstance(described, Number) and described.values:
            return self.add(described.values[-1].to_bytes(described.size, "little") * count)
        return self._joined([self._value(described) for _ in range(count)], described)

    def _joined(self, values: list[tuple[bytes, bytes | None]], described: Type) -> Sample:
        data = b"".join(data for data, _ in values)
        texts = [text for _, text in values if text]
        return self.add(data, self._masks.of(described) * len(values), text=b"".join(texts) or None)

    def _pointer(self, described: Type) -> tuple[bytes, bytes | None]:
        target = self.string()
        return struct.pack("<Q", target.address), target.text if is_text(described) else None

    def _value(self, described: Type) -> tuple[bytes, bytes | None]:
        """Its bytes, and the text that it points to."""
        self._count += 1
        size = size_of(described)
        match described := plain_of(described):
            case Pointer():
                return self._pointer(described)
            case Number(kind="bool"):
                return bytes([self._count % 2]), None
            case Number(kind="float") if size == _LONG_DOUBLE_BYTES:
                # A number that a double holds too, in the format of x86-64 and in that of Arm.
                exponent = bytes([0xF0 + self._count % 15, 0x3F])
                return bytes(7) + b"\x80" + exponent + bytes(4) + b"\xff\x3f", None
            case _:
                # Every byte has its top bit, so that signs show, and no float made of them is a NaN.
                return bytes(0x81 + (index * 7 + self._count * 11) % 61 for index in range(size)), None
