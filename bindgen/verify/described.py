"""Types as a compiler, or ctypes, describes them. C's and the bindings' have the same form, so they compare.

They are apart from `model.types` on purpose: nothing here comes from the parser that made the bindings.
Typedefs are gone, and a type that occurs twice is one object.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias, assert_never

POINTER_BYTES = 8
C_CONVENTION = "C"
VA_LIST = "__builtin_va_list"


@dataclass(eq=False)
class Void:
    pass


@dataclass(eq=False)
class Number:
    kind: str  # bool, char, signed, unsigned, float, or Ada's enumeration.
    size: int
    values: tuple[int, ...] = ()  # Of an enum.
    limits: tuple[int, int] | None = None  # Of an Ada subtype that lacks some values of its size.
    names: tuple[str, ...] = ()  # In Ada: its own, and then those of the types that it comes from.
    is_bit_field: bool = False  # gcc gives its value a type that has just its bits.


@dataclass(eq=False)
class Pointer:
    target: Type  # Void for a bare address.
    is_const: bool = False
    is_const_optional: bool = False  # It is hidden in a typedef, or is that of a string literal.
    is_realigned: bool = False  # A typedef sets the alignment of its target.
    is_anonymous: bool = False  # Ada's `access T`.


@dataclass(eq=False)
class Reference:
    """A parameter that Ada passes by its address."""

    target: Type


@dataclass(eq=False)
class Array:
    element: Type
    length: int | None
    first: int = 0
    is_vector: bool = False


@dataclass(eq=False)
class Complex:
    part: Type


@dataclass(eq=False)
class Storage:
    """A type of C that only gcc can compute with."""

    name: str  # As C spells it.
    size: int
    plain: Type | None = None  # What may stand for it too, as `int` does for `_Atomic int`.


class Member(NamedTuple):
    name: str  # Empty for an anonymous one.
    type: Type | None  # None where Python has only bits.
    bit_offset: int
    bit_width: int | None = None


@dataclass(eq=False)
class Record:
    name: str
    identity: str  # The same for each description of one record.
    size: int | None  # None if it is incomplete.
    members: list[Member] = field(default_factory=list)


@dataclass(eq=False)
class Function:
    result: Type
    params: list[Type]
    is_variadic: bool | None  # A callback's class in ctypes does not say.
    convention: str = C_CONVENTION
    handle: str = ""  # By which a probe finds this type of a callback again.
    has_prototype: bool = True  # In C, `int f()` has none.


Type: TypeAlias = Void | Number | Pointer | Reference | Array | Complex | Storage | Record | Function
VOID = Void()
ADDRESS = Pointer(VOID)


def size_of(described: Type) -> int:
    """Zero for a type that has no size."""
    match described:
        case Void() | Function():
            return 0
        case Pointer() | Reference():
            return POINTER_BYTES
        case Array():
            return (described.length or 0) * size_of(described.element)
        case Complex():
            return 2 * size_of(described.part)
        case Number() | Storage() | Record():
            return described.size or 0
        case _:
            assert_never(described)


def plain_of(described: Type) -> Type:
    return described.plain if isinstance(described, Storage) and described.plain else described


def is_address(described: Type) -> bool:
    return isinstance(described, Pointer) and isinstance(described.target, Void)


def is_text(described: Type) -> bool:
    """A pointer to plain `char`."""
    return (
        isinstance(described, Pointer)
        and isinstance(described.target, Number)
        and described.target.kind == "char"
    )


def is_va_list(described: Type) -> bool:
    """As a parameter. That is a pointer on x86-64, and a record on Arm."""
    if isinstance(described, Pointer):
        described = described.target
    return isinstance(described, Storage) and described.name == VA_LIST


def is_simple(described: Type) -> bool:
    """Whether it travels in a call as one plain value, or as nothing."""
    if isinstance(described, Number):
        return described.size <= POINTER_BYTES or described.kind == "float"
    return isinstance(described, Void | Pointer) or is_va_list(described)


def passes_only_simple_values(function: Function) -> bool:
    return all(is_simple(part) for part in (function.result, *function.params))


def text_of(described: Type) -> str:
    """For a report."""
    match described:
        case Void():
            return "void"
        case Number(limits=(low, high)):
            return f"{described.kind} {described.size} from {low} to {high}"
        case Number():
            return f"{described.kind} {described.size}"
        case Pointer(target=Void()):
            return "an address"
        case Pointer():
            return f"a pointer to {text_of(described.target)}"
        case Reference():
            return f"{text_of(described.target)} by reference"
        case Array():
            length = "any number" if described.length is None else described.length
            start = f" from index {described.first}" if described.first else ""
            return f"{length} of {text_of(described.element)}{start}"
        case Complex():
            return f"complex {text_of(described.part)}"
        case Storage() | Record():
            return described.name
        case Function():
            return "a function"
        case _:
            assert_never(described)
