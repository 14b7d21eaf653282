"""Checks and converts the arguments of the idiomatic layer, where ctypes would truncate or guess.

Wherever a function takes a `name`, that is the parameter's, for the message of an error.
"""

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
        """An array in a GPU's memory, such as CuPy's or PyTorch's."""

        @property
        def __cuda_array_interface__(self) -> Any: ...

    class HostArray(Protocol):
        """An array in the host's memory, such as NumPy's."""

        @property
        def __array_interface__(self) -> Any: ...

    Memory: TypeAlias = (
        int | ReadableBuffer | DeviceArray | HostArray | ctypes._CData | ctypes._CArgObject | None
    )
    Argument: TypeAlias = ReadableBuffer | DeviceArray | HostArray | ctypes._CData
    Text: TypeAlias = str | bytes | os.PathLike[str]

# ctypes has no public names for these two classes.
_FunctionPointer: Any = ctypes.CFUNCTYPE(None).__base__
_Reference: Any = type(ctypes.byref(ctypes.c_int()))
_POINTERS: Any = (ctypes.c_void_p, ctypes.c_char_p, ctypes._Pointer, _FunctionPointer, _Reference)
_ADDRESS_BITS = 64

# C may call a callback at any later time, so none is ever freed.
_callbacks: dict[tuple[Any, Any], Any] = {}


class Error(Exception):
    """A C function reported a failure. `code` is its status, `function` its name."""

    code: int
    function: str

    @classmethod
    def for_code(cls, code: int, function: str, text: bytes | None) -> Self:
        """An error of the subclass for that status, or of this class if there is none."""
        error_class = cls
        code_name = "unknown code"
        for subclass in cls.__subclasses__():
            if vars(subclass).get("code") == code:
                error_class = subclass
                code_name = subclass.__name__
                break
        description = decoded(text) or "failed"
        error = error_class(f"{function}: {description} ({code_name}, {code})")
        error.code = code
        error.function = function
        return error


class Enum(enum.IntEnum):
    """A C enum. It takes any integer, since a newer library may answer with one that no header named."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_ = f"UNNAMED_{value}"
        member._value_ = value
        return member


class Flags(enum.IntFlag):
    """A C enum whose values combine with `|`."""


def deprecated(name: str) -> None:
    """Warns at the line that has called the idiomatic function of that name."""
    warnings.warn(f"{name} is deprecated", DeprecationWarning, stacklevel=3)


# Single values


def integer(value: Any, bits: int, signed: bool, name: str) -> int:
    """The value as an int, if it fits a C integer of that many bits."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if signed:
        limit = 1 << (bits - 1)
        lowest = -limit
    else:
        limit = 1 << bits
        lowest = 0
    if not lowest <= number < limit:
        raise OverflowError(f"{name} is {number}, outside {lowest} to {limit - 1}")
    return number


def record(value: Any, ctype: Any, name: str) -> Any:
    """A record of that class. A tuple gives its fields in their order."""
    if isinstance(value, tuple):
        return ctype(*value)
    if not isinstance(value, ctype):
        raise TypeError(f"{name} must be a {ctype.__name__}, not {type(value).__name__}")
    return value


def zeroed(ctype: Any) -> Any:
    return ctype()


def null_pointer(target: Any) -> Any:
    return ctypes.POINTER(target)()


def handle(value: Any, ctype: Any, name: str) -> Any:
    """A handle of that class. None is null, and an int is another library's, such as PyTorch's stream."""
    if value is None:
        return ctypes.cast(0, ctype)
    if isinstance(value, int) and not isinstance(value, bool):
        return ctypes.cast(value, ctype)
    if not isinstance(value, ctype):
        raise TypeError(f"{name} must be a handle to {ctype._type_.__name__}, not {value!r}")
    return value


def callback(value: Any, ctype: Any) -> Any:
    """A function pointer that stays valid for ever. The same callable always gives the same one."""
    if value is None:
        return ctype()
    is_function_pointer = isinstance(value, ctype)
    if not is_function_pointer and not callable(value):
        raise TypeError(f"a callback must be callable, not {type(value).__name__}")
    # Equality goes before identity, since each `x.method` is a new object.
    has_equality = not is_function_pointer and isinstance(value, Hashable)
    key = (value if has_equality else id(value), ctype)
    if key not in _callbacks:
        _callbacks[key] = value if is_function_pointer else ctype(value)
    return _callbacks[key]


def string(value: Any, name: str) -> bytes:
    """The bytes of a str, of bytes or of a path, for a C string."""
    data = os.fsencode(value)
    if b"\0" in data:
        raise ValueError(f"{name} holds a NUL character, where C would cut it")
    return data


def decoded(value: Any) -> str:
    """The text of a C string. A null pointer gives an empty one."""
    return (value or b"").decode("utf-8", "replace")


def reference(value: Any) -> Any:
    """A pointer to a ctypes object, or null for None."""
    return None if value is None else ctypes.byref(value)


# Memory


def number(value: Any) -> int:
    """The address in a pointer, which is 0 for null. An int is an address already."""
    if isinstance(value, int):
        return value
    return ctypes.cast(value, ctypes.c_void_p).value or 0


class _BufferView(ctypes.Structure):
    """CPython's Py_buffer, with more than enough room for the fields after the first."""

    _fields_ = (("address", ctypes.c_void_p), ("rest", ctypes.c_void_p * 15))


def _buffer_address(view: memoryview) -> int:
    """ctypes itself tells the address of writable buffers only."""
    buffer = _BufferView()
    no_flags = 0
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(view), ctypes.byref(buffer), no_flags)
    start = buffer.address or 0
    ctypes.pythonapi.PyBuffer_Release(ctypes.byref(buffer))
    return start


def _size_of_device_array(interface: dict[str, Any], name: str) -> int:
    """In bytes. The array must have no gaps."""
    shape = interface["shape"]
    item_size = int(interface["typestr"][2:])  # The 4 of "<f4".
    size = math.prod(shape) * item_size
    strides = interface.get("strides")
    if strides and size:
        contiguous_stride = item_size
        for length, stride in zip(shape[::-1], strides[::-1], strict=False):
            if length > 1 and stride != contiguous_stride:
                raise ValueError(f"{name} must be contiguous in C order")
            contiguous_stride *= length
    return size


def address(value: Any, name: str, write: bool = False, size: int = 0) -> Any:
    """The address for None, an int, a pointer, a device array or a buffer.

    The last two must hold at least `size` bytes, and be writable if C is to `write` them.
    """
    if value is None:
        return 0
    if isinstance(value, int):
        return integer(value, _ADDRESS_BITS, False, name)
    if isinstance(value, _POINTERS):
        return number(value)

    if interface := getattr(value, "__cuda_array_interface__", None):
        available = _size_of_device_array(interface, name)
        start, read_only = interface["data"]
    else:
        try:
            view = memoryview(value)
        except TypeError:
            raise TypeError(
                f"{name} must be an address, a buffer or a device array, not {type(value).__name__}"
            ) from None
        if not view.c_contiguous:
            raise ValueError(f"{name} must be contiguous in C order")
        available = view.nbytes
        start = _buffer_address(view)
        read_only = view.readonly

    if write and read_only:
        raise TypeError(f"{name} is written to, so it cannot be a read-only {type(value).__name__}")
    if size > available:
        raise ValueError(f"{name} holds {available} bytes, fewer than the {size} asked for")
    return start


def arguments(values: Sequence[Any] | None, name: str) -> Any:
    """A kernel's arguments: the address of each value. A device array stands for a pointer to its data."""
    held = []
    for index, value in enumerate(values or ()):
        if hasattr(value, "__cuda_array_interface__"):
            value = ctypes.c_void_p(address(value, f"{name}[{index}]"))
        elif value is None or isinstance(value, (int, float)):
            raise TypeError(
                f"{name}[{index}] has no C size. Wrap it in ctypes.c_int, c_float, c_void_p or the like"
            )
        held.append(value)
    addresses = array(ctypes.c_void_p, [_buffer_address(memoryview(value)) for value in held])
    if addresses is not None:
        addresses.held = held  # The values must live as long as their addresses.
    return addresses


# Arrays. C gets a null pointer for an empty one.


def array(element: Any, values: Sequence[Any]) -> Any:
    """A C array with these values, or None if there are none."""
    if not values:
        return None
    array_type = element * len(values)
    return array_type(*values)


def room(element: Any, length: int) -> Any:
    """A C array of zeros for a function to fill, or None for a length of 0."""
    if not length:
        return None
    array_type = element * length
    return array_type()


def items(values: Any, length: int | None = None) -> list[Any]:
    """The elements of an array from `room`: all of them, or at most the first `length`."""
    if values is None:
        return []
    indexes = range(len(values))[:length]
    # A slice of an array of characters would be bytes, and not a list.
    return [values[index] for index in indexes]


def count(arrays: Sequence[tuple[str, Sized | None, int]], expected: int | None = None) -> int:
    """The count that several arrays share: `expected`, or else what the first one has.

    Each comes with its name, and the number of elements that it holds beyond the count. None has any count.
    """
    for name, values, extra in arrays:
        if values is None:
            continue
        if expected is None:
            expected = len(values) - extra
        elif len(values) != expected + extra:
            raise ValueError(f"{name} has {len(values)} elements, but needs {expected + extra}")
    return expected or 0
