"""Real libraries, verified and called from both languages."""

import pytest
from helpers import ada, bindgen, entries, manifest, python

CONTEXT = "with Interfaces.C.Strings, System; use Interfaces.C, Interfaces.C.Strings;"
ZLIB = (
    ["zlib.h", "--library", "z"],
    """import zlib_h as z, zlib, ctypes
size, packed = ctypes.c_ulong(99), (ctypes.c_ubyte * 99)()
assert z.compress(packed, size, (ctypes.c_ubyte * 500)(), 500) == z.Z_OK
assert zlib.decompress(bytes(packed)[: size.value]) == bytes(500) and z.zlibVersion() == z.ZLIB_VERSION""",
    """with zlib_h, zconf_h; use zlib_h, zconf_h; procedure Main is
       Text : array (1 .. 3) of aliased Bytef := (97, 98, 99);
    begin pragma Assert (crc32 (0, Text (1)'Access, 3) = 16#352441C2#); end;""",
)
SQLITE = (
    ["sqlite3.h", "--library", "sqlite3"],
    """import sqlite3_h as s, ctypes
db, rows = ctypes.POINTER(s.sqlite3)(), []
assert s.sqlite3_open(b":memory:", ctypes.byref(db)) == s.SQLITE_OK
row = s.sqlite3_callback(lambda _, count, values, names: rows.append(ctypes.string_at(values[0])) or 0)
assert s.sqlite3_exec(db, b"select 6 * 7 union select 43", row, None, None) == 0 and rows == [b"42", b"43"]""",
    """with sqlite3_h; use sqlite3_h; procedure Main is
       Db : access sqlite3 with Volatile;
       function Row (Sum : System.Address; Count : int; Values, Names : System.Address) return int with Convention => C;
       function Row (Sum : System.Address; Count : int; Values, Names : System.Address) return int is
          Total : Integer with Import, Address => Sum; First : chars_ptr with Import, Address => Values;
       begin Total := Total + Integer'Value (Value (First)); return 0; end;
       Total : Integer := 0 with Volatile;
    begin
       pragma Assert (sqlite3_open (New_String (":memory:"), Db'Address) = SQLITE_OK);
       pragma Assert (sqlite3_exec (Db, New_String ("select 6 * 7 union select 1"), Row'Access, Total'Address, System.Null_Address) = 0);
       pragma Assert (Total = 43);
    end;""",
)
ISL = (
    ["isl/set.h", "isl/val.h", "--library", "isl", "--name", "isl"],
    """import isl
triangle = isl.isl_set_read_from_str(isl.isl_ctx_alloc(), b"{ [i, j] : 0 <= j <= i < 4 }")
assert isl.isl_val_get_num_si(isl.isl_set_count_val(triangle)) == 10""",
    """with isl_ctx_h, isl_set_h, isl_val_h; use isl_ctx_h, isl_set_h, isl_val_h; procedure Main is begin
       pragma Assert (isl_val_get_num_si (isl_set_count_val
          (isl_set_read_from_str (isl_ctx_alloc, New_String ("{ [i, j] : 0 <= j <= i < 4 }")))) = 10);
    end;""",
)


@pytest.mark.parametrize(
    ("arguments", "script", "program"), [ZLIB, SQLITE, ISL], ids=["zlib", "sqlite", "isl"]
)
def test_debians_library(tmp_path, arguments, script, program):
    out = tmp_path / "out"
    bindgen("--header", *arguments, "-o", out)
    assert bindgen("verify", out).stdout.startswith("0 mismatches")
    python(out, script)
    ada(out, tmp_path, f"{CONTEXT}\n{program}")


def test_nvidias_libraries(tmp_path):
    done = bindgen("--cuda-version", "13.0", "--with", "cublas,cufft,curand,nvrtc", "-o", tmp_path / "out")
    assert "warning" not in done.stderr and bindgen("verify", tmp_path / "out").stdout.startswith(
        "0 mismatches"
    )
    found = entries(tmp_path / "out")
    assert [param["role"] for param in found["cublasCaxpy"]["params"]] == [
        "value",
        "value",
        "in",
        "memory",
        "value",
        "memory",
        "value",
    ]
    assert list(manifest(tmp_path / "out")["raw_pointers"]) == ["nvrtcGetSupportedArchs"]
    python(
        tmp_path / "out",
        """
import array
from cuda_ctypes import cufft_api, curand_api as curand, errors, nvrtc_api as nvrtc
program = nvrtc.create_program("__global__ void k(int *x) { *x = N; }", "k.cu")
try:
    nvrtc.compile_program(program)
except errors.NVRTC_ERROR_COMPILATION:
    assert '"N" is undefined' in nvrtc.get_program_log(program)
nvrtc.compile_program(program, ["-DN=1234567"])
assert "1234567" in nvrtc.get_ptx(program) and cufft_api.get_version() > 10000
curand.generate_uniform(curand.create_generator_host(curand.RngType.PSEUDO_DEFAULT), values := array.array("f", [0] * 8), 8)
assert all(0 < value <= 1 for value in values)
""",
        env={"LD_LIBRARY_PATH": _nvrtc_folder()},
    )


def _nvrtc_folder():
    from bindgen.toolkit import wheels

    return wheels.unpacked(wheels.pins_of("13.0")["nvrtc"]) / "nvidia/cu13/lib"
