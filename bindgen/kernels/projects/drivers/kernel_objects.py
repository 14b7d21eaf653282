"""What the linker and the library builder share: from gprbuild's objects to the objects of their kernels."""

from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.kernels import modules
from bindgen.kernels.cuda_c.specs import spec_name
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.options import Options
from bindgen.kernels.program import WORK_FOLDER
from bindgen.kernels.projects.compilations import KeptUnit
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.settings import read_settings
from bindgen.kernels.report import Report
from bindgen.kernels.setup import Setup, make_setup
from bindgen.kernels.sources import Sources, cuda_c_files_in
from bindgen.kernels.steps import make
from bindgen.kernels.toolchain import binutils
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.kernels.units import Ali
from bindgen.snapshot.for_build import with_toolkit
from bindgen.support.files import locked


@dataclass(frozen=True)
class Kernels:
    """Those of one executable or library."""

    objects: list[Path]
    of_cuda_c: list[Path]  # The objects of .cu files, which are linked only if something names them.
    kept: list[Path]  # What --keep-c and --keep-ptx have written.


def setup_for(name: str, arguments: list[str], orders: Orders | None, is_for_library: bool) -> Setup | None:
    """In the current folder, which has the project's objects. None if the project does not use CUDA."""
    if orders:
        settings = read_settings([*orders.scenario, *arguments])
        if not orders.snapshot or not orders.toolkit:
            return None
        options = settings.options_with(orders.options)
        snapshot = orders.snapshot
        toolkit = orders.toolkit
        stored = None
    else:
        settings = read_settings(arguments)
        if not settings.snapshot:
            return None
        options = Options(**settings.options)
        snapshot = settings.snapshot
        stored, toolkit = with_toolkit(snapshot, settings.cuda_root)
    kind = "library" if is_for_library else "program"
    return make_setup(
        name=name,
        options=options,
        gnat=Gnat.installed(),
        toolkit=toolkit,
        snapshot=snapshot,
        stored=stored,
        verbose=orders is not None and orders.verbose,
        work=Path.cwd() / WORK_FOLDER / f"{kind}-{name}",
        is_for_library=is_for_library,
    )


def host_units(objects: list[Path], ali_folders: list[Path], orders: Orders | None) -> HostUnits:
    """Of the objects, it takes those that the compiler's driver has made."""
    reports = {}
    sources = Sources()
    for object_file in dict.fromkeys(objects):
        unit = KeptUnit.beside(object_file)
        if not unit.is_sealed():
            continue
        report = Report.read(unit.report)
        reports[object_file.with_suffix(".ali")] = report
        # gprbuild has asked for such a unit in this very build, so it knows the sources as they are now.
        if report.kernels or report.constants or report.launches:
            sources = sources.before(unit.sources().without_bindings())
    return HostUnits(
        reports=reports,
        ali_folders=tuple(dict.fromkeys([*ali_folders, *(ali.parent for ali in reports)])),
        sources=sources,
        device_project=orders.device_project if orders else None,
    )


def make_kernels(setup: Setup, host: HostUnits, output: Path, orders: Orders | None) -> Kernels:
    setup = with_cuda_c_files(setup, host.sources, orders)
    # Messages name files from the current folder.
    current_folder = orders.users_folder if orders else setup.work
    with locked(setup.work), chdir(current_folder):
        device = modules.link_device(setup, host)
        module = modules.module_objects(setup, device, output)
        of_cuda_c = modules.cuda_c_objects(setup, _cuda_c_files_for(setup, host, orders))
    return Kernels(objects=module.objects, of_cuda_c=of_cuda_c, kept=module.kept)


def with_cuda_c_files(setup: Setup, sources: Sources, orders: Orders | None) -> Setup:
    """Plain gprbuild shows a driver only those source folders that have Ada."""
    if orders:
        return replace(setup, cuda_c_files=orders.cuda_c_files)
    folders = tuple(dict.fromkeys(path.parent for path in sources.mapping.values()))
    return replace(setup, cuda_c_files=cuda_c_files_in(folders))


def archive_of(setup: Setup, objects: list[Path]) -> list[Path]:
    """Empty for no objects."""
    if not objects:
        return []
    archive = setup.work / "libcuda_c.a"
    make(archive, objects, how=None, work=lambda: binutils.make_archive(setup.steps, objects, archive))
    return [archive]


def _cuda_c_files_for(setup: Setup, host: HostUnits, orders: Orders | None) -> list[Path]:
    """A program may import any function of any of them. The rest need those whose packages they name."""
    if orders and not setup.is_for_library and not setup.options.simulate:
        return list(setup.cuda_c_files)
    named = {name for ali in host.reports for name in Ali.read(ali).dependencies}
    return [file for file in setup.cuda_c_files if spec_name(file) in named]
