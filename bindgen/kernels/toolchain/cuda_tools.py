"""NVIDIA's programs and libraries, from the toolkit or its wheels, and the architectures to build for."""

import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bindgen.kernels.toolchain.nvidia_faults import OPTIMIZER_OPTIONS, OPTIMIZER_PHASES
from bindgen.support.errors import InputError
from bindgen.support.progress import progress
from bindgen.toolkit import layouts, suitable, wheels
from bindgen.toolkit.driver import local_architectures as local_architectures
from bindgen.toolkit.layouts import Toolkit

OLDEST_ARCHITECTURE = 70  # The first whose kernels can take the address of a parameter.
USUAL_ARCHITECTURE = 75  # The oldest that every supported toolkit builds for.
_NVCC_WHEELS = ("nvcc", "nvvm", "crt", "cudart")
# nvcc brings its own of these, and may be of another release than the toolkit.
_HEADERS_OF_NVCC = (*layouts.NEEDED_HEADERS, "nv/target")
_NVRTC_COMMAND = Path(__file__).with_name("nvrtc.py")
# Such as "sm_90", "90" or "sm_90a". With a letter, the code is only for that GPU (a) or its family (f).
_ARCHITECTURE = re.compile(r"(?:sm_)?(?P<name>(?P<number>\d{2,3})[af]?)")
# No exit status tells this failure from others. Each tool's message has its own name for the option.
_UNKNOWN_ARCHITECTURE = re.compile("gpu[- ]architecture|gpu-name")
TOOL_NAMES = ("kernel compiler", "ptxas", "fatbinary", "nvcc")


@dataclass(frozen=True)
class CudaTools:
    """Code for a GPU is made by the toolkit's own release, since its drivers read no later one's.

    A tool that no installed toolkit has is fetched from NVIDIA's wheels.
    """

    toolkit: Toolkit

    def installed(self, name: str) -> Path | None:
        """One of TOOL_NAMES. The kernel compiler is NVRTC, which starts faster, or else nvcc."""
        toolkits = [self.toolkit, *layouts.installed()]
        same_release = [toolkit for toolkit in toolkits if toolkit.version == self.toolkit.version]
        if name == "kernel compiler":
            return _nvrtc_in(same_release) or _program_in(same_release, "nvcc")
        if name == "ptxas":
            return _program_in(same_release, name)
        return _program_in(toolkits, name)

    def ptx_command(self, source: Path, ptx: Path, architecture: str, includes_files: bool) -> list[object]:
        """Only nvcc can compile what includes the user's own files, which may hold code for the host."""
        if includes_files:
            compiler = self.nvcc()
        else:
            compiler = self.installed("kernel compiler") or self._from_wheel("nvrtc", "lib/libnvrtc.so.*")
        options = [f"-arch=compute_{architecture}", "-std=c++17", "-lineinfo"]
        if compiler.name == "nvcc":
            options += _optimizer_options(wrapper="-Xcicc", before_phase="--X")
            return [compiler, "-ptx", *options, *self.library_includes(), source, "-o", ptx]
        options += _optimizer_options(wrapper="-Xnvvm", before_phase="-X")
        options.append("--device-int128")
        python = [sys.executable, "-I", "-S"]  # With the standard library alone.
        return [*python, _NVRTC_COMMAND, compiler, source, ptx, *options]

    def ptxas(self, includes_files: bool = False) -> Path:
        """The one that reads what ptx_command writes."""
        if includes_files:
            return self.nvcc().with_name("ptxas")
        return self.installed("ptxas") or self._from_wheel("nvcc", "bin/ptxas")

    def fatbinary(self) -> Path:
        return self.installed("fatbinary") or _default_release_from_wheels() / "bin/fatbinary"

    def nvcc(self) -> Path:
        if installed := self.installed("nvcc"):
            return installed
        _warn_if_fetched_nvcc_is_unsuitable()
        return _default_release_from_wheels() / "bin/nvcc"

    def library_includes(self) -> list[str]:
        """nvcc's switches for the headers of libraries that come from wheels of their own."""
        switches = []
        for folder in self.toolkit.include_dirs:
            if not any((folder / header).is_file() for header in _HEADERS_OF_NVCC):
                switches += ["-isystem", str(folder)]
        return switches

    def library(self, *names: str) -> Path | None:
        """The first of these that the toolkit has."""
        for name in names:
            for folder in self.toolkit.library_dirs():
                if (folder / name).is_file():
                    return folder / name
        return None

    def check_architecture(self, output: str, architecture: str) -> None:
        """For the output of a tool that has failed."""
        if _UNKNOWN_ARCHITECTURE.search(output):
            raise InputError(
                f"CUDA {self.toolkit.name} cannot build for sm_{architecture}. "
                "Choose another --arch, or another release with --cuda-version."
            )

    def _from_wheel(self, part: str, pattern: str) -> Path:
        pin = wheels.pins_of(self.toolkit.name)[part]
        return min(wheels.unpacked(pin).glob(f"nvidia/*/{pattern}"))


def _optimizer_options(wrapper: str, before_phase: str) -> list[str]:
    """`wrapper` hands a word to the compiler proper. Each option follows a word that names its phase."""
    words = []
    for phase in OPTIMIZER_PHASES:
        for option in OPTIMIZER_OPTIONS:
            words += [before_phase + phase, option]
    return [f"{wrapper}={word}" for word in words]


def _program_in(toolkits: list[Toolkit], name: str) -> Path | None:
    for toolkit in toolkits:
        if program := toolkit.file(f"bin/{name}"):
            return program
    return None


def _nvrtc_in(toolkits: list[Toolkit]) -> Path | None:
    for toolkit in toolkits:
        for folder in toolkit.library_dirs():
            if libraries := sorted(folder.glob("libnvrtc.so.*")):
                return libraries[0]
    return None


def _default_release_from_wheels() -> Path:
    """Wheels before CUDA 13 have neither nvcc nor fatbinary."""
    pins = wheels.pins_of(wheels.DEFAULT_VERSION)
    return wheels.merged([pins[part] for part in _NVCC_WHEELS])


@cache  # Once for a run.
def _warn_if_fetched_nvcc_is_unsuitable() -> None:
    if problem := suitable.why_unsuitable(suitable.DEFAULT):
        progress(
            f"warning: CUDA C needs nvcc, which NVIDIA's wheels have only from CUDA 13 on. {problem}. "
            "To run the program here, install a toolkit that suits this machine."
        )


def architectures(written: tuple[str, ...]) -> list[str]:
    """Such as 75 or 90a, oldest first. If none is written, those of this machine's GPUs."""
    if written:
        chosen = {_architecture_named(text) for text in written}
    else:
        numbers = local_architectures() or [USUAL_ARCHITECTURE]
        chosen = {str(number) for number in numbers}
    return sorted(chosen, key=lambda name: int(plain_architecture(name)))


def plain_architecture(name: str) -> str:
    """90 for 90a."""
    return name.rstrip("af")


def _architecture_named(text: str) -> str:
    found = _ARCHITECTURE.fullmatch(text)
    if not found or int(found["number"]) < OLDEST_ARCHITECTURE:
        raise InputError(
            f"--arch {text} is no architecture from sm_{OLDEST_ARCHITECTURE} on. Write it like sm_90."
        )
    return found["name"]
