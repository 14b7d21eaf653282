"""With --survive-failures, each failure raises once, and CUDA goes on working for CuPy and PyTorch too."""

from concurrent.futures import ThreadPoolExecutor

import cupy
import surviving_kernels as kernels
import torch

ROUNDS = 200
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


def failures_in_rounds(last_value, wait):
    def launch_and_wait():
        items = launch([1, 2, 3, last_value], wait=wait)
        if not wait:
            kernels.synchronize()
        return items

    with cupy.cuda.Stream():
        outcomes = [failure_of(launch_and_wait) for _ in range(ROUNDS)]
    return ROUNDS - outcomes.count(None)


with ThreadPoolExecutor(2) as pool:
    # A launcher that waits raises only in the thread whose kernel has failed.
    bad_thread = pool.submit(failures_in_rounds, last_value=-7, wait=True)
    good_thread = pool.submit(failures_in_rounds, last_value=4, wait=True)
    assert bad_thread.result() == ROUNDS
    assert good_thread.result() == 0

    # Every thread that has queued a kernel may hear of a failure, so the good one's count varies.
    bad_thread = pool.submit(failures_in_rounds, last_value=-7, wait=False)
    good_thread = pool.submit(failures_in_rounds, last_value=4, wait=False)
    assert bad_thread.result() == ROUNDS, bad_thread.result()
    good_thread.result()

too_deep = failure_of(lambda: launch([1, 2, 3, 60_000]))
assert too_deep == "samples.adb:5: block: [1,0,0], thread: [1,0,0]: Storage_Error: stack overflow", too_deep

assert (kept * 2).tolist() == [0, 2, 4, 6]
print("survival: ok")
