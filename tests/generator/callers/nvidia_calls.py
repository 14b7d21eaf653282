"""What NVIDIA's libraries can do without a GPU."""

import array

from cuda_ctypes import cufft_api as cufft
from cuda_ctypes import curand_api as curand
from cuda_ctypes import errors
from cuda_ctypes import nvrtc_api as nvrtc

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
