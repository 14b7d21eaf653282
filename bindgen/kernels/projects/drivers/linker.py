"""Links an executable, with the kernels of all its units that are in no library."""

import shlex
import subprocess
from pathlib import Path

from bindgen.kernels.host import linking
from bindgen.kernels.products import Product
from bindgen.kernels.projects.compilations import split_output
from bindgen.kernels.projects.drivers import kernel_objects
from bindgen.kernels.projects.drivers.exchange import Exchange
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.settings import without_settings
from bindgen.kernels.setup import Setup
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.support.errors import InputError
from bindgen.support.progress import progress

_BINDERS_PREFIX = "b__"


def main(given: list[str]) -> int:
    arguments = _expanded(given)
    if "-shared" in arguments:
        raise InputError(
            "a library's project has bindgen's Linker. In its place, write: "
            "for Library_Builder use CUDA_Kernels.Driver;"
        )
    orders = Orders.given()
    named, others = split_output(arguments)
    if named is None:
        raise InputError("the linker's command has no -o. bindgen links only when gprbuild runs it.")
    planned = Path(named).absolute()
    output = _output_for(planned, orders)
    setup = kernel_objects.setup_for(planned.name, arguments, orders, is_for_library=False)
    if not setup and not orders:
        raise InputError(
            "the project's Linker has bindgen's driver without its settings. Add: "
            "for Required_Switches use CUDA_Kernels.Settings;"
        )
    switches = without_settings(others)
    if output.parent != planned.parent:  # It must still find the libraries that gprbuild has planned for.
        switches = [each.replace("$ORIGIN", str(planned.parent)) for each in switches]
    kept: list[Path] = []
    if setup:
        switches, kept = _with_kernels(setup, switches, output, orders)
    else:
        switches += ["-Wl,--as-needed", *linking.SYSTEM_LIBRARIES]

    status = _link(switches, planned, is_shown=orders is not None and orders.verbose)
    if status:
        return status
    if output != planned:
        linking.deliver(planned, output)
    if setup:
        kept += linking.deliver_libraries(setup, output)
    if orders:
        needs_gpu = setup is not None and not setup.options.simulate
        orders.report(Product(kind="executable", path=output, others=kept, needs_gpu=needs_gpu))
    return 0


def _expanded(arguments: list[str]) -> list[str]:
    """gprbuild puts a long command into a file."""
    expanded = []
    for each in arguments:
        if each.startswith("@"):
            response_file = Path(each.removeprefix("@"))
            expanded += shlex.split(response_file.read_text(errors="surrogateescape"))
        else:
            expanded.append(each)
    return expanded


def _output_for(planned: Path, orders: Orders | None) -> Path:
    """Where the user expects the executable. `planned` is where gprbuild does."""
    if not orders:
        return planned
    if named := orders.options.get("output"):
        return Path(named)
    if orders.folder_of_executables:
        return orders.folder_of_executables / planned.name
    if orders.build_tree and planned.is_relative_to(orders.build_tree):
        return Path("/") / planned.relative_to(orders.build_tree)
    return planned


def _with_kernels(
    setup: Setup, switches: list[str], output: Path, orders: Orders | None
) -> tuple[list[str], list[Path]]:
    """Returns the new switches, and what --keep-c and --keep-ptx have written."""
    host = kernel_objects.host_units(_objects(switches), _ali_folders(setup, switches), orders)
    kernels = kernel_objects.make_kernels(setup, host, output, orders)
    objects = list(kernels.objects)
    archives = []
    is_host_project = orders is not None and orders.folder_of_executables is not None
    if is_host_project:
        objects += kernels.of_cuda_c
    else:
        archives = kernel_objects.archive_of(setup, kernels.of_cuda_c)
    additions = linking.for_executable(setup, objects)
    own = linking.without_libraries_of_bindings(setup, switches)
    # An archive must follow what needs it. Our objects come first, so that no library's copy is taken.
    first = [file for file in additions.files if file.suffix != ".a"]
    last = [*archives, *(file for file in additions.files if file.suffix == ".a")]
    return [*map(str, first), *own, *map(str, last), *additions.switches], kernels.kept


def _ali_folders(setup: Setup, switches: list[str]) -> list[Path]:
    """The folders that the link searches, without that of GNAT's runtime."""
    named = [each.removeprefix("-L") for each in switches if each.startswith("-L")]
    folders = [Path(each).absolute() for each in named if each]
    return [folder for folder in folders if folder.resolve() != setup.gnat.runtime_library.resolve()]


def _objects(switches: list[str]) -> list[Path]:
    """The binder has listed those of Ada, in a file that is named after the main.

    A long command names the main's object, and all others only through a linker script.
    """
    named = [Path(each).absolute() for each in switches if each.endswith(".o") and not each.startswith("-")]
    of_binder = [each for each in named if each.name.startswith(_BINDERS_PREFIX)]
    bound = []
    for each in of_binder or named:
        exchange = each.with_name(each.name.removeprefix(_BINDERS_PREFIX)).with_suffix(".bexch")
        if exchange.is_file():
            bound += Exchange.read(exchange).paths("BOUND OBJECT FILES")
    return list(dict.fromkeys([*bound, *named]))


def _link(switches: list[str], executable: Path, is_shown: bool) -> int:
    command = [str(Gnat.installed().gcc), *switches, "-o", str(executable)]
    if is_shown:
        progress(shlex.join(command))
    return subprocess.call(command)
