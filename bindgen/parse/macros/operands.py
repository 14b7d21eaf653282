"""What is known of the expressions around a macro's argument, although that may have no type yet."""

from bindgen.model.types import CType, Pointer, Scalar
from bindgen.parse import libclang as clang
from bindgen.parse.leaf_types import scalar_of
from bindgen.parse.libclang import TypeKind
from bindgen.parse.macros.probe_types import INT, UNSIGNED, ProbeTypes
from bindgen.parse.macros.tree import Kind, Node


def type_of(expression: Node, types: ProbeTypes) -> CType | None:
    """Before any conversion. A call has its function's result, even if an argument is not known."""
    node = expression.unwrapped()
    if node.kind == Kind.CALL and (function := _called_type(node)):
        return types.of_value(clang.result_type(function))
    return types.of_value(clang.cursor_type(node.cursor))


def operand_type(expression: Node, types: ProbeTypes) -> CType | None:
    """In arithmetic, where a bit-field's width counts and not the type that it is declared with."""
    ctype = type_of(expression, types)
    width = _bit_width(expression)
    scalar = types.scalar(ctype)
    if width is None or scalar is None or (width == 8 * scalar.size and scalar.size >= INT.size):
        return ctype
    if width > 8 * INT.size:
        return None  # gcc computes in a type of just that width.
    return UNSIGNED if width == 8 * INT.size and not scalar.signed else INT


def _bit_width(expression: Node) -> int | None:
    """Of a bit-field, or of an assignment to one."""
    node = expression.unwrapped()
    if node.kind == Kind.COMPOUND_ASSIGNMENT or node.operator in ("=", "++", "--"):
        node = node.children[0].unwrapped()
    width: int = clang.bit_width(clang.referenced(node.cursor)) if node.kind == Kind.MEMBER else -1
    return width if width >= 0 else None


def parameter_type(call: Node, index: int, types: ProbeTypes) -> CType | None:
    function = _called_type(call)
    if function is None or index >= clang.param_count(function):
        return None
    return types.of_value(clang.param_type(function, index))


def component_type(braces: Node, index: int, types: ProbeTypes) -> CType | None:
    """None where designators or braces that C lets one leave out could shift the components."""
    whole = _initialized_type(braces)
    if whole is None or any(child.is_designated_value for child in braces.children):
        return None
    if whole.kind in (TypeKind.ARRAY, TypeKind.OPEN_ARRAY):
        components = [clang.element_type(whole)] * (index + 1)
    else:
        components = [clang.cursor_type(field) for field in clang.fields(whole) if clang.spelling(field)]
    if index >= len(components) or not all(map(_is_scalar, components[: index + 1])):
        return None
    return types.of_value(components[index])


def designated_type(value: Node, name: str | None, types: ProbeTypes) -> CType | None:
    assert value.parent
    whole = _initialized_type(value.parent)
    for field in clang.fields(whole) if whole else ():
        if clang.spelling(field) == name and _is_scalar(clang.cursor_type(field)):
            return types.of_value(clang.cursor_type(field))
    return None


def constant(expression: Node) -> int | float | None:
    """The expression must have a type."""
    if any(node.kind == Kind.CALL or _depends_on_unknown(node) for node in expression.walk()):
        return None
    return clang.evaluate(expression.unwrapped().cursor)


def is_small_constant(expression: Node) -> bool:
    value = constant(expression)
    return value is not None and abs(value) < 2 ** (8 * INT.size)


def _depends_on_unknown(node: Node) -> bool:
    return node.kind == Kind.NAME and node.name.startswith("bindgen_unknown")


def has_no_sign(expression: Node, is_signed: bool) -> bool:
    if not is_signed:
        return True
    value = constant(expression)
    return value is not None and value >= 0


def points_to_bytes(pointer: Pointer) -> bool:
    return isinstance(pointer.target, Scalar) and pointer.target.size == 1


def is_offset(expression: Node) -> bool:
    outer = expression.with_wrappers().parent
    return outer is not None and outer.kind == Kind.BINARY and outer.operator in ("+", "-")


def _called_type(call: Node) -> clang.Type | None:
    callee = call.children[0].unwrapped()
    if callee.operator == "*":
        callee = callee.children[0].unwrapped()
    # A built-in function has its type only in its declaration.
    ctype: clang.Type = clang.cursor_type(
        clang.referenced(callee.cursor) if callee.kind == Kind.NAME else callee.cursor
    )
    while ctype.kind in (TypeKind.ELABORATED, TypeKind.TYPEDEF, TypeKind.POINTER):
        if ctype.kind == TypeKind.POINTER:
            ctype = clang.pointee(ctype)
        else:
            ctype = clang.underlying_type(clang.declaration(ctype))
    return ctype if clang.canonical(ctype).kind == TypeKind.FUNCTION else None


def _initialized_type(braces: Node) -> clang.Type | None:
    owner = braces.parent
    if owner is None or owner.kind not in (Kind.COMPOUND_LITERAL, Kind.VARIABLE):
        return None
    ctype: clang.Type = clang.canonical(clang.cursor_type(owner.cursor))
    return ctype if ctype.kind in (TypeKind.RECORD, TypeKind.ARRAY, TypeKind.OPEN_ARRAY) else None


def _is_scalar(ctype: clang.Type) -> bool:
    return scalar_of(ctype) is not None or clang.canonical(ctype).kind == TypeKind.POINTER
