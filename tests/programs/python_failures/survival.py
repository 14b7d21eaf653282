"""With --survive-failures, each failure raises once, and CUDA goes on working for CuPy and PyTorch too."""

import cupy
import surviving_kernels as kernels
import torch

BAD_SAMPLE = "samples.adb:12: block: [1,0,0], thread: [1,0,0]: Samples.Bad_Sample: -7"


def launch(values, **options):
    items = cupy.array(values, dtype=cupy.int32)
    kernels.sum_up_to_each(items, grid=2, block=2, **options)
    return items


def failure_of(call):
    try:
        call()
    except kernels.KernelError as error:
        return str(error)
    return None


kept = torch.arange(4, device="cuda")

assert failure_of(lambda: launch([1, 2, 3, -7])) == BAD_SAMPLE
assert launch([1, 2, 3, 20]).tolist() == [1, 3, 6, 210]

under_way = launch([1, 2, 3, -7], wait=False)
assert failure_of(kernels.synchronize) == BAD_SAMPLE
assert failure_of(kernels.synchronize) is None

too_deep = failure_of(lambda: launch([1, 2, 3, 60_000]))
assert "samples.adb:5: block: [1,0,0], thread: [1,0,0]: Storage_Error" in too_deep, too_deep

assert (kept * 2).tolist() == [0, 2, 4, 6]
print("survival: ok")
