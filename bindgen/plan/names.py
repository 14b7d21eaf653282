"""Legal, distinct identifiers for each language."""

import functools
import keyword
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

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
_LEGAL_ADA = re.compile(r"[A-Za-z](_?[A-Za-z0-9])*")
_WORD = re.compile(
    r"[123]D(?![a-z])|[A-Z]\d[A-Z](?![a-z])|[A-Z]+s(?![a-z])|[A-Z]+?(?=[123]D(?![a-z]))"
    r"|[A-Z]?[a-z]+?(?=[123]D(?![a-z]))|[A-Z]?[a-z]+\d*|[A-Z]+(?![a-z])\d*|\d+[a-z]*"
)


def _ascii(name: str) -> str:
    return name if name.isascii() and name.isidentifier() else re.sub(r"[^\w]|[^\0-\x7f]", _escape, name)


def _escape(found: re.Match[str]) -> str:
    return "_" if found[0] in ".$/-# " else f"u{ord(found[0]):x}"


@functools.cache
def ada_identifier(name: str) -> str:
    """GCC's spelling: `_x` is `u_x`, `a__b` is `a_u_b`, `type` is `c_type`."""
    if not _LEGAL_ADA.fullmatch(name):
        name = re.sub(r"^_+", lambda found: "u" * len(found[0]) + "_", _ascii(name))
        name = re.sub(r"_(?=_|$)", "_u", name)
        name = name if name[:1].isalpha() else f"c_{name}".rstrip("_")
    lower = name.lower()
    return f"c_{name}" if lower in ADA_RESERVED or lower in ADA_ROOTS else name


@functools.cache
def python_identifier(name: str) -> str:
    name = _ascii(name)
    name = name if name.isidentifier() else f"_{name}"
    return f"{name}_" if keyword.iskeyword(name) else name


class Scope:
    """Names in one scope. A name that is taken gets a mark, then a number."""

    def __init__(self, fold_case: bool, taken: Iterable[str] = ()) -> None:
        self._fold: Callable[[str], str] = str.lower if fold_case else str
        self._taken = set(map(self._fold, taken))
        self._counts: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return self._fold(name) in self._taken

    def claim(self, wanted: str, *fallbacks: str) -> str:
        if (folded := self._fold(wanted)) not in self._taken:
            self._taken.add(folded)
            return wanted
        name = next((fallback for fallback in fallbacks if fallback not in self), wanted)
        while name in self:
            count = self._counts[self._fold(wanted)] = self._counts.get(self._fold(wanted), 1) + 1
            name = f"{wanted}_{count}"
        self._taken.add(self._fold(name))
        return name

    def claim_all(
        self, wanted: Mapping[Key, str], legal: Callable[[str], str], fallback: Callable[[Key, str], str]
    ) -> dict[Key, str]:
        """Names that need no change go first, so that a changed name never displaces one."""
        made = {key: legal(name) for key, name in wanted.items()}
        folded = set(map(self._fold, made.values()))
        if len(folded) == len(made) and self._taken.isdisjoint(folded):
            self._taken |= folded
            return made
        names = {}
        for key, name in made.items():
            if name == wanted[key] and name not in self:
                names[key] = self.claim(name)
        return {key: names.get(key) or self.claim(name, fallback(key, name)) for key, name in made.items()}


def ada_members(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    scope = Scope(True, taken)
    return list(scope.claim_all(dict(enumerate(names)), ada_identifier, lambda _, name: name).values())


def python_members(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    scope = Scope(False, taken)
    return list(scope.claim_all(dict(enumerate(names)), python_identifier, lambda _, n: f"{n}_").values())


@functools.cache
def words(name: str) -> tuple[str, ...]:
    """`DeviceGetPCIBusId` is Device, Get, PCI, Bus, Id. A name all in capitals has no acronyms."""
    name = _ascii(name)
    found = _WORD.findall(name)
    if name.isupper() and ("_" in name or len(name) > 4):
        return tuple(word.capitalize() if word.isalpha() or len(word) > 3 else word for word in found)
    return tuple(word[0].upper() + word[1:] for word in found)


@functools.cache
def split_before_capitals(name: str, dimensions: bool) -> str:
    """An underscore before each capital that follows neither a capital nor an underscore."""
    if dimensions:
        name = re.sub(r"([123])D", r"_\1d_", name)
    parts = re.sub(r"(?<=[^A-Z_])(?=[A-Z])", "_", _ascii(name)).split("_")
    return "_".join(p.upper() if re.fullmatch("[123]d", p) else p[0].upper() + p[1:] for p in parts if p)
