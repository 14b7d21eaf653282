"""The commands for kernels: build, run and new."""

import os
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bindgen.cli.options import PATH, Requested, cuda_root, libraries, requested, with_options
from bindgen.kernels import program as programs
from bindgen.kernels.options import HEAP_BYTES, THREAD_BYTES
from bindgen.kernels.products import Product
from bindgen.snapshot.request import Request
from bindgen.support.errors import BindgenError, InputError
from bindgen.support.progress import progress

_THREAD_BYTES = click.IntRange(min=THREAD_BYTES[0], max=THREAD_BYTES[-1])
_HEAP_BYTES = click.IntRange(min=HEAP_BYTES[0], max=HEAP_BYTES[-1])
_cuda_version = click.option("--cuda-version", metavar="X.Y", help="Take this release, from NVIDIA's wheels.")
_BUILD_OPTIONS = (
    click.argument("path", type=PATH, default="."),
    click.option("--arch", "architectures", multiple=True, metavar="sm_NN", help="Default: the local GPU's."),
    click.option("-o", "--output", type=PATH, metavar="FILE", help="Default: beside the sources."),
    click.option("-X", "variables", multiple=True, metavar="NAME=VALUE", help="Set a scenario variable."),
    click.option("--main", "mains", multiple=True, metavar="FILE", help="Build this main of the project."),
    click.option(
        "--checks/--no-checks",
        default=None,
        help="Ada's checks and assertions. Default: as the project says, or on.",
    ),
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
        metavar="BYTES",
        help="Of a thread, for recursion and objects of run-time size. Default: 8192.",
    ),
    click.option(
        "--secondary-stack-size",
        type=_THREAD_BYTES,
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
    _cuda_version,
    libraries,
    cuda_root,
)


def _build(
    *,
    needs_main: bool,
    path: Path,
    snapshot: Path | None,
    build_dir: Path | None,
    verbose: bool,
    variables: tuple[str, ...],
    mains: tuple[str, ...],
    cuda_root: Path | None,
    cuda_version: str | None,
    libraries: tuple[str, ...],
    **options: Any,
) -> list[Product]:
    """`options` are the fields of the kernels' Options."""
    from bindgen.kernels import pipeline
    from bindgen.kernels.projects import building as projects
    from bindgen.kernels.request import BuildRequest

    program = programs.find(path)
    _check_options(options)
    for_bindings = {"cuda_root": cuda_root, "cuda_version": cuda_version, "libraries": libraries}
    bindings = _cuda_requested(for_bindings, program.folder)
    request = BuildRequest(
        options=_those_that_are_set(options),
        variables=_scenario(variables),
        mains=mains,
        build_dir=build_dir,
        verbose=verbose,
        needs_main=needs_main,
        bindings=bindings.request,
        configured_snapshot=bindings.output,
        named_snapshot=snapshot,
    )
    if isinstance(program, programs.Project):
        return projects.build(program, request)
    if variables or mains:
        raise InputError(f"-X and --main are for a project, and {path} is none. Name a project file.")
    return [pipeline.build(program, request)]


def _check_options(options: dict[str, Any]) -> None:
    """Before any slow work."""
    from bindgen.kernels.toolchain.cuda_tools import architectures

    if options["report"] and options["simulate"]:
        raise InputError(
            "--report describes the code for a GPU. Leave --simulate out: it needs no GPU to build."
        )
    if options["architectures"]:
        architectures(options["architectures"])  # It refuses a wrong name.


def _those_that_are_set(options: dict[str, Any]) -> dict[str, Any]:
    """The others are left to the project, or to their defaults."""
    chosen = {field: value for field, value in options.items() if value}
    if options["checks"] is not None:  # Here False is a choice too.
        chosen["checks"] = options["checks"]
    if options["output"]:
        chosen["output"] = options["output"].absolute()
    return chosen


def _cuda_requested(given: dict[str, Any], folder: Path) -> Requested:
    """Settings that bind another library say nothing of the kernels."""
    request, output = requested(given, folder)
    if request.headers:
        return Requested(Request(target=request.target), output=None)
    return Requested(request, output)


def _scenario(variables: tuple[str, ...]) -> dict[str, str]:
    scenario = {}
    for variable in variables:
        name, has_value, value = variable.partition("=")
        if not name or not has_value:
            raise InputError(f"-X{variable} sets no variable. Write it like -XMODE=release.")
        scenario[name] = value
    return scenario


@click.command()
@with_options(_BUILD_OPTIONS)
def build(**given: Any) -> None:
    """Compile a program and its kernels. PATH is a main unit, a project file or a folder.

    Kernels with no main unit become a fat binary and a Python module.
    """
    from bindgen.kernels.device.refusals import shown

    for product in _build(needs_main=False, **given):
        for path in (product.path, *product.others):
            click.echo(f"Built {shown(path)}")


@click.command()
@with_options(_BUILD_OPTIONS)
@click.argument("arguments", nargs=-1, metavar="[-- ARGUMENTS]")
def run(arguments: tuple[str, ...], **given: Any) -> None:
    """Build a program and run it."""
    from bindgen.kernels.toolchain.cuda_tools import local_architectures

    products = _build(needs_main=True, **given)
    executables = [product for product in products if product.kind == "executable"]
    if len(executables) > 1:
        names = ", ".join(executable.path.name for executable in executables)
        raise InputError(f"{given['path']} has several mains: {names}. Name the source of one with --main.")
    executable = executables[0]
    if executable.needs_gpu and not local_architectures():
        progress("No NVIDIA driver or GPU was found. To run the kernels on the CPU, add --simulate.")
    sys.stdout.flush()
    os.execv(executable.path, [str(executable.path), *arguments])


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@cuda_root
@_cuda_version
def new(folder: Path, **given: Any) -> None:
    """Write a starter project, with bindings of its own, for bindgen, gprbuild and Alire."""
    from bindgen.cli.generating import write_snapshot
    from bindgen.kernels.starter.writing import BINDINGS_FOLDER, check_room, write_starter

    check_room(folder)
    request = _cuda_requested(given, folder.absolute()).request
    has_bindings = True
    try:
        write_snapshot(replace(request, vendored=True, language="ada"), folder / BINDINGS_FOLDER)
    except BindgenError as error:
        has_named_a_toolkit = any(given.values())
        if has_named_a_toolkit:
            raise
        has_bindings = False
        progress(f"warning: the project gets no bindings of its own, so only bindgen can build it: {error}")
    write_starter(folder, has_bindings)
    click.echo(f"Wrote {folder}. Run it with: bindgen run {shlex.quote(str(folder))}")
