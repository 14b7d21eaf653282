"""C declarations, and the set of them that one parse yields."""

from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from bindgen.model.types import Array, Blob, Complex, CType, Pointer, Ref, Scalar, Signature, Vector

POINTER_SIZE = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Declaration:
    kind: ClassVar[str]
    name: str
    header: str
    deprecated: bool = False
    doc: str = ""
    ref: Ref = field(init=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "ref", Ref(self.kind, self.name))

    def used_types(self) -> tuple[CType, ...]:
        return ()


@dataclass(frozen=True, slots=True)
class Field:
    name: str  # Empty for an anonymous member and for an unnamed bit-field.
    type: CType
    bit_offset: int
    bit_width: int | None = None
    doc: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Record(Declaration):
    """A struct or union. One with no name of its own is named by its place: `struct outer.field`."""

    kind: ClassVar[str] = "record"
    union: bool
    complete: bool
    size: int = 0
    align: int = 1
    fields: tuple[Field, ...] = ()
    spelling: str | None = None  # How C code can name it, if it can.

    def used_types(self) -> tuple[CType, ...]:
        return tuple(member.type for member in self.fields)


@dataclass(frozen=True, slots=True, kw_only=True)
class Enum(Declaration):
    kind: ClassVar[str] = "enum"
    base: Scalar
    anonymous: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Enumerator(Declaration):
    kind: ClassVar[str] = "enumerator"
    value: int
    enum: Ref

    def used_types(self) -> tuple[CType, ...]:
        return (self.enum,)


@dataclass(frozen=True, slots=True, kw_only=True)
class Typedef(Declaration):
    kind: ClassVar[str] = "typedef"
    type: CType
    align: int | None = None  # Set only where it differs from the underlying type's.

    def used_types(self) -> tuple[CType, ...]:
        return (self.type,)


@dataclass(frozen=True, slots=True, kw_only=True)
class Function(Declaration):
    kind: ClassVar[str] = "function"
    signature: Signature
    param_names: tuple[str, ...]
    symbol: str | None  # None for a function that is defined in the header.
    alias_of: str | None = None
    builds: tuple[int, ...] | None = None  # If it only fills a record: the parameter for each field.

    def used_types(self) -> tuple[CType, ...]:
        return (self.signature.result, *self.signature.params)


@dataclass(frozen=True, slots=True, kw_only=True)
class Variable(Declaration):
    kind: ClassVar[str] = "variable"
    type: CType
    symbol: str
    const: bool
    volatile: bool

    def used_types(self) -> tuple[CType, ...]:
        return (self.type,)


@dataclass(frozen=True, slots=True, kw_only=True)
class Constant(Declaration):
    """A macro or a static constant. A Fraction is a long double that no double holds."""

    kind: ClassVar[str] = "constant"
    value: int | float | Fraction | bytes
    type: CType | None = None  # Set for pointers and for other names of an enumerator.
    character: bool = False

    def used_types(self) -> tuple[CType, ...]:
        return (self.type,) if self.type else ()


@dataclass(frozen=True, slots=True)
class Unbound:
    """A declaration that has no binding in any language."""

    kind: str
    name: str
    header: str
    reason: str

    @property
    def ref(self) -> Ref:
        return Ref(self.kind, self.name)


@dataclass(frozen=True, slots=True)
class Header:
    name: str  # Relative to its include folder.
    sha256: str
    entry: int | None  # The entry header that first reaches it; None for a system header.


@dataclass(frozen=True)
class Model:
    target: str
    headers: dict[str, Header]
    declarations: dict[Ref, Declaration]
    unbound: tuple[Unbound, ...]

    @cached_property
    def _behind(self) -> dict[Ref, tuple[CType, Record | None, Scalar | None]]:
        """For each named type: what is behind its typedefs, and that as a record and as a scalar."""
        behind = {}
        for ref, found in self.declarations.items():
            if isinstance(found, Typedef | Record | Enum):
                ctype: CType = ref
                while isinstance(ctype, Ref) and isinstance(found := self.declarations[ctype], Typedef):
                    ctype = found.type
                plain = found.base if isinstance(found, Enum) else ctype
                record = found if isinstance(found, Record) else None
                behind[ref] = (ctype, record, plain if isinstance(plain, Scalar) else None)
        return behind

    def resolve(self, ctype: CType) -> CType:
        """The type behind any typedefs."""
        return self._behind[ctype][0] if type(ctype) is Ref else ctype

    def record(self, ctype: CType) -> Record | None:
        return self._behind[ctype][1] if type(ctype) is Ref else None

    def scalar(self, ctype: CType) -> Scalar | None:
        """The arithmetic type (or void) behind typedefs and enums."""
        return self._behind[ctype][2] if type(ctype) is Ref else ctype if type(ctype) is Scalar else None

    def is_void(self, ctype: CType) -> bool:
        scalar = self.scalar(ctype)
        return scalar is not None and scalar.kind == "void"

    def storage(self, ctype: CType) -> tuple[int, int]:
        """Size and alignment in bytes, ignoring alignment that a typedef sets."""
        match resolved := self.resolve(ctype):
            case Scalar(size=size):
                return size, max(size, 1)
            case Array(element, length):
                size, align = self.storage(element)
                return size * (length or 0), align
            case Complex(part):
                return 2 * part.size, part.size
            case Vector(element, length, align):
                return element.size * length, align
            case Blob(size=size, align=align):
                return size, align
            case Pointer() | Signature():
                return POINTER_SIZE, POINTER_SIZE
        found = self.declarations[resolved]
        if isinstance(found, Enum):
            return self.storage(found.base)
        assert isinstance(found, Record)
        return found.size, found.align

    def enumerators(self) -> dict[Ref, list[Enumerator]]:
        grouped: dict[Ref, list[Enumerator]] = {}
        for declaration in self.declarations.values():
            if isinstance(declaration, Enumerator):
                grouped.setdefault(declaration.enum, []).append(declaration)
        return grouped
