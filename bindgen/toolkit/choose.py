"""Chooses the toolkit for a run."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from bindgen.support.hashes import text_hash
from bindgen.support.progress import progress
from bindgen.toolkit import layouts, suitable, wheels
from bindgen.toolkit.layouts import Toolkit


def choose(root: Path | None, version: str | None, libraries: Mapping[str, str]) -> Toolkit:
    """`libraries` gives the wheel for each header that a toolkit may lack."""
    if root:
        toolkit = layouts.at(root, "--cuda-root")
    elif version:
        toolkit = wheels.fetch(version)
    elif found := layouts.chosen_by_environment() or next(layouts.installed(), None):
        toolkit = found
    else:
        toolkit = replace(wheels.fetch(_release_to_fetch()), follows_driver=True)
    return completed(toolkit, libraries, version)


@cache  # A build chooses twice, and should say so once.
def _release_to_fetch() -> str:
    choice = suitable.release_to_fetch()
    progress(
        f"No CUDA toolkit is installed, so CUDA {choice.name} comes from NVIDIA's wheels: {choice.reason}."
    )
    return choice.name


def completed(toolkit: Toolkit, libraries: Mapping[str, str], version: str | None = None) -> Toolkit:
    parts = [wheel for header, wheel in libraries.items() if not toolkit.header(header)]
    pins = wheels.pins_of(version or toolkit.name) if parts else {}
    folders = [
        path
        for part in parts
        if part in pins
        for path in wheels.unpacked(pins[part]).glob("nvidia/*/include")
    ]
    return replace(toolkit, include_dirs=(*toolkit.include_dirs, *folders))


def matching(version: str, hashes: Mapping[str, str], libraries: Mapping[str, str]) -> Toolkit:
    """The toolkit whose headers have these hashes, or else the newest update of that version."""
    for toolkit in layouts.installed():
        if toolkit.name == version and _has(whole := completed(toolkit, libraries), hashes):
            return whole
    parts: Sequence[str] = list(libraries.values())
    found = next((toolkit for toolkit in wheels.each_update(version, parts) if _has(toolkit, hashes)), None)
    return found or wheels.fetch(version, parts)


def _has(toolkit: Toolkit, hashes: Mapping[str, str]) -> bool:
    return all((path := toolkit.header(n)) and text_hash(path.read_bytes()) == h for n, h in hashes.items())
