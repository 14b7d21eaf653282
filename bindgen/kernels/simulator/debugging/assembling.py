"""Compiles a program's CUDA C into an object whose debugging information is about its Ada.

g++'s own would show the translator's temporaries and records that are only bytes, and it has no way to state
an array's bounds. So g++ writes assembler text without any, and DWARF in Ada's terms is added to that.
DWARF is the format in which debuggers read a program's lines, variables and types.
"""

from functools import partial
from pathlib import Path

from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.source import CudaSource
from bindgen.kernels.device.symbols import Definition
from bindgen.kernels.report import Report, Variable
from bindgen.kernels.setup import Setup, render
from bindgen.kernels.simulator.debugging.description import read_description
from bindgen.kernels.simulator.debugging.dwarf import (
    Address,
    AddressRanges,
    Entry,
    SectionOffset,
    Sections,
    Tag,
    quoted,
)
from bindgen.kernels.simulator.debugging.locations import Locations
from bindgen.kernels.simulator.debugging.machine_code import MachineCode
from bindgen.kernels.simulator.debugging.scopes import UnitEntries
from bindgen.kernels.steps import Command
from bindgen.support.files import write_if_changed

_FRAMES = Path(__file__).parent / "frames.h"
_LANGUAGE_ADA_95 = 0x0D
_LINE_TABLE = ".Lada_lines"


def compile_for_debugger(
    setup: Setup, program: DeviceProgram, source: CudaSource, compiler: Command, inputs: list[Path]
) -> Path:
    """`compiler` is g++ with the switches that the C needs, and `inputs` are the files that it reads."""
    plain = program.folder / "simulated.s"
    switches = [
        "-O0",
        "-ffunction-sections",  # Or a function's last line would reach over the prelude's functions after it.
        f"--include={_FRAMES}",
    ]
    command = [*compiler, "-S", *switches, source.path, "-o", plain]
    setup.steps.command(plain, [*inputs, _FRAMES], command, also_writes=[plain.with_suffix(".su")])
    described = program.folder / "simulated-with-ada.s"
    text = _with_dwarf(plain.read_text(errors="surrogateescape"), program, source)
    write_if_changed(described, text.encode(errors="surrogateescape"))
    output = described.with_suffix(".o")
    return setup.steps.command(output, [described], [setup.gnat.gcc, "-c", described, "-o", output])


def _with_dwarf(assembler_text: str, program: DeviceProgram, source: CudaSource) -> str:
    units = [(report, read_description(report.debugging)) for report in program.reach.symbols.reports]
    by_c_name: dict[str, Definition] = {**source.functions, **source.variables}
    c_names = {definition: name for name, definition in by_c_name.items()}
    subprograms = {}
    for report, unit in units:
        for subprogram in unit.subprograms:
            if name := c_names.get(report.symbols[subprogram.symbol]):
                subprograms[name] = subprogram
    machine_code = MachineCode(assembler_text, subprograms)

    entries = []
    for report, unit in units:
        functions = {}
        for symbol, definition in report.symbols.items():
            name = c_names.get(definition)
            if name in subprograms:
                functions[symbol] = machine_code.functions[name]
        locations = Locations(partial(_label_of_static, program, c_names, report))
        entries += UnitEntries(unit, locations, machine_code, functions).entries()

    return render(
        "simulator/debugging/sections.s",
        files=[quoted(file) for file in machine_code.files],
        machine_code=machine_code.text,
        sections=Sections(_compile_unit(machine_code, entries)),
        line_table=_LINE_TABLE,
    )


def _compile_unit(machine_code: MachineCode, entries: list[Entry]) -> Entry:
    """One for all, since gdb prefers the variables of the unit where it has stopped to the host's."""
    return Entry(
        Tag.compile_unit,
        {
            "producer": "bindgen",
            "language": _LANGUAGE_ADA_95,
            "name": "simulated device",
            "ranges": AddressRanges([(code.start, code.end) for code in machine_code.functions.values()]),
            "low_pc": Address("0"),  # What the ranges count from.
            "stmt_list": SectionOffset(_LINE_TABLE),
        },
        entries,
    )


def _label_of_static(
    program: DeviceProgram, c_names: dict[Definition, str], report: Report, symbol: str
) -> str | None:
    """None if no device code uses the variable."""
    variable = report.symbols.get(symbol)
    if variable is None or variable.linkage != "private":
        variable = program.reach.symbols.public.get(symbol, variable)
    if not isinstance(variable, Variable) or variable not in c_names:
        return None
    name = c_names[variable]
    is_static_in_c = variable.space != "constant"
    if is_static_in_c:
        return f"_ZL{len(name)}{name}"  # The symbol that C++ gives it.
    return name
