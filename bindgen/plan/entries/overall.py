"""The facts for `diff` that stand beside the entries.

Their keys are there even when empty, which tells a manifest with none from one of an earlier release.
"""

from bindgen.model.declarations import Function, Model, Variable
from bindgen.model.types import spell
from bindgen.plan.entries.facts import Entry
from bindgen.plan.idiomatic.statuses import Status
from bindgen.plan.plans import Plan


def overall_facts(plan: Plan) -> Entry:
    statuses = plan.idiomatic.statuses if plan.idiomatic else []
    return {
        "errors": {spell(status.type): _error_type(status) for status in statuses},
        "withheld_symbols": _withheld_symbols(plan.context.model),
    }


def _withheld_symbols(model: Model) -> dict[str, str]:
    """With the attribute that says so."""
    attributes = {}
    for declaration in model.declarations.values():
        if isinstance(declaration, Function | Variable) and declaration.symbol and declaration.withheld:
            attributes[declaration.symbol] = str(declaration.withheld)
    return attributes


def _error_type(status: Status) -> Entry:
    """Both languages have an exception for each failure, and Ada has one for each further name of it too."""
    further_names = []
    for code, value in status.codes.items():
        if value in status.failures and status.failures[value] != code:
            further_names.append(code)
    return {
        "success": sorted(status.success),
        "failures": list(status.failures.values()),
        "further_names": further_names,
    }
