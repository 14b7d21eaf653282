"""Legal, distinct identifiers for each language."""

import functools
import keyword
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from bindgen.support.hashes import sha256

Key = TypeVar("Key")

ADA_RESERVED = frozenset(
    """abort abs abstract accept access aliased all and array at begin body case constant declare delay delta
    digits do else elsif end entry exception exit for function generic goto if in interface is limited loop
    mod new not null of or others out overriding package parallel pragma private procedure protected raise
    range record rem renames requeue return reverse select separate some subtype synchronized tagged task
    terminate then type until use when while with xor""".split()  # noqa: SIM905
)
# Generated code reaches everything else through these, so nothing may hide them.
ADA_ROOTS = frozenset(("standard", "system", "interfaces", "ada", "ascii"))
# What package Standard declares, and GNAT's own library. No library unit can have such a name.
_PREDEFINED_NAMES = frozenset(
    """boolean false true integer natural positive short_short_integer short_integer long_integer
    long_long_integer long_long_long_integer float short_float long_float long_long_float duration character
    wide_character wide_wide_character string wide_string wide_wide_string constraint_error program_error
    storage_error tasking_error numeric_error gnat""".split()  # noqa: SIM905
)
# A file's name has 255 bytes at most. It also holds the unit's children, and GNAT's endings.
_LONGEST_UNIT_NAME = 200
# GNAT joins the names of a unit, a subprogram and a parameter in a buffer of 2052 characters.
_LONGEST_NAME = 800
_DIGITS_OF_HASH = 8

# A letter first, and a letter or a digit after each underscore.
_LEGAL_ADA = re.compile(r"[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*")
_UNDERSCORE_BEFORE_ANOTHER_OR_LAST = re.compile(r"_(?=_|$)")
_ILLEGAL_CHARACTER = re.compile(r"[^A-Za-z0-9_]")
_SEPARATORS = ".$/-# "

# One word of a C name. The first alternative that fits is taken.
_DIMENSION = r"[123]D(?![a-z])"
_WORD = re.compile(
    "|".join(
        (
            _DIMENSION,  # The 2D of Memcpy2DAsync.
            r"[A-Z]\d[A-Z](?![a-z])",  # P2P
            r"[A-Z]+s(?![a-z])",  # GPUs
            rf"[A-Z]+?(?={_DIMENSION})",  # The MEMCPY of MEMCPY2D, which leaves the 2 to the next word.
            rf"[A-Z]?[a-z]+?(?={_DIMENSION})",  # The Memcpy of Memcpy2D, likewise.
            r"[A-Z]?[a-z]+\d*",  # Device, float4
            r"[A-Z]+(?![a-z])\d*",  # The PCI of PCIBus, and the D32 of MemsetD32.
            r"\d+[a-z]*",  # 64, 16f
        )
    )
)
# In a name that is all capitals, these are the longest that keep them.
_LONGEST_LONE_ACRONYM = 4  # UUID
_LONGEST_CODE_WITH_DIGITS = 3  # P2P, D32

_DIGIT_AND_CAPITAL_D = re.compile(r"([123])D")
_DIMENSION_WORDS = ("1d", "2d", "3d")
_BEFORE_FIRST_CAPITAL_OF_WORD = re.compile(r"(?<=[^A-Z_])(?=[A-Z])")


def _ascii(name: str) -> str:
    """Only ASCII letters, digits and underscores: `a$b` is `a_b`, and `café` is `cafue9`."""
    if name.isascii() and name.isidentifier():
        return name
    return _ILLEGAL_CHARACTER.sub(_escape, name)


def _escape(match: re.Match[str]) -> str:
    character = match.group()
    return "_" if character in _SEPARATORS else f"u{ord(character):x}"


@functools.cache
def ada_identifier(name: str) -> str:
    """GCC's spelling: `_x` is `u_x`, `a__b` is `a_u_b`, `type` is `c_type`."""
    if not _LEGAL_ADA.fullmatch(name):
        name = _with_legal_ada_syntax(_ascii(name))
    lower = name.lower()
    if lower in ADA_RESERVED or lower in ADA_ROOTS:
        return f"c_{name}"
    return _cut(name, _LONGEST_NAME)


def _cut(name: str, longest: int) -> str:
    """A longer name ends in a hash, which keeps it apart from others that start alike."""
    if len(name) <= longest:
        return name
    digest = sha256(name.lower().encode())[:_DIGITS_OF_HASH]
    start = name[: longest - _DIGITS_OF_HASH - 1].rstrip("_")
    return f"{start}_{digest}"


def has_ada_syntax(name: str) -> bool:
    return _LEGAL_ADA.fullmatch(name) is not None


def is_predefined_in_ada(name: str) -> bool:
    return name.lower() in _PREDEFINED_NAMES or name.lower() in ADA_ROOTS


def ada_unit_identifier(name: str) -> str:
    """For a library unit that has no parent: `string` is `c_string`."""
    name = ada_identifier(name)
    if is_predefined_in_ada(name):
        return f"c_{name}"
    return _cut(name, _LONGEST_UNIT_NAME)


def _with_legal_ada_syntax(name: str) -> str:
    rest = name.lstrip("_")
    leading_underscores = len(name) - len(rest)
    if leading_underscores:
        name = "u" * leading_underscores + "_" + rest
    name = _UNDERSCORE_BEFORE_ANOTHER_OR_LAST.sub("_u", name)
    if not name:
        return "c"
    if name[0].isdigit():
        return f"c_{name}"
    return name


@functools.cache
def python_identifier(name: str) -> str:
    """`2d` is `_2d`, and `lambda` is `lambda_`."""
    name = _ascii(name)
    if not name.isidentifier():
        return f"_{name}"
    if keyword.iskeyword(name):
        return f"{name}_"
    return name


class Scope:
    """Names in one scope. A name that is taken gives way to a fallback, and then to a number: `x_2`."""

    def __init__(self, fold_case: bool, taken: Iterable[str] = ()) -> None:
        """With `fold_case`, names that differ only in case are the same, as in Ada."""
        self._fold: Callable[[str], str] = str.lower if fold_case else str
        self._taken = set(map(self._fold, taken))
        # Spares each of many claims of one name from counting up from 2 again.
        self._last_numbers: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return self._fold(name) in self._taken

    def __iter__(self) -> Iterator[str]:
        """In no order, and in small letters if case is folded."""
        return iter(self._taken)

    def claim(self, wanted: str, *fallbacks: str) -> str:
        """Takes the first of these names that is free, or else `wanted` with a number."""
        for name in (wanted, *fallbacks):
            folded = self._fold(name)
            if folded not in self._taken:
                self._taken.add(folded)
                return name
        return self._claim_numbered(wanted)

    def _claim_numbered(self, wanted: str) -> str:
        folded = self._fold(wanted)
        number = self._last_numbers.get(folded, 1) + 1
        while f"{wanted}_{number}" in self:
            number += 1
        self._last_numbers[folded] = number
        return self.claim(f"{wanted}_{number}")

    def claim_all(
        self, wanted: Mapping[Key, str], legal: Callable[[str], str], fallback: Callable[[Key, str], str]
    ) -> dict[Key, str]:
        """Claims `legal(name)` for each key, or `fallback(key, legal(name))` if that is taken.

        Names that need no change go first, so that a changed name never displaces one.
        """
        legal_names = {key: legal(name) for key, name in wanted.items()}
        folded = set(map(self._fold, legal_names.values()))
        are_all_free = len(folded) == len(legal_names) and self._taken.isdisjoint(folded)
        if are_all_free:
            self._taken |= folded
            return legal_names

        claimed = {}
        for key, name in legal_names.items():
            if name == wanted[key] and name not in self:
                claimed[key] = self.claim(name)
        for key, name in legal_names.items():
            if key not in claimed:
                claimed[key] = self.claim(name, fallback(key, name))
        return {key: claimed[key] for key in wanted}


def ada_members(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Legal, distinct names for the fields of one record, or the parameters of one subprogram."""
    scope = Scope(fold_case=True, taken=taken)
    by_position = dict(enumerate(names))
    claimed = scope.claim_all(by_position, ada_identifier, fallback=lambda _, name: name)
    return list(claimed.values())


def python_members(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Legal, distinct names for the members of one class, or the parameters of one function."""
    scope = Scope(fold_case=False, taken=taken)
    by_position = dict(enumerate(names))
    claimed = scope.claim_all(by_position, python_identifier, fallback=lambda _, name: f"{name}_")
    return list(claimed.values())


@functools.cache
def words(name: str) -> tuple[str, ...]:
    """`DeviceGetPCIBusId` is Device, Get, PCI, Bus, Id. A name all in capitals has no acronyms."""
    name = _ascii(name)
    is_all_capitals = name.isupper() and ("_" in name or len(name) > _LONGEST_LONE_ACRONYM)
    spell = _out_of_capitals if is_all_capitals else _with_first_capital
    return tuple(map(spell, _WORD.findall(name)))


def _with_first_capital(word: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return word[0].upper() + word[1:]


def _out_of_capitals(word: str) -> str:
    """`DEVICE` is Device and `FLOAT32` is Float32, but `2D` and `P2P` stay."""
    if word.isalpha() or len(word) > _LONGEST_CODE_WITH_DIGITS:
        return word.capitalize()
    return word


@functools.cache
def split_before_capitals(name: str, dimensions: bool) -> str:
    """An underscore before each capital that follows neither a capital nor an underscore.

    So `getPCIBusId` is `Get_PCIBus_Id`. With `dimensions`, `Memcpy2DAsync` is `Memcpy_2D_Async`.
    """
    if dimensions:
        # The small d keeps the next step from splitting the word.
        name = _DIGIT_AND_CAPITAL_D.sub(r"_\1d_", name)
    parts = []
    for part in _BEFORE_FIRST_CAPITAL_OF_WORD.sub("_", _ascii(name)).split("_"):
        if part in _DIMENSION_WORDS:
            parts.append(part.upper())
        elif part:
            parts.append(_with_first_capital(part))
    return "_".join(parts)
