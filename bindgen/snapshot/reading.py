"""Parses the headers, and tells the parser what the rules say of macros."""

from pathlib import Path

from bindgen.model.declarations import Model
from bindgen.parse.macros.request import GivenSignature, MacroRequest
from bindgen.parse.reader import parse
from bindgen.rules.signatures import given_signatures, has_signatures
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.library_files import header_names


def read_headers(inputs: Inputs) -> tuple[Model, dict[str, Path]]:
    """The model, and the path of each file that was read."""
    signatures = {}
    if has_signatures(inputs.rules):
        # A rule has patterns, and only a parse shows which macros they match.
        plain_model, _paths = parse(inputs.sources, MacroRequest())
        version = inputs.toolkit.version if inputs.toolkit else None
        for name, setting in given_signatures(plain_model, inputs.rules, version).items():
            signatures[name] = GivenSignature(text=setting.value, origin=str(setting.origin))
    return parse(inputs.sources, MacroRequest(entries=_entries_with_shim(inputs), signatures=signatures))


def _entries_with_shim(inputs: Inputs) -> frozenset[int]:
    """The numbers of those entry headers."""
    rules = inputs.rules
    tables = list(rules.libraries.values())
    if inputs.toolkit:
        table_of_each = [table for table in tables for _header in header_names(table)]
    else:
        table_of_each = [tables[0] if tables else {}] * len(inputs.sources.entries)
    return frozenset(number for number, table in enumerate(table_of_each) if rules.has_shim(table))
