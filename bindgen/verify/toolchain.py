"""The compilers for a snapshot's target, and compiling a probe that has one question to a line."""

import platform
import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from bindgen.support.errors import JobError
from bindgen.support.programs import need_program, run_program

Answers = dict[int, str]
Line = tuple[int | None, str]  # The question that it answers, and its text.
_ERROR = re.compile(r"^(?:.*/)?([^/:\n]+):(\d+):\d+: (?:fatal )?error: (.*)", re.MULTILINE)
_SYMBOL = re.compile(r"^bindgen_symbol_(\d+):\s+\.(?:quad|xword)\s+(\S+)", re.MULTILINE)
_ATTEMPTS = 4
_NO_INCLUDE_PATHS = {"CPATH": "", "C_INCLUDE_PATH": "", "ADA_INCLUDE_PATH": "", "ADA_OBJECTS_PATH": ""}


@dataclass(frozen=True)
class Toolchain:
    target: str

    @property
    def is_native(self) -> bool:
        return self.target.startswith(platform.machine())

    def gcc(self) -> str:
        return (
            need_program("gcc", "gcc")
            if self.is_native
            else need_program(f"{self.target}-gcc", f"gcc-{self.target}")
        )

    def gnatmake(self) -> str:
        if self.is_native:
            return need_program("gnatmake", "gnat")
        major = run_program([self.gcc(), "-dumpversion"]).stdout.strip().partition(".")[0]
        name = f"{self.target}-gnatmake"
        return shutil.which(f"{name}-{major}") or need_program(name, f"gnat-{major}-{self.target}")

    def answers_of(self, program: Path) -> Answers:
        machine = self.target.partition("-")[0]
        emulator = (
            []
            if self.is_native
            else [need_program(f"qemu-{machine}", "qemu-user"), "-L", f"/usr/{self.target}"]
        )
        return parse_answers(run_program([*emulator, program]).stdout)


def parse_answers(output: str) -> Answers:
    return {
        int(number): text.strip()
        for number, _, text in (line.strip().partition(" ") for line in output.splitlines())
    }


def symbols_in(assembly: Path) -> Answers:
    return {int(number): symbol for number, symbol in _SYMBOL.findall(assembly.read_text(errors="replace"))}


def compile_probes(
    folder: Path,
    sources: dict[str, list[Line]],
    commands: Sequence[Sequence[str | Path]],
    fail: Callable[[str], str],
) -> Answers:
    """A line that does not compile is a wrong answer. It is taken out, so that the others get theirs."""
    rejected: Answers = {}
    for _ in range(_ATTEMPTS):
        for name, lines in sources.items():
            text = "\n".join("" if number in rejected else line for number, line in lines) + "\n"
            (folder / name).write_text(text, errors="surrogateescape")
        results = (
            run_program(command, cwd=folder, env=_NO_INCLUDE_PATHS, check=False) for command in commands
        )
        failure = next((result for result in results if result.returncode), None)
        if not failure:
            return rejected
        found = {
            number: f"an error: {message}"
            for name, line, message in reversed(_ERROR.findall(failure.stderr))
            if name in sources and (number := sources[name][int(line) - 1][0]) is not None
        }
        if not found:
            break
        rejected |= found
    raise JobError(fail(failure.stderr.strip()[:3000] if failure else ""))
