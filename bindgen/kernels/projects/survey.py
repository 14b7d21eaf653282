"""Asks gprbuild what a project has, by letting it build with a compiler that only notes its arguments."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.kernels.host_units import DeviceProject
from bindgen.kernels.projects.compilations import Compilation
from bindgen.kernels.projects.gprbuild import Gprbuild, relocation
from bindgen.kernels.sources import Sources
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.snapshot import manifest
from bindgen.support.errors import InputError
from bindgen.support.programs import run_program

_NOTE_ARGUMENTS = 'printf "%s\\0" "$ADA_PRJ_INCLUDE_FILE" "$@" > "$(mktemp "$TMPDIR/noted.XXXXXX")"'
# -x has gprbuild list the source folders in a file.
_SWITCHES = ["-q", "-c", "-f", "-k", "-x", "--keep-temp-files", "--unchecked-shared-lib-imports"]
_ONE_SNAPSHOT = (
    "\nA tree of projects can have only one copy of the bindings. Import them by name alone, "
    "and put the folder of one copy on GPR_PROJECT_PATH."
)


class UnloadableError(InputError):
    pass


@dataclass(frozen=True)
class Survey:
    compilations: list[Compilation]
    source_dirs: tuple[Path, ...]  # Of the projects that have Ada.

    @cached_property
    def sources(self) -> Sources:
        sources = Sources()
        for compilation in self.compilations:
            sources = sources.before(compilation.sources)
        return sources

    @property
    def has_configuration_pragmas(self) -> bool:
        return any(switch.startswith("-gnatec") for each in self.compilations for switch in each.switches)

    @property
    def snapshot(self) -> Path | None:
        """That of the bindings which the project imports. None if it has none that can launch kernels."""
        bindings = self.sources.bindings
        # The folders in it may be links.
        snapshot = (bindings / "host").resolve().parents[1] if bindings else None
        return snapshot if snapshot and (snapshot / manifest.NAME).is_file() else None


def survey(gprbuild: Gprbuild, project: Path, switches: Sequence[str]) -> Survey:
    """Its compilations are those of the mains and of the libraries, unless the switches ask for more."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        done = gprbuild.run(
            project,
            [*_SWITCHES, *relocation(scratch / "tree"), *switches],
            script=_NOTE_ARGUMENTS,
            scratch=scratch,
            env={"TMPDIR": name},
        )
        noted = sorted(os.fsdecode(path.read_bytes()).split("\0")[:-1] for path in scratch.glob("noted.*"))
        if done.returncode and not noted:
            output = (done.stdout + done.stderr).strip()
            cure = _ONE_SNAPSHOT if 'duplicate project name "cuda_' in output else ""
            raise UnloadableError(f"gprbuild cannot build {project}:\n{output}{cure}")
        compilations = [found for _, *arguments in noted if (found := Compilation.of(arguments))]
        lists = {Path(listed) for listed, *_ in noted if listed}
        folders = [line for path in sorted(lists) for line in os.fsdecode(path.read_bytes()).splitlines()]
        return Survey(compilations, tuple(dict.fromkeys(map(Path, folders))))


def survey_device(gprbuild: Gprbuild, project: Path, gnat: Gnat) -> Survey:
    """A device's project names a target and a runtime that only GNAT for CUDA has."""
    machine = run_program([gnat.gcc, "-dumpmachine"]).stdout.strip()
    return survey(gprbuild, project, ["-U", f"--target={machine}", "--RTS=default"])


def device_project(found: Survey) -> DeviceProject:
    switches = {compilation.stem: compilation.switches for compilation in found.compilations}
    return DeviceProject(found.sources.without_bindings(), switches)
