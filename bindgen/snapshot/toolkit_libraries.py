"""The libraries of a CUDA snapshot, from their `[library]` tables, and where they and their headers are."""

from collections.abc import Iterable

from bindgen.model.declarations import Function, Model
from bindgen.model.types import Ref
from bindgen.plan.context import Library, LinkFolder, ToolkitHeaders
from bindgen.rules.rule_set import RuleSet, Table
from bindgen.snapshot.library_files import file_names, header_names
from bindgen.toolkit.layouts import NEEDED_HEADERS

_DEFAULT_PER_MAJOR = 1000  # CUDA 13.0 gives its version as 13000.


def toolkit_libraries(rules: RuleSet, model: Model, major: int, minor: int) -> list[Library]:
    return [_library(module, table, model, major, minor) for module, table in rules.libraries.items()]


def _library(module: str, table: Table, model: Model, major: int, minor: int) -> Library:
    files = file_names(table, model, major)
    settings = dict(table)
    for key in ("search", "header_search"):
        if key in table:
            settings[key] = [
                pattern.replace("{major}", str(major)).replace("{minor}", str(minor))
                for pattern in table[key]
            ]
    version = table.get("version", {})
    function = model.declarations.get(Ref("function", version.get("function", "")))
    if isinstance(function, Function):
        settings["version_check"] = {
            "symbol": function.symbol,
            "header": function.header,
            "major": major,
            "per_major": version.get("per_major", _DEFAULT_PER_MAJOR),
        }
    is_linked = files and table.get("link_by_default", True)
    return Library(
        module=module,
        package=table.get("package", module.title()),
        files=files,
        links=(f"-l:{files[0]}",) if is_linked else (),
        link_dirs=tuple(_folders_for_project(settings, "search")),
        settings=settings,
        headers=header_names(table),
    )


def toolkit_headers(
    libraries: list[Library], with_shim: list[Library], model: Model, major: int
) -> ToolkitHeaders:
    search = []
    folders = []
    for library in libraries:
        search += library.settings.get("header_search", ())
        folders += _folders_for_project(library.settings, "header_search")
    needed = {}
    for library in with_shim:
        of_other_wheels = (*NEEDED_HEADERS, *library.settings.get("other_wheels", {}))
        needed[library.module] = (*library.headers, *_those_read(of_other_wheels, model))
    return ToolkitHeaders(
        major=major, search=tuple(dict.fromkeys(search)), folders=tuple(dict.fromkeys(folders)), needed=needed
    )


def _those_read(headers: Iterable[str], model: Model) -> list[str]:
    return [header for header in headers if header in model.headers]


def _folders_for_project(table: Table, key: str) -> list[LinkFolder]:
    """Those of a search that a project file can express: $VARIABLE/folder, with no wildcard."""
    folders = []
    for pattern in table.get(key, ()):
        root, _, rest = pattern.partition("/")
        if root.startswith("$") and "*" not in rest:
            folder = LinkFolder(
                variable=root.removeprefix("$"), default_root=table.get("default_root", ""), rest=f"/{rest}"
            )
            folders.append(folder)
    return folders
