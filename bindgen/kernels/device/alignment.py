"""Which functions must test the alignment of pointers. ../plugin/cuda_c/alignment.h says why."""

from pathlib import Path

from bindgen.kernels.device.elaboration import ELABORATE
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.reach import Reach
from bindgen.kernels.device.symbols import Definition
from bindgen.kernels.report import Function, Variable
from bindgen.kernels.units import closure


def doubting_functions(program: DeviceProgram, gnat_runtime: Path) -> set[Definition]:
    """Legal Ada hands a misaligned address only to what it calls, unless an elaboration keeps it."""
    reach = program.reach
    lenders = [definition for definition in reach.targets if _lends(reach, definition)]
    if set(lenders) & set(reach.reached_from(program.roots_of(ELABORATE))):
        return set(reach.targets)

    def may_call(user: Definition) -> list[Definition]:
        if isinstance(user, Function):
            return [*reach.used_by(user), *program.calls.indirect[user]]
        return reach.used_by(user)

    # GNAT's runtime is written for x86, and lays its own types over whatever address it is given.
    in_runtime = {each for each in reach.targets if Path(each.place.file).is_relative_to(gnat_runtime)}
    return set(closure(lenders, may_call)) | in_runtime


def _lends(reach: Reach, definition: Definition) -> bool:
    """A function also lends the misaligned addresses that are in the constants that it uses."""

    def variables_used_by(user: Definition) -> list[Definition]:
        return [used for used in reach.used_by(user) if isinstance(used, Variable)]

    return any(each.lends_misaligned for each in closure([definition], variables_used_by))
