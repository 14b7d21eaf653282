"""The ctypes expression for a C type, and the annotations that describe it to a type checker."""

from collections.abc import Callable

from bindgen.model.declarations import Typedef
from bindgen.model.types import VA_LIST, Array, Blob, Complex, CType, Pointer, Ref, Scalar, Signature, Vector
from bindgen.plan.context import Context

_SPECIAL = {
    "_Bool": "_ct.c_bool",
    "signed char": "_ct.c_byte",
    "unsigned char": "_ct.c_ubyte",
    "__int128": "_rt.Int128",
    "unsigned __int128": "_rt.UInt128",
}
_COMPLEX = {4: "_rt.ComplexFloat", 8: "_rt.ComplexDouble", 16: "_rt.ComplexLongDouble"}
_VALUES = {"bool": "_b.bool", "char": "_b.bytes", "float": "float", "void": "None"}


def scalar_class(scalar: Scalar) -> str:
    return _SPECIAL.get(scalar.name) or "_ct.c_" + scalar.name.replace("unsigned ", "u").replace(" ", "")


class CtypesText:
    def __init__(self, context: Context, name_of: Callable[[Ref], str]) -> None:
        self._model = context.model
        self._convention = context.convention
        self._name_of = name_of

    def _plain(self, ctype: CType) -> CType:
        """A realigned typedef is a class of its own, whose values ctypes would not convert."""
        while (
            isinstance(ctype, Ref)
            and isinstance(found := self._model.declarations[ctype], Typedef)
            and found.align
        ):
            ctype = found.type
        return ctype

    def is_callable(self, signature: Signature) -> bool:
        parts = (signature.result, *signature.params)
        complete = all(record.complete for part in parts if (record := self._model.record(part)))
        return complete and self._convention.python_can_call(signature, with_carriers=False)

    def of(self, ctype: CType) -> str:
        match ctype := self._plain(ctype):
            case Scalar():
                return "None" if ctype.kind == "void" else scalar_class(ctype)
            case Ref():
                return self._name_of(ctype)
            case Pointer():
                return self._pointer(ctype)
            case Array(element, length):
                return f"{self.of(element)} * {length or 0}"
            case Signature(result, params):
                if not self.is_callable(ctype):
                    return "_ct.c_void_p"
                parts = [self._callback_result(result), *map(self.parameter, params)]
                return f"_ct.CFUNCTYPE({', '.join(parts)})"
            case Complex(part):
                return _COMPLEX[part.size]
            case Vector(element, length, align):
                return f"_rt.aligned_array({scalar_class(element)}, {length}, {align})"
        return f"_rt.aligned_array(_ct.c_ubyte, {ctype.size}, {ctype.align})"

    def _pointer(self, pointer: Pointer) -> str:
        target = self._model.resolve(pointer.target)
        if isinstance(target, Signature):
            return self.of(pointer.target)
        if isinstance(target, Scalar) and target.kind == "void":
            return "_ct.c_void_p"
        if isinstance(target, Scalar) and target.kind == "char" and pointer.const:
            return "_ct.c_char_p"
        return f"_ct.POINTER({self.of(pointer.target)})"

    def _callback_result(self, ctype: CType) -> str:
        """ctypes lets a Python callback return only simple types."""
        resolved = self._model.resolve(ctype)
        if not isinstance(resolved, Pointer):
            return self.of(ctype)
        target = self._model.resolve(resolved.target)
        if isinstance(target, Signature) and self.is_callable(target):
            return f"_rt.returned_function({self.of(ctype)})"
        return "_ct.c_char_p" if self._pointer(resolved) == "_ct.c_char_p" else "_ct.c_void_p"

    def parameter(self, ctype: CType) -> str:
        resolved = self._model.resolve(ctype)
        return "_ct.c_void_p" if isinstance(resolved, Blob) and resolved.name == VA_LIST else self.of(ctype)

    def class_annotation(self, ctype: CType) -> str:
        """The ctypes class itself."""
        match ctype := self._plain(ctype):
            case Ref():
                return "None" if self._model.is_void(ctype) else self._name_of(ctype)
            case Pointer(target) if self._pointer(ctype).startswith("_ct.POINTER("):
                return f"_ct._Pointer[{self.class_annotation(target)}]"
            case Pointer(target) if isinstance(self._model.resolve(target), Signature):
                return self.class_annotation(target)
            case Signature():
                return "_rt.Callback" if self.is_callable(ctype) else "_ct.c_void_p"
            case Array(element) | Vector(element):
                return f"_ct.Array[{self.class_annotation(element)}]"
            case Blob():
                return "_ct.Array[_ct.c_ubyte]"
        return self.of(ctype)

    def value_annotation(self, ctype: CType) -> str:
        """What reading a field or a result gives."""
        resolved = self._model.resolve(ctype)
        if scalar := self._model.scalar(resolved):
            return _VALUES.get(scalar.kind, "int")
        if (
            isinstance(resolved, Array)
            and (element := self._model.scalar(resolved.element))
            and element.kind == "char"
        ):
            return "_b.bytes"
        simple = {"_ct.c_void_p": "int | None", "_ct.c_char_p": "_b.bytes | None"}
        return simple.get(self.class_annotation(resolved)) or self.class_annotation(ctype)

    def accepted_annotation(self, ctype: CType) -> str:
        """What a parameter takes."""
        resolved = self._model.resolve(ctype)
        if scalar := self._model.scalar(resolved):
            return f"{_VALUES.get(scalar.kind, 'int')} | {scalar_class(scalar)}"
        own = self.class_annotation(resolved)
        if own == "_ct.c_void_p" or isinstance(resolved, Blob):
            return "_rt.VoidPointer"
        if not isinstance(resolved, Pointer):
            return self.class_annotation(ctype) + " | _b.complex" * isinstance(resolved, Complex)
        if own in ("_ct.c_char_p", "_ct._Pointer[_ct.c_char]"):
            return "_rt.Text"
        if own.startswith("_ct._Pointer["):
            return f"_rt.PointerTo[{self.class_annotation(resolved.target)}]"
        return "_rt.FunctionPointer"
