"""Lets gcc judge the layouts and values that clang has found.

They differ over _Atomic records, aligned enums, some bit-fields and more, and clang knows nothing of byte
orders. Nothing is linked or run, so a cross compiler serves as well.

gcc folds more in an initializer than in a static assertion, such as static constants. So a claim becomes an
initializer that is constant only if the claim holds. One that fails is asked again in reverse, which tells a
false claim from one that gcc cannot evaluate.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bindgen.model.declarations import Model, Typedef
from bindgen.model.types import Ref
from bindgen.parse.files import Files
from bindgen.parse.gcc.claims import (
    OTHER_LAYOUT,
    BitField,
    Claim,
    bit_fields,
    claims_on_types,
    claims_on_values,
)
from bindgen.parse.gcc.doubts import doubt_about
from bindgen.parse.gcc.installed import Gcc, how_to_install, installed_gcc
from bindgen.parse.inputs import Sources
from bindgen.support.errors import InputError

_OTHER_BYTE_ORDER = "it has scalar_storage_order, by which gcc swaps the bytes of its fields"
_ABOUT_BYTE_ORDER = re.compile("storage.order")
_CLAIMS_FILE = "bindgen-claims"
_PRELUDE = """
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic error "-Wscalar-storage-order"
extern int bindgen_not_constant;
int bindgen_take(const volatile void *);
"""
_SWITCHES = ("-ftrack-macro-expansion=0", "-fno-diagnostics-show-caret", "-fdiagnostics-color=never")
_ERROR = re.compile(r"^(?P<file>.+?):(?P<line>\d+):(\d+:)? (fatal )?error: (?P<message>.*)", re.MULTILINE)
_IDENTIFIER = re.compile(r"[\w$]+")
# In assembler text, a record whose only set bit is the lowest of one bit-field.
_SET_BIT = re.compile(
    r"^bindgen_bits_(?P<number>\d+):\n(?P<zeros>(\t\.(zero\t\d+|byte\t0)\n)*)\t\.\w+\t(?P<value>-?\d+)\n",
    re.MULTILINE,
)
_ZEROS = re.compile(r"\.zero\t(\d+)|\.byte")


class _RejectedError(Exception):
    """gcc does not accept the headers themselves. The argument is its first error."""


class Rejection(NamedTuple):
    file: str
    line: int
    message: str


def rejection_by(gcc: Gcc, sources: Sources) -> Rejection | None:
    """gcc's first error in the headers."""
    done = gcc.run([*sources.gcc_arguments(), *_SWITCHES, "-fsyntax-only"], sources.main_text())
    if done.returncode == 0:
        return None
    if error := _ERROR.search(done.stderr):
        return Rejection(error["file"], int(error["line"]), error["message"])
    return Rejection(file="", line=0, message=done.stderr.strip())


def disputed_by_gcc(
    model: Model, sources: Sources, files: Files, macros: Collection[str], doubt: str | None
) -> dict[Ref, str]:
    """The declarations that gcc sees otherwise, each with the reason for skipping it.

    Where nothing raises a doubt, headers need no gcc, and a toolkit's are not shown to it.
    """

    def find_doubt() -> str | None:
        return doubt or doubt_about(model, files.paths.values(), is_toolkit=sources.portable)

    if sources.portable and not find_doubt():
        return {}
    problem = f"gcc is not installed. {how_to_install(sources.target)}"
    if gcc := installed_gcc(sources.target):
        try:
            return _Judge(gcc, sources, macros).disputed(model)
        except _RejectedError as error:
            problem = f"gcc rejects it: {error}. Fix the header, or pass the -I and -D it needs."
    if sign := find_doubt():
        raise InputError(
            f"{sources.entries[-1]} uses {sign}, so bindgen must ask gcc about it. But {problem}"
        )
    return {}


class _Judge:
    def __init__(self, gcc: Gcc, sources: Sources, macros: Collection[str]) -> None:
        self._gcc = gcc
        self._sources = sources
        self._macros = macros

    def disputed(self, model: Model) -> dict[Ref, str]:
        on_values = list(claims_on_values(model))
        on_types = list(claims_on_types(model, self._macros))
        unproven = self._failures(on_values, on_types, form="({}) ? 0 : bindgen_not_constant")
        reasons = {}
        for claim, messages in unproven.items():
            if _ABOUT_BYTE_ORDER.search(messages):
                reasons[claim.about] = _OTHER_BYTE_ORDER
        if unproven:
            on_values = [claim for claim in on_values if claim in unproven]
            on_types = [claim for claim in on_types if claim in unproven]
            unrefuted = self._failures(on_values, on_types, form="({}) ? bindgen_not_constant : 0")
            for claim in unproven:
                if claim not in unrefuted:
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
        _, errors = self._compile(lines[: len(on_values)], lines[len(on_values) :], ["-fsyntax-only"])
        return {claims[number]: messages for number, messages in errors.items()}

    def _misplaced(self, fields: list[BitField]) -> list[BitField]:
        """C has no offsetof for these, but gcc shows where it puts a 1."""
        while fields:
            lines = []
            for number, field in enumerate(fields):
                lines.append(f"const {field.spelling} bindgen_bits_{number} = {{.{field.name} = 1}};")
            assembly, errors = self._compile([], lines, ["-S", "-o", "-"])
            if not errors:
                offsets = _offsets_of_set_bits(assembly)
                return [fields[number] for number, at in offsets.items() if at != fields[number].bit_offset]
            fields = [field for number, field in enumerate(fields) if number not in errors]
        return []

    def _compile(
        self, with_macros: list[str], without_macros: list[str], switches: Sequence[str]
    ) -> tuple[str, dict[int, str]]:
        """gcc's output, and its errors by the index of their line. Macros may hide types and fields."""
        names = set(_IDENTIFIER.findall(" ".join(without_macros)))
        source = [self._sources.main_text(), _PRELUDE, f'#line 1 "{_CLAIMS_FILE}"', *with_macros]
        source += [f"#undef {name}" for name in sorted(names) if name in self._macros]
        source += [f"#line {len(with_macros) + 1}", *without_macros]
        done = self._gcc.run(
            [*self._sources.gcc_arguments(), *_SWITCHES, *switches], "\n".join(source) + "\n"
        )

        errors: dict[int, str] = {}
        for error in _ERROR.finditer(done.stderr):
            index = int(error["line"]) - 1
            if error["file"] == _CLAIMS_FILE and index < len(with_macros) + len(without_macros):
                errors[index] = errors.get(index, "") + error["message"]
            elif not errors:
                raise _RejectedError(error[0])
        if done.returncode != 0 and not errors:
            raise _RejectedError(done.stderr.strip().partition("\n")[0])
        return done.stdout, errors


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
