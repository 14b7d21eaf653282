"""What a user asks for, and how a manifest records it so that it can be asked again."""

import os
import shlex
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from bindgen.snapshot import named_paths
from bindgen.toolkit import pkg_config

TARGETS = ("x86_64-linux-gnu", "aarch64-linux-gnu")
_DEFAULT_TARGET = TARGETS[0]
_INSTALLATION_PREFIXES = ("/usr", "/opt")
_HEADER_LISTS = ("headers", "forced_includes")
_PATH_LISTS = (*_HEADER_LISTS, "include_dirs", "rules")
_NEVER_RECORDED = ("cuda_root", "as_written")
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
    # The same before `resolved`: with its links, and with the names of headers that are looked up.
    as_written: "Request | None" = field(default=None, compare=False, repr=False)

    def resolved(self) -> "Request":
        """For a request as it was written: with the files that its paths lead to now."""
        with_folders = replace(self, include_dirs=tuple(map(_real_path, self.include_dirs)))
        return replace(
            with_folders,
            headers=with_folders._header_files(self.headers),
            forced_includes=with_folders._header_files(self.forced_includes),
            rules=tuple(map(_real_path, self.rules)),
            library=tuple(map(_library_file, self.library)),
            as_written=self,
        )

    @property
    def searched_dirs(self) -> tuple[Path, ...]:
        """For headers, before the system's."""
        return (*self.include_dirs, *pkg_config.flags_of(self.pkg_config).include_dirs)

    def _header_files(self, written: tuple[Path, ...]) -> tuple[Path, ...]:
        files = [named_paths.header_file(path, self.searched_dirs, self.target) for path in written]
        return tuple(dict.fromkeys(files))

    def recorded(self, out: Path) -> dict[str, Any]:
        """The keys that differ from their defaults, with no path that depends on the machine."""
        recorded = {}
        for each in fields(self):
            if each.name not in _NEVER_RECORDED and getattr(self, each.name) != each.default:
                recorded[each.name] = self._recorded_value(each.name, out)
        return recorded

    def _recorded_value(self, key: str, out: Path) -> Any:
        written = getattr(self.as_written or self, key)
        if key in _HEADER_LISTS:
            texts = [
                named_paths.recorded_header(path, out, self.searched_dirs, self.target) for path in written
            ]
            return list(dict.fromkeys(texts))
        if key in _PATH_LISTS:
            return [named_paths.recorded_path(path, out, self.target) for path in written]
        if key == "library":
            names = [named_paths.way_from(out, Path(name)) if "/" in name else name for name in written]
            return names[0] if len(names) == 1 else names
        value = getattr(self, key)
        return list(value) if isinstance(value, tuple) else value

    @classmethod
    def replayed(cls, recorded: dict[str, Any], out: Path) -> "Request":
        """With the files that the recorded paths lead to now."""
        return cls.restored(recorded, out).resolved()

    @classmethod
    def restored(cls, recorded: dict[str, Any], out: Path) -> "Request":
        """As it was written: the inverse of `recorded`. It ignores keys that it does not know."""
        target = recorded.get("target", _DEFAULT_TARGET)
        values = {}
        for key in (each.name for each in fields(cls)):
            if key not in recorded or key in _NEVER_RECORDED:
                continue
            value = recorded[key]
            if key in _HEADER_LISTS:
                value = tuple(named_paths.restored_header(text, out) for text in value)
            elif key in _PATH_LISTS:
                value = tuple(named_paths.restored_path(text, out, target) for text in value)
            elif key == "library":
                names = [value] if isinstance(value, str) else value
                value = tuple(str(out.resolve() / name) if "/" in name else name for name in names)
            elif isinstance(value, list):
                value = tuple(value)
            values[key] = value
        return cls(**values)


def _real_path(path: Path) -> Path:
    """Unlike `resolve`, it leaves a loop of links to whoever opens it."""
    return Path(os.path.realpath(path))


def _library_file(name: str) -> str:
    return str(named_paths.absolute_with_own_name(Path(name))) if "/" in name else name


def relative(path: Path, out: Path) -> str:
    """The way from the snapshot to a resolved path. It always has a slash, as a library's path must."""
    text = os.path.relpath(path, out.resolve())
    return text if "/" in text else f"./{text}"


def relative_unless_installed(path: Path, out: Path) -> str:
    """What is installed on the machine stays in its place when the snapshot moves."""
    for prefix in _INSTALLATION_PREFIXES:
        if path.is_relative_to(prefix) and not out.resolve().is_relative_to(prefix):
            return str(path)
    return relative(path, out)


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
        # The command line takes a header's name without its angle brackets.
        words += [flag, text.strip("<>") if is_path_list else text]
    return words
