"""Finds macros that need an object to be their caller's, where it would be the shim's.

A compound literal lives to the end of the block in which the macro is used, and an argument that is a record
is the caller's own. In the shim, both end with the call.
"""

from bindgen.parse import libclang as clang
from bindgen.parse.libclang import TypeKind
from bindgen.parse.macros.expansions import argument_index
from bindgen.parse.macros.tree import Kind, Node

_ARRAYS = (TypeKind.ARRAY, TypeKind.OPEN_ARRAY)
_OBJECTS = (Kind.NAME, Kind.MEMBER, Kind.SUBSCRIPT, Kind.COMPOUND_LITERAL)
_WITHOUT_NAMES = (Kind.COMPOUND_LITERAL, Kind.CALL, Kind.CONDITIONAL, Kind.STATEMENT_EXPRESSION)
_SIZE_OF_ADDRESS = 8


def lets_an_address_out(body: Node, result_may_be_address: bool) -> bool:
    for address, whole in _addresses(body):
        if whole.kind == Kind.NAME and argument_index(whole.name) is None:
            ends_in_macro = clang.file_name(clang.file_of(clang.referenced(whole.cursor))) == clang.MAIN_FILE
            if not ends_in_macro:
                continue
        else:
            is_in_block = any(outer.kind == Kind.BLOCK and outer.parent for outer in whole.ancestors())
            ends_in_macro = whole.kind != Kind.NAME and is_in_block

        if not ends_in_macro:
            if _may_get_out(address, result_may_be_address):
                return True
        elif result_may_be_address and not _is_variable_in_call(address, whole):
            return True
    return False


def _is_variable_in_call(address: Node, whole: Node) -> bool:
    """A function does not give back the address of the macro's own variable, or that would fail in C too."""
    return whole.kind == Kind.NAME and any(outer.kind == Kind.CALL for outer in address.ancestors())


def changed_argument(body: Node) -> int | None:
    """Its index. clang refuses any other change, but not one through an array inside the argument."""
    for address, whole in _addresses(body):
        index = argument_index(whole.name) if whole.kind == Kind.NAME else None
        if index is not None and not _is_only_read(address):
            return index
    return None


def _addresses(body: Node) -> list[tuple[Node, Node]]:
    """Each `&` and each array, with the whole object into which it points, unless a pointer leads there."""
    found = []
    for node in body.walk():
        if node.kind == Kind.UNARY and node.operator == "&":
            whole = _whole_of(node.children[0])
        elif node.kind in _OBJECTS and _type_of(node).kind in _ARRAYS:
            whole = _whole_of(node)
        else:
            continue
        if whole and all(outer.kind != Kind.SIZEOF for outer in node.ancestors()):
            found.append((node, whole))
    return found


def _whole_of(part: Node) -> Node | None:
    whole = part.unwrapped()
    while whole.kind in (Kind.MEMBER, Kind.SUBSCRIPT) and whole.children:
        whole = whole.children[0].unwrapped()
        if _type_of(whole).kind == TypeKind.POINTER:
            return None
    return whole if whole.kind in (Kind.NAME, *_WITHOUT_NAMES) else None


def _may_get_out(address: Node, result_may_be_address: bool) -> bool:
    """Follows it up the tree. A function may give back any address that it gets, as `strcpy` does."""
    inner = address
    for outer in address.ancestors():
        if outer.kind == Kind.BLOCK:
            return result_may_be_address
        if (outer.operator == "=" and inner.index == 1) or outer.kind == Kind.VARIABLE:
            return _may_hold_address(_type_of(outer))
        if outer.kind == Kind.CALL and any(map(_is_place_for_address, _others(outer.children[1:], inner))):
            return True
        if not _may_hold_address(_type_of(outer)) and not _leads_to_address(outer):
            return outer.kind == Kind.CAST and clang.size_of(_type_of(outer)) >= _SIZE_OF_ADDRESS
        inner = outer
    return False


def _others(nodes: list[Node], one: Node) -> list[Node]:
    return [node for node in nodes if node is not one]


def _is_place_for_address(argument: Node) -> bool:
    """As the `end` of `strtol`, unless it is NULL."""
    ctype = _type_of(argument.unwrapped())
    if ctype.kind != TypeKind.POINTER:
        return False
    target = clang.pointee(ctype)
    return target.kind == TypeKind.POINTER and not clang.is_const(target)


def _leads_to_address(part: Node) -> bool:
    """As `p[1]` does in `&p[1].x`."""
    outer = part.with_wrappers().parent
    if outer is None:
        return False
    return outer.kind == Kind.MEMBER or (outer.kind == Kind.UNARY and outer.operator == "&")


def _may_hold_address(ctype: clang.Type) -> bool:
    """An array counts, since C makes an address of it."""
    return ctype.kind in _ARRAYS or _has_pointer(ctype)


def _has_pointer(ctype: clang.Type) -> bool:
    pending = [ctype]
    seen = set()
    while pending:
        part = clang.canonical(pending.pop())
        if part.kind == TypeKind.POINTER:
            return True
        if part.kind in _ARRAYS:
            pending.append(clang.element_type(part))
        elif part.kind == TypeKind.RECORD and part.address not in seen:
            seen.add(part.address)
            pending += map(clang.cursor_type, clang.fields(part))
    return False


def _is_only_read(address: Node) -> bool:
    place = address.with_wrappers()
    outer = place.parent
    if outer is None:
        return True
    if outer.kind in (Kind.SUBSCRIPT, Kind.MEMBER) or (outer.kind == Kind.UNARY and outer.operator == "*"):
        return not _is_changed(outer)
    pointer = _type_of(outer if outer.kind == Kind.CAST else place)
    return pointer.kind == TypeKind.POINTER and bool(clang.is_const(clang.pointee(pointer)))


def _is_changed(element: Node) -> bool:
    """An address of it is judged by itself."""
    part = element.with_wrappers()
    while part.parent and part.parent.kind == Kind.MEMBER and _type_of(part).kind == TypeKind.RECORD:
        part = part.parent.with_wrappers()
    outer = part.parent
    if outer is None or part.index != 0:
        return False
    return outer.kind == Kind.COMPOUND_ASSIGNMENT or outer.operator in ("=", "++", "--")


def _type_of(node: Node) -> clang.Type:
    ctype: clang.Type = clang.canonical(clang.cursor_type(node.cursor))
    return ctype
