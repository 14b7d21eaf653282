"""What each kernel costs, for `bindgen build --report`.

The resources are what ptxas says of the very code that the program runs. The checks come from a second
compilation, in which each failure has a comment in the PTX and the guard of each loop counts as true.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX
from bindgen.kernels.device.fatbin import FatBinary, make_ptx
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import ada_name, users_place
from bindgen.kernels.device.source import CHECK_MARK, CudaSource, write_source
from bindgen.kernels.report import Function, Kernel, Place
from bindgen.kernels.setup import Setup, render

_PTX_FUNCTION = re.compile(r"^(?:\.\w+ )*\.(?:entry (?P<kernel>\S+?)\(|func\b)", re.MULTILINE)
_MARK = re.compile(rf"{CHECK_MARK} (\w+) (\d+)")

_KeptChecks = set[tuple[Function, int]]


@dataclass(frozen=True)
class _Resources:
    registers: int
    shared_bytes: int
    stack_bytes: int
    spilled_bytes: int


@dataclass(frozen=True)
class _Visit:
    """A function as a kernel comes to it."""

    function: Function
    is_in_loop: bool = False
    library_call: tuple[Place, str] | None = (
        None  # The user's line that has left their code, and what it calls.
    )


def costs_text(setup: Setup, program: DeviceProgram, source: CudaSource, fatbin: FatBinary) -> str:
    marked = write_source(setup, program, marks_checks=True)
    ptx = make_ptx(setup, program, marked, next(iter(fatbin.logs))).read_text(errors="replace")
    kept = _kept_checks(ptx, marked)
    kernels = []
    for kernel in program.own_kernels:
        takes_bounds = kernel in source.kernels_with_bounds
        symbol = kernel.symbol + WITH_BOUNDS_SUFFIX if takes_bounds else kernel.symbol
        described = {
            "name": ada_name(kernel.entity),
            "place": users_place([kernel.place], program.sources) or kernel.place,
            "reads_bounds": not takes_bounds and any(param.array for param in kernel.params),
            "resources": {name: _resources(log, symbol) for name, log in fatbin.logs.items()},
            "checks": _checks_in_loops(program, kernel, kept[symbol] | kept[None]),
            "moved": _lines_with_moved_checks(program, kernel),
        }
        kernels.append(described)
    return render("device/costs.txt", kernels=kernels)


def _resources(log: Path, symbol: str) -> _Resources:
    """A kernel's part of the log goes on with the functions that it calls."""
    parts = log.read_text().split("Compiling entry function ")
    text = next(part for part in parts if part.startswith(f"'{symbol}'"))

    def numbers(pattern: str) -> list[int]:
        return [int(number) for number in re.findall(pattern, text)]

    return _Resources(
        registers=numbers(r"Used (\d+) registers")[0],
        shared_bytes=sum(numbers(r"(\d+) bytes smem")),
        stack_bytes=max(numbers(r"(\d+) bytes (?:stack frame|cumulative stack size)")),
        spilled_bytes=sum(numbers(r"(\d+) bytes spill stores")),
    )


def _kept_checks(ptx: str, source: CudaSource) -> dict[str | None, _KeptChecks]:
    """By the kernel that they were inlined into. None stands for the functions that are called."""
    kept: dict[str | None, _KeptChecks] = {None: set()}
    starts = list(_PTX_FUNCTION.finditer(ptx))
    ends = [start.start() for start in starts[1:]] + [len(ptx)]
    for start, end in zip(starts, ends, strict=True):
        marks = _MARK.findall(ptx, start.start(), end)
        found = {(source.functions[name], int(number)) for name, number in marks}
        kept.setdefault(start["kernel"], set()).update(found)
    return kept


def _checks_in_loops(program: DeviceProgram, kernel: Kernel, kept: _KeptChecks) -> list[tuple[Place, str]]:
    found = set()
    for visit in _visits(program, kernel):
        for number, check in enumerate(visit.function.checks):
            if (visit.function, number) not in kept or not (visit.is_in_loop or check.is_in_loop):
                continue
            if visit.library_call:
                place, callee = visit.library_call
                text = f"a check in {callee}"
            else:
                place = check.place
                text = f"{check.kind}, deferred" if check.is_deferred else check.kind
            found.add((users_place([place], program.sources) or place, text))
    return sorted(found, key=lambda each: (each[0].file, each[0].line, each[1]))


def _lines_with_moved_checks(program: DeviceProgram, kernel: Kernel) -> dict[str, list[int]]:
    """By the file."""
    lines: dict[str, set[int]] = {}
    for visit in _visits(program, kernel):
        for check in visit.function.checks:
            if check.is_moved and (place := users_place([check.place], program.sources)):
                lines.setdefault(place.file, set()).add(place.line)
    return {file: sorted(lines[file]) for file in sorted(lines)}


def _visits(program: DeviceProgram, kernel: Kernel) -> set[_Visit]:
    pending = [_Visit(root) for root in program.roots_of(kernel.symbol)]
    visits = set(pending)
    while pending:
        caller = pending.pop()
        symbols = (use.symbol for use in caller.function.uses)
        targets = dict(zip(symbols, program.reach.targets[caller.function], strict=True))
        for call in caller.function.call_sites:
            callee = targets.get(call.symbol)
            if not isinstance(callee, Function):
                continue
            library_call = None
            if program.is_in_library(callee):
                library_call = caller.library_call or (call.place, ada_name(callee.entity))
            visit = _Visit(callee, caller.is_in_loop or call.is_in_loop, library_call)
            if visit not in visits:
                visits.add(visit)
                pending.append(visit)
    return visits
