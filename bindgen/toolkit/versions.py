"""CUDA's version numbers, of toolkits and of drivers."""

import re
from typing import NamedTuple

_WRITTEN = re.compile(r"\d+\.\d+(\.\d+)?")


class CudaVersion(NamedTuple):
    major: int
    minor: int

    @classmethod
    def from_number(cls, number: int) -> "CudaVersion":
        """As headers and the driver give it: 12090 is 12.9."""
        major, rest = divmod(number, 1000)
        return cls(major, minor=rest // 10)

    @classmethod
    def from_text(cls, text: str) -> "CudaVersion":
        """The release of a text for which `is_version` holds."""
        major, minor, *_update = text.split(".")
        return cls(int(major), int(minor))

    @property
    def name(self) -> str:
        return f"{self.major}.{self.minor}"


DEFAULT = CudaVersion(13, 0)
OLDEST_WITH_WHEELS = CudaVersion(11, 8)
NEWEST_KNOWN = CudaVersion(13, 5)  # The built-in rules have been held against the headers up to this release.
_START_OF_WHEELS = f"NVIDIA's wheels start with {OLDEST_WITH_WHEELS.name}"
BEYOND_THE_RULES = f"newer than {NEWEST_KNOWN.name}, the newest release that this bindgen knows"


def is_version(text: str) -> bool:
    """Whether it names a release, such as 12.9, or one of its updates, such as 12.9.1."""
    return _WRITTEN.fullmatch(text) is not None


def is_of_release(version: str | None, release: str | None) -> bool:
    """Whether it names that release, or one of its updates."""
    return version is not None and is_version(version) and CudaVersion.from_text(version).name == release


def why_no_wheels(version: str) -> str:
    """For a version that the package index has answered for, and does not have."""
    release = CudaVersion.from_text(version)
    cure = "Choose another version, or use an installed toolkit with --cuda-root."
    if release > NEWEST_KNOWN:
        return (
            f"CUDA {version} is too new: the package index has no wheels for it, "
            f"and it is {BEYOND_THE_RULES}. {cure}"
        )
    if release < OLDEST_WITH_WHEELS:
        return f"CUDA {version} is too old: {_START_OF_WHEELS}. {cure}"
    return f"the package index has no wheels for CUDA {version}. {cure}"


def with_doubt_about(version: str, failure: str) -> str:
    """Adds to the failure of a look-up, if the network would probably not have helped."""
    release = CudaVersion.from_text(version)
    if release > NEWEST_KNOWN:
        return f"{failure}\nCUDA {version} may also be too new to exist: it is {BEYOND_THE_RULES}."
    if release < OLDEST_WITH_WHEELS:
        return f"{failure}\nCUDA {version} is also too old: {_START_OF_WHEELS}."
    return failure
