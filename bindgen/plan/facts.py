"""The manifest's entry for each declaration: the C facts, what it became, and which rule said so."""

import math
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
    Variable,
)
from bindgen.model.types import VA_LIST, Array, Blob, CType, Pointer, Signature, spell
from bindgen.plan.layouts import member_names, reachable_fields
from bindgen.plan.plans import Plan
from bindgen.plan.shim import is_spellable
from bindgen.rules.decide import Settings, parameter_names

Entry = dict[str, Any]
# These follow from a declaration's header alone, and would repeat in every entry.
_STYLE_KEYS = ("prefix", "suffix", "member_style", "member_prefix", "alias_style")


def declaration_entries(plan: Plan) -> list[Entry]:
    model = plan.context.model
    entries = [_entry(plan, declaration) for declaration in model.declarations.values()]
    for found in model.unbound:
        entry: Entry = {
            "kind": found.kind,
            "name": found.name,
            "ada": None,
            "python": None,
            "skipped": found.reason,
        }
        entry["header"] = found.header
        if excluded := plan.context.decisions.own.get(found.ref, {}).get("exclude"):
            entry["rules"] = {"exclude": excluded.origin}
        entries.append(entry)
    return sorted(entries, key=lambda entry: (entry["header"], entry["kind"], entry["name"]))


def _entry(plan: Plan, found: Declaration) -> Entry:
    ref, model = found.ref, plan.context.model
    reasons = {"Ada": plan.thin.skipped.get(ref), "Python": plan.mirror.skipped.get(ref)}
    skipped = (
        reasons["Ada"]
        if reasons["Ada"] == reasons["Python"]
        else "; ".join(f"{k}: {v}" for k, v in reasons.items() if v)
    )
    if isinstance(found, Enum) and found.anonymous:
        skipped = "it has no name, so only its enumerators are bound"
    entry: Entry = {
        "kind": found.kind,
        "name": found.name,
        "ada": plan.thin.full_name(ref),
        "python": plan.mirror.full_name(ref),
        "skipped": skipped,
        "header": found.header,
    }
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
        entry |= (
            {"symbol": found.symbol}
            if isinstance(found, Variable)
            else {"align": found.align}
            if found.align
            else {}
        )
    if plan.host and plan.checked:
        for key, name in (("host", plan.host.full_name(ref)), ("checked", plan.checked.full_name(ref))):
            if name:
                entry[key] = name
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
    shims = [
        language
        for language, layer in (("ada", plan.thin), ("python", plan.mirror))
        if function.ref in layer.shims
    ]
    optional = {
        "variadic": signature.variadic,
        "alias_of": function.alias_of,
        "inline": function.builds is not None,
        "shim": shims,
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
    for path, field in reachable_fields(model, record):
        entry: Entry = {
            "name": field.name,
            "type": spell(field.type),
            "abi": abi(model, field.type),
            "bit": field.bit_offset,
        }
        if field.bit_width is not None:
            entry["width"] = field.bit_width
        names = {"python": plan.mirror.fields[record.ref][path]}
        for key, layer in (("ada", plan.thin), ("host", plan.host)):
            steps, owner = [], record
            for index in path if layer else ():
                steps.append(layer.components[owner.ref][index] if layer else "")
                owner = model.record(owner.fields[index].type) or owner
            names[key] = ".".join(steps)
        fields.append(entry | {key: name for key, name in names.items() if name and name != field.name})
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
