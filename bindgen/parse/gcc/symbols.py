"""Lets gcc judge which functions and variables there are, and the symbol of each."""

import re
from collections.abc import Collection
from typing import NamedTuple

from bindgen.model.declarations import Function, Model, Variable
from bindgen.model.types import Ref
from bindgen.parse.gcc.asking import Asker, Listings

# An assembler needs parentheses around a name that starts with $.
_ADDRESS = re.compile(r"^bindgen_address_(\d+):\n\t\.\w+\t\(?(.+?)\)?$", re.MULTILINE)
_UNDECLARED = "undeclared"


class Symbols(NamedTuple):
    disputed: dict[Ref, str]  # Each with the reason for skipping it.
    phantoms: set[Ref]  # clang has made them of text that gcc reads otherwise, or not at all.
    listings: Listings


def symbols_in_gcc(model: Model, macros: Collection[str], asker: Asker) -> Symbols:
    symbols = _symbols_in_model(model, macros)
    refs = list(symbols)
    lines = []
    for number, ref in enumerate(refs):
        if symbols[ref]:
            lines.append(f"const volatile void *bindgen_address_{number} = (void *)&{ref.name};")
        else:  # Its address would make gcc compile it.
            lines.append(f"extern __typeof__({ref.name}) *bindgen_type_{number};")
    listings = asker.listings(lines)

    disputed = {}
    for number, symbol in _ADDRESS.findall(listings.assembly):
        ref = refs[int(number)]
        if symbol != symbols[ref]:
            disputed[ref] = f"gcc gives it the symbol {symbol}, and bindgen's parser {symbols[ref]}"
    phantoms = {refs[number] for number, message in listings.errors.items() if _UNDECLARED in message}
    return Symbols(disputed, phantoms, listings)


def _symbols_in_model(model: Model, macros: Collection[str]) -> dict[Ref, str | None]:
    """None for what is skipped, and for a function that the header defines."""
    symbols: dict[Ref, str | None] = {}
    for skipped in model.unbound:
        if skipped.kind in ("function", "variable") and skipped.name not in macros:
            symbols[skipped.ref] = None
    for ref, declaration in model.declarations.items():
        match declaration:
            case Function(macro=None, alias_of=None):
                symbols[ref] = declaration.symbol
            case Variable() if ref.name not in macros:
                symbols[ref] = declaration.symbol
    return symbols
