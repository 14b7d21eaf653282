"""Follows what the kernels use, from unit to unit, as a linker would. Only that is in the program."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from bindgen.kernels.device import intrinsics, profiles
from bindgen.kernels.device.imports import Import, ImportedFunction, Unfit, Verdict
from bindgen.kernels.device.intrinsics import (
    ArchitectureNeed,
    Intrinsic,
    LibdeviceFunction,
    PreludeFunction,
    PreludeVariable,
)
from bindgen.kernels.device.refusals import OBSTACLES, ada_name, why_missing, why_too_old
from bindgen.kernels.device.sizes import POINTER_BYTES
from bindgen.kernels.device.symbols import Definition, Symbols
from bindgen.kernels.report import ANY_SLOT, Function, Place, Signature, Use, Variable
from bindgen.support.closure import closure

# Primitives of GNAT's runtime that only a debugger calls.
_FOR_DEBUGGERS = ("__print_master", "__print_pool", "__print_subpool")
_LIBRARY_PREFIXES = ("ada__", "gnat__", "interfaces__", "system__")


@dataclass(frozen=True)
class Problem:
    """Stands in for something that is used, and that the device cannot have."""

    text: str
    places: tuple[Place, ...]  # From where it is, back along the uses to where the search began.
    origin: str  # Such as "kernel K.Run".
    missing_symbol: str | None = None  # If another unit might still supply it.


@dataclass(frozen=True)
class DemandingCall:
    """A call of an intrinsic that older GPUs lack. Its places and its origin are as a Problem's."""

    need: ArchitectureNeed
    places: tuple[Place, ...]
    origin: str

    def problem_on(self, architecture: str) -> Problem:
        return Problem(why_too_old(architecture, self.need), self.places, self.origin)


@dataclass(frozen=True)
class Uncalled:
    """Stands in a dispatch table for a primitive that no dispatching call of the program could reach."""


Target = Definition | Intrinsic | ImportedFunction | Problem | Uncalled


@dataclass(frozen=True)
class _Link:
    """One use, and how the search came to it."""

    user: Definition
    number: int  # Among the user's uses.
    way: tuple[Place, ...]  # From the use, back to where the search began.
    origin: str
    library_entry: str | None  # The first subprogram of GNAT's library on the way: users know it by name.

    @property
    def use(self) -> Use:
        return self.user.uses[self.number]

    def library_entry_of(self, target: Definition) -> str | None:
        """The library may call back into the user's code, which starts afresh."""
        if not isinstance(target, Function) or not self.use.symbol.startswith(_LIBRARY_PREFIXES):
            return None
        return self.library_entry or self.use.symbol


class Reach:
    def __init__(self, symbols: Symbols, verdicts: Mapping[Import, Verdict]) -> None:
        """`verdicts` says what has been found out about the imports so far."""
        self.symbols = symbols
        # For each definition that is reached, what each of its uses comes to.
        self.targets: dict[Definition, list[Target]] = {}
        self.problems: list[Problem] = []
        # By the user, and the number of its use.
        self.demanding_calls: dict[tuple[Definition, int], DemandingCall] = {}
        self._verdicts = verdicts
        self._indirect_calls: set[Signature] = set()
        self._slots_read: set[int] = set()
        self._uncalled: list[_Link] = []

    def add(self, root: Definition, origin: str) -> None:
        """Reaches a definition, and all that it uses."""
        if self._obstacle_of(root, way=(), origin=origin):
            return
        pending = self._enter(root, way=(), origin=origin, library_entry=None)
        for link in pending:  # The list grows meanwhile.
            if self._is_uncalled(link):
                self._uncalled.append(link)
                continue
            target = self._target_of(link)
            self.targets[link.user][link.number] = target
            if isinstance(target, Definition):
                pending += self._enter(target, link.way, link.origin, link.library_entry_of(target))

    def uses(self) -> Iterator[tuple[Use, Target]]:
        for user in self.targets:
            yield from self.uses_of(user)

    def uses_of(self, user: Definition) -> Iterator[tuple[Use, Target]]:
        return zip(user.uses, self.targets[user], strict=True)

    def used_by(self, user: Definition) -> list[Definition]:
        return [target for target in self.targets[user] if isinstance(target, Definition)]

    def reached_from(self, roots: Iterable[Definition]) -> list[Definition]:
        return closure(roots, self.used_by)

    def _enter(
        self, definition: Definition, way: tuple[Place, ...], origin: str, library_entry: str | None
    ) -> list[_Link]:
        """Returns the uses that are to be followed now."""
        if definition in self.targets:
            return []
        self.targets[definition] = [Uncalled() for _ in definition.uses]
        links = []
        for number, use in enumerate(definition.uses):
            link = _Link(
                user=definition,
                number=number,
                way=(*use.places, *way),
                origin=origin,
                library_entry=library_entry,
            )
            links.append(link)
        if isinstance(definition, Function) and (definition.indirect_calls or definition.slots_read):
            self._indirect_calls.update(definition.indirect_calls)
            self._slots_read.update(definition.slots_read)
            # The new calls may reach primitives that were passed over.
            links += self._uncalled
            self._uncalled = []
        return links

    def _is_uncalled(self, link: _Link) -> bool:
        """Whether the link is from a dispatch table to a primitive that no call so far could reach.

        This lets a type that kernels use have primitives for the host.
        """
        table = link.user
        if not isinstance(table, Variable) or table.first_slot_offset is None or not link.use.is_function:
            return False
        if link.use.symbol.startswith("system__") and link.use.symbol.endswith(_FOR_DEBUGGERS):
            return True
        offsets = (address.offset for address in table.addresses if address.use == link.number)
        slots = [(offset - table.first_slot_offset) // POINTER_BYTES for offset in offsets]
        if self._slots_read.isdisjoint([*slots, ANY_SLOT]):
            return True
        primitive = self.symbols.find(table, link.use.symbol)
        if not isinstance(primitive, Function):
            return False
        return not any(profiles.may_reach(call, primitive.signature) for call in self._indirect_calls)

    def _target_of(self, link: _Link) -> Target:
        use = link.use
        target = self.symbols.find(link.user, use.symbol) or intrinsics.find(use.symbol)
        verdict = self._verdicts.get(Import.of(use))
        if isinstance(verdict, Unfit) and not isinstance(target, Definition):
            return self._noted(Problem(verdict.reason, link.way, link.origin))
        if target is None:
            if isinstance(verdict, ImportedFunction):
                return verdict
            text = why_missing(use.symbol, link.library_entry)
            return self._noted(Problem(text, link.way, link.origin, missing_symbol=use.symbol))
        if isinstance(target, Definition):
            problem = self._obstacle_of(target, link.way, link.origin)
            if problem:
                return problem
        if reason := _why_unusable(link.user, use, target):
            return self._noted(Problem(reason, link.way, link.origin))
        if isinstance(target, PreludeFunction) and target.architecture:
            call = DemandingCall(target.architecture, link.way, link.origin)
            self.demanding_calls[link.user, link.number] = call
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
    is_function = not isinstance(target, Variable | PreludeVariable)
    if use.is_function != is_function:
        return f"{name} is a subprogram in one place, and an object in another. Declare them alike"
    if isinstance(target, Variable | PreludeVariable):
        if isinstance(user, Variable) and isinstance(target, Variable) and target.space == "shared":
            return (
                "each block has its own shared memory, so its address is no constant. Take it in the kernel"
            )
        return None
    if use.signature is None:
        if isinstance(target, Function):
            return None
        return f"the device cannot take the address of {name}. Call it from a subprogram of your own"
    if not _fits(use.signature, target):
        return f"{name} is imported with another profile than it has. Declare them alike"
    return None


def _fits(called_as: Signature, target: Function | PreludeFunction | LibdeviceFunction) -> bool:
    if isinstance(target, LibdeviceFunction):
        return target.signature is None or profiles.has_same_sizes(called_as, target.signature)
    return profiles.can_adapt(called_as, target.signature)
