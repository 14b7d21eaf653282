"""What a user asks for, and how a manifest records it so that it can be asked again."""

import os
import shlex
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from bindgen.parse.inputs import system_include_dirs

TARGETS = ("x86_64-linux-gnu", "aarch64-linux-gnu")
_DEFAULT_TARGET = TARGETS[0]
_INSTALLATION_PREFIXES = ("/usr", "/opt")
_PATH_LISTS = ("headers", "include_dirs", "forced_includes", "rules")
# The flag that sets each field of a request, in the order of a recorded command.
_FLAGS = {
    "headers": "--header",
    "include_dirs": "-I",
    "undefines": "-U",
    "defines": "-D",
    "forced_includes": "-include",
    "standard": "-std",
    "pkg_config": "--pkg-config",
    "bind_included": "--bind-included",
    "library": "--library",
    "name": "--name",
    "cuda_version": "--cuda-version",
    "libraries": "--with",
    "rules": "--rules",
    "only": "--only",
    "per_thread_stream": "--per-thread-stream",
    "doc_comments": "--doc-comments",
    "target": "--target",
    "language": "--language",
    "python_name": "--python-name",
    "subpackage": "--subpackage",
}


@dataclass(frozen=True)
class Request:
    """Paths are absolute. A library is a path if it has a slash."""

    cuda_root: Path | None = None
    cuda_version: str | None = None
    headers: tuple[Path, ...] = ()
    include_dirs: tuple[Path, ...] = ()
    defines: tuple[str, ...] = ()
    undefines: tuple[str, ...] = ()  # They come before the defines.
    forced_includes: tuple[Path, ...] = ()
    standard: str | None = None
    pkg_config: tuple[str, ...] = ()
    bind_included: tuple[str, ...] = ()
    library: tuple[str, ...] = ()  # Those behind the headers. `libraries` are NVIDIA's.
    name: str | None = None
    libraries: tuple[str, ...] = ()
    rules: tuple[Path, ...] = ()
    only: tuple[str, ...] = ()
    per_thread_stream: bool = False
    doc_comments: bool = False
    target: str = _DEFAULT_TARGET
    vendored: bool = False
    language: str = "both"
    python_name: str | None = None
    subpackage: bool = False

    def recorded(self, out: Path) -> dict[str, Any]:
        """The keys that differ from their defaults, with no path that depends on the machine."""
        recorded = {}
        for field in fields(self):
            value = getattr(self, field.name)
            if value == field.default or field.name == "cuda_root":
                continue
            if field.name in _PATH_LISTS:
                value = [portable_path(path, out, self.target) for path in value]
            elif field.name == "library":
                names = [relative(Path(name), out) if "/" in name else name for name in value]
                value = names[0] if len(names) == 1 else names
            elif isinstance(value, tuple):
                value = list(value)
            recorded[field.name] = value
        return recorded

    @classmethod
    def replayed(cls, recorded: dict[str, Any], out: Path) -> "Request":
        """The inverse of `recorded`. It ignores keys that it does not know."""
        target = recorded.get("target", _DEFAULT_TARGET)
        values = {}
        for field in fields(cls):
            if field.name not in recorded:
                continue
            value = recorded[field.name]
            if field.name in _PATH_LISTS:
                value = tuple(restored_path(text, out, target) for text in value)
            elif field.name == "library":
                names = [value] if isinstance(value, str) else value
                value = tuple(str(_absolute(name, out)) if "/" in name else name for name in names)
            elif isinstance(value, list):
                value = tuple(value)
            values[field.name] = value
        return cls(**values)


def relative(path: Path, out: Path) -> str:
    """The way from the snapshot. It always has a slash, which tells a library's path from its name."""
    text = os.path.relpath(path, out.resolve())
    return text if "/" in text else f"./{text}"


def relative_unless_installed(path: Path, out: Path) -> str:
    """What is installed on the machine stays in its place when the snapshot moves."""
    for prefix in _INSTALLATION_PREFIXES:
        if path.is_relative_to(prefix) and not out.resolve().is_relative_to(prefix):
            return str(path)
    return relative(path, out)


def _absolute(text: str, out: Path) -> Path:
    return Path(os.path.normpath(out.resolve() / text))


def portable_path(path: Path, out: Path, target: str) -> str:
    """`<zlib.h>` for a file among the system's headers; else the way from the snapshot."""
    for folder in system_include_dirs(target):
        if path.is_relative_to(folder):
            return f"<{path.relative_to(folder).as_posix()}>"
    return relative(path, out)


def restored_path(text: str, out: Path, target: str) -> Path:
    """The inverse of `portable_path`."""
    if not text.startswith("<"):
        return _absolute(text, out)
    name = text.removeprefix("<").removesuffix(">")
    candidates = [folder / name for folder in system_include_dirs(target)]
    for path in candidates:
        if path.exists():
            return path
    return candidates[-1]  # Whoever reads it will say that it is missing.


def command(recorded: dict[str, Any]) -> str:
    """The command that makes the snapshot again, when run inside its folder."""
    options = []
    for key, flag in _FLAGS.items():
        if key in recorded:
            options += _option_words(flag, recorded[key], is_path_list=key in _PATH_LISTS)
    if recorded.get("vendored"):
        return shlex.join(["bindgen", "vendor", ".", *options])
    return shlex.join(["bindgen", *options, "-o", "."])


def _option_words(flag: str, value: bool | str | list[str], is_path_list: bool) -> list[str]:
    if isinstance(value, bool):
        return [flag]  # False is the default, and so is never recorded.
    if isinstance(value, str):
        return [f"{flag}={value}"] if flag == "-std" else [flag, value]
    words = []
    for text in value:
        # The command line takes a system header without its angle brackets.
        words += [flag, text.strip("<>") if is_path_list else text]
    return words
