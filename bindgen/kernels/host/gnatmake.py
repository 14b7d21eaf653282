"""Compiles, binds and links the host's side of sources that have no project."""

import time
from pathlib import Path

from bindgen.kernels.device.refusals import compiler_failure
from bindgen.kernels.host_units import HostUnits
from bindgen.kernels.program import PlainSources
from bindgen.kernels.report import Report
from bindgen.kernels.setup import Setup
from bindgen.kernels.sources import Sources, unit_file
from bindgen.kernels.steps import JOBS, Command, in_parallel, make, short_hash
from bindgen.kernels.toolchain.plugin import Plugin
from bindgen.kernels.units import Ali, UnitRecord, alis_needed
from bindgen.support.errors import InputError
from bindgen.support.progress import progress

_USUAL_MAIN = "main.adb"
_COMPILE = "-c"
_BIND = "-b"
_LINK = "-l"


class Gnatmake:
    def __init__(self, setup: Setup, program: PlainSources) -> None:
        self._setup = setup
        self._program = program
        self._own = Sources(program.source_dirs)
        self._bindings = setup.bindings.compiled(setup.gnat, setup.steps)
        self._all = Sources((*program.source_dirs, setup.generated_specs, *self._bindings.source_dirs))
        optimization = ["-O0", "-g"] if setup.options.debug else ["-O2", "-g", "-gnatn"]
        # A kernel's host copy may call what only the device has. The linker drops it with its users.
        switches = [*optimization, "-ffunction-sections", *setup.language_switches]
        plugin = Plugin.built(setup.gnat, setup.steps)
        self._folder = setup.work / f"host-{short_hash(switches, plugin, self._bindings)}"
        self._reports = self._folder / "reports"
        self._reports.mkdir(parents=True, exist_ok=True)
        self._switches = [*switches, *plugin.switches_for_many_units(self._reports)]
        self._compiled_roots: list[Path] = []

    def find_main(self) -> Path | None:
        """GNAT says which units can be one."""
        named = self._program.named
        if named:
            is_main = named.suffix == ".adb" and self._can_be_main(named)
            return named if is_main else None
        files = self._own.files
        bodies = [path for path in files.values() if path.suffix == ".adb"]
        without_spec = [body for body in bodies if f"{body.stem}.ads" not in files]
        usual = files.get(_USUAL_MAIN)
        if usual and usual in without_spec and self._can_be_main(usual):
            return usual
        return self._only_procedure_among(without_spec)

    def compile(self, main: Path | None) -> HostUnits:
        roots = [main] if main else self._roots_of_kernels()
        self._compile(roots)
        folders = (self._folder, self._bindings.objects)
        reports = {ali: Report.read(self._report_of(ali)) for ali in self._partition(roots)}
        return HostUnits(reports=reports, ali_folders=folders, sources=self._own)

    def link(self, main: Path, units: HostUnits, files: list[Path], switches: list[str]) -> Path:
        executable = self._folder / "program"
        command = [*self._command(_BIND, _LINK), main, "-o", executable, "-bargs", "-static"]
        command += ["-largs", *files, *switches]

        def work() -> None:
            executable.unlink(missing_ok=True)
            self._run(command)

        objects = [ali.with_suffix(".o") for ali in units.reports]
        return make(executable, [*units.reports, *objects, *files], command, work)

    def _report_of(self, ali: Path) -> Path:
        return self._reports / f"{ali.stem}.json"

    def _can_be_main(self, body: Path) -> bool:
        self._compile([body])
        return Ali.read(self._folder / f"{body.stem}.ali").can_be_main

    def _only_procedure_among(self, bodies: list[Path]) -> Path | None:
        """Some may be subunits, for which GNAT makes no code. So it only analyses them."""
        folder = self._folder / "candidates"
        folder.mkdir(exist_ok=True)
        search = [f"-I{each}" for each in self._all.folders]
        command = [self._setup.gnat.gcc, "-c", "-gnatc", "-gnatws", *self._setup.language_switches, *search]
        results = in_parallel(
            lambda body: self._setup.steps.run([*command, body], folder, check=False), bodies
        )
        mains = []
        for body, done in zip(bodies, results, strict=True):
            ali = folder / f"{body.stem}.ali"
            if not done.returncode and ali.is_file() and _is_main_procedure(Ali.read(ali)):
                mains.append(body)
        if len(mains) > 1:
            names = ", ".join(path.name for path in mains)
            raise InputError(
                f"{self._program.folder} has several main units: {names}. Name the one to build."
            )
        if mains:
            return mains[0]
        # The main may be among those that do not compile.
        failures = [done.stderr for done in results if done.returncode]
        if failures:
            raise compiler_failure("".join(failures), "the host")
        return None

    def _roots_of_kernels(self) -> list[Path]:
        files = self._own.files
        if self._program.named:
            stems = [self._program.named.stem]
        else:
            stems = [path.stem for path in files.values() if path.suffix == ".ads"]
        roots = [unit_file(files, stem) for stem in stems]
        return [root for root in roots if root]

    def _partition(self, roots: list[Path]) -> list[Path]:
        """The ALI files of the program's own units."""
        return alis_needed([self._folder / f"{root.stem}.ali" for root in roots], [self._folder])

    def _compile(self, roots: list[Path]) -> None:
        if not roots or roots == self._compiled_roots:
            return
        self._compiled_roots = roots
        self._remove_stale_units()
        started = time.time_ns()
        try:
            self._run([*self._command(_COMPILE), *roots, "-cargs", *self._switches])
        finally:
            self._record_new_units(started)

    def _remove_stale_units(self) -> None:
        """gnatmake goes by time stamps, but it always compiles a unit that has no ALI file."""
        for ali in self._folder.glob("*.ali"):
            if not UnitRecord(ali, self._all, self._switches).holds():
                ali.unlink()

    def _record_new_units(self, started: int) -> None:
        for ali in self._folder.glob("*.ali"):
            record = UnitRecord(ali, self._all, self._switches, started)
            if not record.holds():
                record.finish([ali.with_suffix(".o"), self._report_of(ali)])

    def _command(self, *phases: str) -> list[object]:
        quiet = [] if self._setup.steps.verbose else ["-q"]
        search = [*(f"-aI{folder}" for folder in self._all.folders), f"-aO{self._bindings.objects}"]
        return [self._setup.gnat.gnatmake, *quiet, f"-j{JOBS}", *phases, *search]

    def _run(self, command: Command) -> None:
        done = self._setup.steps.run(command, self._folder, check=False)
        if done.returncode:
            raise compiler_failure(done.stdout + done.stderr, "the host")
        if text := (done.stdout + done.stderr).strip():
            progress(text)


def _is_main_procedure(ali: Ali) -> bool:
    """A function that was not named is more likely a helper."""
    return ali.can_be_main and not ali.is_function
