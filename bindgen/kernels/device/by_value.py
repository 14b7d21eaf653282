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

from bindgen.kernels.closure import closure
from bindgen.kernels.device.inlining import out_of_line_functions
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import MOST_PARAMETER_BYTES, parameter_bytes
from bindgen.kernels.device.stack import recursive_functions
from bindgen.kernels.device.variables import POINTER_BYTES
from bindgen.kernels.report import ArrayLayout, Function, Kernel

WITH_BOUNDS_SUFFIX = "__with_bounds"  # After a kernel's symbol: its second function.
# A larger kernel gains little from a few loads less, and would take seconds more to build.
_MOST_STATEMENTS_TO_COMPILE_TWICE = 12_000


def kernels_with_bounds(program: DeviceProgram) -> list[Kernel]:
    recursive = recursive_functions(program.calls)
    called = recursive | out_of_line_functions(program, recursive)
    return [kernel for kernel in program.own_kernels if _can_take_bounds(program, kernel, called)]


def size_by_value(array: ArrayLayout) -> int:
    padding = -array.bounds_size % POINTER_BYTES
    return POINTER_BYTES + array.bounds_size + padding


def _can_take_bounds(program: DeviceProgram, kernel: Kernel, called: Collection[Function]) -> bool:
    bounds = [(size_by_value(param.array), POINTER_BYTES) for param in kernel.params if param.array]
    if not bounds:
        return False
    own = [(param.size, param.align) for param in kernel.params]
    if parameter_bytes([*own, *bounds]) > MOST_PARAMETER_BYTES:
        return False
    functions = closure(program.roots_of(kernel.symbol), program.calls.callees)
    if any("exposes bounds" in function.traits for function in functions):
        return False
    return _statement_count(program, kernel, functions, called) <= _MOST_STATEMENTS_TO_COMPILE_TWICE


def _statement_count(
    program: DeviceProgram, kernel: Kernel, functions: list[Function], called: Collection[Function]
) -> int:
    """With a copy of each function that is inlined, for each function that calls it."""

    @cache
    def size_with_inlined(function: Function) -> int:
        inlined = (callee for callee in program.calls.direct[function] if callee not in called)
        return function.statements.count(";\n") + sum(map(size_with_inlined, inlined))

    apart = [each for each in functions if each in called or each in program.calls.addressed]
    return sum(map(size_with_inlined, [*program.roots_of(kernel.symbol), *apart]))
