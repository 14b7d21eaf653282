"""The definition of a constant in Python, in either layer."""

import math
import struct
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bindgen.model.declarations import Constant, Declaration, Enumerator, Model, Record
from bindgen.model.types import Complex, CType, Pointer, Ref
from bindgen.model.values import Aggregate, FloatBits, Value, WideString, element_type, is_zero
from bindgen.plan.python.ctypes_text import CtypesText, scalar_class
from bindgen.plan.python.items import Assignment, text_literal, value_literal
from bindgen.plan.python.records import FieldNames
from bindgen.plan.special_types import is_char


class ConstantItems(NamedTuple):
    definition: Assignment
    stub: Assignment


def is_made_at_each_use(declaration: Declaration) -> bool:
    """Then the module's `__getattr__` gives it, and warns if it is deprecated."""
    return isinstance(declaration, Constant) and isinstance(declaration.value, tuple | FloatBits)


def constant_items(
    model: Model,
    constant: Constant | Enumerator,
    name: str,
    text: CtypesText,
    fields: Mapping[Ref, FieldNames],
) -> ConstantItems:
    value = _expression(model, constant, text, fields)
    stub = Assignment(name=name, annotation=f"_t.Final[{_annotation(model, constant, text)}]")
    if not is_made_at_each_use(constant):
        return ConstantItems(Assignment(name=name, value=value, doc=constant.doc), stub)
    arguments = [text_literal(name), value]
    if constant.deprecated:
        arguments.append("deprecated=True")
    statement = f"_library.attribute({', '.join(arguments)})"
    return ConstantItems(Assignment(name="", value=statement, doc=constant.doc), stub)


def forwarding_items(
    model: Model, constant: Declaration, name: str, thin_name: str, text: CtypesText
) -> list[Assignment]:
    """The idiomatic layer's name for a constant that is made at each use."""
    assert isinstance(constant, Constant)
    forwarding = f"_rt.forward(_b.globals(), {text_literal(name)}, lambda: {thin_name})"
    return [
        Assignment(name=name, annotation=_annotation(model, constant, text)),
        Assignment(name="", value=forwarding),
    ]


def _expression(
    model: Model, constant: Constant | Enumerator, text: CtypesText, fields: Mapping[Ref, FieldNames]
) -> str:
    value = constant.value
    ctype = constant.type if isinstance(constant, Constant) else None
    if isinstance(value, tuple):
        assert ctype
        return f"_rt.copies({text.of(ctype)}, {_Parts(model, fields).of(value, ctype)})"
    if isinstance(value, FloatBits):
        return _long_double(value)
    if isinstance(value, WideString):
        return _wide_string(value)
    if ctype and isinstance(model.resolve(ctype), Pointer):
        maker = "_rt.pointer_constant" if isinstance(value, int) else "_ct.cast"
        return f"{maker}({value_literal(value)}, {text.of(ctype)})"
    if isinstance(value, float) and math.isnan(value):
        return _not_a_number(value)
    return value_literal(value)


def _annotation(model: Model, constant: Constant | Enumerator, text: CtypesText) -> str:
    value = constant.value
    ctype = constant.type if isinstance(constant, Constant) else None
    resolved = model.resolve(ctype) if ctype else None
    if isinstance(value, int) and isinstance(resolved, Pointer) and text.is_void_pointer(resolved):
        return "_rt.VoidPointerConstant"
    if ctype and (isinstance(value, tuple) or isinstance(resolved, Pointer)):
        return text.class_annotation(ctype)
    if isinstance(value, FloatBits):
        return "_rt.Fraction"
    if isinstance(value, WideString):
        return "_rt.WideString"
    if isinstance(value, bytes):
        return "_b.bytes"
    return type(value).__name__


def _not_a_number(value: float) -> str:
    """Only its storage tells a NaN's sign and payload."""
    storage = struct.pack("<d", value)
    if storage == struct.pack("<d", math.nan):
        return value_literal(value)
    return f"_ct.c_double.from_buffer_copy({value_literal(storage)}).value"


def _long_double(value: FloatBits) -> str:
    assert isinstance(value.number, Fraction)
    mantissa, exponent = value.mantissa_and_exponent()
    arguments = [hex(mantissa), str(exponent)]
    if value.type.name == "long double":
        arguments.append(text_literal(value.storage.hex()))
    return f"_rt.long_double({', '.join(arguments)})"


def _wide_string(value: WideString) -> str:
    return f"_rt.wide_string({text_literal(value.text())}, {scalar_class(value.unit)})"


class _Parts:
    """An aggregate as `copies` in _constants.py takes it."""

    def __init__(self, model: Model, fields: Mapping[Ref, FieldNames]) -> None:
        self._model = model
        self._fields = fields

    def of(self, value: Value, ctype: CType) -> str:
        if isinstance(value, tuple):
            return self._aggregate(value, ctype)
        if isinstance(value, WideString):
            return _wide_string(value)
        if isinstance(value, FloatBits):
            return value_literal(value.storage)
        if isinstance(value, int) and is_char(self._model.resolve(ctype)):
            return value_literal(bytes([value % 256]))
        return value_literal(value)

    def _aggregate(self, parts: Aggregate, ctype: CType) -> str:
        if record := self._model.record(ctype):
            return self._record(parts, record)
        resolved = self._model.resolve(ctype)
        element = element_type(resolved)
        values = [part for part in parts if part is not None]
        if isinstance(resolved, Complex):
            real, imaginary = (self.of(value, element) for value in values)
            return f'{{"real": {real}, "imag": {imaginary}}}'
        while values and is_zero(values[-1]):
            values.pop()
        if is_char(self._model.resolve(element)):
            return value_literal(bytes(value % 256 for value in values if isinstance(value, int)))
        return f"[{', '.join(self.of(value, element) for value in values)}]"

    def _record(self, parts: Aggregate, record: Record) -> str:
        names = self._fields[record.ref]
        members = []
        for index, (field, part) in enumerate(zip(record.fields, parts, strict=True)):
            if part is None or self._model.storage(field.type).size == 0:
                continue
            is_bit_field = field.bit_width is not None
            text = str(part) if is_bit_field else self.of(part, field.type)
            members.append(f"{text_literal(names[(index,)])}: {text}")
        return f"{{{', '.join(members)}}}"
