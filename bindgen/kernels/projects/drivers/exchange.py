"""The files in which gprbuild and its tools tell each other of a library or a binding."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_HEADING = re.compile(r"\[(?P<heading>[A-Z ]+)\]")


@dataclass(frozen=True)
class _Section:
    heading: str
    lines: list[str]


@dataclass
class Exchange:
    """Sections of lines, each under a [HEADING]. Their order matters to the tools."""

    sections: list[_Section]

    @classmethod
    def read(cls, path: Path) -> Self:
        sections: list[_Section] = []
        for line in os.fsdecode(path.read_bytes()).splitlines():
            if found := _HEADING.fullmatch(line):
                sections.append(_Section(found["heading"], lines=[]))
            elif sections:
                sections[-1].lines.append(line)
        return cls(sections)

    def write(self, path: Path) -> None:
        lines = []
        for section in self.sections:
            lines += [f"[{section.heading}]", *section.lines]
        path.write_bytes(os.fsencode("".join(f"{line}\n" for line in lines)))

    def has(self, heading: str) -> bool:
        return any(section.heading == heading for section in self.sections)

    def lines(self, heading: str) -> list[str]:
        lines = []
        for section in self.sections:
            if section.heading == heading:
                lines += section.lines
        return lines

    def paths(self, heading: str) -> list[Path]:
        return [Path(line) for line in self.lines(heading)]

    def replace(self, heading: str, lines: list[str]) -> None:
        """A section that was absent comes last."""
        headings = [section.heading for section in self.sections]
        place = headings.index(heading) if heading in headings else len(headings)
        self.sections = [section for section in self.sections if section.heading != heading]
        self.sections.insert(place, _Section(heading, lines))

    def add(self, heading: str, lines: list[str]) -> None:
        self.replace(heading, [*self.lines(heading), *lines])
