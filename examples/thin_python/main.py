"""Launches a vector add in CUDA C through the ctypes mirror alone: python3 main.py [VECTOR_ADD.PTX]

With no PTX given, nvcc compiles the kernel of the Ada example.
"""

import ctypes
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE / "../../generated/cuda-13.0/python"))

from cuda_ctypes import runtime as cuda  # noqa: E402

COUNT = 100_000
Vector = ctypes.c_float * COUNT


def check(status: int) -> None:
    if status != cuda.cudaSuccess:
        name, text = cuda.cudaGetErrorName(status) or b"", cuda.cudaGetErrorString(status) or b""
        sys.exit(f"{name.decode()}: {text.decode()}")


def kernel_code() -> bytes:
    if len(sys.argv) > 1:
        return Path(sys.argv[1]).read_bytes()
    return subprocess.check_output(["nvcc", "-ptx", HERE / "../thin_ada/vector_add.cu", "-o", "/dev/stdout"])


a, b, total = Vector(*range(COUNT)), Vector(*range(0, 2 * COUNT, 2)), Vector()
on_gpu = [ctypes.c_void_p() for _ in range(3)]
for memory in on_gpu:
    check(cuda.cudaMalloc(ctypes.byref(memory), ctypes.sizeof(Vector)))
check(cuda.cudaMemcpy(on_gpu[0], a, ctypes.sizeof(a), cuda.cudaMemcpyHostToDevice))
check(cuda.cudaMemcpy(on_gpu[1], b, ctypes.sizeof(b), cuda.cudaMemcpyHostToDevice))

code, library, kernel = kernel_code(), cuda.cudaLibrary_t(), cuda.cudaKernel_t()
check(cuda.cudaLibraryLoadData(ctypes.byref(library), code, None, None, 0, None, None, 0))
check(cuda.cudaLibraryGetKernel(ctypes.byref(kernel), library, b"vector_add"))
count = ctypes.c_int(COUNT)
arguments = (ctypes.c_void_p * 4)(*map(ctypes.addressof, on_gpu), ctypes.addressof(count))
check(
    cuda.cudaLaunchKernel(
        kernel, cuda.dim3((COUNT + 255) // 256, 1, 1), cuda.dim3(256, 1, 1), arguments, 0, None
    )
)

check(cuda.cudaMemcpy(total, on_gpu[2], ctypes.sizeof(total), cuda.cudaMemcpyDeviceToHost))
for memory in on_gpu:
    check(cuda.cudaFree(memory))
if list(total) != [3.0 * i for i in range(COUNT)]:
    sys.exit("wrong sum")
print("thin Python: ok")
