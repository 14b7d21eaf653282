"""The installed GNAT, its parts, and the switches and sources that differ between its versions."""

import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.steps import short_hash
from bindgen.support.freshness import identity
from bindgen.system import need_program, run_program

HERE = Path(__file__).parents[1]
OLDEST = 12


@dataclass(frozen=True)
class Part:
    name: str
    package: str
    path: Path | None


@dataclass(frozen=True)
class Gnat:
    major: int
    gnatmake: Path

    @classmethod
    def installed(cls) -> "Gnat":
        gnatmake = Path(need_program("gnatmake", "gnat"))
        version = re.search(r"(\d+)\.\d+", run_program([gnatmake, "--version"]).stdout)
        if not version or int(version[1]) < OLDEST:
            raise InputError(f"{gnatmake} is older than GNAT {OLDEST}. Install gnat-{OLDEST} or a later one.")
        return cls(int(version[1]), gnatmake)

    def _program(self, name: str) -> Path | None:
        found = shutil.which(f"{name}-{self.major}") or shutil.which(name)
        return Path(found) if found else None

    @cached_property
    def gcc(self) -> Path:
        return self._program("gcc") or Path(need_program("gcc", "gcc"))

    @cached_property
    def home(self) -> Path:
        """The compiler's own folder, with adainclude, adalib and plugin."""
        return Path(run_program([self.gcc, "-print-libgcc-file-name"]).stdout.strip()).parent

    @property
    def runtime_sources(self) -> Path:
        return self.home / "adainclude"

    @property
    def runtime_library(self) -> Path:
        return self.home / "adalib"

    @cached_property
    def parts(self) -> dict[str, Part]:
        headers = self.home / "plugin/include"
        return {
            "g++": Part("g++", "g++", self._program("g++")),
            "plugin": Part(
                "GCC's plugin headers",
                f"gcc-{self.major}-plugin-dev",
                headers if (headers / "gcc-plugin.h").is_file() else None,
            ),
        }

    def need(self, key: str) -> Path:
        part = self.parts[key]
        if not part.path:
            raise InputError(f"{part.name} is missing. Install it with: sudo apt-get install {part.package}")
        return part.path

    @cached_property
    def fingerprint(self) -> str:
        return short_hash(self.major, identity(str(self.gcc)), identity(str(self.gnatmake)))

    # The differences between versions.

    @property
    def extensions_switch(self) -> str:
        """What allows storage models."""
        return "-gnatX" if self.major < 13 else "-gnatX0"

    @property
    def device_overrides(self) -> list[Path]:
        """GNAT 12 ignores a model's copy procedures. Later ones would call them in kernels too."""
        return [] if self.major < 13 else [HERE / "device/runtime/native_models"]
