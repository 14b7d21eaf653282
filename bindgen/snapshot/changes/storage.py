"""How much room a recorded type takes, and what kind of number a built-in one is."""

import re
from typing import Literal, NamedTuple

from bindgen.model.declarations import POINTER_SIZE
from bindgen.snapshot.changes.recorded import (
    ArrayType,
    Builtin,
    EnumType,
    PointerType,
    RecordedTypes,
    Type,
    resolved,
)

_SIZED_NUMBER = re.compile(r"(?P<kind>u?int|float)(?P<bits>\d+)")
_VECTOR = re.compile(r"vector_size\((?P<bytes>\d+)\)")
_SIZE_OF_VA_LIST = {"x86_64": 24, "aarch64": 32}
# The floating types whose "abi" is only their name, such as the parts of complex numbers.
_SIZES_OF_FLOATS = {
    "_Float16": 2,
    "float": 4,
    "double": 8,
    "long double": 16,
    "_Float128": 16,
}
# The same for integers, by their last word. Earlier manifests have an atomic one so.
_SIZES_OF_INTEGERS = {"_Bool": 1, "char": 1, "short": 2, "int": 4, "long": 8, "__int128": 16}


class Numbers(NamedTuple):
    """What a type without fields or elements consists of."""

    kind: Literal["integer", "float", "x87", "vector"]
    size: int  # Of each, in bytes.
    times: int = 1


def numbers_in(leaf: Type, machine: str) -> Numbers | None:
    """None if the manifest does not tell."""
    if isinstance(leaf, PointerType):
        return Numbers("integer", POINTER_SIZE)
    if not isinstance(leaf, Builtin | EnumType):
        return None
    name = leaf.name or ""
    if leaf.abi in ("char", "bool"):
        return Numbers("integer", size=1)
    if leaf.abi == "va_list":
        return Numbers("integer", POINTER_SIZE, times=_SIZE_OF_VA_LIST[machine] // POINTER_SIZE)
    if number := _SIZED_NUMBER.fullmatch(leaf.abi):
        size = int(number["bits"]) // 8
        return _float(name, size, machine) if number["kind"] == "float" else Numbers("integer", size)
    if vector := _VECTOR.search(name):
        return Numbers("vector", int(vector["bytes"]))
    part = name.replace("_Complex", "").strip()
    times = 1 if part == name else 2
    if part in _SIZES_OF_FLOATS:
        return _float(part, _SIZES_OF_FLOATS[part], machine)._replace(times=times)
    _, _, last_word = part.rpartition(" ")
    if last_word in _SIZES_OF_INTEGERS:
        return Numbers("integer", _SIZES_OF_INTEGERS[last_word], times)
    return None


def _float(name: str, size: int, machine: str) -> Numbers:
    """x86-64 has two formats of 16 bytes: `long double`, for the x87, and those named with 128."""
    is_for_x87 = machine == "x86_64" and size == 16 and "128" not in name
    return Numbers("x87" if is_for_x87 else "float", size)


def size_of(recorded: Type, types: RecordedTypes) -> int | None:
    """In bytes. None if the manifest does not tell."""
    behind = resolved(recorded)
    if record := types.complete_record(behind):
        return int(record["size"])
    if isinstance(behind, ArrayType):
        of_element = size_of(behind.element, types)
        return None if of_element is None else of_element * (behind.length or 0)
    numbers = numbers_in(behind, types.machine)
    return numbers.size * numbers.times if numbers else None


def alignment_of(recorded: Type, types: RecordedTypes) -> int | None:
    """In bytes, without any that a typedef sets. None if the manifest does not tell."""
    behind = resolved(recorded)
    if record := types.complete_record(behind):
        return int(record["align"])
    if isinstance(behind, ArrayType):
        return alignment_of(behind.element, types)
    numbers = numbers_in(behind, types.machine)
    return numbers.size if numbers else None
