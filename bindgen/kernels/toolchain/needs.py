"""The system's programs and headers that kernels need, each with the package that has it."""

import shutil
from pathlib import Path

from bindgen.kernels.toolchain import apt
from bindgen.kernels.toolchain.gnat import OLDEST, PLUGIN_HEADERS, Gnat, Part, is_from_apt, major_of
from bindgen.support.errors import InputError
from bindgen.support.programs import run_program
from bindgen.support.progress import progress

_BINUTILS = ("ld", "objcopy", "nm", "ar")
_ANY_GNAT = f"GNAT {OLDEST} or later"


def usable_gnat() -> Gnat | None:
    try:
        return Gnat.installed()
    except InputError:
        return None


def outdated_gnatmake() -> Path | None:
    """The one on PATH, where there is no later one."""
    found = shutil.which("gnatmake")
    if not found or usable_gnat():
        return None
    return Path(found)


def _is_gnat_to_be_replaced() -> bool:
    """Each gnat-N of apt conflicts with the earlier ones."""
    outdated = outdated_gnatmake()
    return outdated is not None and is_from_apt(outdated)


def parts() -> list[Part]:
    gnat = usable_gnat()
    parts_of_gnat = _parts_of(gnat) if gnat else _parts_of_absent_gnat()
    return [
        *parts_of_gnat,
        _on_path("gprbuild", programs=("gprbuild",), package="gprbuild"),
        _on_path("binutils", programs=_BINUTILS, package="binutils"),
        # verify, nvcc and a project's C sources take these by their plain names, in any version.
        _on_path("default gcc and g++", programs=("gcc", "g++"), package="g++"),
    ]


def _on_path(name: str, programs: tuple[str, ...], package: str) -> Part:
    """A part of several programs. Its path is that of the first."""
    paths = {program: shutil.which(program) for program in programs}
    lacking = [program for program, path in paths.items() if not path]
    first = paths[programs[0]]
    if first and not lacking:
        return Part(name, package, path=Path(first))
    if len(lacking) == len(programs):
        return Part(name, package, path=None)
    return Part(name, package, path=None, remark=f"Not on PATH: {', '.join(lacking)}.")


def _parts_of(gnat: Gnat) -> list[Part]:
    found = [Part(f"GNAT {gnat.major}", package=None, path=gnat.gnatmake), *gnat.parts.values()]
    compiler = gnat.parts["g++"].path
    if compiler and not gnat.is_from_apt:
        # apt's GCC brings these along. GCC's plugin headers include gmp.h.
        found.append(_header("C library's headers", "stdio.h", compiler, package="libc6-dev"))
        found.append(_header("GMP's headers", "gmp.h", compiler, package="libgmp-dev"))
    return found


def _header(name: str, header: str, compiler: Path, package: str) -> Part:
    """With -M, the compiler lists the files that it reads."""
    done = run_program([compiler, "-M", "-xc++", "-include", header, "/dev/null"], check=False)
    for file in done.stdout.split():
        if file.endswith(f"/{header}"):
            return Part(name, package, path=Path(file))
    return Part(name, package, path=None)


def _parts_of_absent_gnat() -> list[Part]:
    """The other parts must be of the version that apt will install, whatever the default gcc's is."""
    remarks = []
    if outdated := outdated_gnatmake():
        remarks.append(f"{outdated} is of version {major_of(outdated) or 'unknown'}.")
    offered = apt.offered_gnat()
    if not offered:
        if apt.is_present():
            remarks.append(
                "apt's lists have none. They may be out of date, or lack Ubuntu's universe. "
                "Else take a later release of the system, or Alire's GNAT."
            )
        remarks.append(f"It needs gcc, g++ and {PLUGIN_HEADERS} of its own version.")
        return [Part(_ANY_GNAT, package=None, path=None, remark=" ".join(remarks))]
    if _is_gnat_to_be_replaced():
        remarks.append("The two packages conflict, so apt will remove that one.")
    to_come = Gnat(offered.major, gnatmake=offered.gnatmake)
    return [
        Part(_ANY_GNAT, package=offered.name, path=None, remark=" ".join(remarks)),
        *(to_come.parts[key] for key in ("gcc", "g++", "plugin")),
    ]


def missing_packages(all_parts: list[Part]) -> list[str]:
    packages = [part.package for part in all_parts if part.package and not part.path]
    return list(dict.fromkeys(packages))


def install_missing() -> None:
    """Leaves apt alone where it cannot help."""
    before = parts()
    if usable_gnat() and not missing_packages(before):
        return
    missing = ", ".join(part.name for part in before if not part.path)
    progress(f"Missing: {missing}")
    apt.update()
    after = parts()  # Only now can apt say which GNAT it has.
    packages = missing_packages(after)
    if not packages:
        return
    for part in after:
        if part.package and part.remark:
            progress(f"{part.name}: {part.remark}")
    apt.install(packages, may_remove=_is_gnat_to_be_replaced())
