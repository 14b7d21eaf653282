"""Runs gprbuild with a driver of ours in the place of every project's tools."""

import os
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path
from subprocess import CompletedProcess

from bindgen.kernels.program import WORK_FOLDER
from bindgen.kernels.projects.roles import C_COMPILER_SWITCH
from bindgen.kernels.setup import render
from bindgen.kernels.steps import JOBS
from bindgen.kernels.toolchain.gnat import INSTALL_COMMAND
from bindgen.support.errors import InputError
from bindgen.support.programs import run_program
from bindgen.support.progress import progress


@dataclass(frozen=True)
class Gprbuild:
    switches: tuple[str, ...]  # Those of every run: the scenario, and where projects are.
    verbose: bool

    def run(
        self,
        project: Path,
        switches: list[str],
        *,
        script: str,
        scratch: Path,
        env: dict[str, str],
        executable_suffix: str = "",
    ) -> CompletedProcess[str]:
        """`script` is the driver's, for the shell. gprbuild takes a driver as one word, with no arguments."""
        if not shutil.which("gprbuild"):
            raise InputError(f"gprbuild is not installed. Install it with: {INSTALL_COMMAND}")
        driver = scratch / "driver"
        driver.write_bytes(os.fsencode(f"#!/bin/sh\n{script}\n"))
        driver.chmod(0o755)
        configuration = render(
            "projects/configuration.xml",
            driver=_string_literal(str(driver)),
            c_compiler_switch=C_COMPILER_SWITCH,
            executable_suffix=executable_suffix,
            work_folder=WORK_FOLDER,
        )
        (scratch / "bindgen.xml").write_text(configuration)
        command = ["gprbuild", "-p", f"-j{JOBS}", "-P", str(project), "--db", str(scratch)]
        command += [*self.switches, f"-XBINDGEN={driver}", *switches]
        if self.verbose:
            progress(shlex.join(command))
        return run_program(command, cwd=project.parent, env=env, check=False)


def _string_literal(text: str) -> str:
    """As a project file has it."""
    return '"' + text.replace('"', '""') + '"'


def relocation(tree: Path) -> list[str]:
    """Each folder of the build then has its usual absolute path under `tree`."""
    # With / as the root, gprbuild takes the folder above the one that is named.
    named = tree / "root"
    named.mkdir(parents=True, exist_ok=True)
    return [f"--relocate-build-tree={named}", "--root-dir=/"]
