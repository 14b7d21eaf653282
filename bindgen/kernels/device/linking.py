"""Makes one program of the device's units: the kernels, their elaboration, and all that these reach."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.kernels.device import elaboration, imports
from bindgen.kernels.device.agreement import check_arguments, check_sources
from bindgen.kernels.device.calls import CallGraph
from bindgen.kernels.device.compiling import DeviceUnits
from bindgen.kernels.device.elaboration import ELABORATE, FINALIZE, Elaboration
from bindgen.kernels.device.imports import Import, ImportedFunction, Verdict
from bindgen.kernels.device.intrinsics import LibdeviceFunction
from bindgen.kernels.device.reach import Problem, Reach, Target
from bindgen.kernels.device.refusals import (
    RefusalError,
    ada_name,
    check_kernels,
    check_sizes,
    known_reason,
    users_place,
)
from bindgen.kernels.device.sizes import Extent, total_size
from bindgen.kernels.device.symbols import Definition, Symbols
from bindgen.kernels.device.variables import VariableLayout, lay_out_variables
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.report import ENTRY_SUFFIX, Constant, Function, Kernel, Place, Variable
from bindgen.kernels.setup import Setup
from bindgen.kernels.units import Ali, Named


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

    @cached_property
    def calls(self) -> CallGraph:
        return CallGraph(self.reach)

    @cached_property
    def imported(self) -> list[ImportedFunction]:
        targets = (target for _, target in self.reach.uses())
        return list(dict.fromkeys(each for each in targets if isinstance(each, ImportedFunction)))

    @property
    def included_files(self) -> list[Path]:
        """The .cu files whose functions it calls."""
        return list(dict.fromkeys(each.file for each in self.imported if each.file))

    @property
    def lifetime_kernels(self) -> list[Kernel]:
        """Those that elaborate and finalize, if there is anything to do."""
        if not (self.elaboration.steps or self.elaboration.finalizers or self.variables.late_addresses):
            return []
        nowhere = Place(file="", line=0)
        return [Kernel(symbol=name, entity=name, place=nowhere) for name in (ELABORATE, FINALIZE)]

    @property
    def kernels(self) -> list[Kernel]:
        return [*self.own_kernels, *self.lifetime_kernels]

    @property
    def kernels_for_launchers(self) -> list[Kernel]:
        """Without those of CUDA.Algorithms, which only its own code on the host can launch."""
        return [kernel for kernel in self.kernels if not kernel.is_of_algorithm]

    def roots_of(self, kernel_symbol: str) -> list[Function]:
        """The functions that the kernel itself calls."""
        if kernel_symbol == ELABORATE:
            return [step for step in self.elaboration.steps if isinstance(step, Function)]
        if kernel_symbol == FINALIZE:
            return self.elaboration.finalizers
        entry = self.reach.symbols.public[kernel_symbol + ENTRY_SUFFIX]
        assert isinstance(entry, Function)
        return [entry]

    @cached_property
    def reached_by_kernels(self) -> list[Definition]:
        """Without what only the elaboration reaches."""
        roots = [root for kernel in self.own_kernels for root in self.roots_of(kernel.symbol)]
        return list(self.reach.reached_from(roots))

    def static_shared_bytes(self, kernel: Kernel) -> int:
        extents = []
        for variable in self.reach.reached_from(self.roots_of(kernel.symbol)):
            if isinstance(variable, Variable) and variable.space == "shared":
                extents.append(Extent(variable.size, variable.alignment))
        return total_size(extents)

    def is_in_library(self, function: Function) -> bool:
        """A kernel of CUDA.Algorithms is not: no line of the user's calls it, so it has none to blame."""
        file = Path(function.place.file).name
        return bool(file) and file not in self.sources and file not in self._files_of_algorithms

    @cached_property
    def _files_of_algorithms(self) -> set[str]:
        kernels = [kernel for kernel in self.own_kernels if kernel.is_of_algorithm]
        entries = [entry for kernel in kernels for entry in self.roots_of(kernel.symbol)]
        return {Path(entry.place.file).name for entry in entries}

    def refusal(self, problems: list[Problem]) -> RefusalError:
        return _refusal(problems, self.sources)


def link(setup: Setup, host: HostUnits) -> DeviceProgram:
    sources = host.device_sources.files
    units = DeviceUnits(setup, host)
    units.add_with_dependencies([Named(Ali.read(ali).name, ali.stem) for ali in host.roots])
    check_sources(host, {stem: unit.ali for stem, unit in units.units.items()}, units.folder)

    # The other kernels of these units belong to a library, which has made them itself.
    own = {kernel.symbol for kernel in host.kernels}
    kernels = [kernel for report in units.reports for kernel in report.kernels if kernel.symbol in own]
    constants = [constant for report in units.reports for constant in report.constants]
    check_kernels(kernels, sources)
    check_arguments(host, kernels, constants)
    check_sizes(kernels, constants, sources)

    linker = _Linker(setup, units, sources)
    reach = linker.reach_with_elaboration(_origins(linker.symbols, kernels, constants))
    if not _has_only_calls_as_problems(reach):
        raise _refusal(reach.problems, sources)

    steps = Elaboration()
    if elaboration.is_needed(reach.targets):
        steps = elaboration.plan(host.elaboration_order(setup), reach.symbols, reach.targets)
    return DeviceProgram(
        folder=units.folder,
        own_kernels=kernels,
        constants=constants,
        elaboration=steps,
        reach=reach,
        sources=sources,
    )


def _origins(symbols: Symbols, kernels: list[Kernel], constants: list[Constant]) -> dict[Definition, str]:
    """Where the search begins, each with what a refusal calls it."""
    origins = {}
    for constant in constants:
        origins[symbols.public[constant.symbol]] = "constant memory"
    for kernel in kernels:
        entry = symbols.public[kernel.symbol + ENTRY_SUFFIX]
        origins[entry] = f"kernel {ada_name(kernel.entity)}"
    return origins


class _Linker:
    def __init__(self, setup: Setup, units: DeviceUnits, sources: dict[str, Path]) -> None:
        self._sources = sources
        self._setup = setup
        self._units = units
        self._verdicts: dict[Import, Verdict] = {}
        self._runnable: dict[Function, bool] = {}
        self.symbols = Symbols(units.reports)

    def reach_with_elaboration(self, origins: dict[Definition, str]) -> Reach:
        return self._reach_with_steps(origins, self._can_run)

    def _reach_with_steps(self, origins: dict[Definition, str], can_run: Callable[[Function], bool]) -> Reach:
        """A step that is added reaches more variables, to which more steps may matter."""
        while True:
            reach = self._complete_reach(origins)
            wanted = elaboration.wanted_steps(reach.symbols, reach.targets, can_run)
            added = {step: _origin_of(step, wanted[step]) for step in wanted if step not in origins}
            if not added:
                return reach
            origins = origins | added

    def _can_run(self, step: Function) -> bool:
        """With all the steps that it would make necessary."""
        if step not in self._runnable:
            origins: dict[Definition, str] = {step: _origin_of(step, variables=[])}
            reach = self._reach_with_steps(origins, can_run=lambda _: False)
            self._runnable[step] = not reach.problems
        return self._runnable[step]

    def _complete_reach(self, origins: dict[Definition, str]) -> Reach:
        """Adds library units, and then functions of CUDA C, until none supplies anything that is missing."""
        while True:
            reach = Reach(self.symbols, self._verdicts)
            for root, origin in origins.items():
                reach.add(root, origin)
            if self._units.add_suppliers(_symbols_to_supply(reach)):
                self.symbols = Symbols(self._units.reports)
            elif unknown := self._unknown_imports(reach):
                self._verdicts |= imports.look_up(self._setup, self._units.folder, unknown)
            else:
                return reach

    def _unknown_imports(self, reach: Reach) -> list[Import]:
        unknown = []
        for use, target in reach.uses():
            imported = Import.of(use)
            is_users_own = users_place(use.places, self._sources) is not None
            if _needs_looking_up(target) and is_users_own and imported.may_be_cuda_c:
                unknown.append(imported)
        return [each for each in dict.fromkeys(unknown) if each not in self._verdicts]


def _symbols_to_supply(reach: Reach) -> list[str]:
    """Those that are missing, and are not known to be for the host alone."""
    missing = dict.fromkeys(problem.missing_symbol for problem in reach.problems)
    return [symbol for symbol in missing if symbol and not known_reason(symbol)]


def _needs_looking_up(target: Target) -> bool:
    if isinstance(target, LibdeviceFunction):
        return target.signature is None
    if isinstance(target, Problem) and target.missing_symbol:
        return not known_reason(target.missing_symbol)
    return False


def _origin_of(step: Function, variables: list[Variable]) -> str:
    action = "finalization" if elaboration.is_finalizer(step) else "elaboration"
    # The names that GNAT makes up have capitals.
    names = [ada_name(each.entity) for each in variables if each.entity.islower()]
    if not names:
        return f"the {action} of a variable that kernels use"
    return f"the {action} of {min(names)}, which kernels use"


def _has_only_calls_as_problems(reach: Reach) -> bool:
    """Such a call may be dead code, as in `if Verbose then Put_Line`. NVIDIA's optimizer decides that."""
    in_calls = [target for use, target in reach.uses() if use.is_call and isinstance(target, Problem)]
    return len(in_calls) == len(reach.problems)


def _refusal(problems: list[Problem], sources: dict[str, Path]) -> RefusalError:
    lines = []
    for problem in problems:
        place = users_place(problem.places, sources) or problem.places[0]
        lines.append(f"{place}: {problem.text}. It is reached from {problem.origin}.")
    return RefusalError(lines)
