"""Which CUDA release suits this machine's driver and GPUs.

A driver runs machine code from any release of its major version or an earlier one. It compiles PTX only from
releases up to its own.
"""

from dataclasses import dataclass

from bindgen.support.errors import InputError
from bindgen.toolkit import driver
from bindgen.toolkit.versions import BEYOND_THE_RULES, NEWEST_KNOWN, OLDEST_WITH_WHEELS, CudaVersion
from bindgen.toolkit.versions import DEFAULT as DEFAULT

# NVIDIA has wheels for these, oldest first. There are drivers for 12.7, but no such release.
_RELEASES = (
    OLDEST_WITH_WHEELS,
    *(CudaVersion(12, minor) for minor in (0, 1, 2, 3, 4, 5, 6, 8, 9)),
    DEFAULT,
)
_OLDEST_ARCHITECTURE_OF_CUDA_13 = 75


@dataclass(frozen=True)
class Choice:
    name: str
    reason: str


def release_to_fetch() -> Choice:
    """The newest release up to the default one that the driver and every GPU can run."""
    supported = driver.version()
    if not supported:
        return Choice(DEFAULT.name, reason="it is the default, and no NVIDIA driver is installed")
    oldest = _RELEASES[0]
    if supported.major < oldest.major:
        raise InputError(
            f"the NVIDIA driver is for CUDA {supported.name}, and cannot run {oldest.name}, the oldest "
            "release that NVIDIA has wheels for. Update the driver. To build for another machine or for the "
            "simulator, name a release with --cuda-version."
        )
    of_driver = f"the driver is for CUDA {supported.name}"
    if supported > NEWEST_KNOWN:
        of_driver += f", which is {BEYOND_THE_RULES}"
    if supported < oldest:
        reason = f"it is the oldest there is; {of_driver}, so it runs the machine code but not the PTX"
        return Choice(oldest.name, reason=reason)
    newest = max(release for release in _RELEASES if release <= supported)
    if dropped := _gpu_dropped_by(newest):
        before_13 = max(release for release in _RELEASES if release.major < 13)
        return Choice(before_13.name, reason=f"CUDA 13 has dropped this machine's sm_{dropped} GPU")
    if newest == DEFAULT:
        return Choice(DEFAULT.name, reason=f"it is the default, and {of_driver}")
    return Choice(newest.name, reason=of_driver)


def why_unsuitable(release: CudaVersion) -> str | None:
    """What will go wrong on this machine with code from that release, if anything."""
    supported = driver.version()
    if not supported:
        return None
    newer = f"CUDA {release.name} is newer than the driver, which is for CUDA {supported.name}"
    if release.major > supported.major:
        return f"{newer} and cannot run its programs"
    if dropped := _gpu_dropped_by(release):
        return f"CUDA {release.name} cannot build for this machine's sm_{dropped} GPU"
    if release > supported:
        return f"{newer} and cannot read its PTX, so kernels run only on the architectures they are built for"
    return None


def _gpu_dropped_by(release: CudaVersion) -> int | None:
    """The architecture of a GPU of this machine that is too old for the release."""
    if release.major < 13:
        return None
    for architecture in driver.local_architectures():
        if architecture < _OLDEST_ARCHITECTURE_OF_CUDA_13:
            return architecture
    return None
