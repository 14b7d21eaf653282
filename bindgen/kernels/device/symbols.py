"""Which unit's definition a name stands for."""

from collections.abc import Iterable

from bindgen.kernels.device import intrinsics
from bindgen.kernels.report import Function, Report, Variable

Definition = Function | Variable


class Symbols:
    def __init__(self, reports: Iterable[Report]) -> None:
        self.reports = list(reports)
        self.public: dict[str, Definition] = {}
        self._copies: dict[str, Definition] = {}
        self._reports: dict[Definition, Report] = {}
        for report in self.reports:
            for name, definition in report.symbols.items():
                self._reports[definition] = report
                if definition.linkage == "public":
                    self.public[name] = definition
                elif definition.linkage == "copy":
                    self._copies.setdefault(name, definition)

    def find(self, user: Definition, name: str) -> Definition | None:
        if intrinsics.replaces_runtime(name):
            return None
        in_same_unit = self._reports[user].symbols.get(name)
        if in_same_unit and in_same_unit.linkage == "private":
            return in_same_unit
        return self.public.get(name) or self._copies.get(name)

    def named_by(self, user: Definition) -> list[Definition]:
        """All that it names and some unit defines, whether or not the device can have it."""
        found = [self.find(user, use.symbol) for use in user.uses]
        return [definition for definition in found if definition]
