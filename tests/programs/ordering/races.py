"""Launches while other streams are still busy with the arrays. Each case has wrong elements if it races."""

import contextlib
import ctypes
import os
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"

import cupy
import jax
import numpy
import ordered_kernels as kernels
import torch
from cuda.core import Device
from numba import cuda as numba_cuda
from torch.cuda.green_contexts import GreenContext

LENGTH = 32
ONE_WARP = {"grid": 1, "block": LENGTH}
BUSY_MILLISECONDS = 100
BUSY_CYCLES = 200_000_000
SEVENS = [7] * LENGTH
LEGACY_STREAM = 1
PER_THREAD_STREAM = 2
driver = ctypes.CDLL("libcuda.so.1")
cases = []


def case(function):
    cases.append(function)
    return function


def new_stream():
    return cupy.cuda.Stream(non_blocking=True)


def settle():
    cupy.cuda.Device().synchronize()


def zeros(length=LENGTH):
    array = cupy.zeros(length, dtype=cupy.int32)
    cupy.cuda.get_current_stream().synchronize()
    return array


def keep_busy(handle, milliseconds=BUSY_MILLISECONDS):
    kernels.spin(milliseconds, grid=1, block=1, stream=handle)


def fill_late(address, handle):
    """The array becomes sevens, but not for a while."""
    keep_busy(handle)
    status = driver.cuMemsetD32Async(
        ctypes.c_uint64(address), 7, ctypes.c_size_t(LENGTH), ctypes.c_void_p(handle)
    )
    assert status == 0


def expect_sevens(array):
    settle()
    assert array.tolist() == SEVENS, array.tolist()


class OnStream:
    """An array whose interface names a stream of its own."""

    def __init__(self, array, handle):
        self.array = array
        self.__cuda_array_interface__ = array.__cuda_array_interface__ | {"stream": handle}


class OnlyDLPack:
    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = array.__dlpack_device__


class Subclass(torch.Tensor):
    pass


def late_array(stream):
    array = zeros()
    fill_late(array.data.ptr, stream.ptr)
    return OnStream(array, stream.ptr)


def late_tensor(kind=lambda tensor: tensor):
    """It is filled on PyTorch's current stream."""
    tensor = torch.zeros(LENGTH, dtype=torch.int32, device="cuda")
    settle()
    fill_late(tensor.data_ptr(), torch.cuda.current_stream().cuda_stream)
    return kind(tensor)


@jax.jit
def slow_sevens(matrix):
    for _ in range(40):
        matrix = jax.numpy.tanh(matrix @ matrix)
    return (matrix[0, :LENGTH] * 7).round().astype("int32")


def late_jax_array():
    """Its memory has not held sevens lately."""
    matrix = jax.numpy.ones((4096, 4096))
    earlier_results.append(slow_sevens(matrix).block_until_ready())
    earlier_results.append(slow_sevens(matrix))
    return earlier_results[-1]


earlier_results = []


@case
def each_kind_of_explicit_stream():
    Device().set_current()
    core_stream = Device().create_stream()
    streams = [new_stream(), torch.cuda.Stream(), core_stream, core_stream.handle, numba_cuda.stream()]
    for stream in [*streams, torch.Stream("cuda"), LEGACY_STREAM, PER_THREAD_STREAM]:
        source, result = zeros(), zeros()
        with new_stream() as producer:
            fill_late(source.data.ptr, producer.ptr)
            kernels.copy(source, result, stream=stream, **ONE_WARP)
        expect_sevens(result)


@case
def explicit_stream_after_each_default_stream():
    for producer in (cupy.cuda.Stream.null, cupy.cuda.Stream.ptds):
        source, result, stream = zeros(), zeros(), new_stream()
        with producer:
            fill_late(source.data.ptr, producer.ptr)
            kernels.copy(source, result, stream=stream, **ONE_WARP)
        expect_sevens(result)


@case
def second_array_on_another_stream():
    source, stream = zeros(), new_stream()
    result = late_array(stream)
    kernels.copy(source, result, **ONE_WARP)
    settle()
    assert result.array.tolist() == [0] * LENGTH


@case
def tensors_of_each_class():
    kinds = [
        lambda tensor: tensor.as_subclass(Subclass),
        lambda tensor: torch.nn.Parameter(tensor, requires_grad=False),
        OnlyDLPack,
    ]
    for kind in kinds:
        for stream in (None, new_stream(), PER_THREAD_STREAM):
            result = zeros()
            with torch.cuda.stream(torch.cuda.Stream()):
                kernels.copy(late_tensor(kind), result, stream=stream, **ONE_WARP)
            expect_sevens(result)


@case
def jax_array():
    for stream in (None, new_stream()):
        result = zeros()
        kernels.copy(late_jax_array(), result, stream=stream, **ONE_WARP)
        expect_sevens(result)


@case
def jax_array_that_is_dropped():
    result, stream = zeros(), new_stream()
    source = jax.numpy.full(LENGTH, 7, "int32").block_until_ready()
    keep_busy(stream.ptr)
    kernels.copy(source, result, stream=stream, **ONE_WARP)
    del source
    others = [jax.numpy.full(LENGTH, 9, "int32") for _ in range(50)]
    jax.block_until_ready(others)
    expect_sevens(result)


@case
def jax_array_that_is_donated_afterwards():
    add_one = jax.jit(lambda array: array + 1, donate_argnums=0)
    source, result = jax.numpy.full(LENGTH, 7, "int32"), zeros()
    kernels.copy(source, result, **ONE_WARP)
    expect_sevens(result)
    assert add_one(source).tolist() == [8] * LENGTH


@case
def numba_arrays():
    for producer in (numba_cuda.stream(), 0):
        source = numba_cuda.to_device(numpy.zeros(LENGTH, "int32"), stream=producer)
        result, stream = zeros(), new_stream()
        settle()
        fill_late(source.__cuda_array_interface__["data"][0], int(producer))
        kernels.copy(source, OnStream(result, None), stream=stream, **ONE_WARP)
        expect_sevens(result)


@case
def addresses_in_a_record():
    stream = new_stream()
    result = zeros()
    kernels.copy_raw((late_array(stream), result, LENGTH), **ONE_WARP)
    expect_sevens(result)
    result = zeros()
    kernels.copy_ends({"from": late_array(stream), "into": result}, LENGTH, **ONE_WARP)
    expect_sevens(result)


@case
def access_values_in_an_array_of_records():
    first, second = zeros(), zeros()
    streams = [new_stream(), new_stream()]
    kernels.copy_jobs([(late_array(streams[0]), first, 0), (late_array(streams[1]), second, 0)], **ONE_WARP)
    expect_sevens(first)
    expect_sevens(second)


@case
def the_library_reads_the_result():
    source, result, stream = zeros() + 7, zeros(), new_stream()
    settle()
    keep_busy(stream.ptr)
    kernels.copy(source, result, stream=stream, **ONE_WARP)
    assert result.tolist() == SEVENS


@case
def the_library_uses_the_memory_again():
    result, stream = zeros(), new_stream()
    source = torch.full((LENGTH,), 7, dtype=torch.int32, device="cuda")
    address = source.data_ptr()
    settle()
    keep_busy(stream.ptr)
    kernels.copy(source, result, stream=stream, **ONE_WARP)
    del source
    assert torch.full((LENGTH,), 9, dtype=torch.int32, device="cuda").data_ptr() == address
    expect_sevens(result)


@case
def threads_with_their_own_streams():
    def work(number):
        stream = new_stream()
        with new_stream():
            for length in range(1, 200):
                source = cupy.full(length, number, dtype=cupy.int32)
                result = cupy.zeros_like(source)
                kernels.copy_job((source, result, length), grid=1, block=256, stream=stream)
                kernels.copy(result, source, grid=1, block=256)
                assert source.tolist() == [number + length] * length

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


@case
def a_launch_beside_a_thread_that_synchronizes():
    source, result, busy = zeros() + 7, zeros(), new_stream()
    with new_stream(), ThreadPoolExecutor(1) as pool:
        settle()
        keep_busy(busy.ptr, milliseconds=3000)
        waiting = pool.submit(kernels.synchronize)
        time.sleep(0.2)
        kernels.copy(source, result, **ONE_WARP)
        assert not busy.done, "the launch has waited for the other thread"
        waiting.result()
    expect_sevens(result)


@case
def default_stream_of_a_green_context():
    source, result = (torch.zeros(LENGTH, dtype=torch.int32, device="cuda") for _ in range(2))
    green = GreenContext.create(num_sms=16, device_id=0)
    green.set_context()
    try:
        for number, stream in enumerate((None, None, green.Stream(), torch.cuda.current_stream()), start=1):
            torch.cuda._sleep(BUSY_CYCLES)
            source.fill_(number)
            kernels.copy(source, result, stream=stream, **ONE_WARP)
            assert result.tolist() == [number] * LENGTH, (number, result.tolist())
    finally:
        green.pop_context()


@contextlib.contextmanager
def capturing(stream, graphs):
    stream.begin_capture(cupy.cuda.runtime.streamCaptureModeGlobal)
    try:
        yield
    finally:
        graphs.append(stream.end_capture())


@case
def graph_after_work_outside_the_capture():
    # CUDA bars the legacy stream while a blocking one is being captured.
    for stream in (new_stream(), cupy.cuda.Stream()):
        source, result, graphs, replaying = zeros(), zeros(), [], new_stream()
        fill_late(source.data.ptr, LEGACY_STREAM)
        with capturing(stream, graphs):
            kernels.copy(source, result, stream=stream, **ONE_WARP)
        graphs[0].launch(replaying)
        expect_sevens(result)


@case
def graph_of_a_jax_array():
    result, stream, graphs = zeros(), new_stream(), []
    source = late_jax_array()
    with capturing(stream, graphs):
        kernels.copy(source, result, stream=stream, **ONE_WARP)
    graphs[0].launch(stream)
    expect_sevens(result)


@case
def launches_join_the_capture_of_their_arrays():
    for kind in (lambda tensor: tensor, OnlyDLPack):
        source, first, second = zeros() + 7, zeros(), zeros()
        tensor = torch.zeros(LENGTH, dtype=torch.int32, device="cuda")
        graph, side = torch.cuda.CUDAGraph(), new_stream()
        with torch.cuda.graph(graph):
            kernels.copy(source, tensor, **ONE_WARP)
            kernels.copy(tensor, first, stream=side, **ONE_WARP)
            kernels.copy(kind(tensor), second, stream=torch.cuda.current_stream(), **ONE_WARP)
        assert tensor.tolist() == [0] * LENGTH
        graph.replay()
        expect_sevens(first)
        expect_sevens(second)


@case
def graph_of_new_shapes_outlives_many_others():
    items, others, stream, graphs = zeros(5000), zeros(5000), new_stream(), []
    with stream, capturing(stream, graphs):
        kernels.measure(None, items[:4001], grid=1, block=1)
        kernels.measure(items[:77], items[:4002], grid=1, block=1)
    kernels.remember(items[:4003], grid=1, block=1)
    for length in range(1, 4000):
        kernels.measure(None, others[:length], grid=1, block=1)
    assert others[:3999].tolist() == list(range(1, 4000))
    graphs[0].launch(stream)
    kernels.measure_remembered(items[:1], grid=1, block=1)
    settle()
    assert items[[4000, 4001, 0]].tolist() == [4001, 4002 + 77, 4003 + 1]


@case
def new_shapes_do_not_block_the_host():
    items, stream = zeros(6000), new_stream()
    filling = torch.cuda.get_device_properties(0).multi_processor_count * 2
    with stream:
        kernels.spin(500, grid=filling, block=1024, stream=stream)
        start = time.perf_counter()
        for length in range(5001, 5100):
            kernels.measure(None, items[:length], grid=1, block=1)
            kernels.measure(items[:1], items[: length + 100], grid=1, block=1)
        assert not stream.done, f"the launches took {time.perf_counter() - start} s"
    settle()
    assert items[5000:5099].tolist() == list(range(5001, 5100))


# CUDA waits for the GPU when it loads a module, which would hide a race.
keep_busy(0, milliseconds=0)
kernels.copy(zeros() + 7, zeros(), **ONE_WARP)
kernels.copy_raw((0, 0, 0), **ONE_WARP)
kernels.copy_ends((0, 0), 0, **ONE_WARP)
torch.full((LENGTH,), 9, dtype=torch.int32, device="cuda")
failures = 0
for each in cases:
    try:
        each()
    except Exception:
        failures += 1
        print(f"{each.__name__}: {traceback.format_exc()}")
    settle()
if not failures:
    print("races: ok")
