"""Code written against `gcc -fdump-ada-spec` compiles against the thin layer too."""

import re
import shutil

import pytest
from helpers import CUDA_13, manifest, run, write

OUR_SPECS = CUDA_13 / "ada/thin"

CLIENT = """\
with Interfaces.C; use Interfaces.C;
with Interfaces.C.Strings;
with System;
with cuda_h; use cuda_h;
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


# "function cuInit (Flags : unsigned) return CUresult with Import"
IMPORT = re.compile(r"(?:function|procedure) (?P<name>cu\w+)(?P<profile>.*?) with (?:Obsolescent, )?Import")
# A package's name before a type, the `constant` of an access type, and spaces.
UNSEEN_BY_CALLERS = re.compile(r"\w+\.|constant | ")


def profiles_in(spec):
    """Each subprogram's parameters and result, as callers see them."""
    code = re.sub("--.*", "", spec.read_text())
    profiles = {}
    for found in IMPORT.finditer(" ".join(code.split())):
        profiles[found["name"]] = UNSEEN_BY_CALLERS.sub("", found["profile"]).lower()
    return profiles


@pytest.fixture(scope="module")
def gccs_specs(tmp_path_factory, toolkit):
    folder = tmp_path_factory.mktemp("dumped")
    shutil.copy(toolkit / "include/cuda.h", folder)
    run("gcc", "-c", "-fdump-ada-spec", "cuda.h", cwd=folder)
    return folder


def test_the_same_names_and_profiles(gccs_specs):
    theirs = profiles_in(gccs_specs / "cuda_h.ads")
    ours = profiles_in(OUR_SPECS / "cuda_h.ads")

    # GCC drops aliases such as cuMemAlloc, and keeps only cuMemAlloc_v2.
    symbols = set()
    for entry in manifest(CUDA_13)["declarations"]:
        if entry["kind"] == "function" and entry["header"] == "cuda.h":
            symbols.add(entry["symbol"])
    assert set(theirs) == symbols
    assert {name: ours.get(name) for name in theirs} == theirs


def test_one_client_compiles_against_both(tmp_path, gccs_specs):
    write(tmp_path, {"client.adb": CLIENT})
    for specs in (gccs_specs, OUR_SPECS):
        run("gcc", "-c", "-gnatc", "-gnatws", f"-I{specs}", "client.adb", cwd=tmp_path)
