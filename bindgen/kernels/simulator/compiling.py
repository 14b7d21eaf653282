"""Compiles a program's CUDA C for the CPU. It is the very file that NVIDIA's compiler gets."""

import ctypes
import os
from pathlib import Path

from bindgen.kernels.device.intrinsics import LibdeviceFunction
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import MOST_STATIC_SHARED_BYTES, TOO_MUCH_SHARED, refuse_any
from bindgen.kernels.device.source import CudaSource
from bindgen.kernels.report import Place
from bindgen.kernels.setup import Setup
from bindgen.kernels.simulator.debugging.assembling import compile_for_debugger

_HERE = Path(__file__).parent
_LANGUAGE = [
    "-xc++",
    "-std=c++17",
    "-fno-exceptions",
    "-fno-strict-aliasing",  # The C reads memory under whichever type the Ada has for it.
    "-ffp-contract=off",
    "-fstack-clash-protection",  # A large frame must not step over the guard below a thread's stack.
]


def sanitizer_switches() -> list[str]:
    """For the tests: with BINDGEN_UBSAN set, a kernel stops where its C does what C leaves undefined."""
    if not os.environ.get("BINDGEN_UBSAN"):
        return []
    return ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


def compile_kernels(setup: Setup, program: DeviceProgram, source: CudaSource) -> Path:
    if program.reach.problems:
        raise program.refusal(program.reach.problems)
    refuse_any(_problems_of(program), program.sources)
    compiler = [setup.gnat.need("g++"), *_LANGUAGE, *sanitizer_switches(), f"-iquote{_HERE}"]
    inputs = [source.path, _HERE / "simulated_device.h"]
    if setup.options.is_for_debugger:
        return compile_for_debugger(setup, program, source, compiler, inputs)
    output = program.folder / "simulated.o"
    level = "-O0" if setup.options.debug else "-Og"
    return setup.steps.command(output, inputs, [*compiler, "-c", level, "-g", source.path, "-o", output])


def _problems_of(program: DeviceProgram) -> list[tuple[Place, str]]:
    """What NVIDIA's tools would refuse, and what only they can supply."""
    problems = []
    for kernel in program.own_kernels:
        if program.static_shared_bytes(kernel) > MOST_STATIC_SHARED_BYTES:
            problems.append((kernel.place, TOO_MUCH_SHARED))
    for use, target in program.reach.uses():
        if isinstance(target, LibdeviceFunction) and not _is_in_c_library(target.name_in_c_library):
            problems.append((use.places[0], f"the simulator has no {use.symbol}. Run the program on a GPU"))
    return problems


def _is_in_c_library(name: str) -> bool:
    return hasattr(ctypes.CDLL("libm.so.6"), name)
