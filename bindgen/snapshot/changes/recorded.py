"""The types of a manifest, put together again.

A manifest gives a type by its spelling, by its "abi" text, and, if it has a callback in it, by its parts.
Earlier releases wrote no parts. Of their callbacks only the "abi" is known, and what that lacks is None here.

These types compare by identity, since they can share their parts many times over.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import TypeAlias

from bindgen.snapshot.changes.findings import Entry
from bindgen.snapshot.manifest import Manifest

_QUALIFIERS = re.compile(r"^(?:(?:const|volatile|restrict|_Atomic) )*")
_ATOMIC = re.compile(r"_Atomic\(([^()]*)\)")  # It is laid out and passed as the type inside.
_STAR_OR_BRACKET = re.compile(r"[*\[]")
_LENGTH = re.compile(r"\[(\d*)\]")
_STARS_AND_LENGTHS = "*[]0123456789"


@dataclass(frozen=True, eq=False)
class Builtin:
    """A type that no header declares: void, a number, a vector."""

    name: str | None
    abi: str


@dataclass(frozen=True, eq=False)
class EnumType:
    name: str
    abi: str


@dataclass(frozen=True, eq=False)
class RecordType:
    name: str | None


@dataclass(frozen=True, eq=False)
class PointerType:
    target: Type | None
    is_const: bool | None  # Its target.


@dataclass(frozen=True, eq=False)
class ArrayType:
    element: Type
    length: int | None


@dataclass(frozen=True, eq=False, kw_only=True)
class FunctionType:
    result: Type
    params: list[Type]
    param_names: list[str]  # Empty if it has none.
    is_variadic: bool | None
    convention: str | None


@dataclass(frozen=True, eq=False)
class TypedefName:
    entry: Entry
    type: Type


Type: TypeAlias = Builtin | EnumType | RecordType | PointerType | ArrayType | FunctionType | TypedefName


def resolved(recorded: Type) -> Type:
    """The type behind any typedefs."""
    while isinstance(recorded, TypedefName):
        recorded = recorded.type
    return recorded


def is_void(recorded: Type) -> bool:
    behind = resolved(recorded)
    return isinstance(behind, Builtin) and behind.abi == "void"


def convention_of(function: Entry) -> str | None:
    """Earlier releases wrote only "anonymous_types", both for such types and for the convention ms_abi."""
    if "convention" in function:
        return str(function["convention"])
    if not function.get("anonymous_types"):
        return "c"
    spellings = [passed["type"] for passed in (function["result"], *function["params"])]
    has_anonymous_type = any("." in spelling for spelling in spellings)
    return None if has_anonymous_type else "ms_abi"


def symbol_of(entry: Entry) -> str | None:
    """The shim calls an inline function, and gcc may pass that call on to the library."""
    return entry.get("symbol") or entry.get("external_symbol")


class RecordedTypes:
    def __init__(self, manifest: Manifest) -> None:
        self.machine, _, _ = manifest.get("target", "x86_64").partition("-")
        self.records: dict[str, Entry] = {}
        self.enumerators: dict[str, list[Entry]] = {}  # By the name of their enum.
        self._typedefs: dict[str, Entry] = {}
        self._named: dict[str, Type] = {}
        self._spelled: dict[tuple[str, str], Type] = {}
        for entry in manifest["declarations"]:
            self._enter(entry)

    def _enter(self, entry: Entry) -> None:
        """One that the parser or a rule has left out has no facts."""
        kind, name = entry["kind"], entry["name"]
        if kind == "record" and ("fields" in entry or "opaque" in entry):
            self.records[name] = entry
            self._named[name] = RecordType(name)
        elif kind == "enum" and "abi" in entry:
            self._named[name] = EnumType(name, entry["abi"])
        elif kind == "typedef" and "abi" in entry:
            self._typedefs[name] = entry
        elif kind == "enumerator" and "enum" in entry:
            self.enumerators.setdefault(entry["enum"], []).append(entry)

    def named(self, name: str) -> Type | None:
        """In `typedef struct {...} point`, the name is the record's."""
        if name not in self._named and name in self._typedefs:
            typedef = self._typedefs.pop(name)  # It may have the name of the built-in type behind it.
            self._named[name] = TypedefName(typedef, self.of(typedef))
        return self._named.get(name)

    def is_signed(self, number: Builtin | EnumType) -> bool:
        if number.abi == "char":
            return bool(self.machine == "x86_64")
        return number.abi.startswith("int")

    def complete_record(self, recorded: Type) -> Entry | None:
        behind = resolved(recorded)
        record = self.records.get(behind.name or "") if isinstance(behind, RecordType) else None
        return record if record and "fields" in record else None

    def of(self, typed: Entry) -> Type:
        """The type of a parameter, a result, a field, a typedef, a variable or a constant."""
        if "target" in typed:
            return PointerType(self.of(typed["target"]), is_const=typed["const_target"])
        if "element" in typed:
            return ArrayType(self.of(typed["element"]), typed["length"])
        if "signature" in typed:
            return self._callback(typed["signature"])
        spelling = _ATOMIC.sub(r"\1", _spelling(typed))
        abi = typed["abi"]
        if (spelling, abi) not in self._spelled:
            self._spelled[spelling, abi] = _from_abi(abi) if "(" in spelling else self._plain(spelling, abi)
        return self._spelled[spelling, abi]

    def of_function(self, function: Entry) -> FunctionType:
        return FunctionType(
            result=self.of(function["result"]),
            params=[self.of(param) for param in function["params"]],
            param_names=[param["name"] for param in function["params"]],
            is_variadic=function.get("variadic", False),
            convention=convention_of(function),
        )

    def _callback(self, signature: Entry) -> FunctionType:
        return FunctionType(
            result=self.of(signature["result"]),
            params=[self.of(param) for param in signature["params"]],
            param_names=signature["param_names"],
            is_variadic=signature["variadic"],
            convention=signature["convention"],
        )

    def _plain(self, spelling: str, abi: str) -> Type:
        """A name with any stars and lengths after it: `const char *[4]`."""
        qualified_name, *_ = _STAR_OR_BRACKET.split(spelling)
        name = _QUALIFIERS.sub("", qualified_name).strip()
        built = self.named(name) or _from_abi(abi.lstrip(_STARS_AND_LENGTHS), name)
        qualifiers_of_target, *qualifiers_of_pointers = spelling.split("*")
        for qualifiers in qualifiers_of_pointers:
            built = PointerType(built, is_const="const" in qualifiers_of_target.split())
            qualifiers_of_target = qualifiers
        for length in reversed(_LENGTH.findall(spelling)):
            built = ArrayType(built, int(length) if length else None)
        return built


def _spelling(typed: Entry) -> str:
    if "type" in typed:
        return str(typed["type"])
    # A typedef or a variable has its whole declaration. What has a parenthesis keeps it either way.
    before, _name, after = typed["c"].rpartition(typed["name"])
    return f"{before}{after}".strip()


def _from_abi(abi: str, name: str | None = None) -> Type:
    if abi == "*":
        return PointerType(target=None, is_const=None)
    if abi.startswith("*"):
        return PointerType(_from_abi(abi[1:]), is_const=None)
    if length := _LENGTH.match(abi):
        return ArrayType(_from_abi(abi[length.end() :]), int(length[1]) or None)
    if abi == "opaque":
        return RecordType(name=None)
    if abi.startswith("{"):
        return RecordType(abi[1:-1])
    if abi.startswith("fn("):
        params, _, result = abi.removeprefix("fn(").rpartition(") ")
        return FunctionType(
            result=_from_abi(result),
            params=[_from_abi(param) for param in params.split(", ") if param],
            param_names=[],
            is_variadic=None,
            convention=None,
        )
    if abi.startswith("<"):
        name = (name or _ATOMIC.sub(r"\1", abi[1:-1])).replace("__float128", "_Float128")
    return Builtin(name, abi)
