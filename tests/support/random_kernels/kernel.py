"""Writes the procedure that does one kernel's work."""

from dataclasses import replace

from random_kernels.ada_types import WORD, Unconstrained
from random_kernels.expressions import expression, noted, word
from random_kernels.scope import Scope, Subprogram, Variable
from random_kernels.slices import note_elements
from random_kernels.statements import statements
from random_kernels.text import loop_statement, subprogram_body
from random_kernels.type_functions import make

PARAMETERS = (
    "(Data : State_Access; Left, Right : Vector_Access; Table : Matrix_Access; Seed : Word; "
    "Result : Word_Access)"
)
ARGUMENTS = "(Data, Left, Right, Table, Seed, Result)"
SEED = Variable("Seed", WORD, is_writable=False)


def work_procedure(name, random, types, failing_check):
    """`failing_check` is a shape of `failing_checks`, or None."""
    arguments = [Variable(f"Data.{each.name}", each.type) for each in types.state.components]
    arguments += [
        Variable("Table.all", types.matrix),
        Variable("Right.all", types.vector),
        Variable("Left.all", types.vector),
    ]

    # Nested subprograms reach the first locals by name, and in some kernels the arguments too.
    scope = Scope(random, types, variables=(SEED,))
    arguments_are_reached = scope.chance(0.3)
    if arguments_are_reached:
        scope = scope.with_variables(*(replace(each, is_private=False) for each in arguments))
    reached_locals = _Locals(scope, count=2)
    scope = scope.with_variables(*(replace(each, is_private=False) for each in reached_locals.variables))

    subprogram_lines = []
    for write_subprogram in (_function, _procedure_on_composite, _procedure_on_array):
        subprogram, lines = write_subprogram(scope)
        scope = replace(scope, subprograms=(*scope.subprograms, subprogram))
        subprogram_lines += lines

    if not arguments_are_reached:
        scope = scope.with_variables(*arguments)
    private_locals = _Locals(scope, count=2, with_vector=True)
    scope = scope.with_variables(*private_locals.variables)

    first_half, second_half = statements(scope, count=3), statements(scope, count=3)
    declarations = [
        "Hash : Word := Seed;",
        *reached_locals.declarations,
        *subprogram_lines,
        *private_locals.declarations,
    ]
    may_fail = failing_check(scope) if failing_check else []
    body = [
        *private_locals.initialization,
        *first_half,
        *may_fail,
        *second_half,
        *reached_locals.notes,
        *private_locals.notes,
        "Result.all := Hash;",
    ]
    return subprogram_body(f"procedure {name} {PARAMETERS}", declarations, body)


class _Locals:
    """Variables, with the lines that declare them, fill them, and make them part of the result."""

    def __init__(self, scope, count, with_vector=False):
        self.variables = []
        self.declarations = []
        self.initialization = []
        self.notes = []
        for _ in range(count):
            self._add_constrained(scope)
        if with_vector:
            self._add_vector(scope)

    def _add_constrained(self, scope):
        local_type = scope.random.choice(scope.types.composites if scope.chance(0.6) else scope.types.scalars)
        name = scope.new_name("Local")
        self.variables.append(Variable(name, local_type))
        self.declarations.append(f"{name} : {local_type.name} := {expression(scope, local_type, depth=1)};")
        self.notes.append(noted(local_type, name))

    def _add_vector(self, scope):
        first = scope.random.choice([0, 1, -3, -20, 30_000])
        length = scope.random.randint(5, 16)
        vector = Variable(scope.new_name("Local"), scope.types.vector, least_length=length)
        value = make(vector.type.element, f"{word(scope)} + Word'Mod (I)")
        self.variables.append(vector)
        self.declarations.append(f"{vector.name} : Vector ({first} .. {first + length - 1});")
        self.initialization += loop_statement(
            f"for I in {vector.name}'Range", [f"{vector.name} (I) := {value};"]
        )
        # A loop that reads every element would hide stores that are wrongly taken for dead.
        if scope.chance(0.5):
            self.notes += note_elements(scope, vector)


def _with_inlining(scope, profile, body):
    aspect = scope.random.choice(["", " with No_Inline", " with Inline"])
    return [f"{profile}{aspect};", *body]


def _function(scope):
    parameter = scope.random.choice(scope.types.composites + scope.types.scalars)
    result = scope.random.choice(scope.types.composites + scope.types.scalars)
    function = Subprogram(scope.new_name("Compute"), parameter, result)
    profile = f"function {function.name} (Given : {parameter.name}; Seed : Word) return {result.name}"
    inner = scope.inside(Variable("Given", parameter, is_writable=False))
    body = subprogram_body(profile, [], [f"return {expression(inner, result)};"])
    return function, _with_inlining(scope, profile, body)


def _procedure_on_composite(scope):
    return _procedure(scope, scope.random.choice(scope.types.composites))


def _procedure_on_array(scope):
    array_type = scope.random.choice([scope.types.vector, scope.types.vector, scope.types.matrix])
    return _procedure(scope, array_type)


def _procedure(scope, parameter):
    procedure = Subprogram(scope.new_name("Change"), parameter, result=None)
    profile = f"procedure {procedure.name} (Given : in out {parameter.name}; Seed : Word)"
    # A procedure that it calls does not reach its parameter by name, so that stays private.
    inner = scope.inside(Variable("Given", parameter))
    lines = statements(inner, count=2)
    if isinstance(parameter, Unconstrained):
        lines += _depend_on_indices(parameter)
    return procedure, _with_inlining(scope, profile, subprogram_body(profile, [], lines))


def _depend_on_indices(array_type):
    """Changes each element by its index, so that wrong bounds show."""
    indices = ["Row", "Column"][: array_type.dimensions]
    element = f"Given ({', '.join(indices)})"
    value = make(array_type.element, f"Mix (Hash, Word'Mod ({indices[-1]}))")
    lines = [noted(array_type.element, element), f"{element} := {value};"]
    for dimension, index in enumerate(indices, start=1):
        lines = loop_statement(f"for {index} in Given'Range ({dimension})", lines)
    return lines
