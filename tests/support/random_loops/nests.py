"""Decides which loops, handlers and statements go into which.

Nests are small: one check that cannot be analysed may keep a whole loop as it is, and then it tests little.
"""

from random_loops.conditions import condition
from random_loops.loops import loop
from random_loops.scope import RECORD_VARIABLES
from random_loops.statements import statement

HANDLER = ["when Error : Constraint_Error =>", "   Note_Handled (Result.all, Exception_Message (Error));"]


def _handled(scope, write):
    with scope.between("begin", "end;") as inner:
        write(inner)
        scope.write("exception")
        for line in HANDLER:
            inner.write(line)
        inner.indented().write(RECORD_VARIABLES)


def _statements(scope):
    count = scope.weighted({1: 5, 2: 4, 3: 1})
    for _ in range(count):
        if scope.chance(0.12):
            with scope.under_if(condition(scope)) as inner:
                statement(inner)
        else:
            statement(scope)


def _perhaps_handled(scope, probability, write):
    if scope.routine.has_inner_handlers and scope.chance(probability):
        _handled(scope, write)
    else:
        write(scope)


def _nest(scope, depth):
    def write_body(inner):
        if depth == 1:
            _perhaps_handled(inner, 0.6, _statements)
            return
        if inner.chance(0.25):
            statement(inner)
        _nest(inner, depth - 1)
        if inner.chance(0.25):
            statement(inner)

    _perhaps_handled(scope, 0.3, lambda outer: loop(outer, write_body))


def write_statements(scope):
    """All those of one kernel."""
    depth = scope.weighted({0: 1, 1: 8, 2: 5, 3: 2})
    if depth == 0:
        _statements(scope)
        _perhaps_handled(scope, 0.6, _statements)
        return

    if scope.chance(0.15):
        statement(scope)
    _nest(scope, depth)
    # What follows sees the variables as the loop has left them.
    if scope.chance(0.2):
        _nest(scope, depth=1)
    elif scope.chance(0.2):
        statement(scope)
