"""The parameters of functions in a CUDA C++ file, read as plain C++ with their bodies skipped."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from bindgen.parse import libclang as clang
from bindgen.parse.inputs import COMPILER_HEADERS
from bindgen.parse.type_reader import ARRAY, POINTER, scalar_of

Described = dict[str, Any]  # As the plugin describes the parameters of a kernel in Ada.
_RECORD, _NAMESPACE, _LINKAGE, _UNEXPOSED = 105, 22, 23, 1
_MOST_DEPTH = 8


class Prototype(NamedTuple):
    name: str
    line: int
    params: list[tuple[str, Described]]


def prototypes(source: Path, include_dirs: Sequence[Path], symbols: Sequence[str]) -> dict[str, Prototype]:
    """By link name. Errors are ignored: a type that they spoil gives another link name than nvcc's."""
    arguments = [
        "-x",
        "c++",
        "-std=gnu++17",
        "-nostdinc",
        "-ferror-limit=0",
        "-w",
        f"-isystem{COMPILER_HEADERS}",
    ]
    arguments += [f"-isystem{folder}" for folder in include_dirs]
    text = f'#include <cuda_runtime.h>\n#include "{source}"\n'
    with clang.translation_unit(text, arguments, clang.SKIP_BODIES) as unit:
        named = ((clang.link_name(cursor), cursor) for cursor in _functions(unit.cursors, "".join(symbols)))
        return {symbol: _prototype(cursor) for symbol, cursor in named if symbol in symbols}


def _functions(cursors: list[clang.Cursor], symbols: str) -> Iterator[clang.Cursor]:
    for cursor in cursors:
        if cursor.kind == clang.FUNCTION and clang.spelling(cursor) in symbols:
            yield cursor
        elif cursor.kind in (_NAMESPACE, _LINKAGE, _UNEXPOSED) and clang.spelling(cursor) != "std":
            yield from _functions(clang.children(cursor), symbols)


def _prototype(cursor: clang.Cursor) -> Prototype:
    ctype = clang.canonical(clang.cursor_type(cursor))
    params = [
        (
            clang.spelling(clang.argument(cursor, index)) or f"arg{index + 1}",
            _described(clang.param_type(ctype, index), 0),
        )
        for index in range(clang.param_count(ctype))
    ]
    return Prototype(clang.spelling(cursor), clang.extent(cursor)[0].line, params)


def _described(written: clang.Type, depth: int) -> Described:
    ctype = clang.canonical(written)
    bits = 8 * clang.size_of(ctype)
    sized: Described = {"bits": bits, "align": clang.align_of(ctype)}
    scalar = scalar_of(ctype)
    if depth > _MOST_DEPTH or bits <= 0 or (scalar and scalar.size > 8):
        return {"kind": "other"}
    if scalar and scalar.kind == "float":
        return sized | {"kind": "float"}
    if scalar:
        first = -(1 << bits - 1) if scalar.signed else 0
        last = 1 if scalar.kind == "bool" else first + (1 << bits) - 1
        return sized | {
            "kind": "boolean" if scalar.kind == "bool" else "integer",
            "first": first,
            "last": last,
        }
    if ctype.kind == POINTER:
        target = clang.pointee(ctype)
        inner = _described(target, depth + 1) if depth == 0 else {"kind": "other"}
        if inner["kind"] == "other":
            return sized | {"kind": "address"}
        return sized | {"kind": "access", "constant": bool(clang.is_const(target)), "target": inner}
    if ctype.kind == ARRAY:
        element = _described(clang.element_type(ctype), depth + 1)
        index = {"kind": "integer", "bits": 32, "first": 0, "last": clang.element_count(ctype) - 1}
        shape = {
            "constrained": True,
            "by_columns": False,
            "element_bits": element.get("bits"),
            "indices": [index],
        }
        return (
            element if element["kind"] == "other" else sized | {"kind": "array", "element": element} | shape
        )
    return _record(ctype, sized, depth) if ctype.kind == _RECORD else {"kind": "other"}


def _record(ctype: clang.Type, sized: Described, depth: int) -> Described:
    declared = clang.declaration(ctype)
    components: list[Described] = []
    for field in clang.fields(ctype):
        inner = _described(clang.cursor_type(field), depth + 1)
        if (
            inner["kind"] == "other"
            or clang.bit_width(field) >= 0
            or not clang.spelling(field).isidentifier()
        ):
            return {"kind": "other"}
        components.append(
            {
                "name": clang.spelling(field),
                "first_bit": clang.field_offset(field),
                "bits": inner["bits"],
                "type": inner,
            }
        )
    if declared.kind == clang.UNION or not components:
        return {"kind": "other"}
    if components[0]["first_bit"] != 0:  # Before it lies a base class.
        return {"kind": "other"}
    name = clang.type_spelling(clang.cursor_type(declared)).rpartition(" ")[2]
    return sized | {"kind": "record", "name": name, "components": components}
