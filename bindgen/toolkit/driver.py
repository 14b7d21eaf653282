"""What NVIDIA's installed driver says of itself and of the GPUs."""

import ctypes
import os
import platform
from functools import cache
from pathlib import Path

_LIBRARY = "libcuda.so.1"
_MAJOR, _MINOR = 75, 76  # CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_*


def _library() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(_LIBRARY)
    except OSError:
        return None


def version() -> tuple[int, int] | None:
    """The newest CUDA release that the driver is made for. None with no driver, or only a stub."""
    driver = _library()
    number = ctypes.c_int()
    if not driver or driver.cuDriverGetVersion(ctypes.byref(number)) or not number.value:
        return None
    return number.value // 1000, number.value % 1000 // 10


@cache
def local_architectures() -> list[int]:
    """Empty with no driver or no GPU."""
    driver = _library()
    count, major, minor, found = ctypes.c_int(), ctypes.c_int(), ctypes.c_int(), set()
    if not driver or driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)):
        return []
    for device in range(count.value):
        driver.cuDeviceGetAttribute(ctypes.byref(major), _MAJOR, device)
        driver.cuDeviceGetAttribute(ctypes.byref(minor), _MINOR, device)
        found.add(10 * major.value + minor.value)
    return sorted(found)


def usual_places() -> list[Path]:
    """One of these changes when a driver is installed, replaced or removed."""
    named = [folder for folder in os.environ.get("LD_LIBRARY_PATH", "").split(":") if folder]
    usual = [f"/usr/lib/{platform.machine()}-linux-gnu", "/usr/lib64", "/usr/lib", "/usr/lib/wsl/lib"]
    return [Path("/etc/ld.so.cache"), *(Path(folder, _LIBRARY) for folder in (*named, *usual))]
