"""Vendored copies, used where there is no bindgen."""

import os
import sys
import tomllib

import pytest
from helpers import CUDA_13, ada, assert_up_to_date, bindgen, contents, entries, error_of, run, write

CHOSEN = ("--cuda-version", "13.0", "--only", "cudaGetErrorName|cudaMemcpy3D")
PRINT_ERROR_2 = "from {package} import runtime_api; print(runtime_api.get_error_name(2))"
PRINT_SUCCESS = """\
with Ada.Text_IO; use Ada.Text_IO;
with CUDA.Driver_Types;
with CUDA.Runtime_Api;

procedure Main is
begin
   Put_Line (CUDA.Runtime_Api.Get_Error_Name (CUDA.Driver_Types.Success));
end Main;
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    bindgen("vendor", folder, *CHOSEN)
    return folder


def test_it_keeps_what_is_chosen_and_what_that_needs(copy):
    found = entries(copy)
    assert found["cudaMemcpy3D"]["ada"] == "cuda_runtime_api_h.cudaMemcpy3D"
    assert found["struct cudaMemcpy3DParms"]["ada"] == "driver_types_h.cudaMemcpy3DParms"
    assert found["cudaMalloc"]["ada"] is None


def test_its_ada_is_a_crate_that_works_without_bindgen(copy, tmp_path, toolkit):
    crate = tomllib.loads((copy / "ada/alire.toml").read_text())
    assert crate["name"] == "cuda_bindings"
    assert crate["version"] == "13.0.0"
    assert crate["project-files"] == ["cuda_bindings.gpr"]
    assert "project cuda_bindings is" in (copy / "ada/cuda_bindings.gpr").read_text().lower().splitlines()

    assert ada(copy, tmp_path, PRINT_SUCCESS, "-gargs", f"-XCUDA_ROOT={toolkit}").stdout == "cudaSuccess\n"


def test_its_python_installs_and_works_without_bindgen(copy, tmp_path, toolkit):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "empty")
    python = tmp_path / "empty/bin/python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "-q", copy / "python")

    failure = run(python, "-I", "-c", "import bindgen", status=1)
    assert failure.stderr.splitlines()[-1] == "ModuleNotFoundError: No module named 'bindgen'"
    done = run(python, "-I", "-c", PRINT_ERROR_2.format(package="cuda_ctypes"), env={"CUDA_ROOT": toolkit})
    assert done.stdout == "cudaErrorMemoryAllocation\n"


def test_as_a_subpackage(tmp_path, toolkit):
    write(tmp_path, {"app/__init__.py": ""})
    bindgen("vendor", tmp_path / "app/gpu", "--subpackage", *CHOSEN)
    code = PRINT_ERROR_2.format(package="app.gpu")
    done = run(sys.executable, "-S", "-c", code, cwd=tmp_path, env={"CUDA_ROOT": toolkit})
    assert done.stdout == "cudaErrorMemoryAllocation\n"


def test_a_plain_run_keeps_a_vendored_copy_one(tmp_path):
    plain_run = ("--header", "lib.h", "-o", "copy")
    write(tmp_path, {"lib.h": "int f(void);"})
    bindgen("vendor", "copy", "--header", "lib.h", "--python-name", "mine", cwd=tmp_path)
    vendored = contents(tmp_path / "copy")

    write(tmp_path, {"lib.h": "int g(void);"})
    assert bindgen(*plain_run, cwd=tmp_path).stderr == "copy is a vendored copy, and stays one.\n"
    assert contents(tmp_path / "copy").keys() == vendored.keys()
    assert entries(tmp_path / "copy")["g"]["python"] == "mine.g"

    write(tmp_path, {"copy/ada/alire.toml": "edited"})
    assert error_of(*plain_run, cwd=tmp_path) == (
        f"ada/alire.toml in {tmp_path}/copy was edited by hand. Move the changes into a rule file "
        "or a file of your own, or pass --force to overwrite them. That is an option of: bindgen vendor copy"
    )


def test_vendoring_again(tmp_path):
    idiomatic = tmp_path / "ada/host"
    exceptions = idiomatic / "cuda-exceptions.ads"

    bindgen("vendor", tmp_path, "--from", CUDA_13, "--language", "ada")
    assert sorted(os.listdir(tmp_path)) == ["ada", "manifest.json"]
    for name in ("cuda-driver_api.ads", "cuda-device.ads"):
        assert (idiomatic / name).read_text() == (CUDA_13 / "ada/host" / name).read_text()

    # An edit by hand stops it.
    write(idiomatic, {"mine.ads": "mine", exceptions.name: "edited"})
    assert error_of("vendor", tmp_path, "--only", "cudaMalloc") == (
        f"ada/host/cuda-exceptions.ads in {tmp_path} was edited by hand. "
        "Move the changes into a rule file or a file of your own, or pass --force to overwrite them."
    )
    assert exceptions.read_text() == "edited"

    # With --force the edit goes, and so does what no longer belongs. The language and the user's file stay.
    bindgen("vendor", tmp_path, "--only", "cudaMalloc", "--force")
    assert "   Error_cudaErrorNotReady : exception;" in exceptions.read_text().splitlines()
    assert not (idiomatic / "cuda-driver_api.ads").exists()
    assert not (idiomatic / "cuda-device.ads").exists()
    assert sorted(os.listdir(tmp_path)) == ["ada", "manifest.json"]
    assert (idiomatic / "mine.ads").read_text() == "mine"
    assert_up_to_date(tmp_path)
