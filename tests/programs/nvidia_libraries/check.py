"""A real call sequence of each of NVIDIA's libraries, through the idiomatic layer.

With the argument "host", only what needs no GPU. main.adb does the same in Ada.
"""

import array
import contextlib
import ctypes
import math
import os
import sys
from pathlib import Path

from cuda_ctypes import cublas_api as cublas
from cuda_ctypes import cufft_api as cufft
from cuda_ctypes import curand_api as curand
from cuda_ctypes import cusolver_api as cusolver
from cuda_ctypes import cusparse_api as cusparse
from cuda_ctypes import driver_api as driver
from cuda_ctypes import errors
from cuda_ctypes import nccl_api as nccl
from cuda_ctypes import nvjitlink_api as nvjitlink
from cuda_ctypes import nvml_api as nvml
from cuda_ctypes import nvtx_api as nvtx
from cuda_ctypes import runtime_api as runtime

HEADING = b".version 7.8\n.target sm_75\n.address_size 64\n"
CALLER = b"""
.extern .func (.param .b32 result) answer ();
.visible .entry store (.param .u64 place) {
  .reg .b32 %value; .reg .b64 %place; .param .b32 result;
  call (result), answer, (); ld.param.b32 %value, [result];
  ld.param.u64 %place, [place]; st.u32 [%place], %value; ret;
}"""
CALLEE = b".visible .func (.param .b32 result) answer () { st.param.b32 [result], 42; ret; }"


class OnDevice:
    """A copy of some numbers. `typecode` is that of the module `array`."""

    def __init__(self, typecode, values):
        self._on_host = array.array(typecode, values)
        self._size = len(self._on_host) * self._on_host.itemsize
        self.address = runtime.malloc(self._size)
        runtime.memcpy(self.address, self._on_host, self._size, runtime.MemcpyKind.HOST_TO_DEVICE)

    def values(self):
        runtime.device_synchronize()
        runtime.memcpy(self._on_host, self.address, self._size, runtime.MemcpyKind.DEVICE_TO_HOST)
        return list(self._on_host)


def are_close(values, expected):
    return all(math.isclose(*pair, abs_tol=1e-12) for pair in zip(values, expected, strict=True))


def address_of(handle):
    return ctypes.cast(handle, ctypes.c_void_p).value or 0


@contextlib.contextmanager
def raising(error):
    try:
        yield
    except error:
        return
    raise AssertionError(f"no {error.__name__}")


def check_complex_numbers():
    product = cublas.cmul(cublas.make_double_complex(1, 2), cublas.make_double_complex(3, 4))
    assert (cublas.creal(product), cublas.cimag(product)) == (-5, 10)
    assert cublas.cabsf(cublas.make_float_complex(3, 4)) == 5


def check_cufft(stream):
    signal = OnDevice("d", [1, 2, 3, 4])
    spectrum = OnDevice("d", [0] * 6)
    plan = cufft.plan1_d(4, cufft.Type.D2Z, batch=1)
    cufft.set_stream(plan, stream)
    cufft.exec_d2z(plan, signal.address, spectrum.address)
    assert are_close(spectrum.values(), [10, 0, -2, 2, -2, 0])
    cufft.destroy(plan)


def check_curand(stream):
    numbers = OnDevice("I", [1] * 4)
    sobol = curand.create_generator(curand.RngType.QUASI_SOBOL32)
    curand.set_stream(sobol, stream)
    curand.generate(sobol, numbers.address, 4)
    assert [number / 2**32 for number in numbers.values()] == [0, 0.5, 0.75, 0.25]
    curand.destroy_generator(sobol)


def check_cusparse(stream):
    """y = 2 A x + 10 y, where A has the rows (1 0 2) and (0 3 0)."""
    doubles = runtime.DataType.R_64_F
    index = cusparse.IndexType.INDEX_32_I
    parts = [OnDevice("i", [0, 2, 3]), OnDevice("i", [0, 2, 1]), OnDevice("d", [1, 2, 3])]
    addresses = [part.address for part in parts]
    a = cusparse.create_csr(2, 3, 3, *addresses, index, index, cusparse.IndexBase.ZERO, doubles)
    x = cusparse.create_dn_vec(3, OnDevice("d", [4, 5, 6]).address, doubles)
    y_data = OnDevice("d", [1, 2])
    y = cusparse.create_dn_vec(2, y_data.address, doubles)

    handle = cusparse.create()
    cusparse.set_stream(handle, stream)
    assert address_of(cusparse.get_stream(handle)) == address_of(stream)
    assert cusparse.sp_mat_get_size(a) == (2, 3, 3)
    alpha, beta = ctypes.c_double(2), ctypes.c_double(10)
    product = [
        handle,
        cusparse.Operation.NON_TRANSPOSE,
        alpha,
        a,
        x,
        beta,
        y,
        doubles,
        cusparse.SpMVAlg.SPMV_ALG_DEFAULT,
    ]
    cusparse.sp_mv(*product, runtime.malloc(cusparse.sp_mv_buffer_size(*product)))
    assert y_data.values() == [42, 50]
    cusparse.destroy_sp_mat(a)
    cusparse.destroy(handle)


def check_cusolver(stream):
    """Solves A x = b, where A has the rows (1 2) and (4 3). So the rows must change places."""
    a = OnDevice("d", [1, 4, 2, 3])
    b = OnDevice("d", [19, 41])
    pivots = OnDevice("i", [0, 0])
    info = OnDevice("i", [-1])
    handle = cusolver.dn_create()
    cusolver.dn_set_stream(handle, stream)
    work = OnDevice("d", [0] * cusolver.dn_dgetrf_buffer_size(handle, 2, 2, a.address, 2))
    cusolver.dn_dgetrf(handle, 2, 2, a.address, 2, work.address, pivots.address, info.address)
    as_it_is = cublas.Operation.OP_N
    cusolver.dn_dgetrs(handle, as_it_is, 2, 1, a.address, 2, pivots.address, b.address, 2, info.address)
    assert (info.values(), pivots.values()) == ([0], [2, 2])
    assert are_close(b.values(), [5, 7])
    cusolver.dn_destroy(handle)


def check_nccl(stream):
    os.environ["NCCL_SOCKET_IFNAME"] = "lo"  # The one rank needs no network.
    for_other_ranks = bytes(nccl.get_unique_id())
    unique_id = nccl.UniqueId.from_buffer_copy(for_other_ranks)
    check_all_reduce(nccl.comm_init_rank(1, unique_id, 0), stream)
    check_all_reduce(nccl.comm_init_rank_config(1, nccl.get_unique_id(), 0, nccl.CONFIG_INITIALIZER), stream)
    [of_first_device] = nccl.comm_init_all([0])
    check_all_reduce(of_first_device, stream)


def check_all_reduce(comm, stream):
    assert (nccl.comm_count(comm), nccl.comm_user_rank(comm)) == (1, 0)
    floats = nccl.DataType.FLOAT32
    sent = OnDevice("f", [1, 2, 3])
    received = OnDevice("f", [0, 0, 0])
    nccl.all_reduce(sent.address, received.address, 3, floats, nccl.RedOp.SUM, comm, stream)
    assert received.values() == [1, 2, 3]

    on_host = nccl.ScalarResidence.HOST_IMMEDIATE
    scaled = nccl.red_op_create_pre_mul_sum(ctypes.c_float(2.5), floats, on_host, comm)
    nccl.all_reduce(sent.address, received.address, 3, floats, scaled, comm, stream)
    assert received.values() == [2.5, 5, 7.5]
    nccl.red_op_destroy(scaled, comm)

    with raising(errors.ncclInvalidArgument):
        nccl.broadcast(sent.address, received.address, 3, floats, root=5, comm=comm, stream=stream)
    nccl.comm_destroy(comm)


def linker_with(architecture, *bodies):
    linker = nvjitlink.create([f"-arch=sm_{architecture}"])
    for number, body in enumerate(bodies):
        ptx = HEADING + body + b"\0"
        nvjitlink.add_data(linker, nvjitlink.InputType.PTX, ptx, len(ptx), f"part{number}")
    return linker


def linked_cubin(architecture):
    linker = linker_with(architecture, CALLER, CALLEE)
    nvjitlink.complete(linker)
    cubin = bytearray(nvjitlink.get_linked_cubin_size(linker))
    nvjitlink.get_linked_cubin(linker, cubin)
    nvjitlink.destroy(linker)
    return cubin


def check_link_error():
    linker = linker_with(75, CALLER)
    with raising(errors.NVJITLINK_ERROR_INTERNAL):
        nvjitlink.complete(linker)
    assert "'answer'" in nvjitlink.get_error_log(linker)
    nvjitlink.destroy(linker)


def check_linked_kernel():
    properties = runtime.get_device_properties(0)
    result = OnDevice("i", [0])
    module = driver.module_load_data(linked_cubin(10 * properties.major + properties.minor))
    kernel = driver.module_get_function(module, "store")
    driver.launch_kernel(kernel, 1, 1, 1, 1, 1, 1, 0, None, [ctypes.c_uint64(result.address)])
    assert result.values() == [42]
    driver.module_unload(module)


def check_nvml():
    """NVML must tell of the device what the runtime does."""
    properties = runtime.get_device_properties(0)
    nvml.init()
    device = nvml.device_get_handle_by_pci_bus_id(runtime.device_get_pci_bus_id(0))
    assert address_of(nvml.device_get_handle_by_uuid(nvml.device_get_uuid(device))) == address_of(device)
    assert nvml.device_get_name(device) == properties.name.decode()
    assert nvml.device_get_cuda_compute_capability(device) == (properties.major, properties.minor)

    memory = nvml.MemoryV2(version=nvml.MEMORY_V2)
    nvml.device_get_memory_info_v2(device, memory)
    assert memory.total == nvml.device_get_memory_info(device).total >= properties.totalGlobalMem
    highest = nvml.device_get_max_clock_info(device, nvml.ClockType.MEM)
    assert max(nvml.device_get_supported_memory_clocks(device, 100)) == highest
    with raising(errors.NVML_ERROR_INVALID_ARGUMENT):
        nvml.device_get_handle_by_index(nvml.device_get_count())
    nvml.shutdown()


def check_nvtx(stream):
    """It needs libnvtx_tool.so, of nvtx_tool.c, where the loader finds it."""
    os.environ["NVTX_INJECTION64_PATH"] = "libnvtx_tool.so"
    coloured = nvtx.EventAttributes(version=nvtx.VERSION, size=nvtx.EVENT_ATTRIB_STRUCT_SIZE, color=7)
    assert [nvtx.range_push("outer"), nvtx.range_push_ex(coloured)] == [0, 1]
    nvtx.name_cuda_stream(stream, "work")
    assert [nvtx.range_pop(), nvtx.range_pop()] == [1, 0]
    told = Path("nvtx.log").read_text().splitlines()
    assert told == ["range outer", "range of colour 7", f"stream {address_of(stream)} is work"]


def main(has_gpu):
    stream = None
    check_complex_numbers()
    check_link_error()
    if has_gpu:
        stream = runtime.stream_create()
        for check in (check_cufft, check_curand, check_cusparse, check_cusolver, check_nccl):
            check(stream)
        check_linked_kernel()
        check_nvml()
    else:
        assert linked_cubin(75).startswith(b"\x7fELF")
    check_nvtx(stream)
    print("NVIDIA libraries: ok")


main(has_gpu=sys.argv[1:] != ["host"])
