"""Calls every checked function of a snapshot as recorder.py describes: recorder_caller.py MANIFEST"""

import ctypes
import importlib
import inspect
import json
import sys
import warnings

from recorder import COUNT, RETURNED, functions_of


def named(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)


def made(ctype, byte):
    value = ctype.from_buffer_copy(bytes([byte]) * ctypes.sizeof(ctype))
    return value.value if isinstance(value, ctypes._SimpleCData) else value


def first_byte(value):
    if isinstance(value, list):
        return first_byte(value[-1])
    if isinstance(value, float):  # Only one of the two widths has the same byte throughout.
        single, double = bytes(ctypes.c_float(value)), bytes(ctypes.c_double(value))
        return double[0] if len(set(double)) == 1 else single[0]
    return (
        value & 0xFF
        if isinstance(value, int)
        else ord(value[0])
        if isinstance(value, str)
        else bytes(value)[0]
    )


def call(function):
    entry, arguments, outputs = function.entry, [], []
    for number, (param, ctype) in enumerate(
        zip(function.params, named(entry["python"]).argtypes, strict=True)
    ):
        role, byte, value = param["role"], 0x10 + number, None
        if role in ("length", "filled"):
            users = function.counted(param)
            arguments += [COUNT] * all(
                u.get("direction") == "out" and u["role"] not in RETURNED for u in users
            )
        elif role in ("string", "arguments"):
            arguments.append(f"s{number}" if role == "string" else [ctypes.c_int(made(ctypes.c_int, byte))])
        elif param.get("direction") != "out":
            value = made(ctype if role in ("value", "memory", "raw") else ctype._type_, byte)
            arguments.append([value] * function.length(param) if role == "array" else value)
        if function.is_output(param):
            outputs.append(value if role == "in out" and isinstance(value, ctypes.Structure) else None)
    checked = named(entry["checked"])
    assert len(arguments) == len(
        [name for name in inspect.signature(checked).parameters if name != "capacity"]
    ), entry["name"]
    result = checked(*arguments)
    results = [] if result is None else list(result) if isinstance(result, tuple) else [result]
    values = [results.pop(0) for _ in range(len(results) - sum(o is None for o in outputs))]
    assert len(results) == sum(output is None for output in outputs), entry["name"]
    values += [results.pop(0) if output is None else output for output in outputs]
    print(entry["name"], *map(first_byte, values))


if __name__ == "__main__":
    warnings.simplefilter("ignore", DeprecationWarning)
    ctypes.c_int.in_dll(named("cuda_ctypes.runtime._library").handle, "recorder_armed").value = 1
    with open(sys.argv[1]) as file:
        for each in functions_of(json.load(file)):
            call(each)
