"""The shapes of loops. Each ends after a few rounds.

A shape takes its scope and `body`, which gives statements for a scope. It gives lines, or None if the scope
lacks what it needs.
"""

from dataclasses import replace

from random_kernels.ada_types import Array, Modular, Signed, Unconstrained
from random_kernels.expressions import expression, offset, place
from random_kernels.scope import Variable
from random_kernels.slices import any_vector
from random_kernels.text import block, if_statement, loop_statement


def named_loop(scope, scheme, body, variables, *, before=(), after=()):
    """The body sees the variables, and may exit by the loop's name."""
    name = scope.new_name("Rounds")
    inner = replace(scope.inside(*variables), loop_names=(*scope.loop_names, name))
    *lines, _end_without_name = loop_statement(scheme, [*before, *body(inner), *after])
    return [f"{name} :", *lines, f"end loop {name};"]


def direction(scope):
    return "reverse " if scope.chance(0.3) else ""


def element_of(array, indices):
    return replace(array, name=f"{array.name} ({indices})", type=array.type.element)


def over_range(scope, body):
    vector = any_vector(scope)
    if vector is None:
        return None
    index = scope.new_name("I")
    scheme = f"for {index} in {direction(scope)}{vector.name}'Range"
    return named_loop(scope, scheme, body, [replace(vector, least_length=1), element_of(vector, index)])


def over_common_range(scope, body):
    """Two vectors, which may be one, with the first assigned from the second's element before."""
    target, source = any_vector(scope, writable=True), any_vector(scope)
    if target is None:
        return None
    index = scope.new_name("I")
    first = f"Index'Max ({target.name}'First, {source.name}'First + 1)"
    last = f"Index'Min ({target.name}'Last, {source.name}'Last)"
    written, read = element_of(target, index), element_of(source, f"{index} - 1")
    scheme = f"for {index} in {direction(scope)}{first} .. {last}"
    loop = named_loop(scope, scheme, body, [read, written], before=[f"{written.name} := {read.name};"])
    return if_statement(f"{source.name}'Length > 1", loop)


def over_elements(scope, body):
    array = place(scope, lambda ada_type: isinstance(ada_type, Array), depth=0)
    if scope.chance(0.4):
        array = scope.any_variable(lambda variable: isinstance(variable.type, Unconstrained))
    if array is None:
        return None
    element = replace(array, name=scope.new_name("Element"), type=array.type.element)
    return named_loop(scope, f"for {element.name} of {direction(scope)}{array.name}", body, [element])


def over_matrix(scope, body):
    matrix = scope.any_variable(lambda variable: variable.type == scope.types.matrix)
    if matrix is None:
        return None
    row, column = scope.new_name("Row"), scope.new_name("Column")
    schemes = [
        f"for {row} in {direction(scope)}{matrix.name}'Range (1)",
        f"for {column} in {direction(scope)}{matrix.name}'Range (2)",
    ]
    scope.random.shuffle(schemes)
    outer_scheme, inner_scheme = schemes
    element = element_of(matrix, f"{row}, {column}")
    update = f"{element.name} := {expression(scope.with_variables(element), element.type)};"
    variables = [replace(matrix, least_length=1), element]
    return loop_statement(outer_scheme, named_loop(scope, inner_scheme, body, variables, before=[update]))


def by_stride(scope, body):
    vector = any_vector(scope)
    if vector is None:
        return None
    index, step = scope.new_name("I"), scope.new_name("Step")
    declarations = [
        f"{index} : Index := {vector.name}'First;",
        f"{step} : constant Index := 1 + Index ({offset(scope, 3)});",
    ]
    advance = [f"exit when {index} > Index'Last - {step};", f"{index} := {index} + {step};"]
    scheme = f"while {index} <= {vector.name}'Last"
    return block(declarations, named_loop(scope, scheme, body, [element_of(vector, index)], after=advance))


def to_the_end_of_a_type(scope, body):
    """A counter that went one step further would wrap."""
    counted = scope.random.choice(scope.types.of_class(Signed, Modular))
    counter = Variable(scope.new_name("Count"), counted, is_writable=False)
    rounds = f"{counted.name} ({offset(scope, 4)})"
    first, last = f"{counted.name}'First", f"{counted.name}'Last"
    values = scope.random.choice([f"{last} - {rounds} .. {last}", f"{first} .. {first} + {rounds}"])
    return named_loop(scope, f"for {counter.name} in {direction(scope)}{values}", body, [counter])


def until_zero(scope, body):
    rest = scope.new_name("Rest")
    halve = [f"exit when {rest} = 0;", f"{rest} := {rest} / 2;"]
    return block([f"{rest} : Word := {offset(scope, 20)};"], named_loop(scope, "", body, [], after=halve))


SHAPES = [
    over_range,
    over_common_range,
    over_elements,
    over_matrix,
    by_stride,
    to_the_end_of_a_type,
    until_zero,
]
