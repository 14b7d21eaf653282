"""The declaration of a constant, in either layer."""

from __future__ import annotations

import math
import struct
from fractions import Fraction
from typing import TYPE_CHECKING

from bindgen.model.declarations import Constant
from bindgen.model.types import Pointer
from bindgen.plan.ada import literals
from bindgen.plan.ada.items import Instance, Item, Object, Package
from bindgen.plan.ada.marks import C, Marks, simple_name

if TYPE_CHECKING:
    from bindgen.plan.ada.layer import AdaLayer


def constant_item(layer: AdaLayer, constant: Constant, name: str, package: Package) -> Item:
    value = constant.value
    if isinstance(value, bytes):
        return _string_constant(layer, name, value, package)
    if isinstance(value, float | Fraction):
        return _real_constant(layer, name, value, package)
    if constant.character:
        mark = Marks(layer, package).entity("Standard", "Character")
        return Object(name=name, type=f"aliased constant {mark}", value=f"'{chr(value)}'")
    if constant.type is None:
        return named_number(name, value)
    if isinstance(layer.model.resolve(constant.type), Pointer):
        mark = Marks(layer, package).named(constant.type, hint=name)
        return _constant_from_bits(layer, name, mark, value, package)
    return layer.enum_constant(name, constant.type, value, package)


def _string_constant(layer: AdaLayer, name: str, value: bytes, package: Package) -> Item:
    marks = Marks(layer, package)
    literal = literals.string(value, character_type=marks.entity("Standard", "Character"))
    return Object(name=name, type=f"aliased constant {marks.entity('Standard', 'String')}", value=literal)


def _real_constant(layer: AdaLayer, name: str, value: float | Fraction, package: Package) -> Item:
    if isinstance(value, float) and not _has_literal(value):
        bits = int.from_bytes(struct.pack("<d", value), "little")
        return _constant_from_bits(layer, name, Marks(layer, package).entity(C, "double"), bits, package)
    return Object(name=name, type="constant", value=literals.real(value))


def _constant_from_bits(layer: AdaLayer, name: str, mark: str, bits: int, package: Package) -> Item:
    """No literal denotes a sentinel pointer, an infinity or a negative zero."""
    conversion = _conversion_from_bits(layer, mark, package)
    return Object(name=name, type=f"constant {mark}", value=f"{conversion} ({literals.integer(bits)})")


def _conversion_from_bits(layer: AdaLayer, mark: str, package: Package) -> str:
    """The name of the function, which a package declares once for each type."""
    key = ("conversion", mark)
    if key not in package.hoisted:
        package.withs.add("Ada.Unchecked_Conversion")
        source = Marks(layer, package).entity(C, "unsigned_long")
        name = package.scope.claim(f"To_{simple_name(mark)}")
        package.items.append(Instance(name=name, generic=f"Ada.Unchecked_Conversion ({source}, {mark})"))
        package.hoisted[key] = name
    return package.hoisted[key]


def named_number(name: str, value: int) -> Item:
    """A constant without a type, which fits any integer type."""
    return Object(name=name, type="constant", value=literals.integer(value))


def _has_literal(value: float) -> bool:
    is_negative_zero = value == 0 and math.copysign(1, value) < 0
    return math.isfinite(value) and not is_negative_zero
