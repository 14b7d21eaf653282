"""By default a failure ends CUDA's context. The launchers say what has happened."""

import cupy
import fatal_kernels

BAD_SAMPLE = "samples.adb:12: block: [1,0,0], thread: [1,0,0]: Samples.Bad_Sample: -7"

items = cupy.array([1, 2, 3, -7], dtype=cupy.int32)
fatal_kernels.sum_up_to_each(items, grid=2, block=2)
try:
    fatal_kernels.synchronize()
except fatal_kernels.KernelError as error:
    # The driver's own error comes before it.
    assert str(error).endswith(BAD_SAMPLE), error
    print("fatal: ok")
