"""Makes calls that fail, on the recorder's library, and prints each exception."""

import ctypes
from contextlib import contextmanager
from types import SimpleNamespace

from cuda_ctypes import runtime
from cuda_ctypes import runtime_api as cuda

UNNAMED_STATUS = 4321

library_status = ctypes.c_int.in_dll(runtime._library.handle, "recorder_status")
two_floats_on_gpu = SimpleNamespace(
    __cuda_array_interface__={"shape": (2,), "typestr": "<f4", "data": (64, False)}
)


@contextmanager
def trying(status=runtime.cudaSuccess):
    library_status.value = status
    try:
        yield
    except Exception as error:
        print(f"{type(error).__module__}.{type(error).__name__} {error}")


with trying(runtime.cudaErrorMemoryAllocation):
    cuda.malloc(1)
with trying(UNNAMED_STATUS):
    cuda.device_synchronize()
with trying(runtime.cudaErrorNotReady):
    print(cuda.stream_is_ready(None))
with trying():
    cuda.malloc(-1)
with trying():
    cuda.memcpy(b"1234", two_floats_on_gpu, 4, cuda.MemcpyKind.DEFAULT)
with trying():
    cuda.memcpy(bytearray(9), two_floats_on_gpu, 9, cuda.MemcpyKind.DEFAULT)
with trying():
    cuda.stream_destroy(runtime.cudaEvent_t())
with trying():
    cuda.graph_add_dependencies(None, [1, 2], [3])
