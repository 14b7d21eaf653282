"""The types that name no declaration, and so can be read from any parse."""

import re

from bindgen.model.types import (
    VOID,
    Blob,
    Complex,
    CType,
    Scalar,
    Vector,
)
from bindgen.parse import libclang as clang
from bindgen.parse.gcc.posing import DECIMALS_BY_SIZE
from bindgen.parse.libclang import TypeKind

SCALARS = {
    TypeKind.VOID: VOID,
    TypeKind.BOOL: Scalar("_Bool", "bool", size=1),
    TypeKind.CHAR_WITHOUT_SIGN: Scalar("char", "char", size=1),
    TypeKind.UNSIGNED_CHAR: Scalar("unsigned char", "unsigned", size=1),
    TypeKind.UNSIGNED_SHORT: Scalar("unsigned short", "unsigned", size=2),
    TypeKind.UNSIGNED_INT: Scalar("unsigned int", "unsigned", size=4),
    TypeKind.UNSIGNED_LONG: Scalar("unsigned long", "unsigned", size=8),
    TypeKind.UNSIGNED_LONG_LONG: Scalar("unsigned long long", "unsigned", size=8),
    TypeKind.UNSIGNED_INT128: Scalar("unsigned __int128", "unsigned", size=16),
    TypeKind.CHAR_WITH_SIGN: Scalar("char", "char", size=1, signed=True),
    TypeKind.SIGNED_CHAR: Scalar("signed char", "signed", size=1, signed=True),
    TypeKind.SHORT: Scalar("short", "signed", size=2, signed=True),
    TypeKind.INT: Scalar("int", "signed", size=4, signed=True),
    TypeKind.LONG: Scalar("long", "signed", size=8, signed=True),
    TypeKind.LONG_LONG: Scalar("long long", "signed", size=8, signed=True),
    TypeKind.INT128: Scalar("__int128", "signed", size=16, signed=True),
    TypeKind.FLOAT: Scalar("float", "float", size=4, signed=True),
    TypeKind.DOUBLE: Scalar("double", "float", size=8, signed=True),
    TypeKind.LONG_DOUBLE: Scalar("long double", "float", size=16, signed=True),
}
_QUALIFIERS = (("const", clang.is_const), ("volatile", clang.is_volatile), ("restrict", clang.is_restrict))
_SIZES_OF_INTEGERS = (1, 2, 4, 8, 16)


def scalar_of(ctype: clang.Type) -> Scalar | None:
    """The arithmetic type (or void) behind typedefs and enums."""
    ctype = clang.canonical(ctype)
    if ctype.kind == TypeKind.ENUM:
        ctype = clang.canonical(clang.enum_base(clang.declaration(ctype)))
    return SCALARS.get(ctype.kind)


def qualifiers_of(ctype: clang.Type) -> str:
    canonical = clang.canonical(ctype)
    words = [word for word, applies_to in _QUALIFIERS if applies_to(canonical)]
    if ctype.kind == TypeKind.ATOMIC:  # Behind a typedef, the name says it.
        words.append("_Atomic")
    return " ".join(words)


def length_of(array: clang.Type) -> int | None:
    return clang.element_count(array) if array.kind == TypeKind.ARRAY else None


def complex_vector_or_blob(ctype: clang.Type) -> CType:
    # libclang gives a negative number for a size or an alignment that it does not know.
    size = max(clang.size_of(ctype), 0)
    align = max(clang.align_of(ctype), 1)
    if ctype.kind == TypeKind.VECTOR:
        element = scalar_of(clang.element_type(ctype))
        if element:
            return Vector(element, length=size // element.size, align=align)
    elif ctype.kind == TypeKind.COMPLEX:
        part = scalar_of(clang.element_type(ctype))
        if part and part.kind == "float":
            return Complex(part)
    elif ctype.kind == TypeKind.VECTOR_OF_CLANG and clang.element_count(ctype) == size:
        return Blob(DECIMALS_BY_SIZE.get(size) or _name_of_blob(ctype), size, align)
    return Blob(_name_of_blob(ctype), size, align)


def realigned_atomic(ctype: clang.Type) -> Blob | None:
    """gcc aligns an atomic type to its size, if an integer has that size. Unlike clang, it never pads."""
    plain = clang.value_type(ctype)
    size = clang.size_of(plain)
    if size in _SIZES_OF_INTEGERS and clang.align_of(plain) < size:
        return Blob(_name_of_blob(ctype), size, align=size)
    return None


def is_realigned_atomic(ctype: clang.Type) -> bool:
    canonical = clang.canonical(ctype)
    return canonical.kind == TypeKind.ATOMIC and realigned_atomic(canonical) is not None


def _name_of_blob(ctype: clang.Type) -> str:
    """As gcc takes it, and without the path by which clang tells unnamed records apart."""
    name = clang.type_spelling(ctype).removeprefix("const ")
    name = name.replace("_Complex __float128", "_Complex _Float128")
    return re.sub(r" at /[^)]*\)", ")", name)


def ends_in_flexible_array(ctype: clang.Type) -> bool:
    """Whether it is a record that does."""
    last = clang.canonical(ctype)
    is_member = False
    while last.kind == TypeKind.RECORD and (fields := clang.fields(last)):
        last = clang.canonical(clang.cursor_type(fields[-1]))
        is_member = True
    return is_member and last.kind == TypeKind.OPEN_ARRAY
