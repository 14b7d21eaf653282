"""The function pointer that C gets for a callback of the idiomatic layer."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Hashable
from typing import Any

from ._lookalikes import FunctionPointer, address_in

_in_use: weakref.WeakValueDictionary[tuple[Any, Any], Any] = weakref.WeakValueDictionary()
_for_good: dict[int, Any] = {}


def callback(value: Any, ctype: Any) -> Any:
    """A function pointer that is never freed, since no rule says when C has done with it."""
    pointer = callback_to_hold(value, ctype)
    if value is not None:
        _for_good[id(pointer)] = pointer
    return pointer


def callback_or_address(value: Any, ctype: Any) -> Any:
    """The same for a type that ctypes has only as an address. Any other address stays as it is."""
    if callable(value) and not isinstance(value, FunctionPointer):
        return callback(value, ctype)
    if isinstance(value, FunctionPointer | ctypes.c_void_p):
        _for_good[id(value)] = value
    return value


def callback_to_hold(value: Any, ctype: Any) -> Any:
    """A function pointer that is valid while it is held. Until then, the same callable gives the same one."""
    if value is None:
        return ctype()
    if isinstance(value, ctype):
        return value
    is_function_pointer = isinstance(value, FunctionPointer)
    if not is_function_pointer and not callable(value):
        raise TypeError(f"a callback must be callable, not {type(value).__name__}")
    # Equality goes before identity, since each `x.method` is a new object.
    has_equality = not is_function_pointer and isinstance(value, Hashable)
    key = (value if has_equality else id(value), ctype)
    pointer = _in_use.get(key)
    if pointer is None:
        pointer = _in_use[key] = _as_function_pointer(value, ctype) if is_function_pointer else ctype(value)
    return pointer


def _as_function_pointer(value: Any, ctype: Any) -> Any:
    """One of another class will do if C calls it alike, or if it is a library's and has no signature."""
    if value.argtypes is not None and _shape_of(value) != _shape_of(ctype()):
        raise TypeError(
            f"this function pointer is {_signature_of(value)}, but the callback is {_signature_of(ctype())}. "
            "Pass the Python function itself"
        )
    converted = ctype(address_in(value))
    converted.original = value  # Else its code could be freed, and its id be used again.
    return converted


def _shape_of(function: Any) -> list[object]:
    """What tells how C passes its result and each of its parameters."""
    shape: list[object] = []
    for ctype in (function.restype, *(function.argtypes or ())):
        if ctype is None or issubclass(ctype, ctypes.Structure | ctypes.Union):
            shape.append(ctype)
        else:
            is_float = issubclass(ctype, ctypes.c_float | ctypes.c_double | ctypes.c_longdouble)
            shape.append((ctypes.sizeof(ctype), is_float))
    return shape


def _signature_of(function: Any) -> str:
    parameters = ", ".join(ctype.__name__ for ctype in function.argtypes or ())
    return f"({parameters}) -> {getattr(function.restype, '__name__', None)}"
