"""The defaults, the null pointers and the failures of the idiomatic layer, against CUDA itself."""

import array
import ctypes
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import torch
from cuda_ctypes import cublas_api as cublas
from cuda_ctypes import driver_api as driver
from cuda_ctypes import errors, runtime
from cuda_ctypes import runtime_api as cuda

TOO_MANY_BYTES = 1 << 60
SM = driver.DevResourceType.SM
# It takes long enough for a query to find it running.
SPIN = b"""\
.version 7.0
.target sm_75
.address_size 64
.visible .entry spin() {
  .reg .u64 start, now;
  .reg .pred p;
  mov.u64 start, %globaltimer;
again:
  mov.u64 now, %globaltimer;
  sub.u64 now, now, start;
  setp.lt.u64 p, now, 200000000;
  @p bra again;
}
\0"""
READ_SHARED = f"""
import sys
sys.path[:0] = {sys.path!r}
from cuda_ctypes import runtime_api as cuda
shared = cuda.ipc_open_mem_handle(cuda.IpcMemHandle.from_buffer_copy(sys.stdin.buffer.read()))
back = bytearray(4)
cuda.memcpy(back, shared, 4, cuda.MemcpyKind.DEFAULT)
print(back.hex())
"""


def failure_of(function, *arguments):
    try:
        function(*arguments)
    except errors.Error as error:
        return error
    raise AssertionError(f"{function.__name__} has not failed")


def spin(stream):
    kernel = driver.module_get_function(driver.module_load_data(SPIN), "spin")
    driver.launch_kernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, [])


def managed_memory():
    stream = cuda.stream_create()
    memory = cuda.malloc_managed(64)
    cuda.stream_attach_mem_async(stream, memory)
    driver.stream_attach_mem_async(stream, driver.mem_alloc_managed(64))
    cuda.stream_synchronize(stream)


def memory_of_another_process():
    on_gpu = cuda.malloc(4)
    cuda.memcpy(on_gpu, b"\1\0\2\0", 4, cuda.MemcpyKind.DEFAULT)
    handle = bytes(cuda.ipc_get_mem_handle(on_gpu))
    reader = subprocess.run([sys.executable, "-c", READ_SHARED], input=handle, capture_output=True)
    assert reader.stdout == b"01000200\n", reader.stderr


def user_objects():
    for api in (cuda, driver):
        made = api.user_object_create(1, lambda _: None, 1)
        api.user_object_retain(made)
        api.user_object_release(made)
        api.user_object_release(made)


def green_contexts():
    device = driver.device_get(0)
    whole = driver.device_get_dev_resource(device, SM)
    count = driver.dev_sm_resource_split_by_count_query(whole, 0, 8)
    groups, remainder = driver.dev_sm_resource_split_by_count(None, whole, 0, 8)
    assert len(groups) == count > 1
    assert sum(each.sm.smCount for each in groups) + remainder.sm.smCount == whole.sm.smCount
    assert len(driver.dev_sm_resource_split_by_count(0, whole, 0, 8)[0]) == count
    [first] = driver.dev_sm_resource_split_by_count_no_remainder(1, whole, 0, 8)

    context = driver.green_ctx_create(driver.dev_resource_generate_desc([first]), device)
    driver.stream_destroy(driver.green_ctx_stream_create(context))
    driver.green_ctx_destroy(context)


def batches_on_the_default_stream():
    """They come after what the legacy stream has, and that stream waits for them."""
    on_gpu = cuda.malloc(8)
    on_host = cuda.malloc_host(8)
    for api, byte in ((cuda, 7), (driver, 9)):
        attributes = api.MemcpyAttributes(srcAccessOrder=api.MemcpySrcAccessOrder.STREAM)
        spin(None)
        cuda.memset_async(on_gpu, byte, 8)
        api.memcpy_batch_async([on_host], [on_gpu], [8], [attributes], [0])
        cuda.stream_synchronize(None)
        assert ctypes.string_at(on_host, 8) == bytes([byte]) * 8

        spin(cuda.STREAM_PER_THREAD)
        cuda.stream_synchronize(None)
        assert cuda.stream_is_ready(cuda.STREAM_PER_THREAD)

    managed = cuda.malloc_managed(4096)
    for api in (cuda, driver):
        location = api.MemLocation(type=api.MemLocationType.DEVICE)
        api.mem_prefetch_batch_async([managed], [4096], [location], [0])
        api.mem_discard_batch_async([managed], [4096])
    cuda.device_synchronize()


def tensor_map_of_rank_1():
    made = driver.tensor_map_encode_tiled(
        driver.TensorMapDataType.FLOAT32, cuda.malloc(1024), [256], [], [32], [1], 0, 0, 0, 0
    )
    assert any(bytes(made))


def logs():
    start = driver.logs_current()
    failure_of(driver.device_get, 1000)
    for api in (cuda, driver):
        iterator, everything = api.logs_dump_to_memory()
        assert iterator is None
        assert everything == api.logs_dump_to_memory_all()
        after, latest = api.logs_dump_to_memory(start)
        assert after != start and latest and everything.endswith(latest)
        with tempfile.TemporaryDirectory() as folder:
            api.logs_dump_to_file(None, Path(folder, "log"))
            assert latest in Path(folder, "log").read_text()


def why_an_update_has_failed():
    for api in (cuda, driver):
        one, two = api.graph_create(), api.graph_create()
        api.graph_add_empty_node(one, [])
        api.graph_add_empty_node(two, [api.graph_add_empty_node(two, [])])
        error = failure_of(api.graph_exec_update, api.graph_instantiate(one), two)
        assert error.result_info.result == api.GraphExecUpdateResult.ERROR_TOPOLOGY_CHANGED


def last_error():
    ones = torch.ones(4, device="cuda")
    failure_of(cuda.malloc, TOO_MANY_BYTES)
    assert cuda.peek_at_last_error() == 0
    assert (ones + 1).sum().item() == 8


def last_error_of_another_user():
    """A stream that is not ready has not failed, so the runtime still has the earlier error."""
    stream = cuda.stream_create()
    spin(stream)
    assert not cuda.stream_is_ready(stream)
    assert cuda.peek_at_last_error() == 0
    status = runtime.cudaSetDevice(1000)
    assert not cuda.stream_is_ready(stream)
    failure_of(cuda.stream_query, stream)
    failure_of(driver.device_get, 1000)
    assert cuda.peek_at_last_error() == cuda.get_last_error() == status != 0
    cuda.stream_synchronize(stream)


def last_error_after_a_library():
    handle = cublas.create()
    failure_of(cublas.set_vector, 1, 4, array.array("f", [1]), 1, 1, 1)
    assert cuda.peek_at_last_error() == 0
    cublas.destroy(handle)


def math_modes():
    handle = cublas.create()
    exact = cublas.Math.DISALLOW_REDUCED_PRECISION_REDUCTION
    cublas.set_math_mode(handle, cublas.Math.TF32_TENSOR_OP_MATH | exact)
    assert cublas.get_math_mode(handle) & exact
    assert cublas.get_math_mode(handle) & ~exact is cublas.Math.TF32_TENSOR_OP_MATH
    cublas.destroy(handle)


CHECKS = [
    managed_memory,
    memory_of_another_process,
    user_objects,
    green_contexts,
    batches_on_the_default_stream,
    tensor_map_of_rank_1,
    logs,
    why_an_update_has_failed,
    last_error,
    last_error_of_another_user,
    last_error_after_a_library,
    math_modes,
]


def main():
    cuda.free(None)  # It makes the context.
    has_failed = False
    for check in CHECKS:
        try:
            check()
        except Exception:
            traceback.print_exc()
            has_failed = True
    if has_failed:
        raise SystemExit(1)
    print("uses_python: ok")


main()
