"""Reads what is in a wheel: its files, the list of their hashes, and what it requires.

The libraries that do this take long to import, and a run whose wheels are in the cache needs none of them.
So this module is imported where it is used.
"""

import base64
import contextlib
import csv
import re
import zipfile
import zlib
from collections.abc import Iterator
from importlib.metadata import Distribution, PathDistribution
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import parse_wheel_filename

_MAJOR_VERSION_SUFFIX = re.compile(r"-cu\d+$")  # As in nvidia-cublas-cu12.
_PART_BY_PROJECT = {"nvidia-cuda-runtime": "cudart", "nvidia-nvml-dev": "nvml"}
_MACHINES = ("x86_64", "aarch64")


@contextlib.contextmanager
def _opened(wheel: Path) -> Iterator[zipfile.ZipFile]:
    """A damaged archive raises OSError, as a full disk does."""
    try:
        with zipfile.ZipFile(wheel) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error) as error:
        raise OSError(str(error)) from error


def unpack(wheel: Path, into: Path) -> None:
    with _opened(wheel) as archive:
        archive.extractall(into)


def listed_digests(unpacked_wheel: Path) -> dict[Path, str | None] | None:
    """The SHA-256 of each file, as the wheel's RECORD has it. None if that is missing or damaged.

    RECORD is listed too, but with None: it cannot hold its own hash.
    """
    listings = list(unpacked_wheel.glob("*.dist-info/RECORD"))
    if not listings:
        return None
    listing = listings[0]
    try:
        files = Distribution.at(listing.parent).files or []
        # Since Python 3.12, `files` leaves out those that are missing.
        if len(files) != len(listing.read_bytes().splitlines()):
            return None
        digests: dict[Path, str | None] = {}
        for file in files:
            path = unpacked_wheel / file
            if path == listing:
                digests[path] = None
            elif file.hash and file.hash.mode == "sha256":
                padded = file.hash.value + "="
                digests[path] = base64.urlsafe_b64decode(padded).hex()
            else:
                return None
    except (OSError, ValueError, TypeError, csv.Error):
        return None
    return digests


def version_of(wheel: Path) -> str:
    _name, version, _build, _tags = parse_wheel_filename(wheel.name)
    return str(version)


def pinned_parts(release_wheel: Path) -> dict[str, str]:
    """From NVIDIA's `cuda-toolkit`, which has an extra for each part of a release.

    An extra requires the part's own wheel, and those that it depends on. So of

        nvidia-cublas==13.1.1.3.*; sys_platform == 'linux' and extra == 'cublas'
        nvidia-cuda-nvrtc==13.0.88.*; sys_platform == 'linux' and extra == 'cublas'

    only the first gives a pin: {"cublas": "nvidia-cublas==13.1.1.3"}.
    """
    pins = {}
    for requirement in _requirements(release_wheel):
        part = _part_in(requirement.name)
        version = _oldest_version(requirement)
        if version and _is_for_extra(requirement, part):
            pins[part] = f"{requirement.name}=={version}"
    return pins


def _requirements(wheel: Path) -> list[Requirement]:
    lines: list[str] = []
    with _opened(wheel) as archive:
        for folder in zipfile.Path(archive).iterdir():
            if (folder / "METADATA").exists():
                lines += PathDistribution(folder).requires or []
    requirements = []
    for line in lines:
        with contextlib.suppress(InvalidRequirement):  # It may be of a part that nobody asks for.
            requirements.append(Requirement(line))
    return requirements


def _part_in(project: str) -> str:
    """The extra that is named after a project: `nvrtc` for nvidia-cuda-nvrtc-cu12."""
    name = _MAJOR_VERSION_SUFFIX.sub("", project)
    return _PART_BY_PROJECT.get(name) or name.rpartition("-")[2]


def _oldest_version(requirement: Requirement) -> str | None:
    """A release allows any later nvJitLink too. The oldest is its own, and does not change with time."""
    for specifier in requirement.specifier:
        if specifier.operator in ("==", ">="):
            return specifier.version.removesuffix(".*")
    return None


def _is_for_extra(requirement: Requirement, extra: str) -> bool:
    """On Linux, on any machine: the pins must not depend on the one that has looked them up."""
    if requirement.marker is None:
        return False
    for machine in _MACHINES:
        environment = {"extra": extra, "sys_platform": "linux", "platform_machine": machine}
        if requirement.marker.evaluate(environment):
            return True
    return False
