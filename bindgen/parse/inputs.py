"""What to parse, and the compiler arguments that make clang see it as GCC does."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bindgen.parse.gcc.installed import installed_gcc
from bindgen.parse.gcc.own_headers import shadowing_arguments
from bindgen.parse.gcc.posing import posing_as_gcc

_INCLUDE = Path(__file__).parent / "include"
COMPILER_HEADERS = _INCLUDE / "compiler"
PORTABLE_LIBC = _INCLUDE / "libc"
_DEFAULT_STANDARD = "gnu17"
_MOST_NESTED_BRACKETS = 1024
# The machine's C library may repeat their typedefs. The first count, so uint32_t and FILE keep their places.
_FIRST_OF_PORTABLE_LIBC = ("stdint.h", "stdio.h")


class Replacement(NamedTuple):
    """clang reads the copy, and takes it for the header."""

    path: str
    copy: str


@dataclass(frozen=True)
class Sources:
    entries: tuple[Path, ...]
    include_dirs: tuple[Path, ...] = ()
    undefines: tuple[str, ...] = ()  # They come before the defines.
    defines: tuple[str, ...] = ()
    forced_includes: tuple[Path, ...] = ()  # Read before the entries, and not bound.
    also_bound: tuple[str, ...] = ()  # Patterns for further included headers to bind.
    standard: str | None = None  # As -std has it.
    target: str = "x86_64-linux-gnu"
    portable: bool = False  # Read our own few C library headers in place of the machine's.
    needs_system: bool = False  # Those few have proved not to be enough.
    doc_comments: bool = False
    replacements: tuple[Replacement, ...] = ()

    @property
    def machine(self) -> str:
        """Such as x86_64."""
        return self.target.partition("-")[0]

    @property
    def reads_system(self) -> bool:
        return self.needs_system or not self.portable

    @property
    def system_dirs(self) -> tuple[Path, ...]:
        if not self.reads_system:
            return (COMPILER_HEADERS, PORTABLE_LIBC)
        return (COMPILER_HEADERS, *system_include_dirs(self.target), PORTABLE_LIBC)

    @property
    def own_dirs(self) -> tuple[Path, ...]:
        return tuple(folder for folder in self.include_dirs if folder not in self.system_dirs)

    def main_text(self) -> str:
        return "".join(f'#include "{entry}"\n' for entry in (*self.forced_includes, *self.entries))

    def gcc_arguments(self) -> list[str]:
        """With these, gcc reads `main_text` as the parser does."""
        return [f"-std={self._standard}", *self._users_arguments()]

    def _users_arguments(self) -> list[str]:
        arguments = [f"-I{folder}" for folder in self.own_dirs]
        arguments += [f"-U{name}" for name in self.undefines]
        arguments += [f"-D{define}" for define in self.defines]
        return arguments

    def clang_arguments(self, language: str = "c") -> list[str]:
        arguments = ["-x", language, f"--target={self.target}", "-nostdinc", "-ferror-limit=0"]
        arguments += ["-fno-spell-checking", "-fno-builtin", "-Wno-everything"]
        arguments.append(f"-fbracket-depth={_MOST_NESTED_BRACKETS}")
        if language == "c":
            arguments += [f"-std={self._standard}", *self._posing_as_gcc()]
            arguments += ["-Werror=implicit-int", "-Werror=shift-count-overflow"]
        if self.doc_comments:
            arguments.append("-fretain-comments-from-system-headers")
        for path, copy in self.replacements:
            arguments += ["-Xclang", "-remap-file", "-Xclang", f"{path};{copy}"]
        return arguments + self._system_arguments() + self._users_arguments()

    @property
    def _standard(self) -> str:
        return self.standard or _DEFAULT_STANDARD

    def _posing_as_gcc(self) -> tuple[str, ...]:
        """A toolkit's bindings must not depend on which gcc a machine has."""
        gcc = None if self.portable else installed_gcc(self.target)
        return posing_as_gcc(self.machine, self._standard, gcc, with_feature_tests=self.reads_system)

    def _system_arguments(self) -> list[str]:
        if not self.reads_system:
            # A toolkit may live in /usr/include, so our C library must come before it.
            return [f"-I{folder}" for folder in self.system_dirs]
        arguments = [f"-isystem{folder}" for folder in self.system_dirs]
        if gcc := installed_gcc(self.target):
            arguments += shadowing_arguments(gcc, COMPILER_HEADERS, system_include_dirs(self.target))
        if self.portable:
            for name in _FIRST_OF_PORTABLE_LIBC:
                arguments += ["-include", str(PORTABLE_LIBC / name)]
        return arguments


def system_include_dirs(target: str) -> tuple[Path, ...]:
    """The last holds gcc's own headers, if there is a gcc."""
    names = ("/usr/local/include", f"/usr/{target}/include", f"/usr/include/{target}", "/usr/include")
    folders = tuple(Path(name) for name in names)
    gcc = installed_gcc(target)
    return (*folders, gcc.include_dir) if gcc else folders
