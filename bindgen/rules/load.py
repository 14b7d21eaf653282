"""Reads rule files, with their includes, into one rule set."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bindgen.rules.schema import FORMAT, PARAMETER, RULE_FILE
from bindgen.support.errors import InputError
from bindgen.support.hashes import text_hash
from bindgen.support.toml_files import KeyPath, TomlFile, nearest

_PACKAGED = Path(__file__).parent / "builtin"
BUILTIN = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[2] / "rules"
BUILTIN_PREFIX = "builtin:"
_MAX_INCLUDE_DEPTH = 50
_DOTTED_NAME = re.compile(r"[A-Za-z](_?[A-Za-z0-9])*(\.[A-Za-z](_?[A-Za-z0-9])*)*")

Version = tuple[int, ...]


@dataclass(frozen=True)
class Rule:
    origin: str
    builtin: bool
    match: Mapping[str, Any]
    actions: Mapping[str, Any]
    since: Version = ()
    before: Version = ()

    def covers(self, version: Version | None) -> bool:
        if version is None:
            return not self.since and not self.before
        return version >= self.since and (not self.before or version < self.before)


@dataclass
class RuleSet:
    """Tables keep the keys of the rule file, plus `origin`: the file and line that they came from."""

    files: dict[Path, str] = field(default_factory=dict)
    snapshot: dict[str, Any] = field(default_factory=dict)
    libraries: dict[str, dict[str, Any]] = field(default_factory=dict)
    errors: dict[str, dict[str, Any]] = field(default_factory=dict)
    unit_aliases: dict[str, str] = field(default_factory=dict)
    rules: list[Rule] = field(default_factory=list)
    types: list[dict[str, Any]] = field(default_factory=list)
    support: list[dict[str, Any]] = field(default_factory=list)

    @property
    def wheels(self) -> dict[str, str]:
        """For each header that a toolkit may lack, the part of NVIDIA's release that has it."""
        found: dict[str, str] = {}
        for library in self.libraries.values():
            found |= {library["header"]: library["wheel"]} if "wheel" in library else {}
            found |= library.get("other_wheels", {})
        return found


def builtin_libraries() -> list[str]:
    return sorted(path.stem for path in (BUILTIN / "libraries").glob("*.toml"))


def library_rules(name: str) -> Path:
    if name not in (known := builtin_libraries()):
        raise InputError(
            f"there are no built-in rules for '{name}', only for {', '.join(known)}.{nearest(name, known)} "
            "For another library, pass a rule file with --rules."
        )
    return BUILTIN / "libraries" / f"{name}.toml"


def load(paths: Sequence[Path], only: Sequence[str] = ()) -> RuleSet:
    rules = RuleSet()
    for path in paths:
        _load(path.resolve(), rules, ())
    if only:
        rules.rules.append(Rule("--only", True, {}, {"exclude": "it was not selected"}))
    for pattern in only:
        try:
            re.compile(pattern)
        except re.error as error:
            raise InputError(f"--only {pattern} is not a regular expression: {error}.") from error
        rules.rules.append(Rule(f"--only {pattern}", False, {"name": pattern}, {"include": True}))
    return rules


def _load(path: Path, rules: RuleSet, includers: tuple[Path, ...]) -> None:
    if path in rules.files:
        return
    builtin = path.is_relative_to(BUILTIN.resolve())
    shown = f"{BUILTIN_PREFIX}{path.relative_to(BUILTIN.resolve())}" if builtin else str(path)
    file = TomlFile(path, shown)
    data = file.data
    file.check_format(data, (), FORMAT)
    file.check(data, RULE_FILE)
    for name in data.get("include", ()):
        included = (path.parent / name).resolve()
        if included == path or included in includers or len(includers) > _MAX_INCLUDE_DEPTH:
            chain = " -> ".join(step.name for step in (*includers, path, included))
            raise file.error(("include",), f"the includes form a cycle: {chain}. Remove one of them.")
        if not included.is_file():
            raise file.error(("include",), f"{name} was not found. Give its path from this file's folder.")
        _load(included, rules, (*includers, path))
    rules.files[path] = text_hash(file.content)
    _check_names(file, data.get("snapshot", {}), ("snapshot",), ("ada",))
    rules.snapshot.update(data.get("snapshot", {}))
    rules.unit_aliases.update(data.get("unit_aliases", {}))
    if library := data.get("library"):
        _check_names(file, library, ("library",), ("package", "name"))
        name = library.get("name", next(iter(rules.libraries), ""))
        if "found_like" in library:
            if not (other := rules.libraries.get(library["found_like"])):
                raise file.error(
                    ("library", "found_like"), "no earlier rule file has a library of this name."
                )
            library = {key: other[key] for key in ("search", "default_root") if key in other} | library
        rules.libraries.setdefault(name, {}).update(library, origin=file.place(("library",)))
    if errors := data.get("errors"):
        _require(file, errors, ("errors",), "type")
        rules.errors.setdefault(errors["type"], {}).update(errors, origin=file.place(("errors",)))
    for index, table in enumerate(data.get("type", ())):
        _require(file, table, ("type", index), "name", "like")
        _check_names(file, table, ("type", index), ("name", "package"))
        rules.types.append({**table, "origin": file.place(("type", index))})
    for index, table in enumerate(data.get("support", ())):
        rules.support.append(_support(file, table, ("support", index), path.parent))
    rules.rules += (_rule(file, table, index, builtin) for index, table in enumerate(data.get("rule", ())))


def _support(file: TomlFile, table: dict[str, Any], path: KeyPath, folder: Path) -> dict[str, Any]:
    """A file lies in the snapshot as it does beside its rule file. `read` lists every file."""
    _require(file, table, path, "files")
    files: dict[str, Path] = {}
    for pattern in table["files"]:
        is_inside = pattern.startswith("ada/") and ".." not in pattern
        if not is_inside or not (found := sorted(filter(Path.is_file, folder.glob(pattern)))):
            raise file.error((*path, "files"), f"'{pattern}' is no file in the folder ada/ beside this one.")
        files |= {match.relative_to(folder).as_posix(): match for match in found}
    read = list(files.values())
    if extends := table.get("extends"):
        _require(file, extends, (*path, "extends"), "package", "text")
        read.append(folder / extends["text"])
        if not read[-1].is_file():
            raise file.error((*path, "extends"), "no such text. Give its path from this file's folder.")
    return {**table, "files": files, "read": read}


def _require(file: TomlFile, table: Mapping[str, Any], path: KeyPath, *keys: str) -> None:
    for key in keys:
        if key not in table:
            raise file.error(path, f"this table needs the key '{key}'.")


def _check_names(file: TomlFile, table: Mapping[str, Any], path: KeyPath, keys: Sequence[str]) -> None:
    for key in keys:
        if key in table and not _DOTTED_NAME.fullmatch(table[key]):
            raise file.error((*path, key), f"'{table[key]}' is no Ada name. Use letters, digits and '_'.")


def _rule(file: TomlFile, table: dict[str, Any], index: int, builtin: bool) -> Rule:
    path = ("rule", index)
    _require(file, table, path, "match")
    _check_names(file, table, path, ("package",))
    if "boolean_form" in table:
        _require(file, table["boolean_form"], (*path, "boolean_form"), "name", "false")
    actions = {key: value for key, value in table.items() if key not in ("match", "since", "before")}
    for_parameters = table["match"].get("kind") == "parameter"
    for key in actions:
        if for_parameters and key not in PARAMETER:
            raise file.error((*path, key), f"'{key}' does not apply to a parameter. Match its function.")
        if not for_parameters and key in PARAMETER and key != "rename":
            raise file.error((*path, key), f"'{key}' applies to a parameter. Write params.NAME.{key}.")
    for key in ("function", "points_to", "without_parameter"):
        if key in table["match"] and not for_parameters:
            raise file.error((*path, "match", key), f"'{key}' needs kind = \"parameter\".")
    since, before = (_version(file, table.get(key), (*path, key)) for key in ("since", "before"))
    return Rule(file.place(path), builtin, table["match"], actions, since, before)


def _version(file: TomlFile, text: str | None, path: KeyPath) -> Version:
    if text is None:
        return ()
    if not re.fullmatch(r"\d+(\.\d+)?", text):
        raise file.error(path, f"'{text}' is not a version. Write it like \"12.4\".")
    return tuple(map(int, text.split(".")))
