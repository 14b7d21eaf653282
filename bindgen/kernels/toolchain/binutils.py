"""The few things that a build does to object files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from bindgen.kernels.steps import Steps


def defined_symbols(steps: Steps, file: Path) -> list[str]:
    """The global ones of an object, an archive or a shared library."""
    table = ["--dynamic"] if ".so" in file.name else []
    command = ["nm", "--portability", "--extern-only", "--defined-only", *table, file]
    rows = (line.split() for line in steps.run(command, file.parent).stdout.splitlines())
    return sorted({row[0].partition("@")[0] for row in rows if len(row) > 2})


def needed_libraries(steps: Steps, file: Path) -> list[str]:
    """The shared libraries that an executable or a shared library names."""
    rows = (line.split() for line in steps.run(["objdump", "-p", file], file.parent).stdout.splitlines())
    return [row[1] for row in rows if len(row) == 2 and row[0] == "NEEDED"]


def join(steps: Steps, parts: Iterable[Path], output: Path, exported: Iterable[str] | None = None) -> None:
    """Makes one object of all. With `exported`, names or patterns, every other symbol becomes private."""
    command = ["ld", "-r", "--force-group-allocation", "--whole-archive", *parts, "-o", output]
    steps.run(command, output.parent)
    if exported is not None:
        listed = output.with_suffix(".exported")
        listed.write_text("".join(f"{symbol}\n" for symbol in exported))
        steps.run(["objcopy", "--wildcard", f"--keep-global-symbols={listed}", output], output.parent)


def rename(steps: Steps, file: Path, new_names: Mapping[str, str]) -> None:
    listed = file.with_suffix(".renamed")
    listed.write_text("".join(f"{old} {new}\n" for old, new in new_names.items()))
    steps.run(["objcopy", f"--redefine-syms={listed}", file], file.parent)


def make_archive(steps: Steps, objects: Iterable[Path], archive: Path) -> None:
    archive.unlink(missing_ok=True)
    add_to_archive(steps, objects, archive)


def add_to_archive(steps: Steps, objects: Iterable[Path], archive: Path) -> None:
    steps.run(["ar", "qcsD", archive, *objects], archive.parent)
