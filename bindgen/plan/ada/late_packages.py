"""Where a latecomer goes in the thin layer, and what it is called there.

A macro can use types that C declares only after it, in a header that needs the macro's own. In its header's
package it would close a circle of `with` clauses, so it goes to a package beside that one.
"""

import re
from collections.abc import Iterable

from bindgen.plan.ada.items import Package
from bindgen.plan.names import Scope

_IDENTIFIER = re.compile(r"\w+")


class LatePackages:
    def __init__(self, packages: dict[str, Package], unit_names: Scope) -> None:
        """`packages` have all else in them, and gain those that are needed."""
        self._packages = packages
        self._unit_names = unit_names
        self._withs = {unit: set(package.withs) for unit, package in packages.items()}
        self._circular: set[tuple[str, str]] = set()
        self._beside: dict[str, str] = {}

    def unit_for(self, home: str, needed: Iterable[str]) -> str:
        """For a declaration of the package `home` that names types from the packages in `needed`."""
        further = set(needed) - self._withs[home] - {home}
        if not any(self._depends_on(unit, home) for unit in sorted(further)):
            self._withs[home] |= further
            return home
        if home not in self._beside:
            unit = self._unit_names.claim(f"{home}_macros")
            summary = f"The macros of {home} that use packages which need that one"
            self._packages[unit] = Package(name=unit, summary=summary)
            self._beside[home] = unit
        return self._beside[home]

    def _depends_on(self, unit: str, other: str) -> bool:
        if (unit, other) in self._circular:
            return True
        reached = {unit}
        pending = [unit]
        while pending:
            new = self._withs.get(pending.pop(), set()) - reached
            reached |= new
            pending += new
        if other in reached:
            self._circular.add((unit, other))
        return other in reached


def names_in_bodies(package: Package) -> set[str]:
    """In lower case. A body sees all of its spec, so a later declaration of such a name would hide a type."""
    marks = []
    for subprogram in package.bodies:
        marks += [param.type for param in subprogram.params]
        marks.append(subprogram.result or "")
    return set(_IDENTIFIER.findall(" ".join(marks).lower()))
