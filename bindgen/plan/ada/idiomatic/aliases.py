"""The second names that rules give. They come after the first names, and so take none from anything."""

from collections.abc import Iterable

from bindgen.model.declarations import Constant, Enumerator
from bindgen.model.types import Ref
from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.items import Package
from bindgen.plan.ada.marks import subtype
from bindgen.plan.names import ada_identifier
from bindgen.plan.special_types import is_named_by_place
from bindgen.rules.schema import TYPE_KINDS


def claim_alias(layer: IdiomaticAda, ref: Ref, package: Package) -> str | None:
    """None unless there is one, and it is legal and still free."""
    alias = layer.names.alias(ref)
    if not alias:
        return None
    if alias not in package.scope and ada_identifier(alias) == alias:
        return package.scope.claim(alias)
    if alias.lower() != layer.name_in_package(ref).lower():
        layer.warn_of_name(ref, "alias", f"{ref.name} gets no alias {alias}", package, alias)
    return None


def add_aliases_of_types_and_values(layer: IdiomaticAda, refs: Iterable[Ref]) -> None:
    for ref in refs:
        if ref.kind == "function" or is_named_by_place(ref):
            continue
        package, name = layer.package_and_name(ref)
        alias = claim_alias(layer, ref, package)
        if not alias:
            continue
        declaration = layer.model.declarations[ref]
        if ref.kind in TYPE_KINDS:
            package.items.append(subtype(alias, name))
        elif isinstance(declaration, Constant):
            package.items.append(layer.constant(declaration, alias, package))
        elif isinstance(declaration, Enumerator) and declaration.enum in layer.places:
            package.items.append(layer.enum_constant(alias, declaration.enum, declaration.value, package))
