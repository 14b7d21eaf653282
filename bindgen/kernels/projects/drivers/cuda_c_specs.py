"""The Ada packages of a project's .cu files.

gprbuild has listed the sources before any driver runs, so it cannot be given new ones. The compiler's
driver writes these instead, and compiles them among the objects of the units that name them.
"""

import subprocess
from pathlib import Path

from bindgen.kernels.cuda_c import specs as cuda_c
from bindgen.kernels.projects.compilations import (
    CONFIGURATION_SWITCH,
    MAPPING_SWITCH,
    Compilation,
    specs_folder,
)
from bindgen.kernels.projects.drivers import kernel_objects
from bindgen.kernels.projects.orders import Orders
from bindgen.kernels.projects.settings import without_settings
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.support.errors import JobError
from bindgen.support.files import locked


def write_specs(arguments: list[str], compilation: Compilation) -> None:
    orders = Orders.given()
    setup = kernel_objects.setup_for("cuda_c", arguments, orders, is_for_library=False)
    if setup:
        setup = kernel_objects.with_cuda_c_files(setup, compilation.sources, orders)
        with locked(setup.work):
            cuda_c.write_specs(setup, specs_folder())


def compile_specs(gnat: Gnat, arguments: list[str], specs: list[Path]) -> None:
    """`arguments` are those of a unit that names them."""
    taken = (MAPPING_SWITCH, CONFIGURATION_SWITCH, "-fPIC")
    switches = [each for each in without_settings(arguments) if each.startswith(taken)]
    with locked(specs_folder()):
        for spec in specs:
            done = subprocess.run(
                [gnat.gcc, "-c", "-gnatws", *switches, spec], capture_output=True, text=True
            )
            if done.returncode:
                raise JobError(f"GNAT cannot compile {spec}:\n{done.stderr.strip()}")
