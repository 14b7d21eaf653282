"""Reads from Ada's text what GNAT does not tell: conventions, and how a profile is written.

A probe that calls a subprogram must name the types of its parameters, and Ada has no attribute for those.
The text is read only after GNAT has accepted it, and GNAT still decides what each name in it means.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

_LITERAL_OR_COMMENT = re.compile(r"""(_Name\s*=>\s*"[^"\n]*")|'.'|"[^"\n]*"|--.*""", re.IGNORECASE)
_HEAD = re.compile(
    r"\btype\s+(?P<access_type>\w+)\s+is\s+(?:not\s+null\s+)?access\s+(?:function|procedure)\b"
    r"|\b(?:function|procedure)\s+(?!return\b)(?P<subprogram>\w+)",
    re.IGNORECASE,
)
_PUNCTUATION = re.compile(r"[();]")
_OPENING = re.compile(r"\s*\(")
# What follows the parameters.
_TAIL = re.compile(
    r"\s*(?:return\s+(?P<result>.*?))?\s*(?:\bwith\b(?P<aspects>.*?))?(?P<end>;|\bis\b|\brenames\b)",
    re.IGNORECASE | re.DOTALL,
)
_PARAMETER = re.compile(
    r"\s*(?P<names>[^:]*):\s*(?:aliased\s+)?(?:in\s+out\b|out\b|in\b)?\s*(?P<mark>.*?)\s*(?::=.*)?",
    re.IGNORECASE | re.DOTALL,
)
_CONSTANT = re.compile(
    r"^ *(?P<name>\w+)\s*:\s*(?:aliased\s+)?constant\b(?P<mark>[^;]*?)"
    r"(?:\bwith\b(?P<aspects>[^;]*)|:=[^;]*);",
    re.IGNORECASE | re.MULTILINE,
)
_VOLATILE = re.compile(r"^ *(\w+)\s*:[^;]*\bwith\b[^;]*\bVolatile\s*[,;]", re.IGNORECASE | re.MULTILINE)
_NULL_EXCLUSION = re.compile(
    r"(\w+)\s*(?::|\bis\b)\s*(?:aliased\s+)?not\s+null\b|\breturn\s+not\s+null\b", re.IGNORECASE
)
_SUBTYPE = re.compile(r"\bsubtype\s+(\w+)\s+is\s+([\w.]+)\s*;", re.IGNORECASE)
_DERIVED_TYPE = re.compile(r"\btype\s+(?P<name>\w+)\s+is\s+new\s+(?P<parent>[\w.]+)", re.IGNORECASE)
_GENERIC_PACKAGE = re.compile(r"\bis\s+private;\s*package\s+(\w+)\s+is\b", re.IGNORECASE)
_CONVENTION = re.compile(r"\bConvention\s*=>\s*(\w+)", re.IGNORECASE)
_CONVENTION_PRAGMA = re.compile(r"\bpragma\s+(?:Convention|Import)\s*\((\w+),\s*(\w+)", re.IGNORECASE)
_CLEARING = re.compile(r"\bMarshalling\.Clear\s*\((\w+)'Address,\s*(\d+)\)")
_SYMBOL = re.compile(r'\b(?:External|Link)_Name\s*=>\s*"([^"]*)"', re.IGNORECASE)


class Parameter(NamedTuple):
    name: str
    mark: str  # Its type, which may be an anonymous access.


class Profile(NamedTuple):
    name: str
    params: list[Parameter]
    result: str | None
    convention: str
    cleared: dict[str, int]  # The bytes of each object that the statements after it set to zero.


class Constant(NamedTuple):
    mark: str
    symbol: str | None  # Of an imported one.


@dataclass
class AdaText:
    """One file. Each key that is a name is in lower case."""

    by_line: dict[int, Profile] = field(default_factory=dict)
    subprograms: dict[str, Profile] = field(default_factory=dict)  # The first of each name.
    callback_types: dict[str, Profile] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)  # Of each derived type.
    renamed: dict[str, str] = field(default_factory=dict)  # What each subtype or renaming stands for.
    generics: set[str] = field(default_factory=set)
    null_exclusions: list[str] = field(default_factory=list)  # The names of what has one.
    volatile: set[str] = field(default_factory=set)  # GNAT describes every imported variable as that.


def read_ada(path: Path) -> AdaText:
    text = _LITERAL_OR_COMMENT.sub(lambda found: found[1] or "", path.read_text(errors="replace"))
    read = AdaText(generics={name.lower() for name in _GENERIC_PACKAGE.findall(text)})
    read.volatile = {name.lower() for name in _VOLATILE.findall(text)}
    if "not null" in text.lower():
        read.null_exclusions = [name or "a result" for name in _NULL_EXCLUSION.findall(text)]
    read.renamed = {name.lower(): mark.lower() for name, mark in _SUBTYPE.findall(text)}
    _read_profiles(text, read)
    for constant in _CONSTANT.finditer(text):
        symbols = _SYMBOL.findall(constant["aspects"] or "")
        described = Constant(" ".join(constant["mark"].split()), symbols[-1] if symbols else None)
        read.constants[constant["name"].lower()] = described
    for derived in _DERIVED_TYPE.finditer(text):
        read.parents[derived["name"].lower()] = derived["parent"].lower()
    return read


def _read_profiles(text: str, read: AdaText) -> None:
    by_pragma = {name.lower(): convention for convention, name in _CONVENTION_PRAGMA.findall(text)}
    line = 1
    counted_up_to = 0
    heads = list(_HEAD.finditer(text))
    ends = [head.start() for head in heads[1:]] + [len(text)]
    for head, end in zip(heads, ends, strict=False):
        params, position = _parameters(text, head.end())
        tail = _TAIL.match(text, position)
        if not tail:
            continue
        name = head["access_type"] or head["subprogram"]
        if tail["end"].lower() == "renames":
            read.renamed[name.lower()] = text[tail.end() : text.index(";", tail.end())].strip().lower()
            continue
        aspect = _CONVENTION.search(tail["aspects"] or "")
        convention = aspect[1] if aspect else by_pragma.get(name.lower(), "Ada")
        result = " ".join(tail["result"].split()) if tail["result"] else None
        cleared = {found[1].lower(): int(found[2]) for found in _CLEARING.finditer(text, position, end)}
        profile = Profile(name, params, result, convention, cleared)
        if head["access_type"]:
            read.callback_types[name.lower()] = profile
            continue
        line += text.count("\n", counted_up_to, head.end())
        counted_up_to = head.end()
        read.by_line[line] = profile
        read.subprograms.setdefault(name.lower(), profile)


def _parameters(text: str, position: int) -> tuple[list[Parameter], int]:
    """Those in the parentheses that start there, if any do, and the position after them."""
    opening = _OPENING.match(text, position)
    if not opening:
        return [], position
    params: list[Parameter] = []
    depth = 1
    start = opening.end()
    for sign in _PUNCTUATION.finditer(text, start):
        depth += {"(": 1, ")": -1, ";": 0}[sign[0]]
        if depth == 0 or (depth == 1 and sign[0] == ";"):
            params += _declared_by(text[start : sign.start()])
            start = sign.end()
        if depth == 0:
            break
    return params, start


def _declared_by(specification: str) -> list[Parameter]:
    """From text like "Low, High : in out int := 0"."""
    found = _PARAMETER.fullmatch(specification)
    if not found:
        return []
    mark = " ".join(found["mark"].split())
    return [Parameter(name.strip(), mark) for name in found["names"].split(",")]
