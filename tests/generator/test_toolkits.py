"""Finding a toolkit, refusing what is none, and fetching one."""

import re
import shutil

import pytest
from helpers import bindgen, entries, error_of, manifest, write
from small_toolkit import index_in, write_wheel

FEW_FUNCTIONS = ("--only", "cuInit|cudaMalloc")


# Finding


@pytest.mark.parametrize(
    ("headers", "root"),
    [
        pytest.param("cuda/include", "cuda", id="NVIDIA"),
        pytest.param("cuda/targets/x86_64-linux/include", "cuda", id="by target"),
        pytest.param("usr/include", "usr", id="Debian"),
        pytest.param("usr/include", "usr/lib/cuda", id="Debian's nominal root"),
        pytest.param("env/lib/python3.11/site-packages/nvidia/cu13/include", "env", id="wheels of CUDA 13"),
        pytest.param("site/nvidia/cuda_runtime/include", "site/nvidia", id="earlier wheels"),
    ],
)
def test_layouts(tmp_path, toolkit, headers, root):
    shutil.copytree(toolkit / "include", tmp_path / headers)
    (tmp_path / root).mkdir(parents=True, exist_ok=True)
    done = bindgen(*FEW_FUNCTIONS, cwd=tmp_path, env={"CUDA_ROOT": tmp_path / root})
    assert done.stderr == f"Using CUDA 13.0: {tmp_path / root} (from CUDA_ROOT)\n"
    assert manifest(tmp_path / "generated/cuda-13.0")["cuda_version"] == "13.0"


def test_generating_needs_no_compiler_and_ignores_another_cuda_h(tmp_path, toolkit):
    write(tmp_path, dict.fromkeys(["cuda.h", "other/cuda.h", "other/driver_types.h"], "#error not this one"))
    environment = {"CPATH": f"{tmp_path}/other:.", "PATH": ""}
    bindgen("--cuda-root", toolkit, *FEW_FUNCTIONS, "-o", "out", cwd=tmp_path, env=environment)
    assert entries(tmp_path / "out")["cuInit"]["ada"] == "cuda_h.cuInit"


def test_a_version_that_was_never_met(tmp_path, toolkit):
    header = shutil.copytree(toolkit / "include", tmp_path / "include") / "cuda.h"
    of_a_later_version = header.read_text().replace("CUDA_VERSION 13000", "CUDA_VERSION 15020")
    header.write_text(f"{of_a_later_version}\nCUresult cuNovel(int *x);")
    bindgen("--cuda-root", ".", cwd=tmp_path)
    assert manifest(tmp_path / "generated/cuda-15.2")["raw_pointers"] == {"cuNovel": ["x"]}


# Refusing

CURE = "Give the folder that holds include/cuda.h, or fetch the headers with --cuda-version X.Y."


def error_for_root(root, tmp_path):
    error = error_of("--cuda-root", root, "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()
    return error


def test_a_root_that_is_no_folder(tmp_path):
    root = tmp_path / "absent"
    assert error_for_root(root, tmp_path) == f"{root} (from --cuda-root) is not a folder. {CURE}"


def test_an_empty_root(tmp_path):
    assert error_for_root(tmp_path, tmp_path) == f"{tmp_path} (from --cuda-root) holds no cuda.h. {CURE}"


def test_the_cuda_h_of_another_project(tmp_path):
    root = write(
        tmp_path / "ppcg", {"include/cuda.h": "#include <isl/ctx.h>\nint generate_cuda(isl_ctx *ctx);\n"}
    )
    assert error_for_root(root, tmp_path) == (
        f"{root}/include/cuda.h is not NVIDIA's cuda.h: it lacks CUDA_VERSION or CUresult. {CURE}"
    )


def test_a_damaged_header(tmp_path, toolkit):
    root = tmp_path / "cuda"
    shutil.copytree(toolkit / "include", root / "include")
    write(root, {"include/vector_types.h": "\n\nstruct { oops"})
    # How many errors follow is up to clang and the rest of the headers.
    error = re.sub(r"\(\d+ more", "(N more", error_for_root(root, tmp_path))
    assert error == (
        f"{root}/include/vector_types.h:3: unknown type name 'oops' (N more errors follow). Reinstall the toolkit."
    )


def test_a_partial_toolkit(tmp_path, toolkit):
    root = tmp_path / "cuda"
    shutil.copytree(toolkit / "include", root / "include", ignore=shutil.ignore_patterns("crt"))
    assert error_for_root(root, tmp_path) == (
        f"the toolkit at {root} (from --cuda-root) is partial: it lacks crt/host_config.h. "
        "Install the rest of it, or fetch the headers with --cuda-version 13.0."
    )


def test_a_version_that_is_no_number():
    assert error_of("--cuda-version", "thirteen") == "'thirteen' is not a CUDA version. Write it like 13.0."


# Fetching


def test_a_cut_download_leaves_a_usable_cache(tmp_path, toolkit):
    index = tmp_path / "index"
    environment = index_in(index, cache=tmp_path / "cache")
    parts = ["nvidia-cuda-runtime==1.0; extra == 'cudart'", "nvidia-cuda-crt==1.0; extra == 'crt'"]
    headers = {
        f"nvidia/cu13/{path.relative_to(toolkit)}": path.read_bytes()
        for path in toolkit.glob("include/**/*.h*")
    }
    write_wheel(index, "cuda_toolkit", "13.0.0", requirements=parts)
    write_wheel(index, "nvidia_cuda_crt", "1.0")
    runtime = write_wheel(index, "nvidia_cuda_runtime", "1.0", files=headers)
    whole = runtime.read_bytes()

    command = ("--cuda-version", "13.0", *FEW_FUNCTIONS, "-o", tmp_path / "out")

    runtime.write_bytes(whole[: len(whole) // 2])
    cause, cure = error_of(*command, env=environment, status=1).splitlines()
    # The wording of the reason is pip's.
    assert re.fullmatch(r"cannot download nvidia-cuda-runtime==1\.0: ERROR: .* is invalid.*", cause)
    assert (
        cure
        == "Check the network and pip's settings and try again, or use an installed toolkit with --cuda-root."
    )

    runtime.write_bytes(whole)
    progress = bindgen(*command, env=environment).stderr
    assert re.sub(r"\([\d.]+ MB\)", "(SIZE)", progress).splitlines() == [
        "Fetching nvidia-cuda-runtime==1.0",
        "Unpacking nvidia_cuda_runtime-1.0-py3-none-any.whl (SIZE)",
        "Fetching nvidia-cuda-crt==1.0",
        "Unpacking nvidia_cuda_crt-1.0-py3-none-any.whl (SIZE)",
        "Using CUDA 13.0: NVIDIA's wheels for release 13.0.0",
    ]
    assert entries(tmp_path / "out")["cuInit"]["ada"] == "cuda_h.cuInit"
