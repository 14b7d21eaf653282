"""Statements that hold no loop."""

from random_loops import subprograms, variables
from random_loops.conditions import condition, is_outside, is_within
from random_loops.elements import element, read, vector_bounds
from random_loops.indices import (
    Bounds,
    counter,
    easy_index,
    index,
    offset,
    simple_offset,
    simple_position,
    slip,
)
from random_loops.scope import RECORD_VARIABLES


def note(scope, value):
    """Makes an Integer part of the result, with no further check."""
    digest = variables.digest(scope)
    scope.write(f"{digest} := {digest} * 31 + Unsigned_32'Mod ({value});")


def _value_to_store(scope):
    """It cannot fail, and it may be used as an index later."""
    return scope.one_of(counter(scope), counter(scope), "K", "Middle", variables.total(scope))


def _use(scope, name):
    """Writes or reads that element."""
    if scope.routine.may_store and scope.chance(0.4):
        scope.write(f"{name} := {_value_to_store(scope)};")
    else:
        note(scope, name)


# Arithmetic


def _noted_read(scope):
    note(scope, read(scope))


def _sum(scope):
    total = variables.total(scope)
    addend = read(scope) if scope.chance(0.6) else scope.one_of("1", "Step", "Big", counter(scope))
    if scope.chance(0.15):
        scope.write(f"{subprograms.increase(scope)} ({total}, {addend});")
    else:
        scope.write(f"{total} := {total} {scope.one_of('+', '+', '-')} {addend};")


def _sum_of_bytes(scope):
    name, subtype, initial = scope.one_of(
        ("Byte_Sum", "Integer", "Start"),
        ("High_Sum", "Integer", f"Integer'Last - 255 * {scope.random.randint(2, 8)} + {scope.one_of(0, 1)}"),
        ("Natural_Sum", "Natural", "Integer'Max (Start, 0)"),
        ("Short_Sum", "Integer_16", "Integer_16 (Start rem 32_768)"),
        ("Long_Sum", "Integer_64", "Wide"),
    )
    total = scope.variable(name, subtype, initial)
    byte = f"{subtype} (Bytes ({easy_index(scope, Bounds('Bytes'))}))"
    operator = scope.one_of("+", "+", "-")
    scaling = scope.one_of("", "", " * 2")
    scope.write(f"{total} := {total} {operator} {byte}{scaling};")


def _product(scope):
    subtype = scope.one_of("Integer", "Integer", "Integer_64")
    product = scope.variable(f"{subtype}_Product", subtype, scope.one_of("1", f"{subtype} (Start)"))
    factor = read(scope) if scope.chance(0.4) else scope.one_of("2", "-2", "Step", counter(scope))
    addition = slip(scope).replace("K", "2")  # K is an Integer, and the product may not be.
    scope.write(f"{product} := {product} * {subtype} ({factor}){addition};")


def _sum_of_products(scope):
    left = scope.named(read(scope))
    total = variables.total(scope)
    scope.write(f"{total} := {total} + {left} * {read(scope)};")


def _may_overflow(scope):
    value = counter(scope)
    note(
        scope,
        scope.one_of(
            f"{value} + Big",
            f"Big - {value}",
            f"{value} * Big",
            f"{value} * {value}",
            f"abs (Big - {value})",
            f"-(Big + {value})",
            f"Integer_64 ({value}) * Wide",
            f"Integer (Wide + Integer_64 ({value}))",
            f"Integer_16 ({value} * Step)",
        ),
    )


def _division(scope):
    divisor = scope.one_of(f"{simple_position(scope)} - Middle", f"{simple_offset(scope)} - K", "Step", "K")
    if scope.chance(0.2):
        divisor = f"{read(scope)} + 1"
    dividend = scope.one_of("Big", "Start", "1_000")
    operator = scope.one_of("/", "/", "mod", "rem")
    if scope.chance(0.3):
        divisor = scope.named(divisor)
        comparison = scope.one_of("/=", ">", ">=", "<", "<=")
        with scope.under_if(f"{divisor} {comparison} 0") as inner:
            note(inner, f"{dividend} {operator} {divisor}")
    else:
        note(scope, f"{dividend} {operator} ({divisor})")


def _constrained_integer(scope):
    subtype = scope.one_of("Small", "Digit", "Natural", "Positive")
    name = scope.variable(f"{subtype}_Item", subtype, "1")
    shape = scope.one_of(offset, read)
    value = shape(scope)
    scope.write(scope.one_of(f"{name} := {value};", f"{name} := {name} + {value};"))


def _constrained_float(scope):
    level = scope.variable("Height", "Level", "0.0", recorded_as="Bits ({})")
    item = f"Floats ({easy_index(scope, Bounds('Floats'))})"
    value = scope.one_of(
        item,
        f"{level} + {item}",
        f"{level} - {item} * 2.0",
        f"{level} + Float (Step)",
        f"Float ({simple_offset(scope)}) * 2.0",
        f"abs {item}",
    )
    if scope.chance(0.3):
        kept = scope.variable("Float_Value", "Float", "0.0", recorded_as="Bits ({})")
        scope.write(f"{kept} := {value};")
        limit = scope.one_of("12.0", "12.25")
        test = scope.one_of(f"abs {kept} <= {limit}", f"not ({kept} < -{limit} or {kept} > {limit})")
        with scope.under_if(test) as inner:
            inner.write(f"{level} := {kept};")
    else:
        scope.write(f"{level} := {value};")


# Variables that later indices depend on


def _advance(scope):
    if scope.chance(0.65):
        name = variables.cursor(scope)
        array = scope.one_of("A", "B")
    else:
        name = variables.count(scope)
        array = "Result.Fixed"
    at_the_variable = f"{array} ({name})"
    change = f"{name} := {name} {scope.one_of('+ 1', '+ 1', '+ 2', '- 1', '+ Step')};"

    def write_both(inner):
        if inner.chance(0.5):
            inner.write(change)
            _use(inner, at_the_variable)
        else:
            _use(inner, at_the_variable)
            inner.write(change)

    if scope.chance(0.4):
        write_both(scope)
    elif scope.chance(0.5):
        with scope.under_if(condition(scope)) as inner:
            write_both(inner)
    else:
        with scope.under_if(condition(scope)) as inner:
            inner.write(change)
        _use(scope, at_the_variable)


def _jump(scope):
    cursor = variables.cursor(scope)
    _use(scope, f"A ({cursor})")
    target = scope.one_of(f"X ({cursor})", simple_position(scope), f"{cursor} + B ({cursor})")
    scope.write(f"{cursor} := {target};")


def _consume(scope):
    scope.write(f"{subprograms.consume(scope)};")
    if scope.chance(0.5):
        _use(scope, f"B ({variables.cursor(scope)})")


def _reassign_pointer(scope):
    pointer = variables.pointer(scope)
    targets = ["null", "Maybe"] if scope.routine.takes_arrays else ["null", "A", "B", "B", "X"]
    place = scope.named(easy_index(scope, Bounds("A")))
    if scope.chance(0.5):
        _use(scope, f"{pointer} ({place})")
    with scope.under_if(condition(scope)) as inner:
        inner.write(f"{pointer} := {scope.random.choice(targets)};")
    if scope.chance(0.3):
        with scope.under_if(f"{pointer} /= null") as inner:
            _use(inner, f"{pointer} ({place})")
    else:
        _use(scope, f"{pointer} ({place})")


# Protected checks, and early exits


def leave(scope, when):
    """Leaves a loop or the procedure on that condition."""
    ways = {"return": 1, "goto": 1}
    if scope.loop_names:
        ways |= {"exit": 5, "exit any": 2}
    way = scope.weighted(ways)
    if way == "exit":
        scope.write(f"exit when {when};")
    elif way == "exit any":
        scope.write(f"exit {scope.random.choice(scope.loop_names)} when {when};")
    elif way == "goto":
        scope.routine.last_label = "Done"
        with scope.under_if(when) as inner:
            inner.write("goto Done;")
    else:
        with scope.under_if(when) as inner:
            inner.write(RECORD_VARIABLES)
            inner.write("return;")


def _early_exit(scope):
    leave(scope, condition(scope))


def _protected_by_if(scope):
    bounds = vector_bounds(scope)
    value = scope.named(index(scope, bounds))
    shift = scope.weighted({"": 6, " + 1": 1, " - 1": 1})
    name = f"{bounds.array} ({value}{shift})"
    if scope.chance(0.7):
        with scope.under_if(is_within(scope, value, bounds)) as inner:
            _use(inner, name)
    else:
        with scope.under_if(is_outside(scope, value, bounds)) as inner:
            note(inner, value)
            scope.write("else")
            _use(inner, name)
    # What the condition has shown no longer holds here.
    if scope.chance(0.2):
        _use(scope, name)


def _protected_by_exit(scope):
    bounds = vector_bounds(scope)
    value = scope.named(index(scope, bounds))
    leave(scope, is_outside(scope, value, bounds))
    _use(scope, f"{bounds.array} ({value})")


def _protected_sum(scope):
    total = variables.total(scope)
    amount = scope.random.randint(1, 9)
    comparison = scope.one_of("<", "<=")
    room = amount - scope.one_of(0, 1)
    with scope.under_if(f"{total} {comparison} Integer'Last - {room}") as inner:
        inner.write(f"{total} := {total} + {amount};")


# Several accesses


def _straight_run(scope):
    base = scope.named(easy_index(scope, Bounds("A")))
    for _ in range(scope.random.randint(2, 5)):
        distance = scope.one_of("", " - 1", " + 1", " + 2", " - 2", " + K")
        _use(scope, f"{scope.one_of('A', 'A', 'B')} ({base}{distance})")


def _second_try(scope):
    """The checks after the handler could be tested together with those before it."""
    base = scope.named(easy_index(scope, Bounds("A")))
    with scope.between("begin", "end;") as inner:
        _use(inner, f"A ({base}{scope.one_of('', ' + 1', ' + K')})")
        scope.write("exception")
        inner.write("when Constraint_Error => null;")
    for distance in scope.random.sample(["", " + 1", " - 1", " + K"], k=2):
        _use(scope, f"{scope.one_of('A', 'B')} ({base}{distance})")


def _store(scope):
    value = scope.named(read(scope)) if scope.chance(0.5) else _value_to_store(scope)
    scope.write(f"{element(scope)} := {value};")


def _update(scope):
    bounds = vector_bounds(scope)
    name = f"{bounds.array} ({scope.named(index(scope, bounds))})"
    scope.write(f"{name} := {name} {scope.one_of('+ 1', '+ Big', '* 2', '- Step')};")


def _store_between_reads(scope):
    """The second read of the index may give another value, also through an alias."""
    place = simple_position(scope)
    note(scope, f"B (X ({place}))")
    target = scope.named(easy_index(scope, Bounds("A")))
    value = scope.named(f"{simple_position(scope)} + {scope.one_of('K', 'N')}")
    scope.write(f"{scope.one_of('A', 'X')} ({target}) := {value};")
    note(scope, f"B (X ({place}))")


def _narrow_store(scope):
    array, subtype = scope.one_of(("Bytes", "Unsigned_8"), ("Floats", "Float"))
    place = scope.named(easy_index(scope, Bounds(array)))
    value = scope.named(read(scope))
    narrow = scope.variable(f"{subtype}_Item", subtype, f"{subtype} (0)", recorded_as=None)
    scope.write(f"{narrow} := {subtype} ({value});")
    scope.write(f"{array} ({place}) := {narrow};")


def _copy_of_slice(scope):
    target = simple_position(scope)
    source = scope.named(easy_index(scope, Bounds("B")))
    target_last = scope.named(f"{target} + {scope.one_of('2', '2', 'K')}")
    source_last = scope.named(f"{source} + {scope.one_of('2', '2', 'K')}")
    scope.write(f"A ({target} .. {target_last}) := B ({source} .. {source_last});")


def _call_that_stores(scope):
    vector = scope.one_of("A", "B")
    whole = scope.whole(vector)
    kind = scope.one_of("put", "swap", "push")
    if kind == "push":
        scope.write(f"{subprograms.push(scope)} ({whole}, {variables.marker(scope)}, {counter(scope)});")
    elif kind == "swap":
        scope.write(
            f"{subprograms.swap(scope)} ({whole}, {index(scope, Bounds(vector))}, {simple_position(scope)});"
        )
    else:
        scope.write(f"{subprograms.put(scope)} ({whole}, {index(scope, Bounds(vector))}, {counter(scope)});")


ANYWHERE = {
    _noted_read: 10,
    _sum: 8,
    _sum_of_bytes: 4,
    _product: 2,
    _sum_of_products: 2,
    _may_overflow: 2,
    _division: 3,
    _constrained_integer: 3,
    _constrained_float: 3,
    _advance: 5,
    _jump: 1,
    _consume: 2,
    _reassign_pointer: 2,
    _early_exit: 3,
    _protected_by_if: 7,
    _protected_by_exit: 4,
    _protected_sum: 1,
    _straight_run: 4,
}
STORES = {
    _store: 14,
    _update: 4,
    _store_between_reads: 3,
    _narrow_store: 2,
    _copy_of_slice: 1,
    _call_that_stores: 4,
}
WITH_HANDLERS = {_second_try: 20}


def statement(scope):
    shapes = dict(ANYWHERE)
    if scope.routine.may_store:
        shapes |= STORES
    if scope.routine.has_inner_handlers:
        shapes |= WITH_HANDLERS
    scope.weighted(shapes)(scope)
