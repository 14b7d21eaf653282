"""Checks and converts the arguments of the checked layer, where ctypes would truncate or guess."""

from __future__ import annotations

import ctypes
import enum
import math
import operator
import os
import warnings
from collections.abc import Hashable, Sequence, Sized
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

    class DeviceArray(Protocol):
        @property
        def __cuda_array_interface__(self) -> Any: ...

    class HostArray(Protocol):
        @property
        def __array_interface__(self) -> Any: ...

    Memory: TypeAlias = (
        int | ReadableBuffer | DeviceArray | HostArray | ctypes._CData | ctypes._CArgObject | None
    )
    Argument: TypeAlias = ReadableBuffer | DeviceArray | HostArray | ctypes._CData
    Text: TypeAlias = str | bytes | os.PathLike[str]

_FunctionPointer: Any = ctypes.CFUNCTYPE(None).__base__
_POINTERS: Any = (
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes._Pointer,
    _FunctionPointer,
    type(ctypes.byref(ctypes.c_int())),
)
# C may call a callback at any later time, so none is ever freed.
_callbacks: dict[tuple[Any, Any], Any] = {}


class Error(Exception):
    """A C function reported a failure. `code` is its status, `function` its name."""

    code: int
    function: str

    @classmethod
    def for_code(cls, code: int, function: str, text: bytes | None) -> Self:
        exact = next((sub for sub in cls.__subclasses__() if vars(sub).get("code") == code), cls)
        name = exact.__name__ if exact is not cls else "unknown code"
        error = exact(f"{function}: {decoded(text) or 'failed'} ({name}, {code})")
        error.code, error.function = code, function
        return error


class Enum(enum.IntEnum):
    """A newer library may answer with a value that the header never named."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_, member._value_ = f"UNNAMED_{value}", value
        return member


class Flags(enum.IntFlag):
    pass


def deprecated(name: str) -> None:
    warnings.warn(f"{name} is deprecated", DeprecationWarning, stacklevel=3)


def integer(value: Any, bits: int, signed: bool, name: str) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    low = -(1 << bits - 1) if signed else 0
    if not low <= number < low + (1 << bits):
        raise OverflowError(f"{name} is {number}, outside {low} to {low + (1 << bits) - 1}")
    return number


def record(value: Any, ctype: Any, name: str) -> Any:
    if isinstance(value, tuple):
        return ctype(*value)
    if not isinstance(value, ctype):
        raise TypeError(f"{name} must be a {ctype.__name__}, not {type(value).__name__}")
    return value


def handle(value: Any, ctype: Any, name: str) -> Any:
    """An int is a handle that another library made, such as a stream of PyTorch's."""
    if value is None or (isinstance(value, int) and not isinstance(value, bool)):
        return ctypes.cast(value or 0, ctype)
    if not isinstance(value, ctype):
        raise TypeError(f"{name} must be a handle to {ctype._type_.__name__}, not {value!r}")
    return value


def callback(value: Any, ctype: Any) -> Any:
    if value is None:
        return ctype()
    if not isinstance(value, ctype) and not callable(value):
        raise TypeError(f"a callback must be callable, not {type(value).__name__}")
    key = (value if isinstance(value, Hashable) and not isinstance(value, ctype) else id(value), ctype)
    if key not in _callbacks:
        _callbacks[key] = value if isinstance(value, ctype) else ctype(value)
    return _callbacks[key]


def string(value: Any, name: str) -> bytes:
    data = os.fsencode(value)
    if b"\0" in data:
        raise ValueError(f"{name} holds a NUL character, where C would cut it")
    return data


def decoded(value: Any) -> str:
    return (value or b"").decode("utf-8", "replace")


def number(value: Any) -> int:
    return value if isinstance(value, int) else ctypes.cast(value, ctypes.c_void_p).value or 0


class _BufferView(ctypes.Structure):
    _fields_ = (("address", ctypes.c_void_p), ("rest", ctypes.c_void_p * 15))


def _buffer_address(view: memoryview) -> int:
    """ctypes itself tells the address of writable buffers only."""
    found = _BufferView()
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(view), ctypes.byref(found), 0)
    address = found.address or 0
    ctypes.pythonapi.PyBuffer_Release(ctypes.byref(found))
    return address


def _device_array(interface: dict[str, Any], name: str) -> tuple[int, int, bool]:
    shape, step = interface["shape"], int(interface["typestr"][2:])
    size = math.prod(shape) * step
    for length, stride in zip(shape[::-1], (interface.get("strides") or ())[::-1], strict=False):
        if size and length > 1 and stride != step:
            raise ValueError(f"{name} must be contiguous in C order")
        step *= length
    return interface["data"][0], size, interface["data"][1]


def address(value: Any, name: str, write: bool = False, size: int = 0) -> Any:
    if value is None or isinstance(value, int):
        return integer(value or 0, 64, False, name)
    if isinstance(value, _POINTERS):
        return number(value)
    if interface := getattr(value, "__cuda_array_interface__", None):
        start, available, read_only = _device_array(interface, name)
    else:
        try:
            view = memoryview(value)
        except TypeError:
            raise TypeError(
                f"{name} must be an address, a buffer or a device array, not {type(value).__name__}"
            ) from None
        if not view.c_contiguous:
            raise ValueError(f"{name} must be contiguous in C order")
        start, available, read_only = _buffer_address(view), view.nbytes, view.readonly
    if write and read_only:
        raise TypeError(f"{name} is written to, so it cannot be a read-only {type(value).__name__}")
    if size > available:
        raise ValueError(f"{name} holds {available} bytes, fewer than the {size} asked for")
    return start


def arguments(values: Sequence[Any] | None, name: str) -> Any:
    """The address of each value. A device array stands for a pointer to its data."""
    held = []
    for index, value in enumerate(values or ()):
        if hasattr(value, "__cuda_array_interface__"):
            value = ctypes.c_void_p(address(value, f"{name}[{index}]"))
        elif value is None or isinstance(value, int | float):
            raise TypeError(
                f"{name}[{index}] has no C size. Wrap it in ctypes.c_int, c_float, c_void_p or the like"
            )
        held.append(value)
    result = array(ctypes.c_void_p, [_buffer_address(memoryview(value)) for value in held])
    if result is not None:
        result.held = held
    return result


def array(element: Any, values: Sequence[Any]) -> Any:
    return (element * len(values))(*values) if values else None


def room(element: Any, length: int) -> Any:
    return (element * length)() if length else None


def items(values: Any, length: int | None = None) -> list[Any]:
    return [] if values is None else [values[index] for index in range(len(values))[:length]]


def reference(value: Any) -> Any:
    return None if value is None else ctypes.byref(value)


def count(arrays: Sequence[tuple[str, Sized | None, int]], expected: int | None = None) -> int:
    """The count that several arrays share. Each holds that many elements, plus its own offset."""
    for name, values, offset in arrays:
        if values is not None:
            expected = len(values) - offset if expected is None else expected
            if len(values) != expected + offset:
                raise ValueError(f"{name} has {len(values)} elements, but needs {expected + offset}")
    return expected or 0
