"""Statements on slices, and on arrays that slide to other bounds.

A shape that encloses statements gets them from `body`, a function of their scope.
"""

from dataclasses import replace

from random_kernels.ada_types import Array
from random_kernels.expressions import expression, noted, offset, place
from random_kernels.scope import Variable
from random_kernels.text import block, if_statement, loop_statement


def any_vector(scope, *, writable=False):
    def is_wanted(variable):
        return variable.type == scope.types.vector and (variable.is_writable or not writable)

    return scope.any_variable(is_wanted)


def start_of_slice(scope, vector, length):
    """An index at which `length` elements fit, given that the vector has so many."""
    # A static value below one would be illegal, even where it is never reached.
    choices = f"Index'Max ({vector.name}'Length - {length} + 1, 1)"
    return f"{vector.name}'First + Index ({offset(scope, choices)})"


def copy_between_vectors(scope, body):
    """The two may be the same, or aliases, so the slices may overlap. Their length may be zero."""
    target, source = any_vector(scope, writable=True), any_vector(scope)
    if target is None:
        return None
    length, to, start = scope.new_name("Length"), scope.new_name("To"), scope.new_name("From")
    shorter = f"Index'Min ({target.name}'Length, {source.name}'Length)"
    at_least_one = f"Index'Max ({length}, 1)"
    up_to_the_shorter = offset(scope, f"{shorter} + 1")
    declarations = [
        f"{length} : constant Index := Index ({up_to_the_shorter});",
        f"{to} : constant Index := {start_of_slice(scope, target, at_least_one)};",
        f"{start} : constant Index := {start_of_slice(scope, source, at_least_one)};",
    ]
    target_slice = f"{target.name} ({to} .. {to} + ({length} - 1))"
    source_slice = f"{source.name} ({start} .. {start} + ({length} - 1))"
    return if_statement(f"{shorter} > 0", block(declarations, [f"{target_slice} := {source_slice};"]))


def use_window(scope, body):
    """A slice of a fixed length at a variable place: copied to other bounds, or renamed."""
    vector = any_vector(scope)
    if vector is None:
        return None
    length = scope.random.randint(1, 5)
    start, window = scope.new_name("Start"), scope.new_name("Window")
    sliced = f"{vector.name} ({start} .. {start} + {length - 1})"
    declarations = [f"{start} : constant Index := {start_of_slice(scope, vector, length)};"]
    if scope.chance(0.6):
        first = scope.random.choice([0, 1, -2, 500])
        declarations.append(f"subtype {window}_Type is Vector ({first} .. {first + length - 1});")
        declarations.append(f"{window} : {window}_Type := {window}_Type ({sliced});")
        variable = Variable(window, vector.type, least_length=length)
    else:
        declarations.append(f"{window} : Vector renames {sliced};")
        variable = replace(vector, name=window, least_length=length)
    one_element = f"{window} ({window}'First + {scope.random.randrange(length)})"
    statements = [*body(scope.inside(variable)), noted(vector.type.element, one_element)]
    return if_statement(f"{vector.name}'Length >= {length}", block(declarations, statements))


def use_local_copy(scope, body):
    """Its size is known only at run time."""
    vector = any_vector(scope)
    if vector is None:
        return None
    copy = scope.new_name("Copy")
    variable = Variable(copy, vector.type, least_length=vector.least_length)
    statements = [*body(scope.inside(variable)), *note_elements(scope, variable)]
    return block([f"{copy} : Vector := {vector.name};"], statements)


def fill_slice(scope, body):
    vector = any_vector(scope, writable=True)
    if vector is None:
        return None
    sliced = f"{vector.name} ({start_of_slice(scope, vector, 1)} .. {vector.name}'Last)"
    fill = f"{sliced} := (others => {expression(scope, vector.type.element, depth=1)});"
    return if_statement(f"{vector.name}'Length > 0", [fill])


def shift_constrained_array(scope, body):
    """Overlapping slices, of packed arrays too."""

    def has_one_dimension(ada_type):
        return isinstance(ada_type, Array) and len(ada_type.ranges) == 1

    array = place(scope, has_one_dimension, writable=True, depth=0)
    if array is None:
        return None
    indices = array.type.ranges[0]
    length = scope.random.randint(1, len(indices) - 1)
    to, start = scope.new_name("To"), scope.new_name("From")
    places_that_fit = len(indices) - length + 1
    declarations = [
        f"{name} : constant Integer := {indices[0]} + Integer ({offset(scope, places_that_fit)});"
        for name in (to, start)
    ]
    copy = f"{array.name} ({to} .. {to} + {length - 1}) := {array.name} ({start} .. {start} + {length - 1});"
    return block(declarations, [copy])


def pass_slid_array(scope, body):
    """A procedure sees an array with other bounds than its owner does."""
    procedures = [
        each for each in scope.subprograms if each.parameter in (scope.types.vector, scope.types.matrix)
    ]
    if not procedures:
        return None
    procedure = scope.random.choice(procedures)
    array = scope.any_variable(
        lambda each: each.type == procedure.parameter and each.is_private and each.is_writable
    )
    if array is None:
        return None
    if array.type.dimensions == 1 and scope.chance(0.5):
        tail = f"{array.name} ({start_of_slice(scope, array, 1)} .. {array.name}'Last)"
        return if_statement(f"{array.name}'Length > 0", [f"{procedure.name} ({tail}, Hash);"])
    ranges = []
    for dimension in range(1, array.type.dimensions + 1):
        first = scope.random.choice([0, 1, -5])
        ranges.append(f"{first} .. {first - 1} + Index ({array.name}'Length ({dimension}))")
    slid = scope.new_name("Slid")
    declaration = f"subtype {slid} is {array.type.name} ({', '.join(ranges)});"
    return block([declaration], [f"{procedure.name} ({slid} ({array.name}), Hash);"])


def note_elements(scope, array):
    element = scope.new_name("Element")
    return loop_statement(f"for {element} of {array.name}", [noted(array.type.element, element)])


SIMPLE_SHAPES = [copy_between_vectors, fill_slice, shift_constrained_array, pass_slid_array, pass_slid_array]
ENCLOSING_SHAPES = [use_window, use_window, use_local_copy]
