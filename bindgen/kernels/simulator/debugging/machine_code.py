"""Puts Ada's lines into the assembler text that g++ has made, and labels for its functions and scopes."""

import re
from dataclasses import dataclass, field

from bindgen.kernels.report import Place
from bindgen.kernels.simulator.debugging.description import Subprogram

# C++ gives a static function the symbol _ZL, the length of its name, the name, and its parameters' types.
_STATIC_FUNCTION = re.compile(r"^_ZL(?P<length>\d+)(?P<rest>\w+):\n")
_END_OF_FUNCTION = re.compile(r"\s*\.cfi_endproc")
_MARK = re.compile(r"\s*# debugging mark (?P<number>\d+)")  # This and the next are from frames.h.
_DISTANCES = re.compile(r"_ZZ\w+debugging_distances")


@dataclass(frozen=True)
class _Run:
    """Code within one scope. It ends where the next run starts."""

    start: str
    scope: int


@dataclass
class FunctionCode:
    """Its strings are labels of the assembler."""

    start: str
    end: str = ""
    distances: str = ""  # See frames.h.
    runs: list[_Run] = field(default_factory=list)

    def ranges_of(self, scopes: set[int]) -> list[tuple[str, str]]:
        ends = [run.start for run in self.runs[1:]] + [self.end]
        return [(run.start, end) for run, end in zip(self.runs, ends, strict=True) if run.scope in scopes]


class MachineCode:
    def __init__(self, text: str, subprograms: dict[str, Subprogram]) -> None:
        """`subprograms` are by the names of their C functions."""
        self.functions: dict[str, FunctionCode] = {}
        self.files: dict[str, int] = {}
        self._lines: list[str] = []
        self._place: Place | None = None
        name = None
        for line in text.splitlines(keepends=True):
            if found := _STATIC_FUNCTION.match(line):
                length = int(found["length"])
                name = found["rest"][:length]
            if name in subprograms:
                self._add_line_of_function(line, name, subprograms[name])
            else:
                self._lines.append(line)
            if _END_OF_FUNCTION.match(line):
                name = None

    @property
    def text(self) -> str:
        return "".join(self._lines)

    def file_number(self, place: Place) -> int:
        return self.files.setdefault(place.file, len(self.files) + 1)

    def _new_label(self) -> str:
        label = f".Lada_code_{len(self._lines)}"
        self._lines.append(f"{label}:\n")
        return label

    def _move_to(self, place: Place) -> None:
        if place != self._place:
            self._lines.append(f"\t.loc {self.file_number(place)} {place.line}\n")
        self._place = place

    def _add_line_of_function(self, line: str, name: str, subprogram: Subprogram) -> None:
        if name not in self.functions:
            start = self._new_label()
            self.functions[name] = FunctionCode(start, runs=[_Run(start, subprogram.scope.number)])
            # gdb takes the second entry for the end of the prologue, so there must be one, whatever its line.
            self._place = None
            self._move_to(subprogram.place)
            self._place = None
        code = self.functions[name]
        if found := _MARK.match(line):
            mark = subprogram.marks[int(found["number"])]
            if mark.scope != code.runs[-1].scope:
                code.runs.append(_Run(self._new_label(), mark.scope))
            self._move_to(mark.place)
        elif found := _DISTANCES.search(line):
            code.distances = found[0]
        elif _END_OF_FUNCTION.match(line):
            code.end = self._new_label()
        self._lines.append(line)
