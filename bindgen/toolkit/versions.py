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

    @property
    def name(self) -> str:
        return f"{self.major}.{self.minor}"


DEFAULT = CudaVersion(13, 0)


def is_version(text: str) -> bool:
    """Whether it names a release, such as 12.9, or one of its updates, such as 12.9.1."""
    return _WRITTEN.fullmatch(text) is not None
