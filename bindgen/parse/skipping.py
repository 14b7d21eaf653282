"""Takes declarations out of a model, with all that depends on them.

A record stays as one without a definition, so that pointers to it can still be passed.
"""

from collections.abc import Iterator
from dataclasses import replace

from bindgen.model.declarations import (
    Declaration,
    Function,
    Model,
    Record,
    Typedef,
    Unbound,
    Variable,
)
from bindgen.model.types import Ref, references
from bindgen.parse.nesting import TOO_DEEP


def without(model: Model, reasons: dict[Ref, str]) -> Model:
    if not reasons:
        return model
    reasons = _with_dependents(model, reasons | _other_names(model, reasons) | _emptied_enums(model, reasons))
    kept: dict[Ref, Declaration] = {}
    for ref, declaration in model.declarations.items():
        if ref not in reasons:
            kept[ref] = declaration
        elif isinstance(declaration, Record):
            kept[ref] = replace(declaration, complete=False, size=0, align=1, fields=())
    kept = _without_orphans(kept)

    unbound = list(model.unbound)
    for ref, declaration in model.declarations.items():
        # Nobody misses what a header declares that is not bound, unless something else names it.
        is_missed = model.headers[declaration.header].entry is not None or ref in kept
        if ref in reasons and is_missed and (ref in kept or not _is_named_by_place(ref)):
            unbound.append(Unbound(ref.kind, ref.name, declaration.header, reasons[ref]))
    return replace(model, declarations=kept, unbound=tuple(unbound))


def _other_names(model: Model, reasons: dict[Ref, str]) -> dict[Ref, str]:
    """Those that macros give to functions and variables."""
    by_symbol = {}
    for ref, reason in reasons.items():
        if isinstance(variable := model.declarations[ref], Variable):
            by_symbol[variable.symbol] = reason
    others = {}
    for ref, declaration in model.declarations.items():
        if isinstance(declaration, Variable) and declaration.symbol in by_symbol:
            others[ref] = by_symbol[declaration.symbol]
        elif isinstance(declaration, Function) and Ref("function", declaration.alias_of or "") in reasons:
            others[ref] = reasons[Ref("function", declaration.alias_of or "")]
    return others


def _emptied_enums(model: Model, reasons: dict[Ref, str]) -> dict[Ref, str]:
    emptied = {}
    for ref, members in model.enumerators().items():
        if ref not in reasons and all(member.ref in reasons for member in members):
            emptied[ref] = "none of its values can be bound"
    return emptied


def _with_dependents(model: Model, own_reasons: dict[Ref, str]) -> dict[Ref, str]:
    users: dict[Ref, list[tuple[Declaration, bool]]] = {}
    for declaration in model.declarations.values():
        for used, is_by_value in _uses_of(declaration):
            users.setdefault(used, []).append((declaration, is_by_value))

    reasons = dict(own_reasons)
    pending = [(ref, ref) for ref in own_reasons]  # Each with the declaration where the trouble began.
    sizeless = set()  # Typedefs of records that lose their definition. They stay too.
    while pending:
        ref, cause = pending.pop()
        is_gone = ref in reasons and ref.kind != "record"
        for user, is_by_value in users.get(ref, ()):
            if user.ref in reasons or not (is_gone or is_by_value):
                continue
            if is_gone or not isinstance(user, Typedef) or user.type != ref:
                reasons[user.ref] = _for_needing(cause, own_reasons[cause])
            elif user.ref in sizeless:
                continue
            else:
                sizeless.add(user.ref)
            pending.append((user.ref, cause))
    return reasons


def _for_needing(cause: Ref, reason: str) -> str:
    return reason if reason == TOO_DEEP else f"it needs {cause.name}, which is skipped: {reason}"


def _uses_of(declaration: Declaration) -> Iterator[tuple[Ref, bool]]:
    for ctype in declaration.used_types():
        yield from references(ctype)


def _without_orphans(declarations: dict[Ref, Declaration]) -> dict[Ref, Declaration]:
    """A record without a name of its own goes with the last declaration that uses it."""
    needed = {ref for ref in declarations if not _is_named_by_place(ref)}
    pending = list(needed)
    while pending:
        for used, _ in _uses_of(declarations[pending.pop()]):
            if used not in needed:
                needed.add(used)
                pending.append(used)
    return {ref: declaration for ref, declaration in declarations.items() if ref in needed}


def _is_named_by_place(ref: Ref) -> bool:
    return ref.kind == "record" and "." in ref.name
