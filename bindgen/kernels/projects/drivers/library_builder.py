"""Has gprbuild's own tool build a library, and adds its kernels and the host's runtime.

So the library is whole: whoever links it needs neither bindgen nor any line about CUDA.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from bindgen.kernels.host import linking, nvidia_libraries
from bindgen.kernels.host.runtime_library import runtime_library
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.products import Product
from bindgen.kernels.projects.compilations import specs_folder
from bindgen.kernels.projects.drivers import kernel_objects
from bindgen.kernels.projects.drivers.exchange import Exchange
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.settings import without_settings
from bindgen.kernels.setup import Setup
from bindgen.kernels.sources import ADA_SUFFIXES, files_in, unit_file
from bindgen.kernels.toolchain import binutils
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.kernels.units import alis_needed
from bindgen.support.errors import InputError, JobError
from bindgen.support.files import is_in_cache

_SETTINGS = "COMPILER TRAILING SWITCHES"  # The section in which a project's settings arrive.


def main(arguments: list[str]) -> int:
    path = Path(arguments[0]).absolute()
    exchange = Exchange.read(path)
    orders = Orders.given()
    name = exchange.lines("LIBRARY NAME")[0]
    settings = exchange.lines(_SETTINGS)
    setup = kernel_objects.setup_for(name, settings, orders, is_for_library=True)
    if not setup and not orders:
        raise InputError(
            f"library {name} has bindgen's Library_Builder without its Compiler. Add: "
            "package Compiler extends CUDA_Kernels.Compiler is end Compiler;"
        )
    _use_real_compiler(exchange)
    kept: list[Path] = []
    if setup:
        kept = _build_with_kernels(setup, exchange, path, orders)
    else:
        _build(exchange, path)
    if orders:
        orders.report(Product(kind="library", path=_library_in(path), others=kept))
    return 0


def _build_with_kernels(setup: Setup, exchange: Exchange, path: Path, orders: Orders | None) -> list[Path]:
    """Returns what --keep-c and --keep-ptx have written."""
    host = kernel_objects.host_units(
        exchange.paths("OBJECT FILES"), exchange.paths("OBJECT DIRECTORY"), orders
    )
    folder = exchange.paths("LIBRARY DIRECTORY")[0]
    kernels = kernel_objects.make_kernels(setup, host, folder / f"lib{setup.name}", orders)
    options = linking.without_libraries_of_bindings(setup, exchange.lines("LIBRARY OPTIONS"))
    exchange.replace("LIBRARY OPTIONS", options)
    if not kernels.objects and not kernels.of_cuda_c:
        _build(exchange, path)
        return []

    if kernels.of_cuda_c:
        _add_specs_of_cuda_c(exchange)
    runtime = runtime_library(setup).object_file
    if exchange.has("STATIC"):
        # As members of their own. gprlib would join them to a standalone library's one object.
        members = [
            *kernels.objects,
            *kernels.of_cuda_c,
            *_objects_of_bindings(setup, exchange, host),
            runtime,
        ]
        library = _build(exchange, path)
        binutils.add_to_archive(setup.steps, members, library)
    else:
        _add_to_shared(setup, exchange, kernels, runtime)
        library = _build(exchange, path)
        linking.deliver_libraries(setup, library)
    _offer_libraries_to_linker(setup, exchange)
    return kernels.kept


def _add_specs_of_cuda_c(exchange: Exchange) -> None:
    """The compiler's driver has compiled them, and gprbuild does not know of them."""
    alis = (Path.cwd() / f"{spec.stem}.ali" for spec in sorted(specs_folder().glob("*.ads")))
    compiled = [ali for ali in alis if ali.is_file()]
    exchange.add("OBJECT FILES", [str(ali.with_suffix(".o")) for ali in compiled])
    exchange.add("DEPENDENCY FILES", [str(ali) for ali in compiled])


def _use_real_compiler(exchange: Exchange) -> None:
    """gprlib compiles the binder's file, links with a compiler, and looks for the binder beside it."""
    gcc = str(Gnat.installed().gcc)
    drivers = _drivers_by_language(exchange)
    if ours := drivers.get("ada"):
        drivers["ada"] = gcc
        lines = []
        for language, driver in drivers.items():
            lines += [language, driver]
        exchange.replace("COMPILERS", lines)
        linkers = [Path(each).name for each in exchange.lines("DRIVER NAME")]
        if linkers == [Path(ours).name]:
            exchange.replace("DRIVER NAME", [gcc])
    if exchange.has(_SETTINGS):
        exchange.replace(_SETTINGS, without_settings(exchange.lines(_SETTINGS)))


def _drivers_by_language(exchange: Exchange) -> dict[str, str]:
    """Each has two lines."""
    lines = exchange.lines("COMPILERS")
    languages = lines[0::2]
    drivers = lines[1::2]
    return dict(zip(languages, drivers, strict=True))


def _add_to_shared(setup: Setup, exchange: Exchange, kernels: kernel_objects.Kernels, runtime: Path) -> None:
    files = [*kernels.objects, runtime, *kernel_objects.archive_of(setup, kernels.of_cuda_c)]
    # CUDA and the runtime keep addresses of the library for good.
    switches = ["-Wl,-z,nodelete", *linking.library_switches(setup)]
    exchange.add("LIBRARY OPTIONS", [*map(str, files), *switches])

    # A standalone library hides all but its interface. The program's other parts must share its runtime.
    is_encapsulated = exchange.lines("STANDALONE MODE") == ["ENCAPSULATED"]
    if exchange.has("INTERFACE OBJ FILES") and not is_encapsulated:
        exchange.add("INTERFACE OBJ FILES", [str(runtime)])


def _objects_of_bindings(setup: Setup, exchange: Exchange, host: HostUnits) -> list[Path]:
    """gprbuild links what a standalone library needs only if that is in a library too."""
    if not exchange.has("INTERFACE DEP FILES"):
        return []
    bindings = files_in(setup.bindings.source_dirs, ADA_SUFFIXES)
    alis = alis_needed(exchange.paths("DEPENDENCY FILES"), host.ali_folders)
    objects = (ali.with_suffix(".o") for ali in alis if unit_file(bindings, ali.stem))
    return [each for each in objects if each.is_file()]


def _offer_libraries_to_linker(setup: Setup, exchange: Exchange) -> None:
    """The bindings' project has every link look for CUDA's runtime, also where no toolkit is installed.

    The folder of a library's ALI files is among those that its users search.
    """
    folders = exchange.paths("LIBRARY DEPENDENCY DIRECTORY") or exchange.paths("LIBRARY DIRECTORY")
    folder = folders[0]
    for files in setup.bindings.manifest["libraries"].values():
        library = setup.tools.library(*files)
        if library and library.name.startswith("libcudart"):
            linking.copy_library(setup, library, folder)
        elif library and is_in_cache(library):
            for each in nvidia_libraries.with_dependencies(setup, [library]):
                if is_in_cache(each):
                    linking.copy_wheel_of(setup, each, folder)


def _build(exchange: Exchange, path: Path) -> Path:
    """Runs gprlib, which is gprbuild's own tool. Returns the library."""
    name = exchange.lines("LIBRARY NAME")[0]
    exchange.write(path)
    done = subprocess.run([_gprlib(), path.name], stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        raise JobError(f"gprlib cannot build library {name}:\n{done.stderr.strip()}")
    sys.stderr.write(done.stderr)
    return _library_in(path)


def _library_in(path: Path) -> Path:
    """gprlib answers in the file that it was asked in."""
    return Exchange.read(path).paths("LIBRARY PATH")[0]


def _gprlib() -> Path:
    gprbuild = Path(shutil.which("gprbuild") or "/usr/bin/gprbuild").resolve()
    prefix = gprbuild.parent.parent
    gprlib = prefix / "libexec/gprbuild/gprlib"
    if not gprlib.is_file():
        raise InputError(f"{gprlib} is missing. Put the gprbuild that runs this build first on PATH.")
    return gprlib
