"""Keeps NVIDIA's tools from copying so much code that a build takes minutes.

They inline nearly everything, and their time grows faster than a function's size. That suits a user's own
kernels, but not a few containers. Whether a function is copied or called changes no result.
"""

from collections import Counter
from collections.abc import Collection
from functools import cache

from bindgen.kernels.device.array_results import functions_that_note_bounds
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.report import Function

# Beside so much work a call costs little. The elementary functions and complex arithmetic are smaller.
_MOST_STATEMENTS_TO_COPY = 150
# Once it knows their bounds, a product of small matrices shrinks to a few instructions. Solve is larger.
_MOST_STATEMENTS_TO_COPY_FOR_ARRAY = 800
# One controlled type brings about as many.
_MOST_ADDRESSED_FUNCTIONS_TO_COPY = 20


def out_of_line_functions(program: DeviceProgram, recursive: Collection[Function]) -> set[Function]:
    calls = program.calls
    noting_bounds = functions_that_note_bounds(program.reach)
    use_counts = Counter(callee for callees in calls.direct.values() for callee in callees)
    use_counts.update(calls.addressed)

    def stays_out_of_line(function: Function) -> bool:
        if function.stays_out_of_line:
            return True
        is_shared = program.is_in_library(function) and use_counts[function] > 1
        if not is_shared:
            return False
        if function in noting_bounds:
            return size_with_inlined(function) > _MOST_STATEMENTS_TO_COPY_FOR_ARRAY
        return size_with_inlined(function) > _MOST_STATEMENTS_TO_COPY

    @cache
    def size_with_inlined(function: Function) -> int:
        size = function.statement_count
        for callee in calls.direct[function]:
            if callee not in recursive and not stays_out_of_line(callee):
                size += size_with_inlined(callee)
        return size

    return set(filter(stays_out_of_line, calls.functions))


def shares_functions_among_kernels(program: DeviceProgram) -> bool:
    """Else ptxas gives each kernel with an indirect call a copy of every function whose address is taken.

    Launch bounds need that, since they limit the registers of all that their kernel calls.
    """
    if any(kernel.launch_bounds for kernel in program.kernels):
        return False
    return len(program.calls.addressed) > _MOST_ADDRESSED_FUNCTIONS_TO_COPY
