"""A variable of the device as a C struct with an initializer: bytes, and the addresses among them."""

from collections.abc import Callable
from dataclasses import dataclass

from bindgen.kernels.device.variables import POINTER_BYTES
from bindgen.kernels.report import Address, Variable


@dataclass(frozen=True)
class Piece:
    """A part of a variable with its initial value: some bytes, or one address."""

    declaration: str
    elements: list[str]


def pieces_of(variable: Variable, addresses: list[Address], text_of: Callable[[Address], str]) -> list[Piece]:
    pieces = []
    start = 0
    for address in sorted(addresses, key=lambda each: each.offset):
        if start < address.offset:
            pieces.append(_bytes_piece(variable, start, address.offset))
        pieces.append(Piece(f"ptr at_{address.offset}[1]", [text_of(address)]))
        start = address.offset + POINTER_BYTES
    if start < variable.size:
        pieces.append(_bytes_piece(variable, start, variable.size))
    return pieces


def _bytes_piece(variable: Variable, start: int, end: int) -> Piece:
    return Piece(f"u8 at_{start}[{end - start}]", [str(byte) for byte in variable.initial_bytes[start:end]])
