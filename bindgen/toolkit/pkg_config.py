"""Asks pkg-config how to compile and link with a library."""

import functools
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bindgen.support.errors import InputError
from bindgen.support.programs import need_program, run_program

# Their values can follow in the same word or in the next.
_SWITCHES_WITH_VALUES = (
    "-isystem",
    "-idirafter",
    "-iquote",
    "-include",
    "-std=",
    "-I",
    "-D",
    "-U",
    "-L",
    "-l",
)
_HARMLESS_PREFIXES = (
    "-W",
    "-O",
    "-g",
    "-fPIC",
    "-fpic",
    "-fno-strict",
    "-fvisibility",
    "-fexceptions",
    "-fwrapv",
)
_CHANGING_LAYOUTS = (
    "-fshort-",
    "-fpack-struct",
    "-funsigned-",
    "-fsigned-",
    "-mms-bitfields",
    "-mabi",
    "-m32",
)
_FOR_PREPROCESSOR = "-Wp,"


@dataclass(kw_only=True)
class Flags:
    include_dirs: list[Path] = field(default_factory=list)
    undefines: list[str] = field(default_factory=list)
    defines: list[str] = field(default_factory=list)
    forced_includes: list[Path] = field(default_factory=list)
    standard: str | None = None
    library_dirs: list[Path] = field(default_factory=list)
    libraries: list[str] = field(default_factory=list)  # As --library takes them.
    linker_switches: list[str] = field(default_factory=list)  # All others.
    ignored: list[str] = field(default_factory=list)  # Switches for the compiler that may matter.


@functools.cache
def flags_of(packages: tuple[str, ...]) -> Flags:
    flags = Flags()
    if packages:
        _add_compiler_flags(_ask("--cflags", packages), flags)
        _add_linker_flags(_ask("--libs", packages), flags)
    return flags


def _ask(question: str, packages: tuple[str, ...]) -> list[str]:
    program = need_program("pkg-config", package="pkgconf")
    done = run_program([program, "--short-errors", question, "--", *packages], check=False)
    if done.returncode != 0:
        raise InputError(
            f"pkg-config says: {' '.join(done.stderr.split()).removesuffix('.')}. Install the library's "
            "development package, or add the folder of its .pc file to PKG_CONFIG_PATH."
        )
    return shlex.split(done.stdout)


def _switches_in(words: list[str]) -> Iterator[tuple[str, str]]:
    """Each with its value, which is empty for one that has none."""
    rest = iter(words)
    for word in rest:
        switch = next((known for known in _SWITCHES_WITH_VALUES if word.startswith(known)), None)
        if switch:
            yield switch, word.removeprefix(switch) or next(rest, "")
        else:
            yield word, ""


def _add_compiler_flags(words: list[str], flags: Flags) -> None:
    for switch, value in _switches_in(words):
        match switch:
            case "-I" | "-isystem" | "-idirafter" | "-iquote":
                if Path(value).is_dir():  # gcc passes over one that is missing.
                    flags.include_dirs.append(Path(value).resolve())
            case "-D":
                flags.defines.append(value)
            case "-U":
                flags.undefines.append(value)
                flags.defines = [define for define in flags.defines if define.partition("=")[0] != value]
            case "-include":
                flags.forced_includes.append(Path(value))
            case "-std=":
                flags.standard = value
            case "-pthread":
                flags.defines.append("_REENTRANT")
            case _ if switch.startswith(_FOR_PREPROCESSOR):
                _add_compiler_flags(switch.removeprefix(_FOR_PREPROCESSOR).split(","), flags)
            case _ if switch.startswith(_CHANGING_LAYOUTS):
                raise InputError(
                    f"pkg-config gives {switch}, which changes the layouts of C's types, and bindgen binds "
                    "only the target's usual ones. Use a build of the library without that switch."
                )
            case _ if not switch.startswith(_HARMLESS_PREFIXES):
                flags.ignored.append(switch + value)


def _add_linker_flags(words: list[str], flags: Flags) -> None:
    for switch, value in _switches_in(words):
        if switch == "-L":
            flags.library_dirs.append(Path(value).resolve())
        elif switch == "-l":
            flags.libraries.append(value.removeprefix(":") if value.startswith(":") else f"lib{value}")
        elif switch.startswith("-"):
            flags.linker_switches.append(switch + value)
        else:
            flags.libraries.append(switch)  # A file.
