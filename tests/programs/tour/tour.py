"""A tour of the checked layer on a real GPU. The tests also hold it to strict mypy."""

import array
import ctypes
import threading

from cuda_ctypes import driver_api as driver
from cuda_ctypes import errors
from cuda_ctypes import runtime_api as cuda

Kind = cuda.MemcpyKind
sample, back = array.array("i", range(1, 7)), array.array("i", [0] * 6)
stream = cuda.stream_create_with_flags(cuda.STREAM_NON_BLOCKING)

properties = cuda.get_device_properties(cuda.get_device())
assert properties.warpSize == 32 and cuda.mem_get_info()[1] == properties.totalGlobalMem
assert cuda.device_get_by_pci_bus_id(cuda.device_get_pci_bus_id(0)) == 0
assert driver.device_get_name(driver.device_get(0)) == properties.name.decode()

on_gpu, managed, pinned = (
    cuda.malloc(24),
    cuda.malloc_managed(24, cuda.MEM_ATTACH_GLOBAL),
    cuda.malloc_host(24),
)
for target, source in ((managed, sample), (on_gpu, managed), (pinned, on_gpu)):
    cuda.memcpy(target, source, 24, Kind.DEFAULT)
assert ctypes.string_at(pinned, 24) == sample.tobytes()
assert cuda.pointer_get_attributes(managed).type == cuda.MemoryType.MANAGED

rows, pitch = cuda.malloc_pitch(12, 2)
cuda.memcpy_2d(rows, pitch, sample, 12, 12, 2, Kind.HOST_TO_DEVICE)
cuda.memcpy_2d(back, 8, rows, pitch, 8, 2, Kind.DEVICE_TO_HOST)
assert list(back[:4]) == [1, 2, 4, 5]

start, stop, gate = cuda.event_create(), cuda.event_create(), threading.Event()
cuda.event_record(start, stream)
cuda.launch_host_func(stream, lambda _: gate.wait(), None)
cuda.event_record(stop, stream)
assert not cuda.event_is_ready(stop) and not cuda.stream_is_ready(stream)
gate.set()
cuda.event_synchronize(stop)
assert cuda.event_is_ready(stop) and cuda.event_elapsed_time(start, stop) > 0

graph = cuda.graph_create()
first = cuda.graph_add_memset_node(graph, [], cuda.MemsetParams(on_gpu, 0, 9, 4, 3, 1))
second = cuda.graph_add_memcpy_node_1d(graph, [first], back, on_gpu, 24, Kind.DEVICE_TO_HOST)
assert cuda.graph_get_root_nodes(graph) == [first] and cuda.graph_get_edges(graph)[:2] == ([first], [second])
cuda.graph_launch(cuda.graph_instantiate(graph), stream)
cuda.stream_synchronize(stream)
assert list(back) == [9, 9, 9, 4, 5, 6]

module = driver.module_load_data(
    b".version 7.0\n.target sm_75\n.address_size 64\n"
    b".visible .entry store_seven(.param .u64 p) { .reg .u64 a; ld.param.u64 a, [p]; st.u32 [a], 7; }\0"
)
driver.launch_kernel(
    driver.module_get_function(module, "store_seven"), 1, 1, 1, 1, 1, 1, 0, None, [ctypes.c_uint64(on_gpu)]
)
driver.memcpy_d_to_h(back, on_gpu, 4)
assert back[0] == 7

try:
    driver.module_get_function(module, "absent")
    raise AssertionError("a missing function")
except errors.CUDA_ERROR_NOT_FOUND as error:
    assert error.function == "cuModuleGetFunction"
try:
    cuda.set_device(99)
    raise AssertionError("a missing device")
except errors.cudaErrorInvalidDevice as error:
    assert str(error).startswith("cudaSetDevice: invalid device")

print("Python tour: ok")
