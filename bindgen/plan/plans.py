"""Plans every layer of one snapshot."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from bindgen.model.declarations import Typedef
from bindgen.model.types import Ref, references
from bindgen.plan.ada.idiomatic import wrappers as ada_wrappers
from bindgen.plan.ada.idiomatic.exceptions import add_exceptions
from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.items import Package
from bindgen.plan.ada.thin import ThinAda
from bindgen.plan.context import Context
from bindgen.plan.idiomatic.roles import find_type
from bindgen.plan.idiomatic.shared import Idiomatic
from bindgen.plan.idiomatic.statuses import Status, find_statuses
from bindgen.plan.python.idiomatic import wrappers as python_wrappers
from bindgen.plan.python.idiomatic.layer import IdiomaticPython
from bindgen.plan.python.thin import ThinPython
from bindgen.plan.selection import select
from bindgen.rules.decide import Setting
from bindgen.support.text import decode

_IDIOMATIC_KEYS = {"rename", "package", "flags", "distinct", "params", "fields", "role", "prefix", "alias"}


@dataclass(frozen=True)
class Plan:
    """What both languages start from. Neither needs the other, so they can be planned side by side."""

    context: Context
    idiomatic: Idiomatic | None


@dataclass
class AdaPlan:
    context: Context
    thin: ThinAda
    host: IdiomaticAda | None = None
    unit_aliases: list[Package] = field(default_factory=list)
    support: dict[str, Path] = field(default_factory=dict)  # Hand-written files, by their place.


@dataclass(frozen=True)
class PythonPlan:
    context: Context
    mirror: ThinPython
    checked: IdiomaticPython | None


def make_plan(whole: Context) -> Plan:
    rules = whole.rules
    statuses = find_statuses(whole.model, rules, whole.decisions.warnings)
    own_types = _own_types(whole)
    model = replace(whole.model, declarations=whole.model.declarations | own_types)
    context = replace(
        whole, model=select(model, whole.decisions, _also_needed(replace(whole, model=model), statuses))
    )
    c_only = {ref: found for ref, found in context.model.declarations.items() if ref not in own_types}
    thin_context = replace(context, model=replace(context.model, declarations=c_only))
    is_idiomatic = bool(rules.errors) or any("package" in library.settings for library in context.libraries)
    is_idiomatic = is_idiomatic or any(_IDIOMATIC_KEYS.intersection(rule.actions) for rule in rules.rules)
    return Plan(thin_context, Idiomatic(context, statuses) if is_idiomatic else None)


def plan_ada(shared: Plan) -> AdaPlan:
    plan = AdaPlan(shared.context, ThinAda(shared.context))
    plan.unit_aliases = [
        Package(alias, f"Another name for {unit}", withs={unit}, renames=unit)
        for alias, unit in shared.context.rules.unit_aliases.items()
        if unit in plan.thin.packages and alias not in plan.thin.packages
    ]
    if shared.idiomatic:
        plan.host = IdiomaticAda(shared.idiomatic, plan.thin)
        add_exceptions(plan.host)
        ada_wrappers.add_wrappers(plan.host)
        plan.host.add_type_aliases()
        _add_support(plan)
    return plan


def plan_python(shared: Plan) -> PythonPlan:
    mirror = ThinPython(shared.context, shared.idiomatic is not None)
    checked = IdiomaticPython(shared.idiomatic, mirror) if shared.idiomatic else None
    if checked:
        python_wrappers.add_wrappers(checked)
    return PythonPlan(shared.context, mirror, checked)


def _own_types(context: Context) -> dict[Ref, Typedef]:
    """Types that the rules add to the idiomatic layer."""
    types = {}
    header = next(name for name, found in context.model.headers.items() if found.entry is not None)
    for table in context.rules.types:
        like = find_type(context.model, table["like"], table["origin"])
        typedef = Typedef(name=table["name"], header=header, type=like)
        types[typedef.ref] = typedef
        values = {"rename": table["name"], "distinct": True} | {
            k: table[k] for k in ("package",) if k in table
        }
        context.decisions.own[typedef.ref] = {
            key: Setting(value, table["origin"]) for key, value in values.items()
        }
    return types


def _also_needed(context: Context, statuses: list[Status]) -> dict[Ref, list[Ref]]:
    """What a wrapper or a view of a record names beyond the C types."""
    model, needed = context.model, dict[Ref, list[Ref]]()
    for (ref, _), settings in context.decisions.members.items():
        if setting := settings.get("type"):
            needed.setdefault(ref, []).extend(used for used, _ in references(find_type(model, *setting)))
        if (sizer := settings.get("size_from")) and Ref("function", sizer.value) in model.declarations:
            needed.setdefault(ref, []).append(Ref("function", sizer.value))
    for status in statuses:
        if status.message:
            for name in status.checked:
                needed.setdefault(Ref("function", name), []).append(status.message.ref)
    return needed


def _add_support(plan: AdaPlan) -> None:
    names = {ref.name for ref in plan.context.model.declarations}
    for table in plan.context.rules.support:
        if plan.host and names.issuperset(table.get("needs", ())):
            plan.support |= table["files"]
            if extends := table.get("extends"):
                text = decode(table["read"][-1].read_bytes())
                plan.host.extend(extends["package"], extends.get("withs", []), text)
