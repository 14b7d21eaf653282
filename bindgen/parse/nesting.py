"""Bounds the depth of types, since later layers recurse through typedefs and contained records."""

from bindgen.model.declarations import Declaration
from bindgen.model.types import Ref, references
from bindgen.parse.limits import MAX_TYPE_DEPTH

TOO_DEEP = f"its type is nested more than {MAX_TYPE_DEPTH} levels deep, which is the limit"
# Stands for the part of a type that lies beyond the limit. It is declared, and skipped with all its users.
BEYOND_THE_LIMIT = Ref("typedef", "a type beyond the limit")

_Use = tuple[Ref, bool]  # A declaration, and whether it is used by value.


def too_deep(declarations: dict[Ref, Declaration]) -> list[Ref]:
    depths: dict[_Use, int] = {}
    deep = [BEYOND_THE_LIMIT] if BEYOND_THE_LIMIT in declarations else []
    for ref in declarations:
        if ref.kind in ("record", "typedef"):
            _measure((ref, True), declarations, depths)
            if depths[ref, True] > MAX_TYPE_DEPTH:
                deep.append(ref)
    return deep


def _measure(first: _Use, declarations: dict[Ref, Declaration], depths: dict[_Use, int]) -> None:
    """The innermost come first. A chain of types may be too long for recursion."""
    pending = [first]
    inner_uses: dict[_Use, list[_Use]] = {}
    while pending:
        use = pending[-1]
        if use in depths:
            pending.pop()
        elif use in inner_uses:
            depths[use] = 1 + max((depths.get(inner, 0) for inner in inner_uses[use]), default=0)
        else:
            inner_uses[use] = _uses_inside(use, declarations)
            pending += inner_uses[use]


def _uses_inside(use: _Use, declarations: dict[Ref, Declaration]) -> list[_Use]:
    """Behind a pointer, typedefs still count, but a record does not."""
    ref, is_by_value = use
    inside = []
    for ctype in declarations[ref].used_types():
        for used, is_used_by_value in references(ctype, is_by_value):
            if is_used_by_value or used.kind == "typedef":
                inside.append((used, is_used_by_value))
    return inside
