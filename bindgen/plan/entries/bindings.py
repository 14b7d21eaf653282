"""Adds to the entries what each declaration became in each language, or why it is not there."""

from collections.abc import Iterator, Mapping

from bindgen.model.declarations import Model, Record
from bindgen.model.types import Ref
from bindgen.plan.ada.layer import AdaLayer
from bindgen.plan.entries.facts import Entry
from bindgen.plan.layouts import reachable_fields
from bindgen.plan.plans import AdaPlan, PythonPlan

Entries = dict[Ref, Entry]
# The manifest's format has these words for the idiomatic layers.
_IDIOMATIC_ADA_KEY = "host"
_IDIOMATIC_PYTHON_KEY = "checked"


def add_python_names(entries: Entries, plan: PythonPlan) -> None:
    model = plan.context.model
    for ref in model.declarations:
        entries[ref]["python"] = plan.thin.full_name(ref)
        if plan.idiomatic and (name := plan.idiomatic.full_name(ref)):
            entries[ref][_IDIOMATIC_PYTHON_KEY] = name
    for ref in plan.thin.shims:
        _add_shim(entries[ref], "python")
    for record, path, entry in _fields(entries, model):
        _add_if_changed(entry, "python", plan.thin.fields[record.ref][path])


def add_ada_names(entries: Entries, plan: AdaPlan) -> None:
    model = plan.context.model
    for ref in model.declarations:
        entries[ref]["ada"] = plan.thin.full_name(ref)
        if plan.idiomatic and (name := plan.idiomatic.full_name(ref)):
            entries[ref][_IDIOMATIC_ADA_KEY] = name
    for ref in plan.thin.shims:
        _add_shim(entries[ref], "ada")
    for record, path, entry in _fields(entries, model):
        _add_if_changed(entry, "ada", _component_name(plan.thin, record, path))
        if plan.idiomatic:
            _add_if_changed(entry, _IDIOMATIC_ADA_KEY, _component_name(plan.idiomatic, record, path))


def add_reasons(entries: Entries, in_ada: Mapping[Ref, str], in_python: Mapping[Ref, str]) -> None:
    """Why declarations are skipped. A reason names its language, unless it holds for both."""
    for ref in in_ada.keys() | in_python.keys():
        if in_ada.get(ref) == in_python.get(ref):
            entries[ref]["skipped"] = in_ada[ref]
            continue
        reasons = []
        if ref in in_ada:
            reasons.append(f"Ada: {in_ada[ref]}")
        if ref in in_python:
            reasons.append(f"Python: {in_python[ref]}")
        entries[ref]["skipped"] = "; ".join(reasons)


def _add_shim(entry: Entry, language: str) -> None:
    entry["shim"] = sorted([*entry.get("shim", []), language])


def _add_if_changed(field: Entry, key: str, name: str) -> None:
    if name != field["name"]:
        field[key] = name


def _fields(entries: Entries, model: Model) -> Iterator[tuple[Record, tuple[int, ...], Entry]]:
    """Each field's record, its indices there through any anonymous members, and its entry."""
    for record in model.declarations.values():
        if not isinstance(record, Record) or not record.complete:
            continue
        reachable = reachable_fields(model, record)
        for (path, _field), entry in zip(reachable, entries[record.ref]["fields"], strict=True):
            yield record, path, entry


def _component_name(layer: AdaLayer, record: Record, path: tuple[int, ...]) -> str:
    """In Ada an anonymous member has a name too, so this can have dots."""
    steps = []
    owner = record
    for index in path:
        steps.append(layer.components[owner.ref][index])
        owner = layer.model.record(owner.fields[index].type) or owner
    return ".".join(steps)
