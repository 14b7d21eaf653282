"""From the program's CUDA C to PTX and machine code for each architecture, and from those to a fat binary."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from subprocess import CompletedProcess

from bindgen.kernels.cuda_c.dependencies import files_read
from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX
from bindgen.kernels.device.inlining import shares_functions_among_kernels
from bindgen.kernels.device.intrinsics import LibdeviceFunction
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import OBSTACLES, TOO_MUCH_SHARED, RefusalError, users_place, why_missing
from bindgen.kernels.device.source import REFUSAL_MARK, CudaSource
from bindgen.kernels.device.stack import Frames, StackNeed, stack_need
from bindgen.kernels.report import Function, Place
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import in_parallel, make
from bindgen.kernels.toolchain import cuda_tools, nvidia_faults
from bindgen.support.errors import InputError, JobError
from bindgen.support.freshness import identity

_FRAME = re.compile(r"Function properties for (\S+)\s+(\d+) bytes stack frame")
# NVIDIA's compiler only warns of this, and puts a trap in the store's place.
_CONSTANT_WRITE = re.compile(r"Cannot store to pointer that points to constant")
_SOURCE_LINE = re.compile(r"([^\s:][^:\n]*\.ad[sb])\((\d+)\)")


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
    portable = list(dict.fromkeys(name.rstrip("af") for name in architectures))
    wanted = list(dict.fromkeys([*architectures, *portable]))
    compiler = _Compiler(setup, program, source)
    ptx = dict(zip(wanted, in_parallel(compiler.make_ptx, wanted), strict=True))
    cubins = in_parallel(lambda name: compiler.make_cubin(ptx[name], name), architectures)

    fatbin = program.folder / "kernels.fatbin"
    # Drivers before 12.4 cannot read the compression of CUDA 13's fatbinary.
    command = [setup.tools.fatbinary(), "--64", "--compress=false", f"--create={fatbin.name}"]
    for name, cubin in zip(architectures, cubins, strict=True):
        command.append(f"--image3=kind=elf,sm={name},file={cubin.name}")
    for name in portable:
        command.append(f"--image3=kind=ptx,sm={name},file={ptx[name].name}")
    setup.steps.command(fatbin, [*ptx.values(), *cubins], command)
    logs = {name: cubin.with_suffix(".log") for name, cubin in zip(architectures, cubins, strict=True)}
    frames = _frames_in([log.read_text() for log in logs.values()], program, source)
    stack = stack_need(program.calls, frames, setup.options.stack_size)
    return FatBinary(fatbin, ptx[architectures[0]], stack, logs)


def make_ptx(setup: Setup, program: DeviceProgram, source: CudaSource, architecture: str) -> Path:
    return _Compiler(setup, program, source).make_ptx(architecture)


def _frames_in(logs: list[str], program: DeviceProgram, source: CudaSource) -> Frames:
    """From what ptxas has said for each architecture. The largest counts."""
    largest: dict[str, int] = {}
    for name, size in _FRAME.findall("\n".join(logs)):
        largest[name] = max(int(size), largest.get(name, 0))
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


class _Compiler:
    def __init__(self, setup: Setup, program: DeviceProgram, source: CudaSource) -> None:
        self._setup = setup
        self._program = program
        self._source = source
        self._includes_files = bool(program.included_files)

    def make_ptx(self, architecture: str) -> Path:
        ptx = self._source.path.with_name(f"sm_{architecture}.ptx")
        command = self._setup.tools.ptx_command(self._source.path, ptx, architecture, self._includes_files)
        included = [path for file in self._program.included_files for path in files_read(self._setup, file)]
        inputs = [self._source.path, Path(nvidia_faults.__file__), *included]
        work = partial(self._compile, command, ptx, architecture)
        return make(ptx, inputs, [command, self._setup.tools.toolkit, self._source.exported], work)

    def make_cubin(self, ptx: Path, architecture: str) -> Path:
        cubin = ptx.with_suffix(".cubin")
        ptxas = self._setup.tools.ptxas(self._includes_files)
        command: list[object] = [
            ptxas,
            "--verbose",
            f"-arch=sm_{architecture}",
            "-lineinfo",
            *(["--cloning=no"] if self._shares_functions(ptxas) else []),
            "-o",
            cubin.name,
        ]
        work = partial(self._assemble, command, ptx, architecture)
        return make(
            cubin, [ptx], [command, identity(ptxas)], work, also_writes=lambda: [ptx.with_suffix(".log")]
        )

    def _shares_functions(self, ptxas: Path) -> bool:
        if not shares_functions_among_kernels(self._program):
            return False
        version = self._setup.steps.run([ptxas, "--version"], self._program.folder).stdout
        return nvidia_faults.can_share_functions(version)

    def _assemble(self, command: list[object], ptx: Path, architecture: str) -> None:
        done = self._setup.steps.run([*command, ptx.name], ptx.parent, check=False)
        if _has_crashed(done):
            plainer = ptx.with_suffix(".plain.ptx")
            text = nvidia_faults.without_inlining_marks(ptx.read_text(errors="surrogateescape"))
            plainer.write_text(text, errors="surrogateescape")
            done = self._setup.steps.run([*command, plainer.name], ptx.parent, check=False)
        if _has_crashed(done):
            raise JobError(
                f"{command[0]} has crashed on {ptx}. Choose another release of CUDA with --cuda-version."
            )
        if done.returncode:
            output = done.stderr + done.stdout
            self._setup.tools.check_architecture(output, architecture)
            raise self._refusal_of_ptxas(output, ptx, architecture)
        ptx.with_suffix(".log").write_text(done.stderr + done.stdout)

    def _compile(self, command: list[object], ptx: Path, architecture: str) -> None:
        done = self._setup.steps.run(command, ptx.parent, check=False)
        output = done.stderr + done.stdout
        if done.returncode:
            self._setup.tools.check_architecture(output, architecture)
            message = _first_error(output)
            if message.startswith("ptxas") and ptx.exists():  # nvcc has it check the PTX's syntax.
                raise self._refusal_of_ptxas(output, ptx, architecture)
            raise RefusalError(
                [
                    f"{self._place_in(message)}: NVIDIA's compiler rejects the CUDA C of this ({message}). "
                    f"Write it another way. The C is in {self._source.path}."
                ]
            )
        for message in output.splitlines():
            if _CONSTANT_WRITE.search(message):
                raise RefusalError([f"{self._place_in(message)}: {OBSTACLES['constant write']}."])
        text = ptx.read_text(errors="surrogateescape")
        text = nvidia_faults.without_narrow_extremes(text)
        text = nvidia_faults.with_failures_not_returning(text)
        self._check_calls(text)
        for c_name, symbol in self._source.exported.items():
            text = text.replace(c_name, symbol)
        ptx.write_text(text, errors="surrogateescape")

    def _check_calls(self, ptx: str) -> None:
        """Refuses the calls of what the device lacks, unless they have turned out to be dead code."""
        kept = sorted({int(number) for number in re.findall(rf"{REFUSAL_MARK} (\d+)", ptx)})
        if kept:
            raise self._program.refusal([self._source.refused_calls[number] for number in kept])
        undefined = re.findall(r"^\.extern \.func\s+(?:\([^)]*\)\s*)?(\w+)", ptx, re.MULTILINE)
        for use, target in self._program.reach.uses():
            if isinstance(target, LibdeviceFunction) and target.c_name in undefined:
                raise RefusalError([f"{self._shown(use.places)}: {why_missing(use.symbol)}."])

    def _refusal_of_ptxas(self, output: str, ptx: Path, architecture: str) -> JobError:
        message = _first_error(output)
        named = message.replace(f"{WITH_BOUNDS_SUFFIX}'", "'")
        places = [kernel.place for kernel in self._program.own_kernels if f"'{kernel.symbol}'" in named]
        if "too much shared data" in message:
            return RefusalError([f"{self._shown(places)}: {TOO_MUCH_SHARED}."])
        if line := re.search(r"line (\d+);", message):
            places += _places_before(ptx.read_text(errors="replace"), int(line[1]))
        detail = message.partition(" : ")[2].strip()
        return RefusalError(
            [
                f"{self._shown(places)}: the GPU has no code for this on sm_{architecture} ({detail}). "
                "If it is inline PTX, correct it, or choose a newer --arch."
            ]
        )

    def _place_in(self, message: str) -> str:
        return self._shown([Place(file, int(line)) for file, line in _SOURCE_LINE.findall(message)])

    def _shown(self, places: list[Place]) -> str:
        return str(users_place(places, self._program.sources) or self._setup.name)


def _has_crashed(done: CompletedProcess[str]) -> bool:
    return done.returncode < 0


def _first_error(output: str) -> str:
    errors = (line for line in output.splitlines() if re.search(r"\b(error|fatal)\b", line, re.IGNORECASE))
    return next(errors, output).strip()


def _places_before(ptx: str, line_number: int) -> list[Place]:
    """The source lines that the PTX is marked with up to one of its own lines, the last one first."""
    files = dict(re.findall(r'\.file\s+(\d+)\s+"(.*?)"', ptx))
    before = "\n".join(ptx.split("\n")[:line_number])
    marks = re.findall(r"\.loc\s+(\d+) (\d+)", before)
    return [Place(files[file], int(line)) for file, line in reversed(marks)]
