"""What GNAT has written about compiled units, and whether that still holds."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.sources import Sources
from bindgen.kernels.steps import Item, record_path
from bindgen.support.freshness import Record

# A file's name is in quotes if it has a space.
_NAME = r'("[^"]*"|\S+)'
_UNIT = re.compile(rf"^U (\S+)%([sb])\s+{_NAME}", re.MULTILINE)
_WITH = re.compile(rf"^[WYZ] (\S+)%[sb][ \t]+{_NAME}[ \t]+{_NAME}", re.MULTILINE)
_DEPENDENCY = re.compile(rf"^D {_NAME}\s+\d+ (\w+)(.*)", re.MULTILINE)
_SWITCH = re.compile(r"^A (.*)", re.MULTILINE)
_MAIN = re.compile(r"^M ([PF])", re.MULTILINE)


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
        text = os.fsdecode(path.read_bytes().partition(b"\nX ")[0])
        units = _UNIT.findall(text)
        spec_file = next((file for _, part, file in units if part == "s"), None)
        main = _MAIN.search(text)
        withs = [Named(unit, ali.strip('"').removesuffix(".ali")) for unit, _, ali in _WITH.findall(text)]
        dependencies = [
            (name.strip('"'), checksum, rest) for name, checksum, rest in _DEPENDENCY.findall(text)
        ]
        return cls(
            name=units[0][0] if units else path.stem,
            has_body=any(part == "b" and file != spec_file for _, part, file in units),
            can_be_main=main is not None,
            is_function=main is not None and main[1] == "F",
            withs=withs,
            checksums={name: checksum for name, checksum, _ in dependencies},
            other_files=[name for name, _, unit in dependencies if not unit.strip()],
            switches=_SWITCH.findall(text),
        )

    @property
    def dependencies(self) -> list[str]:
        return list(self.checksums)

    @property
    def link_prefix(self) -> str:
        return self.name.replace(".", "__")


def closure(roots: Iterable[Item], uses: Callable[[Item], Iterable[Item]]) -> list[Item]:
    """The roots and all that they use, directly or not, in the order in which they are found."""
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for name in found:
        new = [other for other in dict.fromkeys(uses(name)) if other not in seen]
        seen.update(new)
        found += new
    return found


def find_ali(stem: str, folders: Iterable[Path]) -> Path | None:
    return next((path for folder in folders if (path := folder / f"{stem}.ali").is_file()), None)


def alis_needed(roots: Iterable[Path], folders: Iterable[Path]) -> list[Path]:
    """The roots, and the ALI files in those folders that they lead to."""
    search = list(folders)

    def withed_by(ali: Path) -> list[Path]:
        return [found for each in Ali.read(ali).withs if (found := find_ali(each.stem, search))]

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
        self._record.finish([self._ali, *also_written], also_read=self._read(), answer=self._origins())

    def _read(self) -> list[Path]:
        """All but the files of GNAT's runtime."""
        ali = Ali.read(self._ali)
        found = [path for name in ali.dependencies if (path := self._sources.find(name))]
        # GNAT looks for those that hold no unit from the current folder, and beside the sources.
        folders = dict.fromkeys([Path.cwd(), *(path.parent for path in found)])
        return list(dict.fromkeys([*found, *(each / name for name in ali.other_files for each in folders)]))

    def _origins(self) -> tuple[str, ...]:
        """A name may lead to another file than before. And the binder wants the ALI's time stamps."""
        return tuple(f"{path} {int(path.stat().st_mtime)}" for path in self._read() if path.exists())
