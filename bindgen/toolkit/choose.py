"""Chooses the toolkit for a run.

Throughout, `libraries` gives the part of a release that holds each header which a toolkit may lack.
"""

import contextlib
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from bindgen.support.errors import JobError
from bindgen.support.hashes import text_hash
from bindgen.support.progress import progress
from bindgen.toolkit import layouts, suitable, wheels
from bindgen.toolkit.layouts import Toolkit
from bindgen.toolkit.versions import BEYOND_THE_RULES, NEWEST_KNOWN


def choose(root: Path | None, version: str | None, libraries: Mapping[str, str]) -> Toolkit:
    if root:
        toolkit = layouts.at(root, "--cuda-root")
    elif version:
        toolkit = wheels.fetch(version)
    else:
        toolkit = _for_this_machine()
    return completed(toolkit, libraries, version)


def installed_choice() -> Toolkit | None:
    """The installed toolkit that a run takes if it names none."""
    return layouts.chosen_by_environment() or next(layouts.installed(), None)


def _for_this_machine() -> Toolkit:
    if installed := installed_choice():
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


def remarks_on(toolkit: Toolkit | None) -> list[str]:
    """What a run says of its choice."""
    if not toolkit:
        return []
    remarks = [f"Using CUDA {toolkit.name}: {toolkit.origin}"]
    if toolkit.version > NEWEST_KNOWN:
        remarks.append(
            f"warning: CUDA {toolkit.name} is {BEYOND_THE_RULES}. It is bound all the same, but it may be "
            "too new for the built-in rules: run bindgen verify, or upgrade bindgen."
        )
    return remarks


def completed(toolkit: Toolkit, libraries: Mapping[str, str], version: str | None = None) -> Toolkit:
    """The toolkit, with the headers that it lacks taken from the wheels of its release."""
    lacking = _parts_lacking(toolkit, libraries)
    if not lacking:
        return toolkit
    pins = wheels.pins_of(version or toolkit.name)
    return replace(
        toolkit, include_dirs=(*toolkit.include_dirs, *wheels.include_dirs_of_parts(pins, lacking))
    )


def _parts_lacking(toolkit: Toolkit, libraries: Mapping[str, str]) -> list[str]:
    return [part for header, part in libraries.items() if not toolkit.header(header)]


def matching(
    version: str, hashes: Mapping[str, str], libraries: Mapping[str, str], asked: str | None = None
) -> Toolkit:
    """The toolkit for a snapshot of that release, whose headers had these hashes.

    An installed one of that release is taken as it is, so that changed headers make the snapshot out of date.
    If the user has `asked` for a version, which means NVIDIA's wheels, it only stands in for those.
    """
    installed = [toolkit for toolkit in layouts.installed() if toolkit.name == version]
    if installed and not asked:
        return _completed_as_before(installed[0], hashes, libraries)
    is_one_update = asked not in (None, version)  # Such as 13.0.1.
    at_hand = []
    for toolkit in _toolkits_at_hand(version, installed, hashes, libraries):
        if has_headers(toolkit, hashes) and not is_one_update:
            return toolkit
        at_hand.append(toolkit)
    try:
        if not is_one_update:
            for pins in wheels.updates_of(version):
                toolkit = wheels.toolkit_of(pins, list(libraries.values()))
                if has_headers(toolkit, hashes):
                    return toolkit
        return choose(None, asked or version, libraries)
    except JobError as failure:
        if not at_hand:
            raise JobError(
                f"CUDA {version} is neither installed nor in the cache, and bindgen {failure}"
            ) from failure
    progress(f"warning: the wheels of CUDA {asked or version} are out of reach. What is here stands in.")
    return at_hand[0]


def _completed_as_before(
    toolkit: Toolkit, hashes: Mapping[str, str], libraries: Mapping[str, str]
) -> Toolkit:
    """From the update whose headers have these hashes, or else from the newest."""
    lacking = _parts_lacking(toolkit, libraries)
    if not lacking:
        return toolkit
    of_libraries = {name: content for name, content in hashes.items() if not toolkit.header(name)}
    with contextlib.suppress(JobError):
        for pins in itertools.chain(wheels.kept_updates(toolkit.name), wheels.updates_of(toolkit.name)):
            with contextlib.suppress(JobError):
                fetched = wheels.include_dirs_of_parts(pins, lacking)
                whole = replace(toolkit, include_dirs=(*toolkit.include_dirs, *fetched))
                if has_headers(whole, of_libraries):
                    return whole
    return completed(toolkit, libraries)


def _toolkits_at_hand(
    version: str, installed: list[Toolkit], hashes: Mapping[str, str], libraries: Mapping[str, str]
) -> Iterator[Toolkit]:
    """Those that are installed, and those in the cache. Any that cannot be completed is passed over."""
    for toolkit in installed:
        with contextlib.suppress(JobError):
            yield _completed_as_before(toolkit, hashes, libraries)
    for pins in wheels.kept_updates(version):
        with contextlib.suppress(JobError):
            yield wheels.toolkit_of(pins, list(libraries.values()))


def has_headers(toolkit: Toolkit, hashes: Mapping[str, str]) -> bool:
    """Those that it lacks are the user's own, from -I, and say nothing of it."""
    for name, expected in hashes.items():
        path = toolkit.header(name)
        if path and text_hash(path.read_bytes()) != expected:
            return False
    return True
