"""The whole way from a request to the bytes of a snapshot."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bindgen import __version__
from bindgen.emit import render
from bindgen.emit.render import Files
from bindgen.model.declarations import Model
from bindgen.model.types import Ref
from bindgen.plan.context import Context
from bindgen.plan.entries.bindings import Entries, add_ada_names, add_python_names, add_reasons
from bindgen.plan.entries.facts import Entry, declaration_entries
from bindgen.plan.entries.overall import overall_facts
from bindgen.plan.plans import Plan, make_plan, plan_ada, plan_python
from bindgen.rules.decide import decide
from bindgen.rules.origins import builtin_name
from bindgen.rules.rule_set import RuleSet
from bindgen.snapshot import manifest
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.listing import abridged
from bindgen.snapshot.planning_context import context_for
from bindgen.snapshot.reading import read_headers
from bindgen.snapshot.request import command, relative
from bindgen.support.child_process import in_child_process
from bindgen.support.hashes import sha256, text_hash

_MOST_HEADERS_LISTED = 6


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    files: dict[str, bytes]
    manifest: manifest.Manifest
    warnings: list[str]
    read: list[Path]  # Every file that went into it.

    def summary(self) -> str:
        entries = self.manifest["declarations"]
        bound = Counter(entry["kind"] for entry in entries if entry["ada"] or entry["python"])
        counts = [f"1 {kind}" if count == 1 else f"{count} {kind}s" for kind, count in sorted(bound.items())]
        lines = [f"Bound {', '.join(counts) or 'nothing'}."]
        if skipped := [entry for entry in entries if entry["skipped"]]:
            serious = [entry for entry in skipped if entry["kind"] in ("function", "variable")]
            lines.append(
                f"Skipped {len(skipped)} ({len(serious)} functions or variables); {manifest.NAME} says why."
            )
        if unbound := self.manifest.get("unbound_headers"):
            listed = abridged(unbound, _MOST_HEADERS_LISTED)
            lines.append(f"Included, but not bound: {listed}. --bind-included binds them.")
        if raw := self.manifest["raw_pointers"]:
            keepers = "1 wrapped function keeps" if len(raw) == 1 else f"{len(raw)} wrapped functions keep"
            lines.append(f"{keepers} a raw pointer; {manifest.NAME} lists them.")
        return "\n".join(lines)


def default_output(inputs: Inputs) -> Path:
    if inputs.toolkit:
        return Path("generated", f"cuda-{inputs.toolkit.name}")
    return Path("generated", inputs.sources.entries[0].stem)


def generate(inputs: Inputs, out: Path) -> Snapshot:
    model, header_paths = read_headers(inputs)
    decisions = decide(model, inputs.rules, inputs.toolkit.version if inputs.toolkit else None)
    plan = make_plan(context_for(inputs, model, decisions, header_paths, out))
    rule_hashes = _hashes_of_rule_files(inputs.rules)
    rule_names = {str(path): _name_in_manifest(path, out) for path in rule_hashes}
    files, entries = _both_languages(inputs, plan, rule_names)

    whole = _heading_of_manifest(inputs, plan.context, out)
    if further := [list(files) for library in plan.context.libraries for files in library.further_files]:
        whole["further_libraries"] = further
    whole["inputs"] = {
        "headers": _hashes_of_headers(model),
        "rules": {rule_names[str(path)]: content for path, content in rule_hashes.items()},
    }
    whole["files"] = {name: sha256(data) for name, data in sorted(files.items())}
    if passed_over := sorted(name for name, header in model.headers.items() if header.is_passed_over):
        whole["unbound_headers"] = passed_over
    whole |= overall_facts(plan)
    whole["raw_pointers"] = _raw_pointers(entries)
    whole["declarations"] = entries
    return Snapshot(
        files=files | {manifest.NAME: manifest.encode(whole)},
        manifest=whole,
        warnings=decisions.warnings,
        read=[*header_paths.values(), *rule_hashes],
    )


class _PythonSide(NamedTuple):
    files: Files
    entries: Entries
    skipped: dict[Ref, str]


def _both_languages(inputs: Inputs, plan: Plan, rule_names: dict[str, str]) -> tuple[Files, list[Entry]]:
    """Each in a process of its own. With two cores, that saves over a tenth of a run on CUDA."""
    with in_child_process(lambda: _python_side(inputs, plan, rule_names)) as wait_for_python:
        ada = plan_ada(plan)
        files = Files()
        if inputs.request.language != "python":
            files = render.ada_files(ada, _banner(inputs))
            if inputs.request.vendored:
                files["ada/alire.toml"] = render.alire_manifest(plan.context.name, _package_version(inputs))
        python = wait_for_python()
    add_ada_names(python.entries, ada)
    add_reasons(python.entries, in_ada=ada.thin.skipped, in_python=python.skipped)
    entries = sorted(
        python.entries.values(), key=lambda entry: (entry["header"], entry["kind"], entry["name"])
    )
    return files | python.files, entries


def _python_side(inputs: Inputs, plan: Plan, rule_names: dict[str, str]) -> _PythonSide:
    """It also starts the entries, since Ada's side has more to do."""
    python = plan_python(plan)
    entries = declaration_entries(plan, rule_names)
    add_python_names(entries, python)

    request = inputs.request
    package = plan.context.python_package
    files = Files()
    if request.language != "ada":
        folder = "" if request.subpackage else f"python/{package}/"
        for name, data in render.python_files(python, _banner(inputs)).items():
            files[folder + name] = data
        if request.vendored and not request.subpackage:
            files["python/pyproject.toml"] = render.pyproject(package, _package_version(inputs))
    return _PythonSide(files=files, entries=entries, skipped=python.thin.skipped)


def _notice(inputs: Inputs) -> str:
    if inputs.toolkit:
        source = f"CUDA {inputs.toolkit.name}"
    else:
        source = ", ".join(header.name for header in inputs.request.headers)
    return f"Generated by bindgen from {source}: do not edit."


def _banner(inputs: Inputs) -> str:
    return f"{_notice(inputs)}\nThe command that makes it is in {manifest.NAME}."


def _package_version(inputs: Inputs) -> str:
    """Of a vendored crate or Python package."""
    return f"{inputs.toolkit.name}.0" if inputs.toolkit else "0.1.0"


def _heading_of_manifest(inputs: Inputs, context: Context, out: Path) -> manifest.Manifest:
    recorded = inputs.request.recorded(out)
    return {
        "format": manifest.FORMAT,
        "notice": _notice(inputs),
        "generator": f"bindgen {__version__}",
        "command": command(recorded),
        "name": context.name,
        "cuda_version": inputs.toolkit.name if inputs.toolkit else None,
        "target": inputs.request.target,
        "python_package": context.python_package,
        "libraries": {library.module: list(library.files) for library in context.libraries},
        "wheels": inputs.rules.wheels if inputs.toolkit else {},
        "request": recorded,
    }


def _hashes_of_headers(model: Model) -> dict[str, str]:
    """Without the system's."""
    return {name: header.sha256 for name, header in sorted(model.headers.items()) if header.entry is not None}


def _hashes_of_rule_files(rules: RuleSet) -> dict[Path, str]:
    """With the written Ada that they name."""
    hashes = dict(rules.files)
    for group in rules.support:
        for path in group.files_read:
            hashes[path.resolve()] = text_hash(path.read_bytes())
    return hashes


def _name_in_manifest(rule_file: Path, out: Path) -> str:
    """No path there may depend on the machine."""
    return builtin_name(rule_file) or relative(rule_file, out)


def _raw_pointers(entries: list[Entry]) -> dict[str, list[str]]:
    """The parameters that no rule gives a role, by their functions."""
    by_function = {}
    for entry in entries:
        names = [param["name"] for param in entry.get("params", ()) if param.get("role") == "raw"]
        if names:
            by_function[entry["name"]] = names
    return by_function
