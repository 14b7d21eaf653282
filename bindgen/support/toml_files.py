"""Reads TOML files and checks them against a schema, with file and line in every error."""

import difflib
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from bindgen.support.errors import InputError
from bindgen.support.text import decode

MAX_FILE_MEGABYTES = 8
ANY_KEY = "*"
# A line such as `[errors]` or `[[rule]]  # Why.`
_TABLE_HEADING = re.compile(r"\s*(?P<brackets>\[\[?)\s*(?P<name>[\w.\"' -]+?)\s*\]\]?\s*(#.*)?")
_DESCRIPTIONS = {
    str: "a string",
    bool: "true or false",
    int: "a whole number",
    list: "a list",
    dict: "a table",
}


@dataclass(frozen=True)
class Choice:
    """One of these strings."""

    values: tuple[str, ...]


# A type, a choice, [the schema of each item], {key: schema}, or a tuple of alternatives.
Schema: TypeAlias = "type | Choice | list[Schema] | Mapping[str, Schema] | tuple[Schema, ...]"
# The way to a value, by keys and list indices: ("rule", 3, "match").
KeyPath: TypeAlias = tuple[str | int, ...]


def nearest(word: str, valid: Sequence[str]) -> str:
    """A sentence to append to a message, with a space before it. Empty if nothing is valid."""
    close = difflib.get_close_matches(word, valid, n=1, cutoff=0.0)
    if not close:
        return ""
    return f" Did you mean '{close[0]}'?"


class TomlFile:
    def __init__(self, path: Path, shown: str, decoder: Callable[[bytes], str] = decode) -> None:
        """`shown` is the file's name in messages."""
        self.shown = shown
        try:
            if path.stat().st_size > MAX_FILE_MEGABYTES * 2**20:
                raise InputError(f"{shown} is over the limit of {MAX_FILE_MEGABYTES} MB. Split it.")
            self.content = path.read_bytes()
            text = decoder(self.content)
            self.data: dict[str, Any] = tomllib.loads(text)
        except OSError as error:
            raise InputError(f"cannot read {shown}: {error.strerror}. Check the path.") from error
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{shown} is not valid TOML: {error}. Fix the syntax there.") from error
        self._lines = text.split("\n")
        self._headings = _find_headings(self._lines)

    def line_of(self, path: KeyPath) -> int:
        """From 1. tomllib keeps no positions, so a key is looked for below its table's heading."""
        table = path
        while table and table not in self._headings:
            table = table[:-1]
        index = self._headings.get(table, 0)
        for key in path[len(table) :]:
            if isinstance(key, str):
                index = self._index_of_key(key, start=index)
        return index + 1

    def _index_of_key(self, key: str, start: int) -> int:
        outside_comment = "^[^#]*"
        whole_key = rf"""(?<![\w-]){re.escape(key)}["']?"""
        pattern = re.compile(rf"{outside_comment}{whole_key}\s*[=.\]]")
        for index in range(start, len(self._lines)):
            if pattern.match(self._lines[index]):
                return index
        return start

    def error(self, path: KeyPath, message: str) -> InputError:
        return InputError(f"{self.shown}:{self.line_of(path)}: {message}")

    def check_format(self, table: Mapping[str, Any], path: KeyPath, newest: int) -> None:
        version = table.get("format", 1)
        if isinstance(version, int) and version > newest:
            message = f"format {version} is newer than this bindgen's {newest}. Upgrade bindgen."
            raise self.error((*path, "format"), message)

    def check(self, value: Any, schema: Schema, path: KeyPath = ()) -> None:
        match self._fitting_alternative(value, schema, path):
            case Choice(values) if value not in values:
                raise self.error(path, f"'{value}' is no valid {path[-1]}.{nearest(value, values)}")
            case list([item_schema]):
                for index, item in enumerate(value):
                    self.check(item, item_schema, (*path, index))
            case dict() as schemas:
                self._check_table(value, schemas, path)

    def _fitting_alternative(self, value: Any, schema: Schema, path: KeyPath) -> Schema:
        alternatives = schema if isinstance(schema, tuple) else (schema,)
        for alternative in alternatives:
            # Not isinstance, for which true would be a whole number.
            if type(value) is _type_for(alternative):
                return alternative
        keys = [step for step in path if isinstance(step, str)]
        wanted = " or ".join(_DESCRIPTIONS[_type_for(alternative)] for alternative in alternatives)
        raise self.error(path, f"'{keys[-1]}' must be {wanted}, not {value!r}.")

    def _check_table(self, table: Mapping[str, Any], schemas: Mapping[str, Schema], path: KeyPath) -> None:
        for key, value in table.items():
            schema = schemas.get(key) or schemas.get(ANY_KEY)
            if schema is None:
                raise self.error((*path, key), f"unknown key '{key}'.{nearest(key, list(schemas))}")
            self.check(value, schema, (*path, key))


def _find_headings(lines: list[str]) -> dict[KeyPath, int]:
    """The index of the line at which each table starts."""
    headings: dict[KeyPath, int] = {}
    seen = Counter[str]()
    for index, line in enumerate(lines):
        heading = _TABLE_HEADING.fullmatch(line)
        if not heading:
            continue
        name = heading["name"]
        if heading["brackets"] == "[[":
            headings[name, seen[name]] = index
            seen[name] += 1
        else:
            headings.setdefault(tuple(name.split(".")), index)
    return headings


def _type_for(schema: Schema) -> type:
    """Of the values that tomllib gives for it."""
    if isinstance(schema, type):
        return schema
    if isinstance(schema, Choice):
        return str
    return type(schema)
