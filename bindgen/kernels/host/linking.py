"""What the link of a program needs beyond its own objects, and what the program then needs beside it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.host import nvidia_libraries
from bindgen.kernels.host.runtime_library import around_main, runtime_library
from bindgen.kernels.setup import Setup
from bindgen.kernels.simulator.compiling import sanitizer_switches
from bindgen.kernels.steps import make, short_hash
from bindgen.kernels.toolchain import binutils
from bindgen.support.atomic import replacing
from bindgen.support.errors import InputError
from bindgen.support.files import is_in_cache
from bindgen.support.freshness import identity

SYSTEM_LIBRARIES = ["-lstdc++", "-ldl", "-lrt", "-lpthread", "-lm"]


@dataclass(frozen=True)
class Additions:
    """To the command that links."""

    files: list[Path]
    switches: list[str]


def for_executable(setup: Setup, objects: list[Path]) -> Additions:
    """`objects` have the program's own kernels, if it has any."""
    runtime = runtime_library(setup)
    switches = ["-Wl,--gc-sections", *library_switches(setup)]
    shim = nvidia_libraries.shim_objects(setup)
    if not objects:
        return Additions(files=[*shim, runtime.archive], switches=switches)
    return Additions(
        files=[*objects, *shim, around_main(setup), runtime.object_file],
        switches=["-Wl,--wrap=main", *switches],
    )


def library_switches(setup: Setup) -> list[str]:
    """A library that the program does not call is not recorded in it."""
    switches = ["-Wl,--as-needed"]
    if setup.options.simulate:
        return [*switches, *sanitizer_switches(), *SYSTEM_LIBRARIES]
    switches += nvidia_libraries.linker_inputs(setup)
    for library in _shared_libraries(setup):
        if is_in_cache(library):
            switches += [
                f"-Wl,-rpath,$ORIGIN/{_folder_of_copies(setup)}",
                f"-Wl,-rpath-link,{library.parent}",
            ]
        else:
            switches.append(f"-Wl,-rpath,{library.parent}")
    return [*dict.fromkeys(switches), *SYSTEM_LIBRARIES]


def without_libraries_of_bindings(setup: Setup, switches: list[str]) -> list[str]:
    """The bindings' project looks for them in a toolkit that may not be there."""
    named = {f"-l:{file}" for files in setup.bindings.manifest["libraries"].values() for file in files}
    return [switch for switch in switches if switch not in named]


def deliver_libraries(setup: Setup, linked: Path) -> list[Path]:
    """Copies those that it needs from the cache to its side, so that the cache may be deleted."""
    if setup.options.simulate:
        return []
    shared = _shared_libraries(setup)
    in_cache = [library for library in shared if is_in_cache(library)]
    if not in_cache:
        return []
    needed = binutils.needed_libraries(setup.steps, linked)
    loaded = runtime_library(setup).loaded
    direct = [library for library in shared if library.name in needed or library == loaded]
    wanted = [library for library in nvidia_libraries.with_dependencies(setup, direct) if library in in_cache]
    folder = linked.parent / _folder_of_copies(setup)
    for library in wanted:
        copy_wheel_of(setup, library, folder)
    return [folder] if wanted else []


def copy_wheel_of(setup: Setup, library: Path, folder: Path) -> None:
    """A wheel's libraries load each other, as cuBLAS does cuBLASLt."""
    for file in sorted(library.parent.glob("*.so*")):
        copy_library(setup, file, folder)


def copy_library(setup: Setup, library: Path, folder: Path) -> None:
    """The record lies in the build's folder, since the copy is shipped."""
    copy = folder / library.name
    mark = setup.work / "copies" / short_hash(copy)

    def work() -> None:
        replace_with_copy(library, copy)
        mark.touch()

    make(mark, inputs=[], how=(library, identity(library)), work=work, also_writes=lambda: [copy])


def deliver(built: Path, output: Path) -> Path:
    """Copies a result to where the user wants it, unless it is there already."""
    if output.is_dir():
        raise InputError(f"{output} is a folder. Name the output with -o.")
    if not output.is_file() or output.read_bytes() != built.read_bytes():
        replace_with_copy(built, output)
    return output


def replace_with_copy(original: Path, output: Path) -> None:
    """In one step, also while an earlier one still runs."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with replacing(output) as new:
        shutil.copy(original, new)


def _shared_libraries(setup: Setup) -> list[Path]:
    """Those of the toolkit that a program may need when it runs."""
    found = [runtime_library(setup).loaded, *nvidia_libraries.found_libraries(setup)]
    return [library for library in found if library]


def _folder_of_copies(setup: Setup) -> str:
    return f"cuda-{setup.tools.toolkit.name}-libraries"
