"""Reports what is installed for generating, verifying and building, and how to get the rest."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bindgen.kernels.toolchain import apt, needs
from bindgen.kernels.toolchain.cuda_tools import TOOL_NAMES, CudaTools
from bindgen.kernels.toolchain.gnat import INSTALL_COMMAND, Part
from bindgen.support.errors import InputError
from bindgen.toolkit import driver, layouts, suitable
from bindgen.toolkit.layouts import Toolkit

_FETCHED_LATER = "bindgen fetches NVIDIA's wheel when it is first needed"


@dataclass(frozen=True)
class Row:
    state: Literal["ok", "missing", "absent"]  # A build can do without what is absent.
    name: str
    detail: str

    def __str__(self) -> str:
        return f"{self.state:8} {self.name:22} {self.detail}".rstrip()


def examine(root: Path | None) -> tuple[list[str], bool]:
    """Lines for the user, and whether kernels can be built."""
    toolkit = _toolkit_to_examine(root)
    parts = needs.parts()
    rows = [_row_of_part(part) for part in parts]
    rows.append(_row_of_toolkit(toolkit))
    rows += _rows_of_tools(toolkit)
    rows += _rows_of_gpus()
    is_ready = all(row.state != "missing" for row in rows)

    lines = [str(row) for row in rows]
    lines.append("")
    lines += [f"{part.name}: {part.remark}" for part in parts if part.remark]
    for warning in (_gprbuild_warning(), _toolkit_warning(toolkit)):
        if warning:
            lines.append(f"warning: {warning}")
    lines.append("Ready to build kernels." if is_ready else _cure(parts))
    return lines, is_ready


def _toolkit_to_examine(root: Path | None) -> Toolkit | None:
    if root:
        return layouts.at(root, "--cuda-root")
    return layouts.chosen_by_environment() or next(layouts.installed(), None)


def _row_of_part(part: Part) -> Row:
    if part.path:
        return Row("ok", part.name, str(part.path))
    if part.package and apt.is_present():
        return Row("missing", part.name, part.package)
    return Row("missing", part.name, detail="")


def _row_of_toolkit(toolkit: Toolkit | None) -> Row:
    if toolkit:
        return Row("ok", f"CUDA {toolkit.name}", toolkit.origin)
    try:
        choice = suitable.release_to_fetch()
    except InputError as error:
        return Row("missing", "CUDA toolkit", str(error))
    return Row("absent", "CUDA toolkit", f"bindgen fetches CUDA {choice.name}: {choice.reason}")


def _rows_of_tools(toolkit: Toolkit | None) -> list[Row]:
    rows = []
    for name in TOOL_NAMES:
        found = CudaTools(toolkit).installed(name) if toolkit else None
        if found:
            rows.append(Row("ok", name, str(found)))
        else:
            rows.append(Row("absent", name, _FETCHED_LATER))
    return rows


def _rows_of_gpus() -> list[Row]:
    rows = []
    if version := driver.version():
        major, minor = version
        rows.append(Row("ok", "driver", f"for CUDA {major}.{minor}"))
    if architectures := driver.local_architectures():
        rows.append(Row("ok", "GPU", ", ".join(f"sm_{number}" for number in architectures)))
    else:
        rows.append(Row("absent", "GPU", "building needs none, and --simulate runs without"))
    return rows


def _gprbuild_warning() -> str | None:
    gnat = needs.usable_gnat()
    if not gnat or gnat.gnatmake.name == "gnatmake":
        return None
    other = shutil.which("gnatmake")
    found = f"the older {other}" if other else "nothing"
    return (
        f"gprbuild and verify look for GNAT by its plain names, and find {found}. Put links without the "
        f"number to {gnat.gnatmake} and GNAT's other tools first on PATH."
    )


def _toolkit_warning(toolkit: Toolkit | None) -> str | None:
    if not toolkit:
        return None
    problem = suitable.why_unsuitable(toolkit.version)
    if not problem:
        return None
    try:
        release = suitable.release_to_fetch().name
    except InputError:
        return f"{problem}. Update the driver."
    if release == toolkit.name:
        return f"{problem}. Update the driver."
    return f"{problem}. Build with --cuda-version {release}."


def _cure(parts: list[Part]) -> str:
    packages = needs.missing_packages(parts)
    if not apt.is_present():
        return "Not ready. Install what is missing with this system's package manager."
    if not needs.usable_gnat() and not apt.offered_gnat():
        return f"Not ready. To update apt's lists and install what they have:\n  {INSTALL_COMMAND}"
    if not packages:
        return "Not ready, and apt cannot help."
    return (
        f"Install what is missing with:\n  {INSTALL_COMMAND}\n"
        f"which runs:\n  sudo apt-get install {' '.join(packages)}"
    )
