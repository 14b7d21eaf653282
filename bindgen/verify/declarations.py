"""Holds the type of each declaration against C's. Ada and Python are described differently, but alike."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bindgen.verify.c_types import CDeclarations
from bindgen.verify.comparison import Comparison, parameter_count
from bindgen.verify.described import (
    C_CONVENTION,
    Array,
    Complex,
    Function,
    Pointer,
    Record,
    Storage,
    Type,
    Void,
    is_address,
    size_of,
)
from bindgen.verify.findings import NOTHING, Entry, Findings, Layer
from bindgen.verify.subject import Subject


class Key(NamedTuple):
    layer: Layer
    entry: int  # Its index.


@dataclass
class Bound:
    """The declarations of one language."""

    layers: tuple[Layer, Layer]  # The thin one, and the idiomatic one.
    types: dict[Key, Type] = field(default_factory=dict)
    symbols: dict[int, str] = field(default_factory=dict)  # In the thin layer, by the index of the entry.


def check_declarations(subject: Subject, in_c: CDeclarations, bound: Bound, findings: Findings) -> Comparison:
    thin, _ = bound.layers
    comparison = Comparison(
        findings, is_ada=thin.is_ada, has_own_libc=subject.sources.portable, shared_tags=in_c.shared_tags
    )
    for layer in bound.layers:
        for index, entry in enumerate(subject.entries):
            if entry["kind"] in ("record", "enum"):
                comparison.pair(entry, layer, in_c.types.get(index), bound.types.get(Key(layer, index)))

    for index, entry in enumerate(subject.entries):
        for layer in bound.layers:
            if not layer.name_of(entry):
                continue
            if index in in_c.rejected:
                findings.differ(
                    layer, entry["name"], "declaration", in_c.rejected[index], layer.name_of(entry)
                )
            elif index in in_c.types:
                _check_type(
                    comparison, findings, layer, entry, in_c.types[index], bound.types.get(Key(layer, index))
                )
        if thin.name_of(entry) and index in in_c.symbols:
            findings.compare(
                thin, entry["name"], "symbol", in_c.symbols[index], bound.symbols.get(index, NOTHING)
            )
    return comparison


def _check_type(
    comparison: Comparison, findings: Findings, layer: Layer, entry: Entry, in_c: Type, bound: Type | None
) -> None:
    name = entry["name"]
    match entry["kind"], in_c:
        case "function", _ if layer.is_idiomatic:
            pass  # A wrapper has a profile of its own.
        case "function", Function() if isinstance(bound, Function):
            check_function(comparison, findings, layer, entry, in_c, bound)
        case "record", Record():
            comparison.check_record(layer, entry, in_c, bound)
        case "enum" | "typedef", _ if layer == Layer.IDIOMATIC_PYTHON and bound is None:
            pass  # A class of Python's own, which only has values.
        case "typedef" | "variable", Void():
            pass  # Only pointers to it are of use.
        case "typedef", Function():
            comparison.check(layer, name, Pointer(in_c), bound)
        case "variable", Array(length=None):
            comparison.check(layer, name, _open_array(in_c, bound), bound)
        case _:
            comparison.check(layer, name, in_c, bound)


def _open_array(in_c: Array, bound: Type | None) -> Type:
    """For `extern int table[]`, Ada has an array of a great length, and Python a pointer."""
    if isinstance(bound, Array) and size_of(bound) > 2**30:
        return Array(in_c.element, bound.length)
    return Pointer(in_c.element) if isinstance(bound, Pointer) else in_c


def check_function(
    comparison: Comparison, findings: Findings, layer: Layer, entry: Entry, in_c: Function, bound: Function
) -> None:
    name = entry["name"]
    # A function that is reached through the shim has no convention of its own.
    if bound.convention:
        findings.compare(layer, name, "convention", convention_of(in_c, layer), bound.convention)
    if not findings.compare(layer, name, "parameter count", parameter_count(in_c), parameter_count(bound)):
        return
    comparison.check_passed(layer, f"{name}, result", in_c.result, bound.result)
    for position, (param, bound_param) in enumerate(zip(in_c.params, bound.params, strict=True)):
        if layer.is_ada and not bound.convention:
            bound_param = _undecayed(param, bound_param)
        comparison.check_passed(layer, f"{name}, {parameter_name(entry, position)}", param, bound_param)


def _undecayed(in_c: Type, bound: Type) -> Type:
    """GNAT describes an array as a pointer to its element, where a body with C's convention takes it.

    The real call shows whether all of it arrives.
    """
    is_array_in_ada = isinstance(in_c, Array | Complex | Storage)
    if not is_array_in_ada or not isinstance(bound, Pointer) or is_address(bound):
        return bound
    element_size = size_of(bound.target)
    return Array(bound.target, size_of(in_c) // element_size) if element_size else bound


def convention_of(function: Function, layer: Layer) -> str:
    """In the words of that layer's language."""
    if layer.is_ada and function.is_variadic and function.convention == C_CONVENTION:
        return f"C_Variadic_{len(function.params)}"
    return function.convention


def parameter_name(function: Entry, position: int) -> str:
    params = function.get("params", ())
    return str(params[position]["name"]) if position < len(params) else f"parameter {position + 1}"
