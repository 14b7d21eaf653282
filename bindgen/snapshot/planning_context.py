"""Puts together what the plan starts from: the snapshot's names, its libraries and its shim's inputs."""

import re
import sys
from dataclasses import replace
from pathlib import Path

from bindgen.model.declarations import Model
from bindgen.parse.inputs import Sources
from bindgen.plan.context import Context, ShimInputs
from bindgen.plan.names import ada_identifier, ada_unit_identifier, python_identifier
from bindgen.rules.decide import Decisions
from bindgen.snapshot.header_library import header_library
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.request import relative_unless_installed
from bindgen.snapshot.toolkit_libraries import toolkit_headers, toolkit_libraries


def context_for(
    inputs: Inputs, model: Model, decisions: Decisions, header_paths: dict[str, Path], out: Path
) -> Context:
    request = inputs.request
    settings = inputs.rules.snapshot
    stem = request.name or settings.get("name") or inputs.sources.entries[0].stem
    name = _snapshot_name(stem)

    if inputs.toolkit:
        version = inputs.toolkit.version
        libraries = toolkit_libraries(inputs.rules, model, version.major, version.minor)
    else:
        libraries = [header_library(inputs, model, out)]

    shim = None
    if with_shim := [library for library in libraries if inputs.rules.has_shim(library.settings)]:
        shim = _shim_inputs(inputs.sources, header_paths, out)
        if inputs.toolkit:
            shim = replace(
                shim,
                include_dirs=tuple(relative_unless_installed(folder, out) for folder in request.include_dirs),
                toolkit=toolkit_headers(libraries, with_shim, model, inputs.toolkit.version.major),
            )
    return Context(
        model=model,
        decisions=decisions,
        rules=inputs.rules,
        name=name,
        ada_root=settings.get("ada") or ada_unit_identifier(name).title(),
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
