"""NVIDIA's programs and libraries, from the toolkit or from its wheels, and the local GPUs."""

import ctypes
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from bindgen.errors import InputError
from bindgen.toolkit import layouts, wheels
from bindgen.toolkit.layouts import Toolkit

OLDEST_ARCHITECTURE = 70  # The first whose kernels can take the address of a parameter.
USUAL_ARCHITECTURE = 75  # The oldest that every supported toolkit builds for.
_MAJOR, _MINOR = 75, 76  # CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_*
_TOOL_WHEELS = ("nvcc", "nvvm", "crt", "cudart")


@dataclass(frozen=True)
class CudaTools:
    toolkit: Toolkit

    def installed(self, name: str) -> Path | None:
        """The toolkit's own program, or else that of any other toolkit here."""
        toolkits = (self.toolkit, *layouts.installed())
        return next((path for toolkit in toolkits if (path := toolkit.file(f"bin/{name}"))), None)

    def program(self, name: str) -> Path:
        return self.installed(name) or _from_wheels() / "bin" / name

    def library(self, *names: str) -> Path | None:
        paths = (folder / name for name in names for folder in self.toolkit.library_dirs())
        return next((path for path in paths if path.is_file()), None)


def _from_wheels() -> Path:
    """Wheels before CUDA 13 have neither nvcc nor fatbinary."""
    pins = wheels.pins_of(wheels.DEFAULT_VERSION)
    return wheels.merged([pins[part] for part in _TOOL_WHEELS])


@cache
def local_architectures() -> list[int]:
    """Empty with no driver or no GPU."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return []
    count, major, minor, found = ctypes.c_int(), ctypes.c_int(), ctypes.c_int(), set()
    if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)):
        return []
    for device in range(count.value):
        driver.cuDeviceGetAttribute(ctypes.byref(major), _MAJOR, device)
        driver.cuDeviceGetAttribute(ctypes.byref(minor), _MINOR, device)
        found.add(10 * major.value + minor.value)
    return sorted(found)


def architectures(written: tuple[str, ...]) -> list[str]:
    """Such as 75 or 90a, oldest first."""
    chosen = set()
    for text in written:
        found = re.fullmatch(r"(?:sm_)?((\d{2,3})[af]?)", text)
        if not found or int(found[2]) < OLDEST_ARCHITECTURE:
            raise InputError(
                f"--arch {text} is no architecture from sm_{OLDEST_ARCHITECTURE} on. Write it like sm_90."
            )
        chosen.add(found[1])
    chosen = chosen or set(map(str, local_architectures() or [USUAL_ARCHITECTURE]))
    return sorted(chosen, key=lambda name: int(name.rstrip("af")))
