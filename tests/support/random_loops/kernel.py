"""Writes the subprograms that do one kernel's work."""

from enum import Enum, auto

from random_kernels.text import indented, subprogram_body

from random_loops.nests import HANDLER, write_statements
from random_loops.scope import RECORD_VARIABLES, Routine, Scope

OTHER_PARAMETERS = (
    "Maybe : Vector_Access; Bytes : Bytes_Access; Floats : Floats_Access; Far : Far_Access; Ring : Ring_Access; "
    "Grid : Matrix_Access; Cube : Cuboid_Access; Low, High, Middle, N, M, K, Step, Big, Start : Integer; "
    "Wide : Integer_64; Result : Results_Access"
)
OTHER_ARGUMENTS = (
    "Maybe, Bytes, Floats, Far, Ring, Grid, Cube, Low, High, Middle, N, M, K, Step, Big, Start, Wide, Result"
)
PARAMETERS = f"(A, B, X : Vector_Access; {OTHER_PARAMETERS})"
ARGUMENTS = f"A, B, X, {OTHER_ARGUMENTS}"

# The length of Results.Values.
MOST_RECORDED = 40


class Handlers(Enum):
    """Where a kernel handles Constraint_Error."""

    NONE = auto()
    AROUND = auto()
    INSIDE = auto()
    BOTH = auto()
    IN_THE_CALLER = auto()


def work_subprograms(number, random, may_handle):
    """The last is Work_NUMBER. Every second one has no handler at all."""
    handlers = Handlers.NONE
    if may_handle and number % 2 == 0:
        handlers = random.choice(
            [Handlers.AROUND, Handlers.AROUND, Handlers.INSIDE, Handlers.BOTH, Handlers.IN_THE_CALLER]
        )
    routine = Routine(
        number=number,
        takes_arrays=handlers is Handlers.IN_THE_CALLER or random.random() < 0.3,
        may_store=random.random() < 0.55,
        has_inner_handlers=handlers in (Handlers.INSIDE, Handlers.BOTH),
    )
    scope = Scope(random, routine)
    write_statements(scope)

    body = list(routine.lines)
    if routine.last_label:
        body.append(f"<<{routine.last_label}>>")
    body.append(RECORD_VARIABLES)
    if handlers in (Handlers.AROUND, Handlers.BOTH):
        body = _with_handler(body, [RECORD_VARIABLES])
    body = _with_variables_recorded(body, routine.recorded[:MOST_RECORDED])

    declarations = [line for lines in routine.declarations.values() for line in lines]
    subprograms = [line for lines in routine.outer_declarations.values() for line in lines]
    work_profile = f"procedure Work_{number} {PARAMETERS}"
    if not routine.takes_arrays:
        return subprograms + subprogram_body(work_profile, declarations, body)

    loops_profile = f"procedure Loops_{number} (A, B, X : in out Vector; {OTHER_PARAMETERS})"
    first_array = scope.one_of(
        "A.all",
        "A.all",
        "A (A'First .. Integer'Min (High, A'Last))",
        "A (Integer'Max (Low, A'First) .. A'Last)",
    )
    call = [f"Loops_{number} ({first_array}, B.all, X.all, {OTHER_ARGUMENTS});"]
    if handlers is Handlers.IN_THE_CALLER:
        call = _with_handler(call, [])
    return (
        subprograms
        + subprogram_body(loops_profile, declarations, body)
        + subprogram_body(work_profile, [], call)
    )


def _with_handler(body, last_lines):
    return ["begin", *indented(body), "exception", *indented(HANDLER + indented(last_lines)), "end;"]


def _with_variables_recorded(body, recorded):
    """Puts the copies to the result in the place of each RECORD_VARIABLES."""
    copies = [f"Result.Values ({slot}) := {value};" for slot, value in enumerate(recorded, start=1)]
    lines = []
    for line in body:
        if line.endswith(RECORD_VARIABLES):
            indentation = line.removesuffix(RECORD_VARIABLES)
            lines += [indentation + copy for copy in copies or ["null;"]]
        else:
            lines.append(line)
    return lines
