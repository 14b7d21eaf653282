"""What the thin and the idiomatic layer share: placing types in packages, records, and constants."""

import math
import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction

from bindgen.model.declarations import Constant, Declaration, Enum, Field, Record, Typedef
from bindgen.model.types import Array, Blob, Complex, CType, Pointer, Ref, Scalar, Signature, Vector
from bindgen.plan.ada import literals
from bindgen.plan.ada.items import Component, Instance, Item, Object, Package, RecordType, TypeDeclaration
from bindgen.plan.ada.marks import EXTENSIONS, C, Marks, access_type
from bindgen.plan.context import Context
from bindgen.plan.layouts import is_placed_loosely, loosely_placed_types, natural_alignment
from bindgen.plan.ordering import in_dependency_order


class AdaLayer(ABC):
    def __init__(self, context: Context) -> None:
        self.context = context
        self.model = context.model
        self.packages: dict[str, Package] = {}
        self.places: dict[Ref, tuple[str, str]] = {}
        self.components: dict[Ref, dict[int, str]] = {}
        self._loose = loosely_placed_types(self.model)
        self._declared: set[Ref] = set()

    @abstractmethod
    def component_names(self, record: Record) -> dict[int, str]: ...

    @abstractmethod
    def enum_items(self, enum: Enum, package: Package) -> list[Item]: ...

    def field_type(self, record: Record, field: Field) -> CType:
        return field.type

    def handle_for(self, pointer: Pointer, user: Package) -> Ref | None:
        return None

    def spell_hoisted(self, name: str) -> str:
        return name

    def locate(self, ref: Ref, user: Package) -> tuple[str, str]:
        if (
            self.places[ref][0] == user.name
            and ref not in self._declared
            and (record := self.model.record(ref))
        ):
            return self.places[record.ref]  # Announced, but its typedef has to wait for the full type.
        return self.places[ref]

    def full_name(self, ref: Ref) -> str | None:
        return ".".join(self.places[ref]) if ref in self.places else None

    def declare_types(self, package: Package, types: list[Ref]) -> None:
        for ref, whole in in_dependency_order(self.model, types):
            declaration = self.model.declarations[ref]
            if not whole:
                self.announce(declaration, package)
            elif ref not in self._declared:
                self.add(package, declaration, self.type_items(declaration, package))
                self._declared.add(ref)

    def announce(self, record: Declaration, package: Package) -> None:
        package.items.append(TypeDeclaration(name=self.places[record.ref][1]))

    def add(self, package: Package, declaration: Declaration, items: Iterable[Item]) -> None:
        for index, item in enumerate(items):
            if index == 0:
                item.doc, item.deprecated = declaration.doc, declaration.deprecated
            package.items.append(item)

    def type_items(self, declaration: Declaration, package: Package) -> list[Item]:
        if isinstance(declaration, Record):
            return [self._record(declaration, package)]
        if isinstance(declaration, Enum):
            return self.enum_items(declaration, package)
        assert isinstance(declaration, Typedef)
        if (
            isinstance(declaration.type, Ref)
            and self.places.get(declaration.type) == self.places[declaration.ref]
        ):
            if declaration.deprecated:
                name = self.places[declaration.ref][1]
                next(item for item in reversed(package.items) if item.name == name).deprecated = True
            return []
        return [self.typedef(declaration, package)]

    def typedef(self, typedef: Typedef, package: Package) -> Item:
        name, ctype = self.places[typedef.ref][1], typedef.type
        marks = Marks(self, package)
        resolved = self.model.resolve(ctype)
        if typedef.align:
            definition = f"new {marks.named(ctype, name)}"
            return TypeDeclaration(
                name=name, definition=definition, aspects=[f"Alignment => {typedef.align}"]
            )
        if isinstance(resolved, Signature):
            return marks.callback_type(name, resolved)
        if isinstance(ctype, Pointer):
            if isinstance(target := self.model.resolve(ctype.target), Signature):
                return marks.callback_type(name, target)
            text = marks.of(ctype, name)
            is_access = text.startswith("access ")
            return (
                access_type(name, text) if is_access else TypeDeclaration(name=name, definition=f"new {text}")
            )
        if isinstance(ctype, Array | Complex | Vector | Blob):
            return marks.data_type(name, ctype, typedef.ref in self._loose)
        return TypeDeclaration(name=name, keyword="subtype", definition=marks.named(ctype, name))

    def _record(self, record: Record, package: Package) -> Item:
        name = self.places[record.ref][1]
        if not record.complete:
            return RecordType(name=name, components=[], aspects=["Convention => C"])
        names = self.components[record.ref] = self.component_names(record)
        discriminant = self.spell_hoisted("discr")
        while discriminant.lower() in map(str.lower, names.values()):
            discriminant += "_x"
        marks = Marks(self, package, [*names.values(), *[discriminant] * record.union])
        components = [
            self._component(record, record.fields[index], member, marks) for index, member in names.items()
        ]
        natural = natural_alignment(self.model, record)
        aspects = ["Convention => C_Pass_By_Copy"]
        union = record.union and bool(components)
        if union:
            aspects.append("Unchecked_Union")
        if natural != record.align:
            aspects += [f"Alignment => {record.align}", f"Size => {8 * record.size}"]
        return RecordType(
            name=name,
            components=components,
            aspects=aspects,
            union=union,
            discriminant=(discriminant, f"{marks.entity(C, 'unsigned')} := 0") if union else None,
            placed=natural is None and bool(components),
        )

    def _component(self, record: Record, field: Field, name: str, marks: Marks) -> Component:
        ctype = self.field_type(record, field)
        bits = 8 * self.model.storage(ctype)[0] if field.bit_width is None else field.bit_width
        loose = record.ref in self._loose or is_placed_loosely(self.model, record, field)
        if field.bit_width is not None:
            text = self._bit_field(ctype, bits, marks)
        elif isinstance(ctype, Array) and isinstance(ctype.element, Scalar) and ctype.element.kind == "char":
            text = marks.characters(ctype.length or 0)
        else:
            text = marks.of(ctype, f"{self.places[record.ref][1]}_{name}", loose)
        first = field.bit_offset % 8
        position = (field.bit_offset // 8, first, first + bits - 1)
        return Component(name, text if loose or not bits else f"aliased {text}", position, field.doc)

    def _bit_field(self, ctype: CType, bits: int, marks: Marks) -> str:
        scalar = self.model.scalar(ctype)
        assert scalar
        if scalar.kind == "bool":
            return marks.of(scalar)
        if not scalar.signed and bits <= 64:
            return marks.entity(EXTENSIONS, f"Unsigned_{bits}")
        if 2 <= bits <= 64:
            return marks.entity(EXTENSIONS, f"Signed_{bits}")
        base = marks.of(scalar) if bits > 64 else marks.entity(C, "int")
        low = -(1 << bits - 1) if scalar.signed else 0
        return f"{base} range {low} .. {low + (1 << bits) - 1}"

    def constant(self, constant: Constant, name: str, package: Package) -> Item:
        marks, value = Marks(self, package), constant.value
        if isinstance(value, bytes):
            text = literals.string(value, marks.entity("Standard", "Character"))
            return Object(
                name=name, type=f"aliased constant {marks.entity('Standard', 'String')}", value=text
            )
        if isinstance(value, float) and (not math.isfinite(value) or str(value) == "-0.0"):
            bits = int.from_bytes(struct.pack("<d", value), "little")
            return self._from_bits(name, marks.entity(C, "double"), bits, package)
        if isinstance(value, float | Fraction):
            return Object(name=name, type="constant", value=literals.real(value))
        if constant.character:
            mark = marks.entity("Standard", "Character")
            return Object(name=name, type=f"aliased constant {mark}", value=f"'{chr(value)}'")
        if constant.type and isinstance(self.model.resolve(constant.type), Pointer):
            return self._from_bits(name, marks.named(constant.type, name), value, package)
        if constant.type:
            return self.enum_constant(name, constant.type, value, package)
        return Object(name=name, type="constant", value=literals.integer(value))

    def enum_constant(self, name: str, enum: CType, value: int, package: Package) -> Item:
        return Object(
            name=name, type=f"constant {Marks(self, package).of(enum)}", value=literals.integer(value)
        )

    def _from_bits(self, name: str, mark: str, bits: int, package: Package) -> Item:
        """No literal denotes a sentinel pointer, an infinity or a negative zero."""
        key = ("conversion", mark)
        if key not in package.hoisted:
            package.withs.add("Ada.Unchecked_Conversion")
            source = Marks(self, package).entity(C, "unsigned_long")
            package.hoisted[key] = package.scope.claim(f"To_{mark.rpartition('.')[2]}")
            generic = f"Ada.Unchecked_Conversion ({source}, {mark})"
            package.items.append(Instance(name=package.hoisted[key], generic=generic))
        value = f"{package.hoisted[key]} ({literals.integer(bits)})"
        return Object(name=name, type=f"constant {mark}", value=value)
