"""How a name from any unit is written at one place in a package, where nearer names can hide it."""

from collections.abc import Iterable

from bindgen.plan.ada.items import Package

C = "Interfaces.C"
EXTENSIONS = "Interfaces.C.Extensions"


class Visibility:
    def __init__(self, package: Package, hidden: Iterable[str], in_body: bool) -> None:
        """The package gains the `with` clauses that the names need, in its spec or its body."""
        self._package = package
        self._hidden = set(map(str.lower, hidden))
        self._withs = package.body_withs if in_body else package.withs

    def entity(self, unit: str, name: str) -> str:
        """The shortest way to write `unit.name` here."""
        if unit == self._package.name:
            if name.lower() not in self._hidden:
                return name
        elif unit == "Standard":
            if not self._may_be_hidden(name):
                return name
        elif unit == C:
            self._use_interfaces_c(unit)
            if self._is_visible_by_use(name):
                return name
        elif unit == EXTENSIONS:
            self._use_interfaces_c(unit)
            if self._is_visible_by_use("Extensions"):
                return f"Extensions.{name}"
        else:
            self._withs.add(unit)
            parent, _, child = unit.rpartition(".")
            if parent and self._is_child_of(parent) and not self._is_hidden(child):
                return f"{child}.{name}"

        root, _, _ = unit.partition(".")
        if self._may_be_hidden(root):
            return f"Standard.{unit}.{name}"
        return f"{unit}.{name}"

    def _use_interfaces_c(self, unit: str) -> None:
        """The `use` clause always stands in the spec."""
        self._package.uses_c = True
        self._package.withs.add(C)
        self._withs.add(unit)

    def _is_child_of(self, unit: str) -> bool:
        parent, _, _ = self._package.name.rpartition(".")
        return parent == unit

    def _is_hidden(self, name: str) -> bool:
        return name.lower() in self._hidden or name in self._package.scope

    def _may_be_hidden(self, name: str) -> bool:
        """Of a name in Standard, which also holds the library units."""
        return self._is_hidden(name) or name in self._package.outer_names

    def _is_visible_by_use(self, name: str) -> bool:
        root, _, _ = self._package.name.partition(".")
        return not self._may_be_hidden(name) and name.lower() != root.lower()
