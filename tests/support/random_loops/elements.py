"""Names of array elements of type Integer, and the calls that read one."""

from random_loops import subprograms, variables
from random_loops.indices import Bounds, easy_index, index, offset, simple_offset, simple_position


def vector_bounds(scope):
    """Of an array of one dimension that is never null."""
    kind = scope.weighted({"parameter": 7, "local": 2, "component": 1})
    if kind == "parameter":
        return Bounds(scope.one_of("A", "A", "A", "B", "B", "X"))
    if kind == "component":
        return Bounds("Result.Fixed", are_positions=False)
    name = variables.local_array(scope)
    return Bounds(name, are_positions=name == "Placed")


def _of_vector(scope):
    bounds = vector_bounds(scope)
    return f"{bounds.array} ({index(scope, bounds)})"


def _of_dimensions(scope, array, count):
    all_bounds = [Bounds(array, dimension) for dimension in range(1, count + 1)]
    indices = [easy_index(scope, bounds) for bounds in all_bounds]
    if len(scope.positions) >= count and scope.chance(0.5):
        indices = scope.random.sample(scope.positions, count)
    return f"{array} ({', '.join(scope.named(each) for each in indices)})"


def _of_matrix(scope):
    return _of_dimensions(scope, "Grid", 2)


def _of_cuboid(scope):
    return _of_dimensions(scope, "Cube", 3)


def _through_what_may_be_null(scope):
    array = variables.pointer(scope) if scope.chance(0.5) else "Maybe"
    return f"{array} ({scope.named(easy_index(scope, Bounds('A')))})"


def _of_slice(scope):
    place = scope.named(easy_index(scope, Bounds("A")))
    return f"{scope.one_of('A', 'B')} (Low .. High) ({place})"


def _by_other_index_type(scope):
    value = offset(scope)
    return scope.one_of(
        f"Far (Wide + Integer_64 ({value}))",
        f"Ring (Unsigned_8'Mod ({value}) + Unsigned_8'Mod (Big))",
        f"Ring (Unsigned_8 ({value}))",
        f"Result.Colors (Color'Val ({value} + 1))",
        f"Result.Letters (Character'Val (97 + {value}))",
    )


ELEMENTS = {
    _of_vector: 20,
    _of_matrix: 4,
    _of_cuboid: 1,
    _through_what_may_be_null: 2,
    _of_slice: 1,
    _by_other_index_type: 2,
}


def element(scope):
    if scope.elements and scope.chance(0.5):
        return scope.innermost_or_any(scope.elements)
    return scope.weighted(ELEMENTS)(scope)


def _call_with_index(scope):
    vector = scope.one_of("A", "B")
    declare = scope.one_of(subprograms.get, subprograms.get_or_zero)
    function = declare(scope)
    return f"{function} ({scope.whole(vector)}, {index(scope, Bounds(vector))})"


def _call_with_record(scope):
    mark = variables.marker(scope) if scope.chance(0.5) else f"({simple_position(scope)}, High)"
    return f"{subprograms.get_marked(scope)} ({scope.whole('A')}, {mark})"


def _call_with_slice(scope):
    first = simple_position(scope)
    distance = scope.one_of("2", simple_offset(scope))
    last = scope.named(f"{first} + {distance}")
    return f"{subprograms.sum_of(scope)} (B ({first} .. {last}))"


READS = {element: 20, _call_with_index: 3, _call_with_record: 1, _call_with_slice: 1}


def read(scope):
    return scope.weighted(READS)(scope)
