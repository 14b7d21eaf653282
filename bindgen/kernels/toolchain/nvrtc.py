"""NVRTC as a command: python nvrtc.py LIBRARY SOURCE PTX [OPTION...]

NVRTC is NVIDIA's compiler in the form of a library. It runs in a process of its own like every other step, so
that --verbose shows a command that can be repeated. This file needs the standard library alone.
"""

import ctypes
import os
import sys
from pathlib import Path


def load(library: Path) -> ctypes.CDLL:
    # NVRTC opens its second library by name alone, which fails outside the system's folders.
    for built_ins in library.parent.glob("libnvrtc-builtins.so.*"):
        ctypes.CDLL(str(built_ins))
    return ctypes.CDLL(str(library))


def text_of(nvrtc: ctypes.CDLL, program: ctypes.c_void_p, part: str) -> bytes:
    """`part` is ProgramLog or PTX. For each, NVRTC has one function for the size and one for the text."""
    size = ctypes.c_size_t()
    getattr(nvrtc, f"nvrtcGet{part}Size")(program, ctypes.byref(size))
    text = ctypes.create_string_buffer(size.value)
    getattr(nvrtc, f"nvrtcGet{part}")(program, text)
    return text.value


def main(library: str, source: str, ptx: str, *options: str) -> int:
    nvrtc = load(Path(library))
    program = ctypes.c_void_p()
    text = Path(source).read_bytes()
    no_headers = (0, None, None)  # Their number, their texts and their names.
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), text, os.fsencode(source), *no_headers)
    array_of_strings = ctypes.c_char_p * len(options)
    listed = array_of_strings(*map(os.fsencode, options))
    status: int = nvrtc.nvrtcCompileProgram(program, len(options), listed)
    sys.stderr.buffer.write(text_of(nvrtc, program, "ProgramLog"))
    if status == 0:
        Path(ptx).write_bytes(text_of(nvrtc, program, "PTX"))
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
