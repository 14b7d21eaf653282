"""Puts declarations into units that do not depend on each other in a circle, and in a legal order."""

import graphlib
from collections.abc import Callable, Iterable, Iterator

from bindgen.model.declarations import Model, Record, Typedef
from bindgen.model.types import Ref, references
from bindgen.rules.schema import TYPE_KINDS


def without_cycles(
    wanted: dict[Ref, str], uses: Callable[[Ref], Iterable[Ref]], shared_name: Callable[[str], str]
) -> dict[Ref, str]:
    """The types of units that need each other move to one new unit, which all of them can use."""
    edges = {(wanted[ref], wanted[used]) for ref in wanted for used in uses(ref) if used in wanted}
    group = {unit: unit for edge in edges for unit in edge}
    while True:
        graph: dict[str, list[str]] = {}
        for user, used in sorted(edges):
            if group[user] != group[used]:
                graph.setdefault(group[user], []).append(group[used])
        try:
            graphlib.TopologicalSorter(graph).prepare()
            break
        except graphlib.CycleError as error:
            cycle = set(error.args[1])
            group = {unit: min(cycle) if leader in cycle else leader for unit, leader in group.items()}
    merged = {leader: shared_name(leader) for leader in sorted({g for u, g in group.items() if u != g})}
    return {
        ref: merged.get(group.get(unit, ""), unit) if ref.kind in TYPE_KINDS else unit
        for ref, unit in wanted.items()
    }


def in_dependency_order(model: Model, types: list[Ref]) -> Iterator[tuple[Ref, bool]]:
    """Each type, with True, after what it holds or names. A record that is pointed to before its turn
    comes once before that with False, to be announced."""
    local, done, announced = set(types), set(), set()

    def visit(ref: Ref, stored: bool) -> Iterator[tuple[Ref, bool]]:
        if ref not in local or ref in done:
            return
        declaration = model.declarations[ref]
        target = model.record(ref) if isinstance(declaration, Record | Typedef) else None
        if not stored and target and target.complete and target.ref in local and target.ref not in done:
            if target.ref not in announced:
                announced.add(target.ref)
                yield target.ref, False
            return
        for ctype in declaration.used_types():
            for used, by_value in references(ctype):
                yield from visit(used, by_value)
        if ref not in done:
            done.add(ref)
            yield ref, True

    for ref in types:
        yield from visit(ref, True)
