"""The parameters of functions in a CUDA C++ file, read as plain C++ with their bodies skipped."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bindgen.model.types import Scalar
from bindgen.parse import libclang as clang
from bindgen.parse.inputs import COMPILER_HEADERS
from bindgen.parse.leaf_types import scalar_of
from bindgen.parse.libclang import CursorKind, TypeKind

Described = dict[str, Any]  # As the plugin describes the parameters of a kernel in Ada.
# libclang leaves some `extern "C"` blocks unexposed.
_SCOPES = (CursorKind.NAMESPACE, CursorKind.LINKAGE_SPECIFICATION, CursorKind.UNEXPOSED)
_MOST_DEPTH = 8
_MOST_BYTES_OF_SCALAR = 8


class Prototype(NamedTuple):
    name: str
    line: int
    params: list[tuple[str, Described]]


def prototypes(source: Path, include_dirs: Sequence[Path], symbols: Sequence[str]) -> dict[str, Prototype]:
    """By link name. Errors are ignored: a type that they spoil gives another link name than nvcc's."""
    arguments = ["-x", "c++", "-std=gnu++17", "-nostdinc", "-ferror-limit=0", "-w"]
    arguments += [f"-isystem{folder}" for folder in (COMPILER_HEADERS, *include_dirs)]
    text = f'#include <cuda_runtime.h>\n#include "{source}"\n'
    found = {}
    with clang.translation_unit(text, arguments, clang.SKIP_BODIES) as unit:
        for function in _functions_named_in("".join(symbols), unit.cursors):
            symbol = clang.link_name(function)
            if symbol in symbols:
                found[symbol] = _prototype(function)
    return found


def _functions_named_in(symbols: str, cursors: list[clang.Cursor]) -> Iterator[clang.Cursor]:
    """A link name contains its function's name, so no other function needs a closer look."""
    for cursor in cursors:
        if cursor.kind == CursorKind.FUNCTION and clang.spelling(cursor) in symbols:
            yield cursor
        elif cursor.kind in _SCOPES and clang.spelling(cursor) != "std":
            yield from _functions_named_in(symbols, clang.children(cursor))


def _prototype(function: clang.Cursor) -> Prototype:
    ctype = clang.canonical(clang.cursor_type(function))
    params = []
    for index in range(clang.param_count(ctype)):
        name = clang.spelling(clang.argument(function, index)) or f"arg{index + 1}"
        described = _described(clang.param_type(ctype, index), depth=0)
        params.append((name, described or {"kind": "other"}))
    return Prototype(name=clang.spelling(function), line=clang.start_of(function).line, params=params)


def _described(written: clang.Type, depth: int) -> Described | None:
    """None for a type that a kernel's spec cannot have. A parameter itself has depth 0."""
    ctype = clang.canonical(written)
    bits = 8 * clang.size_of(ctype)
    if depth > _MOST_DEPTH or bits <= 0:
        return None
    details: Described | None = None
    if scalar := scalar_of(ctype):
        details = _scalar(scalar, bits)
    elif ctype.kind == TypeKind.POINTER:
        details = _pointer(ctype, depth)
    elif ctype.kind == TypeKind.ARRAY:
        details = _array(ctype, depth)
    elif ctype.kind == TypeKind.RECORD:
        details = _record(ctype, depth)
    if details is None:
        return None
    return {"bits": bits, "align": clang.align_of(ctype), **details}


def _scalar(scalar: Scalar, bits: int) -> Described | None:
    if scalar.size > _MOST_BYTES_OF_SCALAR:
        return None
    if scalar.kind == "float":
        return {"kind": "float"}
    if scalar.kind == "bool":
        return {"kind": "boolean", "first": 0, "last": 1}
    if scalar.signed:
        return {"kind": "integer", "first": -(2 ** (bits - 1)), "last": 2 ** (bits - 1) - 1}
    return {"kind": "integer", "first": 0, "last": 2**bits - 1}


def _pointer(ctype: clang.Type, depth: int) -> Described:
    """Only a parameter's own target is described. Any other pointer is a bare address."""
    pointee = clang.pointee(ctype)
    target = _described(pointee, depth + 1) if depth == 0 else None
    if target is None:
        return {"kind": "address"}
    return {"kind": "access", "constant": bool(clang.is_const(pointee)), "target": target}


def _array(ctype: clang.Type, depth: int) -> Described | None:
    element = _described(clang.element_type(ctype), depth + 1)
    if element is None:
        return None
    index = {"kind": "integer", "bits": 32, "first": 0, "last": clang.element_count(ctype) - 1}
    return {
        "kind": "array",
        "element": element,
        "constrained": True,
        "by_columns": False,
        "element_bits": element["bits"],
        "indices": [index],
    }


def _record(ctype: clang.Type, depth: int) -> Described | None:
    declaration = clang.declaration(ctype)
    if declaration.kind == CursorKind.UNION:
        return None
    components: list[Described] = []
    for field in clang.fields(ctype):
        name = clang.spelling(field)
        described = _described(clang.cursor_type(field), depth + 1)
        is_bit_field = clang.bit_width(field) >= 0
        if described is None or is_bit_field or not name.isidentifier():
            return None
        first_bit = clang.field_offset(field)
        components.append(
            {"name": name, "first_bit": first_bit, "bits": described["bits"], "type": described}
        )
    if not components:
        return None
    if components[0]["first_bit"] != 0:  # Before it lies a base class.
        return None
    spelling = clang.type_spelling(clang.cursor_type(declaration))
    _keyword, _, name = spelling.rpartition(" ")
    return {"kind": "record", "name": name, "components": components}
