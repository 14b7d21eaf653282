"""Launches the kernels of this folder from Python, and gives them wrong arguments."""

import ctypes

import cupy
import kernels
import torch

ONE = {"grid": 1, "block": 1}

kernels.set_offset(ctypes.c_int(1000))
counts = cupy.zeros(3, dtype=cupy.int32)
kernels.number(counts, 2, True, **ONE)
assert counts.tolist() == [1098, 1096, 1094]
kernels.number(counts[:0], 2, True, **ONE)

quads = torch.arange(8, dtype=torch.float32, device="cuda").reshape(2, 4)
kernels.swap(quads, grid=1, block=2, stream=torch.cuda.current_stream())
assert quads.tolist() == [[3, 2, 1, 0], [7, 6, 5, 4]]

table = cupy.zeros((3, 2), order="F")
kernels.mark(table, **ONE)
assert table.tolist() == [[0, 0], [0, 0], [1, 0]]

ramp = cupy.zeros(4)
kernels.ramp(ramp, (-2, 0.5), 3, grid=1, block=32)
assert ramp.tolist() == [-2, -1.5, -1, 0]

for error, launch in (
    (TypeError, lambda: kernels.number(ramp, 2, True, **ONE)),
    (TypeError, lambda: kernels.swap(quads.cpu(), **ONE)),
    (ValueError, lambda: kernels.swap(quads.T, **ONE)),
    (ValueError, lambda: kernels.mark(cupy.zeros((3, 2)), **ONE)),
    (kernels.CudaError, lambda: kernels.mark(table, grid=1, block=2048)),
):
    try:
        launch()
    except error:
        continue
    raise AssertionError(f"no {error.__name__}")

print("launchers: ok")
