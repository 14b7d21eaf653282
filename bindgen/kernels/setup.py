"""Everything that the steps of one build share."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from bindgen.kernels.bindings import Bindings
from bindgen.kernels.options import Options
from bindgen.kernels.steps import Steps
from bindgen.kernels.toolchain.cuda_tools import CudaTools
from bindgen.kernels.toolchain.gnat import HERE, Gnat
from bindgen.snapshot import manifest
from bindgen.support.files import made_folder
from bindgen.support.progress import progress
from bindgen.toolkit.layouts import Toolkit


@dataclass(frozen=True, kw_only=True)
class Setup:
    name: str  # Of the executable, the library or the Python module.
    options: Options
    gnat: Gnat
    tools: CudaTools
    bindings: Bindings
    steps: Steps
    work: Path
    cuda_c_files: tuple[Path, ...]
    is_for_library: bool = False

    @property
    def language_switches(self) -> list[str]:
        """For units that no project gives switches."""
        if self.options.checks is False:
            return [self.gnat.extensions_switch, "-gnatp"]  # No checks.
        return [self.gnat.extensions_switch, "-gnata"]  # Assertions too.

    @property
    def position_switches(self) -> list[str]:
        """For the objects that bindgen adds. A static library too may end up in a shared one."""
        return ["-fPIC"] if self.is_for_library else []

    @property
    def generated_specs(self) -> Path:
        """The folder of the Ada packages for the .cu files."""
        return self.work / "specs"

    def announce(self) -> None:
        if self.steps.verbose:
            toolkit = self.tools.toolkit
            progress(f"Using GNAT {self.gnat.major}, and CUDA {toolkit.name}: {toolkit.origin}")


def make_setup(
    *,
    name: str,
    options: Options,
    gnat: Gnat,
    toolkit: Toolkit,
    snapshot: Path,
    stored: manifest.Manifest | None = None,
    verbose: bool,
    work: Path,
    cuda_c_files: tuple[Path, ...] = (),
    is_for_library: bool = False,
) -> Setup:
    """Creates the folder `work`. `stored` is the snapshot's manifest, if that has been read already."""
    return Setup(
        name=name,
        options=options,
        gnat=gnat,
        tools=CudaTools(toolkit),
        bindings=Bindings(snapshot, stored or manifest.read(snapshot)),
        steps=Steps(verbose),
        work=made_work_folder(work),
        cuda_c_files=cuda_c_files,
        is_for_library=is_for_library,
    )


def made_work_folder(work: Path) -> Path:
    return made_folder(work, shown=str(work), cure="Name another place with --build-dir.")


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, **values: object) -> str:
    """`template` is its path in this package, without .j2."""
    return _templates().get_template(f"{template}.j2").render(values)
