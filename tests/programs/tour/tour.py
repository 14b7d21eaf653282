"""A tour of the idiomatic layer on a real GPU. The tests also hold it to strict mypy."""

import array
import ctypes
import threading

from cuda_ctypes import driver_api as driver
from cuda_ctypes import errors
from cuda_ctypes import runtime_api as cuda

STORE_SEVEN = b"""\
.version 7.0
.target sm_75
.address_size 64
.visible .entry store_seven(.param .u64 p) {
  .reg .u64 a;
  ld.param.u64 a, [p];
  st.u32 [a], 7;
}
\0"""

Kind = cuda.MemcpyKind
BYTES = 24
sample = array.array("i", [1, 2, 3, 4, 5, 6])
back = array.array("i", [0] * 6)
stream = cuda.stream_create_with_flags(cuda.STREAM_NON_BLOCKING)
on_gpu = cuda.malloc(BYTES)


def properties() -> None:
    found = cuda.get_device_properties(cuda.get_device())
    _, total_bytes = cuda.mem_get_info()
    assert found.warpSize == 32
    assert found.totalGlobalMem == total_bytes
    assert cuda.device_get_by_pci_bus_id(cuda.device_get_pci_bus_id(0)) == 0
    assert driver.device_get_name(driver.device_get(0)) == found.name.decode()


def memory() -> None:
    """It leaves the sample on the GPU."""
    managed = cuda.malloc_managed(BYTES, cuda.MEM_ATTACH_GLOBAL)
    pinned = cuda.malloc_host(BYTES)
    cuda.memcpy(managed, sample, BYTES, Kind.DEFAULT)
    cuda.memcpy(on_gpu, managed, BYTES, Kind.DEFAULT)
    cuda.memcpy(pinned, on_gpu, BYTES, Kind.DEFAULT)
    assert ctypes.string_at(pinned, BYTES) == sample.tobytes()
    assert cuda.pointer_get_attributes(managed).type == cuda.MemoryType.MANAGED


def pitched() -> None:
    """Two rows of three items go to the device, and the first two of each come back."""
    rows, pitch = cuda.malloc_pitch(width=12, height=2)
    cuda.memcpy_2d(rows, pitch, sample, spitch=12, width=12, height=2, kind=Kind.HOST_TO_DEVICE)
    cuda.memcpy_2d(back, 8, rows, spitch=pitch, width=8, height=2, kind=Kind.DEVICE_TO_HOST)
    assert list(back[:4]) == [1, 2, 4, 5]


def events_and_callback() -> None:
    start = cuda.event_create()
    stop = cuda.event_create()
    gate = threading.Event()
    cuda.event_record(start, stream)
    cuda.launch_host_func(stream, lambda _: gate.wait(), None)
    cuda.event_record(stop, stream)
    assert not cuda.event_is_ready(stop)
    assert not cuda.stream_is_ready(stream)

    gate.set()
    cuda.event_synchronize(stop)
    assert cuda.event_is_ready(stop)
    assert cuda.event_elapsed_time(start, stop) > 0


def graphs() -> None:
    graph = cuda.graph_create()
    three_nines = cuda.MemsetParams(dst=on_gpu, pitch=0, value=9, elementSize=4, width=3, height=1)
    first = cuda.graph_add_memset_node(graph, [], three_nines)
    second = cuda.graph_add_memcpy_node_1d(graph, [first], back, on_gpu, BYTES, Kind.DEVICE_TO_HOST)
    sources, targets, _ = cuda.graph_get_edges(graph)
    assert cuda.graph_get_root_nodes(graph) == [first]
    assert sources == [first]
    assert targets == [second]

    cuda.graph_launch(cuda.graph_instantiate(graph), stream)
    cuda.stream_synchronize(stream)
    assert list(back) == [9, 9, 9, 4, 5, 6]


def modules() -> None:
    module = driver.module_load_data(STORE_SEVEN)
    grid = block = (1, 1, 1)
    driver.launch_kernel(
        driver.module_get_function(module, "store_seven"),
        *grid,
        *block,
        shared_mem_bytes=0,
        stream=None,
        kernel_params=[ctypes.c_uint64(on_gpu)],
    )
    driver.memcpy_d_to_h(back, on_gpu, 4)
    assert back[0] == 7

    try:
        driver.module_get_function(module, "absent")
        raise AssertionError("a missing function")
    except errors.CUDA_ERROR_NOT_FOUND as error:
        assert error.function == "cuModuleGetFunction"


def missing_device() -> None:
    try:
        cuda.set_device(99)
        raise AssertionError("a missing device")
    except errors.cudaErrorInvalidDevice as error:
        assert str(error) == "cudaSetDevice: invalid device ordinal (cudaErrorInvalidDevice, 101)"


properties()
memory()
pitched()
events_and_callback()
graphs()
modules()
missing_device()
print("Python tour: ok")
