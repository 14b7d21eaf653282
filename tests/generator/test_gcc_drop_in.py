"""Code written against `gcc -fdump-ada-spec` compiles against the thin layer too."""

import re
import shutil

from helpers import CUDA_13, run, write

CLIENT = """with Interfaces.C.Strings; use Interfaces.C; with System; with cuda_h; use cuda_h;
with x86_64_linux_gnu_bits_stdint_uintn_h;
procedure Client is
   Device  : aliased CUdevice;
   Context : CUcontext := null;
   Memory  : aliased CUdeviceptr;
   Copy    : aliased CUDA_MEMCPY2D;
   Word    : x86_64_linux_gnu_bits_stdint_uintn_h.uint32_t := CUDA_VERSION;
   Status  : CUresult := cudaError_enum_CUDA_SUCCESS;
begin
   Copy.srcMemoryType := CUmemorytype_enum_CU_MEMORYTYPE_HOST;
   Status := cuDeviceGet (Device'Access, ordinal => 0);
   Status := cuDeviceGetName (Strings.Null_Ptr, 0, Device);
   Status := cuCtxGetCurrent (Context'Address);
   Status := cuMemAlloc_v2 (Memory'Access, 4);
   Status := cuMemcpy2D_v2 (Copy'Access);
   Status := cuCtxSetLimit (CU_LIMIT_STACK_SIZE, 1);
   Status := cuLaunchHostFunc (null, null, System.Null_Address);
end Client;
"""


def _profiles(text):
    """Each subprogram's parameters and result, without qualification and `constant`, which callers do not see."""
    flat = re.sub(r"\s+", " ", re.sub("--.*", "", text))
    found = re.findall(r"(?:function|procedure) (cu\w+)(.*?) with (?:Obsolescent, )?Import", flat)
    return {name: re.sub(r"\w+\.|constant | ", "", profile).lower() for name, profile in found}


def test_the_same_names_and_profiles(tmp_path, toolkit):
    shutil.copy(toolkit / "include/cuda.h", write(tmp_path, {"ours/client.adb": CLIENT}))
    run("gcc", "-c", "-fdump-ada-spec", "cuda.h", cwd=tmp_path)
    theirs, ours = (
        _profiles(path.read_text()) for path in (tmp_path / "cuda_h.ads", CUDA_13 / "ada/thin/cuda_h.ads")
    )
    assert len(theirs) > 400 and {name: ours.get(name) for name in theirs} == theirs
    for specs in (tmp_path, CUDA_13 / "ada/thin"):
        run("gcc", "-c", "-gnatc", "-gnatws", f"-I{specs}", "client.adb", cwd=tmp_path / "ours")
