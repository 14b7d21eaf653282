"""Which of a program's functions may call which."""

from bindgen.kernels.device import profiles
from bindgen.kernels.device.reach import Reach
from bindgen.kernels.report import Function


class CallGraph:
    def __init__(self, reach: Reach) -> None:
        self.functions = [each for each in reach.targets if isinstance(each, Function)]
        addressed = (target for use, target in reach.uses() if not use.signature)
        self.addressed = list(dict.fromkeys(each for each in addressed if isinstance(each, Function)))
        self.direct: dict[Function, list[Function]] = {}
        self.indirect: dict[Function, list[Function]] = {}
        for caller in self.functions:
            pairs = zip(caller.uses, reach.targets[caller], strict=True)
            self.direct[caller] = [to for use, to in pairs if use.signature and isinstance(to, Function)]
            self.indirect[caller] = [to for to in self.addressed if _may_call_indirectly(caller, to)]

    def callees(self, caller: Function) -> list[Function]:
        return [*self.direct[caller], *self.indirect[caller]]


def _may_call_indirectly(caller: Function, callee: Function) -> bool:
    return any(profiles.may_reach(call, callee.signature) for call in caller.indirect_calls)
