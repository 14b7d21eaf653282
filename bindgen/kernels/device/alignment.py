"""Which functions must test the alignment of pointers. ../plugin/cuda_c/alignment.h says why."""

from pathlib import Path

from bindgen.kernels.device.elaboration import ELABORATE
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.reach import Reach
from bindgen.kernels.device.symbols import Definition
from bindgen.kernels.report import Function, Variable
from bindgen.support.closure import closure

# The children of Ada, and the matrix operations behind Ada.Numerics. They use objects by their own types.
_PORTABLE_UNITS = ("a-", "s-gearop")


def doubting_functions(program: DeviceProgram, gnat_runtime: Path) -> set[Definition]:
    """Legal Ada hands a misaligned address only to what it calls, unless an elaboration keeps it."""
    reach = program.reach
    lenders = [definition for definition in reach.targets if _lends(reach, definition)]
    in_elaboration = set(reach.reached_from(program.roots_of(ELABORATE)))
    if not in_elaboration.isdisjoint(lenders):
        return set(reach.targets)

    def may_call(user: Definition) -> list[Definition]:
        if isinstance(user, Function):
            return [*reach.used_by(user), *program.calls.indirect[user]]
        return reach.used_by(user)

    for_x86 = {each for each in reach.targets if _is_written_for_x86(Path(each.place.file), gnat_runtime)}
    return set(closure(lenders, may_call)) | for_x86


def _is_written_for_x86(source: Path, gnat_runtime: Path) -> bool:
    """The low levels of GNAT's runtime lay their own types over whatever address they are given."""
    return source.is_relative_to(gnat_runtime) and not source.name.startswith(_PORTABLE_UNITS)


def _lends(reach: Reach, definition: Definition) -> bool:
    """A function also lends the misaligned addresses that are in the constants that it uses."""

    def variables_used_by(user: Definition) -> list[Definition]:
        return [used for used in reach.used_by(user) if isinstance(used, Variable)]

    return any(each.lends_misaligned for each in closure([definition], variables_used_by))
