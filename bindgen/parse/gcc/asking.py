"""Has gcc compile questions after the headers, one to a line, and tells which lines it objects to."""

import re
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from bindgen.parse.gcc.installed import Gcc
from bindgen.parse.inputs import Sources

_CLAIMS_FILE = "bindgen-claims"
_PRELUDE = """
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic error "-Wscalar-storage-order"
extern int bindgen_not_constant;
int bindgen_take(const volatile void *);
"""
_SWITCHES = ("-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret", "-fdiagnostics-color=never")
_ERROR = re.compile(r"^(?P<file>.+?):(?P<line>\d+):(\d+:)? (fatal )?error: (?P<message>.*)", re.MULTILINE)
IDENTIFIER = re.compile(r"[\w$]+")


class RejectedError(Exception):
    """gcc does not accept the headers themselves. The argument is its first error."""


class Rejection(NamedTuple):
    file: str
    line: int
    message: str


def rejection_by(gcc: Gcc, sources: Sources) -> Rejection | None:
    """gcc's first error in the headers."""
    done = gcc.run([*sources.gcc_arguments(), *_SWITCHES, "-fsyntax-only"], sources.main_text())
    if done.returncode == 0:
        return None
    if error := _ERROR.search(done.stderr):
        return Rejection(error["file"], int(error["line"]), error["message"])
    return Rejection(file="", line=0, message=done.stderr.strip())


class Listings(NamedTuple):
    """What gcc writes about the headers and the questions."""

    assembly: str
    in_go: str  # Each type and each external name as Go would declare it: gcc's one listing of them all.
    prototypes: str  # Each function, with its file.
    errors: dict[int, str]  # Of the lines that had to be left out, by their index.


class Asker:
    def __init__(self, gcc: Gcc, sources: Sources, macros: Collection[str]) -> None:
        self._gcc = gcc
        self._sources = sources
        self._macros = macros

    def errors(self, with_macros: list[str], without_macros: list[str]) -> dict[int, str]:
        """By the index of their line. Macros may hide types and fields."""
        _, errors = self._compile(with_macros, without_macros, ["-fsyntax-only"])
        return errors

    def listings(self, lines: list[str]) -> Listings:
        """gcc writes none after an error, so it is asked again without the lines that have one."""
        left_out: dict[int, str] = {}
        with tempfile.TemporaryDirectory(prefix="bindgen-") as folder:
            in_go, prototypes = Path(folder, "go"), Path(folder, "prototypes")
            switches = ["-S", "-o", "-", f"-fdump-go-spec={in_go}", "-aux-info", str(prototypes)]
            while True:
                kept = ["" if index in left_out else line for index, line in enumerate(lines)]
                assembly, errors = self._compile([], kept, switches)
                if not errors:
                    return Listings(assembly, _text_of(in_go), _text_of(prototypes), left_out)
                if errors.keys() <= left_out.keys():
                    raise RejectedError(next(iter(errors.values())))
                left_out = errors | left_out

    def assembly(self, lines: list[str]) -> tuple[str, dict[int, str]]:
        """And the errors, after which it is not whole."""
        return self._compile([], lines, ["-S", "-o", "-"])

    def _compile(
        self, with_macros: list[str], without_macros: list[str], switches: Sequence[str]
    ) -> tuple[str, dict[int, str]]:
        names = set(IDENTIFIER.findall(" ".join(without_macros)))
        source = [self._sources.main_text(), _PRELUDE, f'#line 1 "{_CLAIMS_FILE}"', *with_macros]
        source += [f"#undef {name}" for name in sorted(names) if name in self._macros]
        source += [f"#line {len(with_macros) + 1}", *without_macros]
        done = self._gcc.run(
            [*self._sources.gcc_arguments(), *_SWITCHES, *switches], "\n".join(source) + "\n"
        )

        errors: dict[int, str] = {}
        for error in _ERROR.finditer(done.stderr):
            index = int(error["line"]) - 1
            if error["file"] == _CLAIMS_FILE and index < len(with_macros) + len(without_macros):
                errors[index] = errors.get(index, "") + error["message"]
            elif not errors:
                raise RejectedError(error[0])
        if done.returncode != 0 and not errors:
            raise RejectedError(done.stderr.strip().partition("\n")[0])
        return done.stdout, errors


def _text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="surrogateescape")
