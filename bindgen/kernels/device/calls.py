"""Which of a program's functions may call which."""

from bindgen.kernels.device import profiles
from bindgen.kernels.device.reach import Reach
from bindgen.kernels.report import Function


class CallGraph:
    def __init__(self, reach: Reach) -> None:
        self.functions = [each for each in reach.targets if isinstance(each, Function)]
        self.addressed = _functions_whose_address_is_taken(reach)
        self.direct: dict[Function, list[Function]] = {}
        self.indirect: dict[Function, list[Function]] = {}  # Through an access value or a dispatch table.
        for caller in self.functions:
            self.direct[caller] = _called_by_name(reach, caller)
            self.indirect[caller] = [each for each in self.addressed if _may_call_indirectly(caller, each)]

    def callees(self, caller: Function) -> list[Function]:
        return [*self.direct[caller], *self.indirect[caller]]


def _functions_whose_address_is_taken(reach: Reach) -> list[Function]:
    addressed = []
    for use, target in reach.uses():
        if not use.is_call and isinstance(target, Function):
            addressed.append(target)
    return list(dict.fromkeys(addressed))


def _called_by_name(reach: Reach, caller: Function) -> list[Function]:
    callees = []
    for use, target in reach.uses_of(caller):
        if use.is_call and isinstance(target, Function):
            callees.append(target)
    return callees


def _may_call_indirectly(caller: Function, callee: Function) -> bool:
    return any(profiles.may_reach(call, callee.signature) for call in caller.indirect_calls)
