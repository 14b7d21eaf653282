"""A project's settings: `bindgen.toml`, or `[tool.bindgen]` in `pyproject.toml`."""

from pathlib import Path
from typing import Any, NamedTuple

from bindgen.snapshot.request import TARGETS
from bindgen.support.toml_files import Choice, KeyPath, Schema, TomlFile

FORMAT = 1
_OWN_FILE = "bindgen.toml"
_SHARED_FILE = "pyproject.toml"
_MARK_OF_REPOSITORY = ".git"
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
    "undefines": [str],
    "forced-includes": [str],
    "standard": str,
    "pkg-config": [str],
    "bind-included": [str],
    "library": (str, [str]),
    "name": str,
    "output": str,
}


class Settings(NamedTuple):
    file: Path | None
    values: dict[str, Any]  # By the names of a request's fields, and "output".


def find(start: Path) -> Settings:
    """The nearest settings at or above `start`, inside its repository."""
    for folder in (start, *start.parents):
        settings = _in_folder(folder)
        if settings is not None:
            return settings
        if (folder / _MARK_OF_REPOSITORY).exists():
            break
    return Settings(file=None, values={})


def places_searched(start: Path) -> tuple[list[Path], list[Path]]:
    """Every file that `find` may read, and every mark of a repository that may end its search."""
    folders = (start, *start.parents)
    files = [folder / name for folder in folders for name in (_OWN_FILE, _SHARED_FILE)]
    return files, [folder / _MARK_OF_REPOSITORY for folder in folders]


def _in_folder(folder: Path) -> Settings | None:
    own = folder / _OWN_FILE
    if own.is_file():
        file = TomlFile(own, shown=str(own))
        _check(file, file.data, table_path=())
        return Settings(own, _values(file.data, folder))
    shared = folder / _SHARED_FILE
    if shared.is_file() and b"bindgen" in shared.read_bytes():
        file = TomlFile(shared, shown=str(shared))
        table = file.data.get("tool", {}).get("bindgen")
        if table is not None:
            _check(file, table, table_path=("tool", "bindgen"))
            return Settings(shared, _values(table, folder))
    return None


def _check(file: TomlFile, table: Any, table_path: KeyPath) -> None:
    if isinstance(table, dict):  # A newer format may have keys that the schema would refuse.
        file.check_format(table, table_path, FORMAT)
    file.check(table, _SCHEMA, table_path)
    if "cuda-root" in table and "cuda-version" in table:
        raise file.error((*table_path, "cuda-root"), "give either cuda-root or cuda-version, not both.")


def _values(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        if key != "format":
            field = "libraries" if key == "with" else key.replace("-", "_")
            values[field] = _with_paths_from(folder, key, value)
    return values


def _with_paths_from(folder: Path, key: str, value: Any) -> Any:
    """A path in the settings starts from their folder."""
    match key:
        case "cuda-root" | "output" if value:
            return folder / value
        case "rules" | "include-dirs":
            return [folder / path for path in value]
        case "headers" | "forced-includes":
            return [_header_from(folder, header) for header in value]
        case "library":
            names = [value] if isinstance(value, str) else value
            return [str(folder / name) if "/" in name else name for name in names]
        case _:
            return value


def _header_from(folder: Path, header: str) -> Path:
    """One that is not there stays a name, to be looked up as #include would."""
    path = folder / header
    return path if path.exists() else Path(header)
