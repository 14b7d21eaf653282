"""What PATH names: a main unit, a folder of kernels, or a project with host.gpr."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from bindgen.errors import InputError
from bindgen.system import decode

WORK_FOLDER = ".bindgen"
ADA_SUFFIXES = (".ads", ".adb")
KEPT_C_SUFFIX = ".kernels.cu"  # Of what --keep-c writes, which is no source though it lies among them.
_COMMENT = re.compile(r"--.*")
_PROCEDURE_UNIT = re.compile(
    r"\s*(?:(?:limited\s+|private\s+)*(?:with|use|pragma)\b[^;]*;\s*)*procedure\s+[\w.]+\s+(?:is|with)\b",
    re.I,
)


def code_of(path: Path) -> str:
    return _COMMENT.sub("", decode(path.read_bytes()))


@dataclass(frozen=True)
class Program:
    folder: Path
    name: str
    main: Path | None  # None for kernels alone, and in a project, whose file names it.
    source_dirs: tuple[Path, ...]
    host_project: Path | None = None
    device_dirs: tuple[Path, ...] = ()  # Searched first for the device.
    roots: tuple[Path, ...] = ()  # With no main: the units to compile.

    @property
    def has_main(self) -> bool:
        return bool(self.main or self.host_project)

    @cached_property
    def sources(self) -> dict[str, Path]:
        """The Ada files by name. Of two with one name, the first folder's counts."""
        return files_in(self.source_dirs, ADA_SUFFIXES)

    @cached_property
    def device_sources(self) -> dict[str, Path]:
        return self.sources | files_in(self.device_dirs, ADA_SUFFIXES)

    @cached_property
    def cuda_c_files(self) -> list[Path]:
        files = files_in((*self.device_dirs, *self.source_dirs), (".cu",))
        return [path for name, path in files.items() if not name.endswith(KEPT_C_SUFFIX)]


def files_in(folders: tuple[Path, ...], suffixes: tuple[str, ...]) -> dict[str, Path]:
    paths = (path for folder in reversed(folders) if folder.is_dir() for path in sorted(folder.iterdir()))
    return {path.name: path for path in paths if path.suffix in suffixes}


def unit_file(sources: dict[str, Path], stem: str) -> Path | None:
    """The file to compile for a unit: its body if it has one."""
    return sources.get(f"{stem}.adb") or sources.get(f"{stem}.ads")


def find(given: Path) -> Program:
    path = given.resolve()
    if not path.exists():
        raise InputError(f"{given} does not exist. Name a main unit, such as main.adb, or a project folder.")
    if path.suffix == ".gpr":
        path = path.parent
    if path.is_dir():
        return _in_folder(path)
    if path.suffix not in (*ADA_SUFFIXES, ".cu"):
        raise InputError(f"{given} is no Ada file. Name a main unit, such as main.adb, or a project folder.")
    if _is_main(path):
        return Program(path.parent, path.stem, path, (path.parent,))
    root = unit_file(files_in((path.parent,), ADA_SUFFIXES), path.stem)
    return Program(
        path.parent, path.stem.replace("-", "_"), None, (path.parent,), roots=(root,) if root else ()
    )


def _is_main(path: Path) -> bool:
    return path.suffix == ".adb" and bool(_PROCEDURE_UNIT.match(code_of(path)))


def _in_folder(folder: Path) -> Program:
    if (host := folder / "host.gpr").is_file():
        main = re.search(r'for\s+Main\s+use\s*\(\s*"([^"]+)"', code_of(host), re.I)
        if not main:
            raise InputError(f'{host} names no main unit. Add: for Main use ("main.adb");')
        device = folder / "device.gpr"
        device_dirs = _source_dirs(device) if device.is_file() else ()
        return Program(folder, Path(main[1]).stem, None, _source_dirs(host), host, device_dirs)
    folders = (folder, *(path for path in sorted(folder.glob("src/**/")) if path.is_dir()))
    sources = files_in(folders, ADA_SUFFIXES)
    mains = [path for name, path in sources.items() if _is_main(path) and f"{name[:-1]}s" not in sources]
    if len(mains) > 1 and "main.adb" not in sources:
        names = ", ".join(path.name for path in mains)
        raise InputError(f"{folder} has several main units: {names}. Name the one to build.")
    if mains:
        main_unit = sources.get("main.adb", mains[0])
        return Program(folder, main_unit.stem, main_unit, folders)
    roots = tuple(unit_file(sources, path.stem) or path for path in sources.values() if path.suffix == ".ads")
    if not roots and not files_in(folders, (".cu",)):
        raise InputError(f"{folder} holds no Ada sources. To start a project, run: bindgen new {folder}")
    return Program(folder, re.sub(r"\W", "_", folder.name), None, folders, roots=roots)


def _source_dirs(project: Path) -> tuple[Path, ...]:
    """Read from the text, since gprbuild cannot load a project whose target is "cuda"."""
    clause = re.search(r"for\s+Source_Dirs\s+use([^;]*);", code_of(project), re.I)
    if clause and re.sub(r'"[^"]*"|[\s(),]', "", clause[1]):
        raise InputError(f"{project}: bindgen reads Source_Dirs only as a list of strings. Write them out.")
    folders: list[Path] = []
    for name in re.findall(r'"([^"]*)"', clause[1]) if clause else ["."]:
        base = (project.parent / name.removesuffix("**")).resolve()
        found = sorted(base.glob("**/")) if name.endswith("**") else [base]
        folders += (folder for folder in found if WORK_FOLDER not in folder.parts[len(base.parts) :])
    return tuple(folders)
