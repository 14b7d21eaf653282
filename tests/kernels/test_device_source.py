"""Corners of a program's CUDA C, and of what is read back from its PTX."""

import re

from helpers import bindgen, write
from one_kernel import program


def test_constant_memory_without_kernels_has_an_empty_report(tmp_path):
    spec = "with CUDA.Constant_Memory; package K is package C is new CUDA.Constant_Memory (Integer); end K;"
    write(tmp_path, {"k.ads": spec})
    assert "registers" not in bindgen("build", tmp_path, "--report").stdout


def test_no_macro_of_the_program_reaches_a_file_of_cuda_c(tmp_path):
    declarations = (
        'function F return Integer with Import, Convention => C, External_Name => "f"; N : Integer;'
    )
    program(tmp_path, "N := F;", declarations=declarations)
    write(tmp_path, {"helpers.cu": "enum { GROWS_STACK = 3 }; __device__ int f() { return GROWS_STACK; }"})
    bindgen("build", tmp_path, "--keep-c")

    text = (tmp_path / "main.kernels.cu").read_text()
    before_file, _, _ = text.partition(f'#include "{tmp_path / "helpers.cu"}"')
    last_directive = {name: word for word, name in re.findall(r"^#(define|undef) (\w+)", before_file, re.M)}
    still_defined = {name for name, word in last_directive.items() if word == "define"}
    assert still_defined == {"BINDGEN_INLINE", "BINDGEN_MEMBER"}
