"""Chooses the groups of written Ada that join a snapshot.

Written Ada calls the idiomatic layer by its usual names, and every unit of a snapshot is compiled. So where a
user's rules have changed those names, or have taken a unit's, a group would keep the rest from building. One
that `yields` is then left out.
"""

from collections.abc import Iterable
from pathlib import Path

from bindgen.model.types import Ref, references
from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.items import file_stem
from bindgen.plan.context import Context
from bindgen.rules.decide import Setting
from bindgen.rules.origins import Origin, decoder_for
from bindgen.rules.rule_set import SupportGroup
from bindgen.support.closure import closure

# The actions that change how Ada names a declaration, or calls it. The others only add, or are for Python.
_RESHAPING_KEYS = {
    "thin_only",
    "rename",
    "prefix",
    "suffix",
    "member_prefix",
    "member_style",
    "package",
    "flags",
    "distinct",
}


def join_support(context: Context, layer: IdiomaticAda) -> dict[str, str]:
    """Extends the layer by the written Ada whose needs are met, and gives the text of each file to copy."""
    bound_names = {ref.name for ref in context.model.declarations}
    groups = [group for group in context.rules.support if bound_names.issuperset(group.needs)]
    warnings = context.decisions.warnings
    paths: dict[str, Path] = {}
    for group in _without_those_that_yield(groups, context, layer):
        paths.update(group.files)
        if extension := group.extension:
            layer.extend(extension.package, extension.withs, text=_text_of(extension.text, warnings))
    return {place: _text_of(path, warnings) for place, path in paths.items()}


def _without_those_that_yield(
    groups: list[SupportGroup], context: Context, layer: IdiomaticAda
) -> list[SupportGroup]:
    firm = [group for group in groups if not group.yields]
    yielding = [group for group in groups if group.yields]
    warnings = context.decisions.warnings

    # Their units use each other, so all go if one has lost its name.
    of_user = [group for group in firm if not group.origin.is_builtin]
    taken = {file_stem(package) for package in layer.packages} | _units_of(of_user)
    if clashes := sorted(taken & _units_of(yielding)):
        warnings.append(
            f"the rules have a unit of their own in {clashes[0]}.ads, so the written units that give way to "
            "rules are left out. To have those, give yours another name."
        )
        return firm

    reshaped = _reshaped_by_user(context)
    if not reshaped:
        return groups
    kept = []
    for group in groups:
        used = _declarations_used_by(group, context) if group.yields else []
        if changed := next((ref for ref in used if ref in reshaped), None):
            units = ", ".join(_outermost(_units_of([group])))
            warnings.append(
                f"{reshaped[changed]}: this rule changes {changed.name}, so the written units that use it "
                f"are left out: {units}."
            )
        else:
            kept.append(group)
    return kept


def _units_of(groups: Iterable[SupportGroup]) -> set[str]:
    """By the stems of their files."""
    places = (Path(place) for group in groups for place in group.files)
    return {place.stem for place in places if place.suffix == ".ads"}


def _outermost(units: set[str]) -> list[str]:
    """Without the children of others among them."""
    return sorted(unit for unit in units if unit.rpartition("-")[0] not in units)


def _reshaped_by_user(context: Context) -> dict[Ref, Origin]:
    """Each with a rule that has done it."""
    settings: list[tuple[Ref, Setting]] = []
    for ref, own in context.decisions.own.items():
        settings += [(ref, setting) for key, setting in own.items() if key in _RESHAPING_KEYS]
    for (ref, _member), of_member in context.decisions.members.items():
        settings += [(ref, setting) for setting in of_member.values()]
    return {ref: setting.origin for ref, setting in settings if not setting.origin.is_builtin}


def _declarations_used_by(group: SupportGroup, context: Context) -> list[Ref]:
    """Its needs, the types that those come to, and their enumerators."""
    declarations = context.model.declarations
    enumerators = context.model.enumerators()
    needs = set(group.needs)

    def used_by(user: Ref) -> list[Ref]:
        found = [each.ref for each in enumerators.get(user, [])]
        for ctype in declarations[user].used_types():
            found += [ref for ref, _by_value in references(ctype)]
        return [ref for ref in found if ref in declarations]

    return closure([ref for ref in declarations if ref.name in needs], used_by)


def _text_of(path: Path, warnings: list[str]) -> str:
    data = path.read_bytes()
    decode = decoder_for(path)
    text = decode(data)
    if not text.isascii() and text.encode().splitlines() != data.splitlines():
        warnings.append(
            f"{path} is copied as UTF-8 with no byte order mark, which changes what GNAT reads in its "
            "strings. Save it that way, or in ASCII."
        )
    return text
