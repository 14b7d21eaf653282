"""Launches the kernels of this folder from Python, and gives them wrong arguments."""

import ctypes

import cupy
import kernels
import torch

ONE_THREAD = {"grid": 1, "block": 1}


def expect_error(error_type, launcher, *arguments, grid=1, block=1):
    try:
        launcher(*arguments, grid=grid, block=block)
    except error_type:
        return
    raise AssertionError(f"no {error_type.__name__}")


kernels.set_offset(ctypes.c_int(1000))
counts = cupy.zeros(3, dtype=cupy.int32)
kernels.number(counts, 2, True, **ONE_THREAD)
assert counts.tolist() == [1098, 1096, 1094]
kernels.number(counts[:0], 2, True, **ONE_THREAD)

quads = torch.arange(8, dtype=torch.float32, device="cuda").reshape(2, 4)
kernels.swap(quads, grid=1, block=2, stream=torch.cuda.current_stream())
assert quads.tolist() == [[3, 2, 1, 0], [7, 6, 5, 4]]

table = cupy.zeros((3, 2), order="F")
kernels.mark(table, **ONE_THREAD)
assert table.tolist() == [[0, 0], [0, 0], [1, 0]]

ramp = cupy.zeros(4)
kernels.ramp(ramp, (-2, 0.5), 3, grid=1, block=32)
assert ramp.tolist() == [-2, -1.5, -1, 0]

expect_error(TypeError, kernels.number, ramp, 2, True)  # Elements of another type
expect_error(TypeError, kernels.swap, quads.cpu())
expect_error(ValueError, kernels.swap, quads.T)
expect_error(ValueError, kernels.mark, cupy.zeros((3, 2), order="C"))
expect_error(kernels.CudaError, kernels.mark, table, block=2048)

print("launchers: ok")
