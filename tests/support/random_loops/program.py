"""Writes the files of a program."""

import re
import shutil
from enum import Enum
from pathlib import Path
from random import Random

from random_kernels import program as other_program
from random_kernels.text import package, selection_by_kernel, subprogram_body

from random_loops.kernel import ARGUMENTS, PARAMETERS, work_subprograms

HARNESS = Path(__file__).resolve().parent / "harness"

USES_TYPES = ["with Data_Types; use Data_Types;", "with Interfaces; use Interfaces;"]
USES_EXCEPTIONS = ["with Ada.Exceptions; use Ada.Exceptions;"]

# As in Arguments.Optional_Array.
OPTIONAL_ARRAYS = ["Bytes", "Floats", "Far", "Ring", "Grid", "Cube"]

# The name in "Grid (I, J)" or "Grid'First".
INDEXED_OR_WITH_ATTRIBUTE = re.compile(r"(\w+)(?: \(|')")


class Build(Enum):
    """The option that the program is to be built with, besides --debug. As in Dispatch.Build_Kind."""

    SURVIVING = ("--survive-failures",)
    FATAL = ()
    UNCHECKED = ("--no-checks",)


def write_program(folder, seed, kernel_count, run_count, build, only=None):
    """A kernel and its runs depend on the seed and its number alone, so `only` gives those of the whole."""
    numbers = [only] if only else list(range(1, kernel_count + 1))
    may_handle = build is not Build.UNCHECKED
    works = {number: work_subprograms(number, Random(f"{seed} {number}"), may_handle) for number in numbers}
    work_lines = [line for lines in works.values() for line in lines]
    work_profiles = [f"procedure Work_{number} {PARAMETERS};" for number in numbers]

    kernel_profiles, kernel_lines = [], []
    for number in numbers:
        profile = f"procedure Kernel_{number} {PARAMETERS}"
        kernel_profiles.append(f"{profile} with CUDA_Global;")
        kernel_lines += subprogram_body(profile, [], [f"Work_{number} ({ARGUMENTS});"])

    files = {
        "kernels.ads": package(USES_TYPES, "package Kernels", work_profiles + kernel_profiles),
        "kernels.adb": package(USES_EXCEPTIONS, "package body Kernels", work_lines + kernel_lines),
    }
    judge = "Kernels"
    if build is Build.UNCHECKED:
        # The option takes the checks from the host too. So the host runs a copy that asks for them.
        judge = "Checked"
        files["checked.ads"] = package(USES_TYPES, "package Checked", work_profiles)
        files["checked.adb"] = package(
            ["pragma Unsuppress (All_Checks);"], "package body Checked", work_lines
        )
    files["dispatch.adb"] = _dispatch_body(works, judge, seed, run_count, build)

    shutil.copytree(HARNESS, folder, dirs_exist_ok=True)
    for name in ("mixing.ads", "mixing.adb"):
        shutil.copy(other_program.HARNESS / name, folder)
    for name, lines in files.items():
        (folder / name).write_text("\n".join([other_program.QUIET, *lines, ""]))
    return folder


def _arrays_named_in(lines):
    text = "\n".join(lines)
    named = INDEXED_OR_WITH_ATTRIBUTE.findall(text)
    choices = [f"{array} => {array in named}" for array in OPTIONAL_ARRAYS]
    return f"({', '.join(choices)})"


def _dispatch_body(works, judge, seed, run_count, build):
    """`works` has the lines of each kernel, by its number. The host runs those in the package `judge`."""
    numbers = list(works)
    arguments = ", ".join(f"Given.{name}" for name in ARGUMENTS.split(", "))

    choices_of_arrays, calls, launches = {}, {}, {}
    for number, work in works.items():
        choices_of_arrays[number] = f"return {_arrays_named_in(work)};"
        calls[number] = f"{judge}.Work_{number} ({arguments});"
        launches[number] = f"pragma CUDA_Execute (Kernels.Kernel_{number} ({arguments}), 1, 1);"

    lines = [
        f"function Build return Build_Kind is ({build.name.title()});",
        f"function Seed return Integer is ({seed});",
        f"function Runs_For_A_Kernel return Positive is ({run_count});",
        f"function First_Kernel return Positive is ({numbers[0]});",
        f"function Last_Kernel return Positive is ({numbers[-1]});",
        "",
        *selection_by_kernel("function Arrays_Of (Kernel : Positive) return Array_Choice", choices_of_arrays),
        *selection_by_kernel("procedure Call (Kernel : Positive; Given : Argument_Set)", calls),
        *selection_by_kernel("procedure Launch (Kernel : Positive; Given : Argument_Set)", launches),
    ]
    context = [f"with {unit};" for unit in sorted({judge, "Kernels"})]
    return package(context, "package body Dispatch", lines)
