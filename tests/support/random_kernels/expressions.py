"""Expressions and names. None has an effect or fails a check, and each stays in the range of its type."""

import math
from dataclasses import replace

from random_kernels.ada_types import (
    BOOLEAN,
    WORD,
    Array,
    Enumerated,
    Fixed,
    Floating,
    Modular,
    Record,
    Scalar,
    Signed,
    Unconstrained,
    Variant,
)
from random_kernels.type_functions import digest, make

RELATIONS = ["=", "/=", "<", "<=", ">", ">="]

# No floating or fixed point value of a program is as far from zero.
BEYOND_EVERY_REAL_VALUE = 10_000


def expression(scope, wanted, depth=2):
    """Of the type `wanted`. A shape that is listed several times is that much likelier."""
    if depth <= 0:
        return _leaf(scope, wanted)
    shapes = [_conditional, _through_digest, _variant_component, _function_call, _read]
    match wanted:
        case Signed():
            shapes += [_signed_operation, _signed_operation, _signed_operation, _integer_conversion]
        case Modular():
            shapes += [_modular_operation, _modular_operation, _shift, _integer_conversion]
        case Floating():
            shapes += [_floating_operation, _floating_operation, _real_conversion]
        case Fixed():
            shapes += [_fixed_operation, _fixed_operation, _real_conversion]
        case Enumerated() if wanted == BOOLEAN:
            shapes = [_comparison, _comparison, _membership, _logical_operation, _read]
        case Record() | Array():
            shapes += [_aggregate, _aggregate]
    return scope.first_that_applies(shapes, wanted, depth - 1)


def condition(scope):
    return expression(scope, BOOLEAN)


def word(scope, depth=0):
    """A word that is known only at run time."""
    source = place(scope, lambda ada_type: isinstance(ada_type, Scalar), depth=depth)
    return f"Mix (Seed, {digest(source.type, source.name)})"


def offset(scope, count, depth=0):
    """A word below `count`, which is Ada for a positive integer."""
    return f"{word(scope, depth)} mod Word ({count})"


def place(scope, is_wanted, *, writable=False, private=False, depth=1):
    """A variable, or a part of one, whose type is wanted. At depth 0 its indices are constants."""

    def is_candidate(variable):
        if writable and not variable.is_writable:
            return False
        if private and not variable.is_private:
            return False
        if isinstance(variable.type, Unconstrained):
            return variable.least_length > 0 and _holds(variable.type.element, is_wanted)
        return _holds(variable.type, is_wanted)

    found = scope.any_variable(is_candidate)
    if found is None:
        return None
    while isinstance(found.type, Unconstrained) or not is_wanted(found.type):
        found = _part_of(scope, found, is_wanted, depth)
    return found


def _components(ada_type):
    """Those that are always there."""
    match ada_type:
        case Record():
            return ada_type.components
        case Variant():
            return (ada_type.common,)
    return ()


def _holds(ada_type, is_wanted):
    if is_wanted(ada_type):
        return True
    if isinstance(ada_type, Array):
        return _holds(ada_type.element, is_wanted)
    return any(_holds(component.type, is_wanted) for component in _components(ada_type))


def _part_of(scope, whole, is_wanted, depth):
    match whole.type:
        case Array():
            indices = [_constrained_index(scope, each, depth) for each in whole.type.ranges]
        case Unconstrained():
            dimensions = range(1, whole.type.dimensions + 1)
            indices = [_unconstrained_index(scope, whole, dimension, depth) for dimension in dimensions]
        case _:
            candidates = [each for each in _components(whole.type) if _holds(each.type, is_wanted)]
            component = scope.random.choice(candidates)
            return replace(whole, name=f"{whole.name}.{component.name}", type=component.type)
    return replace(whole, name=f"{whole.name} ({', '.join(indices)})", type=whole.type.element)


def _constrained_index(scope, indices, depth):
    if depth > 0 and scope.chance(0.7):
        return f"{indices[0]} + Integer ({offset(scope, len(indices))})"
    return str(scope.random.choice(indices))


def _unconstrained_index(scope, array, dimension, depth):
    first = f"{array.name}'First ({dimension})"
    length = f"{array.name}'Length ({dimension})"
    if depth > 0 and scope.chance(0.7):
        return f"{first} + Index ({offset(scope, length)})"
    distance = scope.random.randrange(array.least_length)
    return scope.random.choice([f"{first} + {distance}", f"{array.name}'Last ({dimension}) - {distance}"])


def _leaf(scope, wanted):
    if isinstance(wanted, Scalar) and scope.chance(0.2):
        return _literal(scope, wanted)
    return _read(scope, wanted, depth=0) or make(wanted, word(scope))


def _literal(scope, scalar):
    match scalar:
        case Signed() | Modular():
            any_value = scope.random.randint(scalar.first, scalar.last)
            value = scope.random.choice([scalar.first, scalar.last, 0, 1, 2, 3, any_value])
        case Enumerated():
            position = scalar.first_position + scope.random.randrange(scalar.count)
            value = f"{scalar.name}'Val ({position})"
        case _:
            value = scope.random.randint(-400, 400) / 4
    return f"{scalar.name}'({value})"


def _read(scope, wanted, depth):
    found = place(scope, lambda ada_type: ada_type == wanted, depth=depth)
    return found.name if found else None


def _conditional(scope, wanted, depth):
    test = expression(scope, BOOLEAN, depth)
    if_true = expression(scope, wanted, depth)
    if_false = expression(scope, wanted, depth)
    return f"{wanted.name}'(if {test} then {if_true} else {if_false})"


def _through_digest(scope, wanted, depth):
    source = scope.random.choice(scope.types.scalars)
    return make(wanted, digest(source, expression(scope, source, depth)))


def _variant_component(scope, wanted, depth):
    found = place(scope, lambda ada_type: isinstance(ada_type, Variant), depth=depth)
    if found is None:
        return None
    kind, component = scope.random.choice(list(enumerate(found.type.alternatives)))
    value = f"{found.name}.{component.name}"
    if component.type != wanted:
        value = make(wanted, digest(component.type, value))
    return f"{wanted.name}'(if {found.name}.Kind = {kind} then {value} else {_leaf(scope, wanted)})"


def _function_call(scope, wanted, depth):
    functions = [subprogram for subprogram in scope.subprograms if subprogram.result]
    if not functions:
        return None
    function = scope.random.choice(functions)
    call = f"{function.name} ({expression(scope, function.parameter, depth)}, {word(scope)})"
    return call if function.result == wanted else make(wanted, digest(function.result, call))


def _aggregate(scope, wanted, depth):
    if isinstance(wanted, Record):
        parts = [f"{each.name} => {expression(scope, each.type, depth)}" for each in wanted.components]
        return f"{wanted.name}'({', '.join(parts)})"
    if len(wanted.ranges) > 1:
        return f"{wanted.name}'(others => (others => {expression(scope, wanted.element, depth)}))"
    special = f"{scope.random.choice(wanted.ranges[0])} => {expression(scope, wanted.element, depth)}"
    return f"{wanted.name}'({special}, others => {_leaf(scope, wanted.element)})"


def _signed_operation(scope, wanted, depth):
    left, right = expression(scope, wanted, depth), expression(scope, wanted, depth)
    name = wanted.name
    root = math.isqrt(wanted.last) + 1
    forms = [
        f"{left} / 2 + {right} / 2",
        f"{left} / 2 - {right} / 2",
        f"({left} rem {root}) * ({right} rem {root})",
        f"{left} / {name}'Max ({right}, 1)",
        f"{left} / {name}'Min ({right}, -2)",
        f"{left} mod {name}'Max ({right}, 1)",
        f"{left} mod {name}'Min ({right}, -1)",
        f"{left} rem {name}'Min ({right}, -1)",
        f"abs ({left} / 3)",
        f"-({left} / 2)",
    ]
    return f"({scope.random.choice(forms)})"


def _modular_operation(scope, wanted, depth):
    if not wanted.is_binary:
        # GNAT 12 itself crashes on some nested operands of such a type.
        depth = 0
    left, right = expression(scope, wanted, depth), expression(scope, wanted, depth)
    forms = [f"{left} {operator} {right}" for operator in ("+", "-", "*", "and", "or", "xor")]
    forms += [f"{left} {operator} {wanted.name}'Max ({right}, 1)" for operator in ("/", "mod")]
    forms += [f"not {left}", f"-{left}", f"{left} ** 2"]
    return f"({scope.random.choice(forms)})"


def _shift(scope, wanted, depth):
    if not wanted.has_shifts:
        return None
    shifts = ["Shift_Left", "Shift_Right", "Shift_Right_Arithmetic", "Rotate_Left", "Rotate_Right"]
    # Ada defines a shift by the whole width or more, and C does not.
    limit = wanted.bits + 8
    places = f"Natural ({offset(scope, limit)})" if scope.chance(0.6) else scope.random.randrange(limit)
    shift = scope.random.choice(shifts)
    return f"{shift} ({expression(scope, wanted, depth)}, {places})"


def _integer_conversion(scope, wanted, depth):
    source = scope.random.choice(scope.types.of_class(Signed, Modular, Floating, Fixed))
    value = expression(scope, source, depth)
    if isinstance(source, Floating | Fixed):
        holds_every_value = wanted.first <= -BEYOND_EVERY_REAL_VALUE
        return f"{wanted.name} ({value})" if holds_every_value else None
    if wanted.first <= source.first and source.last <= wanted.last:
        return f"{wanted.name} ({value})"
    if isinstance(wanted, Modular) and wanted.is_binary:
        return f"{wanted.name}'Mod ({value})"
    return f"{wanted.name} ({value} mod {min(source.last, wanted.last)})"


def _floating_operation(scope, wanted, depth):
    left, right = expression(scope, wanted, depth), expression(scope, wanted, depth)
    forms = [
        f"{left} + {right}",
        f"{left} - {right}",
        f"{left} * {right} + {_leaf(scope, wanted)}",
        f"{left} / (abs {right} + 1.0)",
        f"{wanted.name}'Min ({left}, {right})",
        f"{wanted.name}'Max ({left}, -{right})",
        f"{wanted.name}'Truncation ({left})",
    ]
    return f"Tame_{wanted.name} ({scope.random.choice(forms)})"


def _fixed_operation(scope, wanted, depth):
    left, right = expression(scope, wanted, depth), expression(scope, wanted, depth)
    name = wanted.name
    forms = [
        f"{left} / 2 + {right} / 2",
        f"{left} / 4 * 3 - {right} / 8",
        f"{name} ({name}'({left} / 32) * {name}'({right} / 32))",
        f"{name} ({left} / {name}'Max ({right}, 1.0))",
        f"abs {left}",
    ]
    return f"{name}'({scope.random.choice(forms)})"


def _real_conversion(scope, wanted, depth):
    source = scope.random.choice(scope.types.of_class(Signed, Floating, Fixed))
    value = expression(scope, source, depth)
    if isinstance(source, Signed):
        value = f"{value} rem {min(source.last, 500)}"
    if isinstance(wanted, Floating):
        return f"Tame_{wanted.name} ({wanted.name} ({value}))"
    return f"{wanted.name} ({value})"


def _comparison(scope, wanted, depth):
    if scope.chance(0.15):
        compared = scope.random.choice(scope.types.composites)
        relation = "="
    else:
        compared = scope.random.choice(scope.types.scalars)
        relation = scope.random.choice(RELATIONS)
    return f"({expression(scope, compared, depth)} {relation} {expression(scope, compared, depth)})"


def _membership(scope, wanted, depth):
    tested = scope.random.choice(scope.types.scalars)
    return f"({expression(scope, tested, depth)} in {_leaf(scope, tested)} .. {_leaf(scope, tested)})"


def _logical_operation(scope, wanted, depth):
    operator = scope.random.choice(["and", "or", "xor", "and then", "or else", "and not"])
    return f"({_comparison(scope, wanted, depth)} {operator} {expression(scope, BOOLEAN, depth)})"


def noted(ada_type, value):
    """A statement that makes the value part of the kernel's result."""
    as_word = value if ada_type == WORD else digest(ada_type, value)
    return f"Hash := Mix (Hash, {as_word});"
