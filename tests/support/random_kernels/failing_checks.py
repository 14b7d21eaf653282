"""Statements that fail a check for some data. No line can fail in two ways, so the outcome is certain.

They stand in a kernel's outermost scope, which has the arguments and the state.
"""

from random_kernels.ada_types import Array, Signed, Variant
from random_kernels.expressions import expression, noted, offset, place, word
from random_kernels.text import block, loop_statement
from random_kernels.type_functions import make


def index_of_constrained_array(scope):
    array = place(scope, lambda ada_type: isinstance(ada_type, Array), depth=0)
    indices = [f"{each[-1]} - Integer ({offset(scope, 2 * len(each))})" for each in array.type.ranges]
    return [noted(array.type.element, f"{array.name} ({', '.join(indices)})")]


def index_in_loop(scope):
    """The rounds before the one that fails have their effects, so the check cannot simply move out."""
    index = scope.new_name("I")
    element = scope.types.vector.element
    body = [noted(element, f"Left ({index})"), f"Right ({index}) := {expression(scope, element, depth=1)};"]
    return loop_statement(f"for {index} in Left'Range", body)


def range_of_conversion(scope):
    signed_types = sorted(scope.types.of_class(Signed), key=lambda signed: signed.bits)
    widest = signed_types[-1]
    narrow = scope.random.choice([each for each in signed_types if each.bits < widest.bits])
    wide = scope.random.choice([each for each in signed_types if each.bits > narrow.bits])
    return [noted(narrow, f"{narrow.name} ({make(wide, word(scope))})")]


def range_of_subtype(scope):
    limited, value = scope.new_name("Limited"), scope.new_name("Value")
    declarations = [f"subtype {limited} is Word range 0 .. {offset(scope, 8)};", f"{value} : {limited} := 0;"]
    return block(declarations, [f"{value} := {offset(scope, 16)};", f"Hash := Mix (Hash, {value});"])


def overflow(scope):
    # The base type of an odd size is wider, and a product of 128 bits fails in the runtime, at its line.
    of_machine_sizes = [each for each in scope.types.of_class(Signed) if each.name.startswith("Integer")]
    signed = scope.random.choice(of_machine_sizes)
    operator = scope.random.choice(["+", "-"] if signed.bits > 64 else ["+", "-", "*"])
    total, count = scope.new_name("Total"), scope.new_name("Count")
    operand = make(signed, f"{word(scope)} + {count}")
    loop = loop_statement(f"for {count} in Word range 1 .. 3", [f"{total} := {total} {operator} {operand};"])
    return block([f"{total} : {signed.name} := {expression(scope, signed)};"], [*loop, noted(signed, total)])


def division_by_zero(scope):
    signed = scope.random.choice(scope.types.of_class(Signed))
    operator = scope.random.choice(["/", "mod", "rem"])
    return [noted(signed, f"{expression(scope, signed)} {operator} {signed.name} ({offset(scope, 2)})")]


def discriminant(scope):
    variant = place(scope, lambda ada_type: isinstance(ada_type, Variant), depth=0)
    component = scope.random.choice(variant.type.alternatives)
    return [
        f"{variant.name} := {make(variant.type, word(scope))};",
        noted(component.type, f"{variant.name}.{component.name}"),
    ]


def length(scope):
    return [scope.random.choice(["Left.all := Right.all;", "Right.all := Left.all;"])]


SHAPES = [
    index_of_constrained_array,
    range_of_conversion,
    overflow,
    division_by_zero,
    discriminant,
    length,
    index_in_loop,
    range_of_subtype,
]
