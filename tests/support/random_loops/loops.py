"""Loops. Each shape is given a function that writes the body, and calls it with the counter in scope."""

from contextlib import contextmanager
from dataclasses import replace

from random_loops.indices import Bounds, simple_position
from random_loops.statements import leave, note

# Where nothing else is sure to end a loop soon.
MOST_ITERATIONS = 20


@contextmanager
def _loop(scope, scheme):
    name = scope.new_name("Repeat")
    opening = f"{name} : {scheme} loop" if scheme else f"{name} : loop"
    with scope.between(opening, f"end loop {name};") as inner:
        yield replace(inner, loop_names=(*inner.loop_names, name))


def _for(scope, counter, span):
    direction = "reverse " if scope.chance(0.25) else ""
    return _loop(scope, f"for {counter} in {direction}{span}")


def _span(scope, first, last):
    """A bound such as `N - 1` or `X (I)` has its check in the range, or on a line of its own."""
    if scope.chance(0.6):
        return f"{first} .. {last}"
    return f"{scope.named(first)} .. {scope.named(last)}"


def _position_bounds(scope):
    if scope.positions and scope.chance(0.5):
        outer = scope.positions[-1]
        return scope.one_of(
            ("Low", outer), (outer, "High"), (f"{outer} + 1", "High"), (f"{outer} - 1", f"{outer} + 1")
        )
    array = Bounds(scope.one_of("A", "B"))
    return scope.weighted(
        {
            ("Low", "High"): 8,
            ("Low + 1", "High - 1"): 1,
            ("Low", "Low + N"): 2,
            (array.first, "High"): 1,
            ("Low", array.last): 1,
            (f"{array.first} + 1", f"{array.last} - 1"): 1,
            (f"Integer'Max (Low, {array.first})", f"Integer'Min (High, {array.last})"): 1,
        }
    )


def _for_positions(scope, write_body):
    counter = scope.new_name("I")
    first, last = _position_bounds(scope)
    with _for(scope, counter, _span(scope, first, last)) as inner:
        write_body(inner.with_position(counter))


def _for_range(scope, write_body):
    counter = scope.new_name("I")
    bounds = scope.one_of(Bounds("A"), Bounds("A"), Bounds("B"), Bounds("Grid", 1), Bounds("Grid", 2))
    with _for(scope, counter, bounds.attribute("Range")) as inner:
        write_body(inner.with_position(counter))


def _for_offsets(scope, write_body):
    counter = scope.new_name("J")
    size = scope.one_of("N", "M")
    spans = [("0", f"{size} - 1"), ("0", f"{size} - 1"), ("1", size), (f"-{size}", size), ("M", "N")]
    if scope.offsets:
        outer = scope.offsets[-1]
        spans += [("0", outer), (f"{outer} + 1", size), ("0", f"{outer} - 1")]
    first, last = scope.random.choice(spans)
    with _for(scope, counter, _span(scope, first, last)) as inner:
        write_body(inner.with_offset(counter))


def _for_constants(scope, write_body):
    counter = scope.new_name("J")
    span = scope.one_of(
        "0 .. 2", "-1 .. 1", "1 .. 4", "0 .. 3", "0 .. 7", "0 .. 8", "1 .. 1", "1 .. 0", "Digit"
    )
    with _for(scope, counter, span) as inner:
        write_body(inner.with_offset(counter))


def _for_end_of_type(scope, write_body):
    counter = scope.new_name("E")
    subtype = scope.one_of("Integer_8", "Integer_16", "Integer", "Integer_64", "Unsigned_8", "Unsigned_32")
    length = f"{subtype} (abs N)"
    if scope.chance(0.6):
        span = f"{subtype}'Last - {length} .. {subtype}'Last"
        distance = f"Integer ({subtype}'Last - {counter})"
    else:
        span = f"{subtype}'First .. {subtype}'First + {length}"
        distance = f"Integer ({counter} - {subtype}'First)"
    with _for(scope, counter, f"{subtype} range {span}") as inner:
        if inner.chance(0.5):
            with inner.under_if(f"{inner.named(distance)} >= K") as guarded:
                note(guarded, f"{subtype}'({counter} {scope.one_of('+', '-')} 1)")
        write_body(inner.with_offset(inner.named(distance)))


def _for_converted_positions(scope, write_body):
    counter = scope.new_name("E")
    subtype = scope.one_of(
        "Integer_64", "Integer_64", "Integer_16", "Integer_8", "Unsigned_32", "Unsigned_64"
    )
    with _for(scope, counter, f"{subtype} (Low) .. {subtype} (High)") as inner:
        write_body(inner.with_position(inner.named(f"Integer ({counter})")))


def _for_wide(scope, write_body):
    counter = scope.new_name("E")
    with _for(scope, counter, "Wide .. Wide + Integer_64 (N)") as inner:
        shift = scope.one_of("", " + 1", " - Integer_64 (K)")
        inner = inner.with_element(f"Far ({counter}{shift})")
        write_body(inner.with_offset(inner.named(f"Integer ({counter} - Wide)")))


def _for_enumeration(scope, write_body):
    counter = scope.new_name("E")
    subtype, array, base = scope.one_of(("Color", "Result.Colors", 0), ("Character", "Result.Letters", 96))
    span = scope.one_of(f"{subtype}'Val ({base} + M) .. {subtype}'Val ({base} + M + N)", f"{array}'Range")
    chosen = scope.one_of(counter, counter, f"{subtype}'Succ ({counter})", f"{subtype}'Pred ({counter})")
    with _for(scope, counter, span) as inner:
        inner = inner.with_element(f"{array} ({chosen})")
        write_body(inner.with_offset(inner.named(f"{subtype}'Pos ({counter}) - {base}")))


def _for_elements(scope, write_body):
    item = scope.new_name("Item")
    direction = scope.one_of("", "reverse ")
    with _loop(scope, f"for {item} of {direction}X (Low .. High)") as inner:
        # It may be anywhere, so it bounds no loop.
        write_body(inner.with_element(f"{scope.one_of('A', 'B')} ({item})"))


def _for_with_far_end(scope, write_body):
    """Its bounds say that it will fail, but it leaves before."""
    counter = scope.new_name("I")
    span, is_beyond = scope.one_of(
        ("Low .. Big", f"{counter} > High"),
        ("Low .. Integer'Last", f"{counter} > High"),
        ("reverse Integer'First .. High", f"{counter} < Low"),
    )
    with _loop(scope, f"for {counter} in {span}") as inner:
        leave(inner, is_beyond)
        write_body(inner.with_position(counter))


def _for_bounds_from_data(scope, write_body):
    counter = scope.new_name("I")
    with _for(scope, counter, _span(scope, f"X ({simple_position(scope)})", "High")) as inner:
        note(inner, f"A ({counter})")
        write_body(inner.with_position(counter))


def _while_with_constant_step(scope, write_body):
    first, last = _position_bounds(scope)
    counter = scope.new_variable("I")
    if scope.chance(0.65):
        start = first
        test = f"{scope.one_of('<', '<=')} {last}"
        change = "+"
    else:
        start = last
        test = f"{scope.one_of('>', '>=')} {first}"
        change = "-"
    step = f"{counter} := {counter} {change} {scope.one_of(1, 1, 2, 3)};"
    scope.write(f"{counter} := {start};")
    order = scope.weighted({"step last": 4, "step first": 1, "test last": 2})
    scheme = "" if order == "test last" else f"while {counter} {test}"
    with _loop(scope, scheme) as inner:
        if order == "step first":
            inner.write(step)
        write_body(inner.with_position(counter))
        if order != "step first":
            inner.write(step)
        if order == "test last":
            inner.write(f"exit when not ({counter} {test});")


def _while_with_safe_step(scope, write_body):
    """The step is a parameter, which a condition keeps from leading the wrong way."""
    counter = scope.new_variable("I")
    guard, start, test, change = scope.one_of(
        ("Step > 0", "Low", "<= High", "+"),
        ("Step >= 1", "Low", "< High", "+"),
        ("Step > 0", "High", "> Low", "-"),
        ("Step < 0", "High", ">= Low", "+"),
    )
    with scope.under_if(guard) as guarded:
        guarded.write(f"{counter} := {start};")
        with _loop(guarded, f"while {counter} {test}") as inner:
            write_body(inner.with_position(counter))
            inner.write(f"{counter} := {counter} {change} Step;")


def _while_that_may_miss_its_end(scope, write_body):
    """Then it is an index check that ends it."""
    counter = scope.new_variable("I")
    start, test, step = scope.one_of(
        ("Low", "/= High", "+ 1"),
        ("Low", "/= High", "+ 2"),
        ("High", "/= Low", "- 1"),
        ("Low", f"{scope.one_of('<', '<=', '/=')} High", "+ Step"),
        ("High", "> Low", "+ Step"),
        ("Low", "< Big", "+ 1"),
    )
    with scope.under_if("Step /= 0") as guarded:
        guarded.write(f"{counter} := {start};")
        with _loop(guarded, f"while {counter} {test}") as inner:
            note(inner, f"A ({counter})")
            write_body(inner.with_position(counter))
            inner.write(f"{counter} := {counter} {step};")


def _while_that_may_stand_still(scope, write_body):
    """Its step may be zero or change, and its limit may move. So it counts its iterations."""
    counter = scope.new_variable("I")
    limit = scope.new_variable("Limit")
    rounds = scope.new_variable("Rounds")
    scope.write(f"{counter} := Low;")
    scope.write(f"{limit} := High;")
    scope.write(f"{rounds} := 0;")
    with _loop(scope, f"while {counter} {scope.one_of('<', '<=', '/=')} {limit}") as inner:
        inner.write(f"{rounds} := {rounds} + 1;")
        inner.write(f"exit when {rounds} > {MOST_ITERATIONS};")
        write_body(inner.with_element(f"B ({counter})").with_offset(rounds))
        note(inner, f"A ({counter})")
        step = scope.one_of("Step", "K", rounds, f"B ({counter})")
        inner.write(f"{counter} := {counter} + {step};")
        if inner.chance(0.4):
            inner.write(f"{limit} := {limit} {scope.one_of('- 1', '+ K')};")


def _while_doubling(scope, write_body):
    counter = scope.new_variable("J")
    start, test, change = scope.one_of(("1", "<= N", "* 2"), ("N", "> 0", "/ 2"), ("N", "> 0", "- 1"))
    scope.write(f"{counter} := {start};")
    with _loop(scope, f"while {counter} {test}") as inner:
        write_body(inner.with_offset(counter))
        inner.write(f"{counter} := {counter} {change};")


def _while_wrapping(scope, write_body):
    counter = scope.new_variable("E", "Unsigned_8")
    rounds = scope.new_variable("Rounds")
    scope.write(f"{counter} := Unsigned_8'Mod (Big);")
    scope.write(f"{rounds} := 0;")
    comparison = scope.one_of("/=", "/=", "<")
    with _loop(scope, f"while {counter} {comparison} Unsigned_8'Mod (Big) + Unsigned_8 (abs N)") as inner:
        note(inner, f"Ring ({counter})")
        write_body(inner.with_offset(rounds))
        inner.write(f"{counter} := {counter} + 1;")
        inner.write(f"{rounds} := {rounds} + 1;")


def _while_searching(scope, write_body):
    counter = scope.new_variable("I")
    guard = scope.one_of("", f"{counter} <= High and then ", f"{counter} <= A'Last and then ")
    scope.write(f"{counter} := Low;")
    with _loop(scope, f"while {guard}A ({counter}) /= K") as inner:
        write_body(inner.with_position(counter))
        inner.write(f"{counter} := {counter} + 1;")


LOOPS = {
    _for_positions: 16,
    _for_range: 4,
    _for_offsets: 12,
    _for_constants: 6,
    _for_end_of_type: 3,
    _for_converted_positions: 3,
    _for_wide: 2,
    _for_enumeration: 2,
    _for_elements: 1,
    _for_with_far_end: 2,
    _for_bounds_from_data: 1,
    _while_with_constant_step: 8,
    _while_with_safe_step: 4,
    _while_that_may_miss_its_end: 4,
    _while_that_may_stand_still: 2,
    _while_doubling: 2,
    _while_wrapping: 1,
    _while_searching: 1,
}


def loop(scope, write_body):
    scope.weighted(LOOPS)(scope, write_body)
