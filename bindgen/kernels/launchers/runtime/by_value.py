# ---- A kernel's arguments, for either of its two functions ----
#
# A kernel with arrays may have a second function. That takes their bounds by value, after the other
# arguments, where the first one reads them from the device's memory. It is only for usual launches.

from collections.abc import Sequence
from typing import Any, NamedTuple

from .arguments import _packed, _Upload
from .arrays import _Type

# Stands for the address of bounds that go by value, and for that of no elements. Nothing reads there.
_NOWHERE = 4096
_ADDRESS_BYTES = 8
# A kernel's second function counts on no bound, number of elements or row of the grid being larger.
_LARGEST_USUAL = 2**31 - 2**24


class _Dimension(NamedTuple):
    """Where its first bound lies among an array's bounds. The last bound follows."""

    offset: int
    size: int
    is_signed: bool


class _ArrayLayout(NamedTuple):
    bounds_size: int
    element_size: int
    dimensions: Sequence[_Dimension]  # From the one that is outermost in memory.


class _Parameter(NamedTuple):
    name: str
    size: int
    array: _ArrayLayout | None  # For an access value for an unconstrained array.
    described: _Type


class _Kernel(NamedTuple):
    symbol: str
    symbol_with_bounds: str  # Of a function that takes the arrays' bounds after the rest, if there is one.
    params: Sequence[_Parameter]


def _arguments(kernel: _Kernel, values: Sequence[Any], upload: _Upload) -> list[bytes]:
    return [
        _packed(value, param.described, param.name, upload).to_bytes(param.size, "little")
        for param, value in zip(kernel.params, values, strict=True)
    ]


def _array_by_value(layout: _ArrayLayout, access_value: bytes, bounds: bytes) -> bytes | None:
    """Where an element with indices of zero would be, and the bounds. None if they are unusual."""
    origin = int.from_bytes(access_value[:_ADDRESS_BYTES], "little")
    stride = 1
    farthest = 0  # Of the elements, from the origin.
    for offset, size, is_signed in reversed(layout.dimensions):
        first = int.from_bytes(bounds[offset : offset + size], "little", signed=is_signed)
        last = int.from_bytes(bounds[offset + size : offset + 2 * size], "little", signed=is_signed)
        farthest += stride * max(abs(first), abs(last))
        origin -= first * stride * layout.element_size
        stride *= max(last - first + 1, 0)
        if max(abs(first), abs(last), abs(last - first), farthest, stride) > _LARGEST_USUAL:
            return None
    origin %= 2**64  # As an address wraps.
    padding = -layout.bounds_size % _ADDRESS_BYTES
    return origin.to_bytes(_ADDRESS_BYTES, "little") + bounds.ljust(layout.bounds_size + padding, b"\0")


def _arguments_with_bounds(
    kernel: _Kernel, values: Sequence[Any], threads_along_x: int
) -> list[bytes] | None:
    """None if the kernel has no function for them, an array is None, or the launch is not a usual one."""
    all_bounds: list[bytes] = []

    def keep(bounds: bytes) -> int:
        all_bounds.append(bounds)
        return _NOWHERE

    arguments = _arguments(kernel, values, upload=keep)
    if not kernel.symbol_with_bounds or threads_along_x > _LARGEST_USUAL:
        return None
    arrays = []
    for param, argument in zip(kernel.params, arguments, strict=True):
        if param.array:
            is_null = not any(argument)
            if is_null:
                return None
            arrays.append((param.array, argument))
    if len(all_bounds) != len(arrays):
        return None
    last_argument = b""
    for (layout, access_value), bounds in zip(arrays, all_bounds, strict=True):
        by_value = _array_by_value(layout, access_value, bounds)
        if by_value is None:
            return None
        last_argument += by_value
    return [*arguments, last_argument]
