"""Turns clang's first error into a message with a cure."""

import re
from pathlib import Path

from bindgen.parse import libclang as clang
from bindgen.parse.inputs import Sources
from bindgen.support.errors import InputError

_CPP_SUFFIXES = {".hpp", ".hh", ".hxx", ".h++", ".cuh"}
_CPP_SYNTAX = re.compile(
    rb'^\s*(namespace\s+\w*\s*\{|template\s*<|class\s+\w+[^;(]*[{;]|extern\s*"C|using\s+\w+|'
    rb"#\s*include\s*<[a-z_]+>)",
    re.MULTILINE,
)


def refuse(errors: list[clang.Error], sources: Sources) -> InputError:
    error = errors[0]
    where = f"{error.file}:{error.line}" if error.file not in ("", clang.MAIN_FILE) else sources.entries[-1]
    if not sources.portable and _is_cpp(error, sources):
        return InputError(
            f'{where}: this is a C++ header, and bindgen binds C. Give it a C header with an extern "C" API.'
        )
    if missing := re.fullmatch(r"'(.+)' file not found.*", error.message):
        cure = "The toolkit is incomplete: reinstall it, or use --cuda-version X.Y."
        cure = cure if sources.portable else "Name the folder that holds it with -I."
        return InputError(f"{missing[1]}, included by {where}, was not found. {cure}")
    if "nested too deeply" in error.message:
        return InputError(f"{where}: the headers include each other without end. Add include guards.")
    more = f" ({len(errors) - 1} more errors follow)" if len(errors) > 1 else ""
    cure = "Reinstall the toolkit." if sources.portable else "Fix the header, or pass the -I and -D it needs."
    return InputError(f"{where}: {error.message}{more}. {cure}")


def _is_cpp(error: clang.Error, sources: Sources) -> bool:
    path = Path(error.file)
    if not path.is_file():
        return False
    lines = path.read_bytes().split(b"\n")
    if path.suffix in _CPP_SUFFIXES or _CPP_SYNTAX.match(b"\n".join(lines[error.line - 1 : error.line + 2])):
        return True
    if "file not found" in error.message or "nested too deeply" in error.message:
        return False
    if re.search(r"'(bool|true|false|wchar_t|char16_t|char32_t|static_assert)'", error.message):
        return False  # Far more often a C header that lacks an include.
    with clang.translation_unit(
        sources.main_text(), sources.clang_arguments("c++"), clang.SKIP_BODIES
    ) as unit:
        return not unit.errors
