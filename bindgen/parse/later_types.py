"""Reads the types of a later parse, such as that of a macro's probes.

Their addresses mean nothing to the tables of the first parse, so declarations are found there by name.
"""

from bindgen.model.types import VOID, Array, CType, Pointer, Signature
from bindgen.parse import libclang as clang
from bindgen.parse.leaf_types import (
    SCALARS,
    complex_vector_or_blob,
    length_of,
    qualifiers_of,
    realigned_atomic,
)
from bindgen.parse.libclang import TypeKind
from bindgen.parse.type_reader import TypeReader


def read_again(types: TypeReader, ctype: clang.Type) -> CType | None:
    """None if it has a name that the headers do not declare. A pointer to such a type points to void."""
    if ctype.kind in SCALARS:
        return SCALARS[ctype.kind]
    match ctype.kind:
        case TypeKind.ELABORATED:
            return read_again(types, clang.named_type(ctype))
        case TypeKind.POINTER:
            target = clang.pointee(ctype)
            return Pointer(read_again(types, target) or VOID, qualifiers_of(target))
        case TypeKind.TYPEDEF:
            return types.typedef_named(clang.spelling(clang.declaration(ctype)))
        case TypeKind.RECORD | TypeKind.ENUM:
            return types.tag_named(clang.lasting_name(clang.declaration(ctype)))
        case TypeKind.ARRAY | TypeKind.OPEN_ARRAY | TypeKind.VARIABLE_ARRAY:
            element = read_again(types, clang.element_type(ctype))
            return Array(element, length_of(ctype)) if element else None
        case TypeKind.FUNCTION | TypeKind.FUNCTION_WITHOUT_PROTOTYPE:
            return _signature_again(types, ctype)
        case TypeKind.ATOMIC:
            return realigned_atomic(ctype) or read_again(types, clang.value_type(ctype))
        case TypeKind.COMPLEX | TypeKind.VECTOR:
            return complex_vector_or_blob(ctype)
    canonical = clang.canonical(ctype)
    if canonical.kind != ctype.kind:
        return read_again(types, canonical)
    return complex_vector_or_blob(ctype) if clang.size_of(ctype) > 0 else None


def _signature_again(types: TypeReader, ctype: clang.Type) -> Signature | None:
    result = read_again(types, clang.result_type(ctype))
    params = []
    for index in range(clang.param_count(ctype)):
        param = clang.param_type(ctype, index)
        written = read_again(types, param)
        if written is None:
            return None
        params.append(types.as_passed(written, param))
    return types.signature_with(ctype, result, params) if result else None
