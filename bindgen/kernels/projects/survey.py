"""Asks gprbuild what a project has, by letting it build with a compiler that only notes its arguments."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from bindgen.kernels.host_units import DeviceProject
from bindgen.kernels.projects.compilations import Compilation
from bindgen.kernels.projects.gprbuild import Gprbuild, relocation
from bindgen.kernels.sources import Sources
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.snapshot import manifest
from bindgen.support.errors import InputError
from bindgen.support.programs import run_program

# The compiler, as a shell script. Each call leaves a file that _Call.read takes apart.
_NOTE_ARGUMENTS = 'printf "%s\\0" "$ADA_PRJ_INCLUDE_FILE" "$@" > "$(mktemp "$TMPDIR/noted.XXXXXX")"'
_SWITCHES = [
    "-q",
    "-c",  # Only compile,
    "-f",  # also what is up to date,
    "-k",  # and go on although no object appears.
    "-x",  # List the source folders in a file.
    "--keep-temp-files",
    "--unchecked-shared-lib-imports",
]
_ONE_SNAPSHOT = (
    "\nA tree of projects can have only one copy of the bindings. Import them by name alone, "
    "and put the folder of one copy on GPR_PROJECT_PATH."
)


class UnloadableError(InputError):
    """gprbuild has stopped before it called any compiler."""


@dataclass(frozen=True, order=True)
class _Call:
    """Of the compiler."""

    list_of_folders: str  # The file in which gprbuild has listed the source folders. Perhaps empty.
    arguments: list[str]

    @classmethod
    def read(cls, path: Path) -> Self:
        text = os.fsdecode(path.read_bytes())
        list_of_folders, *arguments = text.removesuffix("\0").split("\0")
        return cls(list_of_folders, arguments)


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
        switches = [switch for compilation in self.compilations for switch in compilation.switches]
        return any(switch.startswith("-gnatec") for switch in switches)

    @property
    def snapshot(self) -> Path | None:
        """That of the bindings which the project imports. None if it has none that can launch kernels."""
        bindings = self.sources.bindings
        if not bindings:
            return None
        layer = (bindings / "host").resolve()  # It may be a link to SNAPSHOT/ada/host.
        snapshot = layer.parent.parent
        return snapshot if (snapshot / manifest.NAME).is_file() else None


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
        calls = sorted(_Call.read(path) for path in scratch.glob("noted.*"))
        if done.returncode and not calls:
            raise _unloadable(project, output=(done.stdout + done.stderr).strip())
        return Survey(_compilations_among(calls), _source_dirs_of(calls))


def _unloadable(project: Path, output: str) -> UnloadableError:
    message = f"gprbuild cannot build {project}:\n{output}"
    # gprbuild has one status for every fault of a project, so only its text tells this one.
    if 'duplicate project name "cuda_' in output:
        message += _ONE_SNAPSHOT
    return UnloadableError(message)


def _compilations_among(calls: list[_Call]) -> list[Compilation]:
    compilations = [Compilation.of(call.arguments) for call in calls]
    return [compilation for compilation in compilations if compilation]


def _source_dirs_of(calls: list[_Call]) -> tuple[Path, ...]:
    lists = {Path(call.list_of_folders) for call in calls if call.list_of_folders}
    folders = []
    for path in sorted(lists):
        folders += [Path(line) for line in os.fsdecode(path.read_bytes()).splitlines()]
    return tuple(dict.fromkeys(folders))


def has_several_mains(gprbuild: Gprbuild, project: Path, mains: Sequence[str]) -> bool:
    """For a project that loads. gprbuild refuses its own -o for several, before it compiles anything."""
    try:
        survey(gprbuild, project, [*mains, "-o", "program"])
    except UnloadableError:
        return True
    return False


def survey_device(gprbuild: Gprbuild, project: Path, gnat: Gnat) -> Survey:
    """A device's project names a target and a runtime that only GNAT for CUDA has."""
    machine = run_program([gnat.gcc, "-dumpmachine"]).stdout.strip()
    return survey(gprbuild, project, ["-U", f"--target={machine}", "--RTS=default"])


def device_project(found: Survey) -> DeviceProject:
    switches = {compilation.stem: compilation.switches for compilation in found.compilations}
    return DeviceProject(found.sources.without_bindings(), switches)
