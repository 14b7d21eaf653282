"""The compilers for a snapshot's target, and compiling a probe that has one question to a line."""

import platform
import re
import shutil
import signal
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from subprocess import CompletedProcess
from typing import NamedTuple

from bindgen.support.errors import JobError
from bindgen.support.programs import need_program, run_program
from bindgen.verify.answers import Answers

PROBES = Path(__file__).parent / "probes"
# Only gcc's and GNAT's text tells which line has failed: "path/facts.c:12:5: error: message".
_ERROR = re.compile(
    r"^(?:.*/)?(?P<file>[^/:\n]+):(?P<line>\d+):\d+: (?:fatal )?error: (?P<message>.*)", re.MULTILINE
)
_ATTEMPTS = 4
_MOST_CHARACTERS_SHOWN = 3000
_NO_INCLUDE_PATHS = {"CPATH": "", "C_INCLUDE_PATH": "", "ADA_INCLUDE_PATH": "", "ADA_OBJECTS_PATH": ""}
# A probe does not reach the real library, so it links without it.
LINK_SWITCHES = ("-no-pie", "-Wl,--unresolved-symbols=ignore-all")
# A shared library keeps only what its file `exports` lists. The rest may need the real library.
ONLY_EXPORTS = ("-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections", "-Wl,--version-script=exports")
# The sections that list what runs at the start and the end of a program.
_CONSTRUCTOR_SECTIONS = (".preinit_array*", ".init_array*", ".fini_array*", ".ctors*", ".dtors*")

Command = Sequence[str | Path]


class Line(NamedTuple):
    """Of a probe's source."""

    text: str
    question: int | None = None  # The one that it answers.


@dataclass(frozen=True)
class Toolchain:
    target: str

    @property
    def is_native(self) -> bool:
        return self.target.startswith(platform.machine())

    def gcc(self) -> str:
        if self.is_native:
            return need_program("gcc", package="gcc")
        return need_program(f"{self.target}-gcc", package=f"gcc-{self.target}")

    def objcopy(self) -> str:
        return need_program("objcopy" if self.is_native else f"{self.target}-objcopy", package="binutils")

    def dropping_constructors(self, object_file: str) -> Command:
        """A header's constructors and destructors could do anything, such as call the real library."""
        return [self.objcopy(), *(f"--remove-section={name}" for name in _CONSTRUCTOR_SECTIONS), object_file]

    def gnatmake(self) -> str:
        if self.is_native:
            return need_program("gnatmake", package="gnat")
        version = run_program([self.gcc(), "-dumpversion"]).stdout.strip()
        major, _, _ = version.partition(".")
        name = f"{self.target}-gnatmake"
        return shutil.which(f"{name}-{major}") or need_program(name, package=f"gnat-{major}-{self.target}")

    def switch_for_extensions(self) -> str:
        """From GNAT 13 on, -gnatX allows only some of them."""
        version = re.search(r"\b(\d+)\.\d", run_program([self.gnatmake(), "--version"]).stdout)
        return "-gnatX" if version and int(version[1]) < 13 else "-gnatX0"

    def command_for(self, program: Path) -> Command:
        """Runs a program of the target."""
        if self.is_native:
            return [program]
        machine, _, _ = self.target.partition("-")
        emulator = need_program(f"qemu-{machine}", package="qemu-user")
        return [emulator, "-L", f"/usr/{self.target}", program]


def in_chunks(lines: list[Line], size: int) -> list[list[Line]]:
    """Each becomes a subprogram, since compilers are slow over a very long one."""
    return [lines[start : start + size] for start in range(0, len(lines), size)]


def with_clauses(units: Iterable[str]) -> list[Line]:
    return [Line(f"with {unit};") for unit in units]


def compile_probes(
    folder: Path, sources: dict[str, list[Line]], commands: Sequence[Command], failure_means: str
) -> Answers:
    """A line that does not compile is a wrong answer. It is taken out, so that the others get theirs.

    Returns those wrong answers.
    """
    rejected: Answers = {}
    for _ in range(_ATTEMPTS):
        for name, lines in sources.items():
            texts = ["" if line.question in rejected else line.text for line in lines]
            (folder / name).write_text("\n".join(texts) + "\n", errors="surrogateescape")
        errors = _errors_of_first_failure(commands, folder)
        if errors is None:
            return rejected
        newly_rejected = _rejected_by(errors, sources)
        if not newly_rejected:
            break
        rejected |= newly_rejected
    assert errors is not None
    raise JobError(f"{failure_means}:\n{errors.strip()[:_MOST_CHARACTERS_SHOWN]}")


def reason_for_failure(probe: CompletedProcess[str]) -> str:
    """Its last words. One that crashes may have none."""
    words = probe.stderr.strip()[-_MOST_CHARACTERS_SHOWN:]
    if words and probe.returncode > 0:
        return words
    return f"{words}\n{_ending_of(probe)}".strip()


def _ending_of(done: CompletedProcess[str]) -> str:
    if done.returncode < 0:
        return f"It was ended by signal {-done.returncode} ({signal.strsignal(-done.returncode)})."
    return f"It ended with status {done.returncode}, and gave no reason."


def _errors_of_first_failure(commands: Sequence[Command], folder: Path) -> str | None:
    for command in commands:
        done = run_program(command, cwd=folder, env=_NO_INCLUDE_PATHS, check=False)
        if done.returncode != 0:
            return done.stderr.strip() or f"{command[0]} has failed. {_ending_of(done)}"
    return None


def _rejected_by(errors: str, sources: dict[str, list[Line]]) -> Answers:
    """The first error in the line of each question."""
    rejected: Answers = {}
    for error in _ERROR.finditer(errors):
        if error["file"] not in sources:
            continue
        line = sources[error["file"]][int(error["line"]) - 1]
        if line.question is not None:
            rejected.setdefault(line.question, f"an error: {error['message']}")
    return rejected
