"""Has a record keep the very pointer that one of its fields is given.

ctypes copies the address, and keeps only what it knows the pointer to lead to. But NumPy's `data_as` leaves
the array in an attribute of the pointer, so the array would be freed while the record points to it.
"""

from __future__ import annotations

import ctypes

TYPE_CHECKING = False  # Importing typing would cost more than the rest of this module.
if TYPE_CHECKING:
    from typing import Any

_POINTERS = (ctypes.c_void_p, ctypes.c_char_p, ctypes.c_wchar_p, ctypes._Pointer)


def set_field(record: Any, name: str, value: Any) -> None:
    """The `__setattr__` of a record that has pointers to data."""
    if isinstance(value, _POINTERS) and vars(value):
        value = type(value).from_buffer(value)  # Of such a view, ctypes keeps the object behind it.
    object.__setattr__(record, name, value)
