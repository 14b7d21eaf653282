"""Which kernels get a second function, that takes the bounds of their arrays by value.

An access value for an unconstrained array has two addresses: that of the elements, and that of the bounds.
A kernel must load the bounds before its first element, and a launcher must first put them on the device.

The second function has the kernel's parameters, and then one with an ArrayByValue (see prelude/memory.cuh)
for each such array. It makes the access values designate the bounds in those, and calls the same Ada. Once
that is inlined, each bound is a parameter.

It is for a "usual launch": the host knows all the bounds, no array is null, and these are within
2**31 - 2**24:

- each bound, the distance between each pair of them, and each array's number of elements
- each element's distance from the place where its indices would be zero
- the grid's threads along X

Its copy of the kernel's procedure counts on that, and has fewer checks and narrower products. Any other
launch takes the kernel's own function. ../host/runtime/by_value.c and ../launchers/runtime/by_value.py
decide, and ../plugin/optimizing/launches.cc draws the conclusions.
"""

from collections.abc import Collection
from functools import cache

from bindgen.kernels.device.inlining import out_of_line_functions
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import MOST_PARAMETER_BYTES
from bindgen.kernels.device.sizes import POINTER_BYTES, Extent, parameter_extents, rounded_up, total_size
from bindgen.kernels.device.stack import recursive_functions
from bindgen.kernels.report import ArrayLayout, Function, Kernel
from bindgen.support.closure import closure

WITH_BOUNDS_SUFFIX = "__with_bounds"  # After a kernel's symbol: its second function.
# A larger kernel gains little from a few loads less, and would take seconds more to build.
_MOST_STATEMENTS_TO_COMPILE_TWICE = 12_000


def kernels_with_bounds(program: DeviceProgram) -> list[Kernel]:
    recursive = recursive_functions(program.calls)
    not_inlined = recursive | out_of_line_functions(program, recursive)
    return [kernel for kernel in program.own_kernels if _can_take_bounds(program, kernel, not_inlined)]


def kernels_exposing_bounds(program: DeviceProgram) -> list[Kernel]:
    """Those that may compare where an array's bounds are, or let that address outlive the launch."""
    return [kernel for kernel in program.own_kernels if _expose_bounds(_functions_of(program, kernel))]


def size_by_value(array: ArrayLayout) -> int:
    """That of its ArrayByValue: an address, and the bounds."""
    return POINTER_BYTES + rounded_up(array.bounds_size, POINTER_BYTES)


def _functions_of(program: DeviceProgram, kernel: Kernel) -> list[Function]:
    return closure(program.roots_of(kernel.symbol), program.calls.callees)


def _expose_bounds(functions: list[Function]) -> bool:
    return any("exposes bounds" in function.traits for function in functions)


def _can_take_bounds(program: DeviceProgram, kernel: Kernel, not_inlined: Collection[Function]) -> bool:
    arrays = [param.array for param in kernel.params if param.array]
    if not arrays:
        return False
    added = [Extent(size_by_value(array), alignment=POINTER_BYTES) for array in arrays]
    if total_size(parameter_extents(kernel) + added) > MOST_PARAMETER_BYTES:
        return False
    functions = _functions_of(program, kernel)
    if _expose_bounds(functions):
        return False
    return _statement_count(program, kernel, functions, not_inlined) <= _MOST_STATEMENTS_TO_COMPILE_TWICE


def _statement_count(
    program: DeviceProgram, kernel: Kernel, functions: list[Function], not_inlined: Collection[Function]
) -> int:
    """With a copy of each function that is inlined, for each function that calls it."""

    @cache
    def size_with_inlined(function: Function) -> int:
        inlined = (callee for callee in program.calls.direct[function] if callee not in not_inlined)
        return function.statement_count + sum(map(size_with_inlined, inlined))

    apart = [each for each in functions if each in not_inlined or each in program.calls.addressed]
    return sum(map(size_with_inlined, [*program.roots_of(kernel.symbol), *apart]))
