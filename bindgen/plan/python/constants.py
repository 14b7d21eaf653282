"""The text of a constant in Python's thin layer."""

from fractions import Fraction
from typing import NamedTuple

from bindgen.model.declarations import Constant, Enumerator, Model
from bindgen.model.types import Pointer
from bindgen.plan.python.ctypes_text import CtypesText
from bindgen.plan.python.items import value_literal


class ConstantText(NamedTuple):
    value: str
    annotation: str


def obstacle_to_constant(model: Model, constant: Constant) -> str | None:
    if isinstance(constant.value, Fraction):
        return "Python's float cannot hold this long double"
    return None


def constant_text(model: Model, constant: Constant | Enumerator, text: CtypesText) -> ConstantText:
    assert not isinstance(constant.value, Fraction)
    value = value_literal(constant.value)
    ctype = constant.type if isinstance(constant, Constant) else None
    if ctype and isinstance(model.resolve(ctype), Pointer):
        return ConstantText(f"_ct.cast({value}, {text.of(ctype)})", text.class_annotation(ctype))
    if isinstance(constant.value, bytes):
        return ConstantText(value, "_b.bytes")
    return ConstantText(value, type(constant.value).__name__)
