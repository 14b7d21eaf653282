"""Applies a rule set to a model. A later rule wins, key by key."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bindgen.model.declarations import Function, Model, Record, Typedef, Variable
from bindgen.model.types import CType, Pointer, Ref, spell
from bindgen.rules.load import Rule, RuleSet, Version
from bindgen.rules.patterns import Pattern, matching
from bindgen.rules.schema import TYPE_KINDS
from bindgen.support.toml_files import nearest

_NAMES = ("rename", "thin_name", "alias")


class Setting(NamedTuple):
    value: Any
    origin: str


Settings = dict[str, Setting]


@dataclass
class Decisions:
    own: dict[Ref, Settings] = field(default_factory=lambda: defaultdict(dict))
    members: dict[tuple[Ref, str], Settings] = field(default_factory=lambda: defaultdict(dict))
    warnings: list[str] = field(default_factory=list)

    def get(self, ref: Ref, key: str, default: Any = None) -> Any:
        setting = self.own[ref].get(key)
        return setting.value if setting else default

    def of_member(self, ref: Ref, member: str, key: str, default: Any = None) -> Any:
        setting = self.members[ref, member].get(key)
        return setting.value if setting else default


def parameter_names(function: Function) -> list[str]:
    return [name or f"arg{index}" for index, name in enumerate(function.param_names, 1)]


def decide(model: Model, rules: RuleSet, version: Version | None) -> Decisions:
    matcher = _Matcher(model, rules.snapshot.get("version_suffix"))
    for rule in rules.rules:
        if rule.covers(version):
            with matching(rule.origin):
                matcher.apply(rule)
    return matcher.decisions


class _Matcher:
    def __init__(self, model: Model, version_suffix: str | None) -> None:
        self.decisions = Decisions()
        self._model = model
        self._suffix = re.compile(f"(?:{version_suffix})$") if version_suffix else None
        self._by_kind: dict[str, dict[str, list[Ref]]] = defaultdict(lambda: defaultdict(list))
        # Parameters by the spelling of their type, so that a pattern is tried once for each type.
        self._parameters: dict[str, list[tuple[Function, str, CType]]] = defaultdict(list)
        for ref, declaration in model.declarations.items():
            self._by_kind[ref.kind][ref.name].append(ref)
            if ref.kind in ("record", "enum") and " " in ref.name:
                self._by_kind[ref.kind][ref.name.partition(" ")[2]].append(ref)
            elif isinstance(declaration, Typedef):
                if isinstance(target := model.resolve(ref), Ref):
                    self._by_kind[target.kind][ref.name].append(target)
            elif isinstance(declaration, Function):
                if (base := self._base(ref.name)) != ref.name:
                    self._by_kind["function"][base].append(ref)
                for name, ctype in zip(
                    parameter_names(declaration), declaration.signature.params, strict=True
                ):
                    self._parameters[spell(ctype)].append((declaration, name, ctype))

    def _base(self, name: str) -> str:
        return self._suffix.sub("", name) if self._suffix else name

    def apply(self, rule: Rule) -> None:
        if rule.match.get("kind") == "parameter":
            matched = False
            settings = _settings(rule.actions, rule.origin)
            for function, name in self._matching_parameters(rule.match):
                self._set_member(function.ref, name, settings)
                matched = True
        else:
            matched = self._apply_to_declarations(rule)
        if not matched:
            self.decisions.warnings.append(f"{rule.origin}: this rule matches nothing")

    def _apply_to_declarations(self, rule: Rule) -> bool:
        actions = dict(rule.actions)
        members = {
            name: _settings(keys, rule.origin)
            for name, keys in {**actions.pop("params", {}), **actions.pop("fields", {})}.items()
        }
        if "include" in actions:
            actions["exclude"] = not actions.pop("include")
        settings = _settings(actions, rule.origin)
        pattern = Pattern(rule.match["name"]) if "name" in rule.match else None
        templates = [key for key in (*_NAMES, "boolean_form") if key in actions]
        matched, seen = False, set()
        for name, ref in self._matching_declarations(rule.match, pattern):
            matched = True
            self.decisions.own[ref].update(settings)
            for key in templates:
                value = self._expanded(actions[key], pattern, name, ref)
                self.decisions.own[ref][key] = Setting(value, rule.origin)
            for member in self._members(ref) if members else ():
                seen.add(member)
                if member in members:
                    self._set_member(ref, member, members[member])
        # A built-in rule names a parameter as each release does, so there some names match nothing.
        for member in members if matched and not rule.builtin else ():
            if member not in seen:
                hint = nearest(member, sorted(seen))
                self.decisions.warnings.append(f"{rule.origin}: no parameter or field is '{member}'.{hint}")
        return matched

    def _expanded(self, template: Any, pattern: Pattern | None, name: str, ref: Ref) -> Any:
        if isinstance(template, dict):
            return {**template, "name": self._expanded(template["name"], pattern, name, ref)}
        text = pattern.expand(template, name) if pattern else template
        return text + ref.name.removeprefix(name) if ref.kind == "function" else text

    def _set_member(self, ref: Ref, name: str, settings: Settings) -> None:
        self.decisions.members[ref, name].update(settings)

    def _members(self, ref: Ref) -> list[str]:
        declaration = self._model.declarations[ref]
        if isinstance(declaration, Function):
            return parameter_names(declaration)
        return [field.name for field in declaration.fields] if isinstance(declaration, Record) else []

    def _matching_declarations(
        self, match: Mapping[str, Any], pattern: Pattern | None
    ) -> Iterator[tuple[str, Ref]]:
        written = match.get("kind", list(self._by_kind))
        listed = [written] if isinstance(written, str) else written
        kinds = [kind for each in listed for kind in (TYPE_KINDS if each == "type" else (each,))]
        headers = self._headers(match)
        type_pattern = Pattern(match["type"]) if "type" in match else None
        for kind in kinds:
            names = self._by_kind[kind]
            for name in pattern.among(names) if pattern else names:
                for ref in names[name]:
                    if self._model.declarations[ref].header in headers and (
                        not type_pattern or type_pattern.matches(self._type_text(ref))
                    ):
                        yield name, ref

    def _headers(self, match: Mapping[str, Any]) -> set[str]:
        headers = self._model.headers
        return set(Pattern(match["header"]).among(headers) if "header" in match else headers)

    def _type_text(self, ref: Ref) -> str:
        declaration = self._model.declarations[ref]
        if isinstance(declaration, Function):
            return spell(declaration.signature.result)
        return spell(declaration.type) if isinstance(declaration, Typedef | Variable) else ""

    def _matching_parameters(self, match: Mapping[str, Any]) -> Iterator[tuple[Function, str]]:
        headers = self._headers(match)
        names, without = (
            Pattern(match[key]) if key in match else None for key in ("name", "without_parameter")
        )
        functions = self._by_kind["function"]
        chosen = None
        if "function" in match:
            chosen = {ref for name in Pattern(match["function"]).among(functions) for ref in functions[name]}
        for text in Pattern(match["type"]).among(self._parameters) if "type" in match else self._parameters:
            users = self._parameters[text]
            if "points_to" in match and self._points_to(users[0][2]) != match["points_to"]:
                continue
            for function, name, _ in users:
                if (
                    function.header in headers
                    and (chosen is None or ("function", function.name) in chosen)
                    and (not names or names.matches(name))
                    and not (without and without.among(function.param_names))
                ):
                    yield function, name

    def _points_to(self, ctype: CType) -> str | None:
        model = self._model
        if not isinstance(ctype, Pointer) or model.is_void(ctype.target):
            return None
        if record := model.record(ctype.target):
            return "record" if record.complete else None
        if isinstance(inner := model.resolve(ctype.target), Pointer):
            record = model.record(inner.target)
            return "handle" if record and not record.complete else "pointer"
        scalar = model.scalar(ctype.target)
        return "number" if scalar and scalar.kind != "char" else None


def _settings(keys: Mapping[str, Any], origin: str) -> Settings:
    return {key: Setting(value, origin) for key, value in keys.items()}
