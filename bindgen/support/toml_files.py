"""Reads TOML files and checks them against a schema, with file and line in every error."""

import difflib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from bindgen.support.errors import InputError
from bindgen.support.text import decode

MAX_FILE_BYTES = 8 << 20
_TABLE = re.compile(r"\s*(\[\[?)\s*([\w.\"' -]+?)\s*\]\]?\s*(#.*)?")
_TYPE_NAMES = {str: "a string", bool: "true or false", int: "a whole number"}


@dataclass(frozen=True)
class Choice:
    values: tuple[str, ...]


# A type, a choice, [item], {key: schema} where the key "*" stands for any, or a tuple of alternatives.
Schema: TypeAlias = "type | Choice | list[Schema] | Mapping[str, Schema] | tuple[Schema, ...]"
KeyPath: TypeAlias = tuple[str | int, ...]


def nearest(word: str, valid: list[str] | tuple[str, ...]) -> str:
    close = difflib.get_close_matches(word, valid, n=1, cutoff=0.0)
    return f" Did you mean '{close[0]}'?" if close else ""


class TomlFile:
    def __init__(self, path: Path, shown: str) -> None:
        self.shown = shown
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                raise InputError(f"{shown} is over the limit of {MAX_FILE_BYTES >> 20} MB. Split it.")
            self.content = path.read_bytes()
            text = decode(self.content)
            self.data: dict[str, Any] = tomllib.loads(text)
        except OSError as error:
            raise InputError(f"cannot read {shown}: {error.strerror}. Check the path.") from error
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{shown} is not valid TOML: {error}. Fix the syntax there.") from error
        self._lines = text.split("\n")
        self._tables: dict[KeyPath, int] = {}
        counts: dict[str, int] = {}
        for number, line in enumerate(self._lines):
            if "[" in line and (table := _TABLE.fullmatch(line)):
                if table[1] == "[[":
                    counts[table[2]] = counts.get(table[2], -1) + 1
                    self._tables[table[2], counts[table[2]]] = number
                else:
                    self._tables.setdefault(tuple(table[2].split(".")), number)

    def place(self, path: KeyPath) -> str:
        """File and line of a key. tomllib keeps no positions, so the text is searched from its table."""
        known = next((n for n in range(len(path), 0, -1) if path[:n] in self._tables), 0)
        line = self._tables.get(path[:known], 0)
        for key in path[known:]:
            if isinstance(key, str):
                pattern = re.compile(rf"""^[^#]*(?<![\w-]){re.escape(key)}["']?\s*[=.\]]""")
                line = next((n for n in range(line, len(self._lines)) if pattern.match(self._lines[n])), line)
        return f"{self.shown}:{line + 1}"

    def error(self, path: KeyPath, message: str) -> InputError:
        return InputError(f"{self.place(path)}: {message}")

    def check_format(self, table: Mapping[str, Any], path: KeyPath, newest: int) -> None:
        version = table.get("format", 1)
        if isinstance(version, int) and version > newest:
            raise self.error(
                (*path, "format"), f"format {version} is newer than this bindgen's {newest}. Upgrade bindgen."
            )

    def check(self, value: Any, schema: Schema, path: KeyPath = ()) -> None:
        options = schema if isinstance(schema, tuple) else (schema,)
        fitting = next((option for option in options if _has_shape(value, option)), None)
        if fitting is None:
            key = next(part for part in reversed(path) if isinstance(part, str))
            raise self.error(path, f"'{key}' must be {' or '.join(map(_describe, options))}, not {value!r}.")
        if isinstance(fitting, Choice) and value not in fitting.values:
            raise self.error(path, f"'{value}' is no valid {path[-1]}.{nearest(value, fitting.values)}")
        if isinstance(fitting, list):
            for index, item in enumerate(value):
                self.check(item, fitting[0], (*path, index))
        elif isinstance(fitting, dict):
            for key, item in value.items():
                if key not in fitting and "*" not in fitting:
                    raise self.error((*path, key), f"unknown key '{key}'.{nearest(key, list(fitting))}")
                self.check(item, fitting.get(key) or fitting["*"], (*path, key))


def _has_shape(value: Any, schema: Schema) -> bool:
    wanted = schema if isinstance(schema, type) else str if isinstance(schema, Choice) else type(schema)
    return type(value) is wanted


def _describe(schema: Schema) -> str:
    if isinstance(schema, type):
        return _TYPE_NAMES[schema]
    return "a string" if isinstance(schema, Choice) else "a list" if isinstance(schema, list) else "a table"
