"""Follows what the kernels use, from unit to unit, as a linker would. Only that is in the program."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bindgen.kernels.device import intrinsics, profiles
from bindgen.kernels.device.intrinsics import Intrinsic, PreludeFunction
from bindgen.kernels.device.refusals import OBSTACLES, ada_name, why_missing
from bindgen.kernels.report import Function, Place, Report, Use, Variable
from bindgen.kernels.units import closure

Definition = Function | Variable


@dataclass(frozen=True)
class Problem:
    """Stands in for something that is used, and that the device cannot have."""

    text: str
    places: tuple[Place, ...]  # From where it is, back along the uses to where the search began.
    origin: str  # Such as "kernel K.Run".
    missing_symbol: str | None = None  # If another unit might still supply it.


Target = Definition | Intrinsic | Problem


class Reach:
    def __init__(self, reports: Iterable[Report]) -> None:
        # For each definition that is reached, what each of its uses comes to.
        self.targets: dict[Definition, list[Target]] = {}
        self.problems: list[Problem] = []
        self.public: dict[str, Definition] = {}
        self._copies: dict[str, Definition] = {}
        self._reports: dict[Definition, Report] = {}
        self.reports = list(reports)
        for report in self.reports:
            for name, definition in report.symbols.items():
                self._reports[definition] = report
                if definition.linkage == "public":
                    self.public[name] = definition
                elif definition.linkage == "copy":
                    self._copies.setdefault(name, definition)

    def add(self, symbol: str, origin: str) -> None:
        """Reaches a public symbol, and all that it uses."""
        root = self.public[symbol]
        if self._obstacle_of(root, way=(), origin=origin):
            return
        pending: list[tuple[Definition, tuple[Place, ...]]] = [(root, ())]
        for user, way in pending:
            if user in self.targets:
                continue
            self.targets[user] = []
            for use in user.uses:
                way_to_target = (*use.places, *way)
                target = self._target_of(user, use, way_to_target, origin)
                self.targets[user].append(target)
                if isinstance(target, Definition):
                    pending.append((target, way_to_target))

    def uses(self) -> Iterator[tuple[Use, Target]]:
        for user, targets in self.targets.items():
            yield from zip(user.uses, targets, strict=True)

    def used_by(self, user: Definition) -> list[Definition]:
        return [target for target in self.targets[user] if isinstance(target, Definition)]

    def reached_from(self, roots: Iterable[Definition]) -> list[Definition]:
        return closure(roots, self.used_by)

    def _definition(self, user: Definition, name: str) -> Definition | None:
        if intrinsics.replaces_runtime(name):
            return None
        in_same_unit = self._reports[user].symbols.get(name)
        if in_same_unit and in_same_unit.linkage == "private":
            return in_same_unit
        return self.public.get(name) or self._copies.get(name)

    def _target_of(self, user: Definition, use: Use, way: tuple[Place, ...], origin: str) -> Target:
        target = self._definition(user, use.symbol) or intrinsics.find(use.symbol)
        if target is None:
            return self._noted(Problem(why_missing(use.symbol), way, origin, missing_symbol=use.symbol))
        if isinstance(target, Definition) and (problem := self._obstacle_of(target, way, origin)):
            return problem
        if text := _why_unusable(user, use, target):
            return self._noted(Problem(text, way, origin))
        return target

    def _obstacle_of(self, definition: Definition, way: tuple[Place, ...], origin: str) -> Problem | None:
        obstacle = definition.obstacle
        if obstacle is None:
            return None
        text = OBSTACLES[obstacle.kind].format(detail=obstacle.detail)
        return self._noted(Problem(text, (*obstacle.places, *way), origin))

    def _noted(self, problem: Problem) -> Problem:
        self.problems.append(problem)
        return problem


def _why_unusable(user: Definition, use: Use, target: Definition | Intrinsic) -> str | None:
    name = ada_name(use.symbol)
    if use.is_function == isinstance(target, Variable):
        return f"{name} is a subprogram in one place, and an object in another. Declare them alike"
    if isinstance(target, Variable):
        if isinstance(user, Variable) and target.space == "shared":
            return (
                "each block has its own shared memory, so its address is no constant. Take it in the kernel"
            )
        return None
    if use.signature is None:
        if isinstance(target, Function):
            return None
        return f"the device cannot take the address of {name}. Call it from a subprogram of your own"
    if isinstance(target, Function | PreludeFunction) and not profiles.can_adapt(
        use.signature, target.signature
    ):
        return f"{name} is imported with another profile than it has. Declare them alike"
    return None
