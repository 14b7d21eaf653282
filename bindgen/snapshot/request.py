"""What a user asks for, and how a manifest records it so that it can be asked again."""

import os
import shlex
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from bindgen.parse.inputs import system_include_dirs

TARGETS = ("x86_64-linux-gnu", "aarch64-linux-gnu")
_PATH_LISTS = ("headers", "include_dirs", "rules")
_FLAGS = {
    "headers": "--header", "include_dirs": "-I", "defines": "-D", "library": "--library", "name": "--name",
    "cuda_version": "--cuda-version", "libraries": "--with", "rules": "--rules", "only": "--only",
    "per_thread_stream": "--per-thread-stream", "doc_comments": "--doc-comments", "target": "--target",
    "language": "--language", "python_name": "--python-name", "subpackage": "--subpackage",
}  # fmt: skip


@dataclass(frozen=True)
class Request:
    """Paths are absolute. A library is a path if it has a slash."""

    cuda_root: Path | None = None
    cuda_version: str | None = None
    headers: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    library: str | None = None
    name: str | None = None
    libraries: tuple[str, ...] = ()
    rules: tuple[Path, ...] = ()
    only: tuple[str, ...] = ()
    per_thread_stream: bool = False
    doc_comments: bool = False
    target: str = TARGETS[0]
    vendored: bool = False
    language: str = "both"
    python_name: str | None = None
    subpackage: bool = False

    def recorded(self, out: Path) -> dict[str, Any]:
        """The keys that differ from their defaults, with no path that depends on the machine."""
        values = {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}
        values.pop("cuda_root", None)
        for key in _PATH_LISTS:
            if key in values:
                values[key] = [portable_path(path, out, self.target) for path in values[key]]
        if self.library and "/" in self.library:
            values["library"] = relative(Path(self.library), out)
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}

    @classmethod
    def replayed(cls, recorded: dict[str, Any], out: Path) -> "Request":
        known = {f.name for f in fields(cls)}
        values: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in recorded.items() if k in known
        }
        for key in _PATH_LISTS:
            target = values.get("target", TARGETS[0])
            values[key] = tuple(restored_path(text, out, target) for text in values.get(key, ()))
        if "/" in values.get("library", ""):
            values["library"] = str(restored_path(values["library"], out, ""))
        return cls(**values)


def relative(path: Path, out: Path) -> str:
    text = os.path.relpath(path, out.resolve())
    return text if "/" in text else f"./{text}"


def portable_path(path: Path, out: Path, target: str) -> str:
    """`<zlib.h>` for a file among the system's headers; else the way from the snapshot."""
    for folder in system_include_dirs(target):
        if path.is_relative_to(folder):
            return f"<{path.relative_to(folder).as_posix()}>"
    return relative(path, out)


def restored_path(text: str, out: Path, target: str) -> Path:
    if text.startswith("<"):
        options = [folder / text[1:-1] for folder in system_include_dirs(target)]
        return next((path for path in options if path.exists()), options[-1])
    return Path(os.path.normpath(out.resolve() / text))


def command(recorded: dict[str, Any]) -> str:
    """The command that makes the snapshot again, when run inside its folder."""
    words = ["bindgen", "vendor", "."] if recorded.get("vendored") else ["bindgen"]
    for key, flag in _FLAGS.items():
        value = recorded.get(key, [])
        for each in value if isinstance(value, list) else [value]:
            words += [flag] if each is True else [flag, each.strip("<>") if key in _PATH_LISTS else each]
    return shlex.join(words if recorded.get("vendored") else [*words, "-o", "."])
