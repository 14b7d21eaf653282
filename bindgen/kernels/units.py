"""What GNAT and the plugin have written about compiled units."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bindgen.system import sha256

_WITH = re.compile(r"^[WZ] \S+\s+(\S+)\.ad[sb]\s", re.MULTILINE)
_DEPENDENCY = re.compile(r"^D (\S+)", re.MULTILINE)
_UNIT = re.compile(r"^U (\S+)%[sb]\s+\S+\s+\w+ (.*)", re.MULTILINE)
ENTRY_SUFFIX = "__cuda_entry"


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Parameter(NamedTuple):
    name: str
    size: int
    align: int
    type: dict[str, Any]


class Kernel(NamedTuple):
    symbol: str
    entity: str  # As a launch names it: the symbol, unless the kernel is exported under another.
    place: Place
    problem: str
    params: list[Parameter]
    launch_bounds: list[int]

    @property
    def pointer_bits(self) -> int:
        return sum(
            1 << index for index, param in enumerate(self.params[:63]) if param.type["kind"] == "access"
        )


class Launch(NamedTuple):
    entity: str
    place: Place
    problem: str


class Symbol(NamedTuple):
    public: bool
    obstacle: tuple[str, list[Place]] | None
    uses: list[tuple[str, list[Place]]]


@dataclass(frozen=True)
class Report:
    kernels: list[Kernel]
    launches: list[Launch]
    constants: dict[str, int]  # Variables in constant memory, and their sizes.
    symbols: dict[str, Symbol]

    @classmethod
    def read(cls, path: Path) -> "Report":
        data = json.loads(path.read_text(errors="surrogateescape")) if path.is_file() else {}

        def placed(what: str, places: list[Any]) -> tuple[str, list[Place]]:
            return what, [Place(*place) for place in places]

        return cls(
            [
                Kernel(symbol, entity, Place(*place), problem, [Parameter(*p) for p in params], bounds)
                for symbol, entity, place, problem, params, bounds in data.get("kernels", ())
            ],
            [Launch(entity, Place(*place), problem) for entity, place, problem in data.get("launches", ())],
            dict(data.get("constants", ())),
            {
                name: Symbol(public, obstacle and placed(*obstacle), [placed(*use) for use in uses])
                for name, public, obstacle, uses in data.get("symbols", ())
            },
        )


@dataclass(frozen=True)
class Ali:
    """A unit's library information. Units go by the stem of their file's name."""

    name: str
    withs: list[str]
    dependencies: list[str]
    needs_elaboration: bool

    @classmethod
    def read(cls, path: Path) -> "Ali":
        text = path.read_text(errors="replace").partition("\nX ")[0]
        units = _UNIT.findall(text)
        needs_elaboration = not all("NE" in flags.split() for _, flags in units)
        return cls(
            units[0][0] if units else path.stem,
            _WITH.findall(text),
            _DEPENDENCY.findall(text),
            needs_elaboration,
        )

    @property
    def link_prefix(self) -> str:
        return self.name.replace(".", "__")


def closure(roots: Iterable[str], uses: Callable[[str], Iterable[str]]) -> list[str]:
    found = list(dict.fromkeys(roots))
    seen = set(found)
    for name in found:
        new = [other for other in dict.fromkeys(uses(name)) if other not in seen]
        seen.update(new)
        found += new
    return found


def forget_outdated(objects: Path, sources: dict[str, Path]) -> None:
    """GNAT's own test takes time stamps two seconds apart as equal, and so misses a quick edit."""
    record = objects / "sources.hashes"
    now = {name: sha256(path.read_bytes()) for name, path in sources.items()}
    before = json.loads(record.read_text()) if record.is_file() else {}
    if changed := {name for name in (*now, *before) if now.get(name) != before.get(name)}:
        stems = {name[:-4] for name in changed}
        for ali in objects.rglob("*.ali"):
            if ali.stem in stems or changed.intersection(Ali.read(ali).dependencies):
                ali.unlink()
        objects.mkdir(parents=True, exist_ok=True)
        record.with_suffix(".new").write_text(json.dumps(now))
        record.with_suffix(".new").replace(record)
