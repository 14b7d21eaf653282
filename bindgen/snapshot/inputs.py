"""Finds the rules, the toolkit and the headers that a request names."""

import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.model.declarations import Constant, Function, Model
from bindgen.model.types import Ref
from bindgen.parse.inputs import Sources
from bindgen.plan.context import Context, Library, ShimInputs
from bindgen.plan.names import ada_identifier, python_identifier
from bindgen.rules.decide import Decisions
from bindgen.rules.load import BUILTIN, RuleSet, library_rules, load
from bindgen.snapshot.manifest import Manifest
from bindgen.snapshot.request import Request, relative
from bindgen.support.errors import InputError
from bindgen.toolkit import choose, driver, layouts
from bindgen.toolkit.layouts import Toolkit

_DEFINE = re.compile(r"[A-Za-z_]\w*(\([\w, .]*\))?(=[^\n]*)?")


@dataclass(frozen=True)
class Inputs:
    request: Request
    rules: RuleSet
    sources: Sources
    toolkit: Toolkit | None


def gather(request: Request, replaying: Manifest | None = None) -> Inputs:
    """When replaying, the toolkit is the one with the manifest's headers, unless the request has a root."""
    for define in request.defines:
        if not _DEFINE.fullmatch(define):
            raise InputError(f"-D {define} is not a macro definition. Write -D NAME or -D NAME=VALUE.")
    for folder in request.include_dirs:
        if not folder.is_dir():
            raise InputError(f"-I {folder} is not a folder. Check the path.")
    for header in request.headers:
        if not header.is_file():
            raise InputError(f"the header {header} does not exist. Check the path, or install its package.")
    if request.headers:
        sources = Sources(
            request.headers,
            request.include_dirs,
            request.defines,
            request.target,
            False,
            request.doc_comments,
        )
        return Inputs(request, load(request.rules, request.only), sources, None)
    rules = load(
        [BUILTIN / "cuda.toml", *map(library_rules, request.libraries), *request.rules], request.only
    )
    for library in rules.libraries.values():
        if "header" not in library or "files" not in library:
            raise InputError(f"{library['origin']}: a new library needs the keys 'header' and 'files'.")
    wheels = rules.wheels
    if replaying and not request.cuda_root:
        toolkit = choose.matching(replaying["cuda_version"], replaying["inputs"]["headers"], wheels)
    else:
        toolkit = choose.choose(request.cuda_root, request.cuda_version, wheels)
    toolkit = replace(toolkit, include_dirs=(*toolkit.include_dirs, *request.include_dirs))
    entries = []
    for library in rules.libraries.values():
        if not (path := toolkit.header(library["header"])):
            raise InputError(
                f"{library['header']} is not in {toolkit.origin}. Install it, or name its folder with -I."
            )
        entries.append(path)
    defines = request.defines + (rules.snapshot["per_thread_define"],) * request.per_thread_stream
    sources = Sources(
        tuple(entries), toolkit.include_dirs, defines, request.target, True, request.doc_comments
    )
    return Inputs(replace(request, cuda_version=toolkit.name), rules, sources, toolkit)


def places_searched(inputs: Inputs, read: list[Path]) -> list[str]:
    """Where a new file, or a link that now leads elsewhere, would change what the same command reads."""
    folders = (*inputs.sources.own_dirs, *inputs.sources.system_dirs)
    headers = {path.relative_to(folder) for path in read for folder in folders if folder in path.parents}
    here = Path.cwd()
    places = [
        folder / name for folder in (here, *here.parents) for name in ("bindgen.toml", "pyproject.toml")
    ]
    places += [folder / header for folder in folders for header in headers]
    places += layouts.usual_places() if inputs.toolkit else []
    if inputs.toolkit and inputs.toolkit.follows_driver:
        places += driver.usual_places()
    return list(map(str, places))


def context_for(
    inputs: Inputs, model: Model, decisions: Decisions, paths: dict[str, Path], out: Path
) -> Context:
    request, settings = inputs.request, inputs.rules.snapshot
    stem = request.name or settings.get("name") or inputs.sources.entries[0].stem
    name = ada_identifier(re.sub(r"[\W_]+", "_", stem).strip("_").lower() or "library")
    package = python_identifier(re.sub(r"\W", "_", stem))
    if package in sys.stdlib_module_names:  # zlib.h must not hide, or be hidden by, Python's own zlib.
        package += "_h"
    if inputs.toolkit:
        libraries = tuple(
            _toolkit_library(key, table, model, inputs) for key, table in inputs.rules.libraries.items()
        )
    else:
        libraries = (_header_library(inputs, out),)
    shim = None
    if settings.get("shim", True):
        sources, names = inputs.sources, {path: header for header, path in paths.items()}
        includes = [names[entry] for entry in sources.entries]
        roots = [
            entry.parents[header.count("/")] for entry, header in zip(sources.entries, includes, strict=True)
        ]
        folders = [f for f in dict.fromkeys((*sources.own_dirs, *roots)) if f not in sources.system_dirs]
        shim = ShimInputs(
            tuple(includes), tuple(relative(folder, out) for folder in folders), sources.defines
        )
    return Context(
        model, decisions, inputs.rules, name, settings.get("ada") or name.title(),
        request.python_name or settings.get("python") or package, libraries, shim,
        request.subpackage,
    )  # fmt: skip


def _header_library(inputs: Inputs, out: Path) -> Library:
    table = next(iter(inputs.rules.libraries.values()), {})
    library, package = inputs.request.library, table.get("package", "Api")
    if library and "/" in library:
        path = relative(Path(library), out)
        folder, _, file = path.rpartition("/")
        return Library("", package, (path,), f"-l:{file}", (("", "", f"../{folder}"),), table)
    files = tuple(table.get("files", ()))
    if library:
        files = (library if ".so" in library else f"lib{library.removeprefix('lib')}.so",)
    link = f"-l:{files[0]}" if files else None
    return Library(
        "",
        package,
        files,
        f"-l{library.removeprefix('lib')}" if library and ".so" not in library else link,
        (),
        table,
    )


def _toolkit_library(name: str, table: dict[str, object], model: Model, inputs: Inputs) -> Library:
    assert inputs.toolkit
    settings: dict = dict(table)  # type: ignore[type-arg]
    major = inputs.toolkit.version[0]

    def value_of(found: re.Match[str]) -> str:
        constant = model.declarations.get(Ref("constant", found[1]))
        if found[1] != "major" and not isinstance(constant, Constant):
            raise InputError(
                f"{settings['origin']}: {found[0]} is neither {{major}} nor a macro of the headers."
            )
        return str(constant.value if isinstance(constant, Constant) else major)

    patterns = settings.get("files_by_major", {}).get(str(major), settings["files"])
    files = tuple(re.sub(r"\{(\w+)\}", value_of, pattern) for pattern in patterns)
    if version := settings.get("version"):
        function = model.declarations.get(Ref("function", version.get("function", "")))
        if isinstance(function, Function):
            check = {"symbol": function.symbol, "header": function.header, "major": major}
            settings["version_check"] = check | {"per_major": version.get("per_major", 1000)}
    searched = [pattern.partition("/") for pattern in settings.get("search", ())]
    folders = tuple(
        (first[1:], settings.get("default_root", ""), f"/{rest}")
        for first, _, rest in searched
        if first.startswith("$") and "*" not in rest
    )
    link = f"-l:{files[0]}" if settings.get("link_by_default", True) else None
    return Library(name, settings.get("package", name.title()), files, link, folders, settings)
