"""Finds the rules, the toolkit and the headers that a request names."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.parse.inputs import Sources
from bindgen.rules.load import load
from bindgen.rules.origins import BUILTIN, RuleError, library_rules
from bindgen.rules.rule_set import RuleSet
from bindgen.snapshot.manifest import Manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.toolkit import choose, driver, layouts
from bindgen.toolkit.layouts import Toolkit

# NAME, NAME=VALUE or NAME(a, b)=VALUE.
_DEFINE = re.compile(r"[A-Za-z_]\w*(\([\w, .]*\))?(=[^\n]*)?")


@dataclass(frozen=True, kw_only=True)
class Inputs:
    request: Request
    rules: RuleSet
    sources: Sources
    toolkit: Toolkit | None


def gather(request: Request, replaying: Manifest | None = None) -> Inputs:
    """When replaying, the toolkit is the one with the manifest's headers, unless the request has a root."""
    _refuse_bad_request(request)
    if request.headers:
        return _gather_headers(request)
    return _gather_toolkit(request, replaying)


def _refuse_bad_request(request: Request) -> None:
    for define in request.defines:
        if not _DEFINE.fullmatch(define):
            raise InputError(f"-D {define} is not a macro definition. Write -D NAME or -D NAME=VALUE.")
    for folder in request.include_dirs:
        if not folder.is_dir():
            raise InputError(f"-I {folder} is not a folder. Check the path.")
    for header in request.headers:
        if not header.is_file():
            raise InputError(f"the header {header} does not exist. Check the path, or install its package.")


def _gather_headers(request: Request) -> Inputs:
    sources = Sources(
        entries=request.headers,
        include_dirs=request.include_dirs,
        defines=request.defines,
        target=request.target,
        portable=False,
        doc_comments=request.doc_comments,
    )
    return Inputs(request=request, rules=load(request.rules, request.only), sources=sources, toolkit=None)


def _gather_toolkit(request: Request, replaying: Manifest | None) -> Inputs:
    builtin_files = [BUILTIN / "cuda.toml", *(library_rules(name) for name in request.libraries)]
    rules = load([*builtin_files, *request.rules], request.only)
    for library in rules.libraries.values():
        if "header" not in library or "files" not in library:
            raise RuleError(library["origin"], "a new library needs the keys 'header' and 'files'.")

    if replaying and not request.cuda_root:
        toolkit = choose.matching(replaying["cuda_version"], replaying["inputs"]["headers"], rules.wheels)
    else:
        toolkit = choose.choose(request.cuda_root, request.cuda_version, rules.wheels)
    toolkit = replace(toolkit, include_dirs=(*toolkit.include_dirs, *request.include_dirs))

    defines = list(request.defines)
    if request.per_thread_stream:
        defines.append(rules.snapshot["per_thread_define"])
    sources = Sources(
        entries=tuple(_header_in(toolkit, library["header"]) for library in rules.libraries.values()),
        include_dirs=toolkit.include_dirs,
        defines=tuple(defines),
        target=request.target,
        portable=True,
        doc_comments=request.doc_comments,
    )
    return Inputs(
        request=replace(request, cuda_version=toolkit.name), rules=rules, sources=sources, toolkit=toolkit
    )


def _header_in(toolkit: Toolkit, name: str) -> Path:
    path = toolkit.header(name)
    if not path:
        raise InputError(f"{name} is not in {toolkit.origin}. Install it, or name its folder with -I.")
    return path


def places_searched(inputs: Inputs, read: list[Path]) -> list[str]:
    """Where a new file, or a link that now leads elsewhere, would change what the same command reads."""
    places = []
    here = Path.cwd()
    for folder in (here, *here.parents):
        places += [folder / "bindgen.toml", folder / "pyproject.toml"]

    # A header could appear in any include folder under the name that it has in its own.
    include_dirs = (*inputs.sources.own_dirs, *inputs.sources.system_dirs)
    included_names: set[Path] = set()
    for folder in include_dirs:
        included_names.update(path.relative_to(folder) for path in read if path.is_relative_to(folder))
    for folder in include_dirs:
        places += [folder / name for name in included_names]

    if inputs.toolkit:
        places += layouts.usual_places()
        if inputs.toolkit.follows_driver:
            places += driver.usual_places()
    return [str(place) for place in places]
