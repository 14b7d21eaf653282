"""A crate's root project, and the environment in which Alire would have gprbuild build it."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from bindgen.kernels.program import ALIRE_MANIFEST
from bindgen.support.errors import InputError
from bindgen.support.programs import run_program
from bindgen.support.toml_files import TomlFile

_WRITE_ENVIRONMENT = "import json, os, sys; json.dump(dict(os.environ), open(sys.argv[1], 'w'))"
# A manifest with no other key means nothing to the build, and needs no Alire.
_DESCRIBING_KEYS = {
    "name",
    "description",
    "long-description",
    "version",
    "authors",
    "maintainers",
    "maintainers-logins",
    "licenses",
    "website",
    "tags",
    "notes",
    "executables",
    "project-files",
    "configuration",
}


def enter_crate(folder: Path) -> Path:
    """Returns the root project. From then on, this process has the crate's toolchain and dependencies."""
    path = folder / ALIRE_MANIFEST
    crate = TomlFile(path, str(path)).data
    if _needs_alire(crate):
        os.environ.update(_environment(folder))
    project = _root_project(crate, folder)
    if not project or not project.is_file():
        raise InputError(
            f"{path} does not name one project file that exists. Name the one to build: "
            "alr exec -- bindgen build NAME.gpr"
        )
    return project.resolve()


def _root_project(crate: dict[str, Any], folder: Path) -> Path | None:
    """None unless the crate has exactly one."""
    default = f"{crate.get('name')}.gpr"
    files = crate.get("project-files", [default])
    if not isinstance(files, list) or len(files) != 1:
        return None
    return folder / str(files[0])


def _needs_alire(crate: dict[str, Any]) -> bool:
    """Unless that is disabled, Alire writes a project of the crate's configuration."""
    has_configuration = crate.get("configuration") != {"disabled": True}
    return has_configuration or not _DESCRIBING_KEYS.issuperset(crate)


def _environment(folder: Path) -> dict[str, str]:
    if not shutil.which("alr"):
        raise InputError(
            f"{folder} is a crate, and alr is not installed. Install it with: sudo apt-get install alire. "
            "Or name the project file."
        )
    # With this switch gprbuild does nothing. Alire still fetches, configures and runs the crate's actions.
    run_program(["alr", "--non-interactive", "build", "--", "--version"], cwd=folder)
    with tempfile.NamedTemporaryFile() as file:
        command = [sys.executable, "-I", "-c", _WRITE_ENVIRONMENT, file.name]
        run_program(["alr", "--non-interactive", "exec", "--", *command], cwd=folder)
        environment: dict[str, str] = json.load(file)
    del environment["LC_ALL"]  # It is ours, and the user's program must not get it.
    return environment
