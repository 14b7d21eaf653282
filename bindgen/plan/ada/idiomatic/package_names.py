"""Refuses the names and the arrangements of packages that rules can ask for, and that Ada does not allow."""

import graphlib
from collections.abc import Iterator

from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.idiomatic.placing import qualified
from bindgen.plan.ada.items import Package, parents_of
from bindgen.plan.ada.thin import ThinAda
from bindgen.plan.context import Context
from bindgen.plan.names import ADA_RESERVED, ADA_ROOTS, Scope, has_ada_syntax, is_predefined_in_ada
from bindgen.rules.origins import Origin, RuleError

# Generated code names System in full where that is hidden, but not the other roots.
_NO_CHILDREN = ADA_ROOTS - {"system"}
_LONGEST_FULL_NAME = 230  # It is a file's name too.


def check_packages(layer: IdiomaticAda, thin: ThinAda) -> None:
    """After the layer is complete."""
    context = layer.context
    origins = _origins_of_packages(layer)
    thin_units = Scope(fold_case=True, taken=thin.packages)
    if origin := context.rules.origins.get(("snapshot", "ada")):
        root = context.ada_root
        _refuse(root, origin, _obstacle_to_name(root, thin_units) or _obstacle_to_root(root))

    packages = {unit.lower(): package for unit, package in layer.packages.items()}
    for name in layer.packages:
        if origin := origins.get(name.lower()):
            _refuse(name, origin, _obstacle_to_name(name, thin_units) or _clash(name, layer, packages))
    _refuse_cycle(packages, origins)


def _origins_of_packages(layer: IdiomaticAda) -> dict[str, Origin]:
    """Of a rule that names each package, by its full name in small letters."""
    context = layer.context
    origins: dict[str, Origin] = {}
    for package, origin in _named_packages(context):
        origins[qualified(context, package).lower()] = origin
    return origins


def _named_packages(context: Context) -> Iterator[tuple[str, Origin]]:
    for library in context.libraries:
        if "origin" in library.settings:
            yield library.package, library.settings["origin"]
    for group in context.rules.support:
        if group.extension:
            yield group.extension.package, group.origin
    for own in context.rules.types:
        if own.package:
            yield own.package, own.origin
    for rule in context.rules.rules:
        if "package" in rule.actions:
            yield rule.actions["package"], rule.origin


def _refuse(name: str, origin: Origin, obstacle: str | None) -> None:
    if obstacle:
        raise RuleError(origin, f"no Ada package can be named {name}: {obstacle}. Choose another name.")


def _obstacle_to_name(name: str, thin_units: Scope) -> str | None:
    root, *children = name.split(".")
    for word in (root, *children):
        if word.lower() in ADA_RESERVED:
            return f"'{word.lower()}' is a reserved word"
    if len(name) > _LONGEST_FULL_NAME:
        return "it is too long for a file's name"
    if is_predefined_in_ada(root):
        return f"{root} is predefined"
    if root in thin_units:
        return f"{root} is a package of the thin layer"
    for child in children:
        if child.lower() in _NO_CHILDREN:
            return f"it would hide the predefined {child}"
    return None


def _obstacle_to_root(name: str) -> str | None:
    """The written package Marshalling is its child, and does not name what is predefined in full."""
    for word in name.split("."):
        if is_predefined_in_ada(word):
            return f"it would hide the predefined {word}"
    return None


def _clash(name: str, layer: IdiomaticAda, packages: dict[str, Package]) -> str | None:
    if f"{name}.".lower().startswith(f"{layer.marshalling_unit}.".lower()):
        return f"the wrappers need {layer.marshalling_unit} for themselves"
    for unit in (*parents_of(name), name):
        namesake = packages.get(unit.lower())
        if namesake and namesake.name != unit:
            return f"{unit} is spelt {namesake.name} elsewhere"
    for parent, child in zip(parents_of(name), name.split(".")[1:], strict=True):
        if parent.lower() in packages and child in packages[parent.lower()].scope:
            return f"{parent} declares {child} already"
    return None


def _refuse_cycle(packages: dict[str, Package], origins: dict[str, Origin]) -> None:
    """Types move to undo the cycles of with clauses. But a child also needs its parents."""
    sorter = graphlib.TopologicalSorter[str]()
    for unit, package in packages.items():
        sorter.add(unit, *parents_of(unit), *sorted(map(str.lower, package.withs)))
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        _message, cycle = error.args
        names = sorted({packages[unit].name for unit in cycle if unit in packages})
        # The longest name is that of a child.
        culprit = max((unit for unit in origins if unit in cycle or f"{unit}_types" in cycle), key=len)
        raise RuleError(
            origins[culprit],
            f"the Ada packages {' and '.join(names)} would need each other. Keep a type out of the children "
            "of the packages that use it, or give one of them another name.",
        ) from None


def check_unit_alias(alias: str, origin: Origin, units: Scope) -> None:
    """`units` has all the others."""
    parent, _, _ = alias.rpartition(".")
    obstacle: str | None
    if not all(map(has_ada_syntax, alias.split("."))):
        obstacle = "that is no identifier"
    elif alias in units:
        obstacle = "another package has that name"
    elif parent and parent not in units:
        obstacle = f"there is no package {parent}"
    else:
        obstacle = _obstacle_to_name(alias, thin_units=Scope(fold_case=True))
    _refuse(alias, origin, obstacle)
