"""Corners of a program's CUDA C, and of what is read back from its PTX."""

from helpers import bindgen, write


def test_constant_memory_without_kernels_has_an_empty_report(tmp_path):
    spec = "with CUDA.Constant_Memory; package K is package C is new CUDA.Constant_Memory (Integer); end K;"
    write(tmp_path, {"k.ads": spec})
    assert "registers" not in bindgen("build", tmp_path, "--report").stdout
