"""The manifest's entry for each declaration: the C facts, what it became, and which rule said so."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from bindgen.model.declarations import (
    Constant,
    Declaration,
    Enum,
    Enumerator,
    Function,
    Model,
    Record,
    Typedef,
    Unbound,
    Variable,
)
from bindgen.model.types import VA_LIST, Array, Blob, CType, Pointer, Ref, Signature, spell
from bindgen.plan.ada.idiomatic.layer import IdiomaticAda
from bindgen.plan.ada.thin import ThinAda
from bindgen.plan.layouts import member_names, reachable_fields
from bindgen.plan.plans import AdaPlan, Plan, PythonPlan
from bindgen.plan.python.idiomatic.layer import IdiomaticPython
from bindgen.plan.python.thin import ThinPython
from bindgen.plan.shim import is_spellable
from bindgen.rules.decide import Settings, parameter_names

Entry = dict[str, Any]
# These follow from a declaration's header alone, and would repeat in every entry.
_STYLE_KEYS = ("prefix", "suffix", "member_style", "member_prefix", "alias_style")


def declaration_entries(plan: Plan) -> dict[Ref, Entry]:
    """The entries before either language has added its names."""
    model = plan.context.model
    entries = {ref: _entry(plan, declaration) for ref, declaration in model.declarations.items()}
    for found in model.unbound:
        entry = entries[Ref(f"unbound {found.kind}", found.name)] = _heading(found, found.reason)
        if excluded := plan.context.decisions.own.get(found.ref, {}).get("exclude"):
            entry["rules"] = {"exclude": excluded.origin}
    return entries


def _heading(found: Declaration | Unbound, skipped: str | None) -> Entry:
    names = {"kind": found.kind, "name": found.name, "ada": None, "python": None}
    return names | {"skipped": skipped, "header": found.header}


def add_python_names(entries: dict[Ref, Entry], plan: PythonPlan) -> None:
    _add_names(entries, plan.mirror, "python", plan.checked, "checked")
    for ref, record, fields in _records(entries, plan.context.model):
        for entry, (path, field) in zip(fields, reachable_fields(plan.context.model, record), strict=True):
            if (name := plan.mirror.fields[ref][path]) != field.name:
                entry["python"] = name


def add_ada_names(entries: dict[Ref, Entry], plan: AdaPlan) -> None:
    model = plan.context.model
    _add_names(entries, plan.thin, "ada", plan.host, "host")
    layers = {"ada": plan.thin} | ({"host": plan.host} if plan.host else {})
    for _, record, fields in _records(entries, model):
        for entry, (path, field) in zip(fields, reachable_fields(model, record), strict=True):
            for key, layer in layers.items():
                steps, owner = [], record
                for index in path:
                    steps.append(layer.components[owner.ref][index])
                    owner = model.record(owner.fields[index].type) or owner
                if (name := ".".join(steps)) != field.name:
                    entry[key] = name


def _records(entries: dict[Ref, Entry], model: Model) -> Iterator[tuple[Ref, Record, list[Entry]]]:
    for ref, found in model.declarations.items():
        if isinstance(found, Record) and found.complete:
            yield ref, found, entries[ref]["fields"]


def _add_names(
    entries: dict[Ref, Entry],
    thin: ThinAda | ThinPython,
    language: str,
    idiomatic: IdiomaticAda | IdiomaticPython | None,
    key: str,
) -> None:
    for ref in thin.model.declarations:
        entry = entries[ref]
        entry[language] = thin.full_name(ref)
        if idiomatic and (name := idiomatic.full_name(ref)):
            entry[key] = name
    for ref in thin.shims:
        entries[ref].setdefault("shim", []).insert(0, language)
    for ref, reason in thin.skipped.items():
        own, other = f"{language.capitalize()}: {reason}", entries[ref]["skipped"]
        both = other and other.endswith(f": {reason}")
        entries[ref]["skipped"] = reason if both else "; ".join(filter(None, (own, other)))


def _entry(plan: Plan, found: Declaration) -> Entry:
    ref, model = found.ref, plan.context.model
    is_nameless = isinstance(found, Enum) and found.anonymous
    entry = _heading(found, "it has no name, so only its enumerators are bound" if is_nameless else None)
    if found.deprecated:
        entry["deprecated"] = True
    if isinstance(found, Function):
        entry |= _function(plan, found)
    elif isinstance(found, Record):
        entry |= _record(plan, found)
    elif isinstance(found, Enum):
        entry |= {"abi": abi(model, ref), "c": None if found.anonymous or "." in ref.name else ref.name}
    elif isinstance(found, Enumerator):
        entry |= {"value": found.value, "enum": found.enum.name}
    elif isinstance(found, Constant):
        entry |= _constant(model, found)
    elif isinstance(found, Typedef | Variable):
        entry |= {"c": spell(found.type, found.name), "abi": abi(model, found.type)}
        if isinstance(found, Variable):
            entry["symbol"] = found.symbol
        elif found.align:
            entry["align"] = found.align
    if decided := _origins(plan.context.decisions.own[ref], found.kind in ("enumerator", "constant")):
        entry["rules"] = decided
    return entry


def _origins(settings: Settings, brief: bool = False) -> dict[str, str]:
    left_out = (*_STYLE_KEYS[1:], "alias", "package") if brief else _STYLE_KEYS[2:]
    return {key: setting.origin for key, setting in settings.items() if key not in left_out}


def abi(model: Model, ctype: CType) -> str:
    """What a caller's machine code relies on. Names count only for records, which have their own entry."""
    resolved = model.resolve(ctype)
    if scalar := model.scalar(resolved):
        kind = (
            scalar.kind
            if scalar.kind in ("void", "bool", "char", "float")
            else "int"
            if scalar.signed
            else "uint"
        )
        return kind + (str(8 * scalar.size) if kind in ("int", "uint", "float") else "")
    if isinstance(resolved, Pointer):
        return f"*{abi(model, resolved.target)}"
    if isinstance(resolved, Array):
        return f"[{resolved.length or 0}]{abi(model, resolved.element)}"
    if isinstance(resolved, Signature):
        params = ", ".join(_shallow(model, part) for part in resolved.params)
        return f"fn({params}) {_shallow(model, resolved.result)}"
    if record := model.record(resolved):
        return f"{{{record.name}}}" if record.complete else "opaque"
    return "va_list" if isinstance(resolved, Blob) and resolved.name == VA_LIST else f"<{spell(resolved)}>"


def _shallow(model: Model, ctype: CType) -> str:
    return "*" if isinstance(model.resolve(ctype), Pointer) else abi(model, ctype)


def _function(plan: Plan, function: Function) -> Entry:
    model, signature = plan.context.model, function.signature
    wrapper = plan.idiomatic.wrappers.get(function.ref) if plan.idiomatic else None
    params = []
    for name, ctype in zip(parameter_names(function), signature.params, strict=True):
        param: Entry = {"name": name, "type": spell(ctype), "abi": abi(model, ctype)}
        if wrapper:
            argument = wrapper.argument(name)
            details: Entry = {
                "direction": argument.direction != "in" and argument.direction,
                "length": argument.length,
            }
            details |= {"extra": argument.extra, "optional": argument.optional, "binary": argument.binary}
            details |= {"size_from": argument.size_from and argument.size_from.name}
            param |= {"role": argument.role} | {key: value for key, value in details.items() if value}
            if decided := _origins(plan.context.decisions.members[function.ref, name]):
                param["rules"] = decided
        params.append(param)
    entry: Entry = {
        "symbol": function.symbol,
        "result": {"type": spell(signature.result), "abi": abi(model, signature.result)},
    }
    entry["params"] = params
    optional = {
        "variadic": signature.variadic,
        "alias_of": function.alias_of,
        "inline": function.builds is not None,
        "anonymous_types": not is_spellable(signature) or not signature.c_convention,
        "raises": bool(wrapper and wrapper.status),
        "not_wrapped": plan.idiomatic and plan.idiomatic.left_out.get(function.ref),
    }
    return entry | {key: value for key, value in optional.items() if value}


def _record(plan: Plan, record: Record) -> Entry:
    model = plan.context.model
    if not record.complete:
        return {"opaque": True}
    fields = []
    for _, field in reachable_fields(model, record):
        entry: Entry = {
            "name": field.name,
            "type": spell(field.type),
            "abi": abi(model, field.type),
            "bit": field.bit_offset,
        }
        if field.bit_width is not None:
            entry["width"] = field.bit_width
        fields.append(entry)
    decided = {
        name: origins
        for name in member_names(record).values()
        if (origins := _origins(plan.context.decisions.members[record.ref, name]))
    }
    entry = {
        "c": record.spelling,
        "union": record.union,
        "size": record.size,
        "align": record.align,
        "fields": fields,
    }
    return entry | ({"field_rules": decided} if decided else {})


def _constant(model: Model, constant: Constant) -> Entry:
    value = constant.value
    if isinstance(value, bytes):
        return {"form": "string", "value": value.decode("latin-1")}
    if isinstance(value, Fraction):
        return {"form": "long double", "value": str(value)}
    if isinstance(value, float):
        return {"form": "real", "value": value if math.isfinite(value) else str(value)}
    if constant.type and isinstance(model.resolve(constant.type), Pointer):
        return {"form": "pointer", "value": value}
    return {
        "form": "character" if constant.character else "enum" if constant.type else "integer",
        "value": value,
    }
