"""What to parse, and the compiler arguments that make clang see it as GCC does."""

from dataclasses import dataclass
from pathlib import Path

_INCLUDE = Path(__file__).parent / "include"
COMPILER_HEADERS = _INCLUDE / "compiler"
PORTABLE_LIBC = _INCLUDE / "libc"
_DEFAULT_STANDARD = "gnu17"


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
    doc_comments: bool = False

    @property
    def machine(self) -> str:
        """Such as x86_64."""
        return self.target.partition("-")[0]

    @property
    def system_dirs(self) -> tuple[Path, ...]:
        if self.portable:
            return (COMPILER_HEADERS, PORTABLE_LIBC)
        return (COMPILER_HEADERS, *system_include_dirs(self.target), PORTABLE_LIBC)

    @property
    def own_dirs(self) -> tuple[Path, ...]:
        return tuple(folder for folder in self.include_dirs if folder not in self.system_dirs)

    def main_text(self) -> str:
        return "".join(f'#include "{entry}"\n' for entry in (*self.forced_includes, *self.entries))

    def gcc_arguments(self) -> list[str]:
        """With these, gcc reads `main_text` as the parser does."""
        return [f"-std={self.standard or _DEFAULT_STANDARD}", *self._users_arguments()]

    def _users_arguments(self) -> list[str]:
        arguments = [f"-I{folder}" for folder in self.own_dirs]
        arguments += [f"-U{name}" for name in self.undefines]
        arguments += [f"-D{define}" for define in self.defines]
        return arguments

    def clang_arguments(self, language: str = "c") -> list[str]:
        arguments = ["-x", language, f"--target={self.target}", "-nostdinc", "-ferror-limit=0"]
        arguments += ["-fno-spell-checking", "-fno-builtin", "-Wno-everything"]
        if language == "c":
            arguments.append(f"-std={self.standard or _DEFAULT_STANDARD}")
            arguments += _posing_as_gcc(self.target)
            arguments += ["-Werror=implicit-int", "-Werror=shift-count-overflow"]
        if self.doc_comments:
            arguments.append("-fretain-comments-from-system-headers")
        # A toolkit may live in /usr/include, so our C library must come before it.
        system_switch = "-I" if self.portable else "-isystem"
        for folder in self.system_dirs:
            arguments += [system_switch, str(folder)]
        return arguments + self._users_arguments()


def _posing_as_gcc(target: str) -> list[str]:
    """Headers choose layouts by compiler, and GCC is the one that Ada programs link with."""
    quadruple = "__float128" if target.startswith("x86_64") else "long double"
    return [
        "-fgnuc-version=12.2",
        "-U__clang__",
        # The C library's headers then use an attribute's arguments, and types, that only GCC has.
        "-D__malloc__(...)=__malloc__",
        "-D_Float32=float",
        "-D_Float64=double",
        "-D_Float32x=double",
        "-D_Float64x=long double",
        f"-D_Float128={quadruple}",
    ]


def system_include_dirs(target: str) -> tuple[Path, ...]:
    folders = ("/usr/local/include", f"/usr/{target}/include", f"/usr/include/{target}", "/usr/include")
    return tuple(Path(folder) for folder in folders)
