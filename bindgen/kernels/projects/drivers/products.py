"""What the linker and the library builder share: from gprbuild's objects to the objects of their kernels."""

from contextlib import chdir
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.kernels import modules
from bindgen.kernels.bindings import Bindings
from bindgen.kernels.cuda_c.compiling import spec_name
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.options import Options
from bindgen.kernels.program import WORK_FOLDER
from bindgen.kernels.projects.compilations import KeptUnit
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.settings import read_settings
from bindgen.kernels.report import Report
from bindgen.kernels.setup import Setup, made_work_folder
from bindgen.kernels.sources import Sources, cuda_c_files_in
from bindgen.kernels.steps import Steps, make
from bindgen.kernels.toolchain import binutils
from bindgen.kernels.toolchain.cuda_tools import CudaTools
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.kernels.units import Ali
from bindgen.snapshot import manifest
from bindgen.snapshot.for_build import with_toolkit
from bindgen.support.files import locked


@dataclass(frozen=True)
class Kernels:
    """Those of one executable or library."""

    objects: list[Path]
    of_cuda_c: list[Path]  # The objects of .cu files, which are linked only if something names them.
    kept: list[Path]


def setup_for(name: str, arguments: list[str], orders: Orders | None, is_for_library: bool) -> Setup | None:
    """In the current folder, which has the project's objects. None if the project does not use CUDA."""
    if orders:
        settings = read_settings([*orders.scenario, *arguments])
        if not orders.snapshot or not orders.toolkit:
            return None
        snapshot, stored, toolkit = orders.snapshot, manifest.read(orders.snapshot), orders.toolkit
    else:
        settings = read_settings(arguments)
        if not settings.snapshot:
            return None
        snapshot = settings.snapshot
        stored, toolkit = with_toolkit(snapshot, settings.cuda_root)
    return Setup(
        name=name,
        options=Options(**(settings.options | (orders.options if orders else {}))),
        gnat=Gnat.installed(),
        tools=CudaTools(toolkit),
        bindings=Bindings(snapshot, stored),
        steps=Steps(verbose=bool(orders and orders.verbose)),
        work=made_work_folder(
            Path.cwd() / WORK_FOLDER / f"{'library' if is_for_library else 'program'}-{name}"
        ),
        cuda_c_files=(),
        is_for_library=is_for_library,
    )


def host_units(objects: list[Path], ali_folders: list[Path], orders: Orders | None) -> HostUnits:
    """Of the objects, it takes those that the compiler's driver has made."""
    kept = {each.with_suffix(".ali"): KeptUnit.beside(each) for each in objects}
    kept = {ali: unit for ali, unit in kept.items() if unit.is_sealed()}
    reports = {ali: Report.read(unit.report) for ali, unit in kept.items()}

    # gprbuild has asked for these in this very build, so they know the projects' sources as they are now.
    current = [
        ali for ali, report in reports.items() if report.kernels or report.constants or report.launches
    ]
    sources = Sources()
    for ali in current:
        sources = sources.before(kept[ali].sources().without_bindings())
    return HostUnits(
        reports=reports,
        ali_folders=tuple(dict.fromkeys([*ali_folders, *(ali.parent for ali in reports)])),
        sources=sources,
        device_project=orders.device_project if orders else None,
    )


def make_kernels(setup: Setup, host: HostUnits, output: Path, orders: Orders | None) -> Kernels:
    setup = with_cuda_c_files(setup, host.sources, orders)
    # Messages name files from the current folder.
    with locked(setup.work), chdir(orders.users_folder if orders else setup.work):
        module = modules.module_objects(setup, modules.link_device(setup, host), output)
        of_cuda_c = modules.cuda_c_objects(setup, _cuda_c_files_for(setup, host, orders))
    return Kernels(module.objects, of_cuda_c, module.kept)


def with_cuda_c_files(setup: Setup, sources: Sources, orders: Orders | None) -> Setup:
    """Plain gprbuild shows a driver only those source folders that have Ada."""
    if orders:
        return replace(setup, cuda_c_files=orders.cuda_c_files)
    folders = tuple(dict.fromkeys(path.parent for path in sources.mapping.values()))
    return replace(setup, cuda_c_files=cuda_c_files_in(folders))


def archive_of(setup: Setup, objects: list[Path]) -> list[Path]:
    """Empty for no objects."""
    archive = setup.work / "libcuda_c.a"
    if not objects:
        return []
    return [make(archive, objects, None, lambda: binutils.make_archive(setup.steps, objects, archive))]


def _cuda_c_files_for(setup: Setup, host: HostUnits, orders: Orders | None) -> list[Path]:
    """A program may import any function of any of them. The rest need those whose packages they name."""
    if orders and not setup.is_for_library and not setup.options.simulate:
        return list(setup.cuda_c_files)
    named = {name for ali in host.reports for name in Ali.read(ali).dependencies}
    return [file for file in setup.cuda_c_files if spec_name(file) in named]
