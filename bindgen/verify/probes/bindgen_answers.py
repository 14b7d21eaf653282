"""Answers `bindgen verify`'s questions from the imported mirror. It runs in an interpreter of its own."""

import ctypes
import importlib
import json
import math
import struct
import sys
import warnings
from typing import Any

_KINDS = {"?": "bool", "c": "char", "f": "float", "d": "float", "g": "float", "z": "pointer", "P": "pointer"}
_FUNCTION_POINTER: Any = ctypes.CFUNCTYPE(None).__base__


def kind_of(ctype: Any) -> str:
    if issubclass(ctype, ctypes._Pointer | _FUNCTION_POINTER):
        return "pointer"
    if issubclass(ctype, ctypes._SimpleCData):
        code: str = ctype._type_
        return _KINDS.get(code, "signed" if code.islower() else "unsigned")
    wide = {"Int128": "signed", "UInt128": "unsigned"}
    return next((wide[base.__name__] for base in ctype.__mro__ if base.__name__ in wide), "aggregate")


def shape_of(ctype: Any) -> str:
    return "void" if ctype is None else f"{kind_of(ctype)} {ctypes.sizeof(ctype)}"


def text_of(value: Any) -> str:
    if isinstance(value, float):
        return "nan" if math.isnan(value) else f"real {struct.unpack('<Q', struct.pack('<d', value))[0]}"
    if isinstance(value, bytes):
        return " ".join(map(str, value + b"\0"))
    return str(int(value) if isinstance(value, int) else ctypes.cast(value, ctypes.c_void_p).value or 0)


def about_function(function: Any, what: str, index: int) -> str:
    if what == "symbol":
        return str(function.symbol)
    if what == "parameter count":
        return f"{len(function.argtypes)}{'...' * function.options.get('variadic', False)}"
    ctype = function.restype if index < 0 else function.argtypes[index]
    if what == "type":
        return shape_of(ctype)
    return (
        "char 1"
        if ctype is ctypes.c_char_p
        else "untyped"
        if ctype is ctypes.c_void_p
        else shape_of(ctype._type_)
    )


def about_field(record: Any, name: str, what: str) -> str:
    member = getattr(record, name)
    if what == "bit offset":
        return str(8 * member.offset + getattr(member, "bit_offset", 0))
    if what == "bit size":
        return str(getattr(member, "bit_size", 0) or 8 * member.size)
    size = ctypes.sizeof(record)
    data = b"\xff" * size if what.endswith("ones") else bytes(0x81 + index * 7 % 61 for index in range(size))
    return text_of(getattr(record.from_buffer_copy(data), name))


def alignment_of(ctype: Any) -> str:
    """What the class claims, as long as its instances keep to it."""
    claimed = getattr(ctype, "_c_align_", 0) or ctypes.alignment(ctype)
    instances = [ctype() for _ in range(8)] if ctypes.sizeof(ctype) < 1 << 20 else []
    kept = all(ctypes.addressof(each) % claimed == 0 for each in instances)
    return str(claimed) if kept else "instances that are not aligned"


def answer(kind: str, full_name: str, what: str, field: str | None, index: int) -> str:
    path, _, name = full_name.rpartition(".")
    module = importlib.import_module(path)
    if kind == "variable":
        symbol, ctype = module._library.variable_symbols[name]
        return str(symbol if what == "symbol" else ctypes.sizeof(ctype))
    found = getattr(module, name)
    if kind == "function":
        return about_function(found, what, index)
    if field:
        return about_field(found, field, what)
    if what == "value":
        return text_of(found)
    return (
        kind_of(found)
        if what == "kind"
        else str(ctypes.sizeof(found))
        if what == "size"
        else alignment_of(found)
    )


def main(folder: str, questions: str) -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    sys.path.insert(0, folder)
    with open(questions, encoding="utf-8") as file:
        asked = json.load(file)
    for name in {question[2].rpartition(".")[0] for question in asked}:
        importlib.import_module(name)
    for number, *question in asked:
        try:
            print(number, answer(*question))
        except Exception as error:
            print(number, f"an error: {error!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
