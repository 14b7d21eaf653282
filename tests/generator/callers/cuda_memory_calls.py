"""The calls that tests/programs/checked_memory/sizes.py cannot make on its GPU, or with its release of CUDA."""

import ctypes

import numpy
from cuda_ctypes import driver_api as driver
from cuda_ctypes import runtime_api as runtime
from demands import SOMEWHERE, OnGpu, is_refused, reads, writes

VERSION = driver.VERSION
ANY_WAY = runtime.MemcpyKind.DEFAULT
DESCRIPTOR, FABRIC = 1, 8

reads(9, lambda a: runtime.memcpy_to_symbol(SOMEWHERE, a, 9, 100, ANY_WAY))
writes(9, lambda a: runtime.memcpy_from_symbol_async(a, SOMEWHERE, 9, 100, ANY_WAY))
reads(9, lambda a: runtime.graph_add_memcpy_node_to_symbol(None, [], SOMEWHERE, a, 9, 100, ANY_WAY))
writes(9, lambda a: runtime.graph_memcpy_node_set_params_from_symbol(None, a, SOMEWHERE, 9, 100, ANY_WAY))
runtime.memcpy_2d(bytearray(), 16, b"", 16, 0, 3, ANY_WAY)
runtime.memcpy_2d(bytearray(), 16, b"", 16, 12, 0, ANY_WAY)

reads(99, lambda a: runtime.stream_attach_mem_async(None, a, 99, 1))
reads(99, lambda a: driver.stream_attach_mem_async(None, a, 99, 1))
by_columns = numpy.zeros((3, 5), order="F")
runtime.host_register(by_columns, by_columns.nbytes)
assert is_refused("on a GPU", runtime.host_register, OnGpu(), 8)
runtime.launch_host_func(None, lambda _: None, b"only handed back")

tokens = driver.PointerAttribute.P2P_TOKENS
writes(16, lambda a: driver.pointer_get_attribute(a, tokens, SOMEWHERE))
reads(4, lambda a: driver.pointer_set_attribute(a, driver.PointerAttribute.SYNC_MEMOPS, SOMEWHERE))
reads(8, lambda a: runtime.device_set_graph_mem_attribute(0, 1, a))
threshold = runtime.MemPoolAttr.RELEASE_THRESHOLD
runtime.mem_pool_set_attribute(None, threshold, numpy.uint64(0))
assert is_refused("float64", runtime.mem_pool_set_attribute, None, threshold, ctypes.c_double(1e9))
assert is_refused("no address", runtime.mem_pool_set_attribute, None, threshold, 0)
assert is_refused("no address", runtime.mem_pool_set_attribute, None, threshold, 1)
assert is_refused("no address", runtime.mem_pool_set_attribute, None, threshold, 1 << 40)
assert is_refused("must be an integer", runtime.event_destroy, numpy.zeros(4, "u1"))
assert is_refused("or a tuple of its fields", runtime.malloc_3d, 5)
by_reference = [ctypes.byref(ctypes.c_int())]
assert is_refused("args[0] must be", runtime.launch_kernel, SOMEWHERE, (1, 1, 1), (1, 1, 1), by_reference, 0)

writes(4, lambda a: driver.mem_export_to_shareable_handle(a, 1, DESCRIPTOR))
writes(4, lambda a: driver.mem_get_handle_for_address_range(a, SOMEWHERE, 4096, DESCRIPTOR))
for descriptor in (5, ctypes.c_int(5), numpy.int64(5)):
    driver.mem_import_from_shareable_handle(descriptor, DESCRIPTOR)
for importing in (
    driver.mem_pool_import_from_shareable_handle,
    runtime.mem_pool_import_from_shareable_handle,
):
    assert is_refused("takes a number", importing, numpy.array([5], "i4"), DESCRIPTOR)

reads(9, lambda a: driver.param_setv(None, 0, a, 9))
reads(9, lambda a: driver.link_add_data(None, driver.JitInputType.CUBIN, a, 9, "part"))
reads(9, lambda a: driver.link_add_data(None, driver.JitInputType.PTX, a, 10, "with its NUL"))
assert is_refused("on a GPU", driver.module_load_data, OnGpu())
INFO_LOG, INFO_LOG_SIZE, ERROR_LOG, ERROR_LOG_SIZE = 3, 4, 5, 6
logs = [ERROR_LOG_SIZE, INFO_LOG, INFO_LOG_SIZE, ERROR_LOG]
writes(9, lambda a: driver.link_create(logs, [5000, a, 9, bytearray(5000)]))
writes(5000, lambda a: driver.module_load_data_ex(b"image", logs, [5000, bytearray(9), 9, a]))
writes(9, lambda a: driver.link_create([INFO_LOG, INFO_LOG_SIZE], [a, ctypes.c_uint(9)]))
writes(9, lambda a: driver.link_create([INFO_LOG, INFO_LOG_SIZE], [a, numpy.int64(9)]))
assert is_refused("takes a number", driver.link_create, [INFO_LOG_SIZE], [ctypes.byref(ctypes.c_uint(9))])


def copy_box(source, destination, start=(0, 0, 0), by=runtime.memcpy_3d):
    """Two slices of three rows of five bytes. Rows are 8 bytes apart, and slices 32."""
    copy = runtime.Memcpy3DParms(srcPos=start, extent=(5, 3, 2))
    copy.srcPtr = runtime.make_pitched_ptr(source, 8, 8, 4)
    copy.dstPtr = runtime.make_pitched_ptr(destination, 8, 8, 4)
    by(copy)


def set_in_generic_node(copy):
    node = runtime.GraphNodeParams(type=runtime.GraphNodeType.MEMCPY)
    node.memcpy.copyParams = copy
    runtime.graph_node_set_params(None, node)


writes(32 + 16 + 5, lambda a: runtime.memset_3d(runtime.make_pitched_ptr(a, 8, 8, 4), 0, (5, 3, 2)))
writes(53, lambda a: copy_box(SOMEWHERE, a))
reads(53 + 1 + 8 + 64, lambda a: copy_box(a, SOMEWHERE, start=(1, 1, 2)))

if VERSION < 12000:
    three_shorts = runtime.ChannelFormatDesc(16, 16, 16, 0)
    reads(40, lambda a: runtime.bind_texture(SOMEWHERE, a, three_shorts, 40))
    runtime.bind_texture(SOMEWHERE, bytes(40), three_shorts, 2**32 - 1)
    reads(158, lambda a: runtime.bind_texture_2d(SOMEWHERE, a, three_shorts, 5, 3, 64))
    writes(99, lambda a: runtime.graph_instantiate(None, a, 99))
else:
    writes(53, lambda a: copy_box(SOMEWHERE, a, by=set_in_generic_node))
    reads(53, lambda a: copy_box(a, SOMEWHERE, by=set_in_generic_node))
    writes(64, lambda a: runtime.mem_pool_export_to_shareable_handle(a, None, FABRIC))
    reads(64, lambda a: runtime.mem_pool_import_from_shareable_handle(a, FABRIC))
    reads(64, lambda a: driver.mem_import_from_shareable_handle(a, FABRIC))
    reads(1, lambda a: driver.coredump_set_attribute(driver.CoredumpSettings.LIGHTWEIGHT, a, 1))
    reads(9, lambda a: driver.coredump_set_attribute(driver.CoredumpSettings.FILE, a, 10))
    writes(1024, lambda a: driver.coredump_get_attribute(driver.CoredumpSettings.FILE, a, 99))
    reads(9, lambda a: runtime.memcpy_batch_async([SOMEWHERE] * 2, [b"abc", a], [3, 9], [], []))

    writes(9, lambda a: driver.library_load_data(b"image", [INFO_LOG, INFO_LOG_SIZE], [a, 9]))
    writes(9, lambda a: runtime.library_load_from_file("file", [ERROR_LOG, ERROR_LOG_SIZE], [a, 9]))

    def of_half_bytes(array):
        element = driver.TensorMapDataType.TYPE_16_U4_ALIGN8_B
        driver.tensor_map_encode_tiled(element, array, [32, 3], [48], [32, 1], [1, 1], 0, 0, 0, 0)

    reads(112, of_half_bytes)

if VERSION >= 13000:
    writes(99, lambda a: driver.mem_discard_batch_async([a], [99]))

if VERSION >= 13050:
    writes(9, lambda a: driver.memcpy_with_attributes_async(a, SOMEWHERE, 9, driver.MemcpyAttributes()))
    writes(64, lambda a: driver.logical_endpoint_export(a, 1, 1))
    three_locations = 3 * ctypes.sizeof(runtime.MemLocation)
    writes(three_locations, lambda a: runtime.mem_get_location_info(SOMEWHERE, 2049, 1024, 0, a))
    writes(8, lambda a: runtime.mem_pool_get_attribute(None, runtime.MemPoolAttr.MAX_POOL_SIZE, a))
    writes(4, lambda a: runtime.mem_pool_get_attribute(None, runtime.MemPoolAttr.LOCATION_TYPE, a))

print("all is demanded")
