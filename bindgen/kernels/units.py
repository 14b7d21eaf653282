"""What GNAT has written about compiled units, and whether that still holds.

Beside each object GNAT writes an ALI file, the "Ada library information". It is text, and the first letter of
a line says what the line is about. GNAT's lib-writ.ads describes the format.
"""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.sources import Sources
from bindgen.kernels.steps import record_path
from bindgen.support.closure import closure
from bindgen.support.freshness import Record

# A file's name is in quotes if it has a space.
_FILE = r'(?:"[^"]*"|\S+)'
# The spec (%s) or the body (%b) that was compiled: "U filters%b  filters.adb  1f2e3d4c NE OO PK".
_UNIT = re.compile(rf"^U (?P<unit>\S+)%(?P<part>[sb])\s+(?P<file>{_FILE})", re.MULTILINE)
# A with clause that is plain (W), limited (Y) or GNAT's own (Z): "W cuda%s  cuda.ads  cuda.ali".
_WITH = re.compile(rf"^[WYZ] (?P<unit>\S+)%[sb][ \t]+{_FILE}[ \t]+(?P<ali>{_FILE})", re.MULTILINE)
# A file that was read, with its time stamp: "D cuda.ads  20250101120000 5a6b7c8d cuda%s".
_DEPENDENCY = re.compile(rf"^D (?P<file>{_FILE})\s+\d+ (?P<checksum>\w+)(?P<unit>.*)", re.MULTILINE)
# An argument of the compiler: "A -gnata".
_SWITCH = re.compile(r"^A (.*)", re.MULTILINE)
# The unit can be a main procedure (P) or a main function (F): "M P W=b".
_MAIN = re.compile(r"^M (?P<kind>[PF])", re.MULTILINE)
# They come last, and are most of the file.
_START_OF_CROSS_REFERENCES = b"\nX "


def link_prefix_of(unit: str) -> str:
    """How the symbols of a unit start: ada__strings for ada.strings."""
    return unit.replace(".", "__")


@dataclass(frozen=True)
class Named:
    """A unit, and the stem of its ALI file and its object. That ends in ~N if its file has several units."""

    unit: str
    stem: str


@dataclass(frozen=True)
class Ali:
    """A unit's library information."""

    name: str
    has_body: bool  # In a file of its own. That of an instance is in its spec's.
    can_be_main: bool
    is_function: bool
    withs: list[Named]
    checksums: dict[str, str]  # Of each file that it depends on, by name.
    other_files: list[str]  # Those among them that hold no unit, such as configuration pragmas.
    switches: list[str]

    @classmethod
    def read(cls, path: Path) -> "Ali":
        head, _, _ = path.read_bytes().partition(_START_OF_CROSS_REFERENCES)
        text = os.fsdecode(head)
        units = list(_UNIT.finditer(text))
        main = _MAIN.search(text)

        withs = []
        for line in _WITH.finditer(text):
            ali_file = line["ali"].strip('"')
            withs.append(Named(line["unit"], stem=ali_file.removesuffix(".ali")))

        checksums = {}
        other_files = []
        for line in _DEPENDENCY.finditer(text):
            file = line["file"].strip('"')
            checksums[file] = line["checksum"]
            if not line["unit"].strip():
                other_files.append(file)

        return cls(
            name=units[0]["unit"] if units else path.stem,
            has_body=_has_body_in_own_file(units),
            can_be_main=main is not None,
            is_function=main is not None and main["kind"] == "F",
            withs=withs,
            checksums=checksums,
            other_files=other_files,
            switches=_SWITCH.findall(text),
        )

    @property
    def dependencies(self) -> list[str]:
        return list(self.checksums)

    @property
    def link_prefix(self) -> str:
        return link_prefix_of(self.name)


def _has_body_in_own_file(units: list[re.Match[str]]) -> bool:
    """From the lines that _UNIT has found."""
    spec_files = {line["file"] for line in units if line["part"] == "s"}
    body_files = {line["file"] for line in units if line["part"] == "b"}
    return bool(body_files - spec_files)


def find_ali(stem: str, folders: Iterable[Path]) -> Path | None:
    for folder in folders:
        path = folder / f"{stem}.ali"
        if path.is_file():
            return path
    return None


def alis_needed(roots: Iterable[Path], folders: Iterable[Path]) -> list[Path]:
    """The roots, and the ALI files in those folders that they lead to."""
    search = list(folders)

    def withed_by(ali: Path) -> list[Path]:
        found = [find_ali(withed.stem, search) for withed in Ali.read(ali).withs]
        return [path for path in found if path]

    return closure(roots, withed_by)


class UnitRecord:
    """Whether a unit's compilation holds. GNAT's own test goes by time stamps, and so misses some edits."""

    def __init__(self, ali: Path, sources: Sources, recipe: object, started: int | None = None) -> None:
        self._ali = ali
        self._sources = sources
        self._record = Record(record_path(ali), recipe, started)

    def holds(self) -> bool:
        return self._record.holds() and self._record.answer == self._origins()

    def begin(self) -> None:
        self._record.begin()

    def finish(self, also_written: Iterable[Path]) -> None:
        self._record.finish([self._ali, *also_written], also_read=self._files_read(), answer=self._origins())

    def _files_read(self) -> list[Path]:
        """All but the files of GNAT's runtime."""
        ali = Ali.read(self._ali)
        found = [self._sources.find(name) for name in ali.dependencies]
        files = [path for path in found if path]
        # GNAT looks for those that hold no unit from the current folder, and beside the sources.
        folders = dict.fromkeys([Path.cwd(), *(path.parent for path in files)])
        for name in ali.other_files:
            files += [folder / name for folder in folders]
        return list(dict.fromkeys(files))

    def _origins(self) -> tuple[str, ...]:
        """A name may lead to another file than before. And the binder wants the ALI's time stamps."""
        present = [path for path in self._files_read() if path.exists()]
        return tuple(f"{path} {int(path.stat().st_mtime)}" for path in present)
