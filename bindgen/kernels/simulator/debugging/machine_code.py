"""Puts Ada's lines into the assembler text that g++ has made, and labels for its functions and scopes."""

import re
from dataclasses import dataclass, field

from bindgen.kernels.report import Place
from bindgen.kernels.simulator.debugging.description import Subprogram

# C++ gives a static function the symbol _ZL, the length of its name, the name, and its parameters' types.
_STATIC_FUNCTION = re.compile(r"^_ZL(?P<length>\d+)(?P<rest>\w+):\n")
_END_OF_FUNCTION = re.compile(r"\s*\.cfi_endproc")
_MARK = re.compile(r"\s*# debugging mark (\d+)")
_DISTANCES = re.compile(r"_ZZ\w+debugging_distances")


@dataclass
class FunctionCode:
    start: str
    end: str = ""
    distances: str = ""  # See frames.h.
    # The label at which each run of code starts, with its scope's number. It ends where the next one starts.
    runs: list[tuple[str, int]] = field(default_factory=list)

    def ranges_of(self, scopes: set[int]) -> list[tuple[str, str]]:
        ends = [label for label, _ in self.runs[1:]] + [self.end]
        return [(start, end) for (start, scope), end in zip(self.runs, ends, strict=True) if scope in scopes]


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
                name = found["rest"][: int(found["length"])]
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
            self.functions[name] = FunctionCode(start, runs=[(start, subprogram.scope.number)])
            # gdb takes the second entry for the end of the prologue, so there must be one, whatever its line.
            self._place = None
            self._move_to(subprogram.place)
            self._place = None
        code = self.functions[name]
        if found := _MARK.match(line):
            mark = subprogram.marks[int(found[1])]
            if mark.scope != code.runs[-1][1]:
                code.runs.append((self._new_label(), mark.scope))
            self._move_to(mark.place)
        elif found := _DISTANCES.search(line):
            code.distances = found[0]
        elif _END_OF_FUNCTION.match(line):
            code.end = self._new_label()
        self._lines.append(line)
