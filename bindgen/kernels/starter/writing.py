"""Writes a project that builds and runs as it is."""

import os
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.program import WORK_FOLDER
from bindgen.kernels.toolchain.gnat import HERE


def write_starter(folder: Path) -> None:
    files = {
        f"src/{path.name}": path.read_text() for path in sorted((HERE / "starter/project").glob("*.ad?"))
    }
    if taken := [name for name in (*files, "main") if os.path.lexists(folder / name)]:
        raise InputError(f"{folder / taken[0]} exists already. Choose a new folder.")
    if not os.path.lexists(folder / ".gitignore"):
        files[".gitignore"] = f"/{WORK_FOLDER}/\n/main\n/main-simulated\n"
    try:
        (folder / "src").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text)
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}. Choose a writable folder.") from error
