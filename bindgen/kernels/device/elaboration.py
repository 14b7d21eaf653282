"""Two more kernels, which do on the device what GNAT's binder does on the host around its main.

They hold only the steps that matter to what the kernels reach. So a package may also declare what only the
host can have, or what the device has no room for. ../plugin/gimple/elaboration.h says what a step is.
"""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import TypeGuard

from bindgen.kernels.device.symbols import Definition, Symbols
from bindgen.kernels.host_units import UnitPart
from bindgen.kernels.report import Function, Variable
from bindgen.kernels.units import link_prefix_of
from bindgen.support.closure import closure

ELABORATE = "cuda_elaboration__elaborate"
FINALIZE = "cuda_elaboration__finalize"
_FINALIZER_OF_SPEC = "__finalize_spec"
_FINALIZER_OF_BODY = "__finalize_body"
# GNAT gives a unit a counter, which says whether the unit has been elaborated.
_COUNTER_SUFFIX = "_E"
# Each tagged type has a link in the host's table of tags, which the device does not keep. GNAT ends its
# name with H, a number, and s or b for the spec or the body, as in shapes__circleH12b.
_LINK_OF_TAG = re.compile(r".*H\d+[sb](X[bn]*)?")


@dataclass(frozen=True)
class Elaboration:
    # A variable is a unit's counter. It is set, since GNAT tests it before a call that may come too early.
    steps: list[Function | Variable] = field(default_factory=list)
    finalizers: list[Function] = field(default_factory=list)


@dataclass(frozen=True)
class _Effects:
    """What a step does to variables, itself or in what it calls."""

    used: set[Variable]
    changed: set[Variable]
    lent: set[Variable]  # Their addresses are passed on, so they may be written where that cannot be seen.
    hides_address: bool


def is_finalizer(step: Function) -> bool:
    return step.step_of is not None and step.step_of.endswith((_FINALIZER_OF_SPEC, _FINALIZER_OF_BODY))


def wanted_steps(
    symbols: Symbols, reached: Collection[Definition], can_run: Callable[[Function], bool]
) -> dict[Function, list[Variable]]:
    """Those that are not reached yet, each with the reached variables that it matters to."""
    carriers = _carriers_of_hidden_addresses(symbols, reached)

    def among_reached(variables: Iterable[Variable]) -> list[Variable]:
        return [variable for variable in variables if variable in reached]

    def variables_that_need(step: Function) -> list[Variable]:
        if is_finalizer(step):
            return among_reached(_finalized_by(symbols, step))
        effects = _effects_of(symbols, step)
        changed = among_reached(effects.changed | (effects.used & carriers))
        if changed:
            return changed
        lent = among_reached(effects.lent)
        # Where Ada lets nothing be written, a step that only the host can run is taken to read.
        if lent and can_run(step):
            return lent
        return []

    wanted = {}
    for step in _steps_among(symbols.public.values()):
        if step in reached:
            continue
        if variables := variables_that_need(step):
            wanted[step] = variables
    return wanted


def _steps_among(definitions: Iterable[Definition]) -> list[Function]:
    return [each for each in definitions if isinstance(each, Function) and each.step_of]


def _carriers_of_hidden_addresses(symbols: Symbols, reached: Collection[Definition]) -> set[Variable]:
    """Those that may hold an address as a number. Whoever reads one may write through it, or copy it."""
    of_steps = [_effects_of(symbols, step) for step in _steps_among(reached)]

    def set_from(carrier: Variable) -> set[Variable]:
        return _changed_by(effects for effects in of_steps if carrier in effects.used)

    first_carriers = _changed_by(effects for effects in of_steps if effects.hides_address)
    return set(closure(first_carriers, set_from))


def _changed_by(of_steps: Iterable[_Effects]) -> set[Variable]:
    return {variable for effects in of_steps for variable in effects.changed}


def _finalized_by(symbols: Symbols, step: Function) -> list[Variable]:
    named = [symbols.find(step, use.symbol) for use in step.uses if use.effect != "reads"]
    return [definition for definition in named if _is_writable(definition)]


def _is_writable(definition: Definition | None) -> TypeGuard[Variable]:
    if not isinstance(definition, Variable):
        return False
    return definition.space == "global" and not _LINK_OF_TAG.fullmatch(definition.name)


@cache
def _effects_of(symbols: Symbols, step: Function) -> _Effects:
    def pointed_to_by(variable: Variable) -> list[Variable]:
        return [each for each in symbols.named_by(variable) if isinstance(each, Variable)]

    def changeable_through(variable: Variable) -> list[Variable]:
        """A tag leads to what its type shares with others, which only GNAT's own code can write."""
        is_dispatch_table = variable.first_slot_offset is not None
        return [] if is_dispatch_table else pointed_to_by(variable)

    root: Definition = step
    named = closure([root], symbols.named_by)
    changed: set[Variable] = set()
    lent: set[Variable] = set()
    for user in named:
        for use in user.uses:
            variable = symbols.find(user, use.symbol)
            if use.effect == "reads" or not isinstance(variable, Variable):
                continue
            lent.update(closure([variable], pointed_to_by))
            if use.effect == "changes":
                changed.update(closure([variable], changeable_through))

    functions = [each for each in named if isinstance(each, Function)]
    return _Effects(
        used={each for each in named if isinstance(each, Variable)},
        changed={variable for variable in changed if _is_writable(variable)},
        lent={variable for variable in lent if _is_writable(variable)},
        hides_address=any("hides address" in function.traits for function in functions),
    )


def is_needed(reached: Collection[Definition]) -> bool:
    return bool(_steps_among(reached)) or any(map(_is_counter, reached))


def _is_counter(definition: Definition) -> bool:
    return isinstance(definition, Variable) and definition.name.endswith(_COUNTER_SUFFIX)


def plan(order: list[UnitPart], symbols: Symbols, reached: Collection[Definition]) -> Elaboration:
    """`order` is that in which the host elaborates. Finalization goes the other way."""
    steps_by_procedure: dict[str | None, list[Function]] = {}
    for step in _steps_among(symbols.public.values()):
        if step in reached:
            steps_by_procedure.setdefault(step.step_of, []).append(step)

    steps: list[Function | Variable] = []
    finalizers: list[Function] = []
    last_part_of_unit = {part.unit: part for part in order}
    for part in order:
        steps += steps_by_procedure.pop(_elaborating_procedure(part), [])
        counter = symbols.public.get(link_prefix_of(part.unit) + _COUNTER_SUFFIX)
        if part == last_part_of_unit[part.unit] and counter and counter in reached:
            steps.append(counter)
        finalizers = steps_by_procedure.pop(_finalizing_procedure(part), []) + finalizers

    # What is left is of units that only the device has. None of them depends on the host's own.
    left = [step for of_procedure in steps_by_procedure.values() for step in of_procedure]
    first_steps = [step for step in left if not is_finalizer(step)]
    last_finalizers = [step for step in left if is_finalizer(step)]
    return Elaboration(steps=[*first_steps, *steps], finalizers=finalizers + last_finalizers)


def _elaborating_procedure(part: UnitPart) -> str:
    suffix = "___elabb" if part.is_body else "___elabs"
    return link_prefix_of(part.unit) + suffix


def _finalizing_procedure(part: UnitPart) -> str:
    suffix = _FINALIZER_OF_BODY if part.is_body else _FINALIZER_OF_SPEC
    return link_prefix_of(part.unit) + suffix
