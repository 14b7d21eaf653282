"""Builds a program of the bundle with one of the GNATs, and judges it as run_bundle.py would on a GPU."""

import os
import sys

import run_bundle
from helpers import BINDGEN_BY_GNAT, ROOT_BY_GNAT, run


def _build(program, compiler, folder, *switches):
    run(
        *BINDGEN_BY_GNAT[compiler],
        "build",
        program.sources,
        *program.switches,
        "--build-dir",
        folder,
        *switches,
    )


def build_for_gpu(program, compiler, folder):
    _build(program, compiler, folder, "-o", folder / "for_gpu", "--arch", "sm_90")


def problems_in_simulator(program, compiler, folder):
    _build(program, compiler, folder, "-o", folder / "simulated", "--simulate")
    command = [*ROOT_BY_GNAT[compiler], folder / "simulated"]
    return run_bundle.problems_of(program.name, command, env=os.environ | {"PYTHON": sys.executable})
