"""Lets gcc try the inline functions that use intrinsics or assembler.

gcc accepts a header in which a function needs AVX, or a constant for an instruction. It objects only once the
function is used, and then one such function would keep the whole shim from compiling.
"""

import re

from bindgen.parse import libclang as clang
from bindgen.parse.files import Files
from bindgen.parse.gcc.installed import Gcc, installed_gcc
from bindgen.parse.inputs import Sources
from bindgen.parse.libclang import CursorKind
from bindgen.parse.mentions import Mentions

DOES_NOT_COMPILE = "gcc cannot compile its body for the plain machine, or for arguments that are not constant"
_MACHINE_WORDS = re.compile(r"\basm\b|__builtin_(ia32|aarch64)_")
# gcc names the function before its messages, and each function into which that was inlined.
_FUNCTION_OR_ERROR = re.compile(r"(?P<new>In function|inlined from) '(?P<name>[\w$]+)[^']*'|: error: ")


def uncompilable(
    bodies: dict[str, str], flawed: set[str], cursors: list[clang.Cursor], sources: Sources, files: Files
) -> set[str]:
    """`bodies` has the text of each inline function, which is not whole for those that are `flawed`."""
    gcc = installed_gcc(sources.target) if bodies and not sources.portable else None
    if gcc is None:
        return set()
    mentions = Mentions(bodies)
    suspects = flawed | {name for name, body in bodies.items() if _MACHINE_WORDS.search(body)}
    left = mentions.with_all_users([*suspects, *_functions_of_gcc(gcc, cursors, files)]) & bodies.keys()
    failed: set[str] = set()
    while left and (blamed := _blamed_by(gcc, left, sources)) is not None:
        newly_failed = (left & mentions.with_all_users(blamed)) or left  # All, if gcc names none of them.
        failed |= newly_failed
        left = left - newly_failed
    return failed


def _functions_of_gcc(gcc: Gcc, cursors: list[clang.Cursor], files: Files) -> list[str]:
    headers = {name for name, path in files.paths.items() if path.is_relative_to(gcc.include_dir)}
    functions = [cursor for cursor in cursors if cursor.kind == CursorKind.FUNCTION] if headers else []
    return [clang.spelling(function) for function in functions if files.header_of(function) in headers]


def _blamed_by(gcc: Gcc, names: set[str], sources: Sources) -> set[str] | None:
    """The functions in which gcc has errors, or None if it compiles them all."""
    lines = [sources.main_text()]
    for name in sorted(names):
        lines.append(f"#undef {name}\nvoid *const bindgen_use_{name} = (void *){name};")
    # Under C89's rule, gcc also compiles a function that is `inline` without `static`.
    switches = ["-O2", "-fgnu89-inline", "-fPIC", "-w", "-fno-diagnostics-show-caret", "-S", "-o", "-"]
    done = gcc.run([*sources.gcc_arguments(), *switches], "\n".join(lines))
    if done.returncode == 0:
        return None
    blamed: set[str] = set()
    current: list[str] = []
    for found in _FUNCTION_OR_ERROR.finditer(done.stderr):
        if found["new"] == "In function":
            current = [found["name"]]
        elif found["name"]:
            current.append(found["name"])
        else:
            blamed.update(current)
    return blamed
