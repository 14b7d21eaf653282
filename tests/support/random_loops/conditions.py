"""Conditions: those that hold in some iterations, and those that keep an index within bounds, or nearly."""

from random_loops import subprograms, variables
from random_loops.indices import counter, simple_offset, simple_position, slip

COMPARISONS = ["<", "<=", "=", "/=", ">=", ">"]


def _on_counter(scope):
    comparison = scope.random.choice(COMPARISONS)
    if scope.positions:
        return f"{simple_position(scope)} {comparison} Middle"
    return f"{simple_offset(scope)} {comparison} {scope.one_of('K', 'M', '3')}"


def _periodic(scope):
    value = counter(scope)
    operator = scope.one_of("mod", "rem")
    period = scope.one_of(2, 3)
    return f"{value} {operator} {period} = {scope.one_of(0, 1)}"


def _on_data(scope):
    vector = scope.one_of("A", "B")
    position = simple_position(scope)
    comparison = scope.one_of(">", "=", "<")
    return f"{vector} ({position}) {comparison} {scope.one_of('K', '3')}"


def _invariant(scope):
    return scope.one_of("K > 0", "N > M", "Step /= 0", "Maybe /= null", "Low <= Middle")


def _on_accumulator(scope):
    return f"{variables.total(scope)} > {scope.one_of('Big', '12')}"


CONDITIONS = {_on_counter: 5, _periodic: 3, _on_data: 4, _invariant: 2, _on_accumulator: 1}


def condition(scope):
    return scope.weighted(CONDITIONS)(scope)


def is_within(scope, value, bounds):
    first, last = bounds.first + slip(scope), bounds.last + slip(scope)
    if scope.chance(0.1):
        return f"{subprograms.is_inside(scope)} ({value}, {first}, {last})"
    unsigned_distance = f"To_Unsigned ({value}) - To_Unsigned ({bounds.first})"
    return scope.one_of(
        f"{value} in {bounds.attribute('Range')}",
        f"{value} in {first} .. {last}",
        f"{value} >= {first} and then {value} <= {last}",
        f"{value} > {first} and {value} < {last}",
        f"not ({value} < {first} or else {last} < {value})",
        f"{unsigned_distance} {scope.one_of('<', '<=')} {bounds.attribute('Length')}",
        f"{value} <= {last}",
        f"{value} >= {first}",
        f"{value} /= {bounds.last} + K",
    )


def is_outside(scope, value, bounds):
    first, last = bounds.first + slip(scope), bounds.last + slip(scope)
    return scope.one_of(
        f"{value} not in {first} .. {last}",
        f"{value} < {first} or else {value} > {last}",
        f"{value} > {last}",
        f"{value} >= {last}",
        f"{value} < {first}",
        f"{value} = {last}",
    )
