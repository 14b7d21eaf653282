"""Runs GNAT and the plugin on the units that the device needs. Each gives a report that holds its CUDA C."""

import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.device.refusals import compiler_failure
from bindgen.kernels.program import ADA_SUFFIXES, files_in, unit_file
from bindgen.kernels.report import Report
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import Command, in_parallel, made_once, short_hash
from bindgen.kernels.toolchain.plugin import Plugin
from bindgen.kernels.units import Ali, closure, forget_outdated
from bindgen.system import cache_folder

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
    "cuda-device",
    "cuda-primitives",
    "cuda-atomic_steps",
    "cuda-device_atomic_functions",
    "cuda-vector_types",
)
# It stands in for Ada.Exceptions, and for the parts of System.Soft_Links that the prelude lacks.
_EXCEPTIONS = _RUNTIME / "a-excdev.adb"
_REPLACED_UNITS = ("a-except", "s-soflin", "s-secsta", "s-stalib")


@dataclass(frozen=True)
class Unit:
    ali: Ali
    report: Report


class DeviceUnits:
    """The units so far, by the stems of their files' names."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self.units: dict[str, Unit] = {}
        self._known_alis: dict[str, Ali] = {}  # Also those of the runtime's units that are not here.
        plugin = Plugin.built(setup.gnat, setup.steps)
        debugging = plugin.debugging_switches if setup.options.is_for_debugger else []
        key = short_hash(_SWITCHES, debugging, setup.language_switches, plugin, setup.bindings.folder)
        self.folder = setup.work / f"device-{key}"
        self._plugin = plugin
        self._switches = [*_SWITCHES, *debugging]
        runtime_dirs = (
            _RUNTIME,
            *setup.gnat.device_overrides,
            _RUNTIME / "mathematics",
            _RUNTIME / ("checked" if setup.options.checks else "unchecked"),
        )
        # Of two files with one name, the first counts. So the device's bodies replace the host's.
        program = setup.program
        own_dirs = (*program.device_dirs, *program.source_dirs, setup.generated_specs)
        self._dirs = (*own_dirs, *runtime_dirs, *setup.bindings.host_dirs)
        self._sources = files_in(self._dirs, ADA_SUFFIXES)
        runtime_files = files_in(runtime_dirs, (*ADA_SUFFIXES, ".adc"))
        forget_outdated(self.folder, files_in(own_dirs, ADA_SUFFIXES) | runtime_files)

        # GNAT's runtime is the same for every program, so all share its units.
        self._runtime_dirs = runtime_dirs
        contents = [(path, path.read_bytes()) for path in runtime_files.values()]
        self._runtime_folder = cache_folder("runtimes", short_hash(self._switches, plugin, contents))
        self._exception_symbols = re.findall(r'"(\w+)";', _EXCEPTIONS.with_suffix(".ads").read_text())

    @property
    def reports(self) -> list[Report]:
        return [unit.report for unit in self.units.values()]

    def add_with_dependencies(self, stems: list[str]) -> None:
        """These units, and all of the program's own that they depend on."""
        pending = [file for stem in stems if (file := unit_file(self._sources, stem))]
        while pending:
            self._add(pending)
            withs = {stem for unit in self.units.values() for stem in unit.ali.withs}
            files = (unit_file(self._setup.program.device_sources, stem) for stem in sorted(withs))
            pending = [file for file in files if file and file.stem not in self.units]

    def add_suppliers(self, symbols: list[str]) -> bool:
        """Adds the library units that define the symbols. Returns whether there were any."""
        suppliers = [source for symbol in symbols if (source := self._supplier(symbol))]
        self._add(suppliers)
        return bool(suppliers)

    def _add(self, sources: list[Path]) -> None:
        wanted = {source.stem: source for source in sources if source.stem not in self.units}
        self.units |= zip(wanted, in_parallel(self._compile, wanted.values()), strict=True)
        self._known_alis |= {stem: self.units[stem].ali for stem in wanted}

    def _compile(self, source: Path) -> Unit:
        if source.parent == self._setup.gnat.runtime_sources or source == _EXCEPTIONS:
            return self._compile_for_all_programs(source)
        ali = self.folder / f"{source.stem}.ali"
        report = ali.with_suffix(".json")
        if not ali.is_file() or not report.is_file():
            self._run_gnat(source, self._setup.language_switches, self._dirs, self.folder)
        return Unit(Ali.read(ali), Report.read(report))

    def _compile_for_all_programs(self, source: Path) -> Unit:
        folder = self._runtime_folder / source.stem
        folder.mkdir(exist_ok=True)

        def make(mark: Path) -> None:
            self._run_gnat(source, ["-gnatpg"], self._runtime_dirs, folder)
            mark.touch()

        made_once(folder / "complete", make)
        return Unit(Ali.read(folder / f"{source.stem}.ali"), Report.read(folder / f"{source.stem}.json"))

    def _run_gnat(self, source: Path, language: Command, dirs: tuple[Path, ...], folder: Path) -> None:
        (folder / f"{source.stem}.json").unlink(missing_ok=True)
        switches = [*self._plugin.switches("device", reports=folder), *language, *self._switches]
        search = ["-I-", *(f"-I{each}" for each in dirs)]
        done = self._setup.steps.run(
            [self._setup.gnat.gcc, "-S", *switches, *search, source], folder, check=False
        )
        if done.returncode:
            (folder / f"{source.stem}.ali").unlink(missing_ok=True)
            raise compiler_failure(done.stderr, f"the device ({source.name})")

    def _supplier(self, symbol: str) -> Path | None:
        """None if no unit that is not here yet defines the symbol, or if the device cannot have that unit."""
        if symbol in self._exception_symbols:
            return None if _EXCEPTIONS.stem in self.units else _EXCEPTIONS
        gnat = self._setup.gnat
        alis = self._known_alis

        def dependencies(stem: str) -> list[str]:
            in_runtime = gnat.runtime_library / f"{stem}.ali"
            if stem not in alis and in_runtime.is_file():
                alis[stem] = Ali.read(in_runtime)
            return [Path(file).stem for file in alis[stem].dependencies] if stem in alis else []

        def link_prefix(stem: str) -> str:
            return alis[stem].link_prefix if stem in alis else stem.replace("-", "__")

        known = closure([*self.units, *_DEVICE_BINDINGS], dependencies)
        # A child's symbols also start with its parent's prefix, so the longest one decides.
        candidates = [stem for stem in known if _may_define(link_prefix(stem), symbol)]
        stem = max(candidates, key=lambda each: len(link_prefix(each)), default="")
        if stem in self.units:
            return None
        if stem in _DEVICE_BINDINGS:
            return unit_file(self._sources, stem)
        if stem not in alis or stem in _REPLACED_UNITS:
            return None
        body = gnat.runtime_sources / f"{stem}.adb"
        return body if body.name in alis[stem].dependencies else body.with_suffix(".ads")


def _may_define(link_prefix: str, symbol: str) -> bool:
    """The second form is that of a unit that is a subprogram."""
    return symbol.startswith(f"{link_prefix}__") or symbol == f"_ada_{link_prefix}"
