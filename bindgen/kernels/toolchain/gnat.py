"""The installed GNAT, its parts, and the switches and sources that differ between its versions.

gprbuild's drivers ask for it once for each unit. So it imports little, and runs a program only when it must.
"""

import os
import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.support.errors import InputError
from bindgen.support.freshness import identity
from bindgen.support.hashes import sha256
from bindgen.support.programs import run_program

HERE = Path(__file__).parents[1]  # The folder bindgen/kernels.
OLDEST = 12
INSTALL_COMMAND = "bindgen doctor --install"
PLUGIN_HEADERS = "GCC's plugin headers"
_FINGERPRINT_DIGITS = 12
_MAJOR_IN_NAME = re.compile(r"-(?P<major>\d+)$")  # x86_64-linux-gnu-gcc-12
_MAJOR_OF_GNAT_TOOL = re.compile(r"(?P<major>\d+)\.\d+")  # GNATMAKE 12.2.0
_MAJOR_OF_GCC = re.compile(r"(?P<major>\d+)")  # 12, or 12.2.0


@dataclass(frozen=True)
class Part:
    """A program or some headers that a build needs."""

    name: str
    package: str | None  # Of apt. None where apt has nothing that fits.
    path: Path | None  # None if it is missing.
    # Sentences on a missing part: what was found in its place, or how to get it without apt.
    remark: str = ""


def major_of(program: Path) -> int | None:
    """Of gcc, g++ or one of GNAT's tools. Debian has it in the file's name, which saves running it."""
    if in_name := _MAJOR_IN_NAME.search(program.resolve().name):
        return int(in_name["major"])
    if "gnat" in program.name:
        return _major_said_by([program, "--version"], _MAJOR_OF_GNAT_TOOL)
    return _major_said_by([program, "-dumpversion"], _MAJOR_OF_GCC)


def _major_said_by(command: list[object], pattern: re.Pattern[str]) -> int | None:
    try:
        output = run_program(command, check=False).stdout
    except OSError:
        return None
    found = pattern.search(output)
    return int(found["major"]) if found else None


def is_from_apt(program: Path) -> bool:
    """Else it is of a toolchain of its own, such as Alire's, or of another kind of system."""
    return program.resolve().with_name("apt-get").exists()


def _numbered_gnatmakes() -> dict[int, Path]:
    """Such as gnatmake-14, the first of each version on PATH."""
    found: dict[int, Path] = {}
    for folder in os.get_exec_path():
        for path in Path(folder).absolute().glob("gnatmake-*"):
            number = path.name.removeprefix("gnatmake-")
            if number.isdecimal() and shutil.which(path):
                found.setdefault(int(number), path)
    return found


@dataclass(frozen=True)
class Gnat:
    major: int
    gnatmake: Path

    @classmethod
    def installed(cls) -> "Gnat":
        """That of `gnatmake` on PATH. If there is none or it is too old, that of the newest `gnatmake-N`."""
        plain = shutil.which("gnatmake")
        if plain:
            major = major_of(Path(plain))
            if major is not None and major >= OLDEST:
                return cls(major, Path(plain).absolute())
        numbered = _numbered_gnatmakes()
        newest = max(numbered, default=0)
        if newest >= OLDEST:
            return cls(newest, numbered[newest])
        if plain:
            raise InputError(
                f"{plain} is older than GNAT {OLDEST}. Install a later one with: {INSTALL_COMMAND}"
            )
        raise InputError(
            f"GNAT is not installed. Install it with: {INSTALL_COMMAND}\n"
            f"That is sudo apt-get install gnat, or a gnat-N from {OLDEST} on, and what else kernels need."
        )

    @property
    def is_from_apt(self) -> bool:
        return is_from_apt(self.gnatmake)

    def _candidates(self, name: str) -> Iterator[Path]:
        """Beside the real gnatmake, then beside the link to it, then on PATH."""
        numbered = f"{name}-{self.major}"
        places: list[Path | str] = []
        for gnatmake in (self.gnatmake.resolve(), self.gnatmake):
            places.append(gnatmake.with_name(numbered))
            if "gnatmake" in gnatmake.name:  # Such as x86_64-linux-gnu-gnatmake-12.
                places.append(gnatmake.with_name(gnatmake.name.replace("gnatmake", name)))
            places.append(gnatmake.with_name(name))
        for place in dict.fromkeys([*places, numbered, name]):
            if found := shutil.which(place):
                yield Path(found).absolute()

    def _program(self, name: str, package: str) -> Part:
        """One of another version will not do: it has another front end, or cannot build GNAT's plugin."""
        remarks: list[str] = []
        for candidate in self._candidates(name):
            major = major_of(candidate)
            if major == self.major:
                return self._part(name, package, path=candidate)
            if not remarks:
                remarks.append(f"{candidate} is of version {major or 'unknown'}, and GNAT of {self.major}.")
        if not self.is_from_apt:
            remarks.append(self._cure_without_apt(self.gnatmake.resolve().parent))
        return self._part(name, package, path=None, remark=" ".join(remarks))

    def _plugin_headers(self) -> Part:
        package = f"gcc-{self.major}-plugin-dev"
        if not self._gcc_part.path:
            return self._part(PLUGIN_HEADERS, package, path=None)
        headers = self.home / "plugin/include"
        if (headers / "gcc-plugin.h").is_file():
            return self._part(PLUGIN_HEADERS, package, path=headers)
        if self.is_from_apt:
            return self._part(PLUGIN_HEADERS, package, path=None)
        origin = "They come with a GCC that is configured with --enable-plugin."
        cure = self._cure_without_apt(headers)
        return self._part(PLUGIN_HEADERS, package, path=None, remark=f"{origin} {cure}")

    def _part(self, name: str, package: str, path: Path | None, remark: str = "") -> Part:
        fitting_package = package if self.is_from_apt else None
        return Part(name=name, package=fitting_package, path=path, remark=remark)

    def _cure_without_apt(self, place: Path) -> str:
        return (
            f"{self.gnatmake} is not apt's, so apt cannot complete it. Get what belongs in {place} from "
            "where that GNAT came from, or put another first on PATH (in Alire: alr toolchain --select)."
        )

    @cached_property
    def _gcc_part(self) -> Part:
        return self._program("gcc", package=f"gcc-{self.major}")

    @cached_property
    def _gnatbind_part(self) -> Part:
        return self._program("gnatbind", package=f"gnat-{self.major}")

    @property
    def gcc(self) -> Path:
        return _path_of(self._gcc_part)

    @property
    def gnatbind(self) -> Path:
        return _path_of(self._gnatbind_part)

    @cached_property
    def home(self) -> Path:
        """The compiler's own folder, with adainclude, adalib and plugin."""
        libgcc = run_program([self.gcc, "-print-libgcc-file-name"]).stdout.strip()
        return Path(libgcc).parent

    @property
    def runtime_sources(self) -> Path:
        return self.home / "adainclude"

    @property
    def runtime_library(self) -> Path:
        return self.home / "adalib"

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {
            "gnatbind": self._gnatbind_part,
            "gcc": self._gcc_part,
            "g++": self._program("g++", package=f"g++-{self.major}"),
            "plugin": self._plugin_headers(),
        }

    def need(self, key: str) -> Path:
        """The path of one of `parts`. If it is missing, the error says how to get it."""
        return _path_of(self.parts[key])

    @cached_property
    def fingerprint(self) -> str:
        """It changes when the compiler is replaced."""
        facts = (self.major, identity(self.gcc), identity(self.gnatmake))
        return sha256(ascii(facts).encode())[:_FINGERPRINT_DIGITS]

    # The differences between versions.

    @property
    def extensions_switch(self) -> str:
        """What allows storage models."""
        return "-gnatX" if self.major < 13 else "-gnatX0"

    @property
    def device_overrides(self) -> list[Path]:
        """GNAT 12 ignores a model's copy procedures. Later ones would call them in kernels too."""
        if self.major < 13:
            return []
        return [HERE / "device/runtime/native_models"]


def _path_of(part: Part) -> Path:
    if part.path:
        return part.path
    sentences = [f"GNAT lacks {part.name}."]
    if part.remark:
        sentences.append(part.remark)
    if part.package:
        sentences.append(f"Run {INSTALL_COMMAND}, or: sudo apt-get install {part.package}")
    raise InputError(" ".join(sentences))
