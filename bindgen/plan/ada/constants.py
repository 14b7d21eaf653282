"""The declaration of a constant, in either layer."""

from __future__ import annotations

import struct
from fractions import Fraction
from typing import TYPE_CHECKING

from bindgen.model.declarations import Constant, Model
from bindgen.model.types import CType, Pointer
from bindgen.model.values import Aggregate, FloatBits, WideString, has_literal
from bindgen.plan.ada import literals
from bindgen.plan.ada.aggregates import Aggregates, conversion_from, string_object
from bindgen.plan.ada.items import Item, Object, Package
from bindgen.plan.ada.marks import C, Marks

if TYPE_CHECKING:
    from bindgen.plan.ada.layer import AdaLayer


def constant_item(layer: AdaLayer, constant: Constant, name: str, package: Package) -> Item:
    value = constant.value
    marks = Marks(layer, package)
    if isinstance(value, tuple):
        assert constant.type
        return _aggregate_constant(layer, name, value, constant.type, package)
    if isinstance(value, bytes | WideString):
        return string_object(name, value, marks)
    if isinstance(value, FloatBits):
        return _real_constant(layer, name, value.number, package)
    if isinstance(value, float):
        return _real_constant(layer, name, value, package)
    if constant.character:
        mark = marks.entity("Standard", "Character")
        return Object(name=name, type=f"aliased constant {mark}", value=f"'{chr(value)}'")
    if constant.type is None:
        return named_number(name, value)
    if isinstance(layer.model.resolve(constant.type), Pointer):
        return _constant_from_bits(layer, name, marks.named(constant.type, hint=name), value, package)
    return layer.enum_constant(name, constant.type, value, package)


def _aggregate_constant(layer: AdaLayer, name: str, parts: Aggregate, ctype: CType, package: Package) -> Item:
    mark = Marks(layer, package).named(ctype, hint=name)
    aggregate = Aggregates(layer, package, owner=name).of(parts, ctype, home=package)
    declared = Object(name=name, type=f"aliased constant {mark}", value=literals.as_initial_value(aggregate))
    if not _fills_part_of_union(layer.model, parts, ctype):
        return declared
    # Where GNAT can see which member was given, a copy of the constant gets only that member's bytes.
    declared.name = package.scope.claim(f"{name}_value")
    package.items.append(declared)
    return _laid_over(declared.name, name, mark)


def _fills_part_of_union(model: Model, parts: Aggregate, ctype: CType) -> bool:
    record = model.record(ctype)
    if not record or not record.union:
        return False
    [member] = [field for field, part in zip(record.fields, parts, strict=True) if part is not None]
    return member.bit_width is not None or model.storage(member.type).size < record.size


def _laid_over(other: str, name: str, mark: str) -> Item:
    """With an address, it imports no symbol."""
    aspects = ["Import", f"Address => {other}'Address"]
    return Object(name=name, type=f"aliased constant {mark}", aspects=aspects)


def view_of_thin_constant(
    layer: AdaLayer, constant: Constant, name: str, package: Package, thin_place: tuple[str, str]
) -> Item:
    """An aggregate in the idiomatic layer, whose types have the layouts of the thin one's.

    It is laid over the thin layer's object. It could not always be written out again, since C lets an enum
    hold a value for which Ada's enumeration has no literal.
    """
    assert constant.type
    marks = Marks(layer, package)
    return _laid_over(marks.entity(*thin_place), name, marks.named(constant.type, hint=name))


def _real_constant(layer: AdaLayer, name: str, value: float | Fraction, package: Package) -> Item:
    if not has_literal(value):
        bits = int.from_bytes(struct.pack("<d", value), "little")
        return _constant_from_bits(layer, name, Marks(layer, package).entity(C, "double"), bits, package)
    return Object(name=name, type="constant", value=literals.real(value))


def _constant_from_bits(layer: AdaLayer, name: str, mark: str, bits: int, package: Package) -> Item:
    """No literal denotes a sentinel pointer, an infinity or a negative zero."""
    conversion = conversion_from(Marks(layer, package).entity(C, "unsigned_long"), mark, package)
    return Object(name=name, type=f"constant {mark}", value=f"{conversion} ({literals.integer(bits)})")


def named_number(name: str, value: int) -> Item:
    """A constant without a type, which fits any integer type."""
    return Object(name=name, type="constant", value=literals.integer(value))
