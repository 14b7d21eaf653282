"""`bindgen build` of a project: one run of gprbuild, in which the drivers do all that concerns kernels.

gprbuild is told to do every step again. So it says how each file is compiled now, and the drivers decide by
content what has to be done.
"""

import os
import shlex
import sys
import tempfile
from pathlib import Path

import bindgen
from bindgen.kernels import modules
from bindgen.kernels.device.refusals import compiler_failure
from bindgen.kernels.options import Options
from bindgen.kernels.products import Product
from bindgen.kernels.program import DEVICE_PROJECT, HOST_PROJECT, SIMULATED_SUFFIX, Project, module_name
from bindgen.kernels.projects.alire import enter_crate
from bindgen.kernels.projects.drivers.kernel_objects import host_units
from bindgen.kernels.projects.gprbuild import Gprbuild, relocation
from bindgen.kernels.projects.loading import Loaded, load, withdraw_offer
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.settings import read_settings, switches_for
from bindgen.kernels.projects.survey import device_project, has_several_mains, survey_device
from bindgen.kernels.request import BuildRequest, no_main_to_run
from bindgen.kernels.setup import Setup, made_work_folder, make_setup
from bindgen.kernels.sources import cuda_c_files_in
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.support.errors import InputError, JobError
from bindgen.support.files import locked
from bindgen.support.progress import progress

_NO_IMPORT = '\nThe project does not import the bindings. Add: with "cuda_kernels.gpr";'


def build(project: Project, request: BuildRequest) -> list[Product]:
    """A project with neither a main nor a library gives one product: its module for Python."""
    file = project.file or enter_crate(project.folder)
    work = made_work_folder(request.work_folder(project.folder, file.name))
    with locked(work), tempfile.TemporaryDirectory(dir=work, prefix="run-") as scratch:
        try:
            return _Build(file, request, work).run(Path(scratch))
        finally:
            withdraw_offer(work)


class _Build:
    def __init__(self, file: Path, request: BuildRequest, work: Path) -> None:
        self._file = file
        self._request = request
        self._work = work
        # As GNAT for CUDA has them. These get some switches, and their executables lie beside them.
        self._is_host_project = file.name == HOST_PROJECT
        self._gnat = Gnat.installed()
        self._scenario = switches_for({**os.environ, **request.variables})
        self._options = read_settings(self._scenario).options_with(request.options)
        if self._options.report and self._options.simulate:
            raise InputError("--report describes the code for a GPU. Build it without the simulator.")

    def run(self, scratch: Path) -> list[Product]:
        loaded = load(self._file, self._request, self._work)
        if self._options.output and has_several_mains(loaded.gprbuild, self._file, self._request.mains):
            raise InputError(f"{self._file.name} has several mains, and -o names one. Choose with --main.")
        orders = self._orders(loaded, scratch)
        setup = self._setup(orders)
        switches = self._switches(orders)
        # Some pragmas must hold for every unit of a program, and so the bindings must be compiled with them.
        if setup and not loaded.survey.has_configuration_pragmas:
            switches = [*_switches_for_compiled_bindings(setup), *switches]
        self._run_gprbuild(loaded.gprbuild, switches, orders)
        return self._products(orders, setup)

    def _orders(self, loaded: Loaded, scratch: Path) -> Orders:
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
        setup = make_setup(
            name=module_name(self._file.stem),
            options=self._options,
            gnat=self._gnat,
            toolkit=orders.toolkit,
            snapshot=orders.snapshot,
            verbose=self._request.verbose,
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
        if self._is_host_project:
            switches += ["-bargs", "-static"]
        return [*switches, "-cargs:Ada", *self._compiler_switches()]

    def _compiler_switches(self) -> list[str]:
        # The scenario variables are for the kernels alone, as under plain gprbuild.
        for_host = Options(**self._request.options)
        switches = []
        if self._is_host_project:
            switches += ["-g", self._gnat.extensions_switch]
            if for_host.checks is None:
                switches.append("-gnata")
        switches += for_host.check_switches
        if for_host.debug:
            switches += ["-O0", "-g"]
        return switches

    def _run_gprbuild(self, gprbuild: Gprbuild, switches: list[str], orders: Orders) -> None:
        # The drivers must be this very bindgen.
        search_path = str(Path(bindgen.__file__).parents[1])
        if inherited := os.environ.get("PYTHONPATH"):
            search_path += os.pathsep + inherited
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
        if self._request.needs_main and not executables:
            raise no_main_to_run(self._file)
        if products or not setup:
            return products
        host = host_units(orders.compiled_objects(), ali_folders=[], orders=orders)
        return [modules.python_module(setup, modules.link_device(setup, host), self._file.parent)]


def _switches_for_compiled_bindings(setup: Setup) -> list[str]:
    """With these, the bindings' project takes the objects in the cache and compiles nothing."""
    compiled = setup.bindings.compiled(setup.gnat, setup.steps)
    above_layers = compiled.source_dirs[0].parent
    return [f"-XCUDA_BINDINGS_OBJECTS={compiled.objects}", f"-XCUDA_BINDINGS_SOURCES={above_layers}"]


def _failure(output: str, orders: Orders) -> JobError:
    if (message := orders.first_failure()) is not None:
        return JobError(message)
    # Only GNAT's text tells which unit it has missed.
    if not orders.snapshot and '"cuda' in output.lower():
        output = output.rstrip() + _NO_IMPORT
    return compiler_failure(output, "the host")
