"""Drops what the rules exclude, but keeps every type that the rest needs."""

from dataclasses import replace

from bindgen.model.declarations import Enumerator, Model, Unbound
from bindgen.model.types import Ref, references
from bindgen.rules.decide import Decisions


def select(model: Model, decisions: Decisions, also_needed: dict[Ref, list[Ref]]) -> Model:
    """`also_needed` holds what a declaration's wrapper needs beyond its C types."""
    enumerators = model.enumerators()
    pending = [
        ref
        for ref, declaration in model.declarations.items()
        if model.headers[declaration.header].entry is not None
        and not decisions.get(ref, "exclude")
        and not (isinstance(declaration, Enumerator) and _follows_its_enum(declaration, decisions))
    ]
    kept: set[Ref] = set()
    while pending:
        if (ref := pending.pop()) in kept:
            continue
        kept.add(ref)
        pending += (used for ctype in model.declarations[ref].used_types() for used, _ in references(ctype))
        pending += also_needed.get(ref, ())
        # An enum is of no use without its values, unless a rule drops single ones.
        pending += (
            member.ref
            for member in enumerators.get(ref, ())
            if not decisions.get(member.ref, "exclude") or decisions.get(ref, "exclude")
        )
    dropped = tuple(
        Unbound(ref.kind, ref.name, declaration.header, _reason(model, decisions, ref))
        for ref, declaration in model.declarations.items()
        if ref not in kept and model.headers[declaration.header].entry is not None
    )
    declarations = {ref: declaration for ref, declaration in model.declarations.items() if ref in kept}
    return replace(model, declarations=declarations, unbound=model.unbound + dropped)


def _follows_its_enum(enumerator: Enumerator, decisions: Decisions) -> bool:
    return "exclude" not in decisions.own[enumerator.ref] and bool(decisions.get(enumerator.enum, "exclude"))


def _reason(model: Model, decisions: Decisions, ref: Ref) -> str:
    declaration = model.declarations[ref]
    if isinstance(declaration, Enumerator) and not decisions.get(ref, "exclude"):
        ref = declaration.enum
    reason = decisions.get(ref, "exclude")
    return reason if isinstance(reason, str) else "a rule excludes it"
