"""Kernels in `.cu` files: nvcc compiles them, and each gets an Ada spec and a Python launcher."""

from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.cuda_c.dependencies import architecture_switches, files_read, nvcc_folder, run_nvcc
from bindgen.kernels.cuda_c.describing import kernels_in
from bindgen.kernels.report import Kernel
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import make
from bindgen.kernels.toolchain import cuda_tools


@dataclass(frozen=True)
class ForeignKernel:
    source: Path
    kernel: Kernel


def read(setup: Setup) -> list[ForeignKernel]:
    """The kernels of all the build's .cu files."""
    found = []
    for source in setup.cuda_c_files:
        oldest = cuda_tools.architectures(setup.options.architectures)[0]
        ptx = _nvcc(setup, source, ".ptx", ["-ptx", f"-arch=sm_{oldest}"])
        found += [ForeignKernel(source, kernel) for kernel in kernels_in(setup, source, ptx)]
    return found


def object_of(setup: Setup, source: Path) -> Path:
    """It registers its own kernels, under the address of their stubs on the host."""
    for_host = [f"-Xcompiler={switch}" for switch in setup.position_switches]
    return _nvcc(setup, source, ".o", ["-c", *for_host, *architecture_switches(setup)])


def fatbin(setup: Setup, source: Path) -> Path:
    return _nvcc(setup, source, ".fatbin", ["-fatbin", *architecture_switches(setup)])


def _nvcc(setup: Setup, source: Path, suffix: str, switches: list[str]) -> Path:
    output = nvcc_folder(setup) / f"{source.stem}{suffix}"
    switches = [*switches, *setup.tools.library_includes()]
    command = [setup.tools.nvcc(), *switches, "-O3", "-lineinfo", source, "-o", output.name]
    return make(output, files_read(setup, source), command, lambda: run_nvcc(setup, source, command))
