"""A libcuda.so.1 that only says its version and its GPU's architecture, and bindgen with no toolkit."""

import sys

from helpers import run, write

_SOURCE = """
enum { CUDA_SUCCESS = 0, CUDA_ERROR_STUB_LIBRARY = 34 };
enum { COMPUTE_CAPABILITY_MAJOR = 75 };

int cuInit(unsigned flags) {
  return VERSION ? CUDA_SUCCESS : CUDA_ERROR_STUB_LIBRARY;
}

int cuDriverGetVersion(int *version) {
  *version = VERSION;
  return VERSION ? CUDA_SUCCESS : CUDA_ERROR_STUB_LIBRARY;
}

int cuDeviceGetCount(int *count) {
  *count = 1;
  return CUDA_SUCCESS;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  *value = attribute == COMPUTE_CAPABILITY_MAJOR ? ARCHITECTURE / 10 : ARCHITECTURE % 10;
  return CUDA_SUCCESS;
}
"""
_WITHOUT_TOOLKIT = """
from bindgen.toolkit import layouts
layouts.installed = lambda: iter(())
layouts.ROOT_VARIABLES = ()
from bindgen.__main__ import main
main()
"""
BINDGEN_WITHOUT_TOOLKIT = [sys.executable, "-c", _WITHOUT_TOOLKIT]


def driver(folder, version, architecture=90):
    """The environment that has this driver. Version 0 gives the toolkit's stub, whose every call fails."""
    write(folder, {"driver.c": _SOURCE})
    defines = [f"-DVERSION={version}", f"-DARCHITECTURE={architecture}"]
    run("gcc", "-shared", "-fPIC", *defines, "driver.c", "-o", "libcuda.so.1", cwd=folder)
    return {"LD_LIBRARY_PATH": folder}
