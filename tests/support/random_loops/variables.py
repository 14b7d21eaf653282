"""The variables that the shapes of one kernel share.

None starts at a literal zero. GNAT makes no overflow check for `0 - K`, even where it has found the zero in a
variable. The host then wraps around, and the device's C is undefined.
"""


def total(scope):
    """An accumulator. It starts anywhere, and often near an end of Integer."""
    return scope.variable(
        "Sum", "Integer", scope.one_of("Start", "Start", "Big", "1", "Integer'Last - 1_000")
    )


def digest(scope):
    """An accumulator that has no check."""
    return scope.variable("Hash", "Unsigned_32", "1")


def cursor(scope):
    """A position that statements move: a variable, or a component of a local record or of one in memory."""
    kind = scope.routine.number % 4  # The kernels take turns, so each keeps to one kind.
    if kind == 0 and scope.routine.may_store:
        return "Result.Mark.Place"
    if kind == 1:
        return f"{marker(scope)}.Place"
    return scope.variable("Cursor", "Integer", scope.one_of("Low", "Middle"))


def marker(scope):
    return scope.variable("Mark", "Marker", "(Low, High)", recorded_as="Integer_64 ({}.Place)")


def count(scope):
    """An offset that statements move."""
    return scope.variable("Count", scope.one_of("Integer", "Natural", "Small"), "1")


def pointer(scope):
    """An access variable that statements assign."""
    return scope.variable("Pointer", "Vector_Access", "Maybe", recorded_as="Boolean'Pos ({} = Maybe)")


def local_array(scope):
    """Its name tells whether it has the bounds of positions, which are known only at run time."""
    name, bounds = scope.one_of(
        ("From_0", "0 .. 7"),
        ("From_1", "1 .. 16"),
        ("Around_0", "-8 .. 7"),
        ("Sized", "0 .. N"),
        ("Placed", "Low .. High"),
    )
    return scope.variable(name, f"Vector ({bounds})", "(others => 2)", recorded_as="Digest ({})")
