"""Where the compiler finds a program's Ada: in folders by GNAT's own file names, or where gprbuild says."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

ADA_SUFFIXES = (".ads", ".adb")
KEPT_C_SUFFIX = ".kernels.cu"  # Of what --keep-c writes, which is no source though it lies among them.


def files_in(folders: tuple[Path, ...], suffixes: tuple[str, ...]) -> dict[str, Path]:
    """By name. Of two with one name, the first folder's counts."""
    paths = (path for folder in reversed(folders) if folder.is_dir() for path in sorted(folder.iterdir()))
    return {path.name: path for path in paths if path.suffix in suffixes and path.is_file()}


def cuda_c_files_in(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    files = files_in(folders, (".cu",))
    return tuple(path for name, path in files.items() if not name.endswith(KEPT_C_SUFFIX))


def unit_file(files: dict[str, Path], stem: str) -> Path | None:
    """The file to compile for a unit that has GNAT's own names: its body if it has one."""
    return files.get(f"{stem}.adb") or files.get(f"{stem}.ads")


@dataclass(frozen=True)
class Sources:
    folders: tuple[Path, ...] = ()
    # By the unit's name, and then %s for its spec or %b for its body. GNAT looks here first.
    mapping: dict[str, Path] = field(default_factory=dict)
    naming: str = ""  # The pragmas in which gprbuild has put the naming schemes.

    @cached_property
    def files(self) -> dict[str, Path]:
        """By name."""
        return files_in(self.folders, ADA_SUFFIXES) | {path.name: path for path in self.mapping.values()}

    def find(self, name: str) -> Path | None:
        """Any file that GNAT looks for among the sources, such as the definitions for its preprocessor."""
        if name in self.files:
            return self.files[name]
        return next((folder / name for folder in self.folders if (folder / name).exists()), None)

    def file_of(self, unit: str, usual_stem: str) -> Path | None:
        """The one to compile for a unit."""
        mapped = self.mapping.get(f"{unit}%b") or self.mapping.get(f"{unit}%s")
        return mapped or unit_file(self.files, usual_stem)

    def before(self, others: "Sources") -> "Sources":
        """These, and the others where these lack a unit."""
        mapping = others.mapping | self.mapping
        for key, path in self.mapping.items():
            body = key.replace("%s", "%b")
            if body not in self.mapping and others.mapping.get(key) != path:
                mapping.pop(body, None)  # It is the body of another spec.
        naming = self.naming if others.naming in self.naming else others.naming + self.naming
        return Sources(tuple(dict.fromkeys((*self.folders, *others.folders))), mapping, naming)

    @property
    def bindings(self) -> Path | None:
        """The folder `ada` of a snapshot, if the mapping has one that can launch kernels."""
        internal = self.mapping.get("cuda.internal%s")
        return internal.parent.parent if internal else None

    def without_bindings(self) -> "Sources":
        bindings = self.bindings
        mapping = {key: path for key, path in self.mapping.items() if path.parent.parent != bindings}
        return Sources(self.folders, mapping, self.naming)

    def to_json(self) -> dict[str, Any]:
        return {
            "folders": [str(folder) for folder in self.folders],
            "mapping": {key: str(path) for key, path in self.mapping.items()},
            "naming": self.naming,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            folders=tuple(map(Path, data["folders"])),
            mapping={key: Path(path) for key, path in data["mapping"].items()},
            naming=data["naming"],
        )
