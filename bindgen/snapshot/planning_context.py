"""Puts together what the plan starts from: the snapshot's names, its libraries and its shim's inputs."""

import re
import sys
from pathlib import Path

from bindgen.model.declarations import Constant, Function, Model
from bindgen.model.types import Ref
from bindgen.parse.inputs import Sources
from bindgen.plan.context import Context, Library, LinkFolder, ShimInputs
from bindgen.plan.names import ada_identifier, python_identifier
from bindgen.rules.decide import Decisions
from bindgen.rules.origins import RuleError
from bindgen.rules.rule_set import Table
from bindgen.snapshot.inputs import Inputs
from bindgen.snapshot.request import relative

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
        libraries = [_header_library(inputs, out)]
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
    for entry in sources.entries:
        name = names_by_path[entry]
        includes.append(name)
        folders.append(entry.parents[name.count("/")])  # The one in which that name leads to it.
    own_folders = [folder for folder in dict.fromkeys(folders) if folder not in sources.system_dirs]
    return ShimInputs(
        includes=tuple(includes),
        include_dirs=tuple(relative(folder, out) for folder in own_folders),
        defines=sources.defines,
    )


def _header_library(inputs: Inputs, out: Path) -> Library:
    """`--library` is a path, a file's name such as libz.so.1, or a name such as z. It beats the rules."""
    tables = list(inputs.rules.libraries.values())
    table = tables[0] if tables else {}
    given = inputs.request.library
    link_dirs: tuple[LinkFolder, ...] = ()
    if not given:
        files = tuple(table.get("files", ()))
        link = f"-l:{files[0]}" if files else None
    elif "/" in given:
        path = relative(Path(given), out)
        folder, _, file_name = path.rpartition("/")
        files = (path,)
        link = f"-l:{file_name}"
        link_dirs = (LinkFolder(variable="", default_root="", rest=f"../{folder}"),)
    elif ".so" in given:
        files = (given,)
        link = f"-l:{given}"
    else:
        name = given.removeprefix("lib")
        files = (f"lib{name}.so",)
        link = f"-l{name}"
    return Library(
        module="",
        package=table.get("package", "Api"),
        files=files,
        link=link,
        link_dirs=link_dirs,
        settings=table,
    )


def _toolkit_library(module: str, table: Table, model: Model, major: int) -> Library:
    files = _file_names(table, model, major)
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
        link=f"-l:{files[0]}" if table.get("link_by_default", True) else None,
        link_dirs=_link_folders(table),
        settings=settings,
    )


def _file_names(table: Table, model: Model, major: int) -> tuple[str, ...]:
    """With values in the place of {major} and {MACRO}."""

    def value_of(placeholder: re.Match[str]) -> str:
        name = placeholder["name"]
        constant = model.declarations.get(Ref("constant", name))
        if isinstance(constant, Constant):
            return str(constant.value)
        if name == "major":
            return str(major)
        raise RuleError(table["origin"], f"{{{name}}} is neither {{major}} nor a macro of the headers.")

    patterns = table.get("files_by_major", {}).get(str(major), table["files"])
    return tuple(re.sub(r"\{(?P<name>\w+)\}", value_of, pattern) for pattern in patterns)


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
