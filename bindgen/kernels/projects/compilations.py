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

_MAPPING = "-gnatem="
_CONFIGURATION = "-gnatec="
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
        mapping_files = [each.removeprefix(_MAPPING) for each in switches if each.startswith(_MAPPING)]
        if not mapping_files:
            return None
        output = None
        if "-o" in switches:
            place = switches.index("-o")
            output = Path(switches.pop(place + 1))
            del switches[place]
        source = next(each for each in reversed(switches) if not each.startswith("-"))
        switches.remove(source)

        temporary = [each for each in switches if each.startswith(_CONFIGURATION) and each.endswith(".TMP")]
        naming = "".join(_text_of(each.removeprefix(_CONFIGURATION)) for each in temporary)
        included = [each[2:] for each in switches if each.startswith("-I") and each != "-I-"]
        included += filter(None, os.environ.get("ADA_INCLUDE_PATH", "").split(":"))
        return cls(
            source=Path(source),
            stem=(output or Path(source)).stem,
            switches=[each for each in switches if each not in temporary and not each.startswith(_MAPPING)],
            sources=Sources(
                folders=tuple(Path(each).absolute() for each in included),
                mapping=_mapping_in(mapping_files[0]),
                naming=naming,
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


def _text_of(path: str) -> str:
    return os.fsdecode(Path(path).read_bytes())


def _mapping_in(path: str) -> dict[str, Path]:
    """Three lines for each file: its unit, its name and its path. GNAT adds some of its runtime's."""
    lines = _text_of(path).splitlines()
    listed = {unit: Path(file) for unit, file in zip(lines[::3], lines[2::3], strict=False)}
    return {
        unit: file for unit, file in listed.items() if file != _EXCLUDED and file.parent.name != "adainclude"
    }
