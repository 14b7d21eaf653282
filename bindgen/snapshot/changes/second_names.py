"""The second name of an enumerator in thin Ada, which has its enum's name in front: `mode_M_OLD`.

No manifest has these names, so they are claimed again here, as the thin layer claims them. Only if several
enumerators want one name is it unknown which has it, since a manifest does not keep the header's order.
"""

from bindgen.model.types import Ref
from bindgen.plan.context import bare_name
from bindgen.plan.names import Scope, ada_identifier
from bindgen.snapshot.changes.findings import Entry


def package_of(entry: Entry) -> str:
    package, _, _name = str(entry["ada"]).rpartition(".")
    return package


class SecondNames:
    def __init__(self, entries: list[Entry]) -> None:
        in_ada = [entry for entry in entries if entry["ada"]]
        self._owners = {entry["ada"].lower(): entry for entry in in_ada}
        self._names: dict[str, str] = {}
        self._claimants: dict[str, list[str]] = {}  # For each enumerator, all that want its second name.

        scope = Scope(fold_case=True, taken=self._owners)
        claimants_by_name: dict[str, list[str]] = {}
        enums = {entry["name"] for entry in in_ada if entry["kind"] == "enum"}
        for entry in in_ada:
            if entry["kind"] == "enumerator" and entry["enum"] in enums:
                prefix = bare_name(Ref("enum", entry["enum"]))
                identifier = ada_identifier(f"{prefix}_{entry['name']}")
                wanted = f"{package_of(entry)}.{identifier}"
                name = scope.claim(wanted)
                self._names[entry["name"]] = name
                self._owners[name.lower()] = entry
                claimants = claimants_by_name.setdefault(wanted.lower(), [])
                claimants.append(entry["name"])
                self._claimants[entry["name"]] = claimants

    def of(self, constant: Entry) -> str | None:
        """With its package. A macro has none, and neither has a member of an enum without a name."""
        return self._names.get(constant["name"])

    def rivals(self, constant: Entry) -> set[str]:
        """Other enumerators that want the same name, as `c` of `enum a_b` and `b_c` of `enum a` do."""
        return set(self._claimants.get(constant["name"], ())) - {constant["name"]}

    def owner(self, name: str) -> Entry | None:
        """The declaration that a full Ada name denotes, as its first name or as its second."""
        return self._owners.get(name.lower())
