"""Gives callback types the names of their parameters.

clang's types have no such names, and all callbacks of one signature share a type. The names belong to the
declaration in which the type is written out, so they are added after the type is read.
"""

from dataclasses import replace

from bindgen.model.types import Array, CType, Pointer, Signature
from bindgen.parse import libclang as clang
from bindgen.parse.libclang import CursorKind


def with_param_names(ctype: CType, declaration: clang.Cursor) -> CType:
    """`ctype` is that of the declaration: a typedef, a field, a variable or a parameter."""
    if not _is_callback(ctype):
        return ctype
    return _named(ctype, _parameters_in(declaration))


def with_names_in_callbacks(signature: Signature, function: clang.Cursor) -> Signature:
    """For the callbacks that a function takes and returns."""
    if not any(_is_callback(part) for part in (signature.result, *signature.params)):
        return signature
    return replace(_named_signature(signature, _parameters_in(function)), param_names=())


def _is_callback(ctype: CType) -> bool:
    """One that is written out, and not named by a typedef."""
    while isinstance(ctype, Pointer | Array):
        ctype = ctype.target if isinstance(ctype, Pointer) else ctype.element
    return isinstance(ctype, Signature)


def _parameters_in(declaration: clang.Cursor) -> list[clang.Cursor]:
    """Those of a function that is returned come before those of the function that returns it."""
    return [child for child in clang.children(declaration) if child.kind == CursorKind.PARAMETER]


def _named(ctype: CType, parameters: list[clang.Cursor]) -> CType:
    match ctype:
        case Pointer():
            return replace(ctype, target=_named(ctype.target, parameters))
        case Array():
            return replace(ctype, element=_named(ctype.element, parameters))
        case Signature():
            return _named_signature(ctype, parameters)
    return ctype


def _named_signature(signature: Signature, parameters: list[clang.Cursor]) -> Signature:
    first_own = len(parameters) - len(signature.params)
    if first_own < 0:  # The type is written elsewhere, as with `__typeof__(function)`.
        return signature
    own = parameters[first_own:]
    names = tuple(clang.spelling(parameter) for parameter in own)
    return replace(
        signature,
        result=_named(signature.result, parameters[:first_own]),
        params=tuple(map(with_param_names, signature.params, own)),
        param_names=names if any(names) else (),
    )
