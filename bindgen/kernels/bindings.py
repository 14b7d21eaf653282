"""The snapshot that a build uses, and its Ada compiled once for each compiler."""

import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from bindgen.kernels.sources import ADA_SUFFIXES, files_in, unit_file
from bindgen.kernels.steps import JOBS, Steps, make_in_cache, short_hash
from bindgen.kernels.toolchain.gnat import Gnat
from bindgen.snapshot import manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.support.files import cache_folder
from bindgen.support.hashes import sha256
from bindgen.support.progress import progress

# With inlining across units (-gnatn), and without warnings (-gnatws).
_SWITCHES = ["-O2", "-gnatn", "-ffunction-sections", "-gnatws"]


def _source_dirs(snapshot: Path) -> tuple[Path, ...]:
    return snapshot / "ada/host", snapshot / "ada/thin"


@dataclass(frozen=True)
class CompiledBindings:
    source_dirs: tuple[Path, ...]
    objects: Path


class Bindings:
    def __init__(self, snapshot: Path, stored: manifest.Manifest) -> None:
        if "ada/host/cuda-internal.ads" not in stored["files"]:
            raise InputError(
                f"{snapshot} cannot launch kernels: it lacks CUDA.Internal. "
                "Use a snapshot of the whole CUDA API, with its Ada."
            )
        self.folder = snapshot.resolve()
        self.manifest = stored

    @property
    def source_dirs(self) -> tuple[Path, ...]:
        return _source_dirs(self.folder)

    @cached_property
    def include_dirs(self) -> tuple[Path, ...]:
        """Those of the user's own, from which it was made."""
        return Request.replayed(self.manifest["request"], self.folder).include_dirs

    def functions(self) -> list[dict[str, Any]]:
        """The manifest's entries of those that a library has."""
        entries = self.manifest["declarations"]
        return [entry for entry in entries if entry["kind"] == "function" and entry.get("symbol")]

    def compiled(self, gnat: Gnat, steps: Steps) -> CompiledBindings:
        """From a copy in the cache, since an ALI file fits only the time stamps that it has seen."""
        names = [name for name in self.manifest["files"] if name.endswith(ADA_SUFFIXES)]
        contents = {name: (self.folder / name).read_bytes() for name in names}
        key = short_hash(gnat.fingerprint, _SWITCHES, names, sha256(b"".join(contents.values())))
        folder = cache_folder("bindings", key)
        result = CompiledBindings(_source_dirs(folder), folder / "objects")

        def compile_all() -> None:
            progress("Compiling the bindings, once")
            shutil.rmtree(result.objects, ignore_errors=True)
            result.objects.mkdir()
            for name, data in contents.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
            _compile_units(result, gnat, steps)

        def written() -> list[Path]:
            return [*(folder / name for name in names), *result.objects.iterdir()]

        make_in_cache(result.objects, compile_all, also_writes=written)
        return result


def _compile_units(bindings: CompiledBindings, gnat: Gnat, steps: Steps) -> None:
    files = files_in(bindings.source_dirs, ADA_SUFFIXES)
    units = dict.fromkeys(unit_file(files, path.stem) for path in files.values())
    search = [f"-aI{folder}" for folder in bindings.source_dirs]
    switches = [*_SWITCHES, gnat.extensions_switch, *search]
    steps.run([gnat.gnatmake, "-q", "-c", f"-j{JOBS}", *switches, *units], bindings.objects)
