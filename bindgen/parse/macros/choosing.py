"""Chooses a parameter's type from what the macro does with it.

A binding converts its argument once, before the macro sees it. So a type is chosen only where the macro
would make that conversion itself, and where no other use would show what the conversion has lost.
"""

from typing import NamedTuple

from bindgen.model.types import VOID, CType, Pointer, Scalar, spell
from bindgen.parse.macros.probe_types import BOOL, DOUBLE, INT, LONG, ProbeTypes
from bindgen.parse.macros.uses import How, Use

_TYPED_USES = (How.CONVERTED, How.CAST, How.BESIDE, How.COMPARED, How.COUNT)


class NoType(NamedTuple):
    reason: str
    may_change: bool = False  # Once the types of other parameters are known.
    has_cure: bool = True  # A rule's signature.


def choose_type(param: str, uses: list[Use] | None, types: ProbeTypes) -> CType | NoType:
    if uses is None:
        return NoType(f"the macro uses {param} as a type, a name or other text", has_cure=False)
    hows = {use.how for use in uses}
    if How.CHANGED in hows:
        return NoType(f"the macro changes {param}, or takes its address", has_cure=False)
    if How.MEASURED in hows:
        return measured(param)
    if hows == {How.TESTED}:
        return BOOL
    deciding = next((how for how in _TYPED_USES if how in hows), None)
    if deciding is None:
        return NoType(f"the macro's body does not decide the type of {param}", may_change=True)

    chosen = _best([use.type for use in uses if use.how is deciding and use.type], deciding, types)
    for use in uses:
        if _suits(chosen, deciding, use, types):
            continue
        if use.type:
            return NoType(f"the macro uses {param} both as {spell(chosen)} and as {spell(use.type)}")
        return NoType(f"the macro uses {param} as {spell(chosen)}, but also as it is", may_change=True)
    return chosen


def takes_any_pointer(chosen: CType | NoType, uses: list[Use] | None, types: ProbeTypes) -> bool:
    """Whether only a cast has decided the type, and that type holds a whole address."""
    hows = {use.how for use in uses or ()}
    if isinstance(chosen, NoType) or How.CAST not in hows or How.CONVERTED in hows:
        return False
    if types.pointer(chosen):
        return True
    scalar = types.scalar(chosen)
    holds_address = scalar is not None and types.is_integer(chosen) and scalar.size == LONG.size
    return holds_address and hows <= {How.CAST, How.TESTED}  # Arithmetic would differ for a pointer.


def measured(param: str) -> NoType:
    return NoType(f"the macro takes the size or the type of {param}")


def _best(candidates: list[CType], deciding: How, types: ProbeTypes) -> CType:
    if deciding is How.COUNT:
        return LONG if LONG in candidates else INT
    pointers = [pointer for pointer in map(types.pointer, candidates) if pointer]
    if len(pointers) < len(candidates):
        return candidates[0]
    if deciding is How.CAST and len(set(map(types.without_names, candidates))) > 1:
        return Pointer(VOID)

    def generality(ctype: CType) -> tuple[bool, bool]:
        pointer = types.pointer(ctype)
        assert pointer
        return types.is_void(pointer.target), pointer.const

    return min(candidates, key=generality)


def _suits(chosen: CType, deciding: How, use: Use, types: ProbeTypes) -> bool:
    if use.type and types.without_names(use.type) == types.without_names(chosen):
        return True
    if pointer := types.pointer(chosen):
        return _suits_pointer(pointer, deciding, use, types)
    if scalar := types.scalar(chosen):
        return _suits_number(scalar, deciding, use, types)
    return use.how in (How.FOLLOWED, How.PASSED_ON)


def _suits_pointer(chosen: Pointer, deciding: How, use: Use, types: ProbeTypes) -> bool:
    other = types.pointer(use.type)
    match use.how:
        case How.CONVERTED | How.BESIDE:
            return other is not None and (types.is_void(other.target) or types.is_void(chosen.target))
        case How.CAST:
            return other is not None or types.is_integer(use.type)
        case How.FOLLOWED | How.COMPUTED:
            # A cast or a `void *` says nothing of what the argument points to.
            return deciding is not How.CAST and not types.is_void(chosen.target)
        case How.TESTED | How.PASSED_ON | How.ORDERED:
            return True
    return False


def _suits_number(chosen: Scalar, deciding: How, use: Use, types: ProbeTypes) -> bool:
    is_floating = chosen.kind == "float"
    loses_nothing = chosen.size >= (DOUBLE if is_floating else LONG).size
    # A function that takes an int says what the argument is. One that takes a byte may take a part of it.
    is_declared = deciding in (How.CONVERTED, How.COUNT) and not is_floating and chosen.size >= INT.size
    match use.how:
        case How.CAST | How.BESIDE if use.how is not deciding:
            other = types.scalar(use.type)
            if other is None or other.size > chosen.size:
                return False
            return (other.kind == "float") == is_floating
        case How.COUNT:
            return not is_floating and (loses_nothing or is_declared)
        case How.TESTED | How.PASSED_ON | How.COMPUTED | How.COMPARED:
            return loses_nothing or is_declared
        case How.SIGN_TESTED:
            return chosen.signed and (loses_nothing or is_declared)
        case How.ORDERED:
            return chosen.signed and loses_nothing
        case How.DIVIDED:
            return loses_nothing and not is_floating
    return False
