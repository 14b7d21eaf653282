"""`bindgen build` of a project: one run of gprbuild, in which the drivers do all that concerns kernels.

gprbuild is told to do every step again. So it says how each file is compiled now, and the drivers decide by
content what has to be done.
"""

import contextlib
import itertools
import os
import shlex
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import bindgen
from bindgen.kernels import modules
from bindgen.kernels.bindings import Bindings
from bindgen.kernels.device.refusals import compiler_failure
from bindgen.kernels.options import Options
from bindgen.kernels.products import Product
from bindgen.kernels.program import (
    DEVICE_PROJECT,
    HOST_PROJECT,
    SIMULATED_SUFFIX,
    WORK_FOLDER,
    Project,
    module_name,
)
from bindgen.kernels.projects.alire import enter_crate
from bindgen.kernels.projects.drivers.products import host_units
from bindgen.kernels.projects.gprbuild import Gprbuild, relocation
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.roles import DRIVERS_ERROR
from bindgen.kernels.projects.settings import read_settings, switches_for
from bindgen.kernels.projects.survey import Survey, UnloadableError, device_project, survey, survey_device
from bindgen.kernels.request import BuildRequest, no_main_to_run
from bindgen.kernels.setup import Setup, made_work_folder
from bindgen.kernels.sources import ADA_SUFFIXES, cuda_c_files_in, files_in
from bindgen.kernels.steps import Steps
from bindgen.kernels.toolchain.cuda_tools import CudaTools
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.snapshot import manifest
from bindgen.snapshot.for_build import with_toolkit
from bindgen.support.errors import InputError, JobError
from bindgen.support.files import locked, write_if_changed
from bindgen.support.progress import progress
from bindgen.toolkit.layouts import Toolkit

# Our runs of gprbuild take no sources from a folder of this name, wherever --build-dir is.
_OFFERED_BINDINGS = f"{WORK_FOLDER}/bindings"
_NO_IMPORT = '\nThe project does not import the bindings. Add: with "cuda_kernels.gpr";'


@dataclass(frozen=True)
class _Loaded:
    """A project, and how gprbuild finds its bindings."""

    gprbuild: Gprbuild
    survey: Survey
    toolkit: Toolkit | None  # None if it has no use for CUDA.


def build(project: Project, request: BuildRequest) -> list[Product]:
    """A project with neither a main nor a library gives one product: its module for Python."""
    file = project.file or enter_crate(project.folder)
    work = made_work_folder(request.work_folder(project.folder, file.name))
    with locked(work), tempfile.TemporaryDirectory(dir=work, prefix="run-") as scratch:
        try:
            return _Build(file, request, work).run(Path(scratch))
        finally:
            _remove_links(work / _OFFERED_BINDINGS)


class _Build:
    def __init__(self, file: Path, request: BuildRequest, work: Path) -> None:
        self._file = file
        self._request = request
        self._work = work
        # As GNAT for CUDA has them. These get some switches, and their executables lie beside them.
        self._is_host_project = file.name == HOST_PROJECT
        self._gnat = Gnat.installed()
        self._scenario = switches_for({**os.environ, **request.variables})
        self._options = Options(**(read_settings(self._scenario).options | request.options))
        if self._options.report and self._options.simulate:
            raise InputError("--report describes the code for a GPU. Build it without the simulator.")

    def run(self, scratch: Path) -> list[Product]:
        loaded = self._load()
        orders = self._orders(loaded, scratch)
        setup = self._setup(orders)
        switches = self._switches(orders)
        # Some pragmas must hold for every unit of a program, and so the bindings must be compiled with them.
        if setup and not loaded.survey.has_configuration_pragmas:
            compiled = setup.bindings.compiled(self._gnat, setup.steps)
            switches.insert(0, f"-XCUDA_BINDINGS_SOURCES={compiled.source_dirs[0].parent}")
            switches.insert(0, f"-XCUDA_BINDINGS_OBJECTS={compiled.objects}")
        self._run_gprbuild(loaded.gprbuild, switches, orders)
        return self._products(orders, setup)

    def _load(self) -> _Loaded:
        variables = [f"-X{name}={value}" for name, value in self._request.variables.items()]
        gprbuild = Gprbuild((*variables, "-XCUDA_LINK_LIBRARIES=no"), self._request.verbose)
        if not self._request.chooses_bindings:
            # A project that imports them by name alone does not load yet.
            with contextlib.suppress(UnloadableError):
                own = survey(gprbuild, self._file, self._request.mains)
                return _Loaded(gprbuild, own, self._toolkit_for(own.snapshot))
        return self._load_with_offered_bindings(gprbuild)

    def _load_with_offered_bindings(self, gprbuild: Gprbuild) -> _Loaded:
        snapshot, _, toolkit = self._request.snapshot()
        snapshot = snapshot.resolve()
        projects = _projects_of(snapshot, self._work / _OFFERED_BINDINGS)
        offer = (f"-aP{projects}", f"-XCUDA_BINDINGS_SOURCES={snapshot / 'ada'}")
        gprbuild = replace(gprbuild, switches=(*gprbuild.switches, *offer))
        found = survey(gprbuild, self._file, self._request.mains)
        if found.snapshot == snapshot:
            return _Loaded(gprbuild, found, toolkit)
        if found.snapshot:
            progress(
                f"warning: {self._file.name} imports the bindings in {found.snapshot}, so those are used."
            )
        return _Loaded(gprbuild, found, self._toolkit_for(found.snapshot))

    def _toolkit_for(self, snapshot: Path | None) -> Toolkit | None:
        if not snapshot:
            return None
        root = self._request.variables.get("CUDA_ROOT")
        _, toolkit = with_toolkit(snapshot, Path(root) if root else None)
        return toolkit

    def _orders(self, loaded: _Loaded, scratch: Path) -> Orders:
        source_dirs = loaded.survey.source_dirs
        snapshot = loaded.survey.snapshot
        of_device = None
        device_file = self._file.with_name(DEVICE_PROJECT)
        if self._is_host_project and device_file.is_file() and snapshot:
            found = survey_device(loaded.gprbuild, device_file, self._gnat)
            of_device = device_project(found)
            source_dirs = (*found.source_dirs, *source_dirs)
        # A simulated library must not take the place of one that programs for a GPU load.
        is_relocated = self._is_host_project or self._request.build_dir is not None or self._options.simulate
        return Orders(
            folder=scratch,
            users_folder=Path.cwd(),
            verbose=self._request.verbose,
            snapshot=snapshot,
            toolkit=loaded.toolkit,
            scenario=self._scenario,
            options=self._request.options,
            cuda_c_files=cuda_c_files_in(source_dirs) if snapshot else (),
            device_project=of_device,
            build_tree=self._work / "tree" if is_relocated else None,
            folder_of_executables=self._file.parent if self._is_host_project else None,
        )

    def _setup(self, orders: Orders) -> Setup | None:
        if not orders.snapshot or not orders.toolkit:
            return None
        setup = Setup(
            name=module_name(self._file.stem),
            options=self._options,
            gnat=self._gnat,
            tools=CudaTools(orders.toolkit),
            bindings=Bindings(orders.snapshot, manifest.read(orders.snapshot)),
            steps=Steps(self._request.verbose),
            work=self._work,
            cuda_c_files=orders.cuda_c_files,
        )
        setup.announce()
        return setup

    def _switches(self, orders: Orders) -> list[str]:
        switches = ["-f", *self._request.mains]
        if not self._request.verbose:
            switches.append("-q")
        if orders.build_tree:
            switches += relocation(orders.build_tree)

        # The scenario variables are for the kernels alone, as under plain gprbuild.
        for_host = Options(**self._request.options)
        for_compiler = for_host.check_switches
        if for_host.debug:
            for_compiler += ["-O0", "-g"]
        if self._is_host_project:
            assertions = ["-gnata"] if for_host.checks is None else []
            for_compiler = ["-g", self._gnat.extensions_switch, *assertions, *for_compiler]
            switches += ["-bargs", "-static"]
        return [*switches, "-cargs:Ada", *for_compiler]

    def _run_gprbuild(self, gprbuild: Gprbuild, switches: list[str], orders: Orders) -> None:
        package_folder = str(Path(bindgen.__file__).parents[1])
        search_path = os.pathsep.join(filter(None, [package_folder, os.environ.get("PYTHONPATH")]))
        done = gprbuild.run(
            self._file,
            switches,
            script=f'exec {shlex.quote(sys.executable)} -P -m bindgen "$@"',
            scratch=orders.folder,
            env=orders.give() | {"PYTHONPATH": search_path},
            executable_suffix=SIMULATED_SUFFIX if self._options.simulate else "",
        )
        if done.returncode:
            raise _failure(done.stdout + done.stderr, orders)
        print(done.stdout, end="", flush=True)
        if done.stderr.strip():
            progress(done.stderr.strip())

    def _products(self, orders: Orders, setup: Setup | None) -> list[Product]:
        products = orders.products()
        executables = [each for each in products if each.kind == "executable"]
        if self._options.output and len(executables) > 1:
            self._options.output.unlink()
            raise InputError(f"{self._file.name} has several mains, and -o names one. Choose with --main.")
        if self._request.needs_main and not executables:
            raise no_main_to_run(self._file)
        if products or not setup:
            return products
        host = host_units(orders.compiled_objects(), [], orders)
        return [modules.python_module(setup, modules.link_device(setup, host), self._file.parent)]


def _projects_of(snapshot: Path, folder: Path) -> Path:
    """Copies of its project files, so that their objects go neither into the snapshot nor into the cache."""
    folder.mkdir(parents=True, exist_ok=True)
    originals = files_in((snapshot / "ada",), (".gpr", ".specs"))
    _remove_links(folder)
    for name, path in files_in((folder,), (".gpr", ".specs")).items():
        if name not in originals:
            path.unlink()
    for name, path in originals.items():
        write_if_changed(folder / name, path.read_bytes())
    for layer in (snapshot / "ada").iterdir():
        if files_in((layer,), ADA_SUFFIXES) and layer.name not in ("obj", "lib"):
            (folder / layer.name).symlink_to(layer)
    return folder


def _remove_links(folder: Path) -> None:
    """Else plain gprbuild would find the bindings among the sources of a project that has all its folders."""
    for path in folder.glob("*"):
        if path.is_symlink():
            path.unlink()


def _failure(output: str, orders: Orders) -> JobError:
    if DRIVERS_ERROR in output:
        lines = output.partition(DRIVERS_ERROR)[2].splitlines()
        own = itertools.takewhile(lambda line: not line.startswith(("gprbuild:", DRIVERS_ERROR)), lines)
        return JobError("\n".join(own).strip())
    if not orders.snapshot and '"cuda' in output.lower():
        output = output.rstrip() + _NO_IMPORT
    return compiler_failure(output, "the host")
