"""The object that tells a program's host which kernels it has, and that holds their fat binary."""

import ctypes
from pathlib import Path

from bindgen.kernels.device.by_value import WITH_BOUNDS_SUFFIX, kernels_with_bounds
from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.stack import StackNeed
from bindgen.kernels.launchers.runtime.device_state import _DeviceState
from bindgen.kernels.report import Kernel
from bindgen.kernels.setup import Setup, render
from bindgen.system import write_if_changed


def tables_object(setup: Setup, program: DeviceProgram | None, stack: StackNeed) -> Path:
    """The simulator needs the tables even if they are empty."""
    rows = []
    second_functions = []
    if program:
        with_bounds = kernels_with_bounds(program)
        for kernel in program.kernels:
            row = {
                "symbol": kernel.symbol,
                "most_threads": kernel.launch_bounds[0] if kernel.launch_bounds else 0,
                "static_shared_bytes": program.static_shared_bytes(kernel),
            }
            rows.append(row)
            if kernel in with_bounds:
                rows.append(row | {"symbol": kernel.symbol + WITH_BOUNDS_SUFFIX})
                second_functions.append(_second_function(kernel))
    text = render(
        "host/tables.s",
        kernels=rows,
        second_functions=second_functions,
        constants=program.constants if program else [],
        lifetime_kernels=program.lifetime_kernels if program else [],
        state_size=ctypes.sizeof(_DeviceState),
        options=setup.options,
        stack=stack,
        simulate=setup.options.simulate,
    )
    folder = program.folder if program else setup.work
    source = folder / ("simulated_tables.s" if setup.options.simulate else "tables.s")
    write_if_changed(source, text)
    inputs = [source] if setup.options.simulate else [source, folder / "kernels.fatbin"]
    return setup.steps.command(source.with_suffix(".o"), inputs, [setup.gnat.gcc, "-c", source.name])


def _second_function(kernel: Kernel) -> dict[str, object]:
    return {
        "first": kernel.symbol,
        "symbol": kernel.symbol + WITH_BOUNDS_SUFFIX,
        "parameter_count": len(kernel.params),
        "arrays": [
            {"position": position, "layout": param.array}
            for position, param in enumerate(kernel.params)
            if param.array
        ],
    }
