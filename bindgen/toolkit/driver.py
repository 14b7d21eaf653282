"""What NVIDIA's installed driver says of itself and of the GPUs."""

import ctypes
import os
import platform
from functools import cache
from pathlib import Path

from bindgen.toolkit.versions import CudaVersion

_LIBRARY = "libcuda.so.1"
# From cuda.h.
_SUCCESS = 0
_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75
_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76


def _library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(_LIBRARY)
    except OSError:
        return None


def version() -> CudaVersion | None:
    """The newest CUDA release that the driver is made for. None with no driver, or only a stub."""
    driver = _library()
    if driver is None:
        return None
    number = ctypes.c_int()
    status = driver.cuDriverGetVersion(ctypes.byref(number))
    if status != _SUCCESS or number.value == 0:
        return None
    return CudaVersion.from_number(number.value)


@cache
def local_architectures() -> list[int]:
    """Such as 90 for sm_90. Empty with no driver or no GPU."""
    driver = _library()
    if driver is None or driver.cuInit(0) != _SUCCESS:
        return []
    count = ctypes.c_int()
    if driver.cuDeviceGetCount(ctypes.byref(count)) != _SUCCESS:
        return []
    architectures = set()
    for device in range(count.value):
        major = _attribute(driver, _ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device)
        minor = _attribute(driver, _ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device)
        architectures.add(10 * major + minor)
    return sorted(architectures)


def _attribute(driver: ctypes.CDLL, attribute: int, device: int) -> int:
    answer = ctypes.c_int()
    driver.cuDeviceGetAttribute(ctypes.byref(answer), attribute, device)
    return answer.value


def usual_places() -> list[Path]:
    """One of these changes when a driver is installed, replaced or removed, or starts with other GPUs."""
    named = [folder for folder in os.environ.get("LD_LIBRARY_PATH", "").split(":") if folder]
    usual = [f"/usr/lib/{platform.machine()}-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/lib/wsl/lib"]
    libraries = [Path(folder, _LIBRARY) for folder in named + usual]
    return [Path("/etc/ld.so.cache"), Path("/dev/nvidiactl"), *libraries]
