"""Gives C the address for a value, once an array is checked against what the function will do with it.

Wherever a function takes a `name`, that is the parameter's, for the message of an error.
"""

from __future__ import annotations

import ctypes
import mmap
from collections.abc import Callable
from typing import (
    TYPE_CHECKING,
    Any,
    Protocol,
    SupportsInt,
    TypeAlias,
    TypeGuard,
    TypeVar,
)

from . import _elements
from ._blocks import ADDRESS_SIZE, LOWEST_MAPPED_ADDRESS, Block, block_of, is_as_wide_as_an_address
from ._blocks import number as number
from ._dlpack import _DL_CUDA
from ._usual_arrays import reader_for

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

    class LentArray(Protocol):
        """An array that DLPack describes, such as a pinned tensor."""

        def __dlpack_device__(self) -> Any: ...

    Array: TypeAlias = ReadableBuffer | DeviceArray | HostArray | LentArray | ctypes._CData
    Memory: TypeAlias = SupportsInt | Array | ctypes._CArgObject | None

_Answer = TypeVar("_Answer", int, str)
_msync = ctypes.CDLL(None).msync
_END_OF_MAPPED_ADDRESSES = 1 << 63  # The rest is the kernel's.
_USUAL_ADDRESSES = range(1 << 32, 1 << 57)  # Below lie only a program that is not relocated, and its heap.


class Unanswered(Exception):
    """A function that a formula has asked has failed."""


def is_bare(value: object) -> TypeGuard[int]:
    """Whether it is an address as it stands. Then a wrapper need not work out the sizes to check."""
    return type(value) is int and LOWEST_MAPPED_ADDRESS <= value < _END_OF_MAPPED_ADDRESSES


def address(
    value: Any,
    name: str,
    write: bool = False,
    size: int | Callable[[], int] = 0,
    count: int | Callable[[], int] = 0,
    element_size: int = 0,
    element: str | Callable[[], str] = "any",
    column_major: bool = False,
    on_host: bool | Callable[[], int] = False,
    one_value: bool = False,
) -> int:
    """The address for None, an integer, a pointer or an array.

    An array must hold `size` bytes and `count` elements, and be writable if C is to `write` it.
    A function for `on_host` tells whether the host uses it in this call.
    """
    if is_bare(value):
        # A caller who gives the value itself, as 1 << 30 for a threshold, would crash the process.
        if one_value and not callable(on_host) and not _is_mapped(value):
            raise _no_address(value, name)
        return value
    if value is None:
        return 0
    cls: Any = type(value)
    block = reader_for(cls)(value)
    if block is None:
        is_own_bytes = one_value or (not write and _is_number_to_copy(value, name, size))
        block = block_of(value, name, is_own_bytes)
    if on_host or one_value:
        _check_on_host(value, block, name, on_host or True)
        is_read_as_one_value = not write and (one_value or count == 1)
        if is_read_as_one_value and isinstance(value, int) and value == 0:  # As in `beta=0`.
            raise _no_address(value, name)

    if block.order != "C" and not (column_major and block.order == "Fortran"):
        raise ValueError(f"{name} must be contiguous in C {'or Fortran ' if column_major else ''}order")
    if write and block.is_read_only:
        raise TypeError(f"{name} is written to, so it cannot be a read-only {type(value).__name__}")
    if block.typestr == "|O" and (write or size or count):  # Else C only hands it on, as a callback's data.
        raise TypeError(f"{name} holds Python objects, which C cannot use. Give it a numeric type")
    if callable(element):
        element = evaluated(element, "any")
    if element != "any" and not _elements.fits(block.typestr, element):
        raise TypeError(
            f"{name} has elements of {_elements.name_of(block.typestr)}, but the function takes {element}. "
            "Convert it, or pass a view of its bytes"
        )
    if block.size is None:
        return block.start

    if callable(size):
        size = evaluated(size, 0)
    if callable(count):
        count = evaluated(count, 0)
    if count:
        size = max(size, count * max(element_size, _elements.size_of(element)))
    if size > block.size:
        raise ValueError(f"{name} holds {block.size} bytes, fewer than the {size} asked for")
    return block.start


def start(value: Any, name: str, one_value: bool = False) -> int:
    """The same with no demands, for a function that a formula asks. The call itself checks the value."""
    return 0 if value is None else block_of(value, name, one_value).start


def evaluated(formula: _Answer | Callable[[], _Answer], otherwise: _Answer) -> _Answer:
    """A formula that asks C is a function. If C fails, that is left for the call itself to report."""
    if not callable(formula):
        return formula
    try:
        return formula()
    except Unanswered:
        return otherwise


def _is_number_to_copy(value: Any, name: str, size: int | Callable[[], int]) -> bool:
    """An int64 is NumPy's usual integer. Where its own bytes would do, it is they, if it is no address."""
    if not is_as_wide_as_an_address(value) or value.dtype.kind != "i":
        return False
    if int(value) in _USUAL_ADDRESSES or not 0 < evaluated(size, 0) <= ADDRESS_SIZE:
        return False
    if _is_mapped(int(value)):
        raise ValueError(
            f"{name} is {value}, which may be an address or a number to copy. "
            "Pass an int for the first, or an array for the second"
        )
    return True


def _is_mapped(place: int) -> bool:
    """Asked for nothing, msync only tells whether the process has that page."""
    page = ctypes.c_void_p(place - place % mmap.PAGESIZE)
    return bool(_msync(page, ctypes.c_size_t(1), 0) == 0)


def _no_address(given: int, name: str) -> ValueError:
    return ValueError(
        f"{name} is {given}, which is no address. Put a value in a ctypes object of its C type, "
        "or pass None for a null pointer"
    )


def _check_on_host(value: Any, block: Block, name: str, is_on_host: bool | Callable[[], int]) -> None:
    can_be_mapped = LOWEST_MAPPED_ADDRESS <= block.start < _END_OF_MAPPED_ADDRESSES
    if block.size is None and block.start and not can_be_mapped:
        raise _no_address(block.start, name)
    if hasattr(value, "__dlpack_device__"):
        is_on_gpu = value.__dlpack_device__()[0] == _DL_CUDA
    else:
        is_on_gpu = hasattr(value, "__cuda_array_interface__") and not hasattr(value, "__array_interface__")
    if is_on_gpu and evaluated(is_on_host, 0):
        raise TypeError(f"{name} is used by the host, so it cannot be on a GPU. Pass a buffer")
