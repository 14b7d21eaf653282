"""The least that bindgen takes for a CUDA toolkit, and a package index with such. Both are quick to bind."""

import os
import zipfile

from helpers import write

_CUDA_H = """\
#define CUDA_VERSION {number}
#define CU_MARK {mark}
typedef enum cudaError_enum {{ CUDA_SUCCESS }} CUresult;
CUresult cuGetErrorString(CUresult code, const char **text);
"""
_RUNTIME_API_H = """\
#include "crt/host_config.h"
typedef enum cudaError { cudaSuccess } cudaError_t;
const char *cudaGetErrorString(cudaError_t code);
"""


def headers(mark, number=13000):
    """`mark` is the value of CU_MARK, which tells toolkits apart."""
    return {
        "cuda.h": _CUDA_H.format(number=number, mark=mark),
        "cuda_runtime.h": '#include "cuda_runtime_api.h"\n',
        "cuda_runtime_api.h": _RUNTIME_API_H,
        "crt/host_config.h": "",
    }


def install(root, mark, number=13000):
    write(root / "include", headers(mark, number))
    return root


def write_wheel(folder, project, version, *, requirements=(), files=None):
    metadata = ["Metadata-Version: 2.1", f"Name: {project}", f"Version: {version}"]
    metadata += [f"Requires-Dist: {requirement}" for requirement in requirements]
    name = f"{project}-{version}"
    path = folder / f"{name}-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}.dist-info/METADATA", "\n".join([*metadata, ""]))
        archive.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        for member, data in (files or {}).items():
            archive.writestr(member, data)
    return path


def index_in(folder, cache):
    """The environment in which pip has only the wheels of that folder. With none, it is as if offline."""
    folder.mkdir(exist_ok=True)
    return {
        "BINDGEN_CACHE": cache,
        "PIP_NO_INDEX": 1,
        "PIP_FIND_LINKS": folder,
        "PIP_CONFIG_FILE": os.devnull,
    }
