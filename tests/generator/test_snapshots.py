"""The committed snapshots: current, right by the C compiler, clean for GNAT and mypy, and reproducible."""

import re
import shlex
import shutil

import pytest
from helpers import CUDA_13, DEBIAN_13, ROOT, ada, bindgen, contents, entries, manifest, mypy, python, run


def test_is_current(snapshot):
    assert "up to date" in bindgen("check", snapshot).stdout


def test_agrees_with_the_c_compiler(snapshot):
    report = bindgen("verify", snapshot).stdout
    assert report.startswith("0 mismatches") and all(int(n) > 4000 for n in re.findall(r"(\d+) in", report))


@pytest.mark.parametrize("switches", [["--per-thread-stream"], ["--target", "aarch64-linux-gnu"]])
def test_other_variants_agree_too(tmp_path, switches):
    bindgen("--cuda-version", "13.0", *switches, "-o", tmp_path)
    assert bindgen("verify", tmp_path).stdout.startswith("0 mismatches")
    suffix = "_ptds" * ("--per-thread-stream" in switches)
    assert entries(tmp_path)["cudaMemcpy"]["symbol"] == f"cudaMemcpy{suffix}"


@pytest.mark.parametrize(
    ("root", "extensions"), [([], "-gnatX"), (DEBIAN_13, "-gnatX0")], ids=["native", "gnat14"]
)
def test_ada_compiles_without_warnings(snapshot, tmp_path, root, extensions):
    specs = [path for part in ("thin", "host") for path in sorted((snapshot / "ada" / part).glob("*.ads"))]
    units = [body if (body := spec.with_suffix(".adb")).exists() else spec for spec in specs]
    plain = [unit for unit in units if "storage_models" not in unit.name]
    if not root and int(run("gcc", "-dumpversion").stdout.split(".")[0]) > 12:
        extensions = "-gnatX0"
    command = [*root, "gcc", "-c", "-gnatc", "-gnatwa", f"-I{snapshot}/ada/thin", f"-I{snapshot}/ada/host"]
    assert run(*command, "-gnat2012", *plain, cwd=tmp_path).output == ""
    assert run(*command, extensions, *(set(units) - set(plain)), cwd=tmp_path).output == ""


def test_python_passes_strict_mypy(snapshot, tmp_path):
    scripts = [ROOT / "tests/programs/tour/tour.py", ROOT / "examples/thin_python/main.py"] * (
        snapshot == CUDA_13
    )
    assert "Success" in mypy(snapshot, tmp_path, snapshot / "python/cuda_ctypes", *scripts).stdout


def test_every_function_is_bound_and_few_keep_a_raw_pointer(snapshot):
    stored = manifest(snapshot)
    functions = [entry for entry in stored["declarations"] if entry["kind"] == "function"]
    assert len(functions) > 700 and all(entry["ada"] and entry["python"] for entry in functions)
    assert all(entry.get("host") or "wrapped as" in entry["not_wrapped"] for entry in functions)
    assert all(entry["skipped"] for entry in stored["declarations"] if not (entry["ada"] and entry["python"]))
    assert len(stored["raw_pointers"]) <= 0.02 * len(functions)


def test_the_recorded_command_gives_the_same_bytes_anywhere(tmp_path):
    place = tmp_path / "élan vital"
    place.mkdir()
    command = shlex.split(manifest(CUDA_13)["command"])[1:]
    bindgen(*command, cwd=place, env={"PYTHONHASHSEED": 7, "LC_ALL": "C", "TZ": "Asia/Tokyo"})
    assert contents(place) == contents(CUDA_13)


def test_a_toolkit_gives_the_same_bytes_as_the_wheels(tmp_path, toolkit):
    shutil.copytree(toolkit / "include", tmp_path / "cuda/include")
    bindgen("--cuda-root", tmp_path / "cuda", "-o", tmp_path / "out")
    assert contents(tmp_path / "out") == contents(CUDA_13)


def test_documentation_is_copied_only_on_request(tmp_path):
    bindgen("--cuda-version", "13.0", "--doc-comments", "--only", "cudaMalloc|cuInit", "-o", tmp_path)
    for name in ("ada/thin/cuda_runtime_api_h.ads", "python/cuda_ctypes/runtime_api.py"):
        prose = re.search(r"Allocate \w+ on the \w+", (tmp_path / name).read_text())
        assert prose and prose[0] not in (CUDA_13 / name).read_text()


def test_what_other_generators_get_wrong(tmp_path):
    python(
        CUDA_13,
        """
import ctypes, warnings
from cuda_ctypes import driver, runtime
assert "libcuda" not in open("/proc/self/maps").read()
assert driver.cuMemAlloc.symbol == "cuMemAlloc_v2" and driver.cuTensorMapEncodeTiled
assert all(ctypes.addressof(driver.CUtensorMap()) % 128 == 0 for _ in range(20))
assert runtime.make_float4(1, 2, 3, 4).w == 4 and runtime.make_cudaExtent(1, 2, 3).height == 2
assert int(runtime.cudaStreamPerThread) == 2
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    runtime.double4
assert caught[0].category is DeprecationWarning
""",
    )
    source = """with vector_types_h; use vector_types_h; with vector_functions_h; use vector_functions_h;
        procedure Main is Old : double4; begin pragma Assert (make_float4 (1.0, 2.0, 3.0, 4.0).w = 4.0); end;"""
    (tmp_path / "main.adb").write_text(source)
    compiled = run("gnatmake", "-q", "-gnata", "-gnatwj", f"-I{CUDA_13}/ada/thin", "main", cwd=tmp_path)
    assert re.search(r'main.adb.*obsolescent type "double4"', compiled.output)
    run(tmp_path / "main")


def test_a_program_of_the_runtime_alone_links_without_the_driver(tmp_path, toolkit):
    source = """with Ada.Text_IO; with CUDA.Runtime_Api; with CUDA.Driver_Types;
        procedure Main is begin
           Ada.Text_IO.Put_Line (CUDA.Runtime_Api.Get_Error_Name (CUDA.Driver_Types.Error_Not_Ready));
        end;"""
    assert (
        ada(CUDA_13, tmp_path, source, "-O0", "-gargs", f"-XCUDA_ROOT={toolkit}").stdout
        == "cudaErrorNotReady\n"
    )


def test_another_major_version_is_refused(tmp_path, toolkit):
    older, library = ROOT / "generated/cuda-12.9", toolkit / "lib/libcudart.so.13"
    call = "from cuda_ctypes import runtime; runtime.cudaGetLastError()"
    failure = python(older, call, env={"CUDA_CTYPES_RUNTIME_LIBRARY": library}, status=1)
    assert "these bindings are for major version 12" in failure.stderr
    (tmp_path / "main.adb").write_text(
        "with cuda_runtime_api_h; procedure Main is begin pragma Assert (Integer (cuda_runtime_api_h.cudaGetLastError) = 0); end;"
    )
    run("gnatmake", "-q", "-gnata", f"-I{older}/ada/thin", "main", "-largs", library, cwd=tmp_path)
    failure = run(tmp_path / "main", env={"LD_LIBRARY_PATH": library.parent}, status=1)
    assert "these bindings are for major version 12, but the library is version 13" in failure.stderr
