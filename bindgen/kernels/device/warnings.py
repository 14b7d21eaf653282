"""Warns where a program counts on one variable, and has two."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from bindgen.kernels.closure import closure
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import ada_name, users_place
from bindgen.kernels.device.symbols import Definition
from bindgen.kernels.report import Assignment, Call, Function, Report, Variable


class _Setting(NamedTuple):
    variable: str
    statement: Assignment | Call


def warnings_about_copies(program: DeviceProgram, host_reports: Collection[Report]) -> list[str]:
    return list(
        dict.fromkeys([*_of_package_variables(program, host_reports), *_of_cuda_c_variables(program)])
    )


def _of_package_variables(program: DeviceProgram, host_reports: Collection[Report]) -> Iterable[str]:
    """The host sets a variable itself, or calls what sets it in the device's elaboration."""
    in_kernels = program.reached_by_kernels
    of_kernels = _variables_in(in_kernels)
    variables = _variables_in(program.reach.targets)  # Also those that only the elaboration uses.
    called_by_kernels = _entities_in(each for each in in_kernels if isinstance(each, Function))
    on_device = _entities_in(program.calls.functions)
    # A unit that the device has elaborates there whatever changes a variable of the kernels.
    elaborated = {_unit_of(each.place.file) for each in program.calls.functions if each.step_of}

    assignments = [each for report in host_reports for each in report.assignments]
    settings = [_Setting(each.variable, each) for each in assignments if each.variable in variables]
    calls = [call for report in host_reports for call in report.calls]

    def calls_that_lead_to(setting: _Setting) -> list[_Setting]:
        subprogram = setting.statement.subprogram
        if subprogram not in on_device or subprogram in called_by_kernels:
            return []
        return [_Setting(setting.variable, call) for call in calls if call.callee == subprogram]

    for variable, statement in closure(settings, calls_that_lead_to):
        if statement.subprogram:
            is_on_device_too = statement.subprogram in on_device
        else:
            is_on_device_too = _unit_of(statement.place.file) in elaborated
        place = users_place([statement.place], program.sources)
        if not place or is_on_device_too:
            continue
        if variable in of_kernels:
            yield (
                f"{place}: warning: this sets the host's {ada_name(variable)}, and kernels have a "
                "copy of their own. Pass the value as a parameter, or use CUDA.Constant_Memory."
            )
        elif not statement.subprogram:
            yield (
                f"{place}: warning: this sets {ada_name(variable)} as the host elaborates. The device "
                "elaborates from its own copy, and without this unit. Name the unit in a with clause of "
                "a package that has kernels."
            )


def _variables_in(definitions: Iterable[Definition]) -> set[str]:
    return {each.entity for each in definitions if isinstance(each, Variable) and each.space == "global"}


def _entities_in(functions: Iterable[Function]) -> set[str]:
    return {entity for function in functions for entity in (function.entity, *function.inlined)}


def _unit_of(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def _of_cuda_c_variables(program: DeviceProgram) -> Iterable[str]:
    for use, target in program.reach.uses():
        for imported in program.imported:
            if target == imported and imported.file and imported.variables:
                yield (
                    f"{users_place(use.places, program.sources)}: warning: {use.symbol} uses "
                    f"{', '.join(imported.variables)}. Ada's kernels have a copy of their own, which the "
                    f"host and the kernels of {imported.file.name} do not see. Pass the data as a parameter."
                )
