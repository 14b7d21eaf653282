"""Leaves out the declarations that go past a limit of GNAT, Python or the parser, with all that need them."""

from collections import defaultdict
from dataclasses import replace

from bindgen.model.declarations import Declaration, Function, Model, Record, Unbound, Variable
from bindgen.model.types import Ref
from bindgen.plan.ordering import used_declarations

_LEAST_SIZE_BEYOND_REACH = 2**60  # Offsets count bits, in 64 of them with a sign.
_LONGEST_SYMBOL = 2000  # In bytes. GNAT's buffers for names are little longer.


def without_unrepresentable(model: Model) -> Model:
    reasons = {}
    for ref, declaration in model.declarations.items():
        if obstacle := _obstacle(model, declaration):
            reasons[ref] = obstacle
    if not reasons:
        return model

    _add_users(model, reasons)
    kept = {ref: declaration for ref, declaration in model.declarations.items() if ref not in reasons}
    dropped = [
        Unbound(kind=ref.kind, name=ref.name, header=model.declarations[ref].header, reason=reason)
        for ref, reason in reasons.items()
    ]
    return replace(model, declarations=kept, unbound=(*model.unbound, *dropped))


def _obstacle(model: Model, declaration: Declaration) -> str | None:
    if isinstance(declaration, Record) and declaration.size >= _LEAST_SIZE_BEYOND_REACH:
        return f"it has {declaration.size} bytes, too many to count the offsets of its bits"
    if isinstance(declaration, Function | Variable):
        symbol = declaration.symbol or declaration.name
        if len(symbol.encode(errors="surrogateescape")) > _LONGEST_SYMBOL:
            return f"its symbol has more than {_LONGEST_SYMBOL} bytes, which GNAT cannot import"
    return None


def _add_users(model: Model, reasons: dict[Ref, str]) -> None:
    """Each user's reason names the declaration that is really at fault."""
    users = defaultdict(list)
    for ref in model.declarations:
        for used in used_declarations(model, ref):
            users[used].append(ref)

    for culprit in list(reasons):
        pending = [culprit]
        while pending:
            for user in users[pending.pop()]:
                if user not in reasons:
                    reasons[user] = f"it needs {culprit.name}, which is skipped"
                    pending.append(user)
