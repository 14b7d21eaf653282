"""Compiles a kernel with NVRTC and launches it.

bindgen --with nvrtc -o cuda && PYTHONPATH=cuda/python python3 main.py
"""

import array
import ctypes

from cuda_ctypes import driver_api as driver
from cuda_ctypes import nvrtc_api as nvrtc

SOURCE = (
    'extern "C" __global__ void squares(int *out) { out[threadIdx.x] = SCALE * threadIdx.x * threadIdx.x; }'
)

driver.init()
device = driver.device_get(0)
driver.ctx_set_current(driver.device_primary_ctx_retain(device))
major = driver.device_get_attribute(driver.DeviceAttribute.COMPUTE_CAPABILITY_MAJOR, device)
minor = driver.device_get_attribute(driver.DeviceAttribute.COMPUTE_CAPABILITY_MINOR, device)

program = nvrtc.create_program(SOURCE, "squares.cu")
nvrtc.compile_program(program, [f"-arch=sm_{major}{minor}", "-DSCALE=3"])
kernel = driver.module_get_function(driver.module_load_data(nvrtc.get_cubin(program)), "squares")
nvrtc.destroy_program(program)

result = array.array("i", [0] * 64)
memory = driver.mem_alloc(4 * len(result))
driver.launch_kernel(kernel, 1, 1, 1, len(result), 1, 1, 0, None, [ctypes.c_uint64(memory)])
driver.memcpy_d_to_h(result, memory, 4 * len(result))
driver.mem_free(memory)

assert list(result) == [3 * i * i for i in range(len(result))]
print("NVRTC launch: ok")
