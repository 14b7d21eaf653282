"""The DWARF entries for one unit's types, in the forms that gdb knows from GNAT.

What cannot be described rightly is shown as its bytes. If not even its size is known, it has no entry.
"""

import math

from bindgen.kernels.simulator.debugging import description as ada
from bindgen.kernels.simulator.debugging.dwarf import (
    ADDRESS_BYTES,
    Entry,
    Program,
    Tag,
    Value,
    signed_leb128,
)
from bindgen.kernels.simulator.debugging.locations import Locations

# DWARF's DW_ATE_ codes.
_ENCODINGS = {
    "boolean": 0x02,
    "complex": 0x03,
    "float": 0x04,
    "signed": 0x05,
    "unsigned": 0x07,
    "character": 0x08,
    "signed fixed": 0x0D,
    "unsigned fixed": 0x0E,
}
_CHOICE_IS_RANGE = bytes([1])
_WORD_LIMIT = 2**64


class TypeEntries:
    def __init__(self, types: dict[ada.TypeNumber, ada.Type], locations: Locations) -> None:
        self.entries: list[Entry] = []
        self._types = types
        self._locations = locations
        self._by_number: dict[ada.TypeNumber, Entry | None] = {}
        self._members: dict[tuple[ada.TypeNumber, str], Entry] = {}
        self._signed_members: set[Entry] = set()
        self.byte = self._new(Tag.base_type, name="byte", byte_size=1, encoding=_ENCODINGS["unsigned"])

    def entry(self, number: ada.TypeNumber) -> Entry | None:
        if number not in self._by_number:
            definition = self._types[number]
            self._by_number[number] = self._described(number, definition) or self._raw(definition)
        return self._by_number[number]

    def _new(self, tag: Tag, **attributes: Value | None) -> Entry:
        entry = Entry(tag, attributes)
        self.entries.append(entry)
        return entry

    def _named(self, tag: Tag, definition: ada.Type, **attributes: Value | None) -> Entry:
        return self._new(tag, name=definition.name or None, byte_size=definition.size, **attributes)

    def _described(self, number: ada.TypeNumber, definition: ada.Type) -> Entry | None:
        match definition:
            case ada.Scalar():
                return self._named(Tag.base_type, definition, encoding=_ENCODINGS[definition.encoding])
            case ada.FixedPoint():
                return self._fixed_point(definition)
            case ada.Enumeration():
                return self._enumeration(definition)
            case ada.Subtype():
                return self._subtype(definition)
            case ada.Alias():
                target = self.entry(definition.target)
                if not target or not definition.name:
                    return target
                return self._new(Tag.typedef, name=definition.name, type=target)
            case ada.Access():
                # It is known before its target is described, which may lead back to it.
                pointer = self._new(Tag.pointer_type, byte_size=ADDRESS_BYTES)
                self._by_number[number] = pointer
                if definition.target is not None:
                    pointer.attributes["type"] = self.entry(definition.target)
                return pointer
            case ada.Array():
                return self._array(definition)
            case ada.Record():
                return self._record(number, definition)
            case _:
                return None

    def _raw(self, definition: ada.Type) -> Entry | None:
        """A record that holds the bytes."""
        if not definition.size:
            return None
        array = self._new(Tag.array_type, type=self.byte)
        array.children = [Entry(Tag.subrange_type, {"lower_bound": 1, "upper_bound": definition.size})]
        record = self._new(Tag.structure_type, byte_size=definition.size)
        record.children = [Entry(Tag.member, {"name": "raw_bytes", "type": array, "data_member_location": 0})]
        return record

    # ---- Scalars ----

    def _fixed_point(self, definition: ada.FixedPoint) -> Entry | None:
        if max(definition.numerator, definition.denominator) >= _WORD_LIMIT:
            return None
        encoding = _ENCODINGS["signed fixed" if definition.is_signed else "unsigned fixed"]
        if definition.numerator != definition.denominator:
            small = self._new(
                Tag.constant, GNU_numerator=definition.numerator, GNU_denominator=definition.denominator
            )
            return self._named(Tag.base_type, definition, encoding=encoding, small=small)
        if definition.decimal_exponent:
            exponent = definition.decimal_exponent
            return self._named(Tag.base_type, definition, encoding=encoding, decimal_scale=exponent)
        return self._named(
            Tag.base_type, definition, encoding=encoding, binary_scale=definition.binary_exponent
        )

    def _enumeration(self, definition: ada.Enumeration) -> Entry:
        entry = self._named(Tag.enumeration_type, definition)
        for literal in definition.literals:
            entry.children.append(Entry(Tag.enumerator, {"name": literal.name, "const_value": literal.value}))
        return entry

    def _subtype(self, definition: ada.Subtype) -> Entry | None:
        if definition.bias and definition.size != self._types[definition.base].size:
            return None  # gdb would add the bias, and then cut the sum to the subtype's size.
        return self._named(
            Tag.subrange_type,
            definition,
            type=self.entry(definition.base),
            lower_bound=definition.first,
            upper_bound=definition.last,
            GNU_bias=definition.bias or None,
        )

    def _is_signed(self, number: ada.TypeNumber) -> bool:
        """As gdb decides it."""
        match self._types[number]:
            case ada.Scalar(encoding=encoding):
                return encoding == "signed"
            case ada.Enumeration(literals=literals):
                return any(literal.value < 0 for literal in literals)
            case ada.Subtype(first=first):
                return first < 0
            case ada.Alias(target=target):
                return self._is_signed(target)
            case _:
                return False

    # ---- Arrays ----

    def _computed(self, expression: ada.Expression | ada.Discriminant) -> int | Program | Entry | None:
        match expression:
            case ada.Number(value):
                return value
            case ada.Discriminant(record, name):
                member = self._members.get((record, name))
                if member and "bit_size" in member.attributes:
                    return None  # gdb would read whole bytes of a bit field.
                return member
            case _:
                return self._locations.program(expression)

    def _dimension(self, dimension: ada.Dimension) -> Entry | None:
        entry = Entry(Tag.subrange_type, {"type": self.entry(dimension.index)})
        for attribute, bound in (("lower_bound", dimension.first), ("upper_bound", dimension.last)):
            if bound is not None:
                entry.attributes[attribute] = self._computed(bound)
                if entry.attributes[attribute] is None:
                    return None
        return entry

    def _padded(self, element: Entry, size: int) -> Entry:
        """gdb looks through a record whose only component has this name."""
        record = self._new(Tag.structure_type, name="element___PAD", byte_size=size)
        record.children = [Entry(Tag.member, {"name": "F", "type": element, "data_member_location": 0})]
        return record

    def _array(self, definition: ada.Array) -> Entry | None:
        element = self.entry(definition.element)
        attempted = [self._dimension(each) for each in definition.dimensions]
        dimensions = [entry for entry in attempted if entry]
        if not element or None in attempted:
            return None
        if definition.is_column_major and len(dimensions) > 1:
            return None  # gdb would take the indices in reverse.
        element_size = self._types[definition.element].size
        strides: dict[str, Value] = {}
        match definition.stride_in_bits:
            case ada.Number(bits) if element_size is not None and bits == 8 * element_size:
                pass
            case ada.Number(bits) if element_size and bits > 8 * element_size and bits % 8 == 0:
                element = self._padded(element, bits // 8)
            case ada.Number() if len(dimensions) > 1 and definition.dimensions[0].first is None:
                return None  # gdb would not see that the unconstrained array is packed.
            case ada.Number(bits):
                strides = {"bit_stride": bits}
            case _ if not isinstance(self._types[definition.element], ada.Array):
                return None  # Only for an array does gdb compute the size that GNAT does.
        array = self._new(Tag.array_type, name=definition.name or None, type=element, **strides)
        array.children = dimensions
        return array

    # ---- Records ----

    def _record(self, number: ada.TypeNumber, definition: ada.Record) -> Entry | None:
        record = self._named(Tag.structure_type, definition)
        self._by_number[number] = record  # Its components may lead back to it.
        record.children = self._component_list(number, definition.contents)
        if definition.size is None:
            # gdb computes the size only if a component that varies is among those described.
            record.attributes["byte_size"] = max(map(self._end_of, definition.contents.components), default=0)
        return None if self._points_to_raw_array(definition) else record

    def _end_of(self, component: ada.Component) -> int:
        """In bytes, as far as it is fixed."""
        if not isinstance(component.offset, ada.Number):
            return 0
        if component.bits is not None:
            return component.offset.value + math.ceil((component.first_bit + component.bits) / 8)
        return component.offset.value + self._fixed_size(component.type)

    def _fixed_size(self, number: ada.TypeNumber) -> int:
        """For a record whose size varies, that of its fixed part. Zero if nothing is known."""
        entry = self.entry(number)
        if size := self._types[number].size:
            return size
        of_entry = entry.attributes.get("byte_size") if entry else None
        return of_entry if isinstance(of_entry, int) else 0

    def _points_to_raw_array(self, definition: ada.Record) -> bool:
        """Whether it is GNAT's pair of pointers, to an array that has no entry and to its bounds."""
        components = definition.contents.components
        if not components or components[0].name != "P_ARRAY":
            return False
        pointer = self.entry(components[0].type)
        if pointer is None:
            return True
        has_target = "type" in pointer.attributes
        return has_target and pointer.attributes["type"] is None

    def _member(self, component: ada.Component) -> Entry | None:
        type_entry = self.entry(component.type)
        if not type_entry:
            return None
        member = Entry(Tag.member, {"name": component.name, "type": type_entry})
        if isinstance(component.offset, ada.Number):
            if component.bits is None:
                member.attributes["data_member_location"] = component.offset.value
            else:
                member.attributes["data_bit_offset"] = 8 * component.offset.value + component.first_bit
                member.attributes["bit_size"] = component.bits
            return member
        address = self._locations.program(ada.Operation("add", [ada.RecordAddress(), component.offset]))
        if not address or component.bits is not None:
            return None
        member.attributes["data_member_location"] = address
        return member

    def _component_list(self, record: ada.TypeNumber, contents: ada.ComponentList) -> list[Entry]:
        entries = []
        for component in contents.components:
            if member := self._member(component):
                self._members[record, component.name] = member
                if self._is_signed(component.type):
                    self._signed_members.add(member)
                entries.append(member)
        part = contents.variant_part
        if part and (record, part.discriminant) in self._members:
            discriminant = self._members[record, part.discriminant]
            variants = [self._variant(record, variant, discriminant) for variant in part.variants]
            entries.append(Entry(Tag.variant_part, {"discr": discriminant}, variants))
        return entries

    def _variant(self, record: ada.TypeNumber, variant: ada.Variant, discriminant: Entry) -> Entry:
        is_signed = discriminant in self._signed_members
        choices = b""
        for choice in variant.choices:
            first = choice.first if is_signed else max(choice.first, 0)
            # gdb 13 reads every choice with a sign. One that is not negative reads the same without.
            choices += _CHOICE_IS_RANGE + signed_leb128(first) + signed_leb128(choice.last)
        return Entry(
            Tag.variant, {"discr_list": choices or None}, self._component_list(record, variant.contents)
        )
