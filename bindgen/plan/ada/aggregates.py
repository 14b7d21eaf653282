"""The value of a constant record or array as an Ada aggregate, in the thin layer's types.

A part for which Ada has no literal needs a declaration before the constant: the string that a pointer points
to, or a conversion from bits. A package has each of these once.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from bindgen.model.declarations import Record, Typedef
from bindgen.model.types import Array, Complex, CType, Ref, Scalar
from bindgen.model.values import Aggregate, FloatBits, Value, WideString, element_type, has_literal
from bindgen.plan.ada import literals
from bindgen.plan.ada.items import Instance, Item, Object, Package
from bindgen.plan.ada.marks import C, Marks, access_type, simple_name
from bindgen.plan.special_types import is_char, is_int128

if TYPE_CHECKING:
    from bindgen.plan.ada.layer import AdaLayer

_STRINGS = "Interfaces.C.Strings"
_PREFIXES_BY_SIZE_OF_UNIT = {2: "Wide_", 4: "Wide_Wide_"}
_PRINTABLE = range(ord(" "), ord("~") + 1)


def string_object(name: str, value: bytes | WideString, marks: Marks) -> Object:
    if isinstance(value, bytes):
        prefix = ""
        literal = literals.string(value, marks.entity("Standard", "Character"))
    else:
        prefix = _PREFIXES_BY_SIZE_OF_UNIT[value.unit.size]
        literal = literals.wide_string(value.units, marks.entity("Standard", f"{prefix}Character"))
    mark = marks.entity("Standard", f"{prefix}String")
    return Object(name=name, type=f"aliased constant {mark}", value=literal)


def conversion_from(source: str, target: str, package: Package) -> str:
    """The name of the unchecked conversion between the types with these marks."""
    package.withs.add("Ada.Unchecked_Conversion")
    generic = f"Ada.Unchecked_Conversion ({source}, {target})"
    return _hoisted(
        package, generic, f"To_{simple_name(target)}", lambda name: Instance(name=name, generic=generic)
    )


def _hoisted(package: Package, meaning: object, wanted_name: str, declare: Callable[[str], Item]) -> str:
    """The name of the package's one declaration with that meaning."""
    key = ("for constants", meaning)
    if key not in package.hoisted:
        name = package.scope.claim(wanted_name)
        package.items.append(declare(name))
        package.hoisted[key] = name
    return package.hoisted[key]


class Aggregates:
    """For the constant `owner`, after which the declarations that it needs are named."""

    def __init__(self, layer: AdaLayer, package: Package, owner: str) -> None:
        self._layer = layer
        self._model = layer.model
        self._package = package
        self._marks = Marks(layer, package)
        self._owner = owner

    def of(self, value: Value | None, ctype: CType, home: Package) -> str:
        """`home` is the package in which `ctype` is written, and which has the types hoisted for it."""
        assert value is not None
        while isinstance(ctype, Ref) and isinstance(value, tuple):
            declaration = self._model.declarations[ctype]
            if isinstance(declaration, Record):
                return self._record(value, declaration)
            assert isinstance(declaration, Typedef)
            if not declaration.align:  # Users of a realigned type take the plain one.
                home = self._package_of(ctype)
            ctype = declaration.type
        if isinstance(value, tuple):
            return self._array(value, element_type(ctype), home, is_complex=isinstance(ctype, Complex))
        if scalar := self._model.scalar(ctype):
            return self._number(value, scalar)
        return self._pointer(value, ctype, home)

    def _package_of(self, ref: Ref) -> Package:
        unit, _ = self._layer.places[ref]
        return self._layer.packages[unit]

    def _record(self, parts: Aggregate, record: Record) -> str:
        home = self._package_of(record.ref)
        associations = []
        for position, (index, name) in enumerate(self._layer.component_names(record).items()):
            field = record.fields[index]
            part = parts[index]
            if part is None:
                continue
            if record.union:
                associations.append(str(position))  # The discriminant, which chooses the member.
            if self._model.storage(field.type).size == 0:
                text = self._empty(field.type)
            elif field.bit_width is not None:
                text = self._bit_field(part, field.type)
            else:
                text = self.of(part, field.type, home)
            associations.append(literals.association(name, text))
        return literals.aggregate(associations or ["null record"])

    def _array(self, parts: Aggregate, element: CType, home: Package, is_complex: bool) -> str:
        values = [self.of(part, element, home) for part in parts]
        if is_complex:
            return literals.aggregate([f"Re => {values[0]}", f"Im => {values[1]}"])
        last = values[-1]
        ends_in_repeats = len(values) == 1 or values[-3:] == [last] * 3
        if ends_in_repeats:
            while values and values[-1] == last:
                values.pop()
            values.append(literals.association("others", last))
        return literals.aggregate(values)

    def _empty(self, ctype: CType) -> str:
        """For a type with no size. GNAT would call a plain `<>` uninitialized."""
        resolved = self._model.resolve(ctype)
        if isinstance(resolved, Array):
            is_nested = isinstance(resolved.element, Array)
            return f"(others => {self._empty(resolved.element) if is_nested else '<>'})"
        record = self._model.record(resolved)
        if record and not record.fields:
            return "(null record)"
        return "(others => <>)"

    # Numbers

    def _number(self, value: Value, scalar: Scalar) -> str:
        if isinstance(value, float | FloatBits):
            return self._real(value, scalar)
        mark = self._marks.of(scalar)  # That also makes the type's minus sign and its literals visible.
        assert isinstance(value, int)
        if is_char(scalar):
            return f"'{chr(value)}'" if value in _PRINTABLE else f"{mark}'Val ({value % 256})"
        if scalar.kind == "bool":
            return f"{mark}'Val ({value})"
        if value < 0 and is_int128(scalar):
            return self._negative(value)
        return literals.integer(value)

    def _real(self, value: float | FloatBits, scalar: Scalar) -> str:
        if not self._layer.context.convention.ada_has(scalar):
            # Such a long double is an array of bytes. It is a plain float only if it is zero.
            storage = value.storage if isinstance(value, FloatBits) else bytes(scalar.size)
            return literals.aggregate(list(map(str, storage)))
        mark = self._marks.of(scalar)  # That also makes the type's minus sign visible.
        if isinstance(value, float):
            return literals.real(value)
        if has_literal(value.number):
            return literals.real(value.number)
        source = self._marks.entity("Interfaces", f"Unsigned_{8 * scalar.size}")
        return f"{conversion_from(source, mark, self._package)} (16#{value.bits:_X}#)"

    def _bit_field(self, value: Value, ctype: CType) -> str:
        scalar = self._model.scalar(ctype)
        assert scalar
        assert isinstance(value, int)
        if scalar.kind == "bool":
            return self._number(value, scalar)
        return self._negative(value) if value < 0 else literals.integer(value)

    def _negative(self, value: int) -> str:
        """A named number, for a type whose own minus sign is not visible here."""

        def declare(name: str) -> Item:
            return Object(name=name, type="constant", value=str(value))

        return _hoisted(self._package, value, f"minus_{-value}", declare)

    # Pointers

    def _pointer(self, value: Value, ctype: CType, home: Package) -> str:
        if value == 0:
            return self._null(ctype)
        mark = self._pointer_mark(ctype, home)
        if isinstance(value, int):
            source = self._marks.entity(C, "unsigned_long")
            return f"{conversion_from(source, mark, self._package)} ({literals.integer(value)})"
        assert isinstance(value, bytes | WideString)
        conversion = conversion_from(self._marks.address, mark, self._package)
        return f"{conversion} ({self._string(value)}'Address)"

    def _null(self, ctype: CType) -> str:
        resolved = self._model.resolve(ctype)
        elsewhere = Marks(self._layer, Package(name="", summary=""))  # So that nothing is hoisted here.
        match elsewhere.of(resolved):
            case "System.Address":
                null = self._marks.entity("System", "Null_Address")
            case "Interfaces.C.Strings.chars_ptr":
                null = self._marks.entity(_STRINGS, "Null_Ptr")
            case _:
                return "null"
        # A typedef of one of these is a derived type.
        return null if resolved is ctype else f"{self._marks.of(ctype)} ({null})"

    def _pointer_mark(self, ctype: CType, home: Package) -> str:
        """A callback, or the array that a pointer points to, is the very type that `home` has hoisted."""
        if home is self._package:
            return self._marks.named(ctype, hint=self._owner)
        access, _, name = Marks(self._layer, home).of(ctype).rpartition(" ")
        if name not in home.scope:
            return self._marks.named(ctype, hint=self._owner)
        mark = self._marks.entity(home.name, name)
        if not access:
            return mark
        anonymous = f"{access} {mark}"
        return _hoisted(self._package, anonymous, f"{name}_access", lambda own: access_type(own, anonymous))

    def _string(self, value: bytes | WideString) -> str:
        wanted = f"{self._owner}_text"
        return _hoisted(self._package, value, wanted, lambda name: string_object(name, value, self._marks))
