"""What NVIDIA's libraries can do without a GPU."""

import array

from cuda_ctypes import cufft_api as cufft
from cuda_ctypes import curand_api as curand
from cuda_ctypes import cusolver_api as cusolver
from cuda_ctypes import cusparse_api as cusparse
from cuda_ctypes import errors
from cuda_ctypes import nccl_api as nccl
from cuda_ctypes import nvjitlink_api as nvjitlink
from cuda_ctypes import nvrtc_api as nvrtc
from cuda_ctypes import nvtx_api as nvtx
from cuda_ctypes import runtime_api as runtime

program = nvrtc.create_program("__global__ void k(int *x) { *x = N; }", "k.cu")
try:
    nvrtc.compile_program(program)
except errors.NVRTC_ERROR_COMPILATION:
    assert 'k.cu(1): error: identifier "N" is undefined' in nvrtc.get_program_log(program)
else:
    raise AssertionError("the program has compiled without N")
nvrtc.compile_program(program, ["-DN=1234567"])
assert "1234567" in nvrtc.get_ptx(program)

# CUDA 13 comes with cuFFT 12.
assert cufft.get_version() // 1000 == 12

values = array.array("f", [0] * 8)
generator = curand.create_generator_host(curand.RngType.PSEUDO_DEFAULT)
curand.generate_uniform(generator, values, len(values))
assert all(0 < value <= 1 for value in values)

# Each of these loads what it needs from other wheels.
assert cusolver.get_property(runtime.LibraryPropertyType.MAJOR_VERSION) == cusolver.VER_MAJOR
assert cusparse.get_property(runtime.LibraryPropertyType.MAJOR_VERSION) == cusparse.VER_MAJOR
assert nccl.get_version() // 10000 == nccl.MAJOR
assert nvjitlink.version() == (13, 0)

# With no profiler, NVTX does nothing.
assert nvtx.range_push("unseen") == nvtx.NO_PUSH_POP_TRACKING == -2
