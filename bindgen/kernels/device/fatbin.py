"""From the program's CUDA C to PTX and machine code for each architecture, and from those to a fat binary."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device import nvidia_messages
from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX
from bindgen.kernels.device.gpu_compiler import GpuCompiler, log_of
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.source import CudaSource
from bindgen.kernels.device.stack import Frames, StackNeed, stack_need
from bindgen.kernels.report import Function
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import in_parallel
from bindgen.kernels.toolchain import cuda_tools
from bindgen.support.errors import InputError


@dataclass(frozen=True)
class FatBinary:
    path: Path
    ptx: Path  # For the oldest architecture.
    stack: StackNeed
    logs: dict[str, Path]  # What ptxas has said, by architecture from the oldest.


def make_fatbin(setup: Setup, program: DeviceProgram, source: CudaSource) -> FatBinary:
    _check_paths([program.folder, *program.sources.values()])
    architectures = cuda_tools.architectures(setup.options.architectures)
    # The PTX of an architecture such as 90a is for that GPU alone, so newer ones need that of the plain 90.
    portable = list(dict.fromkeys(map(cuda_tools.plain_architecture, architectures)))
    compiler = GpuCompiler(setup, program, source)
    ptx = _for_each([*architectures, *portable], compiler.make_ptx)
    cubins = _for_each(architectures, lambda name: compiler.make_cubin(ptx[name], name))

    fatbin = program.folder / "kernels.fatbin"
    # Drivers before 12.4 cannot read the compression of CUDA 13's fatbinary.
    command = [setup.tools.fatbinary(), "--64", "--compress=false", f"--create={fatbin.name}"]
    for name in architectures:
        command.append(f"--image3=kind=elf,sm={name},file={cubins[name].name}")
    for name in portable:
        command.append(f"--image3=kind=ptx,sm={name},file={ptx[name].name}")
    setup.steps.command(fatbin, [*ptx.values(), *cubins.values()], command)

    logs = {name: log_of(cubin) for name, cubin in cubins.items()}
    frames = _frames_in([log.read_text() for log in logs.values()], program, source)
    stack = stack_need(program.calls, frames, setup.options.stack_size)
    oldest = architectures[0]
    return FatBinary(path=fatbin, ptx=ptx[oldest], stack=stack, logs=logs)


def _for_each(architectures: list[str], make_file: Callable[[str], Path]) -> dict[str, Path]:
    distinct = list(dict.fromkeys(architectures))
    files = in_parallel(make_file, distinct)
    return dict(zip(distinct, files, strict=True))


def _frames_in(logs: list[str], program: DeviceProgram, source: CudaSource) -> Frames:
    """From what ptxas has said for each architecture. The largest counts."""
    largest = nvidia_messages.largest_frames(logs)
    of_kernels = [largest.pop(kernel.symbol, 0) for kernel in program.kernels]
    of_kernels += [largest.pop(each.symbol + WITH_BOUNDS_SUFFIX, 0) for each in source.kernels_with_bounds]
    of_ada: dict[Function, int] = {}
    of_others = 0
    for mangled, size in largest.items():
        if function := source.function_in(mangled):
            of_ada[function] = max(size, of_ada.get(function, 0))
        else:
            of_others += size
    return Frames(of_ada, of_largest_kernel=max(of_kernels, default=0), of_all_others=of_others)


def _check_paths(paths: list[Path]) -> None:
    """The PTX names each file for its line information."""
    for path in paths:
        if '"' in str(path):
            raise InputError(
                f"NVIDIA's assembler cannot read the double quote in {path}. Rename that folder."
            )
