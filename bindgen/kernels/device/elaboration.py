"""Two more kernels, which do on the device what GNAT's binder does on the host around its main.

They hold only the steps that matter to what the kernels reach. So a package may also declare what only the
host can have, or what the device has no room for. ../plugin/gimple/elaboration.h says what a step is.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache

from bindgen.kernels.device.symbols import Definition, Symbols
from bindgen.kernels.report import Function, Variable
from bindgen.kernels.units import closure

ELABORATE = "cuda_elaboration__elaborate"
FINALIZE = "cuda_elaboration__finalize"
_FINALIZER_SUFFIXES = ("__finalize_spec", "__finalize_body")
_COUNTER_SUFFIX = "_E"
# Each tagged type has a link in the host's table of tags, which the device does not keep.
_LINK_OF_TAG = re.compile(r".*H\d+[sb](X[bn]*)?")


@dataclass(frozen=True)
class Elaboration:
    # A variable is a unit's counter. It is set, since GNAT tests it before a call that may come too early.
    steps: list[Function | Variable] = field(default_factory=list)
    finalizers: list[Function] = field(default_factory=list)


@dataclass(frozen=True)
class _Effects:
    used: set[Variable]
    changed: set[Variable]
    lent: set[Variable]
    hides_address: bool


def is_finalizer(step: Function) -> bool:
    return bool(step.step_of and step.step_of.endswith(_FINALIZER_SUFFIXES))


def wanted_steps(
    symbols: Symbols, reached: Collection[Definition], can_run: Callable[[Function], bool]
) -> dict[Function, list[Variable]]:
    """Those that are not reached yet, each with the reached variables that it matters to."""
    wanted = {}
    carriers = _carriers_of_hidden_addresses(symbols, reached)
    for step in symbols.public.values():
        if not isinstance(step, Function) or not step.step_of or step in reached:
            continue
        if is_finalizer(step):
            variables = [each for each in _finalized_by(symbols, step) if each in reached]
        else:
            effects = _effects_of(symbols, step)
            changed = effects.changed | (effects.used & carriers)
            variables = [each for each in changed if each in reached]
            lent = [each for each in effects.lent if each in reached]
            # Where Ada lets nothing be written, a step that only the host can run is taken to read.
            if not variables and lent and can_run(step):
                variables = lent
        if variables:
            wanted[step] = variables
    return wanted


def _carriers_of_hidden_addresses(symbols: Symbols, reached: Collection[Definition]) -> set[Variable]:
    """Those that may hold an address as a number. Whoever reads one may write through it, or copy it."""
    steps = [_effects_of(symbols, each) for each in reached if isinstance(each, Function) and each.step_of]

    def set_from(carrier: Variable) -> list[Variable]:
        return [variable for step in steps if carrier in step.used for variable in step.changed]

    first = [variable for step in steps if step.hides_address for variable in step.changed]
    return set(closure(first, set_from))


def _finalized_by(symbols: Symbols, step: Function) -> list[Variable]:
    named = (symbols.find(step, use.symbol) for use in step.uses if use.effect != "reads")
    return [each for each in named if _is_writable(each) and isinstance(each, Variable)]


def _is_writable(definition: Definition | None) -> bool:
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
    effects = _Effects(
        used={each for each in named if isinstance(each, Variable)},
        changed=set(),
        lent=set(),
        hides_address=any(isinstance(each, Function) and "hides address" in each.traits for each in named),
    )
    for user in named:
        for use in user.uses:
            variable = symbols.find(user, use.symbol)
            if use.effect == "reads" or not isinstance(variable, Variable):
                continue
            effects.lent.update(filter(_is_writable, closure([variable], pointed_to_by)))
            if use.effect == "changes":
                effects.changed.update(filter(_is_writable, closure([variable], changeable_through)))
    return effects


def is_needed(reached: Collection[Definition]) -> bool:
    return any(_is_step(each) or _is_counter(each) for each in reached)


def _is_step(definition: Definition) -> bool:
    return isinstance(definition, Function) and definition.step_of is not None


def _is_counter(definition: Definition) -> bool:
    return isinstance(definition, Variable) and definition.name.endswith(_COUNTER_SUFFIX)


def plan(order: list[tuple[str, str]], symbols: Symbols, reached: Collection[Definition]) -> Elaboration:
    """`order` has each unit's name with `spec` or `body`, as the host elaborates them."""
    steps_by_procedure: dict[str, list[Function]] = {}
    for step in symbols.public.values():
        if isinstance(step, Function) and step.step_of and step in reached:
            steps_by_procedure.setdefault(step.step_of, []).append(step)

    steps: list[Function | Variable] = []
    finalizers: list[Function] = []
    last_part = dict(order)
    for unit, part in order:
        prefix = unit.replace(".", "__")
        steps += steps_by_procedure.pop(f"{prefix}___elab{part[0]}", [])
        counter = symbols.public.get(prefix + _COUNTER_SUFFIX)
        if part == last_part[unit] and counter and counter in reached:
            steps.append(counter)
        finalizers = [*steps_by_procedure.pop(f"{prefix}__finalize_{part}", []), *finalizers]

    # What is left is of units that only the device has. None of them depends on the host's own.
    left = [step for each in steps_by_procedure.values() for step in each]
    return Elaboration(
        steps=[*(step for step in left if not is_finalizer(step)), *steps],
        finalizers=[*finalizers, *filter(is_finalizer, left)],
    )
