"""Puts together what the plan starts from: the snapshot's names, its libraries and its shim's inputs."""

import re
import sys
from pathlib import Path

from bindgen.model.declarations import Function, Model
from bindgen.model.types import Ref
from bindgen.parse.inputs import Sources
from bindgen.plan.context import Context, Library, LinkFolder, ShimInputs
from bindgen.plan.names import ada_identifier, python_identifier
from bindgen.rules.decide import Decisions
from bindgen.rules.rule_set import Table
from bindgen.snapshot.header_library import header_library
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.library_files import file_names
from bindgen.snapshot.request import relative_unless_installed

_DEFAULT_PER_MAJOR = 1000  # CUDA 13.0 gives its version as 13000.


def context_for(
    inputs: Inputs, model: Model, decisions: Decisions, header_paths: dict[str, Path], out: Path
) -> Context:
    request = inputs.request
    settings = inputs.rules.snapshot
    stem = request.name or settings.get("name") or inputs.sources.entries[0].stem
    name = _snapshot_name(stem)

    if inputs.toolkit:
        major = inputs.toolkit.version.major
        tables = inputs.rules.libraries
        libraries = [_toolkit_library(module, table, model, major) for module, table in tables.items()]
    else:
        libraries = [header_library(inputs, model, out)]
    shim = _shim_inputs(inputs.sources, header_paths, out) if settings.get("shim", True) else None
    return Context(
        model=model,
        decisions=decisions,
        rules=inputs.rules,
        name=name,
        ada_root=settings.get("ada") or name.title(),
        python_package=request.python_name or settings.get("python") or _python_package(stem),
        libraries=tuple(libraries),
        shim=shim,
        is_subpackage=request.subpackage,
    )


def _snapshot_name(stem: str) -> str:
    with_single_underscores = re.sub(r"[\W_]+", "_", stem).strip("_")
    return ada_identifier(with_single_underscores.lower() or "library")


def _python_package(stem: str) -> str:
    package = python_identifier(re.sub(r"\W", "_", stem))
    if package in sys.stdlib_module_names:  # zlib.h must not hide, or be hidden by, Python's own zlib.
        return f"{package}_h"
    return package


def _shim_inputs(sources: Sources, header_paths: dict[str, Path], out: Path) -> ShimInputs:
    names_by_path = {path: name for name, path in header_paths.items()}
    includes = []
    folders = list(sources.own_dirs)
    for entry in (*sources.forced_includes, *sources.entries):
        name = names_by_path[entry]
        includes.append(name)
        folders.append(entry.parents[name.count("/")])  # The one in which that name leads to it.
    own_folders = [folder for folder in dict.fromkeys(folders) if folder not in sources.system_dirs]
    return ShimInputs(
        includes=tuple(includes),
        include_dirs=tuple(relative_unless_installed(folder, out) for folder in own_folders),
        undefines=sources.undefines,
        defines=tuple(map(_macro_and_text, sources.defines)),
        switches=(f"-std={sources.standard}",) if sources.standard else (),
    )


def _macro_and_text(define: str) -> tuple[str, str]:
    macro, equals_sign, text = define.partition("=")
    return macro, text if equals_sign else "1"  # As gcc's -D has it.


def _toolkit_library(module: str, table: Table, model: Model, major: int) -> Library:
    files = file_names(table, model, major)
    settings = dict(table)
    version = table.get("version", {})
    function = model.declarations.get(Ref("function", version.get("function", "")))
    if isinstance(function, Function):
        settings["version_check"] = {
            "symbol": function.symbol,
            "header": function.header,
            "major": major,
            "per_major": version.get("per_major", _DEFAULT_PER_MAJOR),
        }
    return Library(
        module=module,
        package=table.get("package", module.title()),
        files=files,
        links=(f"-l:{files[0]}",) if table.get("link_by_default", True) else (),
        link_dirs=_link_folders(table),
        settings=settings,
    )


def _link_folders(table: Table) -> tuple[LinkFolder, ...]:
    """Those of the search that a project file can express: $VARIABLE/folder, with no wildcard."""
    folders = []
    for pattern in table.get("search", ()):
        root, _, rest = pattern.partition("/")
        if root.startswith("$") and "*" not in rest:
            folder = LinkFolder(
                variable=root.removeprefix("$"), default_root=table.get("default_root", ""), rest=f"/{rest}"
            )
            folders.append(folder)
    return tuple(folders)
