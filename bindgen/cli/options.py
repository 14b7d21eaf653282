"""The options that describe a snapshot, and their merge with a project's settings."""

import os
import platform
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from bindgen.cli import settings
from bindgen.parse.inputs import system_include_dirs
from bindgen.snapshot.request import TARGETS, Request
from bindgen.support.errors import InputError
from bindgen.support.progress import progress

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
cuda_root = click.option("--cuda-root", type=PATH, metavar="DIR", help="An installed CUDA toolkit.")
_OPTIONS = (
    cuda_root,
    click.option("--cuda-version", metavar="X.Y", help="Fetch this release's headers from NVIDIA's wheels."),
    click.option(
        "--with", "libraries", multiple=True, metavar="LIBRARY", help="Add cublas, cufft, curand or nvrtc."
    ),
    click.option("--per-thread-stream", is_flag=True, help="Bind the per-thread default stream's symbols."),
    click.option(
        "--header", "headers", multiple=True, type=PATH, metavar="FILE...", help="Bind these C headers."
    ),
    click.option(
        "-I", "include_dirs", multiple=True, type=PATH, metavar="DIR", help="Look for includes here."
    ),
    click.option("-D", "defines", multiple=True, metavar="NAME[=V]", help="Define a macro."),
    click.option("--library", metavar="NAME_OR_PATH", help="The shared library behind --header."),
    click.option("--name", help="The name of the packages for --header. Default: the first header's."),
    click.option("--rules", multiple=True, type=PATH, metavar="FILE", help="Apply this rule file too."),
    click.option(
        "--only", multiple=True, metavar="PATTERN", help="Bind only these names and what they need."
    ),
    click.option("--doc-comments", is_flag=True, help="Copy the headers' documentation, for local use."),
    click.option("--target", type=click.Choice(TARGETS), help="The machine to bind for. Default: this one."),
)
_CUDA_ONLY = {"cuda_root": "--cuda-root", "cuda_version": "--cuda-version", "libraries": "--with"}
_CUDA_ONLY |= {"per_thread_stream": "--per-thread-stream"}


def snapshot_options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def requested(given: dict[str, Any], start: Path | None = None) -> tuple[Request, Path | None]:
    """The request and its output folder. An option replaces the setting of its name."""
    given = {key: value for key, value in given.items() if value not in (None, (), False)}
    if "cuda_root" in given and "cuda_version" in given:
        raise InputError("--cuda-root and --cuda-version exclude each other. Give one of them.")
    file, values = settings.find(start or Path.cwd())
    asks_for_cuda = "cuda_root" in given or "cuda_version" in given
    if ("headers" in given and "headers" not in values) or (asks_for_cuda and "headers" in values):
        file, values = None, {}  # The settings describe another binding.
    if asks_for_cuda:
        values = {key: value for key, value in values.items() if key not in ("cuda_root", "cuda_version")}
    if file:
        progress(f"Settings: {file}")
    values |= given
    _refuse_mixtures(values)
    native = f"{platform.machine()}-linux-gnu"
    target = values.setdefault("target", native if native in TARGETS else TARGETS[0])
    values["include_dirs"] = [path.resolve() for path in values.get("include_dirs", ())]
    folders = [*values["include_dirs"], *system_include_dirs(target)]
    values["headers"] = list(dict.fromkeys(_find_header(path, folders) for path in values.get("headers", ())))
    values["rules"] = [path.resolve() for path in values.get("rules", ())]
    values["libraries"] = sorted(
        {name for listed in values.get("libraries", ()) for name in listed.split(",")}
    )
    library = values.get("library")
    if library and ("/" in library or (".so" in library and os.path.isfile(library))):
        values["library"] = str(Path(library).parent.resolve() / Path(library).name)
    output = values.pop("output", None)
    values = {key: tuple(value) if isinstance(value, list) else value for key, value in values.items()}
    return Request(**values), output


def _refuse_mixtures(values: dict[str, Any]) -> None:
    for key, flag in _CUDA_ONLY.items():
        if values.get("headers") and values.get(key):
            raise InputError(
                f"{flag} is for CUDA, and --header binds another library. Run bindgen once for each."
            )
    for key in ("library", "name"):
        if values.get(key) and not values.get("headers"):
            raise InputError(f"--{key} goes with --header. For NVIDIA's other libraries, use --with.")


def _find_header(path: Path, folders: list[Path]) -> Path:
    """A name that is no file here is looked up as #include would."""
    found = next(
        (option for option in (path, *(folder / path for folder in folders)) if option.is_file()), path
    )
    return found.parent.resolve() / found.name
