"""Keeps a thread within its stack. A GPU has no guard page, and an overflow there is an illegal address.

Objects of run-time size have an area in their kernel's frame, and each tests for room there. Recursion is
tested at the start of one function in each cycle of calls. Between two tests the stack can only grow by a
chain of frames with no cycle. The compiler says how large each frame is, so the host can leave room for the
longest such chain.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from bindgen.kernels.device.calls import CallGraph
from bindgen.kernels.device.propagation import with_their_callers
from bindgen.kernels.device.sizes import KB
from bindgen.kernels.report import Function
from bindgen.support.errors import JobError

# For the driver's own functions, such as malloc and printf.
_DRIVER_BYTES = 1024
# A driver that compiles the PTX for a newer GPU makes frames of its own.
_GROWTH_ON_OTHER_GPUS = 1.25
_BYTES_TO_FINALIZE = 2048
_MOST_BYTES_OF_THREAD = 512 * KB
_FINALIZER = re.compile(
    r"""( __finalize      # A user's Finalize
        | __finalizer     # What GNAT writes to finalize a scope,
        | DF              # the parts of an object,
        | FD              # or an object at an address
        )
        (__\d+)?          # The number of an overloaded subprogram
        (X[bn]*)?         # The mark of what a package's body declares
        ([._]+\d+)*$      # The number of a nested subprogram
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Frames:
    """The bytes of stack that each function takes. One that was inlined counts within its caller."""

    of_ada: Mapping[Function, int]
    of_largest_kernel: int = 0
    of_all_others: int = 0


@dataclass(frozen=True)
class StackNeed:
    """All zero if NVIDIA's tools can tell the need by themselves."""

    size: int = 0  # For recursion. The user sets it.
    allowance: int = 0  # What the tests allow beyond that, for the frames that a call has in any case.
    reserve: int = 0  # What CUDA must provide beyond both.
    object_bytes: int = 0  # What a kernel's frame, and so the reserve, has for objects of run-time size.


def recursive_functions(calls: CallGraph) -> set[Function]:
    """At least one of each cycle: those to which a depth-first search comes back."""
    found: set[Function] = set()
    under_way: set[Function] = set()
    done: set[Function] = set()

    def search(function: Function) -> None:
        if function in under_way:
            found.add(function)
        elif function not in done:
            under_way.add(function)
            for callee in calls.callees(function):
                search(callee)
            under_way.remove(function)
            done.add(function)

    for function in calls.functions:
        search(function)
    return found


def _functions_with_objects(calls: CallGraph) -> set[Function]:
    return {each for each in calls.functions if "grows stack" in each.traits}


def finalizers_with_tests(calls: CallGraph, recursive: set[Function]) -> set[Function]:
    """Those that might find the stack full, themselves or in what they call."""
    may_overflow = with_their_callers(calls, recursive | _functions_with_objects(calls))
    return {each for each in may_overflow if _FINALIZER.search(each.name)}


def room_to_finalize(finalizers: set[Function]) -> int:
    """The bytes by which the limit gives way for those."""
    return _BYTES_TO_FINALIZE if finalizers else 0


def stack_need(calls: CallGraph, frames: Frames, size: int) -> StackNeed:
    recursive = recursive_functions(calls)
    has_objects = bool(_functions_with_objects(calls))
    has_indirect_calls = any(function.indirect_calls for function in calls.functions)
    if not (recursive or has_objects or has_indirect_calls):
        return StackNeed()

    chain = _longest_chain(calls, frames, recursive)
    known = frames.of_largest_kernel + chain + frames.of_all_others
    reserve = int(known * _GROWTH_ON_OTHER_GPUS) + _DRIVER_BYTES
    need = StackNeed(
        size=size if recursive else 0,
        allowance=chain if recursive else 0,
        reserve=reserve + room_to_finalize(finalizers_with_tests(calls, recursive)),
        object_bytes=size if has_objects else 0,
    )
    total = need.size + need.allowance + need.reserve
    if (recursive or has_objects) and total > _MOST_BYTES_OF_THREAD:
        raise JobError(
            f"a thread would need {total:,} bytes of stack, and a GPU gives it at most "
            f"{_MOST_BYTES_OF_THREAD:,}. Lower --stack-size or --secondary-stack-size, or keep large local "
            "objects in device memory."
        )
    return need


def _longest_chain(calls: CallGraph, frames: Frames, recursive: set[Function]) -> int:
    """The most bytes by which calls can grow the stack. A chain ends with a function that tests the stack."""

    def frame(function: Function) -> int:
        return frames.of_ada.get(function, 0)

    def longest_below_call(callee: Function) -> int:
        if callee in recursive:
            return frame(callee)
        return longest_from(callee)

    @cache
    def longest_from(caller: Function) -> int:
        below = [longest_below_call(callee) for callee in calls.callees(caller)]
        return frame(caller) + max(below, default=0)

    return max(map(longest_from, calls.functions))
