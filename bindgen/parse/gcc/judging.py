"""Lets gcc judge the layouts, values, types and symbols that clang has found.

They differ over _Atomic records, aligned enums, some bit-fields and more, and clang knows nothing of byte
orders. Nothing is linked or run, so a cross compiler serves as well.

gcc folds more in an initializer than in a static assertion, such as static constants. So a claim becomes an
initializer that is constant only if the claim holds. One that fails is asked again in reverse, which tells a
false claim from one that gcc cannot evaluate.
"""

import dataclasses
import re
from collections.abc import Collection

from bindgen.model.declarations import Model, Typedef, Unbound
from bindgen.model.types import Ref
from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.gcc.asking import Asker, RejectedError
from bindgen.parse.gcc.claims import (
    OTHER_LAYOUT,
    BitField,
    Claim,
    bit_fields,
    claims_on_types,
    claims_on_values,
)
from bindgen.parse.gcc.doubts import doubt_about
from bindgen.parse.gcc.installed import how_to_install, installed_gcc
from bindgen.parse.gcc.likenesses import likenesses, truly_unlike
from bindgen.parse.gcc.missed import Missed
from bindgen.parse.gcc.symbols import symbols_in_gcc
from bindgen.parse.inputs import Sources
from bindgen.support.errors import InputError

_NOT_DECLARED = "gcc does not declare it"
_OTHER_BYTE_ORDER = "it has scalar_storage_order, by which gcc swaps the bytes of its fields"
_ABOUT_BYTE_ORDER = re.compile("storage.order")
# In assembler text, a record whose only set bit is the lowest of one bit-field.
_SET_BIT = re.compile(
    r"^bindgen_bits_(?P<number>\d+):\n(?P<zeros>(\t\.(zero\t\d+|byte\t0)\n)*)\t\.\w+\t(?P<value>-?\d+)\n",
    re.MULTILINE,
)
_ZEROS = re.compile(r"\.zero\t(\d+)|\.byte")


@dataclasses.dataclass
class Verdict:
    disputed: dict[Ref, str] = dataclasses.field(
        default_factory=dict
    )  # Each with the reason for skipping it.
    phantoms: set[Ref] = dataclasses.field(default_factory=set)  # Only clang has them, so nobody misses them.
    missed: list[Unbound] = dataclasses.field(default_factory=list)  # Only gcc has them.


def verdict_of_gcc(
    model: Model,
    sources: Sources,
    files: Files,
    cursors: list[clang.Cursor],
    macros: Collection[str],
    doubt: str | None,
) -> Verdict:
    """Where nothing raises a doubt, headers need no gcc, and a toolkit's are not shown to it."""

    def find_doubt() -> str | None:
        return doubt or doubt_about(model, files.paths.values(), is_toolkit=sources.portable)

    if sources.portable and not find_doubt():
        return Verdict()
    problem = f"gcc is not installed. {how_to_install(sources.target)}"
    if gcc := installed_gcc(sources.target):
        try:
            # Where clang has read our own few headers for the C library, gcc is bound to have more names.
            missed = Missed(cursors, files, model.headers) if sources.reads_system else None
            return _verdict(model, macros, Asker(gcc, sources, macros), missed)
        except RejectedError as error:
            problem = f"gcc rejects it: {error}. Fix the header, or pass the -I and -D it needs."
    if sign := find_doubt():
        raise InputError(
            f"{sources.entries[-1]} uses {sign}, so bindgen must ask gcc about it. But {problem}"
        )
    return Verdict()


def _verdict(model: Model, macros: Collection[str], asker: Asker, missed: Missed | None) -> Verdict:
    disputed = _Judge(asker, macros).disputed(model)
    try:
        symbols = symbols_in_gcc(model, macros, asker)
    except RejectedError:  # Only now has gcc tried to compile the functions that the headers define.
        return Verdict(disputed)
    disputed |= symbols.disputed
    disputed |= {ref: _NOT_DECLARED for ref in model.declarations if ref in symbols.phantoms}
    return Verdict(disputed, symbols.phantoms, missed.among(symbols.listings, asker) if missed else [])


class _Judge:
    def __init__(self, asker: Asker, macros: Collection[str]) -> None:
        self._asker = asker
        self._macros = macros

    def disputed(self, model: Model) -> dict[Ref, str]:
        on_values = list(claims_on_values(model))
        by_claim = {likeness.claim: likeness for likeness in likenesses(model, self._macros)}
        on_types = [*claims_on_types(model, self._macros), *by_claim]
        unproven = self._failures(on_values, on_types, form="({}) ? 0 : bindgen_not_constant")
        reasons = {}
        for claim, messages in unproven.items():
            if _ABOUT_BYTE_ORDER.search(messages):
                reasons[claim.about] = _OTHER_BYTE_ORDER
        if unproven:
            on_values = [claim for claim in on_values if claim in unproven]
            on_types = [claim for claim in on_types if claim in unproven]
            unrefuted = self._failures(on_values, on_types, form="({}) ? bindgen_not_constant : 0")
            refuted = [claim for claim in unproven if claim not in unrefuted]
            suspects = [by_claim[claim] for claim in refuted if claim in by_claim]
            refuted = [claim for claim in refuted if claim not in by_claim]
            for claim in refuted + [likeness.claim for likeness in truly_unlike(suspects, self._asker)]:
                reasons.setdefault(claim.about, claim.reason)
        for field in self._misplaced([field for field in bit_fields(model) if field.record not in reasons]):
            reasons[field.record] = OTHER_LAYOUT
        return {ref: reason for ref, reason in reasons.items() if not _names_one_of(reasons, ref, model)}

    def _failures(self, on_values: list[Claim], on_types: list[Claim], form: str) -> dict[Claim, str]:
        """Each with gcc's messages."""
        claims = on_values + on_types
        lines = []
        for number, claim in enumerate(claims):
            lines.append(f"static const int bindgen_claim_{number} = {form.format(claim.condition)};")
        errors = self._asker.errors(lines[: len(on_values)], lines[len(on_values) :])
        return {claims[number]: messages for number, messages in errors.items()}

    def _misplaced(self, fields: list[BitField]) -> list[BitField]:
        """C has no offsetof for these, but gcc shows where it puts a 1."""
        while fields:
            lines = []
            for number, field in enumerate(fields):
                lines.append(f"const {field.spelling} bindgen_bits_{number} = {{.{field.name} = 1}};")
            assembly, errors = self._asker.assembly(lines)
            if not errors:
                offsets = _offsets_of_set_bits(assembly)
                return [fields[number] for number, at in offsets.items() if at != fields[number].bit_offset]
            fields = [field for number, field in enumerate(fields) if number not in errors]
        return []


def _offsets_of_set_bits(assembly: str) -> dict[int, int]:
    offsets = {}
    for found in _SET_BIT.finditer(assembly):
        zero_bytes = sum(int(count or 1) for count in _ZEROS.findall(found["zeros"]))
        offsets[int(found["number"])] = 8 * zero_bytes + abs(int(found["value"])).bit_length() - 1
    return offsets


def _names_one_of(records: Collection[Ref], ref: Ref, model: Model) -> bool:
    """Such a typedef is right, once its record has lost its definition."""
    record = model.record(ref) if isinstance(model.declarations[ref], Typedef) else None
    return record is not None and record.ref in records
