"""Everything that the steps of one build share."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2

from bindgen.kernels.bindings import Bindings
from bindgen.kernels.program import Program
from bindgen.kernels.steps import Steps, made_once, short_hash
from bindgen.kernels.toolchain.cuda_tools import CudaTools
from bindgen.kernels.toolchain.gnat import HERE, Gnat
from bindgen.system import cache_folder


@dataclass(frozen=True, kw_only=True)
class Options:
    architectures: tuple[str, ...] = ()
    checks: bool = True
    simulate: bool = False
    debug: bool = False
    keep_ptx: bool = False
    keep_c: bool = False
    report: bool = False
    output: Path | None = None
    survives_failures: bool = False
    stack_size: int
    secondary_stack_size: int
    heap_size: int | None = None  # None leaves it to CUDA.

    @property
    def is_for_debugger(self) -> bool:
        """That changes the CUDA C. So it is off in the tests under UBSan, which check the C that ships."""
        return self.simulate and self.debug and not os.environ.get("BINDGEN_UBSAN")


@dataclass(frozen=True)
class Setup:
    program: Program
    options: Options
    gnat: Gnat
    tools: CudaTools
    bindings: Bindings
    steps: Steps
    work: Path

    @property
    def language_switches(self) -> list[str]:
        return [self.gnat.extensions_switch, "-gnata" if self.options.checks else "-gnatp"]

    @property
    def generated_specs(self) -> Path:
        """The folder of the Ada packages for the .cu files."""
        return self.work / "specs"

    def cuda_c_inputs(self, source: Path) -> list[Path]:
        """They stand for a .cu file and all that it includes, as its PTX follows each of these."""
        return [source, self.work / "cuda_c" / f"{source.stem}.ptx"]


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )


def render(template: str, **values: object) -> str:
    return _templates().get_template(f"{template}.j2").render(values)


def cached_object(setup: Setup, source: Path) -> Path:
    """One of bindgen's own C files, compiled once for each compiler."""
    headers = sorted([*HERE.glob("host/runtime/*.h"), *HERE.glob("simulator/*.h")])
    includes = [f"-I{folder}" for folder in (HERE / "host/runtime", *setup.tools.toolkit.include_dirs)]
    # While the user debugs Ada, gdb must step over these files. It does if it has no lines for them.
    lines = [] if setup.options.is_for_debugger else ["-g"]
    contents = [path.read_bytes() for path in (source, *headers)]
    folder = cache_folder(
        "objects", short_hash(setup.gnat.fingerprint, setup.tools.toolkit, lines, *contents)
    )
    command = [
        setup.gnat.gcc,
        "-c",
        "-O1",
        "-ffunction-sections",
        *lines,
        "-Wall",
        "-Wextra",
        *includes,
        source,
        "-o",
    ]
    return made_once(folder / f"{source.stem}.o", lambda output: setup.steps.run([*command, output], folder))
