"""Writes the files of a program."""

import shutil
from pathlib import Path
from random import Random

from random_kernels import failing_checks, type_functions
from random_kernels.ada_types import Floating
from random_kernels.kernel import ARGUMENTS, PARAMETERS, work_procedure
from random_kernels.random_types import ProgramTypes
from random_kernels.text import package, selection_by_kernel, subprogram_body

HARNESS = Path(__file__).resolve().parent / "harness"

# GNAT rightly warns of much in random code.
QUIET = "pragma Warnings (Off);"
USES_MIXING = ["with Interfaces; use Interfaces;", "with Mixing; use Mixing;"]
USES_DATA_TYPES = ["with Data_Types; use Data_Types;", *USES_MIXING]


def write_program(folder, seed, kernel_count, checks_may_fail, only=None):
    """A kernel depends on the seed and its number alone, so `only` gives the same one as the whole has."""
    types = ProgramTypes(Random(seed))
    numbers = [only] if only else list(range(1, kernel_count + 1))
    files = {
        "data_types.ads": _data_types_spec(types),
        "data_types.adb": _data_types_body(types),
        "kernels.ads": _kernels_spec(numbers),
        "kernels.adb": _kernels_body(types, seed, numbers, checks_may_fail),
        "dispatch.adb": _dispatch_body(numbers),
    }
    shutil.copytree(HARNESS, folder, dirs_exist_ok=True)
    for name, lines in files.items():
        (folder / name).write_text("\n".join([QUIET, *lines, ""]))
    return folder


def _data_types_spec(types):
    lines = list(types.declarations)
    for name in ("State", "Vector", "Matrix", "Word"):
        lines.append(f"type {name}_Access is access {name} with Storage_Pool => CUDA.Storage_Pools.Managed;")
    lines.append("")
    for each in types.scalars + types.composites:
        lines += [f"{type_functions.make_profile(each)};", f"{type_functions.digest_profile(each)};"]
    for each in types.of_class(Floating):
        lines.append(f"{type_functions.tame_profile(each)};")
    lines.append(f"{type_functions.make_profile(types.state)};")
    for array in (types.vector, types.matrix):
        element = array.element.name
        lines.append(
            f"function Make_{array.name}_Element (Seed : Word) return {element} renames Make_{element};"
        )
    return package(["with CUDA.Storage_Pools;", *USES_MIXING, "with System;"], "package Data_Types", lines)


def _data_types_body(types):
    lines = []
    for each in types.scalars + types.composites:
        lines += type_functions.make_body(each) + type_functions.digest_body(each)
    for each in types.of_class(Floating):
        lines += type_functions.tame_body(each)
    lines += type_functions.make_body(types.state)
    return package([], "package body Data_Types", lines)


def _kernels_spec(numbers):
    lines = []
    for number in numbers:
        lines.append(f"procedure Work_{number} {PARAMETERS};")
        lines.append(f"procedure Kernel_{number} {PARAMETERS} with CUDA_Global;")
    return package(USES_DATA_TYPES, "package Kernels", lines)


def _failing_check_of(number):
    """Every second kernel has one, and the kinds take turns."""
    if number % 2 == 1:
        return None
    turn = number // 2 - 1
    return failing_checks.SHAPES[turn % len(failing_checks.SHAPES)]


def _kernels_body(types, seed, numbers, checks_may_fail):
    lines = []
    for number in numbers:
        failing_check = _failing_check_of(number) if checks_may_fail else None
        lines += work_procedure(f"Work_{number}", Random(f"{seed} {number}"), types, failing_check)
        lines += subprogram_body(
            f"procedure Kernel_{number} {PARAMETERS}", [], [f"Work_{number} {ARGUMENTS};"]
        )
    return package([], "package body Kernels", lines)


def _dispatch_body(numbers):
    parameters = f"(Kernel : Positive; {PARAMETERS.removeprefix('(')}"
    calls = {number: f"Work_{number} {ARGUMENTS};" for number in numbers}
    launches = {number: f"pragma CUDA_Execute (Kernel_{number} {ARGUMENTS}, 1, 1);" for number in numbers}
    lines = [
        f"function First_Kernel return Positive is ({numbers[0]});",
        f"function Last_Kernel return Positive is ({numbers[-1]});",
        "",
        *selection_by_kernel(f"procedure Call {parameters}", calls),
        *selection_by_kernel(f"procedure Launch {parameters}", launches),
    ]
    return package(["with Kernels; use Kernels;"], "package body Dispatch", lines)
