"""What each kernel costs, for `bindgen build --report`.

The resources are what ptxas says of the very code that the program runs. The checks come from a second
compilation, in which each failure has a comment in the PTX and the guard of each loop counts as true.
"""

import re
from dataclasses import dataclass

from bindgen.kernels.device import nvidia_messages
from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX
from bindgen.kernels.device.fatbin import FatBinary
from bindgen.kernels.device.gpu_compiler import GpuCompiler
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.ptx import sections
from bindgen.kernels.device.refusals import ada_name, users_place
from bindgen.kernels.device.source import CudaSource, write_source
from bindgen.kernels.device.source_functions import CHECK_MARK
from bindgen.kernels.report import Check, Function, Kernel, Place
from bindgen.kernels.setup import Setup, render
from bindgen.support.closure import closure

_MARK = re.compile(rf"{CHECK_MARK} (?P<function>\w+) (?P<number>\d+)")


@dataclass(frozen=True)
class _KeptCheck:
    function: Function
    number: int  # Among the function's checks.


@dataclass(frozen=True, order=True)
class _CheckInLoop:
    file: str
    line: int
    text: str


@dataclass(frozen=True, kw_only=True)
class _KernelCosts:
    name: str
    place: Place
    reads_bounds: bool
    resources: dict[str, nvidia_messages.Resources]  # By architecture.
    checks: list[_CheckInLoop]
    moved: dict[str, list[int]]  # The lines whose checks were moved before loops, by file.


@dataclass(frozen=True)
class _LibraryCall:
    """The user's line that has left their code, and what it calls."""

    place: Place
    callee: str


@dataclass(frozen=True)
class _Visit:
    """A function as a kernel comes to it."""

    function: Function
    is_in_loop: bool = False
    library_call: _LibraryCall | None = None


def costs_text(setup: Setup, program: DeviceProgram, source: CudaSource, fatbin: FatBinary) -> str:
    marked = write_source(setup, program, marks_checks=True)
    oldest_architecture, *_ = fatbin.logs
    ptx = GpuCompiler(setup, program, marked).make_ptx(oldest_architecture)
    kept = _kept_checks(ptx.read_text(errors="replace"), marked)
    logs = {architecture: log.read_text() for architecture, log in fatbin.logs.items()}

    kernels = []
    for kernel in program.own_kernels:
        takes_bounds = kernel in source.kernels_with_bounds
        symbol = kernel.symbol + WITH_BOUNDS_SUFFIX if takes_bounds else kernel.symbol
        visits = _visits(program, kernel)
        costs = _KernelCosts(
            name=ada_name(kernel.entity),
            place=users_place([kernel.place], program.sources) or kernel.place,
            reads_bounds=not takes_bounds and any(param.array for param in kernel.params),
            resources={name: nvidia_messages.resources(log, symbol) for name, log in logs.items()},
            checks=_checks_in_loops(program, visits, kept[symbol] | kept[None]),
            moved=_lines_with_moved_checks(program, visits),
        )
        kernels.append(costs)
    return render("device/costs.txt", kernels=kernels)


def _kept_checks(ptx: str, source: CudaSource) -> dict[str | None, set[_KeptCheck]]:
    """By the kernel that they were inlined into. None stands for the functions that are called."""
    kept: dict[str | None, set[_KeptCheck]] = {None: set()}
    for section in sections(ptx):
        checks = kept.setdefault(section.kernel, set())
        for mark in _MARK.finditer(section.text):
            checks.add(_KeptCheck(source.functions[mark["function"]], int(mark["number"])))
    return kept


def _checks_in_loops(
    program: DeviceProgram, visits: list[_Visit], kept: set[_KeptCheck]
) -> list[_CheckInLoop]:
    found = set()
    for visit in visits:
        for number, check in enumerate(visit.function.checks):
            is_in_loop = visit.is_in_loop or check.is_in_loop
            if is_in_loop and _KeptCheck(visit.function, number) in kept:
                found.add(_described(program, check, visit.library_call))
    return sorted(found)


def _described(program: DeviceProgram, check: Check, library_call: _LibraryCall | None) -> _CheckInLoop:
    if library_call:
        place = library_call.place
        text = f"a check in {library_call.callee}"
    else:
        place = check.place
        text = f"{check.kind}, deferred" if check.is_deferred else check.kind
    shown = users_place([place], program.sources) or place
    return _CheckInLoop(shown.file, shown.line, text)


def _lines_with_moved_checks(program: DeviceProgram, visits: list[_Visit]) -> dict[str, list[int]]:
    """By the file."""
    lines: dict[str, set[int]] = {}
    for visit in visits:
        moved = [check for check in visit.function.checks if check.is_moved]
        for check in moved:
            if place := users_place([check.place], program.sources):
                lines.setdefault(place.file, set()).add(place.line)
    return {file: sorted(lines[file]) for file in sorted(lines)}


def _visits(program: DeviceProgram, kernel: Kernel) -> list[_Visit]:
    roots = [_Visit(root) for root in program.roots_of(kernel.symbol)]
    return closure(roots, lambda caller: _visits_of_callees(program, caller))


def _visits_of_callees(program: DeviceProgram, caller: _Visit) -> list[_Visit]:
    targets = {use.symbol: target for use, target in program.reach.uses_of(caller.function)}
    visits = []
    for call in caller.function.call_sites:
        callee = targets.get(call.symbol)
        if not isinstance(callee, Function):
            continue
        library_call = None
        if program.is_in_library(callee):
            library_call = caller.library_call or _LibraryCall(call.place, ada_name(callee.entity))
        is_in_loop = caller.is_in_loop or call.is_in_loop
        visits.append(_Visit(callee, is_in_loop, library_call))
    return visits
