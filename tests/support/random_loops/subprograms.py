"""The small functions and procedures that a kernel may call. Each function here declares one and names it."""

from random_kernels.text import block, if_statement, indented, loop_statement, subprogram_body

from random_loops import variables


def _declare(scope, kind, stem, signature, body, must_be_nested=False):
    """On its first use, in the kernel's procedure or in the package. Returns its name."""
    name = f"{stem}_{scope.routine.number}"
    routine = scope.routine
    if name in routine.declarations or name in routine.outer_declarations:
        return name
    aspect = scope.one_of("", "", " with Inline", " with No_Inline")
    profile = f"{kind} {name} {signature}".rstrip()
    lines = [f"{profile}{aspect};", *subprogram_body(profile, [], body)]
    if must_be_nested or scope.chance(0.3):
        routine.declarations[name] = lines
    else:
        routine.outer_declarations[name] = lines
    return name


def get(scope):
    index = scope.one_of("I", "I", "I + 1", "I - 1")
    return _declare(
        scope, "function", "Get", "(V : Vector; I : Integer) return Integer", [f"return V ({index});"]
    )


def get_or_zero(scope):
    outside = scope.one_of("I not in V'Range", "I < V'First or I > V'Last", "I < V'First", "I > V'Last")
    body = [*if_statement(outside, ["return 0;"]), "return V (I);"]
    return _declare(scope, "function", "Get_Or_Zero", "(V : Vector; I : Integer) return Integer", body)


def get_marked(scope):
    body = [
        *if_statement(f"Mark.Place {scope.one_of('>', '>=')} Mark.Limit", ["return 0;"]),
        "return V (Mark.Place);",
    ]
    return _declare(scope, "function", "Get_Marked", "(V : Vector; Mark : Marker) return Integer", body)


def sum_of(scope):
    scheme, element = scope.one_of(
        ("for I in V'Range", "V (I)"),
        ("for I in reverse V'Range", "V (I)"),
        ("for I in V'First .. V'Last - 1", "V (I + 1)"),
    )
    loop = loop_statement(scheme, [f"Sum := Sum + {element};"])
    body = ["return Sum : Integer := 0 do", *indented(loop), "end return;"]
    return _declare(scope, "function", "Sum_Of", "(V : Vector) return Integer", body)


def flatten(scope):
    signature = f"(Row, Width : Integer; Column : {scope.one_of('Integer', 'Natural')}) return Integer"
    return _declare(scope, "function", "Flatten", signature, ["return Row * Width + Column;"])


def clamp(scope):
    last = scope.one_of("Last", "Last", "Last + 1")
    body = [
        *if_statement("I < First", ["return First;"]),
        *if_statement(f"I > {last}", ["return Last;"]),
        "return I;",
    ]
    return _declare(scope, "function", "Clamp", "(I, First, Last : Integer) return Integer", body)


def is_inside(scope):
    test = scope.one_of(
        "I in First .. Last", "I >= First and then I <= Last", "I >= First and then I - 1 <= Last"
    )
    return _declare(
        scope, "function", "Is_Inside", "(I, First, Last : Integer) return Boolean", [f"return {test};"]
    )


def put(scope):
    return _declare(scope, "procedure", "Put", "(V : in out Vector; I, Item : Integer)", ["V (I) := Item;"])


def swap(scope):
    body = block(["Kept : constant Integer := V (I);"], ["V (I) := V (J);", "V (J) := Kept;"])
    return _declare(scope, "procedure", "Swap", "(V : in out Vector; I, J : Integer)", body)


def push(scope):
    body = ["V (Mark.Place) := Item;", "Mark.Place := Mark.Place + 1;"]
    if scope.chance(0.5):
        body.reverse()
    return _declare(
        scope, "procedure", "Push", "(V : in out Vector; Mark : in out Marker; Item : Integer)", body
    )


def increase(scope):
    return _declare(
        scope, "procedure", "Increase", "(Item : in out Integer; By : Integer)", ["Item := Item + By;"]
    )


def shifted(scope):
    """Reads a variable of the enclosing procedure."""
    body = [f"return I + {variables.count(scope)};"]
    return _declare(scope, "function", "Shifted", "(I : Integer) return Integer", body, must_be_nested=True)


def consume(scope):
    """Writes variables of the enclosing procedure."""
    total, cursor = variables.total(scope), variables.cursor(scope)
    body = [
        f"{total} := {total} + A ({cursor});",
        f"{cursor} := {cursor} + {scope.one_of('1', '2', 'Step')};",
    ]
    return _declare(scope, "procedure", "Consume", "", body, must_be_nested=True)
