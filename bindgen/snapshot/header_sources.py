"""What the compiler's options of a request come to, with those that pkg-config adds."""

import re

from bindgen.parse.inputs import Sources
from bindgen.snapshot.named_paths import find_header
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.toolkit import pkg_config

_MACRO_NAME = r"[A-Za-z_]\w*"
# NAME, NAME=VALUE or NAME(a, b)=VALUE.
_DEFINE = re.compile(rf"{_MACRO_NAME}(\([\w, .]*\))?(=[^\n]*)?")
_STANDARD = re.compile(r"(c|gnu)(89|90|99|9x|11|1x|17|18|2x)|iso9899:(1990|199409|1999|2011|2017|2018)")


def refuse_bad_options(request: Request) -> None:
    for define in request.defines:
        if not _DEFINE.fullmatch(define):
            raise InputError(f"-D {define} is not a macro definition. Write -D NAME or -D NAME=VALUE.")
    for name in request.undefines:
        if not re.fullmatch(_MACRO_NAME, name):
            raise InputError(f"-U {name} does not name a macro. Write -U NAME.")
    if request.standard and not _STANDARD.fullmatch(request.standard):
        raise InputError(
            f"-std={request.standard} is no standard of C that bindgen knows. "
            "Use c89, c99, c11, c17 or c2x, or one of these with gnu for c."
        )
    for pattern in request.bind_included:
        try:
            re.compile(pattern)
        except re.error as error:
            raise InputError(f"--bind-included {pattern} is not a regular expression: {error}.") from error
    for folder in request.include_dirs:
        if not folder.is_dir():
            raise InputError(f"-I {folder} is not a folder. Check the path.")
    for header in (*request.forced_includes, *request.headers):
        if not header.is_file():
            raise InputError(f"the header {header} does not exist. Check the path, or install its package.")


def sources_of(request: Request) -> Sources:
    """The user's own options beat those of pkg-config."""
    flags = pkg_config.flags_of(request.pkg_config)
    include_dirs = tuple(dict.fromkeys([*request.include_dirs, *flags.include_dirs]))
    forced = [find_header(path, include_dirs, request.target) for path in flags.forced_includes]
    users_macros = {*request.undefines, *map(name_of_macro, request.defines)}
    defines = [define for define in flags.defines if name_of_macro(define) not in users_macros]
    return Sources(
        entries=request.headers,
        include_dirs=include_dirs,
        undefines=(*flags.undefines, *request.undefines),
        defines=(*dict.fromkeys(defines), *request.defines),
        forced_includes=(*forced, *request.forced_includes),
        also_bound=request.bind_included,
        standard=request.standard or flags.standard,
        target=request.target,
        doc_comments=request.doc_comments,
    )


def name_of_macro(define: str) -> str:
    """In the argument of -D."""
    return re.split(r"[=(]", define)[0]
