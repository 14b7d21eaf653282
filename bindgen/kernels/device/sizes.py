"""How many bytes things take on the device."""

from collections.abc import Iterable
from typing import NamedTuple

from bindgen.kernels.report import Kernel

KB = 1024
POINTER_BYTES = 8


class Extent(NamedTuple):
    size: int
    alignment: int


def rounded_up(size: int, alignment: int) -> int:
    padding = -size % alignment
    return size + padding


def total_size(extents: Iterable[Extent]) -> int:
    """Of things that lie one after the other, each at its alignment."""
    end = 0
    for extent in extents:
        end = rounded_up(end, extent.alignment) + extent.size
    return end


def parameter_extents(kernel: Kernel) -> list[Extent]:
    return [Extent(param.size, param.align) for param in kernel.params]
