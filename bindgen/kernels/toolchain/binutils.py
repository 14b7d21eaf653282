"""The few things that a build does to object files."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from bindgen.kernels.steps import Steps


def defined_symbols(steps: Steps, file: Path) -> list[str]:
    """The global ones of an object, an archive or a shared library."""
    command = ["nm", "--portability", "--extern-only", "--defined-only"]
    if ".so" in file.name:
        command.append("--dynamic")
    symbols = set()
    for line in steps.run([*command, file], file.parent).stdout.splitlines():
        # Such as "cudaFree@@libcudart.so.13 T 4f0 1c". A shorter line names a member of an archive.
        match line.split():
            case [with_version, _kind, _address, *_]:
                name, _, _ = with_version.partition("@")
                symbols.add(name)
    return sorted(symbols)


def needed_libraries(steps: Steps, file: Path) -> list[str]:
    """The shared libraries that an executable or a shared library names."""
    libraries = []
    for line in steps.run(["objdump", "-p", file], file.parent).stdout.splitlines():
        match line.split():
            case ["NEEDED", library]:
                libraries.append(library)
    return libraries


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
    # Appends (q), creates the archive without a word (c), writes its index (s), and no time stamps (D).
    steps.run(["ar", "qcsD", archive, *objects], archive.parent)
