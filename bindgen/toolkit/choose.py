"""Chooses the toolkit for a run.

Throughout, `libraries` gives the part of a release that holds each header which a toolkit may lack.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from bindgen.support.hashes import text_hash
from bindgen.support.progress import progress
from bindgen.toolkit import layouts, suitable, wheels
from bindgen.toolkit.layouts import Toolkit


def choose(root: Path | None, version: str | None, libraries: Mapping[str, str]) -> Toolkit:
    if root:
        toolkit = layouts.at(root, "--cuda-root")
    elif version:
        toolkit = wheels.fetch(version)
    else:
        toolkit = _for_this_machine()
    return completed(toolkit, libraries, version)


def _for_this_machine() -> Toolkit:
    installed = layouts.chosen_by_environment() or next(layouts.installed(), None)
    if installed:
        return installed
    fetched = wheels.fetch(_release_to_fetch())
    return replace(fetched, follows_driver=True)


@cache  # A build chooses twice, and should say so once.
def _release_to_fetch() -> str:
    choice = suitable.release_to_fetch()
    progress(
        f"No CUDA toolkit is installed, so CUDA {choice.name} comes from NVIDIA's wheels: {choice.reason}."
    )
    return choice.name


def completed(toolkit: Toolkit, libraries: Mapping[str, str], version: str | None = None) -> Toolkit:
    """The toolkit, with the headers that it lacks taken from the wheels of its release."""
    lacking = [part for header, part in libraries.items() if not toolkit.header(header)]
    if not lacking:
        return toolkit
    pins = wheels.pins_of(version or toolkit.name)
    include_dirs = list(toolkit.include_dirs)
    for part in lacking:
        if part in pins:
            include_dirs += wheels.include_dirs_of(pins[part])
    return replace(toolkit, include_dirs=tuple(include_dirs))


def matching(
    version: str, hashes: Mapping[str, str], libraries: Mapping[str, str], asked: str | None = None
) -> Toolkit:
    """The toolkit whose headers have these hashes, or else the newest update of that version."""
    for installed in layouts.installed():
        if installed.name == version:
            toolkit = completed(installed, libraries)
            if _has_headers(toolkit, hashes):
                return toolkit
    parts = list(libraries.values())
    for toolkit in wheels.each_update(version, parts):
        if _has_headers(toolkit, hashes):
            return toolkit
    return wheels.fetch(version, parts)


def _has_headers(toolkit: Toolkit, hashes: Mapping[str, str]) -> bool:
    for name, expected in hashes.items():
        path = toolkit.header(name)
        if path is None or text_hash(path.read_bytes()) != expected:
            return False
    return True
