"""Lays a plan out as files."""

import functools
from pathlib import Path
from typing import Any

import jinja2

from bindgen.emit import ada_layout, python_layout
from bindgen.plan.ada.items import Package
from bindgen.plan.ada.layer import AdaLayer
from bindgen.plan.context import Context
from bindgen.plan.plans import AdaPlan, PythonPlan
from bindgen.plan.python.items import Module
from bindgen.plan.shim import ShimCall
from bindgen.support.text import decode

_HERE = Path(__file__).parent
Files = dict[str, bytes]


def _gpr_string(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class _DirectContext(jinja2.runtime.Context):
    def call(self, function: Any, /, *values: Any, _loop_vars: Any = None, **named: Any) -> Any:
        return function(*values, **named)


class _Environment(jinja2.Environment):
    """Plain calls and attributes. jinja2's general ones cost a third of the rendering."""

    context_class = _DirectContext
    getattr = staticmethod(getattr)  # type: ignore[assignment]


@functools.cache
def _environment() -> jinja2.Environment:
    environment = _Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    environment.filters["gpr_string"] = _gpr_string
    environment.globals.update(
        profile=ada_layout.profile,
        aspects=ada_layout.aspects,
        call=ada_layout.call,
        assigned=ada_layout.assigned,
        comment=ada_layout.comment,
        wrapped=python_layout.wrapped,
        docstring=python_layout.docstring,
    )
    return environment


def _render(template: str, **values: object) -> bytes:
    return _environment().get_template(f"{template}.j2").render(values).encode("utf-8", "surrogateescape")


def ada_files(plan: AdaPlan, banner: str) -> Files:
    context, files = plan.context, Files()
    _add_packages(files, "thin", [*plan.thin.packages.values(), *plan.unit_aliases], banner)
    if plan.host:
        _add_packages(files, "host", list(plan.host.packages.values()), banner)
        for parent in _parents(plan.host, context.ada_root):
            files[f"ada/host/{Package(parent, '').file_stem}.ads"] = _render(
                "root.ads", name=parent, banner=banner
            )
        stem = Package(context.ada_root, "").file_stem
        for suffix in ("ads", "adb"):
            text = _render(f"marshalling.{suffix}", root=context.ada_root, banner=banner)
            files[f"ada/host/{stem}-marshalling.{suffix}"] = text
    if plan.thin.shims:
        files[f"ada/thin/{context.name}_shim.c"] = _shim(context, "Ada", list(plan.thin.shims.values()))
    files[f"ada/{context.name}_bindings.gpr"] = _render(
        "bindings.gpr",
        banner=banner,
        name=context.name,
        target=context.model.target,
        project=f"{context.name.title()}_Bindings",
        source_dirs=["thin", "host"] if plan.host else ["thin"],
        shim_dirs=[f"../{d}" for d in context.shim.include_dirs]
        if plan.thin.shims and context.shim
        else None,
        search=dict.fromkeys(folder for library in context.libraries for folder in library.link_dirs),
        links=[library.link for library in context.libraries if library.link],
        has_kernel_library="ada/extensions.specs" in plan.support,
    )
    return files | {place: decode(path.read_bytes()).encode() for place, path in plan.support.items()}


def _add_packages(files: Files, folder: str, packages: list[Package], banner: str) -> None:
    for package in packages:
        has_body = package.bodies or package.version_check
        for suffix in ("ads", "adb") if has_body else ("ads",):
            text = _render(f"package.{suffix}", package=package, banner=banner)
            files[f"ada/{folder}/{package.file_stem}.{suffix}"] = text


def _parents(host: AdaLayer, root: str) -> list[str]:
    names = [f"{root}.Marshalling", *host.packages]
    parents = {name.rsplit(".", cut)[0] for name in names for cut in range(1, name.count(".") + 1)}
    return sorted(parents.difference(host.packages))


def python_files(plan: PythonPlan, banner: str) -> Files:
    """The files of the Python package, by their names inside it."""
    context = plan.context
    modules: list[Module] = list(plan.mirror.modules)
    support = ["_runtime", "_records", "_loader"]
    files = {"py.typed": b"", "__init__.py": python_layout.docstring(banner, 0).encode() + b"\n"}
    if plan.checked:
        modules += [*plan.checked.modules.values(), *filter(None, [plan.checked.errors])]
        support.append("_checking")
    if plan.mirror.shims:
        files["_shim.c"] = _shim(context, "Python", list(plan.mirror.shims.values()))
        support.append("_shim_builder")
    for module in modules:
        files[f"{module.name}.py{'i' * module.is_stub}"] = _render("module.py", module=module, banner=banner)
    files |= {f"{name}.py": (_HERE / "support" / f"{name}.py").read_bytes() for name in support}
    return files


def _shim(context: Context, language: str, shims: list[ShimCall]) -> bytes:
    assert context.shim
    defines = [
        (name, value if equals else "1")
        for name, equals, value in (d.partition("=") for d in context.shim.defines)
    ]
    return _render("shim.c", language=language, shims=shims, includes=context.shim.includes, defines=defines)


def pyproject(package: str, version: str) -> bytes:
    return _render("pyproject.toml", package=package, version=version)


def alire_manifest(name: str, version: str) -> bytes:
    return _render("alire.toml", name=name, version=version)
