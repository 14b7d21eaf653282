"""How one value goes from Python to C and back. `_in` and `_mem` are _checking.py and _memory.py."""

from typing import NamedTuple

from bindgen.model.types import CType, Pointer, Ref, Scalar, Signature
from bindgen.plan.idiomatic.c_types import is_constant_text, is_handle
from bindgen.plan.python.binary import annotation_at
from bindgen.plan.python.callback_words import obstacle_to_callback
from bindgen.plan.python.idiomatic.layer import IdiomaticPython
from bindgen.plan.python.items import Module

UNCHANGED = "{}"
ANY_MEMORY = "_mem.Memory"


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

    def of_char_array(self, ctype: CType, label: str, is_binary: bool) -> Conversion:
        option = ", is_binary=True" if is_binary else ""
        to_c = f"_rt.char_array({{}}, {self.text.of(ctype)}, {label}{option})"
        return Conversion(accepted="_b.bytes", to_c=to_c, returned="_b.bytes")

    def of_address(self, stored: CType, label: str) -> Conversion:
        """Of which nothing is demanded."""
        to_c = self.as_pointer(f"_mem.address({{}}, {label})", stored)
        return Conversion(accepted=ANY_MEMORY, to_c=to_c, returned="int", from_c="_mem.number({})")

    def null(self, ctype: CType) -> str:
        """For a parameter. ctypes takes None for every pointer but that to a function."""
        pointer = self._model.resolve(ctype)
        target = self._model.resolve(pointer.target) if isinstance(pointer, Pointer) else None
        if isinstance(target, Signature) and self.text.is_callable(target):
            return f"{self.text.of(ctype)}()"
        return "None"

    def as_pointer(self, address: str, stored: CType) -> str:
        """A value of the C type, from an expression that gives an int."""
        resolved = self._model.resolve(stored)
        if isinstance(resolved, Pointer) and not self.text.is_void_pointer(resolved):
            return f"_ct.cast({address}, {self.text.of(stored)})"
        return address

    def as_argument(self, address: str, stored: CType) -> str:
        """The same for a parameter, which takes what it points to as well. A cast is far slower."""
        resolved = self._model.resolve(stored)
        if isinstance(resolved, Pointer) and self._is_plain_object(resolved.target):
            return f"{self.text.of(resolved.target)}.from_address({address})"
        return self.as_pointer(address, stored)

    def _is_plain_object(self, ctype: CType) -> bool:
        """Pointers to bytes have ways of their own to take arguments."""
        if record := self._model.record(ctype):
            return record.complete
        scalar = self._model.scalar(ctype)
        return scalar is not None and scalar.size > 1

    def _of_scalar(self, ctype: CType, scalar: Scalar, label: str) -> Conversion:
        if scalar.kind not in ("signed", "unsigned"):
            annotation = self.text.value_annotation(ctype)
            return Conversion(accepted=annotation, to_c=UNCHANGED, returned=annotation)
        check = "int" if scalar.signed else "uint"
        to_c = f"_in.{check}{8 * scalar.size}({{}}, {label})"
        enum = self._layer.enum_class(ctype, self._module)
        if not enum:
            return Conversion(accepted="int", to_c=to_c, returned="int")
        return Conversion(
            accepted=f"{enum} | int", to_c=to_c, returned=enum, from_c=f"_in.member({enum}, {{}})"
        )

    def _of_pointer(self, ctype: CType, pointer: Pointer, stored: CType, label: str) -> Conversion:
        own_class = self.text.class_annotation(ctype)
        if is_handle(self._model, pointer) and self._is_stream(pointer):
            to_c = f"_in.stream({{}}, {self.text.of(ctype)}, {label})"
            return Conversion(
                accepted=f"{own_class} | _in.Stream | int | None", to_c=to_c, returned=own_class
            )
        if is_handle(self._model, pointer):
            to_c = f"_in.handle({{}}, {self.text.of(ctype)}, {label})"
            return Conversion(accepted=f"{own_class} | int | None", to_c=to_c, returned=own_class)
        target = self._model.resolve(pointer.target)
        if isinstance(target, Signature) and self.text.is_callable(target):
            accepted = f"{self._callable_annotation(target)} | _rt.FunctionPointer"
            to_c = f"_in.callback({{}}, {self.text.of(ctype)})"
            return Conversion(accepted=accepted, to_c=to_c, returned=own_class)
        if isinstance(target, Signature) and not obstacle_to_callback(self._layer.context, target):
            address = self.of_address(stored, label)
            held = f"_in.callback_or_address({{}}, {self.text.of(ctype)})"
            accepted = f"{self._callable_annotation(target)} | {ANY_MEMORY}"
            return address._replace(accepted=accepted, to_c=address.to_c.format(held))
        if is_constant_text(self._model, pointer):
            to_c = f"_in.string({{}}, {label})"
            from_c = '({} or b"").decode("utf-8", "replace")'  # As _in.decoded, without the cost of a call.
            return Conversion(accepted="_in.Text", to_c=to_c, returned="_b.str", from_c=from_c)
        return self.of_address(stored, label)

    def _is_stream(self, handle: Pointer) -> bool:
        record = self._model.record(handle.target)
        return record is not None and bool(self._layer.context.decisions.get(record.ref, "stream"))

    def _callable_annotation(self, signature: Signature) -> str:
        parameters = ", ".join(
            annotation_at(self._model, signature, position) or self.text.value_annotation(ctype)
            for position, ctype in enumerate(signature.params)
        )
        if self._model.is_void(signature.result):
            result = "_b.object"  # Whatever it returns is dropped.
        else:
            result = self.text.value_annotation(signature.result)
        return f"_t.Callable[[{parameters}], {result}]"
