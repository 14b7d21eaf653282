"""Runs GNAT and the plugin on the units that the device needs. Each gives a report that holds its CUDA C."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from bindgen.kernels.device.refusals import compiler_failure
from bindgen.kernels.device.switches import device_switches
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.report import Report
from bindgen.kernels.setup import Setup
from bindgen.kernels.sources import ADA_SUFFIXES, Sources, body_key, files_in, spec_key, unit_file
from bindgen.kernels.steps import Command, in_parallel, make_in_cache, short_hash
from bindgen.kernels.toolchain.plugin import Plugin
from bindgen.kernels.units import Ali, Named, UnitRecord
from bindgen.support.closure import closure
from bindgen.support.files import cache_folder, write_if_changed

_RUNTIME = Path(__file__).parent / "runtime"
_SWITCHES = [
    # The plugin skips GCC's optimizations. These two only make GNAT supply the bodies of Inline subprograms,
    # whose own units the device may not be able to have.
    "-O1",
    "-gnatn2",
    "-fno-early-inlining",  # Leaves all but Inline_Always to NVIDIA's compiler.
    "-fno-inline-atomics",  # Keeps each __atomic function a call.
    "-fstack-reuse=none",  # Or each variable's end would be a clean-up for exceptions.
    "-gnatws",  # The host's build has shown the warnings.
    f"-gnatec={_RUNTIME / 'device.adc'}",
]
# The units of the bindings that are meant for the device too.
_DEVICE_BINDINGS = (
    "cuda-bits",
    "cuda-device",
    "cuda-device_atomic_functions",
    "cuda-fast_math",
    "cuda-grids",
    "cuda-half_precision",
    "cuda-random",
    "cuda-tensor_cores",
    "cuda-vector_types",
    "cuda-warps",
    *(body.stem for body in sorted(_RUNTIME.glob("cuda-*.adb"))),  # These have a body for each side.
)
# It stands in for Ada.Exceptions, and for the parts of System.Soft_Links that the prelude lacks.
_EXCEPTIONS = _RUNTIME / "a-excdev.adb"
_REPLACED_UNITS = ("a-except", "s-soflin", "s-secsta", "s-stalib")
# The bindings and the device's runtime have these names, whatever the projects have.
_USUAL_NAMING = """\
pragma Source_File_Name_Project (Spec_File_Name => "*.ads", Casing => lowercase, Dot_Replacement => "-");
pragma Source_File_Name_Project (Body_File_Name => "*.adb", Casing => lowercase, Dot_Replacement => "-");
"""


@dataclass(frozen=True)
class Unit:
    ali: Ali
    report: Report


@dataclass(frozen=True)
class _Job:
    """One unit to compile."""

    stem: str
    source: Path


class DeviceUnits:
    """The units so far, by the stems of their ALI files."""

    def __init__(self, setup: Setup, host: HostUnits) -> None:
        self._setup = setup
        self._host = host
        self.units: dict[str, Unit] = {}
        self._known_alis: dict[str, Ali] = {}  # Also those of the runtime's units that are not here.
        plugin = Plugin.built(setup.gnat, setup.steps)
        debugging = plugin.debugging_switches if setup.options.is_for_debugger else []
        key = short_hash(_SWITCHES, debugging, setup.options.checks, plugin, setup.bindings.folder)
        self.folder = setup.work / f"device-{key}"
        self.folder.mkdir(exist_ok=True)
        self._plugin = plugin
        self._switches = [*_SWITCHES, *debugging]
        folder_for_checks = "unchecked" if setup.options.checks is False else "checked"
        self._runtime_dirs = (
            _RUNTIME,
            *setup.gnat.device_overrides,
            _RUNTIME / "mathematics",
            _RUNTIME / folder_for_checks,
        )
        # Of two files with one name, the first counts. So the device's bodies replace the host's.
        self._own = host.device_sources
        folders = (
            *self._own.folders,
            setup.generated_specs,
            *self._runtime_dirs,
            *setup.bindings.source_dirs,
        )
        self._sources = Sources(folders, self._own.mapping, self._own.naming)

        # GNAT's runtime is the same for every program, so all share its units.
        runtime_files = files_in(self._runtime_dirs, (*ADA_SUFFIXES, ".adc"))
        contents = [(path, path.read_bytes()) for path in runtime_files.values()]
        self._runtime_folder = cache_folder("runtimes", short_hash(self._switches, plugin, contents))

    @property
    def reports(self) -> list[Report]:
        return [unit.report for unit in self.units.values()]

    def add_with_dependencies(self, roots: list[Named]) -> None:
        """These units, and all of the program's own that they depend on."""
        seen: set[Named] = set()
        pending = roots
        while pending:
            seen.update(pending)
            jobs = [self._job_for(named) for named in pending]
            self._add([job for job in jobs if job])
            withs = {withed for unit in self.units.values() for withed in unit.ali.withs}
            pending = sorted(withs - seen, key=lambda named: named.stem)

    def add_suppliers(self, symbols: list[str]) -> bool:
        """Adds the library units that define the symbols. Returns whether there were any."""
        suppliers = [self._supplier(symbol) for symbol in symbols]
        jobs = [_Job(source.stem, source) for source in suppliers if source]
        self._add(jobs)
        return bool(jobs)

    def _mapping_switches(self, job: _Job) -> list[str]:
        """They tell GNAT where a project's units are, in the forms that gprbuild has for that."""
        if not self._own.mapping:
            return []
        mapping = self.folder / f"{job.stem}.mapping"  # GNAT adds to it.
        entries = (f"{key}\n{path.name}\n{path}\n" for key, path in self._own.mapping.items())
        write_if_changed(mapping, os.fsencode("".join(entries)))
        # GNAT leaves a file with this suffix out of a unit's dependencies.
        naming = self.folder / f"{job.stem}.TMP"
        write_if_changed(naming, os.fsencode(_USUAL_NAMING + self._own.naming))
        return [f"-gnatem={mapping}", f"-gnatec={naming}"]

    def _job_for(self, named: Named) -> _Job | None:
        """None for a unit that is not the user's, or whose library has come without its body."""
        source = self._own.file_of(named.unit, named.stem)
        if not source:
            return None
        on_host = self._host.ali_of(named.stem)
        is_hosts_spec = source == self._host.sources.mapping.get(spec_key(named.unit))
        lacks_body = body_key(named.unit) not in self._own.mapping
        if on_host and on_host.has_body and is_hosts_spec and lacks_body:
            return None
        is_one_of_several_in_file = "~" in named.stem
        return _Job(named.stem if is_one_of_several_in_file else source.stem, source)

    def _add(self, jobs: list[_Job]) -> None:
        wanted = {job.stem: job for job in jobs if job.stem not in self.units}
        compiled = in_parallel(self._compile, wanted.values())
        for stem, unit in zip(wanted, compiled, strict=True):
            self.units[stem] = unit
            self._known_alis[stem] = unit.ali

    def _compile(self, job: _Job) -> Unit:
        if job.source.parent == self._setup.gnat.runtime_sources or job.source == _EXCEPTIONS:
            return self._compile_for_all_programs(job)
        ali = self.folder / f"{job.stem}.ali"
        report = ali.with_suffix(".json")
        if job.source.name in self._own.files:
            switches = device_switches(self._setup, self._host, job.stem)
        else:
            switches = self._setup.language_switches
        record = UnitRecord(ali, self._sources_with(switches), recipe=(job, switches, self._own.naming))
        if not record.holds():
            record.begin()
            search = [*_searching(self._sources.folders), *self._mapping_switches(job)]
            self._run_gnat(job, [*search, *switches], self.folder)
            record.finish([report])
        return Unit(Ali.read(ali), Report.read(report))

    def _sources_with(self, switches: list[str]) -> Sources:
        """With the folders that a unit's own switches add to the search."""
        added = [Path(switch.removeprefix("-I")) for switch in switches if switch.startswith("-I")]
        if not added:
            return self._sources
        return replace(self._sources, folders=(*self._sources.folders, *added))

    def _compile_for_all_programs(self, job: _Job) -> Unit:
        folder = self._runtime_folder / job.stem
        folder.mkdir(exist_ok=True)
        ali = folder / f"{job.stem}.ali"
        report = ali.with_suffix(".json")
        # As GNAT's runtime is built: without checks (p), and with what only its own units may do (g).
        switches = ["-gnatpg", *_searching(self._runtime_dirs)]
        make_in_cache(ali, lambda: self._run_gnat(job, switches, folder), also_writes=lambda: [report])
        return Unit(Ali.read(ali), Report.read(report))

    def _run_gnat(self, job: _Job, switches: Command, folder: Path) -> None:
        report = folder / f"{job.stem}.json"
        report.unlink(missing_ok=True)
        compiler = [self._setup.gnat.gcc, "-S", "-x", "ada", *self._plugin.switches("device", report)]
        command = [*compiler, *switches, *self._switches, job.source, "-o", f"{job.stem}.s"]
        done = self._setup.steps.run(command, folder, check=False)
        if done.returncode:
            raise compiler_failure(done.stderr, f"the device ({job.source.name})")

    @cached_property
    def _exception_symbols(self) -> set[str]:
        unit = self._compile(_Job(_EXCEPTIONS.stem, _EXCEPTIONS))
        return {name for name, symbol in unit.report.symbols.items() if symbol.linkage == "public"}

    def _supplier(self, symbol: str) -> Path | None:
        """None if no unit that is not here yet defines the symbol, or if the device cannot have that unit."""
        if symbol in self._exception_symbols:
            return None if _EXCEPTIONS.stem in self.units else _EXCEPTIONS
        stem = self._unit_that_may_define(symbol)
        if stem is None or stem in self.units:
            return None
        if stem in _DEVICE_BINDINGS:
            return unit_file(self._sources.files, stem)
        ali = self._known_alis.get(stem)
        if ali is None or stem in _REPLACED_UNITS:
            return None
        body = self._setup.gnat.runtime_sources / f"{stem}.adb"
        if body.name in ali.dependencies:
            return body
        return body.with_suffix(".ads")

    def _unit_that_may_define(self, symbol: str) -> str | None:
        """Its stem. Only what the units so far depend on comes into question."""
        known = closure([*self.units, *_DEVICE_BINDINGS], self._dependencies_of)
        candidates = [stem for stem in known if _may_define(self._link_prefix_of(stem), symbol)]
        # A child's symbols also start with its parent's prefix, so the longest one decides.
        return max(candidates, key=lambda stem: len(self._link_prefix_of(stem)), default=None)

    def _dependencies_of(self, stem: str) -> list[str]:
        """By their stems. For a unit of GNAT's runtime, this first reads the ALI file that GNAT ships."""
        in_runtime = self._setup.gnat.runtime_library / f"{stem}.ali"
        if stem not in self._known_alis and in_runtime.is_file():
            self._known_alis[stem] = Ali.read(in_runtime)
        if stem not in self._known_alis:
            return []
        return [Path(file).stem for file in self._known_alis[stem].dependencies]

    def _link_prefix_of(self, stem: str) -> str:
        if stem in self._known_alis:
            return self._known_alis[stem].link_prefix
        return stem.replace("-", "__")


def _searching(folders: tuple[Path, ...]) -> list[str]:
    """The first switch keeps GNAT from looking beside the source before it looks in these."""
    return ["-I-", *(f"-I{folder}" for folder in folders)]


def _may_define(link_prefix: str, symbol: str) -> bool:
    """The second form is that of a unit that is a subprogram."""
    return symbol.startswith(f"{link_prefix}__") or symbol == f"_ada_{link_prefix}"
