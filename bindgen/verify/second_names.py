"""Ada's further names for a declaration, of which the manifest has only the first.

A thin enumerator has one with its enum's name in front. A type that had to leave its package has a subtype
there. And a rule can give an alias, which is known here if it is only another spelling.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bindgen.plan.names import ada_identifier
from bindgen.verify.ada_types import AdaUnits
from bindgen.verify.findings import ADA_LAYERS, Entry, Findings, Layer


class SecondName(NamedTuple):
    entry: int  # Its index.
    layer: Layer
    name: str  # In full, and in lower case.


def second_names(entries: list[Entry], units: AdaUnits) -> Iterator[SecondName]:
    first_names = {layer.name_of(entry).lower() for entry in entries for layer in ADA_LAYERS}
    # By the unit and the letters of the name, the declarations that could have it.
    wanting: dict[tuple[str, str], set[tuple[int, Layer]]] = defaultdict(set)
    for index, entry in enumerate(entries):
        for layer in ADA_LAYERS:
            unit, _, name = layer.name_of(entry).lower().rpartition(".")
            if layer.is_idiomatic:
                wanting[unit, letters_of(name)].add((index, layer))
                wanting[unit, letters_of(entry["name"])].add((index, layer))
            elif entry["kind"] == "enumerator":
                _, _, enum = entry["enum"].rpartition(" ")
                wanting[unit, letters_of(ada_identifier(f"{enum}_{entry['name']}"))].add((index, layer))

    for unit, spec in units.specs.items():
        for name in (*spec.constants, *spec.renamed):
            claims = wanting.get((unit, letters_of(name)), set())
            # Two entries have one name where a typedef and its record are one type.
            named = {layer.name_of(entries[index]) for index, layer in claims}
            if len(named) == 1 and f"{unit}.{name}" not in first_names:
                index, layer = min(claims, key=lambda claim: claim[0])
                is_value = entries[index]["kind"] in ("constant", "enumerator")
                if is_value == (name in spec.constants):
                    yield SecondName(index, layer, f"{unit}.{name}")


def check_renamings(
    entries: list[Entry], units: AdaUnits, names: list[SecondName], findings: Findings
) -> None:
    """The second name of a type or a subprogram must lead to the first."""
    for second in names:
        spec, name = units.spec_of(second.name)
        if name in spec.renamed:
            entry = entries[second.entry]
            _, _, first = second.layer.name_of(entry).lower().rpartition(".")
            _, _, target = spec.renamed[name].rpartition(".")
            findings.compare(
                second.layer, f"{entry['name']} as {second.name}", "what it names", first, target
            )

    types = {layer.name_of(entry).lower(): (entry, layer) for entry in entries for layer in ADA_LAYERS}
    for unit, spec in units.specs.items():
        for name, target in spec.renamed.items():
            other_unit, _, simple_name = target.rpartition(".")
            moved = types.get(f"{other_unit}.{name}")
            if moved and f"{unit}.{name}" not in types:
                entry, layer = moved
                findings.compare(
                    layer, f"{entry['name']} as {unit}.{name}", "what it names", name, simple_name
                )


def letters_of(name: str) -> str:
    return name.lower().replace("_", "")
