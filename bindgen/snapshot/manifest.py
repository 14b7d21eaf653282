"""Reads and writes manifest.json."""

import json
from pathlib import Path
from typing import Any

from bindgen.support.errors import InputError

FORMAT = 1
NAME = "manifest.json"
Manifest = dict[str, Any]
_REQUIRED = {"request": dict, "inputs": dict, "files": dict, "declarations": list}


def encode(manifest: Manifest) -> bytes:
    """One declaration to a line, so that a change is a short diff."""
    head = json.dumps({key: value for key, value in manifest.items() if key != "declarations"}, indent=2)
    lines = ",\n    ".join(map(json.JSONEncoder(check_circular=False).encode, manifest["declarations"]))
    return f'{head[:-2]},\n  "declarations": [\n    {lines}\n  ]\n}}\n'.encode()


def read(out: Path) -> Manifest:
    path = out / NAME
    try:
        manifest = json.loads(path.read_bytes())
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
    version = manifest.get("format") if isinstance(manifest, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise InputError(
            f"{path} has format {version}, and this bindgen reads up to format {FORMAT}. Upgrade bindgen."
        )
    if version != FORMAT or not all(isinstance(manifest.get(key), kind) for key, kind in _REQUIRED.items()):
        raise InputError(f"{path} was not written by bindgen. Choose another folder, or move that file away.")
    if outside := [
        name for name in manifest["files"] if Path(name).is_absolute() or ".." in Path(name).parts
    ]:
        raise InputError(f"{path} lists {outside[0]}, which is outside the snapshot. Restore the manifest.")
    whole: Manifest = manifest
    return whole


def quoted(text: str) -> bytes:
    return json.dumps(text).encode()
