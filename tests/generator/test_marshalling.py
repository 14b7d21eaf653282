"""Every wrapper, in both languages, against a library that checks each argument and fills each output."""

import sys

import pytest
import recorder
from helpers import CUDA_13, ROOT, manifest, python, run, write

from bindgen.toolkit import wheels


def build_recorder(snapshot, folder):
    stored = manifest(snapshot)
    functions = recorder.functions_of(stored)
    bodies = {each.entry["symbol"]: each.c() for each in functions}
    write(folder, {"recorder.c": recorder.PRELUDE + "\n".join(bodies.values())})
    includes = [f"-I{path}" for path in wheels.fetch(stored["cuda_version"]).include_dirs]
    run("gcc", "-shared", "-fPIC", "-w", *includes, "recorder.c", "-o", "librecorder.so", cwd=folder)
    return functions, {
        f"CUDA_CTYPES_{name}_LIBRARY": folder / "librecorder.so" for name in ("DRIVER", "RUNTIME")
    }


def run_ada(snapshot, folder, source):
    search = [f"-I{snapshot}/ada/{part}" for part in ("thin", "host")]
    run(
        "gnatmake",
        "-q",
        "-j2",
        "-gnatws",
        "-gnata",
        *search,
        "main",
        "-largs",
        folder / "librecorder.so",
        cwd=write(folder, {"main.adb": source}),
    )
    return run(folder / "main").stdout


def test_each_argument_arrives_and_each_output_comes_back(snapshot, tmp_path):
    functions, libraries = build_recorder(snapshot, tmp_path)
    expected = [" ".join(map(str, (each.entry["name"], *each.expected()))) for each in functions]
    assert len(expected) > 600
    environment = libraries | {"PYTHONPATH": snapshot / "python", "PYTHONDONTWRITEBYTECODE": 1}
    called = run(
        sys.executable, ROOT / "tests/support/recorder_caller.py", snapshot / "manifest.json", env=environment
    )
    assert called.stdout.splitlines() == expected
    assert (
        run_ada(snapshot, tmp_path, recorder.ada_main(functions, snapshot / "ada/host")).splitlines()
        == expected
    )


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorder")
    return folder, build_recorder(CUDA_13, folder)[1]


def test_errors_in_ada(recording):
    source = """with Ada.Exceptions; use Ada.Exceptions; with Ada.Text_IO; with System;
    with CUDA.Runtime_Api; use CUDA.Runtime_Api; with CUDA.Driver_Api;
    procedure Main is
       Status : Integer with Import, External_Name => "recorder_status";
       procedure Try (Code : Integer; Call : access procedure) is
       begin Status := Code; Call.all;
       exception when E : others => Ada.Text_IO.Put_Line (Exception_Name (E) & " " & Exception_Message (E)); end;
       procedure Init is begin CUDA.Driver_Api.Init; end;
       procedure Ask is begin Ada.Text_IO.Put_Line (Boolean'Image (Stream_Is_Ready (null))); end;
       procedure Unequal is begin Graph_Add_Dependencies (null, (null, null), (1 => null)); end;
       procedure Cut is begin Set_Device (Device_Get_By_PCI_Bus_Id ("a" & ASCII.NUL)); end;
    begin
       Try (2, Device_Synchronize'Access); Try (4321, Device_Synchronize'Access); Try (100, Init'Access);
       Try (600, Ask'Access); Try (1, Ask'Access); Try (0, Unequal'Access); Try (0, Cut'Access);
    end;"""
    assert run_ada(CUDA_13, recording[0], source).splitlines() == [
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORMEMORYALLOCATION cudaDeviceSynchronize: as CUDA says (code 2)",
        "CUDA.EXCEPTIONS.UNKNOWN_ERROR cudaDeviceSynchronize: as CUDA says (code 4321)",
        "CUDA.EXCEPTIONS.ERROR_CUDA_ERROR_NO_DEVICE cuInit: failed (code 100)",
        "FALSE",
        "CUDA.EXCEPTIONS.ERROR_CUDAERRORINVALIDVALUE cudaStreamQuery: as CUDA says (code 1)",
        "CONSTRAINT_ERROR cudaGraphAddDependencies: To has 1 elements, but needs 2",
        "CONSTRAINT_ERROR a string for C holds a NUL character",
    ]


def test_errors_in_python(recording):
    script = """
import ctypes, types, pytest
from cuda_ctypes import errors, runtime, runtime_api as cuda
status = ctypes.c_int.in_dll(runtime._library.handle, "recorder_status")
on_gpu = types.SimpleNamespace(__cuda_array_interface__={"shape": (2,), "typestr": "<f4", "data": (64, False)})
for code, error, text, call in (
    (2, errors.cudaErrorMemoryAllocation, "cudaMalloc: as CUDA says", lambda: cuda.malloc(1)),
    (4321, errors.RuntimeError, "unknown code, 4321", cuda.device_synchronize),
    (0, OverflowError, "size is -1", lambda: cuda.malloc(-1)),
    (0, TypeError, "read-only", lambda: cuda.memcpy(b"1234", on_gpu, 4, 4)),
    (0, ValueError, "holds 8 bytes", lambda: cuda.memcpy(bytearray(9), on_gpu, 9, 4)),
    (0, TypeError, "must be a handle", lambda: cuda.stream_destroy(runtime.cudaEvent_t())),
    (0, ValueError, "needs 2", lambda: cuda.graph_add_dependencies(None, [1, 2], [3])),
):
    status.value = code
    with pytest.raises(error, match=text):
        call()
status.value = 600
assert cuda.stream_is_ready(None) is False
"""
    python(CUDA_13, script, env=recording[1])
