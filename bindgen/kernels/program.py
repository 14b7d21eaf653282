"""What PATH names: sources in a folder, or a project for gprbuild."""

import re
from dataclasses import dataclass
from pathlib import Path

from bindgen.kernels.sources import ADA_SUFFIXES, cuda_c_files_in, files_in
from bindgen.support.errors import InputError

WORK_FOLDER = ".bindgen"
HOST_PROJECT = "host.gpr"
DEVICE_PROJECT = "device.gpr"
ALIRE_MANIFEST = "alire.toml"
SIMULATED_SUFFIX = "-simulated"  # Of an executable.
_CURE = "Name a main unit, such as main.adb, a project file, or a folder."


@dataclass(frozen=True)
class PlainSources:
    """Ada with GNAT's own file names, and no project."""

    folder: Path
    source_dirs: tuple[Path, ...]
    named: Path | None  # The file that PATH names.

    @property
    def name(self) -> str:
        """Of the build's folder, and of the Python module if there is no main unit."""
        if self.named:
            return self.named.stem.replace("-", "_")
        if "main.adb" in files_in(self.source_dirs, ADA_SUFFIXES):
            return "main"
        return module_name(self.folder.name)


@dataclass(frozen=True)
class Project:
    file: Path | None  # None if Alire's manifest names it.
    folder: Path


def module_name(name: str) -> str:
    return re.sub(r"\W", "_", name)


def find(given: Path) -> PlainSources | Project:
    path = given.resolve()
    if not path.exists():
        raise InputError(f"{given} does not exist. {_CURE}")
    if path.is_dir():
        return _in_folder(path)
    if path.name == ALIRE_MANIFEST:
        return Project(file=None, folder=path.parent)
    if path.name == DEVICE_PROJECT and path.with_name(HOST_PROJECT).is_file():
        return Project(path.with_name(HOST_PROJECT), path.parent)
    if path.suffix == ".gpr":
        return Project(path, path.parent)
    if path.suffix not in (*ADA_SUFFIXES, ".cu"):
        raise InputError(f"{given} is no Ada file. {_CURE}")
    return PlainSources(path.parent, source_dirs=(path.parent,), named=path)


def _in_folder(folder: Path) -> PlainSources | Project:
    projects = files_in((folder,), (".gpr",))
    if HOST_PROJECT in projects:
        return Project(projects[HOST_PROJECT], folder)
    if (folder / ALIRE_MANIFEST).is_file():
        return Project(file=None, folder=folder)
    if "default.gpr" in projects:
        return Project(projects["default.gpr"], folder)
    if len(projects) > 1:
        raise InputError(f"{folder} has several projects: {', '.join(projects)}. Name the one to build.")
    if projects:
        (only_project,) = projects.values()
        return Project(only_project, folder)
    under_src = [path for path in sorted(folder.glob("src/**/")) if path.is_dir()]
    folders = (folder, *under_src)
    if not files_in(folders, ADA_SUFFIXES) and not cuda_c_files_in(folders):
        raise InputError(f"{folder} holds no Ada sources. To start a project, run: bindgen new {folder}")
    return PlainSources(folder, source_dirs=folders, named=None)
