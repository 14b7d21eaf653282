"""Decides which package of the idiomatic layer declares each thing."""

import functools
from collections.abc import Container
from typing import NamedTuple

from bindgen.model.declarations import Declaration, Enum, Enumerator, Function, Record, Variable
from bindgen.model.types import Ref
from bindgen.plan.context import Context
from bindgen.plan.idiomatic.shared import Idiomatic, is_named_last
from bindgen.plan.ordering import circles_of_units, needed_types, without_cycles
from bindgen.plan.special_types import is_named_by_place


class Placement(NamedTuple):
    home: str  # The package that the rules ask for.
    unit: str  # The one that declares it. It is HOME_Types or HOME_Macros where the home would close a cycle.


def qualified(context: Context, package: str) -> str:
    """A rule's simple name is that of a child of the root."""
    return package if "." in package else f"{context.ada_root}.{package}"


def place(idiomatic: Idiomatic, skipped: Container[Ref]) -> dict[Ref, Placement]:
    """For all that the layer binds, in the model's order. `skipped` is what the thin layer lacks."""
    declarations = idiomatic.model.declarations.values()
    bound = [found for found in declarations if _is_bound(idiomatic, found) and found.ref not in skipped]
    first_spellings: dict[str, str] = {}  # To Ada, names that differ in case are one package.
    homes = {}
    for declaration in bound:
        name = _home_of(idiomatic, declaration)
        homes[declaration.ref] = first_spellings.setdefault(name.lower(), name)

    units = _units_without_cycles(idiomatic, homes)
    placements = {}
    for declaration in bound:
        unit = units[declaration.ref]
        if isinstance(declaration, Enumerator):
            unit = units.get(declaration.enum, unit)
        placements[declaration.ref] = Placement(home=homes[declaration.ref], unit=unit)
    return placements


def _units_without_cycles(idiomatic: Idiomatic, homes: dict[Ref, str]) -> dict[Ref, str]:
    uses = functools.partial(_uses, idiomatic)
    late = {ref: home for ref, home in homes.items() if is_named_last(idiomatic.model.declarations[ref])}
    others = {ref: home for ref, home in homes.items() if ref not in late}
    units = without_cycles(others, uses, shared_name=lambda home: f"{home}_Types") | late
    if late:
        in_circles = {unit for circle in circles_of_units(units, uses) for unit in circle}
        units |= {ref: f"{home}_Macros" for ref, home in late.items() if home in in_circles}
    return units


def _is_bound(idiomatic: Idiomatic, declaration: Declaration) -> bool:
    if isinstance(declaration, Function):
        return declaration.ref in idiomatic.wrappers
    if isinstance(declaration, Record):
        return declaration.complete
    if isinstance(declaration, Enum):
        return not declaration.anonymous
    return not isinstance(declaration, Variable)


def _home_of(idiomatic: Idiomatic, declaration: Declaration) -> str:
    context = idiomatic.context
    owner = _owner_of(idiomatic, declaration)
    package = (
        context.decisions.get(idiomatic.names.namesake(owner), "package")
        or context.decisions.get(owner, "package")
        or context.library_of(declaration).package
    )
    return qualified(context, package)


def _owner_of(idiomatic: Idiomatic, declaration: Declaration) -> Ref:
    """An enumerator goes with its enum, and a type with no name with the outermost record around it."""
    if isinstance(declaration, Enumerator):
        return declaration.enum
    if is_named_by_place(declaration.ref):
        outermost, _, _ = declaration.name.partition(".")
        if Ref("record", outermost) in idiomatic.model.declarations:
            return Ref("record", outermost)
    return declaration.ref


def _uses(idiomatic: Idiomatic, ref: Ref) -> list[Ref]:
    """With the types that rules have put in the place of C's."""
    declaration = idiomatic.model.declarations[ref]
    types = list(declaration.used_types())
    if wrapper := idiomatic.wrappers.get(ref):
        types += [argument.item for argument in wrapper.arguments]
    elif isinstance(declaration, Record):
        types += [idiomatic.field_type(declaration, field) for field in declaration.fields]
    return [named for named, _is_by_value in needed_types(idiomatic.model, types)]
