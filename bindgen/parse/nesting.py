"""Bounds the depth of types, since later layers recurse through typedefs and contained records."""

from bindgen.model.declarations import Declaration
from bindgen.model.types import Ref, references
from bindgen.parse.limits import MAX_TYPE_DEPTH
from bindgen.support.errors import InputError

_MOST_CHARACTERS_SHOWN = 80


def too_deep(name: str) -> InputError:
    shown = name[:_MOST_CHARACTERS_SHOWN]
    return InputError(
        f"the type of {shown} is nested more than {MAX_TYPE_DEPTH} levels deep, which is the limit. "
        "Flatten it, or leave its header out."
    )


def check_depth(declarations: dict[Ref, Declaration]) -> None:
    known: dict[tuple[Ref, bool], int] = {}

    def depth_of(ref: Ref, by_value: bool, levels_above: int) -> int:
        """Behind a pointer, typedefs still count, but a record does not."""
        if (ref, by_value) in known:
            return known[ref, by_value]
        if levels_above > MAX_TYPE_DEPTH:
            raise too_deep(ref.name)
        deepest_inside = 0
        for ctype in declarations[ref].used_types():
            for used, is_used_by_value in references(ctype, by_value):
                if is_used_by_value or used.kind == "typedef":
                    deepest_inside = max(deepest_inside, depth_of(used, is_used_by_value, levels_above + 1))
        depth = deepest_inside + 1
        if depth > MAX_TYPE_DEPTH:
            raise too_deep(ref.name)
        known[ref, by_value] = depth
        return depth

    for ref in declarations:
        if ref.kind in ("record", "typedef"):
            depth_of(ref, by_value=True, levels_above=0)
