"""The host's C library."""

import ctypes


def is_in_c_library(name: str) -> bool:
    """Its mathematics depends on the rest, so a search there finds both."""
    return hasattr(ctypes.CDLL("libm.so.6"), name)
