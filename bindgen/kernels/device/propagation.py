"""Decides which functions pass an exception on to their caller. prelude/exceptions.cuh says how they do.

That costs a test after each call, so it is done only under a handler. A function that is called both there
and elsewhere is compiled twice.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bindgen.kernels.device.calls import CallGraph
from bindgen.kernels.report import Function
from bindgen.support.closure import closure


@dataclass(frozen=True)
class Variant:
    """One of the two ways to compile a function."""

    function: Function
    propagates: bool


class Propagation:
    def __init__(
        self,
        calls: CallGraph,
        roots: list[Function],
        raising: Collection[Function],
        always: Collection[Function],
        allows_two_variants: bool,
    ) -> None:
        """`raising` have a raise of their own. `always` propagate whoever calls them."""
        self._calls = calls
        self.may_raise = with_their_callers(calls, raising)
        self._always = set(always)
        while True:
            self.variants = self.reached_from([*roots, *calls.addressed])
            forced = self._functions_with_one_variant(allows_two_variants)
            if forced.issubset(self._always):
                return
            self._always |= forced

    def _functions_with_one_variant(self, allows_two_variants: bool) -> set[Function]:
        """Those that must propagate for one caller, and cannot be compiled again for the others."""
        propagating = [variant.function for variant in self.variants if variant.propagates]
        # An address stands for one variant, which must serve every caller.
        functions = {callee for caller in propagating for callee in self._calls.indirect[caller]}
        if not allows_two_variants:
            functions.update(propagating)
        return functions

    def variant(self, function: Function, caller: Variant | None = None) -> Variant:
        """With no caller, the one that a kernel starts with or an address stands for."""
        is_wanted = function in self._always or (caller is not None and caller.propagates)
        return Variant(function, propagates=is_wanted and function in self.may_raise)

    def indirect_calls_propagate(self, caller: Function) -> bool:
        return any(self.variant(callee).propagates for callee in self._calls.indirect[caller])

    def reached_from(self, roots: Iterable[Function]) -> list[Variant]:
        return closure(map(self.variant, roots), self._called_by)

    def _called_by(self, caller: Variant) -> list[Variant]:
        direct = [self.variant(callee, caller) for callee in self._calls.direct[caller.function]]
        return [*direct, *map(self.variant, self._calls.indirect[caller.function])]


def with_their_callers(calls: CallGraph, functions: Collection[Function]) -> set[Function]:
    callers: dict[Function, list[Function]] = {function: [] for function in calls.functions}
    for caller in calls.functions:
        for callee in calls.callees(caller):
            callers[callee].append(caller)
    return set(closure(functions, lambda callee: callers[callee]))
