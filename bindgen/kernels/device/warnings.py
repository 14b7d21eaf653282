"""Warns where a program counts on one variable, and has two."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device.imports import ImportedFunction
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import ada_name, users_place
from bindgen.kernels.device.symbols import Definition
from bindgen.kernels.report import Assignment, Call, Function, Place, Report, Variable
from bindgen.support.closure import closure


@dataclass(frozen=True)
class _Setting:
    """A statement of the host's that sets a variable, itself or in what it calls."""

    variable: str
    statement: Assignment | Call


def warnings_about_copies(program: DeviceProgram, host_reports: Collection[Report]) -> list[str]:
    warnings = [*_of_package_variables(program, host_reports), *_of_cuda_c_variables(program)]
    return list(dict.fromkeys(warnings))


def _of_package_variables(program: DeviceProgram, host_reports: Collection[Report]) -> Iterable[str]:
    of_kernels = _variables_in(program.reached_by_kernels)
    on_device = _entities_in(program.calls.functions)
    # A unit that the device has elaborates there whatever changes a variable of the kernels.
    elaborated = {_unit_of(function.place) for function in program.calls.functions if function.step_of}

    for setting in _settings(program, host_reports, on_device):
        statement = setting.statement
        is_in_elaboration = not statement.subprogram
        if is_in_elaboration:
            is_on_device_too = _unit_of(statement.place) in elaborated
        else:
            is_on_device_too = statement.subprogram in on_device
        place = users_place([statement.place], program.sources)
        if not place or is_on_device_too:
            continue
        name = ada_name(setting.variable)
        if setting.variable in of_kernels:
            yield (
                f"{place}: warning: this sets the host's {name}, and kernels have a "
                "copy of their own. Pass the value as a parameter, or use CUDA.Constant_Memory."
            )
        elif is_in_elaboration:
            yield (
                f"{place}: warning: this sets {name} as the host elaborates. The device "
                "elaborates from its own copy, and without this unit. Name the unit in a with clause of "
                "a package that has kernels."
            )


def _settings(
    program: DeviceProgram, host_reports: Collection[Report], on_device: set[str]
) -> list[_Setting]:
    """The host sets a variable itself, or calls what sets it in the device's elaboration."""
    variables = _variables_in(program.reach.targets)  # Also those that only the elaboration uses.
    only_in_elaboration = on_device - _entities_in(program.reached_by_kernels)
    assignments = [assignment for report in host_reports for assignment in report.assignments]
    calls = [call for report in host_reports for call in report.calls]

    def calls_that_lead_to(setting: _Setting) -> list[_Setting]:
        subprogram = setting.statement.subprogram
        if subprogram not in only_in_elaboration:
            return []
        return [_Setting(setting.variable, call) for call in calls if call.callee == subprogram]

    direct = [_Setting(each.variable, each) for each in assignments if each.variable in variables]
    return closure(direct, calls_that_lead_to)


def _variables_in(definitions: Iterable[Definition]) -> set[str]:
    return {each.entity for each in definitions if isinstance(each, Variable) and each.space == "global"}


def _entities_in(definitions: Iterable[Definition]) -> set[str]:
    """The subprograms whose code these have."""
    entities = set()
    for definition in definitions:
        if isinstance(definition, Function):
            entities.add(definition.entity)
            entities.update(definition.inlined)
    return entities


def _unit_of(place: Place) -> str:
    """The same for a spec and its body."""
    stem, _, _ = Path(place.file).name.rpartition(".")
    return stem


def _of_cuda_c_variables(program: DeviceProgram) -> Iterable[str]:
    for use, target in program.reach.uses():
        if isinstance(target, ImportedFunction) and target.file and target.variables:
            place = users_place(use.places, program.sources)
            variables = ", ".join(target.variables)
            yield (
                f"{place}: warning: {use.symbol} uses {variables}. "
                "Ada's kernels have a copy of their own, which the "
                f"host and the kernels of {target.file.name} do not see. Pass the data as a parameter."
            )
