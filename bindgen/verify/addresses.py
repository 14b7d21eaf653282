"""Where a binding may have a bare address, although C says what the pointer points to."""

from collections.abc import Callable

from bindgen.verify.described import (
    C_CONVENTION,
    POINTER_BYTES,
    Array,
    Function,
    Number,
    Pointer,
    Record,
    Type,
    Void,
    passes_only_simple_values,
    size_of,
)
from bindgen.verify.findings import Entry

_MOST_FIXED_PARAMETERS = 16  # GNAT's conventions end at C_Variadic_16.
_MOST_PARAMETERS_IN_CTYPES = 1022
_BYTES_OF_VECTOR_REGISTER = 16
# With more, the registers may run out at a record, which libffi gets wrong.
_MOST_PARAMETERS_SURE_IN_PYTHON = 3


class Addresses:
    def __init__(self, is_ada: bool, entry_of: Callable[[Record], Entry | None]) -> None:
        """`entry_of` gives the entry of a record of C's, if the language has bound it."""
        self._is_ada = is_ada
        self._entry_of = entry_of

    def may_stand_for(self, pointer: Pointer) -> bool:
        target = pointer.target
        match target:
            case Void():
                return True
            case Function():
                return not self._is_surely_callable(target)
            case Pointer():
                return self._is_ada
            case Array() if self._is_ada and size_of(target) == 0:
                return True
            case Record() if self._entry_of(target) is None:
                return True
            case _:
                # The language's own type would be taken for aligned.
                return pointer.is_realigned and size_of(target) >= _BYTES_OF_VECTOR_REGISTER

    def _is_surely_callable(self, function: Function) -> bool:
        if function.convention != C_CONVENTION:
            return False
        if function.is_variadic and len(function.params) > _MOST_FIXED_PARAMETERS:
            return False
        if not self._is_ada and len(function.params) > _MOST_PARAMETERS_IN_CTYPES:
            return False
        if passes_only_simple_values(function):
            return True
        if not self._is_ada and len(function.params) > _MOST_PARAMETERS_SURE_IN_PYTHON:
            return False
        return all(self._is_plain(part) for part in (function.result, *function.params))

    def _is_plain(self, described: Type) -> bool:
        """Nothing, one word, or a struct of such words at their usual places."""
        if not isinstance(described, Record):
            return isinstance(described, Void) or _is_word(described)
        end = 0
        widest = 0
        for member in described.members:
            if member.type is None or member.bit_width or not _is_word(member.type):
                return False
            size = size_of(member.type)
            start = end + -end % size
            if member.bit_offset != 8 * start:
                return False
            end = start + size
            widest = max(widest, size)
        entry = self._entry_of(described)
        return end > 0 and end == described.size and entry is not None and entry.get("align") == widest


def _is_word(described: Type) -> bool:
    return isinstance(described, Number | Pointer) and size_of(described) <= POINTER_BYTES
