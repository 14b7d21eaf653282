"""`--with`, and the libraries that a rule file adds to CUDA. tests/programs/nvidia_libraries runs them on a GPU."""

import shutil
import sys
from pathlib import Path

import bundle
import pytest
from helpers import (
    ALL_LAYERS,
    IS_EVERY_BUILD,
    VERSIONS,
    ada,
    assert_agrees_with_c,
    assert_up_to_date,
    bindgen,
    contents,
    entries,
    error_of,
    manifest,
    python,
    run,
    warnings_in,
    write,
)
from idle_libraries import idle_libraries
from memory_without_size import memory_without_size

from bindgen.support.cache_root import cache_root
from bindgen.toolkit import wheels

CALLERS = Path(__file__).parent / "callers"
PROGRAM = bundle.NVIDIA_LIBRARIES.sources
LIBRARIES = bundle.names_of_nvidias_libraries()
ALL_IS_RIGHT = "NVIDIA libraries: ok\n"
# CI leaves out the large families of like functions, such as most precisions. It keeps what the
# typed calls need. It leaves out most of the driver's API too, and a call without which there are no algorithms.
FEWER_FUNCTIONS = r"""
format = 1
[[rule]]
exclude = true
match.kind = "function"
match.name = [
  'cublas\w+_64',
  'cublas[DZ](?!estroy|z?(asum|axpy|dot[uc]?|gem[mv]|ger[uc]?|nrm2|scal|trs[mv])(_v2)?$)\w+',
  'cusolver(Dn|Sp)(S(?!et)|C(?!reate)|Z)\w+',
  'cusparse(S(?!et|p|catter|DDMM)|C(?!reate|s[rc][GS]|o[on]|heck)|Z)\w+',
  'nvml\w*(Vgpu|Gpm|GpuInstance|ComputeInstance|ConfCompute)\w*',
  'cu(Array|Ctx|Device|Event|Graph|Green|Kernel|Library|Mem|Stream|Surf|Tex)\w+',
  'cudaMemPoolTrimTo',
]
"""


def generate(out, version, libraries, *arguments):
    done = bindgen("--cuda-version", version, "--with", ",".join(libraries), *arguments, "-o", out)
    assert warnings_in(done) == []
    return out


def roles_of(declarations, function):
    return " ".join(f"{param['name']}:{param['role']}" for param in declarations[function]["params"])


def test_all_libraries_in_one_snapshot(tmp_path):
    """One test, since the snapshot takes long to make."""
    write(tmp_path, {"sample.toml": FEWER_FUNCTIONS})
    sample = [] if IS_EVERY_BUILD else ["--rules", tmp_path / "sample.toml"]
    out = generate(tmp_path / "out", "13.0", LIBRARIES, *sample)
    assert_agrees_with_c(out, layers=ALL_LAYERS)
    assert_up_to_date(out)
    assert not any(cache_root().encode() in data for data in contents(out).values())
    check_roles(out)
    python(out, (CALLERS / "nvidia_calls.py").read_text())
    on_stand_in = idle_libraries(out, tmp_path) | {"PYTHONPATH": out / "python"}
    run(sys.executable, "-B", CALLERS / "nccl_memory_calls.py", env=on_stand_in)

    tools = tmp_path / "tools"
    bundle.build_nvtx_tool(tools)
    on_host = {"cwd": tmp_path, "env": {"LD_LIBRARY_PATH": tools, "PYTHONPATH": out / "python"}}
    assert run(sys.executable, "-B", PROGRAM / "check.py", "host", **on_host).stdout == ALL_IS_RIGHT
    if IS_EVERY_BUILD:  # It compiles all the bindings, and copies all the libraries.
        check_program_in_ada(out, tmp_path, tools, on_host)


def check_program_in_ada(out, folder, tools, on_host):
    executable = folder / "program/main"
    sources = shutil.copytree(PROGRAM, folder / "sources", ignore=shutil.ignore_patterns("bindgen.toml"))
    bindgen("build", sources, "--snapshot", out, "-o", executable)
    copies = {path.name for path in (executable.parent / "cuda-13.0-libraries").iterdir()}
    assert "libcublasLt.so.13" in copies  # Only cuSOLVER needs it.
    assert "libnvidia-ml.so.1" not in copies
    # The program must start where no driver is installed.
    run("gcc", "-shared", "-x", "c", "/dev/null", "-o", tools / "libnvidia-ml.so.1")
    assert run(executable, "host", **on_host).stdout == ALL_IS_RIGHT
    shutil.rmtree(executable.parent)  # It is over a gigabyte.


def check_roles(out):
    found = entries(out)
    assert (
        roles_of(found, "cublasCaxpy")
        == "handle:value n:value alpha:in x:memory incx:value y:memory incy:value"
    )
    assert roles_of(found, "cusolverDnDpotrf_bufferSize").endswith("A:memory lda:value Lwork:result")
    assert roles_of(found, "cusparseSpGEMM_compute").endswith("bufferSize2:in out externalBuffer2:memory")
    assert roles_of(found, "nvmlDeviceGetMemoryInfo") == "device:value memory:result"
    assert roles_of(found, "nvmlDeviceGetMemoryInfo_v2") == "device:value memory:in out"

    assert roles_of(found, "nvmlDeviceGetTopologyNearestGpus").endswith("deviceArray:count-then-fill")
    assert "newcomm:memory" in roles_of(found, "ncclCommSplit")  # NCCL may write it after the call.

    raw = manifest(out)["raw_pointers"]
    assert [name for name in raw if name.startswith(("cublas", "cufft", "curand", "nccl", "nv"))] == []
    assert [each for each in memory_without_size(out) if each.startswith(("nccl", "nv"))] == [
        "ncclCommDeregister handle",
        "ncclMemFree ptr",
        "nvrtcSetFlowCallback payload",
        "nvtxInitialize reserved",
    ]


def releases_and_libraries():
    """Each library alone, and all of each release in another order."""
    pairs = [("13.0", [library]) for library in LIBRARIES]
    for version in VERSIONS:
        published = [library for library in LIBRARIES if (version, library) != ("11.8", "nvjitlink")]
        pairs.append((version, published[::-1]))
    return pairs


if IS_EVERY_BUILD:  # The other releases are gigabytes to fetch.

    @pytest.mark.parametrize(("version", "libraries"), releases_and_libraries(), ids=str)
    def test_libraries_agree_with_c(tmp_path, version, libraries):
        assert_agrees_with_c(generate(tmp_path / "out", version, libraries), layers=ALL_LAYERS)


def test_a_file_of_the_c_library_may_stay_opaque(tmp_path):
    """Without NVTX, the machine's stdio.h is not read. gcc reads it, and knows the fields of a FILE."""
    out = generate(tmp_path / "out", "13.0", ["cusparse"], "--only", "cusparseLoggerSetFile")
    assert entries(out)["struct _IO_FILE"]["opaque"]
    assert_agrees_with_c(out, layers=ALL_LAYERS)


COMPILES_WITH_NVRTC = """
with CUDA.Nvrtc; use CUDA.Nvrtc;
procedure Main is
begin
   Compile_Program (Create_Program ("__global__ void k() {}", "k.cu"));
end Main;
"""
INCLUDES_NVRTC = "#include <nvrtc.h>\n__global__ void run(int *result) { *result = NVRTC_SUCCESS; }"


def test_a_wheel_serves_nvcc_with_its_header_and_nvrtc_with_its_built_in_library(tmp_path):
    for_launches = "cuda(Free|Malloc|Memcpy|LaunchKernel|StreamSynchronize).*|uint3"
    out = generate(tmp_path / "out", "13.0", ["nvrtc"], "--only", f"nvrtc.*|{for_launches}")
    sources = write(tmp_path / "sources", {"main.adb": COMPILES_WITH_NVRTC, "k.cu": INCLUDES_NVRTC})
    bindgen("build", sources, "--snapshot", out, "-o", tmp_path / "main")
    run(tmp_path / "main")


def test_a_release_that_lacks_a_library_says_so(tmp_path):
    message = error_of("--cuda-version", "11.8", "--with", "nvjitlink", "-o", tmp_path / "out")
    assert message.startswith("CUDA 11.8 has no nvjitlink: nvJitLink.h is not in NVIDIA's wheels")
    assert "Choose another with --cuda-version" in message


def test_python_takes_the_headers_of_the_library_that_it_loads(tmp_path):
    """Those of a later release would call symbols that this library lacks."""
    out = generate(tmp_path / "out", "13.0", ["nvjitlink"], "--only", "nvJitLinkCreate")
    [headers] = wheels.include_dirs_of_parts(wheels.pins_of("13.0"), ["nvjitlink"])
    later = (headers / "nvJitLink.h").read_text().replace("_13_0", "_13_99")
    root = write(tmp_path / "later", {"include/nvJitLink.h": later})
    calls = "from cuda_ctypes import nvjitlink_api\nassert nvjitlink_api.create(['-arch=sm_75'])"
    python(out, calls, env={"CUDA_ROOT": root, "LD_LIBRARY_PATH": headers.parent / "lib"})


def test_a_header_of_the_users_takes_the_place_of_a_wheel(tmp_path):
    header = """
        #define NCCL_MAJOR 7
        typedef enum { ncclSuccess, ncclInProgress } ncclResult_t;
        const char *ncclGetErrorString(ncclResult_t result);
        ncclResult_t ncclGetVersion(int *version);
    """
    own = write(tmp_path / "own", {"nccl.h": header})
    out = tmp_path / "out"
    bindgen("--cuda-version", "13.0", "--with", "nccl", "-I", own, "--only", "nccl.*", "-o", out)
    assert manifest(out)["libraries"]["nccl"] == ["libnccl.so.7"]
    assert "nccl.h" not in manifest(out)["wheels"]


OWN_LIBRARY = {
    "include/notes.h": """
        #include <cuda_runtime.h>
        #include <wchar.h>
        size_t notes_length(const wchar_t *text);
        static inline size_t notes_greeting_length(void) { return notes_length(L"hello"); }
        static inline int notes_is_default(cudaStream_t stream) { return stream == 0; }
        static inline float2 notes_swapped(float2 pair) { return make_float2(pair.y, pair.x); }
    """,
    "notes.c": "#include <wchar.h>\nsize_t notes_length(const wchar_t *text) { return wcslen(text); }",
    "notes.toml": """
        format = 1
        [library]
        name = "notes"
        header = "notes.h"
        files = ["libnotes.so"]
        [[rule]]
        match = { header = "notes.h" }
        prefix = ["notes_"]
    """,
}
CALLS_IN_PYTHON = """
from cuda_ctypes import notes_api as notes, runtime_api as runtime
assert notes.greeting_length() == 5
assert notes.is_default(None) == 1
assert notes.swapped(runtime.Float2(1, 2)).x == 2
"""
CALLS_IN_ADA = """
with CUDA.Notes; use CUDA.Notes;
procedure Main is
begin
   pragma Assert (Integer (Greeting_Length) = 5);
   pragma Assert (Integer (Is_Default (null)) = 1);
   pragma Assert (Swapped ((1.0, 2.0)).X = 2.0);
end Main;
"""
NO_CALLS_IN_ADA = "with CUDA.Notes;\nprocedure Main is\nbegin\n   null;\nend Main;"


@pytest.fixture
def with_own_library(tmp_path, monkeypatch):
    write(tmp_path, OWN_LIBRARY)
    run("gcc", "-shared", "-fPIC", "notes.c", "-o", "libnotes.so", cwd=tmp_path)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    monkeypatch.setenv("LIBRARY_PATH", str(tmp_path))
    options = ["--rules", "notes.toml", "-I", "include", "--only", "notes_.*"]
    bindgen("--cuda-version", "13.0", *options, "-o", "out", cwd=tmp_path)
    return tmp_path / "out"


def test_a_library_of_a_rule_file_has_its_inline_functions(with_own_library, tmp_path, toolkit, monkeypatch):
    python(with_own_library, CALLS_IN_PYTHON)
    monkeypatch.setenv("CUDA_ROOT", str(toolkit))
    ada(with_own_library, tmp_path, CALLS_IN_ADA)


def test_a_program_with_no_call_through_the_shim_links_without_it(with_own_library, tmp_path):
    """gnatmake compiles no C, and lets the linker drop nothing."""
    write(tmp_path, {"main.adb": f"with notes_h;\n{NO_CALLS_IN_ADA}", "calls/main.adb": CALLS_IN_ADA})
    folders = [f"-I{with_own_library}/ada/{layer}" for layer in ("thin", "host")]
    command = ["gnatmake", "-gnata", *folders, "main.adb", "-largs", "-lnotes"]
    run(*command, cwd=tmp_path)
    run(tmp_path / "main")
    assert (
        "undefined reference to `cuda_shim_notes_" in run(*command, cwd=tmp_path / "calls", status=4).stderr
    )


def test_only_a_call_through_the_shim_needs_the_headers(with_own_library, tmp_path, toolkit, monkeypatch):
    """Those of another major version count as none."""
    [of_cuda_12] = wheels.include_dirs_of(wheels.pins_of("12.9")["cudart"])
    root = tmp_path / "toolkit"
    shutil.copytree(toolkit / "include", root / "include")
    shutil.copy(of_cuda_12 / "cuda.h", root / "include")
    (root / "lib").symlink_to(toolkit / "lib")
    monkeypatch.setenv("CUDA_ROOT", str(root))

    ada(with_own_library, tmp_path, NO_CALLS_IN_ADA)
    with pytest.raises(AssertionError, match=r"undefined reference to .NO_HEADERS_OF_CUDA_13_FOR_THE_SHIM"):
        ada(with_own_library, tmp_path, CALLS_IN_ADA)

    python(with_own_library, CALLS_IN_PYTHON)  # It searches on, and finds those of CUDA 13.
    forced = python(with_own_library, CALLS_IN_PYTHON, env={"CFLAGS": f"-I{root}/include"}, status=1)
    assert "the headers of CUDA 13 were not found" in forced.stderr
