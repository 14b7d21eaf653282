"""Gets a project to load with bindings: with those that it finds by itself, or with those that we offer."""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path

from bindgen.kernels.program import WORK_FOLDER
from bindgen.kernels.projects.gprbuild import Gprbuild
from bindgen.kernels.projects.survey import Survey, UnloadableError, survey
from bindgen.kernels.request import BuildRequest
from bindgen.kernels.sources import ADA_SUFFIXES, files_in
from bindgen.snapshot.for_build import with_toolkit
from bindgen.support.files import write_if_changed
from bindgen.support.progress import progress
from bindgen.toolkit.layouts import Toolkit

# Our runs of gprbuild take no sources from a folder of this name, wherever --build-dir is.
_OFFERED_BINDINGS = f"{WORK_FOLDER}/bindings"
_PROJECT_SUFFIXES = (".gpr", ".specs")
_BUILT_FOLDERS = ("obj", "lib")


@dataclass(frozen=True)
class Loaded:
    """A project, and how gprbuild finds its bindings."""

    gprbuild: Gprbuild
    survey: Survey
    toolkit: Toolkit | None  # None if it has no use for CUDA.


def load(project: Path, request: BuildRequest, work: Path) -> Loaded:
    """Call `withdraw_offer` after the build."""
    variables = [f"-X{name}={value}" for name, value in request.variables.items()]
    gprbuild = Gprbuild(switches=(*variables, "-XCUDA_LINK_LIBRARIES=no"), verbose=request.verbose)
    if not request.chooses_bindings:
        # A project that imports them by name alone does not load yet.
        with contextlib.suppress(UnloadableError):
            found = survey(gprbuild, project, request.mains)
            return Loaded(gprbuild, found, _toolkit_for(found.snapshot, request))
    return _load_with_offer(gprbuild, project, request, work)


def withdraw_offer(work: Path) -> None:
    """Else plain gprbuild would find the bindings among the sources of a project that has all its folders."""
    _remove_links(work / _OFFERED_BINDINGS)


def _load_with_offer(gprbuild: Gprbuild, project: Path, request: BuildRequest, work: Path) -> Loaded:
    snapshot, _, toolkit = request.snapshot()
    snapshot = snapshot.resolve()
    offered = work / _OFFERED_BINDINGS
    _copy_projects(snapshot, offered)
    offer = (f"-aP{offered}", f"-XCUDA_BINDINGS_SOURCES={snapshot / 'ada'}")
    gprbuild = replace(gprbuild, switches=(*gprbuild.switches, *offer))
    found = survey(gprbuild, project, request.mains)
    if found.snapshot == snapshot:
        return Loaded(gprbuild, found, toolkit)
    if found.snapshot:
        progress(f"warning: {project.name} imports the bindings in {found.snapshot}, so those are used.")
    return Loaded(gprbuild, found, _toolkit_for(found.snapshot, request))


def _toolkit_for(snapshot: Path | None, request: BuildRequest) -> Toolkit | None:
    if not snapshot:
        return None
    root = request.variables.get("CUDA_ROOT")
    _, toolkit = with_toolkit(snapshot, Path(root) if root else None)
    return toolkit


def _copy_projects(snapshot: Path, folder: Path) -> None:
    """Copies its project files, so that their objects go neither into the snapshot nor into the cache.

    Its folders of sources become links.
    """
    folder.mkdir(parents=True, exist_ok=True)
    originals = files_in((snapshot / "ada",), _PROJECT_SUFFIXES)
    _remove_links(folder)
    for name, path in files_in((folder,), _PROJECT_SUFFIXES).items():
        if name not in originals:
            path.unlink()
    for name, path in originals.items():
        write_if_changed(folder / name, path.read_bytes())
    for layer in (snapshot / "ada").iterdir():
        if files_in((layer,), ADA_SUFFIXES) and layer.name not in _BUILT_FOLDERS:
            (folder / layer.name).symlink_to(layer)


def _remove_links(folder: Path) -> None:
    for path in folder.glob("*"):
        if path.is_symlink():
            path.unlink()
