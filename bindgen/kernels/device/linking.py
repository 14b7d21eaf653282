"""Makes one program of the device's units: the kernels, their elaboration, and all that these reach."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.kernels.device import elaboration
from bindgen.kernels.device.compiling import DeviceUnits
from bindgen.kernels.device.elaboration import ELABORATE, FINALIZE, Elaboration
from bindgen.kernels.device.reach import Definition, Problem, Reach
from bindgen.kernels.device.refusals import (
    RefusalError,
    ada_name,
    check_kernels,
    check_sizes,
    known_reason,
    users_place,
)
from bindgen.kernels.device.variables import VariableLayout, lay_out_variables
from bindgen.kernels.report import ENTRY_SUFFIX, Constant, Kernel, Place, Variable
from bindgen.kernels.setup import Setup


@dataclass(frozen=True)
class DeviceProgram:
    folder: Path
    own_kernels: list[Kernel]
    constants: list[Constant]
    elaboration: Elaboration
    reach: Reach
    sources: dict[str, Path]  # The user's own.

    @cached_property
    def variables(self) -> VariableLayout:
        return lay_out_variables(self.reach)

    @property
    def lifetime_kernels(self) -> list[Kernel]:
        """Those that elaborate and finalize, if there is anything to do."""
        if not (self.elaboration.steps or self.elaboration.finalizers or self.variables.late_addresses):
            return []
        return [Kernel(symbol=name, entity=name, place=Place("", 0)) for name in (ELABORATE, FINALIZE)]

    @property
    def kernels(self) -> list[Kernel]:
        return [*self.own_kernels, *self.lifetime_kernels]

    def roots_of(self, kernel_symbol: str) -> list[Definition]:
        return [self.reach.public[name] for name in _root_symbols(kernel_symbol, self.elaboration)]

    def static_shared_bytes(self, kernel: Kernel) -> int:
        total = 0
        for variable in self.reach.reached_from(self.roots_of(kernel.symbol)):
            if isinstance(variable, Variable) and variable.space == "shared":
                padding = -total % variable.alignment
                total += padding + variable.size
        return total

    def refusal(self, problems: list[Problem]) -> RefusalError:
        return _refusal(problems, self.sources)


def link(
    setup: Setup, roots: list[str], elaboration_order: Callable[[], list[tuple[str, str]]]
) -> DeviceProgram:
    """`roots` are the units that have kernels or constant memory."""
    sources = setup.program.device_sources
    units = DeviceUnits(setup)
    units.add_with_dependencies(roots)
    check_kernels(units.reports, set(), sources)
    kernels = [kernel for report in units.reports for kernel in report.kernels]
    constants = [constant for report in units.reports for constant in report.constants]
    check_sizes(kernels, constants, sources)

    public_symbols = Reach(units.reports).public
    steps = Elaboration()
    if elaboration.is_needed(public_symbols):
        steps = elaboration.plan(elaboration_order(), public_symbols)

    origins = {constant.symbol: "constant memory" for constant in constants}
    for kernel in kernels:
        origins[kernel.symbol + ENTRY_SUFFIX] = f"kernel {ada_name(kernel.entity)}"
    origins |= dict.fromkeys(_root_symbols(ELABORATE, steps), "its package's elaboration")
    origins |= dict.fromkeys(_root_symbols(FINALIZE, steps), "its package's finalization")
    reach = _complete_reach(units, origins)
    if not _has_only_calls_as_problems(reach):
        raise _refusal(reach.problems, sources)
    return DeviceProgram(
        folder=units.folder,
        own_kernels=kernels,
        constants=constants,
        elaboration=steps,
        reach=reach,
        sources=sources,
    )


def _root_symbols(kernel_symbol: str, steps: Elaboration) -> list[str]:
    if kernel_symbol == ELABORATE:
        return [step.symbol for step in steps.steps]
    if kernel_symbol == FINALIZE:
        return [call.symbol for call in steps.finalizers]
    return [kernel_symbol + ENTRY_SUFFIX]


def _complete_reach(units: DeviceUnits, origins: dict[str, str]) -> Reach:
    """Adds library units until none supplies anything that is missing."""
    while True:
        reach = Reach(units.reports)
        for symbol, origin in origins.items():
            reach.add(symbol, origin)
        missing = dict.fromkeys(problem.missing_symbol for problem in reach.problems)
        if not units.add_suppliers([symbol for symbol in missing if symbol and not known_reason(symbol)]):
            return reach


def _has_only_calls_as_problems(reach: Reach) -> bool:
    """Such a call may be dead code, as in `if Verbose then Put_Line`. NVIDIA's optimizer decides that."""
    in_calls = [target for use, target in reach.uses() if use.signature and isinstance(target, Problem)]
    return len(in_calls) == len(reach.problems)


def _refusal(problems: list[Problem], sources: dict[str, Path]) -> RefusalError:
    lines = []
    for problem in problems:
        place = users_place(problem.places, sources) or problem.places[0]
        lines.append(f"{place}: {problem.text}. It is reached from {problem.origin}.")
    return RefusalError(lines)
