"""Vendored copies, used where there is no bindgen."""

import sys
import tomllib

from helpers import CUDA_13, ada, bindgen, entries, refusal, run, write

CHOSEN = ("--cuda-version", "13.0", "--only", "cudaGetErrorName|cudaMemcpy3D")
USE = "from {} import runtime_api as cuda; assert cuda.get_error_name(2) == 'cudaErrorMemoryAllocation'"


def test_both_languages_work_without_bindgen(tmp_path, toolkit):
    copy = tmp_path / "copy"
    bindgen("vendor", copy, *CHOSEN)
    found = entries(copy)
    assert found["struct cudaMemcpy3DParms"]["ada"] and not found["cudaMalloc"]["ada"]
    assert (copy / "ada" / tomllib.loads((copy / "ada/alire.toml").read_text())["project-files"][0]).is_file()
    source = """with CUDA.Runtime_Api, CUDA.Driver_Types; procedure Main is begin
        pragma Assert (CUDA.Runtime_Api.Get_Error_Name (CUDA.Driver_Types.Success) = "cudaSuccess"); end;"""
    ada(copy, tmp_path, source, "-gargs", f"-XCUDA_ROOT={toolkit}")
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "empty")
    empty = tmp_path / "empty/bin/python"
    run(sys.executable, "-m", "pip", "--python", empty, "install", "-q", copy / "python")
    run(empty, "-I", "-c", "import bindgen", status=1)
    run(empty, "-I", "-c", USE.format("cuda_ctypes"), env={"CUDA_ROOT": toolkit})


def test_as_a_subpackage(tmp_path, toolkit):
    bindgen("vendor", write(tmp_path, {"app/__init__.py": ""}) / "app/gpu", "--subpackage", *CHOSEN)
    run(sys.executable, "-S", "-c", USE.format("app.gpu"), cwd=tmp_path, env={"CUDA_ROOT": toolkit})


def test_vendoring_again(tmp_path):
    bindgen("vendor", tmp_path, "--from", CUDA_13, "--language", "ada")
    driver, exceptions = tmp_path / "ada/host/cuda-driver_api.ads", tmp_path / "ada/host/cuda-exceptions.ads"
    assert driver.exists() and not (tmp_path / "python").exists()
    write(tmp_path, {"ada/host/mine.ads": "mine", "ada/host/cuda-exceptions.ads": "edited"})
    assert (
        "cuda-exceptions.ads" in refusal("vendor", tmp_path, "--only", "cudaMalloc")
        and exceptions.read_text() == "edited"
    )
    bindgen("vendor", tmp_path, "--only", "cudaMalloc", "--force")
    assert "Error_cudaErrorNotReady" in exceptions.read_text() and (tmp_path / "ada/host/mine.ads").exists()
    assert not (tmp_path / "ada/host/cuda-device.ads").exists() and not (tmp_path / "python").exists()
    bindgen("check", tmp_path)
