"""Which CUDA release suits this machine's driver and GPUs.

A driver runs machine code from any release of its major version or an earlier one. It compiles PTX only from
releases up to its own.
"""

from dataclasses import dataclass

from bindgen.support.errors import InputError
from bindgen.toolkit import driver
from bindgen.toolkit.wheels import DEFAULT_VERSION

Version = tuple[int, int]


def _name(version: Version) -> str:
    return f"{version[0]}.{version[1]}"


def _version(name: str) -> Version:
    major, minor = name.split(".")
    return int(major), int(minor)


DEFAULT = _version(DEFAULT_VERSION)
# NVIDIA has wheels for these, oldest first. There are drivers for 12.7, but no such release.
_EARLIER_NAMES = ("11.8", "12.0", "12.1", "12.2", "12.3", "12.4", "12.5", "12.6", "12.8", "12.9")
_RELEASES = (*map(_version, _EARLIER_NAMES), DEFAULT)
_OLDEST_ARCHITECTURE_OF_CUDA_13 = 75


@dataclass(frozen=True)
class Choice:
    name: str
    reason: str


def release_to_fetch() -> Choice:
    """The newest release up to the default one that the driver and every GPU can run."""
    supported = driver.version()
    if not supported:
        return Choice(DEFAULT_VERSION, reason="it is the default, and no NVIDIA driver is installed")
    oldest = _RELEASES[0]
    if supported[0] < oldest[0]:
        raise InputError(
            f"the NVIDIA driver is for CUDA {_name(supported)}, and cannot run {_name(oldest)}, the oldest "
            "release that NVIDIA has wheels for. Update the driver. To build for another machine or for the "
            "simulator, name a release with --cuda-version."
        )
    of_driver = f"the driver is for CUDA {_name(supported)}"
    if supported < oldest:
        reason = f"it is the oldest there is; {of_driver}, so it runs the machine code but not the PTX"
        return Choice(_name(oldest), reason=reason)
    newest = max(release for release in _RELEASES if release <= supported)
    if dropped := _gpu_dropped_by(newest):
        before_13 = max(release for release in _RELEASES if release[0] < 13)
        return Choice(_name(before_13), reason=f"CUDA 13 has dropped this machine's sm_{dropped} GPU")
    if newest == DEFAULT:
        return Choice(DEFAULT_VERSION, reason=f"it is the default, and {of_driver}")
    return Choice(_name(newest), reason=of_driver)


def why_unsuitable(release: Version) -> str | None:
    """What will go wrong on this machine with code from that release, if anything."""
    supported = driver.version()
    if not supported:
        return None
    newer = f"CUDA {_name(release)} is newer than the driver, which is for CUDA {_name(supported)}"
    if release[0] > supported[0]:
        return f"{newer} and cannot run its programs"
    if dropped := _gpu_dropped_by(release):
        return f"CUDA {_name(release)} cannot build for this machine's sm_{dropped} GPU"
    if release > supported:
        return f"{newer} and cannot read its PTX, so kernels run only on the architectures they are built for"
    return None


def _gpu_dropped_by(release: Version) -> int | None:
    if release[0] < 13:
        return None
    too_old = (number for number in driver.local_architectures() if number < _OLDEST_ARCHITECTURE_OF_CUDA_13)
    return next(too_old, None)
