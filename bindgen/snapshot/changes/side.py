"""One of the two manifests, with its entries at hand by name and by symbol."""

from functools import cached_property
from typing import NamedTuple

from bindgen.rules.schema import TYPE_KINDS
from bindgen.snapshot.changes.findings import Entry
from bindgen.snapshot.changes.recorded import EnumType, RecordedTypes, resolved, symbol_of
from bindgen.snapshot.changes.second_names import SecondNames
from bindgen.snapshot.changes.travel import Passer, passers_of_records
from bindgen.snapshot.manifest import Manifest


class Key(NamedTuple):
    kind: str
    name: str


def key_of(entry: Entry) -> Key:
    """A macro that becomes an enumerator is the same constant to its users."""
    return Key("constant" if entry["kind"] == "enumerator" else entry["kind"], entry["name"])


def _is_bound(entry: Entry) -> bool:
    return bool(entry["ada"] or entry["python"])


class Side:
    def __init__(self, manifest: Manifest) -> None:
        self._entries = manifest["declarations"]
        self.types = RecordedTypes(manifest)
        self.bound = {key_of(entry): entry for entry in self._entries if _is_bound(entry)}
        self.skipped = {key_of(entry): entry for entry in self._entries if not _is_bound(entry)}
        self.by_symbol: dict[str, list[Entry]] = {}
        for entry in self._entries:
            if symbol := symbol_of(entry):
                self.by_symbol.setdefault(symbol, []).append(entry)
        self.error_types: dict[str, Entry] = manifest.get("errors", {})
        self.withheld_symbols: dict[str, str] | None = manifest.get("withheld_symbols")
        self.second_names = SecondNames(self._entries)
        self._own_headers: dict[str, str] | None = manifest["inputs"].get("headers")

    def is_bound_for_others(self, entry: Entry) -> bool:
        """A system header's type or enumerator, which is there only because a declaration needs it."""
        if self._own_headers is None:
            return False
        return entry["kind"] in (*TYPE_KINDS, "enumerator") and entry["header"] not in self._own_headers

    def enum_of(self, constant: Entry) -> str | None:
        """None for an enum without a name too, which is no type in the bindings."""
        behind = resolved(self.types.of(constant)) if "type" in constant else None
        name = behind.name if isinstance(behind, EnumType) else constant.get("enum")
        return name if name and Key("enum", name) in self.bound else None

    @property
    def constant_names(self) -> set[str]:
        return {key.name for key in (*self.bound, *self.skipped) if key.kind == "constant"}

    @cached_property
    def passers(self) -> dict[str, list[Passer]]:
        return passers_of_records(self._entries, self.types)
