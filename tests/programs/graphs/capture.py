"""Captures launches into graphs with CuPy and with PyTorch. Each module's first launch is in a capture."""

import captured_kernels as kernels
import captured_surviving_kernels as surviving_kernels
import cupy
import torch

ONE_WARP = {"grid": 1, "block": 32}


def launch_each_kind(module, total, extra):
    module.add(total, extra, grid=1, block=1024)
    module.add(total, None, **ONE_WARP)
    module.add_if_same(total, total, **ONE_WARP)


def after_two_replays(length):
    add_with_extra = 100 + length + 10
    add_without_extra = 100 + length
    add_if_same = 1
    each_replay = add_with_extra + add_without_extra + add_if_same
    return [1 + 2 * each_replay] * length


def capture_with_cupy(module, length):
    with cupy.cuda.Stream() as stream:
        total = cupy.full(length, 1, dtype=cupy.int32)
        extra = cupy.full(length, 10, dtype=cupy.int32)
        stream.begin_capture(cupy.cuda.runtime.streamCaptureModeGlobal)
        launch_each_kind(module, total, extra)
        graph = stream.end_capture()
        assert total.tolist() == [1] * length
        graph.launch()
        graph.launch()
        assert total.tolist() == after_two_replays(length)


def capture_with_torch(module, length):
    total = torch.full((length,), 1, dtype=torch.int32, device="cuda")
    extra = torch.full((length,), 10, dtype=torch.int32, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        launch_each_kind(module, total, extra)
    assert total.tolist() == [1] * length
    graph.replay()
    graph.replay()
    assert total.tolist() == after_two_replays(length)


def replay_a_failure():
    items = torch.tensor([3, -1], dtype=torch.int32, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        surviving_kernels.sum_up_to_each(items, grid=1, block=2)
    for _ in range(2):
        graph.replay()
        try:
            surviving_kernels.synchronize()
        except surviving_kernels.KernelError:
            continue
        raise AssertionError("nobody heard of a replay's failure")


def launch_with_two_dimensions():
    table = cupy.zeros((2, 3), dtype=cupy.int32)
    kernels.number(table, grid=1, block=1)
    assert table.tolist() == [[0, 1, 2], [10, 11, 12]]
    kernels.number(table[:0], grid=1, block=1)


def launch_with_large_shared_memory():
    large = cupy.arange(16 * 1024, dtype=cupy.int32)
    kernels.reverse_in_shared(large, shared=large.nbytes, **ONE_WARP)
    assert large.tolist() == list(reversed(range(large.size)))


capture_with_cupy(kernels, length=3)
capture_with_torch(kernels, length=4)
capture_with_torch(surviving_kernels, length=5)
capture_with_cupy(surviving_kernels, length=6)
replay_a_failure()
launch_with_two_dimensions()
launch_with_large_shared_memory()
print("graphs: ok")
