"""Compiles a program's CUDA C for the CPU. It is the very file that NVIDIA's compiler gets."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device import imports
from bindgen.kernels.device.imports import ImportedFunction
from bindgen.kernels.device.intrinsics import LibdeviceFunction
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import MOST_STATIC_SHARED_BYTES, TOO_MUCH_SHARED, refuse_any
from bindgen.kernels.device.source import CudaSource
from bindgen.kernels.device.stack import Frames, StackNeed, stack_need
from bindgen.kernels.report import Function, Place
from bindgen.kernels.setup import Setup
from bindgen.kernels.simulator.debugging.assembling import compile_for_debugger
from bindgen.kernels.steps import Command
from bindgen.kernels.toolchain.c_library import is_in_c_library

_HERE = Path(__file__).parent
# A line that -fstack-usage writes: a place and a function's declaration, its bytes, and more, between tabs.
_FRAME = re.compile(r"\b(?P<name>Ada_\w+).*\t(?P<size>\d+)\t")
_LANGUAGE = [
    "-xc++",
    "-std=c++17",
    "-fno-exceptions",
    "-fno-strict-aliasing",  # The C reads memory under whichever type the Ada has for it.
    "-ffp-contract=off",
    "-fstack-usage",  # Writes the size of each frame into a file.
    "-fstack-clash-protection",  # A large frame must not step over the guard below a thread's stack.
]


def sanitizer_switches() -> list[str]:
    """For the tests: with BINDGEN_UBSAN set, a kernel stops where its C does what C leaves undefined."""
    if not os.environ.get("BINDGEN_UBSAN"):
        return []
    return ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


@dataclass(frozen=True)
class SimulatedKernels:
    object_file: Path
    stack: StackNeed


def compile_kernels(setup: Setup, program: DeviceProgram, source: CudaSource) -> SimulatedKernels:
    if program.reach.problems:
        raise program.refusal(program.reach.problems)
    refuse_any(_problems_of(program), program.sources)
    compiler: list[object] = [setup.gnat.need("g++"), *_LANGUAGE, *sanitizer_switches(), f"-iquote{_HERE}"]
    compiler += setup.position_switches
    refuse_any(_imports_it_lacks(setup, program, source, compiler), program.sources)
    inputs = [source.path, _HERE / "simulated_device.h", _HERE / "cuda_functions.h"]
    if setup.options.is_for_debugger:
        output = compile_for_debugger(setup, program, source, compiler, inputs)
    else:
        output = program.folder / "simulated.o"
        level = "-O0" if setup.options.debug else "-Og"
        command = [*compiler, "-c", level, "-g", source.path, "-o", output]
        setup.steps.command(output, inputs, command, also_writes=[output.with_suffix(".su")])
    frames = _frames_in((program.folder / "simulated.su").read_text(errors="replace"), source)
    return SimulatedKernels(output, stack_need(program.calls, frames, setup.options.stack_size))


def _frames_in(usage: str, source: CudaSource) -> Frames:
    sizes: dict[Function, int] = {}
    for frame in _FRAME.finditer(usage):
        if function := source.functions.get(frame["name"]):
            sizes[function] = max(int(frame["size"]), sizes.get(function, 0))
    return Frames(sizes)


def _imports_it_lacks(
    setup: Setup, program: DeviceProgram, source: CudaSource, compiler: Command
) -> list[tuple[Place, str]]:
    if not program.imported:
        return []
    done = setup.steps.run([*compiler, "-fsyntax-only", source.path], program.folder, check=False)
    lacking = [program.imported[number - 1] for number in imports.rejected_in(done.stderr)]
    return [
        (use.places[0], _lack_of(use.symbol))
        for use, target in program.reach.uses()
        if isinstance(target, ImportedFunction) and target in lacking
    ]


def _lack_of(symbol: str) -> str:
    return f"the simulator has no {symbol}. Run the program on a GPU"


def _problems_of(program: DeviceProgram) -> list[tuple[Place, str]]:
    """What NVIDIA's tools would refuse, and what only they can supply."""
    problems = []
    for kernel in program.own_kernels:
        if program.static_shared_bytes(kernel) > MOST_STATIC_SHARED_BYTES:
            problems.append((kernel.place, TOO_MUCH_SHARED))
    for use, target in program.reach.uses():
        if isinstance(target, LibdeviceFunction) and not is_in_c_library(target.name_in_c_library):
            problems.append((use.places[0], _lack_of(use.symbol)))
    return problems
