"""Reads and writes manifest.json."""

import json
from pathlib import Path
from typing import Any

from bindgen.support.errors import InputError

FORMAT = 1
NAME = "manifest.json"
Manifest = dict[str, Any]
_TYPES_OF_REQUIRED_KEYS = {"request": dict, "inputs": dict, "files": dict, "declarations": list}
_KEYS_OF_EVERY_DECLARATION = {"kind", "name", "header", "ada", "python", "skipped"}
_KEYS_OF_EVERY_PART = {"name", "type", "abi"}


def encode(manifest: Manifest) -> bytes:
    """One declaration to a line, so that a change is a short diff."""
    other_keys = {key: value for key, value in manifest.items() if key != "declarations"}
    unclosed_head = json.dumps(other_keys, indent=2).removesuffix("\n}")
    encoder = json.JSONEncoder(check_circular=False)
    declarations = ",\n    ".join(map(encoder.encode, manifest["declarations"]))
    return f'{unclosed_head},\n  "declarations": [\n    {declarations}\n  ]\n}}\n'.encode()


def read(out: Path) -> Manifest:
    """The manifest of the snapshot in that folder."""
    path = out / NAME
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(
            f"{out} is not a snapshot: it has no {NAME}. Generate one with: bindgen -o {out}"
        ) from error
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check its permissions.") from error
    except ValueError as error:
        raise InputError(
            f"{path} is damaged ({error}). Restore it, or move the folder away and regenerate."
        ) from error
    manifest: Manifest = content if isinstance(content, dict) else {}
    _check_format(manifest, path)
    _check_file_names(manifest, path)
    _check_declarations(manifest, path)
    return manifest


def _check_format(manifest: Manifest, path: Path) -> None:
    version = manifest.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{path} has format {version}, and this bindgen reads up to format {FORMAT}. Upgrade bindgen."
        )
    has_keys = all(isinstance(manifest.get(key), kind) for key, kind in _TYPES_OF_REQUIRED_KEYS.items())
    if version != FORMAT or not has_keys:
        raise InputError(f"{path} was not written by bindgen. Choose another folder, or move that file away.")


def _check_file_names(manifest: Manifest, path: Path) -> None:
    """Regenerating replaces or deletes the files that a manifest lists."""
    for name in manifest["files"]:
        file = Path(name)
        if file.is_absolute() or ".." in file.parts:
            raise InputError(f"{path} lists {name}, which is outside the snapshot. Restore the manifest.")


def _check_declarations(manifest: Manifest, path: Path) -> None:
    """A merge by hand can leave them in pieces."""
    for number, entry in enumerate(manifest["declarations"], start=1):
        if not _is_whole(entry):
            raise InputError(
                f"{path} is damaged (declaration {number}). "
                "Restore it, or move the folder away and regenerate."
            )


def _is_whole(entry: Any) -> bool:
    if not isinstance(entry, dict) or not entry.keys() >= _KEYS_OF_EVERY_DECLARATION:
        return False
    for key in ("params", "fields"):
        parts = entry.get(key, [])
        if not isinstance(parts, list):
            return False
        if not all(isinstance(part, dict) and part.keys() >= _KEYS_OF_EVERY_PART for part in parts):
            return False
    return True
