"""A variable of the device as a C struct with an initializer: bytes, and the addresses among them."""

from dataclasses import dataclass

from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.reach import Uncalled
from bindgen.kernels.device.sizes import POINTER_BYTES
from bindgen.kernels.device.source_names import Names
from bindgen.kernels.report import Address, Variable

_SPECIFIERS = {
    "global": "GLOBAL_VARIABLE",
    "read-only": "READ_ONLY_VARIABLE",
    "shared": "SHARED_VARIABLE",
    "constant": "CONSTANT_VARIABLE",
}


@dataclass(frozen=True)
class Piece:
    """A part of a variable with its initial value: some bytes, or one address."""

    declaration: str
    elements: list[str]


@dataclass(frozen=True, kw_only=True)
class CVariable:
    name: str
    specifier: str
    host_symbol: str | None  # If the host looks it up.
    has_initializer: bool
    alignment: int
    pieces: list[Piece]


class VariableWriter:
    def __init__(self, program: DeviceProgram, names: Names) -> None:
        self._program = program
        self._names = names

    def write_all(self) -> list[CVariable]:
        return [self._variable(variable) for variable in self._program.variables.in_order]

    def late_stores(self) -> list[str]:
        """The statements that store the addresses which no initializer can have. See variables.py."""
        statements = []
        for variable, addresses in self._program.variables.late_addresses.items():
            for address in addresses:
                place = f"ptr(&{self._names.variables[variable]}) + {address.offset}"
                statements.append(f"WRITE_ANYWHERE(ptr, {place}, {self._address(variable, address)});")
        return statements

    def _variable(self, variable: Variable) -> CVariable:
        late = self._program.variables.late_addresses.get(variable, [])
        early = [address for address in variable.addresses if address not in late]
        space = variable.space
        if late and space == "read-only":
            space = "global"  # The elaboration writes to it.
        alignment = variable.alignment
        if early:
            alignment = max(alignment, POINTER_BYTES)
        return CVariable(
            name=self._names.variables[variable],
            specifier=_SPECIFIERS[space],
            host_symbol=variable.name if space == "constant" else None,
            has_initializer=space != "shared",
            alignment=alignment,
            pieces=self._pieces(variable, early),
        )

    def _pieces(self, variable: Variable, addresses: list[Address]) -> list[Piece]:
        pieces = []
        start = 0
        for address in sorted(addresses, key=lambda each: each.offset):
            if start < address.offset:
                pieces.append(_bytes_piece(variable, start, address.offset))
            pieces.append(Piece(f"ptr at_{address.offset}[1]", [self._address(variable, address)]))
            start = address.offset + POINTER_BYTES
        if start < variable.size:
            pieces.append(_bytes_piece(variable, start, variable.size))
        return pieces

    def _address(self, variable: Variable, address: Address) -> str:
        target = self._program.reach.targets[variable][address.use]
        if isinstance(target, Uncalled):
            return "nullptr"
        start = f"ptr(&{self._names.of_addressed(target)})"
        if address.addend:
            return f"{start} + {address.addend}"
        return start


def _bytes_piece(variable: Variable, start: int, end: int) -> Piece:
    elements = [str(byte) for byte in variable.initial_bytes[start:end]]
    return Piece(f"u8 at_{start}[{end - start}]", elements)
