"""The committed snapshots: current, right by the C compiler, clean for GNAT and mypy, and reproducible."""

import re
import shlex
import shutil

import pytest
from helpers import (
    ALL_LAYERS,
    CUDA_13,
    IS_EVERY_BUILD,
    ROOT,
    ROOT_BY_GNAT,
    VERSIONS,
    ada,
    assert_agrees_with_c,
    assert_up_to_date,
    bindgen,
    contents,
    entries,
    manifest,
    mypy,
    python,
    releases_for_a_slow_test,
    run,
    turns_at,
    write,
)

CUDA_12 = ROOT / "generated/cuda-12.9"

FUNCTION_COUNTS = {"cuda-11.8": 769, "cuda-12.9": 894, "cuda-13.0": 903, "cuda-13.5": 974}

# In each layer. It only shows that `verify` has not skipped whole kinds of question.
FEWEST_FACTS = 4000


# Right and complete


def test_is_current(snapshot):
    assert_up_to_date(snapshot)


# Other tests verify 13.0, with rules and with libraries.
@pytest.mark.parametrize("snapshot", releases_for_a_slow_test(), indirect=True)
def test_agrees_with_the_c_compiler(snapshot):
    counts = assert_agrees_with_c(snapshot, layers=ALL_LAYERS)
    assert min(counts) > FEWEST_FACTS


@pytest.mark.parametrize(
    ("switches", "symbol_of_memcpy"),
    [
        pytest.param(["--per-thread-stream"], "cudaMemcpy_ptds", id="per-thread stream"),
        pytest.param(["--target", "aarch64-linux-gnu"], "cudaMemcpy", id="aarch64"),
    ],
)
def test_other_variants_agree_too(tmp_path, switches, symbol_of_memcpy):
    sample = [] if IS_EVERY_BUILD else ["--only", "cu(da)?(Memcpy|Launch).*"]
    bindgen("--cuda-version", "13.0", *switches, *sample, "-o", tmp_path)
    assert_agrees_with_c(tmp_path, layers=ALL_LAYERS)
    assert entries(tmp_path)["cudaMemcpy"]["symbol"] == symbol_of_memcpy


def test_every_function_is_bound_and_wrapped(snapshot):
    functions = [entry for entry in manifest(snapshot)["declarations"] if entry["kind"] == "function"]
    assert len(functions) == FUNCTION_COUNTS[snapshot.name]
    by_name = {entry["name"]: entry for entry in functions}
    for name, entry in by_name.items():
        assert entry["ada"], name
        assert entry["python"], name
        if not entry.get("host"):
            # Such as cuMemAlloc_v2, whose wrapper is that of cuMemAlloc.
            other_name = entry["not_wrapped"].removeprefix("it is wrapped as ")
            assert by_name[other_name]["host"], name


def test_whatever_is_left_out_has_a_reason(snapshot):
    for entry in manifest(snapshot)["declarations"]:
        if not entry["ada"] or not entry["python"]:
            assert entry["skipped"], entry["name"]


def test_no_function_keeps_a_raw_pointer(snapshot):
    assert manifest(snapshot)["raw_pointers"] == {}


# Clean


# One for each GNAT.
RELEASES_TO_COMPILE = VERSIONS if IS_EVERY_BUILD else [VERSIONS[0], VERSIONS[-1]]


def files_to_compile(snapshot):
    """Each unit's body, or else its spec."""
    files = []
    for layer in ("thin", "host"):
        for spec in sorted((snapshot / "ada" / layer).glob("*.ads")):
            body = spec.with_suffix(".adb")
            files.append(body if body.exists() else spec)
    return files


def switch_for_extensions(gnat):
    if gnat == "native":
        major = run("gcc", "-dumpversion").stdout.split(".")[0]
        if int(major) <= 12:
            return "-gnatX"
    return "-gnatX0"


@pytest.mark.parametrize(("snapshot", "gnat"), turns_at(RELEASES_TO_COMPILE), indirect=["snapshot"])
def test_ada_compiles_without_warnings(snapshot, tmp_path, gnat):
    files = files_to_compile(snapshot)
    with_extensions = [file for file in files if "storage_models" in file.name]
    standard = [file for file in files if file not in with_extensions]

    search = [f"-I{snapshot}/ada/thin", f"-I{snapshot}/ada/host"]
    check = [*ROOT_BY_GNAT[gnat], "gcc", "-c", "-gnatc", "-gnatwa", *search]
    assert run(*check, "-gnat2012", *standard, cwd=tmp_path).output == ""
    assert run(*check, switch_for_extensions(gnat), *with_extensions, cwd=tmp_path).output == ""


def test_python_passes_strict_mypy(snapshot, tmp_path):
    targets = [snapshot / "python/cuda_ctypes"]
    if snapshot == CUDA_13:
        targets += [ROOT / "tests/programs/tour/tour.py", ROOT / "examples/thin_python/main.py"]
    report = mypy(snapshot, tmp_path, *targets).stdout
    assert re.fullmatch(r"Success: no issues found in \d+ source files\n", report)


# Reproducible


def test_the_recorded_command_gives_the_same_bytes_anywhere(tmp_path):
    place = tmp_path / "élan vital"
    place.mkdir()
    program, *arguments = shlex.split(manifest(CUDA_13)["command"])
    assert program == "bindgen"
    bindgen(*arguments, cwd=place, env={"PYTHONHASHSEED": 7, "LC_ALL": "C", "TZ": "Asia/Tokyo"})
    assert contents(place) == contents(CUDA_13)


def test_a_toolkit_gives_the_same_bytes_as_the_wheels(tmp_path, toolkit):
    shutil.copytree(toolkit / "include", tmp_path / "cuda/include")
    bindgen("--cuda-root", tmp_path / "cuda", "-o", tmp_path / "out")
    assert contents(tmp_path / "out") == contents(CUDA_13)


def test_documentation_is_copied_only_on_request(tmp_path):
    bindgen("--cuda-version", "13.0", "--doc-comments", "--only", "cudaMalloc|cuInit", "-o", tmp_path)
    # Only a pattern, since NVIDIA's prose is never committed.
    summary_of_malloc = re.compile(r"Allocate \w+ on the \w+")
    for name in ("ada/thin/cuda_runtime_api_h.ads", "python/cuda_ctypes/runtime_api.py"):
        assert summary_of_malloc.search((tmp_path / name).read_text()), name
        assert not summary_of_malloc.search((CUDA_13 / name).read_text()), name


# What other generators get wrong

IMPORTS = """
import ctypes
import warnings

from cuda_ctypes import driver, runtime
"""
FACTS_IN_PYTHON = {
    "importing loads no library": """
assert driver.cuTensorMapEncodeTiled
assert "libcuda" not in open("/proc/self/maps").read()
""",
    "an alias has the versioned symbol": """
assert driver.cuMemAlloc.symbol == "cuMemAlloc_v2"
""",
    "records are aligned": """
for _ in range(20):
    assert ctypes.addressof(driver.CUtensorMap()) % 128 == 0
""",
    "inline helpers have bodies": """
vector = runtime.make_float4(1, 2, 3, 4)
assert (vector.x, vector.y, vector.z, vector.w) == (1, 2, 3, 4)
extent = runtime.make_cudaExtent(1, 2, 3)
assert (extent.width, extent.height, extent.depth) == (1, 2, 3)
""",
    "pointer sentinels are bound": """
assert int(runtime.cudaStreamPerThread) == 2
""",
    "a deprecated type warns": """
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    runtime.double4
[warning] = caught
assert warning.category is DeprecationWarning
assert str(warning.message) == "double4 is deprecated"
""",
}


@pytest.mark.parametrize("fact", FACTS_IN_PYTHON)
def test_what_other_generators_get_wrong_in_python(fact):
    python(CUDA_13, IMPORTS + FACTS_IN_PYTHON[fact])


def test_in_ada_inline_helpers_have_bodies_and_a_deprecated_type_warns(tmp_path):
    source = """\
with vector_functions_h; use vector_functions_h;
with vector_types_h; use vector_types_h;

procedure Main is
   Old : double4;
begin
   pragma Assert (make_float4 (1.0, 2.0, 3.0, 4.0) = (1.0, 2.0, 3.0, 4.0));
end Main;
"""
    write(tmp_path, {"main.adb": source})
    compiled = run("gnatmake", "-q", "-gnata", "-gnatwj", f"-I{CUDA_13}/ada/thin", "main", cwd=tmp_path)
    assert re.search(
        r'^main\.adb:5:10: warning: reference to obsolescent type "double4"', compiled.output, re.MULTILINE
    )
    run(tmp_path / "main")


# The libraries


def test_a_program_of_the_runtime_alone_links_without_the_driver(tmp_path, toolkit):
    source = """\
with Ada.Text_IO; use Ada.Text_IO;
with CUDA.Driver_Types;
with CUDA.Runtime_Api;

procedure Main is
begin
   Put_Line (CUDA.Runtime_Api.Get_Error_Name (CUDA.Driver_Types.Error_Not_Ready));
end Main;
"""
    done = ada(CUDA_13, tmp_path, source, "-O0", "-gargs", f"-XCUDA_ROOT={toolkit}")
    assert done.stdout == "cudaErrorNotReady\n"


def test_python_refuses_a_library_of_another_major_version(toolkit):
    library = toolkit / "lib/libcudart.so.13"
    call = "from cuda_ctypes import runtime; runtime.cudaGetLastError()"
    failure = python(CUDA_12, call, env={"CUDA_CTYPES_RUNTIME_LIBRARY": library}, status=1)
    assert failure.stderr.splitlines()[-1] == (
        f"cuda_ctypes._finding.LibraryError: these bindings are for major version 12, but {library} is version 13, "
        "whose records have other layouts. Install the matching library, or generate bindings for this one."
    )


def test_ada_refuses_a_library_of_another_major_version(tmp_path, toolkit):
    library = toolkit / "lib/libcudart.so.13"
    source = """\
with cuda_runtime_api_h;

procedure Main is
begin
   pragma Assert (Integer (cuda_runtime_api_h.cudaGetLastError) = 0);
end Main;
"""
    write(tmp_path, {"main.adb": source})
    run("gnatmake", "-q", "-gnata", f"-I{CUDA_12}/ada/thin", "main", "-largs", library, cwd=tmp_path)
    failure = run(tmp_path / "main", env={"LD_LIBRARY_PATH": library.parent}, status=1)
    assert (
        "raised PROGRAM_ERROR : these bindings are for major version 12, but the library is version 13: "
        "link the matching library, or generate bindings for this one"
    ) in failure.stderr.splitlines()
