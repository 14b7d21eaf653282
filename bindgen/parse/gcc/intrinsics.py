"""Finds the inline functions that gcc would refuse to compile into a shim."""

import re
from functools import cache
from pathlib import Path

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.gcc.installed import installed_gcc
from bindgen.parse.inputs import Sources

_PRAGMA = re.compile(rb"^\s*#\s*pragma\s+GCC\s+(target|push_options|pop_options|reset_options)", re.MULTILINE)


def obstacle_to_inlining(definition: clang.Cursor, sources: Sources, files: Files) -> str | None:
    """A shim is compiled for the plain machine, and passes no constant where an instruction needs one."""
    head, _, _ = clang.pretty_printed(definition, None).partition("{\n")
    if "always_inline" not in head or not sources.reads_system:
        return None
    path = files.paths[files.header_of(definition)]
    gcc = installed_gcc(sources.target)
    if gcc and path.is_relative_to(gcc.include_dir):
        return "it is an intrinsic of gcc, which only C code can use"
    offset = clang.start_of(definition).offset
    if re.search(r'\btarget\("', head) or any(offset in span for span in _spans_with_target(path)):
        return "it is always inlined, and only into code for another instruction set"
    return None


@cache
def _spans_with_target(path: Path) -> list[range]:
    """Where `#pragma GCC target` is in force, of which clang knows nothing."""
    text = path.read_bytes()
    spans = []
    saved = []
    has_target = False
    start = 0
    for pragma in _PRAGMA.finditer(text):
        if has_target:
            spans.append(range(start, pragma.start()))
        start = pragma.start()
        if pragma[1] == b"push_options":
            saved.append(has_target)
        elif pragma[1] == b"pop_options":
            has_target = saved.pop() if saved else False
        else:
            has_target = pragma[1] == b"target"
    return [*spans, range(start, len(text))] if has_target else spans
