"""Finds the rules, the toolkit and the headers that a request names."""

from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.rules.load import load
from bindgen.rules.origins import BUILTIN, RuleError, library_rules
from bindgen.rules.rule_set import RuleSet, Table
from bindgen.snapshot.header_sources import refuse_bad_options, sources_of
from bindgen.snapshot.library_files import header_names
from bindgen.snapshot.manifest import Manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.toolkit import choose, wheels
from bindgen.toolkit.layouts import Toolkit


@dataclass(frozen=True, kw_only=True)
class Inputs:
    request: Request
    rules: RuleSet
    sources: Sources
    toolkit: Toolkit | None


def gather(request: Request, replaying: Manifest | None = None) -> Inputs:
    """When replaying, the toolkit is the one with the manifest's headers, unless the request has a root."""
    refuse_bad_options(request)
    if request.headers:
        rules = load(request.rules, request.only)
        return Inputs(request=request, rules=rules, sources=sources_of(request), toolkit=None)
    return _gather_toolkit(request, replaying)


def _gather_toolkit(request: Request, replaying: Manifest | None) -> Inputs:
    builtin_files = [BUILTIN / "cuda.toml", *(library_rules(name) for name in request.libraries)]
    rules = load([*builtin_files, *request.rules], request.only)
    for library in rules.libraries.values():
        if "header" not in library or "files" not in library:
            raise RuleError(library["origin"], "a new library needs the keys 'header' and 'files'.")
        if any((folder / library["header"]).is_file() for folder in request.include_dirs):
            library.pop("wheel", None)  # The user has a copy of their own, as of another version of NCCL.

    if replaying and not request.cuda_root:
        toolkit = choose.matching(
            replaying["cuda_version"],
            replaying["inputs"]["headers"],
            rules.wheels,
            asked=request.cuda_version,
        )
    else:
        toolkit = choose.choose(request.cuda_root, request.cuda_version, rules.wheels)
    toolkit = replace(toolkit, include_dirs=(*toolkit.include_dirs, *request.include_dirs))

    defines = list(request.defines)
    if request.per_thread_stream:
        defines.append(rules.snapshot["per_thread_define"])
    entries = []
    for library in rules.libraries.values():
        entries += [_header_in(toolkit, name, library) for name in header_names(library)]
    sources = replace(
        sources_of(request),
        entries=tuple(entries),
        include_dirs=toolkit.include_dirs,
        defines=tuple(defines),
        portable=True,
    )
    return Inputs(
        request=replace(request, cuda_version=toolkit.name), rules=rules, sources=sources, toolkit=toolkit
    )


def _header_in(toolkit: Toolkit, name: str, library: Table) -> Path:
    if path := toolkit.header(name):
        return path
    part = library.get("wheel")
    if (
        part
        and not toolkit.header(library["header"])
        and not wheels.pin_of(wheels.pins_of(toolkit.name), part)
    ):
        raise InputError(
            f"CUDA {toolkit.name} has no {part}: {name} is not in {toolkit.origin}, and NVIDIA has no wheel "
            "of it for this release. Choose another with --cuda-version, or name the header's folder with -I."
        )
    raise InputError(f"{name} is not in {toolkit.origin}. Install it, or name its folder with -I.")
