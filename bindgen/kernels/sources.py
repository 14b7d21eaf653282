"""Where the compiler finds a program's Ada: in folders by GNAT's own file names, or where gprbuild says."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

ADA_SUFFIXES = (".ads", ".adb")
KEPT_C_SUFFIX = ".kernels.cu"  # Of what --keep-c writes, which is no source though it lies among them.


def files_in(folders: tuple[Path, ...], suffixes: tuple[str, ...]) -> dict[str, Path]:
    """By name. Of two with one name, the first folder's counts."""
    files = {}
    for folder in reversed(folders):
        if not folder.is_dir():
            continue
        for path in sorted(folder.iterdir()):
            if path.suffix in suffixes and path.is_file():
                files[path.name] = path
    return files


def cuda_c_files_in(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    files = files_in(folders, (".cu",))
    return tuple(path for name, path in files.items() if not name.endswith(KEPT_C_SUFFIX))


def unit_file(files: dict[str, Path], stem: str) -> Path | None:
    """The file to compile for a unit that has GNAT's own names: its body if it has one."""
    return files.get(f"{stem}.adb") or files.get(f"{stem}.ads")


def spec_key(unit: str) -> str:
    """How GNAT's mapping of units to files names a unit's spec."""
    return f"{unit}%s"


def body_key(unit: str) -> str:
    return f"{unit}%b"


@dataclass(frozen=True)
class Sources:
    folders: tuple[Path, ...] = ()
    # By spec_key or body_key. GNAT looks here first.
    mapping: dict[str, Path] = field(default_factory=dict)
    naming: str = ""  # The pragmas in which gprbuild has put the naming schemes.

    @cached_property
    def files(self) -> dict[str, Path]:
        """By name."""
        mapped = {path.name: path for path in self.mapping.values()}
        return files_in(self.folders, ADA_SUFFIXES) | mapped

    def find(self, name: str) -> Path | None:
        """Any file that GNAT looks for among the sources, such as the definitions for its preprocessor."""
        if name in self.files:
            return self.files[name]
        for folder in self.folders:
            if (folder / name).exists():
                return folder / name
        return None

    def file_of(self, unit: str, usual_stem: str) -> Path | None:
        """The one to compile for a unit."""
        mapped = self.mapping.get(body_key(unit)) or self.mapping.get(spec_key(unit))
        return mapped or unit_file(self.files, usual_stem)

    def before(self, others: "Sources") -> "Sources":
        """These, and the others where these lack a unit."""
        mapping = others.mapping | self.mapping
        for key, path in self.mapping.items():
            unit, _, _ = key.rpartition("%")
            replaces_spec = key == spec_key(unit) and others.mapping.get(key) != path
            if replaces_spec and body_key(unit) not in self.mapping:
                mapping.pop(body_key(unit), None)  # It is the body of another spec.
        naming = self.naming
        if others.naming not in naming:
            naming = others.naming + naming
        folders = tuple(dict.fromkeys(self.folders + others.folders))
        return Sources(folders, mapping, naming)

    @property
    def bindings(self) -> Path | None:
        """The folder `ada` of a snapshot, if the mapping has one that can launch kernels."""
        internal = self.mapping.get(spec_key("cuda.internal"))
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
