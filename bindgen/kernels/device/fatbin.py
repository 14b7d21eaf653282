"""From the device's objects to PTX, and from PTX to a fat binary."""

import re
from pathlib import Path

from bindgen.errors import InputError, JobError
from bindgen.kernels.device.compiling import OPTIMIZATION, Device
from bindgen.kernels.device.ptx import (
    deferring,
    entries,
    failures,
    inlining,
    library,
    offsets,
    spaces,
    widening,
)
from bindgen.kernels.device.ptx.module import Module
from bindgen.kernels.device.refusals import RefusalError, ada_name, compiler_failure, users_place, why_missing
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import in_parallel
from bindgen.kernels.toolchain import cuda_tools
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.kernels.units import ENTRY_SUFFIX, Place

_REWRITES = (failures.merge_failures, offsets.fold_offsets, offsets.split_sums, widening.fuse_widening)
_PTXAS_CAUSES = {
    "too much shared data": "it has more than 48 KB of static shared memory. Use dynamic shared memory",
    "too much parameter space": "its parameters take more than 4 KB. Pass an access value",
    "too much global constant data": "constant memory holds 64 KB in all. Put the rest into device memory",
}


def make_ptx(setup: Setup, device: Device, architecture: int) -> Path:
    ptx, objects = device.folder / "kernels.ptx", [unit.object for unit in device.units.values()]

    def work() -> None:
        command = [
            setup.gnat.need("nvptx"),
            "-xlto",
            "-m64",
            "-S",
            "-g1",
            "-w",
            *OPTIMIZATION,
            "-fwhole-program",
        ]
        command += ["-foffload-abi=lp64", "-fopenacc", "-misa=sm_70", "-mptx=7.0", "-fdisable-tree-nrv"]
        command += ["-fdisable-tree-sincos"]  # It makes a complex exponential of a sine and a cosine.
        command += [*objects, "-o", "from_gcc.ptx"]
        done = setup.steps.run(
            command, device.folder, setup.gnat.nvptx_environment(device.folder), check=False
        )
        if done.returncode:
            raise compiler_failure(done.stderr, "the device")
        module = Module.parse((device.folder / "from_gcc.ptx").read_text(errors="replace"))
        _finish(module, setup, device)
        ptx.write_text(module.text(architecture))

    own_code = [Path(__file__), *sorted((HERE / "device/ptx").glob("*.py"))]
    return setup.steps.make(ptx, [*objects, *own_code], architecture, work)


def _finish(module: Module, setup: Setup, device: Device) -> None:
    kernels = {kernel.symbol: kernel for kernel in device.kernels}
    module.keep([*(symbol + ENTRY_SUFFIX for symbol in kernels), *device.constants])
    module.rename({symbol: f"{symbol}$body" for symbol in kernels} | {s + ENTRY_SUFFIX: s for s in kernels})
    library.add_gcc_helpers(module, setup.gnat.nvptx_libraries)
    library.add_libdevice(module, setup)
    missing = [name for name in module.undefined if name not in library.FROM_THE_DRIVER]
    if missing:
        raise RefusalError(f"{_first_use(module, name, setup)}{why_missing(name)}." for name in missing)
    entries.place_variables(module, device.constants)
    for name, text in module.functions.items():
        text, pointers = entries.pass_by_value(text, kernels[name]) if name in kernels else (text, {})
        for rewrite in _REWRITES:
            text = rewrite(text)
        text, writes_constants = spaces.name_spaces(text, pointers)
        module.functions[name] = deferring.defer_shared_stores(offsets.fold_shared_offsets(text))
        if writes_constants:
            where = (
                users_place([kernels[name].place], setup.program.device_sources) if name in kernels else None
            )
            cause = "this writes to constant memory, which only the host can. Use Set"
            raise RefusalError([f"{where or ada_name(name)}: {cause}."])
    inlining.inline_libdevice(module)


def _places_in(ptx: str, files: dict[int, str]) -> list[Place]:
    """The source lines that the text is marked with, the last one first."""
    return [Place(files[int(file)], int(line)) for file, line in re.findall(r"\.loc (\d+) (\d+)", ptx)[::-1]]


def _first_use(module: Module, symbol: str, setup: Setup) -> str:
    for name, text in module.functions.items():
        if use := re.search(rf"(?<![\w$]){re.escape(symbol)}(?![\w$])", text):
            places = _places_in(text[: use.start()], module.files)
            return f"{users_place(places, setup.program.device_sources) or ada_name(name)}: "
    return ""


def make_fatbin(setup: Setup, device: Device) -> tuple[Path, Path]:
    """The fat binary, and the PTX that is in it for GPUs newer than the named ones."""
    names = cuda_tools.architectures(setup.options.architectures)
    oldest = min(int(names[0].rstrip("af")), cuda_tools.USUAL_ARCHITECTURE)
    ptx = make_ptx(setup, device, oldest)
    cubins = in_parallel(lambda name: _assemble(setup, device, ptx, name), names)
    images = [
        f"--image3=kind=elf,sm={name},file={cubin.name}" for name, cubin in zip(names, cubins, strict=True)
    ]
    fatbin = device.folder / "kernels.fatbin"
    command = [setup.tools.program("fatbinary"), "--64", f"--create={fatbin.name}", *images]
    return setup.steps.command(
        fatbin, [ptx, *cubins], [*command, f"--image3=kind=ptx,sm={oldest},file={ptx.name}"]
    ), ptx


def _assemble(setup: Setup, device: Device, ptx: Path, architecture: str) -> Path:
    cubin = ptx.with_name(f"sm_{architecture}.cubin")
    command = [
        setup.tools.program("ptxas"),
        f"-arch=sm_{architecture}",
        "-lineinfo",
        ptx.name,
        "-o",
        cubin.name,
    ]

    def work() -> None:
        done = setup.steps.run(command, ptx.parent, check=False)
        if done.returncode:
            raise _explained(done.stderr + done.stdout, setup, device, ptx, architecture)

    return setup.steps.make(cubin, [ptx], command, work)


def _explained(
    output: str, setup: Setup, device: Device, ptx: Path, architecture: str
) -> JobError | InputError:
    if "gpu-name" in output:
        return InputError(
            f"{setup.tools.program('ptxas')} cannot build for sm_{architecture}. Choose another --arch."
        )
    message = next((line for line in output.splitlines() if re.search("error|fatal", line)), output.strip())
    cause = next((text for key, text in _PTXAS_CAUSES.items() if key in message), None)
    places = [kernel.place for kernel in device.kernels if f"'{kernel.symbol}'" in message]
    if line := re.search(r"line (\d+);", message):
        text = ptx.read_text()
        places += _places_in("\n".join(text.split("\n")[: int(line[1])]), Module.parse(text).files)
    where = users_place(places, setup.program.device_sources) or setup.program.name
    detail = message.partition(" : ")[2].strip()
    return RefusalError(
        [f"{where}: {cause or f'the GPU has no code for this ({detail}). If it is inline PTX, correct it'}."]
    )
