"""What the thin and the idiomatic layer share: placing types in packages, records, and constants."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import replace

from bindgen.model.declarations import Constant, Declaration, Enum, Field, Record, Typedef
from bindgen.model.types import Array, CType, Pointer, Ref, Scalar, Signature
from bindgen.plan.ada.constants import constant_item
from bindgen.plan.ada.items import Component, Item, Object, Package, RecordType, TypeDeclaration
from bindgen.plan.ada.marks import (
    BY_COPY_CONVENTION,
    C_CONVENTION,
    C,
    DataType,
    Marks,
    access_type,
    aliased_unless,
    is_anonymous_access,
    placed_component,
    subtype,
)
from bindgen.plan.ada.realigned import realigned_records, realigning_aspects
from bindgen.plan.ada.visibility import EXTENSIONS
from bindgen.plan.context import Context
from bindgen.plan.layouts import is_placed_loosely, loosely_placed_types, member_names, natural_alignment
from bindgen.plan.names import ada_members
from bindgen.plan.ordering import in_dependency_order
from bindgen.plan.special_types import is_char

# Interfaces.C.Extensions has Unsigned_1 to Unsigned_64, and Signed_2 to Signed_64.
_WIDEST_BIT_FIELD_TYPE = 64
_NARROWEST_SIGNED_BIT_FIELD_TYPE = 2
_UNCHECKED_UNION = "Unchecked_Union"


class AdaLayer(ABC):
    """A layer first gives every declaration its place, and then fills its packages."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.model = context.model
        self.packages: dict[str, Package] = {}
        self.places: dict[Ref, tuple[str, str]] = {}  # The package, and the name in it.
        self.components: dict[Ref, dict[int, str]] = {}  # For each record, the names by the field's index.
        self._loose = loosely_placed_types(self.model)
        self._realigned_records = realigned_records(self.model)
        self._declared: set[Ref] = set()

    # What the layers do differently

    @abstractmethod
    def component_names(self, record: Record) -> dict[int, str]:
        """By the index of the field. An unnamed bit-field has no component."""

    @abstractmethod
    def enum_items(self, enum: Enum, package: Package) -> list[Item]:
        """The type, and then the constants of its enumerators."""

    def field_type(self, record: Record, field: Field) -> CType:
        return field.type

    def parts_of(self, declaration: Declaration) -> Iterable[CType]:
        """The types that it names in this layer."""
        if isinstance(declaration, Record):
            return [self.field_type(declaration, field) for field in declaration.fields]
        return declaration.used_types()

    def handle_for(self, pointer: Pointer, user: Package) -> Ref | None:
        return None

    def spell_hoisted(self, name: str) -> str:
        return name

    def callback_parameters(self, c_names: list[str]) -> list[str]:
        return ada_members(c_names)

    # Places

    def locate(self, ref: Ref, user: Package) -> tuple[str, str]:
        unit, _ = self.places[ref]
        is_still_to_come = unit == user.name and ref not in self._declared
        if is_still_to_come and (record := self.model.record(ref)):
            return self.places[record.ref]  # Announced, but its typedef has to wait for the full type.
        return self.places[ref]

    def is_declared_in(self, ref: Ref, package: Package) -> bool:
        """As a type of its own, and not as a subtype."""
        unit, _ = self.places[ref]
        return unit == package.name

    def name_in_package(self, ref: Ref) -> str:
        _, name = self.places[ref]
        return name

    def full_name(self, ref: Ref) -> str | None:
        return ".".join(self.places[ref]) if ref in self.places else None

    def add(self, package: Package, declaration: Declaration, items: list[Item]) -> None:
        """Adds what a declaration has become. The first item gets its comment and its deprecation."""
        if items:
            items[0].doc = declaration.doc
            items[0].deprecated = declaration.deprecated
        package.items += items

    # Types

    def declare_types(self, package: Package, types: list[Ref]) -> None:
        for ref, whole in in_dependency_order(self.model, types, self.parts_of):
            declaration = self.model.declarations[ref]
            if not whole:
                self.announce(declaration, package)
            elif ref not in self._declared:
                self.add(package, declaration, self.type_items(declaration, package))
                self._declared.add(ref)

    def announce(self, record: Declaration, package: Package) -> None:
        """Declares an incomplete type, so that others can point to the record before its turn."""
        package.items.append(TypeDeclaration(name=self.name_in_package(record.ref)))

    def type_items(self, declaration: Declaration, package: Package) -> list[Item]:
        if isinstance(declaration, Record):
            return [self._record(declaration, package)]
        if isinstance(declaration, Enum):
            return self.enum_items(declaration, package)
        assert isinstance(declaration, Typedef)
        if not self._shares_place_with_its_type(declaration):
            return [self.typedef(declaration, package)]
        if declaration.deprecated:
            _deprecate_last_item(package, self.name_in_package(declaration.ref))
        return []

    def _shares_place_with_its_type(self, typedef: Typedef) -> bool:
        """`typedef struct x x` is one Ada type."""
        return isinstance(typedef.type, Ref) and self.places.get(typedef.type) == self.places[typedef.ref]

    def typedef(self, typedef: Typedef, package: Package) -> Item:
        name = self.name_in_package(typedef.ref)
        ctype = typedef.type
        marks = Marks(self, package)
        resolved = self.model.resolve(ctype)
        if isinstance(resolved, Signature):  # An alignment would be that of the function's code.
            return marks.callback_type(name, resolved)
        if typedef.align:
            return self._realigned(typedef, name, package)
        if isinstance(ctype, Pointer):
            return self._pointer_type(name, ctype, marks)
        if isinstance(ctype, DataType):
            return marks.data_type(name, ctype, loose=typedef.ref in self._loose)
        return subtype(name, marks.named(ctype, hint=name))

    def _realigned(self, typedef: Typedef, name: str, package: Package) -> Item:
        aspects = realigning_aspects(self.model, typedef)
        record = self.model.record(typedef.type)
        if record and record.union and member_names(record):
            # This is not inherited, and without it GNAT would store the discriminant.
            aspects.append(_UNCHECKED_UNION)
            if not self.is_declared_in(record.ref, package):
                # Nor can it be given anew once the parent has subprograms. So the union is written out again.
                copy = self._record(record, package)
                return replace(copy, name=name, aspects=[BY_COPY_CONVENTION, *aspects])
        plain = Marks(self, package).named(typedef.type, hint=name, loose=typedef.ref in self._loose)
        return TypeDeclaration(name=name, definition=f"new {plain}", aspects=aspects)

    def _pointer_type(self, name: str, pointer: Pointer, marks: Marks) -> Item:
        target = self.model.resolve(pointer.target)
        if isinstance(target, Signature):
            return marks.callback_type(name, target)
        mark = marks.of(pointer, hint=name)
        if is_anonymous_access(mark):
            return access_type(name, mark)
        return TypeDeclaration(name=name, definition=f"new {mark}")

    # Records

    def _record(self, record: Record, package: Package) -> Item:
        name = self.name_in_package(record.ref)
        if not record.complete:
            return RecordType(name=name, components=[], aspects=[C_CONVENTION])

        names = self.component_names(record)
        self.components[record.ref] = names
        members = list(names.values())
        discriminant = None
        if record.union and members:
            discriminant = self._discriminant_name(members)
            members.append(discriminant)
        marks = Marks(self, package, hidden=members)

        components = []
        for index, member in names.items():
            components.append(self._component(record, record.fields[index], member, marks))
        declared = RecordType(name=name, components=components, aspects=[BY_COPY_CONVENTION])
        if discriminant:
            # A union is a variant record whose discriminant is not stored.
            declared.union = True
            declared.discriminant = (discriminant, f"{marks.entity(C, 'unsigned')} := 0")
            declared.aspects.append(_UNCHECKED_UNION)

        natural_align = natural_alignment(self.model, record)
        if natural_align != record.align:
            declared.aspects += [f"Alignment => {record.align}", f"Size => {8 * record.size}"]
        if components and (natural_align is None or record.ref in self._realigned_records):
            declared.placed = True
        return declared

    def _discriminant_name(self, components: list[str]) -> str:
        taken = set(map(str.lower, components))
        name = self.spell_hoisted("discr")
        while name.lower() in taken:
            name += "_x"
        return name

    def _component(self, record: Record, field: Field, name: str, marks: Marks) -> Component:
        ctype = self.field_type(record, field)
        if field.bit_width is not None:
            bits = field.bit_width
            mark = self._bit_field_mark(ctype, bits, marks)
        else:
            bits = 8 * self.model.storage(ctype).size
            loose = record.ref in self._loose or is_placed_loosely(self.model, record, field)
            if isinstance(ctype, Array) and is_char(ctype.element):
                mark = marks.characters(ctype.length or 0)
            elif bits == 0 and self.model.storage(ctype).align > record.align:
                # GNAT would give the packed record this alignment. Only the component's address is of use.
                mark = marks.characters(0)
            else:
                mark = marks.of(ctype, hint=f"{self.name_in_package(record.ref)}_{name}", loose=loose)
            mark = aliased_unless(loose or bits == 0, mark)
        return placed_component(name, mark, bit_offset=field.bit_offset, bits=bits, doc=field.doc)

    def _bit_field_mark(self, ctype: CType, bits: int, marks: Marks) -> str:
        scalar = self.model.scalar(ctype)
        assert scalar
        if scalar.kind == "bool":
            return marks.of(scalar)
        if bits > _WIDEST_BIT_FIELD_TYPE:
            return _with_range_of_bits(scalar, bits, marks)
        if not scalar.signed:
            return marks.entity(EXTENSIONS, f"Unsigned_{bits}")
        if bits < _NARROWEST_SIGNED_BIT_FIELD_TYPE:
            return f"{marks.entity(C, 'int')} range -1 .. 0"
        return marks.entity(EXTENSIONS, f"Signed_{bits}")

    # Constants

    def constant(self, constant: Constant, name: str, package: Package) -> Item:
        return constant_item(self, constant, name, package)

    def enum_constant(self, name: str, enum: CType, value: int, package: Package) -> Item:
        marks = Marks(self, package)
        return Object(name=name, type=f"constant {marks.of(enum)}", value=marks.integer(enum, value))


def _with_range_of_bits(scalar: Scalar, bits: int, marks: Marks) -> str:
    count = 2**bits
    first = -count // 2 if scalar.signed else 0
    return f"{marks.of(scalar)} range {marks.integer(scalar, first)} .. {first + count - 1}"


def _deprecate_last_item(package: Package, name: str) -> None:
    """An earlier item of that name only announces the type."""
    for item in reversed(package.items):
        if item.name == name:
            item.deprecated = True
            return
