"""The commands for kernels: build, run, new and doctor."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bindgen.cli.options import PATH, Command, cuda_root, requested
from bindgen.errors import InputError
from bindgen.system import progress

# A GPU gives a thread 512 KB for both stacks and all of its frames.
_THREAD_BYTES = click.IntRange(min=16, max=384 << 10)
# No GPU has more memory.
_HEAP_BYTES = click.IntRange(min=1, max=1 << 40)
_OPTIONS: tuple[Callable[[Any], Any], ...] = (
    click.argument("path", type=PATH, default="."),
    click.option("--arch", "architectures", multiple=True, metavar="sm_NN", help="Default: the local GPU's."),
    click.option("-o", "--output", type=PATH, metavar="FILE", help="Default: beside the sources."),
    click.option("--checks/--no-checks", default=True, help="Ada's checks and assertions. Default: on."),
    click.option("--simulate", is_flag=True, help="Run the kernels on the CPU."),
    click.option("--debug", is_flag=True, help="No optimization on the host and in the simulator."),
    click.option(
        "--survive-failures",
        "survives_failures",
        is_flag=True,
        help="An unhandled exception ends its kernel, and CUDA goes on working.",
    ),
    click.option(
        "--stack-size",
        type=_THREAD_BYTES,
        default=8192,
        metavar="BYTES",
        help="Of a thread, for recursion and objects of run-time size. Default: 8192.",
    ),
    click.option(
        "--secondary-stack-size",
        type=_THREAD_BYTES,
        default=4096,
        metavar="BYTES",
        help="Of a thread, for results of run-time size. Default: 4096.",
    ),
    click.option(
        "--heap-size",
        type=_HEAP_BYTES,
        metavar="BYTES",
        help="Of the device, for allocators in kernels. Default: CUDA's 8 MB.",
    ),
    click.option(
        "--report", is_flag=True, help="Print each kernel's resources, and the checks in its loops."
    ),
    click.option("--keep-ptx", is_flag=True, help="Write the PTX beside the output."),
    click.option("--keep-c", is_flag=True, help="Write the kernels' CUDA C beside the output."),
    click.option("-v", "--verbose", is_flag=True, help="Print each command."),
    click.option("--snapshot", type=PATH, metavar="OUT", help="Build on these bindings."),
    click.option(
        "--build-dir", type=PATH, metavar="DIR", help="For objects. Default: .bindgen beside the sources."
    ),
    click.option("--cuda-version", metavar="X.Y", help="Build with this release, from NVIDIA's wheels."),
    click.option(
        "--with", "libraries", multiple=True, metavar="LIBRARY", help="Add cublas, cufft, curand or nvrtc."
    ),
    cuda_root,
)


def _build_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _build(
    path: Path, snapshot: Path | None, build_dir: Path | None, verbose: bool, **given: Any
) -> list[Path]:
    from bindgen.kernels import program as programs
    from bindgen.kernels.bindings import Bindings
    from bindgen.kernels.pipeline import build as run_pipeline
    from bindgen.kernels.setup import Options, Setup
    from bindgen.kernels.steps import Steps
    from bindgen.kernels.toolchain.cuda_tools import CudaTools, architectures
    from bindgen.kernels.toolchain.gnat import Gnat
    from bindgen.snapshot.for_build import snapshot_for

    program, steps = programs.find(path), Steps(verbose)
    wanted = {key: given.pop(key) for key in ("cuda_root", "cuda_version", "libraries")}
    if given["report"] and given["simulate"]:
        raise InputError(
            "--report describes the code for a GPU. Leave --simulate out: it needs no GPU to build."
        )
    if given["architectures"]:
        architectures(given["architectures"])
    gnat = Gnat.installed()
    folder, stored, toolkit = snapshot_for(*requested(wanted, program.folder), snapshot)
    if verbose:
        progress(f"Using GNAT {gnat.major}, and CUDA {toolkit.name}: {toolkit.origin}")
    work = (build_dir or program.folder / programs.WORK_FOLDER).resolve() / program.name
    try:
        work.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"cannot create {work}: {error.strerror}. Name another place with --build-dir."
        ) from error
    bindings = Bindings(folder, stored, gnat, steps)
    return run_pipeline(Setup(program, Options(**given), gnat, CudaTools(toolkit), bindings, steps, work))


@click.command()
@_build_options
def build(**given: Any) -> None:
    """Compile a program and its kernels. PATH is a main unit or a project folder.

    Kernels with no main unit become a fat binary and a Python module.
    """
    from bindgen.kernels.device.refusals import shown

    for path in _build(**given):
        click.echo(f"Built {shown(path)}")


@click.command()
@_build_options
@click.argument("arguments", nargs=-1, metavar="[-- ARGUMENTS]")
def run(arguments: tuple[str, ...], **given: Any) -> None:
    """Build a program and run it."""
    from bindgen.kernels.program import find
    from bindgen.kernels.toolchain.cuda_tools import local_architectures

    if not find(given["path"]).has_main:
        raise InputError(f"{given['path']} has no main unit to run. For kernels alone, use bindgen build.")
    executable = _build(**given)[0].absolute()
    if not given["simulate"] and not local_architectures():
        progress("No NVIDIA driver or GPU was found. To run the kernels on the CPU, add --simulate.")
    sys.stdout.flush()
    os.execv(executable, [str(executable), *arguments])


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
def new(folder: Path) -> None:
    """Write a starter project."""
    from bindgen.kernels.starter.writing import write_starter

    write_starter(folder)
    click.echo(f"Wrote {folder}. Run it with: bindgen run {folder}")
