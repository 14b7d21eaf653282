"""Puts declarations into units that do not depend on each other in a circle, and in a legal order."""

import graphlib
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bindgen.model.declarations import Declaration, Model, Typedef
from bindgen.model.types import CType, Ref, references
from bindgen.rules.schema import TYPE_KINDS


def needed_types(model: Model, ctypes: Iterable[CType], by_value: bool = True) -> Iterator[tuple[Ref, bool]]:
    """As `references`. Users of a realigned typedef take the type behind it, and so they need that too."""
    for ctype in ctypes:
        for named, is_held in references(ctype, by_value):
            yield named, is_held
            declaration = model.declarations[named]
            if isinstance(declaration, Typedef) and declaration.align:
                yield from needed_types(model, [declaration.type], is_held)


def used_declarations(model: Model, ref: Ref) -> list[Ref]:
    """The types that a declaration names, by value or behind a pointer."""
    return [named for named, _ in needed_types(model, model.declarations[ref].used_types())]


def headers_by_precedence(model: Model) -> list[str]:
    """In the order in which they take the names of units.

    A private header whose types no other needs comes last. So bits/types/__FILE.h leaves its unit's name to
    bits/types/FILE.h, which every snapshot with a FILE has.
    """
    unneeded = {name for name, header in model.headers.items() if header.is_private}
    if unneeded:
        for ref, declaration in model.declarations.items():
            homes = {model.declarations[used].header for used in used_declarations(model, ref)}
            unneeded -= homes - {declaration.header}
    return sorted(model.headers, key=lambda name: name in unneeded)


def without_cycles(
    wanted: dict[Ref, str], uses: Callable[[Ref], Iterable[Ref]], shared_name: Callable[[str], str]
) -> dict[Ref, str]:
    """The types of units that need each other move to one new unit, which all of them can use.

    `wanted` and the result give each declaration's unit. `shared_name` names a new unit after an old one.
    """
    shared_units = {}
    for circle in circles_of_units(wanted, uses):
        shared = shared_name(circle[0])
        for unit in circle:
            shared_units[unit] = shared

    units = dict(wanted)
    for ref, unit in wanted.items():
        if unit in shared_units and ref.kind in TYPE_KINDS:
            units[ref] = shared_units[unit]
    return units


def circles_of_units(units: dict[Ref, str], uses: Callable[[Ref], Iterable[Ref]]) -> list[list[str]]:
    """`units` gives each declaration's unit."""
    dependencies = set()
    for ref, unit in units.items():
        for used in uses(ref):
            if used in units and units[used] != unit:
                dependencies.add((unit, units[used]))
    return _circles(sorted(dependencies))


def _circles(dependencies: list[tuple[str, str]]) -> list[list[str]]:
    """The groups of units that need each other, all in alphabetical order."""
    # Each unit starts as a group of its own. The groups on a cycle merge, until no cycle is left.
    leaders = {}
    for user, used in dependencies:
        leaders[user] = user
        leaders[used] = used
    while cycle := _cycle_of_groups(dependencies, leaders):
        for unit, leader in leaders.items():
            if leader in cycle:
                leaders[unit] = min(cycle)

    groups: dict[str, list[str]] = {}
    for unit in sorted(leaders):
        groups.setdefault(leaders[unit], []).append(unit)
    return [group for group in groups.values() if len(group) > 1]


def _cycle_of_groups(dependencies: list[tuple[str, str]], leaders: dict[str, str]) -> list[str]:
    """The leaders of the groups on one cycle. The list is empty if there is none."""
    sorter = graphlib.TopologicalSorter[str]()
    for user, used in dependencies:
        if leaders[user] != leaders[used]:
            sorter.add(leaders[user], leaders[used])
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        _message, cycle = error.args
        return list(cycle)
    return []


class Step(NamedTuple):
    ref: Ref
    whole: bool  # False only announces a record, as `struct x;` does in C.


def _as_in_c(declaration: Declaration) -> Iterable[CType]:
    return declaration.used_types()


def in_dependency_order(
    model: Model, types: list[Ref], parts_of: Callable[[Declaration], Iterable[CType]] = _as_in_c
) -> Iterator[Step]:
    """Each type whole, after what it holds or names.

    A record that is pointed to before its turn comes once before that, to be announced.
    """
    undeclared = set(types)
    announced = set()

    def visit(ref: Ref, by_value: bool) -> Iterator[Step]:
        record = None if by_value else model.record(ref)
        if record and record.complete and record.ref in undeclared:
            if record.ref not in announced:
                announced.add(record.ref)
                yield Step(record.ref, whole=False)
            return
        for used, is_held in needed_types(model, parts_of(model.declarations[ref])):
            if used in undeclared:
                yield from visit(used, by_value=is_held)
        # Its parts may have led back to it.
        if ref in undeclared:
            undeclared.remove(ref)
            yield Step(ref, whole=True)

    for ref in types:
        if ref in undeclared:
            yield from visit(ref, by_value=True)
