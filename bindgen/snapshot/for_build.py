"""The snapshot that a build uses: a named one, the project's own, or one that is kept in the cache."""

from dataclasses import replace
from pathlib import Path

from bindgen.snapshot import manifest
from bindgen.snapshot.request import Request
from bindgen.support.errors import InputError
from bindgen.support.files import cache_folder
from bindgen.support.hashes import sha256
from bindgen.support.progress import progress
from bindgen.support.unchanged import Stamp
from bindgen.toolkit import choose, layouts, wheels
from bindgen.toolkit.layouts import Toolkit


def snapshot_for(
    request: Request, configured: Path | None, named: Path | None
) -> tuple[Path, manifest.Manifest, Toolkit]:
    folder = named or (configured if configured and (configured / manifest.NAME).is_file() else None)
    if not folder:
        return _cached(replace(request, language="ada"))
    return folder, *with_toolkit(folder, request.cuda_root)


def with_toolkit(folder: Path, cuda_root: Path | None) -> tuple[manifest.Manifest, Toolkit]:
    """A snapshot's manifest, and a toolkit that fits it."""
    stored = manifest.read(folder)
    if not (version := stored.get("cuda_version")):
        raise InputError(f"{folder} does not bind CUDA. Name a snapshot that does with --snapshot.")
    major = int(version.partition(".")[0])
    if cuda_root:
        toolkit = layouts.at(cuda_root, "--cuda-root")
    else:
        toolkit = next(
            (found for found in layouts.installed() if found.version[0] == major), None
        ) or wheels.fetch(version)
    if toolkit.version[0] != major:
        raise InputError(
            f"{folder} is for CUDA {version}, but {toolkit.origin} is CUDA {toolkit.name}, whose "
            "records have other layouts. Use a toolkit of the snapshot's major version, or generate it again."
        )
    return stored, _with_libraries(toolkit, stored)


def _with_libraries(toolkit: Toolkit, stored: manifest.Manifest) -> Toolkit:
    return choose.completed(toolkit, stored.get("wheels", {}))


def _cached(request: Request) -> tuple[Path, manifest.Manifest, Toolkit]:
    toolkit = choose.choose(request.cuda_root, request.cuda_version, {})
    folder = cache_folder("snapshots") / sha256(repr((request, toolkit.include_dirs, __file__)).encode())[:12]
    stamp = Stamp([str(folder)], per_folder=False)
    if not stamp.recall():
        from bindgen.snapshot.generate import generate
        from bindgen.snapshot.inputs import gather
        from bindgen.snapshot.store import store

        progress(f"Generating bindings for CUDA {toolkit.name}: {toolkit.origin}")
        snapshot = generate(gather(request), folder)
        store(folder, snapshot.files)
        stamp.remember(("",), list(map(str, snapshot.read)), [str(folder / name) for name in snapshot.files])
    stored = manifest.read(folder)
    return folder, stored, _with_libraries(toolkit, stored)
