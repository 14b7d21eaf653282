"""Drops what the rules exclude and what GNAT could not import, but keeps every type that the rest needs."""

from dataclasses import replace

from bindgen.model.declarations import Declaration, Enumerator, Function, Model, Unbound, Variable
from bindgen.model.types import Ref
from bindgen.plan.ordering import used_declarations
from bindgen.rules.decide import Decisions

_LONGEST_SYMBOL = 2000  # In bytes. GNAT's buffers for names are little longer.


def select(model: Model, decisions: Decisions, also_needed: dict[Ref, list[Ref]]) -> Model:
    """`also_needed` holds what a declaration's wrapper needs beyond its C types."""
    # A system header's declarations are bound only where they are needed, and nobody misses the others.
    own_headers = {name for name, header in model.headers.items() if header.entry is not None}
    own = [declaration for declaration in model.declarations.values() if declaration.header in own_headers]

    wanted = [declaration.ref for declaration in own if not _is_excluded(declaration, decisions)]
    kept = _with_all_they_need(wanted, model, decisions, also_needed)

    dropped = []
    for declaration in own:
        if declaration.ref not in kept:
            reason = _reason_for_dropping(declaration, decisions)
            dropped.append(
                Unbound(
                    kind=declaration.kind, name=declaration.name, header=declaration.header, reason=reason
                )
            )
    declarations = {ref: declaration for ref, declaration in model.declarations.items() if ref in kept}
    return replace(model, declarations=declarations, unbound=(*model.unbound, *dropped))


def _is_excluded(declaration: Declaration, decisions: Decisions) -> bool:
    """An enumerator follows its enum, unless a rule decides on the enumerator itself."""
    if _has_overlong_symbol(declaration):
        return True
    if isinstance(declaration, Enumerator) and "exclude" not in decisions.own[declaration.ref]:
        return bool(decisions.get(declaration.enum, "exclude"))
    return bool(decisions.get(declaration.ref, "exclude"))


def _has_overlong_symbol(declaration: Declaration) -> bool:
    if not isinstance(declaration, Function | Variable):
        return False
    symbol = declaration.symbol or declaration.name  # The shim's symbol holds the name.
    return len(symbol.encode(errors="surrogateescape")) > _LONGEST_SYMBOL


def _with_all_they_need(
    wanted: list[Ref], model: Model, decisions: Decisions, also_needed: dict[Ref, list[Ref]]
) -> set[Ref]:
    enumerators = model.enumerators()
    kept: set[Ref] = set()
    pending = list(wanted)
    while pending:
        ref = pending.pop()
        if ref in kept:
            continue
        kept.add(ref)
        pending += used_declarations(model, ref)
        if ref in also_needed:
            pending += also_needed[ref]
        if ref in enumerators:
            # An enum is of no use without its values, unless a rule drops single ones.
            is_enum_excluded = decisions.get(ref, "exclude")
            for member in enumerators[ref]:
                if is_enum_excluded or not decisions.get(member.ref, "exclude"):
                    pending.append(member.ref)
    return kept


def _reason_for_dropping(declaration: Declaration, decisions: Decisions) -> str:
    """A rule's `exclude` is either true or the reason."""
    if _has_overlong_symbol(declaration):
        return f"its symbol has more than {_LONGEST_SYMBOL} bytes, which GNAT cannot import"
    exclusion = decisions.get(declaration.ref, "exclude")
    if not exclusion and isinstance(declaration, Enumerator):
        exclusion = decisions.get(declaration.enum, "exclude")
    return exclusion if isinstance(exclusion, str) else "a rule excludes it"
