"""Compiles, binds and links the host's side: with gnatmake, or with gprbuild for a project."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from bindgen.errors import JobError
from bindgen.kernels.device.refusals import compiler_failure
from bindgen.kernels.program import ADA_SUFFIXES, files_in
from bindgen.kernels.report import Report
from bindgen.kernels.setup import Setup
from bindgen.kernels.steps import JOBS, Command, short_hash
from bindgen.kernels.toolchain.plugin import Plugin
from bindgen.kernels.units import Ali, closure, forget_outdated
from bindgen.system import need_program, progress


@dataclass(frozen=True)
class HostUnits:
    alis: dict[str, Path]  # Of the units that the program needs, without GNAT's runtime.
    reports: dict[str, Report]


class Host:
    def __init__(self, setup: Setup, generated: Path) -> None:
        self._setup, self._program, self._generated = setup, setup.program, generated
        options = setup.options
        if options.debug:
            level = ["-O0", "-g"]
        elif self._program.host_project:
            level = ["-g"]  # The project chooses its own.
        else:
            level = ["-O2", "-g", "-gnatn"]
        # A kernel's host copy may call what only the device has. The linker drops it with its users.
        switches = [*level, "-ffunction-sections", *setup.language_switches]
        plugin = Plugin.built(setup.gnat, setup.steps)
        self._folder = setup.work / f"host-{short_hash(switches, plugin, setup.bindings.folder)}"
        self._switches = [*switches, *plugin.switches("host", reports=self._folder / "reports")]

    def _make(self, *steps: str) -> list[object]:
        program, bindings = self._program, self._setup.bindings
        if program.host_project:
            # With / as the root, gprbuild takes the folder above the one that is named.
            tree = [f"--relocate-build-tree={self._folder / 'tree'}", "--root-dir=/"]
            project = ["-P", program.host_project, f"-aP{bindings.ada}", "-XCUDA_LINK_LIBRARIES=no"]
            project += [f"-XCUDA_GENERATED={self._generated}"] * bool(program.cuda_c_files)
            return [need_program("gprbuild", "gprbuild"), "-p", f"-j{JOBS}", *steps, *project, *tree]
        folders = (*program.source_dirs, self._generated, *bindings.host_dirs)
        search = [*(f"-aI{folder}" for folder in folders), f"-aO{bindings.objects}"]
        units = [program.main] if program.main else program.roots
        return [self._setup.gnat.gnatmake, f"-j{JOBS}", *steps, *search, *units]

    def _run(self, command: Command) -> None:
        verbose = self._setup.steps.verbose
        done = self._setup.steps.run(
            [command[0], *["-q"] * (not verbose), *command[1:]], self._folder, check=False
        )
        if done.returncode:
            raise compiler_failure(done.stdout + done.stderr, "the host")
        if text := (done.stdout + done.stderr).strip():
            progress(text)

    def compile(self) -> HostUnits:
        program, bindings = self._program, self._setup.bindings
        sources = program.sources | files_in((self._generated,), ADA_SUFFIXES)
        if program.host_project:
            sources[program.host_project.name] = program.host_project
        else:
            bindings.compile_for(program)
        forget_outdated(self._folder, sources)
        if not program.has_main and not program.roots:
            return HostUnits({}, {})
        self._run([*self._make("-c", *["-s"] * bool(program.host_project)), "-cargs", *self._switches])
        found = {path.stem: path for path in (*bindings.objects.glob("*.ali"), *self._folder.rglob("*.ali"))}
        roots = [program.name] if program.has_main else [root.stem for root in program.roots]
        stems = closure(roots, lambda stem: (s for s in Ali.read(found[stem]).withs if s in found))
        reports = {stem: Report.read(self._folder / "reports" / f"{stem}.json") for stem in stems}
        return HostUnits({stem: found[stem] for stem in stems}, reports)

    def elaboration_order(self, units: HostUnits, roots: list[str]) -> list[tuple[str, str]]:
        """Each unit's name with `spec` or `body`, as GNAT's binder orders them."""
        gnatbind = self._setup.gnat.gnatmake.with_name(self._setup.gnat.gnatmake.name.replace("make", "bind"))
        search = sorted({f"-aO{ali.parent}" for ali in units.alis.values()})
        command = [gnatbind, "-c", "-l", "-n", "-x", "-ws", *search, *(units.alis[root] for root in roots)]
        done = self._setup.steps.run(command, self._folder, check=False)
        if done.returncode:
            raise JobError(f"the kernels' packages have no order of elaboration:\n{done.stdout}{done.stderr}")
        return re.findall(r"^\s+(\S+) \((spec|body)\)", done.stdout, re.MULTILINE)

    def link(self, units: HostUnits, objects: list[Path], switches: list[str]) -> Path:
        executable = self._folder / "program"
        linker = ["-largs", *objects, "-Wl,--gc-sections", *switches]

        def work() -> None:
            executable.unlink(missing_ok=True)
            if not self._program.host_project:
                self._run([*self._make("-b", "-l"), "-o", executable, "-bargs", "-static", *linker])
                return
            for old in self._built_by_gprbuild():
                old.unlink()
            self._run([*self._make("-b", "-l"), "-o", "linked", "-bargs", "-static", *linker])
            shutil.copy(self._built_by_gprbuild()[0], executable)

        project = [self._program.host_project] if self._program.host_project else []
        return self._setup.steps.make(executable, [*units.alis.values(), *objects, *project], linker, work)

    def _built_by_gprbuild(self) -> list[Path]:
        return [path for path in self._folder.rglob("linked") if path.is_file()]
