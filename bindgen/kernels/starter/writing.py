"""Writes a project that bindgen, gprbuild and Alire build as it is."""

import os
import re
from pathlib import Path

from bindgen.kernels.program import ALIRE_MANIFEST, SIMULATED_SUFFIX, WORK_FOLDER
from bindgen.kernels.setup import render
from bindgen.kernels.toolchain.gnat import HERE
from bindgen.plan.names import ada_identifier
from bindgen.support.errors import InputError

BINDINGS_FOLDER = "cuda"
_EXECUTABLE = "main"
_IGNORED = (
    f"{WORK_FOLDER}/",
    "obj/",
    "/alire/",
    f"/{BINDINGS_FOLDER}/ada/lib/",
    "/cuda-*-libraries/",
    f"/{_EXECUTABLE}",
    f"/{_EXECUTABLE}{SIMULATED_SUFFIX}",
)
_CRATE_NAME = re.compile(r"[a-z][a-z0-9_]{2,63}")
# gprbuild's own words, and names that mean something else to it or to bindgen.
_NO_PROJECT_NAME = re.compile(r"project|extends|external(_as_list)?|aggregate|library|host|device|cuda_.*")


def check_room(folder: Path) -> None:
    for name in (*_files(folder, has_bindings=True), _EXECUTABLE, BINDINGS_FOLDER):
        if os.path.lexists(folder / name):
            raise InputError(f"{folder / name} exists already. Choose a new folder.")


def write_starter(folder: Path, has_bindings: bool) -> None:
    files = _files(folder, has_bindings)
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = "".join(f"{pattern}\n" for pattern in _IGNORED)
    try:
        (folder / "src").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}. Choose a writable folder.") from error


def _files(folder: Path, has_bindings: bool) -> dict[str, str]:
    crate = _crate_name(folder)
    bindings = f"{BINDINGS_FOLDER}/ada/" if has_bindings else ""
    sources = sorted((HERE / "starter/project").glob("*.ad?"))
    files = {f"src/{path.name}": path.read_text() for path in sources}
    files[f"{crate}.gpr"] = render("starter/project/project.gpr", project=crate.title(), bindings=bindings)
    files[ALIRE_MANIFEST] = render("starter/project/alire.toml", crate=crate)
    return files


def _crate_name(folder: Path) -> str:
    """The folder's, if both Alire and gprbuild take it."""
    words = re.findall(r"[a-z0-9]+", folder.resolve().name.lower())
    name = "_".join(words)
    is_legal_ada = ada_identifier(name).lower() == name
    if is_legal_ada and _CRATE_NAME.fullmatch(name) and not _NO_PROJECT_NAME.fullmatch(name):
        return name
    return "app"
