"""Answers `bindgen verify`'s questions from the imported mirror. It runs in an interpreter of its own.

So it imports nothing of bindgen. `verify/answers.py` has the words of its answers.
"""

import ctypes
import importlib
import json
import math
import struct
import sys
import warnings
from typing import Any, NamedTuple

# By ctypes' codes, which are those of `struct`. The others are integers: signed ones have a small letter.
_KINDS = {"?": "bool", "c": "char", "f": "float", "d": "float", "g": "float", "z": "pointer", "P": "pointer"}
# ctypes has no such integers, so a mirror has classes for them.
_KINDS_OF_WIDE_INTEGERS = {"Int128": "signed", "UInt128": "unsigned"}
_FUNCTION_POINTER: Any = ctypes.CFUNCTYPE(None).__base__
_INSTANCES_TRIED = 8
_TOO_MANY_BYTES_TO_TRY = 1 << 20


class Question(NamedTuple):
    number: int
    fact: str  # The name of a member of Fact, in verify/questions.py.
    kind: str  # Of the declaration.
    module: str
    name: str
    field: str | None
    position: int | None  # Of a parameter. None for the result.


def kind_of(ctype: Any) -> str:
    if issubclass(ctype, ctypes._Pointer | _FUNCTION_POINTER):
        return "pointer"
    if issubclass(ctype, ctypes._SimpleCData):
        code: str = ctype._type_
        if code in _KINDS:
            return _KINDS[code]
        return "signed" if code.islower() else "unsigned"
    for base in ctype.__mro__:
        if base.__name__ in _KINDS_OF_WIDE_INTEGERS:
            return _KINDS_OF_WIDE_INTEGERS[base.__name__]
    return "aggregate"


def shape_of(ctype: Any) -> str:
    if ctype is None:
        return "void"
    return f"{kind_of(ctype)} {ctypes.sizeof(ctype)}"


def shape_of_target(pointer: Any) -> str:
    if pointer is ctypes.c_void_p:
        return "untyped"
    if pointer is ctypes.c_char_p:
        return shape_of(ctypes.c_char)
    return shape_of(pointer._type_)


def text_of(value: Any) -> str:
    if isinstance(value, float):
        if math.isnan(value):
            return "nan"
        (bits,) = struct.unpack("<Q", struct.pack("<d", value))
        return f"real {bits}"
    if isinstance(value, bytes):
        return " ".join(str(byte) for byte in value + b"\0")
    if isinstance(value, int):
        return str(int(value))  # Not the name of an enum's member, nor True.
    address = ctypes.cast(value, ctypes.c_void_p).value
    return str(address or 0)


def alignment_of(ctype: Any) -> str:
    """What the class claims, as long as its instances keep to it."""
    claimed = getattr(ctype, "_c_align_", 0) or ctypes.alignment(ctype)
    if ctypes.sizeof(ctype) < _TOO_MANY_BYTES_TO_TRY:
        instances = [ctype() for _ in range(_INSTANCES_TRIED)]
        if any(ctypes.addressof(instance) % claimed != 0 for instance in instances):
            return "instances that are not aligned"
    return str(claimed)


def pattern(size: int) -> bytes:
    """The same as in probe.h."""
    return bytes(0x81 + index * 7 % 61 for index in range(size))


def about_variable(module: Any, question: Question) -> str:
    symbol, ctype = module._library.variable_symbols[question.name]
    if question.fact == "SYMBOL":
        return str(symbol)
    return str(ctypes.sizeof(ctype))


def about_function(function: Any, question: Question) -> str:
    if question.fact == "SYMBOL":
        return str(function.symbol)
    if question.fact == "PARAMETER_COUNT":
        count = len(function.argtypes)
        return f"{count}..." if function.options.get("variadic") else str(count)
    ctype = function.restype if question.position is None else function.argtypes[question.position]
    if question.fact == "TARGET_TYPE":
        return shape_of_target(ctype)
    return shape_of(ctype)


def about_field(record: Any, name: str, fact: str) -> str:
    member = getattr(record, name)
    if fact == "BIT_OFFSET":
        return str(8 * member.offset + getattr(member, "bit_offset", 0))
    if fact == "BIT_SIZE":
        return str(getattr(member, "bit_size", 0) or 8 * member.size)
    size = ctypes.sizeof(record)
    storage = b"\xff" * size if fact == "READ_FROM_ONES" else pattern(size)
    return text_of(getattr(record.from_buffer_copy(storage), name))


def answer(question: Question) -> str:
    module = importlib.import_module(question.module)
    if question.kind == "variable":
        return about_variable(module, question)
    declared = getattr(module, question.name)
    if question.kind == "function":
        return about_function(declared, question)
    if question.field:
        return about_field(declared, question.field, question.fact)
    if question.fact == "VALUE":
        return text_of(declared)
    if question.fact == "KIND":
        return kind_of(declared)
    if question.fact == "SIZE":
        return str(ctypes.sizeof(declared))
    return alignment_of(declared)


def main(import_root: str, questions_file: str) -> None:
    warnings.simplefilter("ignore", DeprecationWarning)
    sys.path.insert(0, import_root)
    with open(questions_file, encoding="utf-8") as file:
        questions = [Question(**fields) for fields in json.load(file)]
    # A module that cannot be imported ends the run. Any other failure is one wrong answer.
    for module in {question.module for question in questions}:
        importlib.import_module(module)
    for question in questions:
        try:
            print(question.number, answer(question))
        except Exception as error:
            print(question.number, f"an error: {error!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
