"""The options that describe a snapshot, and their merge with a project's settings."""

import os
import platform
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import click

from bindgen.cli import settings
from bindgen.snapshot.header_sources import name_of_macro
from bindgen.snapshot.named_paths import header_as_written
from bindgen.snapshot.request import TARGETS, Request
from bindgen.support.errors import InputError
from bindgen.support.progress import progress
from bindgen.toolkit import pkg_config

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path, readable=False)
Option = Callable[[Any], Any]
cuda_root = click.option("--cuda-root", type=PATH, metavar="DIR", help="An installed CUDA toolkit.")
libraries = click.option(
    "--with",
    "libraries",
    multiple=True,
    metavar="LIBRARY",
    help="Add one of NVIDIA's libraries: cublas, cufft, curand, cusolver, cusparse, nccl, nvjitlink, nvml, "
    "nvrtc or nvtx.",
)
SNAPSHOT_OPTIONS = (
    cuda_root,
    click.option("--cuda-version", metavar="X.Y", help="Fetch this release's headers from NVIDIA's wheels."),
    libraries,
    click.option("--per-thread-stream", is_flag=True, help="Bind the per-thread default stream's symbols."),
    click.option(
        "--header", "headers", multiple=True, type=PATH, metavar="FILE...", help="Bind these C headers."
    ),
    click.option(
        "-I", "include_dirs", multiple=True, type=PATH, metavar="DIR", help="Look for includes here."
    ),
    click.option("-D", "defines", multiple=True, metavar="NAME[=V]", help="Define a macro."),
    click.option("-U", "undefines", multiple=True, metavar="NAME", help="Undefine a macro."),
    click.option(
        "-include",
        "forced_includes",
        multiple=True,
        type=PATH,
        metavar="FILE",
        help="Read this header first.",
    ),
    click.option("-std", "standard", metavar="STANDARD", help="The standard of C. Default: gnu17."),
    click.option(
        "--pkg-config", multiple=True, metavar="NAME", help="Take this package's switches and libraries."
    ),
    click.option(
        "--bind-included", multiple=True, metavar="PATTERN", help="Bind these included headers too."
    ),
    click.option(
        "--library", multiple=True, metavar="NAME_OR_PATH", help="A shared library behind --header."
    ),
    click.option("--name", help="The name of the packages for --header. Default: the first header's."),
    click.option("--rules", multiple=True, type=PATH, metavar="FILE", help="Apply this rule file too."),
    click.option(
        "--only", multiple=True, metavar="PATTERN", help="Bind only these names and what they need."
    ),
    click.option("--doc-comments", is_flag=True, help="Copy the headers' documentation, for local use."),
    click.option("--target", type=click.Choice(TARGETS), help="The machine to bind for. Default: this one."),
)
# The flag of each field of a request that goes only with CUDA, or only with --header.
_FOR_CUDA = {
    "cuda_root": "--cuda-root",
    "cuda_version": "--cuda-version",
    "libraries": "--with",
    "per_thread_stream": "--per-thread-stream",
}
_FOR_HEADERS = {"library": "--library", "name": "--name", "pkg_config": "--pkg-config"}
# The fields of a request that say how a copy lies in a project, and not what it binds.
LAYOUT_FIELDS = ("language", "python_name", "subpackage")


class CompilerCommand(click.Command):
    """A command with -D and -U. Of two for one macro the later counts, and click forgets which that is."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _values, _arguments, in_order = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)
        defines = iter(ctx.params["defines"])
        undefines = iter(ctx.params["undefines"])
        in_force: list[str] = []
        for option in in_order:
            if option.name == "defines":
                in_force.append(next(defines))
            elif option.name == "undefines":
                undefined = next(undefines)
                in_force = [define for define in in_force if name_of_macro(define) != undefined]
        ctx.params["defines"] = tuple(in_force)
        return rest


def with_options(options: Sequence[Option]) -> Callable[[Command], Command]:
    """One decorator for all of them. The help lists them in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


class Requested(NamedTuple):
    request: Request
    output: Path | None


def requested(options: dict[str, Any], start: Path | None = None) -> Requested:
    """What the options ask for, with the settings at or above `start`. An option replaces its setting."""
    given = {key: value for key, value in options.items() if value not in (None, (), False)}
    refuse_two_toolkits(given.get("cuda_root"), given.get("cuda_version"))
    values = _settings_that_apply(given, start or Path.cwd()) | given
    if "defines" not in given:  # -U beats a setting that defines the macro.
        undefined = given.get("undefines", ())
        values["defines"] = [
            each for each in values.get("defines", ()) if name_of_macro(each) not in undefined
        ]
    _refuse_mixtures(values)
    output = values.pop("output", None)
    return Requested(_request(values), output)


def refuse_two_toolkits(root: Path | None, version: str | None) -> None:
    if root is not None and version is not None:
        raise InputError("--cuda-root and --cuda-version exclude each other. Give one of them.")


def has_choices(request: Request) -> bool:
    """Whether it asks for more than the default bindings. Its target is always filled in."""
    return request != Request(target=request.target)


def _settings_that_apply(given: dict[str, Any], start: Path) -> dict[str, Any]:
    file, values = settings.find(start)
    if file is None:
        return {}
    asks_for_cuda = "cuda_root" in given or "cuda_version" in given
    describe_another_binding = asks_for_cuda if "headers" in values else "headers" in given
    if describe_another_binding:
        return {}
    if asks_for_cuda:  # Either option replaces both settings.
        values.pop("cuda_root", None)
        values.pop("cuda_version", None)
    progress(f"Settings: {file}")
    return values


def _refuse_mixtures(values: dict[str, Any]) -> None:
    if values.get("headers"):
        for field, flag in _FOR_CUDA.items():
            if values.get(field):
                raise InputError(
                    f"{flag} is for CUDA, and --header binds another library. Run bindgen once for each."
                )
    else:
        for field, flag in _FOR_HEADERS.items():
            if values.get(field):
                raise InputError(f"{flag} goes with --header. For NVIDIA's other libraries, use --with.")


def _request(values: dict[str, Any]) -> Request:
    """With absolute paths, and in one form however it was written."""
    target = values.get("target") or _native_target()
    include_dirs = tuple(path.absolute() for path in values.get("include_dirs", ()))
    flags = pkg_config.flags_of(tuple(values.get("pkg_config", ())))
    for switch in flags.ignored:
        progress(f"warning: pkg-config gives {switch}, which bindgen does not take.")
    searched = (*include_dirs, *flags.include_dirs)
    headers = [header_as_written(path, searched, target) for path in values.get("headers", ())]
    forced_includes = [
        header_as_written(path, searched, target) for path in values.get("forced_includes", ())
    ]
    fields = dict(values)
    for field, value in values.items():
        if isinstance(value, list):  # As from the settings.
            fields[field] = tuple(value)
    fields |= {
        "target": target,
        "include_dirs": include_dirs,
        "headers": tuple(headers),
        "rules": tuple(path.absolute() for path in values.get("rules", ())),
        "libraries": _each_library_once(values.get("libraries", ())),
        "forced_includes": tuple(forced_includes),
        "library": tuple(_name_or_absolute_path(name) for name in values.get("library", ()) if name),
    }
    return Request(**fields).resolved()


def _native_target() -> str:
    target = f"{platform.machine()}-linux-gnu"
    return target if target in TARGETS else TARGETS[0]


def _each_library_once(lists: Sequence[str]) -> tuple[str, ...]:
    """Each --with may have several names, with commas between."""
    names: set[str] = set()
    for listed in lists:
        names.update(listed.split(","))
    return tuple(sorted(names))


def _name_or_absolute_path(library: str) -> str:
    is_file_here = ".so" in library and os.path.isfile(library)
    if "/" in library or is_file_here:
        return str(Path(library).absolute())
    return library
