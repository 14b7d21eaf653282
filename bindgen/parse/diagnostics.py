"""Decides whether clang's errors refuse the headers, and turns the first into a message with a cure."""

import os
import re
from dataclasses import replace
from pathlib import Path

from bindgen.parse import libclang as clang
from bindgen.parse.flaws import is_beyond_recovery, is_surely_accepted
from bindgen.parse.gcc.asking import Rejection, rejection_by
from bindgen.parse.gcc.installed import OWN_HEADER, how_to_install, installed_gcc
from bindgen.parse.inputs import Sources
from bindgen.support.errors import InputError

# libclang gives an error no code, so only these words of its messages tell the kinds apart.
_NOT_FOUND = "file not found"
_ENDLESS_INCLUDES = "nested too deeply"
_NAME_FROM_STANDARD_HEADER = r"'(bool|true|false|wchar_t|char16_t|char32_t|static_assert)'"

_VARIABLES_FOR_C = ("CPATH", "C_INCLUDE_PATH")

_CPP_SUFFIXES = {".hpp", ".hh", ".hxx", ".h++", ".cuh"}
_CPP_OPENINGS = (
    rb"namespace\s+\w*\s*\{",
    rb"template\s*<",
    rb"class\s+\w+[^;(]*[{;]",
    rb'extern\s*"C',
    rb"using\s+\w+",
    rb"#\s*include\s*<[a-z_]+>",  # A header with no suffix, such as <vector>.
)
_MOST_LINES_OF_OPENING = 3


def refuse_unless_gcc_accepts(errors: list[clang.Error], sources: Sources) -> None:
    errors = [error for error in errors if not is_surely_accepted(error)]
    if not errors:
        return
    gcc = installed_gcc(sources.target)
    if gcc is None:
        raise _refusal(errors, sources)
    # gcc's own headers are full of builtins that clang lacks.
    own_folder = f"{gcc.include_dir}/"
    elsewhere = [error for error in errors if error.is_fatal or not error.file.startswith(own_folder)]
    grave = [error for error in errors if is_beyond_recovery(error)]
    if (elsewhere or grave) and (rejection := rejection_by(gcc, sources)):
        raise _refusal(_from_the_cause_on(elsewhere or grave, rejection, sources), sources)
    if grave:
        raise _refusal(grave, sources)


def _from_the_cause_on(
    errors: list[clang.Error], rejection: Rejection, sources: Sources
) -> list[clang.Error]:
    """Errors that only clang has are not what the user must fix."""
    for index, error in enumerate(errors):
        if (error.file, error.line) == (rejection.file, rejection.line):
            return errors[index:]
    if not Path(rejection.file).is_file() or _is_cpp(errors[0], sources):
        return errors
    place = clang.Place(file=None, line=rejection.line, offset=0)
    return [clang.Error(rejection.file, place, rejection.message, is_fatal=False)]


def _refusal(errors: list[clang.Error], sources: Sources) -> InputError:
    error = errors[0]
    is_in_header = error.file not in ("", clang.MAIN_FILE)
    where = f"{error.file}:{error.line}" if is_in_header else str(sources.entries[-1])
    is_toolkit = sources.portable
    if _needs_other_standard(sources):
        return InputError(
            f"{where}: {error.message}. The header needs another standard than -std={sources.standard}. "
            "Leave that option out."
        )
    if not is_toolkit and _is_cpp(error, sources):
        return InputError(
            f'{where}: this is a C++ header, and bindgen binds C. Give it a C header with an extern "C" API.'
        )
    if missing := re.fullmatch(rf"'(?P<header>.+)' {_NOT_FOUND}.*", error.message):
        if OWN_HEADER.fullmatch(missing["header"]) and not installed_gcc(sources.target):
            cure = f"It comes with gcc. {how_to_install(sources.target)}"
        elif is_toolkit:
            cure = _cure_for_toolkit(error)
        else:
            cure = "Name the folder that holds it with -I."
            if ignored := [name for name in _VARIABLES_FOR_C if os.environ.get(name)]:
                cure += f" Unlike gcc, bindgen ignores {' and '.join(ignored)}."
        return InputError(f"{missing['header']}, included by {where}, was not found. {cure}")
    if _ENDLESS_INCLUDES in error.message:
        return InputError(f"{where}: the headers include each other without end. Add include guards.")
    others = len(errors) - 1
    more = {0: "", 1: " (1 more error follows)"}.get(others, f" ({others} more errors follow)")
    cure = "Reinstall the toolkit." if is_toolkit else "Fix the header, or pass the -I and -D it needs."
    if not is_toolkit and not installed_gcc(sources.target):
        cure += f" If it is in GCC's own dialect, bindgen needs gcc. {how_to_install(sources.target)}"
    return InputError(f"{where}: {error.message}{more}. {cure}")


def _needs_other_standard(sources: Sources) -> bool:
    gcc = installed_gcc(sources.target)
    if sources.standard is None or (gcc and not rejection_by(gcc, sources)):
        return False
    by_default = replace(sources, standard=None)
    if gcc:
        return not rejection_by(gcc, by_default)
    with clang.translation_unit(sources.main_text(), by_default.clang_arguments(), 0) as unit:
        return not unit.errors


def _cure_for_toolkit(error: clang.Error) -> str:
    """A toolkit names its own headers in quotes, and the system's in angle brackets."""
    includer = Path(error.file)
    if includer.is_file() and includer.read_bytes().startswith(b"<", error.place.offset):
        return "Install the package that has it, or name the folder that holds it with -I."
    return "The toolkit is incomplete: reinstall it, or use --cuda-version X.Y."


def _is_cpp(error: clang.Error, sources: Sources) -> bool:
    path = Path(error.file)
    if not path.is_file():
        return False
    if path.suffix in _CPP_SUFFIXES or _looks_like_cpp(path, error.line):
        return True
    if _NOT_FOUND in error.message or _ENDLESS_INCLUDES in error.message:
        return False
    if re.search(_NAME_FROM_STANDARD_HEADER, error.message):
        return False  # Far more often a C header that lacks an include.
    as_cpp = sources.clang_arguments("c++")
    with clang.translation_unit(sources.main_text(), as_cpp, clang.SKIP_BODIES) as unit:
        return not unit.errors


def _looks_like_cpp(header: Path, line: int) -> bool:
    first = line - 1
    lines = header.read_bytes().split(b"\n")[first : first + _MOST_LINES_OF_OPENING]
    text = b"\n".join(lines).lstrip()
    return any(re.match(opening, text) for opening in _CPP_OPENINGS)
