"""The files in which gprbuild and its tools tell each other of a library or a binding."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_HEADING = re.compile(r"\[([A-Z ]+)\]")


@dataclass
class Exchange:
    """Sections of lines, each under a [HEADING]. Their order matters to the tools."""

    sections: list[tuple[str, list[str]]]

    @classmethod
    def read(cls, path: Path) -> Self:
        sections: list[tuple[str, list[str]]] = []
        for line in os.fsdecode(path.read_bytes()).splitlines():
            if heading := _HEADING.fullmatch(line):
                sections.append((heading[1], []))
            elif sections:
                sections[-1][1].append(line)
        return cls(sections)

    def write(self, path: Path) -> None:
        lines = [line for heading, listed in self.sections for line in (f"[{heading}]", *listed)]
        path.write_bytes(os.fsencode("".join(f"{line}\n" for line in lines)))

    def has(self, heading: str) -> bool:
        return any(name == heading for name, _ in self.sections)

    def lines(self, heading: str) -> list[str]:
        return [line for name, listed in self.sections if name == heading for line in listed]

    def paths(self, heading: str) -> list[Path]:
        return [Path(line) for line in self.lines(heading)]

    def replace(self, heading: str, lines: list[str]) -> None:
        """A section that was absent comes last."""
        places = [index for index, (name, _) in enumerate(self.sections) if name == heading]
        others = [section for section in self.sections if section[0] != heading]
        others.insert(places[0] if places else len(others), (heading, lines))
        self.sections = others

    def add(self, heading: str, lines: list[str]) -> None:
        self.replace(heading, [*self.lines(heading), *lines])
