"""The types in a probe as the model's, and what C's conversions make of them."""

from bindgen.model.declarations import Enum, Enumerator, Typedef
from bindgen.model.types import Array, CType, Pointer, Ref, Scalar, Signature, references
from bindgen.parse import libclang as clang
from bindgen.parse.later_types import read_again
from bindgen.parse.leaf_types import qualifiers_of
from bindgen.parse.type_reader import TypeReader

INT = Scalar("int", "signed", size=4, signed=True)
UNSIGNED = Scalar("unsigned int", "unsigned", size=4)
LONG = Scalar("long", "signed", size=8, signed=True)
DOUBLE = Scalar("double", "float", size=8, signed=True)
BOOL = Scalar("_Bool", "bool", size=1)


class ProbeTypes:
    def __init__(self, types: TypeReader) -> None:
        self._types = types

    def of_value(self, ctype: clang.Type) -> CType | None:
        """As an argument or a result, for which an array or a function is a pointer.

        None if the type is not known yet, or if C outside the header cannot name it.
        """
        written = self._read(ctype)
        if written is None:
            return None
        resolved = self.resolve(written)
        if isinstance(resolved, Array):
            return Pointer(resolved.element, qualifiers_of(ctype))
        if isinstance(resolved, Signature):
            return Pointer(written)
        return written

    def signature(self, function: clang.Type) -> Signature | None:
        written = self._read(function)
        resolved = self.resolve(written) if written else None
        return resolved if isinstance(resolved, Signature) else None

    def _read(self, ctype: clang.Type) -> CType | None:
        found = read_again(self._types, ctype)
        if found is None or any("." in ref.name for ref, _is_by_value in references(found)):
            return None  # The model names such a type after the place where it stands.
        return found

    def enum_of(self, name: str) -> CType | None:
        """If that is an enumerator of an enum with a name."""
        enumerator = self._types.declarations.get(Ref("enumerator", name))
        if not isinstance(enumerator, Enumerator):
            return None
        enum = self._types.declarations[enumerator.enum]
        return None if isinstance(enum, Enum) and enum.anonymous else enum.ref

    # Questions about the model's types

    def resolve(self, ctype: CType) -> CType:
        """The type behind any typedefs."""
        while isinstance(ctype, Ref):
            declaration = self._types.declarations.get(ctype)
            if not isinstance(declaration, Typedef):
                break
            ctype = declaration.type
        return ctype

    def scalar(self, ctype: CType | None) -> Scalar | None:
        """The arithmetic type (or void) behind typedefs and enums."""
        resolved = self.resolve(ctype) if ctype else None
        if isinstance(resolved, Ref):
            declaration = self._types.declarations.get(resolved)
            return declaration.base if isinstance(declaration, Enum) else None
        return resolved if isinstance(resolved, Scalar) else None

    def pointer(self, ctype: CType | None) -> Pointer | None:
        resolved = self.resolve(ctype) if ctype else None
        return resolved if isinstance(resolved, Pointer) else None

    def is_void(self, ctype: CType | None) -> bool:
        scalar = self.scalar(ctype)
        return scalar is not None and scalar.kind == "void"

    def is_integer(self, ctype: CType | None) -> bool:
        scalar = self.scalar(ctype)
        return scalar is not None and scalar.kind not in ("void", "float")

    def is_floating(self, ctype: CType | None) -> bool:
        scalar = self.scalar(ctype)
        return scalar is not None and scalar.kind == "float"

    def promoted(self, ctype: CType) -> CType:
        """The type in which a value of this one is worked with: at least an int, or a double."""
        scalar = self.scalar(ctype)
        if scalar is None:
            return ctype
        least = DOUBLE if scalar.kind == "float" else INT
        return least if scalar.size < least.size else ctype

    def without_names(self, ctype: CType) -> object:
        """Equal for types that hold the same values: `long` and `long long`, or a typedef and its type."""
        if scalar := self.scalar(ctype):
            return (scalar.kind in ("float", "bool"), scalar.size, scalar.signed)
        if pointer := self.pointer(ctype):
            return ("pointer", self.without_names(pointer.target))
        resolved = self.resolve(ctype)
        if isinstance(resolved, Signature):
            return tuple(map(self.without_names, (resolved.result, *resolved.params)))
        return resolved
