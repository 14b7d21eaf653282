"""Expressions of type Integer that are likely to lie within some bounds, or just outside.

At most one operand of an operation can fail, and none is static, which could make it illegal.
"""

from dataclasses import dataclass

from random_loops import subprograms, variables


@dataclass(frozen=True)
class Bounds:
    """Those of one dimension of an array."""

    array: str
    dimension: int | None = None
    are_positions: bool = True

    def attribute(self, name):
        return f"{self.array}'{name} ({self.dimension})" if self.dimension else f"{self.array}'{name}"

    @property
    def first(self):
        return self.attribute("First")

    @property
    def last(self):
        return self.attribute("Last")


def slip(scope):
    """Mostly nothing. Otherwise it makes what it follows wrong by one, or by a parameter."""
    return scope.weighted({"": 10, " + 1": 2, " - 1": 2, " + K": 1, " - K": 1})


def simple_position(scope):
    if scope.positions and scope.chance(0.85):
        return scope.innermost_or_any(scope.positions)
    if scope.chance(0.4):
        return variables.cursor(scope)
    return scope.one_of("Low", "High", "Middle")


def simple_offset(scope):
    if scope.offsets and scope.chance(0.8):
        return scope.innermost_or_any(scope.offsets)
    if scope.chance(0.2):
        return variables.count(scope)
    return scope.one_of("K", "K", "N", "M", "Step")


def counter(scope):
    """Of either kind."""
    counters = scope.positions[-2:] + scope.offsets[-2:]  # The two innermost of each kind.
    return scope.random.choice(counters) if counters else "Middle"


def _varying_offset(scope):
    if scope.positions and not scope.offsets:
        return f"({simple_position(scope)} - Low)"
    return simple_offset(scope)


def _any_integer(scope):
    """One that may be far from any bounds."""
    base = counter(scope)
    return scope.one_of(
        base, base, f"({base} + Big)", f"({base} - K)", f"({base} * Step)", f"A ({simple_position(scope)})"
    )


# Offsets. Each can be the right operand of an addition.


def _scaled(scope):
    value = _varying_offset(scope)
    factor = scope.one_of("2", "3", "(-1)", "(-2)", "Step", "K", simple_offset(scope))
    return f"{value} * {factor}"


def _flattened(scope):
    row = scope.offsets[-2] if len(scope.offsets) > 1 else _varying_offset(scope)
    width = scope.one_of("N", "M", "Step", "3", "(-2)")
    column = simple_offset(scope)
    if scope.chance(0.25):
        return f"{subprograms.flatten(scope)} ({scope.named(row)}, {width}, {column})"
    return f"({row} * {width} {scope.one_of('+', '+', '-')} {column})"


def _divided(scope):
    operator = scope.one_of("/", "mod", "rem")
    divisor = scope.one_of("2", "3", "4", "(-2)", "(-1)", "N", "Step", simple_offset(scope))
    dividend = scope.one_of(_varying_offset(scope), f"({simple_offset(scope)} - K)")
    return f"{scope.named(dividend)} {operator} {divisor}"


def _absolute(scope):
    return f"abs ({_varying_offset(scope)} - {scope.one_of('K', 'N', '3')})"


def _extreme(scope):
    attribute = scope.one_of("Min", "Max")
    value = _varying_offset(scope)
    limit = scope.one_of("K", "N", "0", "7", "8")
    return f"Integer'{attribute} ({value}, {limit})"


def _shifted(scope):
    function = scope.one_of("Shift_Left", "Shift_Right", "Shift_Right_Arithmetic")
    amount = scope.one_of("1", "1", "2", "Natural'Max (N, 0)")
    conversion = scope.one_of("Integer", "To_Signed")
    return f"{conversion} ({function} (Unsigned_32'Mod ({_varying_offset(scope)}), {amount}))"


def _masked(scope):
    word = f"Unsigned_32'Mod ({_any_integer(scope)})"
    return scope.one_of(
        f"Integer ({word} and {scope.one_of(3, 7, 8, 15, 16)})",
        f"Integer (({word} and 7) {scope.one_of('or', 'xor')} {scope.one_of(1, 4, 8)})",
        f"Integer (Shift_Right ({word}, {scope.one_of(27, 28, 29)}))",
    )


def _wrapped(scope):
    """It goes up with a counter, until it jumps back."""
    value = _varying_offset(scope)
    start = scope.one_of("K", "Big", "Step")
    return scope.one_of(
        f"Integer (Unsigned_8'Mod ({value}) + Unsigned_8'Mod ({start}))",
        f"Integer (Unsigned_8'Mod ({value}) - 1)",
        f"Integer (Unsigned_16'Mod ({value} + {start}))",
        f"Integer (Modulo_10'Mod ({value}) + Modulo_10'Mod ({start}))",
        f"Integer (To_Signed (Unsigned_8'Mod ({value} + {start})))",
        f"(Integer (To_Signed (Unsigned_8'Mod ({value} + 122))) - 122)",
        f"To_Signed (To_Unsigned ({value}) * To_Unsigned ({start}))",
        f"To_Signed (Unsigned_32'Mod (Integer_64 ({value}) + Wide))",
    )


def _narrowed(scope):
    subtype = scope.one_of("Integer_8", "Unsigned_8", "Unsigned_32", "Unsigned_64", "Natural", "Digit")
    return f"Integer ({subtype} ({_varying_offset(scope)} {scope.one_of('+', '-')} K))"


def _offset_from_data(scope):
    place = simple_position(scope)
    return scope.one_of(f"B ({place})", f"Integer (Bytes ({place}))", f"Integer (Floats ({place}))")


OFFSETS = {
    _varying_offset: 10,
    _scaled: 4,
    _flattened: 5,
    _divided: 4,
    _absolute: 2,
    _extreme: 2,
    _shifted: 1,
    _masked: 2,
    _wrapped: 4,
    _narrowed: 1,
    _offset_from_data: 2,
}


def offset(scope):
    return scope.weighted(OFFSETS)(scope)


# Indices


def _plain(scope, bounds):
    if not bounds.are_positions:
        return _varying_offset(scope)
    if scope.offsets and (not scope.positions or scope.chance(0.4)):
        # An offset alone is a position wherever the arrays begin near zero.
        base = scope.one_of("", "Low + ", "High - ", f"{bounds.first} + ", f"{bounds.last} - ")
        return base + simple_offset(scope)
    return simple_position(scope)


def _neighbour(scope, bounds):
    distance = scope.one_of("1", "1", "2", "K", simple_offset(scope))
    return f"{_plain(scope, bounds)} {scope.one_of('+', '-')} {distance}"


def _with_offset(scope, bounds):
    if not bounds.are_positions:
        return offset(scope) + slip(scope)
    base = scope.one_of("", "Low + ", "High - ", f"{bounds.first} + ", f"{simple_position(scope)} + ")
    return base + offset(scope)


def _mirrored(scope, bounds):
    if bounds.are_positions:
        position = simple_position(scope)
        start = scope.one_of("Low", bounds.first)
        return f"{bounds.last} - ({position} - {start}){slip(scope)}"
    return f"{bounds.last} - {_varying_offset(scope)}{slip(scope)}"


def _halfway(scope, bounds):
    if not bounds.are_positions:
        return f"({_varying_offset(scope)} + N) / 2"
    place = simple_position(scope)
    return scope.one_of(f"({place} + High) / 2", f"{place} + (High - {place}) / 2", f"{place} / 2")


def _clamped(scope, bounds):
    value = scope.one_of(_neighbour(scope, bounds), _any_integer(scope))
    first, last = bounds.first + slip(scope), bounds.last + slip(scope)
    if scope.chance(0.25):
        return f"{subprograms.clamp(scope)} ({scope.named(value)}, {first}, {last})"
    value = scope.named(value)
    return scope.one_of(
        f"Integer'Min ({value}, {last})",
        f"Integer'Max ({value}, {first})",
        f"Integer'Max ({first}, Integer'Min ({value}, {last}))",
        f"Integer'Min (Integer'Max ({value}, {first}), {last})",
    )


def _reduced(scope, bounds):
    length = f"({bounds.attribute('Length')}{slip(scope)})"
    value = scope.named(_any_integer(scope))
    remainder = scope.one_of(f"{value} mod {length}", f"{value} rem {length}", f"abs ({value} rem {length})")
    return f"{bounds.first} + {remainder}"


def _chosen(scope, bounds):
    value = scope.named(_plain(scope, bounds))
    return scope.one_of(
        f"(if {value} {scope.one_of('<', '<=', '/=')} {bounds.last} then {value} + 1 else {bounds.first})",
        f"(if {value} {scope.one_of('>', '>=', '/=')} {bounds.first} then {value} - 1 else {bounds.last})",
        f"(if {value} mod 2 = 0 then {value} + K else {value} - 1)",
        f"(case {value} mod 3 is when 0 => {value}, when 1 => {value} + 2, when others => {value} - K)",
    )


def _through_modular(scope, bounds):
    value = scope.named(_plain(scope, bounds))
    return scope.one_of(
        f"To_Signed (To_Unsigned ({value}) + To_Unsigned (K))",
        f"To_Signed (Unsigned_32'Mod ({value}) - 1)",
        f"To_Signed (To_Unsigned ({value}) xor 1)",
        f"Integer (Integer_64 ({value}) + Integer_64 (K))",
        f"Integer (Unsigned_8'Mod ({value}))",
    )


def _from_data(scope, bounds):
    if not bounds.are_positions:
        return _offset_from_data(scope)
    return f"X ({_plain(scope, Bounds('X'))}){slip(scope)}"


def _moved_by_statements(scope, bounds):
    if not bounds.are_positions:
        return variables.count(scope)
    if scope.chance(0.25):
        return f"{subprograms.shifted(scope)} ({simple_position(scope)})"
    return variables.cursor(scope) + slip(scope)


INDICES = {
    _plain: 12,
    _neighbour: 9,
    _with_offset: 12,
    _mirrored: 2,
    _halfway: 1,
    _clamped: 3,
    _reduced: 3,
    _chosen: 2,
    _through_modular: 2,
    _from_data: 3,
    _moved_by_statements: 2,
}


def index(scope, bounds):
    return scope.weighted(INDICES)(scope, bounds)


def easy_index(scope, bounds):
    """For where several must fit at once."""
    return scope.weighted({_plain: 5, _neighbour: 2, index: 1})(scope, bounds)
