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

_DIGITS_OF_FOLDER_NAME = 12


def snapshot_for(
    request: Request, configured: Path | None, named: Path | None
) -> tuple[Path, manifest.Manifest, Toolkit]:
    """Its folder, its manifest and a toolkit that fits it. `configured` counts once it has been generated."""
    if named:
        folder = named
    elif configured and (configured / manifest.NAME).is_file():
        folder = configured
    else:
        return _cached(replace(request, language="ada"))
    stored, toolkit = with_toolkit(folder, request.cuda_root)
    return folder, stored, toolkit


def with_toolkit(folder: Path, cuda_root: Path | None) -> tuple[manifest.Manifest, Toolkit]:
    """A snapshot's manifest, and a toolkit that fits it."""
    stored = manifest.read(folder)
    version = stored.get("cuda_version")
    if not version:
        raise InputError(f"{folder} does not bind CUDA. Name a snapshot that does with --snapshot.")
    major = int(version.split(".")[0])
    if cuda_root:
        toolkit = layouts.at(cuda_root, "--cuda-root")
    else:
        toolkit = _installed_toolkit(major) or wheels.fetch(version)
    if toolkit.version.major != major:
        raise InputError(
            f"{folder} is for CUDA {version}, but {toolkit.origin} is CUDA {toolkit.name}, whose "
            "records have other layouts. Use a toolkit of the snapshot's major version, or generate it again."
        )
    return stored, _with_libraries(toolkit, stored)


def _installed_toolkit(major: int) -> Toolkit | None:
    for toolkit in layouts.installed():
        if toolkit.version.major == major:
            return toolkit
    return None


def _with_libraries(toolkit: Toolkit, stored: manifest.Manifest) -> Toolkit:
    return choose.completed(toolkit, stored.get("wheels", {}))


def _cached(request: Request) -> tuple[Path, manifest.Manifest, Toolkit]:
    toolkit = choose.choose(request.cuda_root, request.cuda_version, {})
    # With this file's path in it, two installations of bindgen do not keep replacing each other's snapshot.
    variant = repr((request, toolkit.include_dirs, __file__))
    folder = cache_folder("snapshots") / sha256(variant.encode())[:_DIGITS_OF_FOLDER_NAME]
    stamp = Stamp([str(folder)], per_folder=False)  # The toolkit and the request are found anew each time.
    if stamp.recall() is None:
        # Imported only now, since loading the generator would slow every build.
        from bindgen.snapshot.generate import generate
        from bindgen.snapshot.inputs import gather
        from bindgen.snapshot.store import store
        from bindgen.snapshot.watched import remember_if_closed

        if not (folder / manifest.NAME).exists():
            progress(f"Generating bindings for CUDA {toolkit.name}: {toolkit.origin}")
        inputs = gather(request)
        snapshot = generate(inputs, folder)
        store(folder, snapshot.files)
        remember_if_closed(stamp, printed={}, inputs=inputs, snapshot=snapshot, out=folder)
    stored = manifest.read(folder)
    return folder, stored, _with_libraries(toolkit, stored)
