"""What GNAT has written about compiled units, and which of them are out of date."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.steps import Item
from bindgen.system import sha256

_WITH = re.compile(r"^[WZ] \S+\s+(\S+)\.ad[sb]\s", re.MULTILINE)
_DEPENDENCY = re.compile(r"^D (\S+)", re.MULTILINE)
_UNIT = re.compile(r"^U (\S+)%[sb]\s", re.MULTILINE)


@dataclass(frozen=True)
class Ali:
    """A unit's library information. Units go by the stem of their file's name."""

    name: str
    withs: list[str]
    dependencies: list[str]

    @classmethod
    def read(cls, path: Path) -> "Ali":
        text = path.read_text(errors="replace").partition("\nX ")[0]
        units = _UNIT.findall(text)
        return cls(units[0] if units else path.stem, _WITH.findall(text), _DEPENDENCY.findall(text))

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
