"""The shared libraries behind `--header`: those of `--library` and `--pkg-config`, or else the rules'."""

import os
from pathlib import Path
from typing import NamedTuple

from bindgen.model.declarations import Model
from bindgen.plan.context import Library, LinkFolder
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.library_files import file_names
from bindgen.snapshot.request import relative_unless_installed
from bindgen.toolkit import pkg_config


class _SharedLibrary(NamedTuple):
    files: tuple[str, ...]  # What Python tries.
    link: str  # The linker's switch.
    folder: str | None = None


def header_library(inputs: Inputs, model: Model, out: Path) -> Library:
    tables = list(inputs.rules.libraries.values())
    table = tables[0] if tables else {}
    flags = pkg_config.flags_of(inputs.request.pkg_config)

    names = dict.fromkeys([*inputs.request.library, *flags.libraries])
    shared = [_shared_library(name, flags.library_dirs, out) for name in names]
    if not shared and (files := file_names(table, model, major=None)):
        shared = [_SharedLibrary(files, link=f"-l:{files[0]}")]

    folders = [library.folder for library in shared if library.folder]
    folders += [relative_unless_installed(folder, out) for folder in flags.library_dirs]
    return Library(
        module="",
        package=table.get("package", "Api"),
        files=shared[0].files if shared else (),
        further_files=tuple(library.files for library in shared[1:]),
        links=(*flags.linker_switches, *(library.link for library in shared)),
        link_dirs=tuple(map(_link_folder, dict.fromkeys(folders))),
        settings=table,
    )


def _shared_library(given: str, library_dirs: list[Path], out: Path) -> _SharedLibrary:
    """`given` is a path, a file's name such as libz.so.1, or a name such as z or libz."""
    if "/" in given:
        path = relative_unless_installed(Path(given), out)
        folder, _, file_name = path.rpartition("/")
        return _SharedLibrary(files=(path,), link=f"-l:{file_name}", folder=folder)
    if ".so" in given:
        file_name = given
        link = f"-l:{given}"
    else:
        name = given.removeprefix("lib") or given
        file_name = f"lib{name}.so"
        link = f"-l{name}"
    # Which of the folders has it is found out at run time, so that the snapshot does not depend on that.
    in_folders = [relative_unless_installed(folder / file_name, out) for folder in library_dirs]
    return _SharedLibrary(files=(*in_folders, file_name), link=link)


def _link_folder(folder: str) -> LinkFolder:
    from_project_file = os.path.join("..", folder)
    return LinkFolder(variable="", default_root="", rest=from_project_file)
