"""One command with which gprbuild compiles an Ada unit, and what the compiler's driver keeps of it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from bindgen.kernels.program import WORK_FOLDER
from bindgen.kernels.projects.settings import without_settings
from bindgen.kernels.sources import Sources
from bindgen.kernels.steps import short_hash
from bindgen.support.cache_root import cache_root
from bindgen.support.files import write_if_changed
from bindgen.support.freshness import Record

TEMPORARY_SUFFIX = ".TMP"  # Of the files that gprbuild writes for one run.
MAPPING_SWITCH = "-gnatem="  # Names the file that says where each unit is.
CONFIGURATION_SWITCH = "-gnatec="  # Names a file of configuration pragmas.
_EXCLUDED = Path("/")  # In a mapping file, the path of a source that the project has left out.


@dataclass(frozen=True)
class Compilation:
    source: Path
    stem: str  # Of the object and the ALI file.
    switches: list[str]  # Without those that name gprbuild's temporary files, which `sources` stands for.
    sources: Sources

    @classmethod
    def of(cls, arguments: list[str]) -> Self | None:
        """None for the binder's file, which is no unit of a project."""
        switches = without_settings(arguments)
        mapping_files = [
            each.removeprefix(MAPPING_SWITCH) for each in switches if each.startswith(MAPPING_SWITCH)
        ]
        if not mapping_files:
            return None
        output, switches = split_output(switches)
        source = [each for each in switches if not each.startswith("-")][-1]
        switches.remove(source)

        lasting = []
        naming = ""
        for switch in switches:
            if switch.startswith(CONFIGURATION_SWITCH) and switch.endswith(TEMPORARY_SUFFIX):
                naming += _text_of(switch.removeprefix(CONFIGURATION_SWITCH))
            elif not switch.startswith(MAPPING_SWITCH):
                lasting.append(switch)
        return cls(
            source=Path(source),
            stem=Path(output or source).stem,
            switches=lasting,
            sources=Sources(
                folders=_searched_folders(switches), mapping=_mapping_in(mapping_files[0]), naming=naming
            ),
        )


@dataclass(frozen=True)
class KeptUnit:
    """A folder among a project's objects, with the driver's files for one of them."""

    folder: Path

    @classmethod
    def beside(cls, object_file: Path) -> Self:
        return cls(object_file.parent / WORK_FOLDER / "units" / object_file.stem)

    @property
    def report(self) -> Path:
        return self.folder / "report.json"

    @property
    def _sources_file(self) -> Path:
        return self.folder / "sources.json"

    def copy_of(self, file: Path) -> Path:
        return self.folder / file.name

    def seal(self, ali: Path, sources: Sources) -> None:
        """For when the unit is compiled."""
        write_if_changed(self._sources_file, json.dumps(sources.to_json()))
        self._seal().finish([ali, self.report, self._sources_file])

    def is_sealed(self) -> bool:
        """Else this driver has not made the unit's ALI file, or a file here is damaged.

        A unit with kernels or launches is never left so, since gprbuild asks for it in every build.
        """
        return self._seal().holds()

    def _seal(self) -> Record:
        return Record(self.folder / "seal.record", recipe=None)

    def sources(self) -> Sources:
        """As they were in the latest build that has asked for the unit."""
        return Sources.from_json(json.loads(self._sources_file.read_text()))


def specs_folder() -> Path:
    """That of the Ada packages for the .cu files, for a driver that runs among a project's objects.

    It is in the cache, since a project may have all folders below its own for its sources.
    """
    return Path(cache_root(), "specs", short_hash(Path.cwd()))


def split_output(arguments: list[str]) -> tuple[str | None, list[str]]:
    """The file after -o, if there is one, and all other arguments."""
    if "-o" not in arguments:
        return None, list(arguments)
    place = arguments.index("-o")
    before = arguments[:place]
    _, output, *after = arguments[place:]
    return output, [*before, *after]


def _searched_folders(switches: list[str]) -> tuple[Path, ...]:
    folders = [each.removeprefix("-I") for each in switches if each.startswith("-I") and each != "-I-"]
    folders += [each for each in os.environ.get("ADA_INCLUDE_PATH", "").split(":") if each]
    return tuple(Path(each).absolute() for each in folders)


def _text_of(path: str) -> str:
    return os.fsdecode(Path(path).read_bytes())


def _mapping_in(path: str) -> dict[str, Path]:
    """Three lines for each file: its unit, its name and its path. GNAT adds some of its runtime's."""
    lines = _text_of(path).splitlines()
    units = lines[0::3]
    files = lines[2::3]
    listed = {unit: Path(file) for unit, file in zip(units, files, strict=False)}
    return {
        unit: file for unit, file in listed.items() if file != _EXCLUDED and file.parent.name != "adainclude"
    }
