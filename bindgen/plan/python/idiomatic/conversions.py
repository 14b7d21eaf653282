"""How one value goes from Python to C and back. `_in` is the snapshot's module _checking.py."""

from typing import NamedTuple

from bindgen.model.types import CType, Pointer, Ref, Scalar, Signature
from bindgen.plan.idiomatic.c_types import is_constant_text, is_handle
from bindgen.plan.python.idiomatic.layer import IdiomaticPython
from bindgen.plan.python.items import Module

UNCHANGED = "{}"


class Conversion(NamedTuple):
    """In the two expressions, `{}` stands for the value."""

    accepted: str  # The annotation of a parameter.
    to_c: str
    returned: str  # The annotation of a result.
    from_c: str = UNCHANGED


class Conversions:
    """For the functions of one module. A `label` is the literal that names a parameter in an exception."""

    def __init__(self, layer: IdiomaticPython, module: Module) -> None:
        self._layer = layer
        self._model = layer.model
        self._module = module
        self.text = layer.ctypes_text(module)

    def of_value(self, ctype: CType, stored: CType, label: str) -> Conversion:
        """`stored` is what C has, where a rule has made it `ctype`."""
        if isinstance(stored, Ref) and self._layer.context.decisions.get(stored, "address"):
            return self.of_address(stored, label)
        if scalar := self._model.scalar(ctype):
            return self._of_scalar(ctype, scalar, label)
        resolved = self._model.resolve(ctype)
        if isinstance(resolved, Pointer):
            return self._of_pointer(ctype, resolved, stored, label)
        annotation = self.text.value_annotation(ctype)
        to_c = f"_in.record({{}}, {self.text.of(ctype)}, {label})"
        return Conversion(accepted=annotation, to_c=to_c, returned=annotation)

    def of_address(
        self, stored: CType, label: str, is_written: bool = False, size: str | None = None
    ) -> Conversion:
        arguments = ["{}", label]
        if is_written:
            arguments.append("write=True")
        if size:
            arguments.append(f"size={size}")
        to_c = f"_in.address({', '.join(arguments)})"
        resolved = self._model.resolve(stored)
        if isinstance(resolved, Pointer) and not self.text.is_void_pointer(resolved):
            to_c = f"_ct.cast({to_c}, {self.text.of(stored)})"
        return Conversion(accepted="_in.Memory", to_c=to_c, returned="int", from_c="_in.number({})")

    def _of_scalar(self, ctype: CType, scalar: Scalar, label: str) -> Conversion:
        if scalar.kind not in ("signed", "unsigned"):
            annotation = self.text.value_annotation(ctype)
            return Conversion(accepted=annotation, to_c=UNCHANGED, returned=annotation)
        to_c = f"_in.integer({{}}, {8 * scalar.size}, {scalar.signed}, {label})"
        enum = self._layer.enum_class(ctype, self._module)
        if not enum:
            return Conversion(accepted="int", to_c=to_c, returned="int")
        return Conversion(accepted=f"{enum} | int", to_c=to_c, returned=enum, from_c=f"{enum}({{}})")

    def _of_pointer(self, ctype: CType, pointer: Pointer, stored: CType, label: str) -> Conversion:
        own_class = self.text.class_annotation(ctype)
        if is_handle(self._model, pointer):
            to_c = f"_in.handle({{}}, {self.text.of(ctype)}, {label})"
            return Conversion(accepted=f"{own_class} | int | None", to_c=to_c, returned=own_class)
        target = self._model.resolve(pointer.target)
        if isinstance(target, Signature) and self.text.is_callable(target):
            accepted = f"{self._callable_annotation(target)} | _rt.FunctionPointer"
            to_c = f"_in.callback({{}}, {self.text.of(ctype)})"
            return Conversion(accepted=accepted, to_c=to_c, returned=own_class)
        if is_constant_text(self._model, pointer):
            to_c = f"_in.string({{}}, {label})"
            return Conversion(accepted="_in.Text", to_c=to_c, returned="_b.str", from_c="_in.decoded({})")
        return self.of_address(stored, label)

    def _callable_annotation(self, signature: Signature) -> str:
        parameters = ", ".join(self.text.value_annotation(ctype) for ctype in signature.params)
        if self._model.is_void(signature.result):
            result = "_b.object"  # Whatever it returns is dropped.
        else:
            result = self.text.value_annotation(signature.result)
        return f"_t.Callable[[{parameters}], {result}]"
