"""Finds what memory a value stands for: an integer, a pointer, a buffer, or another library's array.

Wherever a function takes a `name`, that is the parameter's, for the message of an error.
"""

from __future__ import annotations

import ctypes
import math
import numbers
import operator
from typing import Any, Literal, NamedTuple

from . import _elements
from ._dlpack import _DL_CPU, _DL_CUDA, _DL_CUDA_HOST, _DL_CUDA_MANAGED, _exported, _plain_tensor
from ._element_pointers import buffer_address as _address_of_any_buffer
from ._lookalikes import FunctionPointer, Reference, address_in

_POINTERS: Any = (
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_wchar_p,
    ctypes._Pointer,
    FunctionPointer,
    Reference,
)
ADDRESS_SIZE = 8
_END_OF_ADDRESSES = 1 << 8 * ADDRESS_SIZE
LOWEST_MAPPED_ADDRESS = 4096  # Linux keeps the first page empty.


class Block(NamedTuple):
    """What is known of the memory that a value stands for."""

    start: int
    size: int | None = None
    typestr: str = "|u1"
    is_read_only: bool = False
    order: Literal["C", "Fortran"] | None = "C"  # In which it has no gaps. C's if both will do.


def number(value: Any) -> int:
    """The address in a pointer, which is 0 for null. An int is an address already."""
    if isinstance(value, int):
        return value
    return address_in(value)


def is_lent(value: Any) -> bool:
    """Whether it is an array that is no buffer, such as one on a GPU or a tensor."""
    if hasattr(value, "__dlpack__") and not hasattr(value, "__array_interface__"):
        return True
    return hasattr(value, "__cuda_array_interface__")


def buffer_address(view: memoryview) -> int:
    if view.nbytes and view.c_contiguous and not view.readonly:
        return ctypes.addressof(ctypes.c_char.from_buffer(view))
    return _address_of_any_buffer(view)


def block_of(value: Any, name: str, is_one_value: bool) -> Block:
    if isinstance(value, int):
        return _at(value, name)
    if isinstance(value, _POINTERS):
        return _behind_pointer(value)
    if getattr(value, "_c_address_", False) and not is_one_value:
        return Block(value.value)
    if is_as_wide_as_an_address(value) and not is_one_value:
        return _at_numpy_integer(operator.index(value), name)

    value = _plain_tensor(value, name)
    if hasattr(value, "block_until_ready"):
        # JAX names no stream that a caller could wait for. Its arrays never change.
        value.block_until_ready()
        return _of_array(value, name)._replace(is_read_only=True)
    return _of_array(value, name)


def _of_array(value: Any, name: str) -> Block:
    try:
        interface = getattr(value, "__cuda_array_interface__", None)
    except (KeyError, TypeError):  # PyTorch has none for some tensors that DLPack describes.
        interface = None
    if interface:
        return _described_by(interface)
    try:
        return _of_buffer(memoryview(value))
    except (TypeError, ValueError, BufferError):  # NumPy makes no buffer of dates, or of bfloat16.
        return _of_other(value, name)


def _of_other(value: Any, name: str) -> Block:
    interface = getattr(value, "__array_interface__", None)
    # A scalar of NumPy describes a copy of itself, which goes with the description.
    if interface and isinstance(interface.get("data"), tuple) and "__ref" not in interface:
        return _described_by(interface)
    if hasattr(value, "__dlpack__"):
        lent = _exported(value, name)
        if lent.device_type not in (_DL_CPU, _DL_CUDA, _DL_CUDA_HOST, _DL_CUDA_MANAGED):
            raise TypeError(f"{name} is neither on the host nor on a GPU of CUDA")
        return _described_by(lent.interface)
    is_integer = hasattr(value, "__index__") or (
        hasattr(value, "__int__") and not hasattr(value, "__float__")
    )
    if is_integer:  # Such as a pointer of CuPy or of cuda-bindings.
        return _at(int(value), name)
    if callable(value):
        raise TypeError(
            f"{name} is taken as an address, which a Python function lacks. Make a callback of it with the "
            "thin layer's type, such as `function.argtypes[i]`, and hold that while C may call it"
        )
    raise TypeError(f"{name} must be an address, a buffer or a device array, not {type(value).__name__}")


def is_as_wide_as_an_address(value: Any) -> bool:
    """A narrower integer of NumPy can only be meant as bytes to read."""
    return isinstance(value, numbers.Integral) and getattr(value, "nbytes", None) == ADDRESS_SIZE


def _at(start: int, name: str) -> Block:
    if not 0 <= start < _END_OF_ADDRESSES:
        raise OverflowError(f"{name} is {start}, outside 0 to {_END_OF_ADDRESSES - 1}")
    return Block(int(start))


def _at_numpy_integer(start: int, name: str) -> Block:
    if start != 0 and start < LOWEST_MAPPED_ADDRESS:
        raise ValueError(f"{name} is {start}, which is no address. To pass its bytes, put it in an array")
    return _at(start, name)


def _behind_pointer(pointer: Any) -> Block:
    start = number(pointer)
    text = pointer._objects if isinstance(pointer, ctypes.c_char_p) else None
    if isinstance(text, bytes) and start == number(text):
        return Block(start, size=len(text) + 1, is_read_only=True)
    if isinstance(pointer, ctypes._Pointer) and issubclass(pointer._type_, ctypes._SimpleCData):
        return Block(start, typestr=_of_buffer(memoryview(pointer._type_())).typestr)
    if not isinstance(pointer, Reference):
        return Block(start)

    target = pointer._obj
    whole = _of_buffer(memoryview(target))
    if not target._b_needsfree_:  # It lies in other memory, which may go on after it.
        return Block(start, typestr=whole.typestr)
    offset = start - ctypes.addressof(target)
    return Block(start, size=max(0, ctypes.sizeof(target) - offset), typestr=whole.typestr)


def _of_buffer(view: memoryview) -> Block:
    return Block(
        start=buffer_address(view),
        size=view.nbytes,
        typestr=_elements.typestr_of(view),
        is_read_only=view.readonly,
        order=_order(view.shape or (), view.strides, view.itemsize),
    )


def _described_by(interface: dict[str, Any]) -> Block:
    shape = interface["shape"]
    typestr = interface["typestr"].partition("[")[0]  # Such as "<f4". A date has its unit in brackets.
    item_size = int(typestr[2:] or ADDRESS_SIZE)
    start, is_read_only = interface["data"]
    return Block(
        start=start or 0,
        size=math.prod(shape) * item_size,
        typestr=typestr,
        is_read_only=is_read_only,
        order=_order(shape, interface.get("strides"), item_size),
    )


def _order(
    shape: tuple[int, ...], strides: tuple[int, ...] | None, item_size: int
) -> Literal["C", "Fortran"] | None:
    if not strides or 0 in shape:  # With no strides, an interface says that its order is C's.
        return "C"
    axes = list(zip(shape, strides, strict=True))
    if _has_no_gaps(axes[::-1], item_size):
        return "C"
    as_batch_by_columns = axes[-2:] + axes[:-2][::-1]  # PyTorch's linear algebra gives such batches.
    if _has_no_gaps(axes, item_size) or _has_no_gaps(as_batch_by_columns, item_size):
        return "Fortran"
    return None


def _has_no_gaps(axes: list[tuple[int, int]], item_size: int) -> bool:
    """The first axis is the one whose neighbours are next to each other."""
    expected_stride = item_size
    for length, stride in axes:
        if length > 1 and stride != expected_stride:
            return False
        expected_stride *= length
    return True
