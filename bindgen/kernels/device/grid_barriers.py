"""Finds the kernels that need a cooperative launch, so that the host can refuse any other.

The barrier's own test is not enough. Once a stream has had a cooperative launch, the driver gives its plain
ones the workspace too, and those would hang as soon as their grid does not fit on the device.
"""

from pathlib import Path

from bindgen.kernels.device.linking import DeviceProgram
from bindgen.kernels.device.refusals import users_place
from bindgen.kernels.report import Kernel
from bindgen.support.closure import closure

_BARRIER = "cuda_sync_grid"  # See prelude/library/grids.cuh.
_CURE = "Sync_Grid needs a cooperative launch: launch from Ada, within a CUDA.Grids.Cooperative_Scope"


def refusal_of_plain_launch(program: DeviceProgram, kernel: Kernel) -> str:
    """It names a line at which the kernel may wait for its grid. Empty if there is none."""
    for function in closure(program.roots_of(kernel.symbol), program.calls.callees):
        for use in function.uses:
            if use.symbol == _BARRIER:
                place = users_place(use.places, program.sources) or kernel.place
                return f"{Path(place.file).name}:{place.line}: {_CURE}"
    return ""
