"""What is installed for generating, verifying and building, and the command that gets the rest."""

import shutil
from pathlib import Path

from bindgen.errors import InputError
from bindgen.kernels.toolchain.cuda_tools import TOOL_NAMES, CudaTools, local_architectures
from bindgen.kernels.toolchain.gnat import OLDEST, Gnat, Part
from bindgen.system import run_program
from bindgen.toolkit import layouts


def _on_path(program: str, package: str) -> Part:
    found = shutil.which(program)
    return Part(program, package, Path(found) if found else None)


def _parts() -> list[Part]:
    try:
        gnat = Gnat.installed()
        first = Part(f"GNAT {gnat.major}", "gnat", gnat.gnatmake)
    except InputError:
        # Debian's and Ubuntu's gnat is of the version of their gcc.
        gcc = shutil.which("gcc")
        major = (
            run_program([gcc, "-dumpversion"]).stdout.strip().partition(".")[0]
            if gcc
            else "$(gcc -dumpversion)"
        )
        return [
            Part(f"GNAT {OLDEST} or later", "gnat", None),
            _on_path("gprbuild", "gprbuild"),
            _on_path("g++", "g++"),
            Part("GCC's plugin headers", f"gcc-{major}-plugin-dev", None),
        ]
    return [first, _on_path("gprbuild", "gprbuild"), *gnat.parts.values()]


def examine(root: Path | None) -> tuple[list[str], bool]:
    """Lines for the user, and whether kernels can be built."""
    parts = _parts()
    rows = [
        ("ok", part.name, str(part.path)) if part.path else ("missing", part.name, part.package)
        for part in parts
    ]
    toolkit = (
        layouts.at(root, "--cuda-root")
        if root
        else layouts.chosen_by_environment() or next(layouts.installed(), None)
    )
    later = "bindgen fetches NVIDIA's wheel when it is first needed"
    rows.append(
        ("ok", f"CUDA {toolkit.name}", toolkit.origin) if toolkit else ("absent", "CUDA toolkit", later)
    )
    for name in TOOL_NAMES:
        found = CudaTools(toolkit).installed(name) if toolkit else None
        rows.append(("ok", name, str(found)) if found else ("absent", name, later))
    gpus = ", ".join(f"sm_{number}" for number in local_architectures())
    rows.append(
        ("ok", "GPU", gpus) if gpus else ("absent", "GPU", "building needs none, and --simulate runs without")
    )
    lines = [f"{state:8} {name:22} {detail}" for state, name, detail in rows]
    missing = " ".join(part.package for part in parts if not part.path)
    verdict = (
        f"Install what is missing with:\n  sudo apt-get install {missing}"
        if missing
        else "Ready to build kernels."
    )
    return [*lines, "", verdict], not missing
