"""The DWARF entries for one unit's subprograms, their scopes and its objects."""

from bindgen.kernels.simulator.debugging import description as ada
from bindgen.kernels.simulator.debugging.ada_types import TypeEntries
from bindgen.kernels.simulator.debugging.dwarf import Address, AddressRanges, Entry, Tag
from bindgen.kernels.simulator.debugging.locations import Locations, frame_base
from bindgen.kernels.simulator.debugging.machine_code import FunctionCode, MachineCode


def _numbers_within(scope: ada.Scope) -> set[int]:
    numbers = {scope.number}
    for inner in scope.scopes:
        numbers |= _numbers_within(inner)
    return numbers


def _subprograms_within(scope: ada.Scope) -> set[str]:
    symbols = set(scope.subprograms)
    for inner in scope.scopes:
        symbols |= _subprograms_within(inner)
    return symbols


class UnitEntries:
    def __init__(
        self,
        unit: ada.UnitDescription,
        locations: Locations,
        machine_code: MachineCode,
        functions: dict[str, FunctionCode],
    ) -> None:
        """`functions` are those of the unit's subprograms that the program has, by their symbols."""
        self._unit = unit
        self._locations = locations
        self._machine_code = machine_code
        self._functions = functions
        self._types = TypeEntries(unit.types, locations)
        self._unplaced = {each.symbol: each for each in unit.subprograms if each.symbol in functions}

    def entries(self) -> list[Entry]:
        entries = []
        for variable in self._unit.package_variables:
            entry = self._object(variable.object)
            # Without an entry, gdb shows the host's copy.
            if entry.attributes["location"] or not variable.is_same_on_host:
                entries.append(entry)
        nested: set[str] = set()
        for subprogram in self._unplaced.values():
            nested |= _subprograms_within(subprogram.scope)
        entries += self._subprograms([symbol for symbol in self._unplaced if symbol not in nested])
        # What is left is nested, but has found no place within another's entry.
        entries += self._subprograms(list(self._unplaced))
        return [*self._types.entries, *entries]

    def _object(self, described: ada.Object) -> Entry:
        """One that cannot be shown still has an entry, so that gdb does not show another of its name."""
        type_entry = self._types.entry(described.type)
        location = self._locations.program(described.location) if type_entry else None
        file = self._machine_code.file_number(described.place) if described.place.file else None
        return Entry(
            Tag.formal_parameter if described.is_parameter else Tag.variable,
            {
                "name": described.name,
                "decl_file": file,
                "decl_line": described.place.line,
                "type": type_entry if location else self._types.byte,
                "location": location,
                "artificial": described.is_artificial or None,
            },
        )

    def _subprograms(self, symbols: list[str]) -> list[Entry]:
        """Entries for those that have none yet. Each brings those of its nested subprograms."""
        entries = []
        for symbol in symbols:
            if symbol in self._unplaced:
                subprogram = self._unplaced.pop(symbol)
                entries.append(self._subprogram(subprogram))
        return entries

    def _subprogram(self, subprogram: ada.Subprogram) -> Entry:
        code = self._functions[subprogram.symbol]
        return Entry(
            Tag.subprogram,
            {
                "name": subprogram.name,
                "decl_file": self._machine_code.file_number(subprogram.place),
                "decl_line": subprogram.place.line,
                "type": None if subprogram.result is None else self._types.entry(subprogram.result),
                "low_pc": Address(code.start),
                "high_pc": Address(code.end),
                "frame_base": frame_base(code.distances),
            },
            self._contents(subprogram.scope, code),
        )

    def _contents(self, scope: ada.Scope, code: FunctionCode) -> list[Entry]:
        entries = [self._object(each) for each in scope.objects]
        # From within a nested subprogram, gdb looks for a name in the scopes around its entry.
        entries += self._subprograms(scope.subprograms)
        for inner in scope.scopes:
            if ranges := code.ranges_of(_numbers_within(inner)):
                entries.append(self._inner_scope(inner, code, AddressRanges(ranges)))
        return entries

    def _inner_scope(self, scope: ada.Scope, code: FunctionCode, ranges: AddressRanges) -> Entry:
        call = scope.inlined_call
        if not call:
            return Entry(Tag.lexical_block, {"ranges": ranges}, self._contents(scope, code))
        return Entry(
            Tag.inlined_subroutine,
            {
                "name": call.name,
                "ranges": ranges,
                "call_file": self._machine_code.file_number(call.place),
                "call_line": call.place.line,
            },
            self._contents(scope, code),
        )
