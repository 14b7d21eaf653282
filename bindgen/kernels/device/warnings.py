"""Warns where a program counts on one variable, and has two."""

from collections.abc import Iterable

from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import ada_name, users_place
from bindgen.kernels.report import Assignment, Function, Report, Variable


def warnings_about_copies(program: DeviceProgram, host_reports: Iterable[Report]) -> list[str]:
    assignments = [assignment for report in host_reports for assignment in report.assignments]
    return list(dict.fromkeys([*_of_package_variables(program, assignments), *_of_cuda_c_variables(program)]))


def _of_package_variables(program: DeviceProgram, assignments: list[Assignment]) -> Iterable[str]:
    roots = [root for kernel in program.own_kernels for root in program.roots_of(kernel.symbol)]
    in_kernels = program.reach.reached_from(roots)
    variables = {each.entity for each in in_kernels if isinstance(each, Variable) and each.space == "global"}
    subprograms = {function.entity for function in program.calls.functions}
    steps = [function for function in program.calls.functions if function.step_of]
    for assignment in assignments:
        if assignment.subprogram:
            is_on_device_too = assignment.subprogram in subprograms
        else:
            is_on_device_too = _is_in_elaboration(assignment, steps)
        place = users_place([assignment.place], program.sources)
        if place and assignment.variable in variables and not is_on_device_too:
            yield (
                f"{place}: warning: this sets the host's {ada_name(assignment.variable)}, and kernels have a "
                "copy of their own. Pass the value as a parameter, or use CUDA.Constant_Memory."
            )


def _is_in_elaboration(assignment: Assignment, steps: list[Function]) -> bool:
    """A unit that the device has elaborates there whatever changes a variable of the kernels."""
    unit = _unit_of(assignment.place.file)
    return any(_unit_of(step.place.file) == unit for step in steps)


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
