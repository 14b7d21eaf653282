"""A project's settings: `bindgen.toml`, or `[tool.bindgen]` in `pyproject.toml`."""

from pathlib import Path
from typing import Any

from bindgen.snapshot.request import TARGETS
from bindgen.support.toml_files import Choice, KeyPath, Schema, TomlFile

FORMAT = 1
_SCHEMA: dict[str, Schema] = {
    "format": int,
    "cuda-version": str,
    "cuda-root": str,
    "with": [str],
    "rules": [str],
    "only": [str],
    "per-thread-stream": bool,
    "doc-comments": bool,
    "target": Choice(TARGETS),
    "headers": [str],
    "include-dirs": [str],
    "defines": [str],
    "library": str,
    "name": str,
    "output": str,
}
_PATHS = ("cuda_root", "rules", "headers", "include_dirs", "output")


def find(start: Path) -> tuple[Path | None, dict[str, Any]]:
    """The nearest settings at or above `start`, inside its repository, as fields of a request."""
    for folder in (start, *start.parents):
        own, shared = folder / "bindgen.toml", folder / "pyproject.toml"
        if own.is_file():
            file = TomlFile(own, str(own))
            return own, _values(file, file.data, (), folder)
        if shared.is_file() and b"bindgen" in shared.read_bytes():
            file = TomlFile(shared, str(shared))
            if (table := file.data.get("tool", {}).get("bindgen")) is not None:
                return shared, _values(file, table, ("tool", "bindgen"), folder)
        if (folder / ".git").exists():
            break
    return None, {}


def _values(file: TomlFile, table: dict[str, Any], path: KeyPath, folder: Path) -> dict[str, Any]:
    if isinstance(table, dict):
        file.check_format(table, path, FORMAT)
    file.check(table, _SCHEMA, path)
    if "cuda-root" in table and "cuda-version" in table:
        raise file.error((*path, "cuda-root"), "give either cuda-root or cuda-version, not both.")
    values = {"libraries" if key == "with" else key.replace("-", "_"): value for key, value in table.items()}
    values.pop("format", None)
    for key in _PATHS:
        if isinstance(value := values.get(key), list):
            values[key] = [
                folder / each if (folder / each).exists() or key != "headers" else Path(each)
                for each in value
            ]
        elif value:
            values[key] = folder / value
    if "/" in values.get("library", ""):
        values["library"] = str(folder / values["library"])
    return values
