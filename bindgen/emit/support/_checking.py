"""Checks and converts the arguments of the idiomatic layer, where ctypes would truncate or guess.

Wherever a function takes a `name`, that is the parameter's, for the message of an error.
"""

from __future__ import annotations

import ctypes
import enum
import functools
import operator
import os
import struct
import types
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias, TypeVar

from ._callbacks import callback as callback
from ._callbacks import callback_or_address as callback_or_address
from ._streams import _foreign_stream

if TYPE_CHECKING:

    class _StreamOfProtocol(Protocol):
        def __cuda_stream__(self) -> tuple[int, int]: ...

    class _StreamWithEvents(Protocol):
        def wait_event(self, event: Any, /) -> object: ...

    Stream: TypeAlias = _StreamOfProtocol | _StreamWithEvents
    Outputs: TypeAlias = dict[str, Any]
    Text: TypeAlias = str | bytes | os.PathLike[str]

_Member = TypeVar("_Member", bound=enum.Enum)
_packed_address = struct.Struct("Q").pack


class Error(Exception):
    """A C function reported a failure. `code` is its status, `function` its name.

    `outputs` has what it has written to say why, by the parameters' names. Each is an attribute too.
    """

    code: int
    function: str
    outputs: Mapping[str, Any] = types.MappingProxyType({})

    @classmethod
    def for_code(cls, code: int, function: str, text: bytes | None, outputs: Outputs | None = None) -> Self:
        """An error of the subclass for that status, or of this class if there is none."""
        error_class = cls
        code_name = "unknown code"
        for subclass in cls.__subclasses__():
            if vars(subclass).get("code") == code:
                error_class = subclass
                code_name = subclass.__name__
                break
        description = decoded(text) or "failed"
        error = error_class(f"{function}: {description} ({code_name}, {code})")
        error.code = code
        error.function = function
        if outputs:
            error.outputs = outputs
        return error

    if not TYPE_CHECKING:  # A type checker would take any misspelt name for an output.

        def __getattr__(self, name):
            if name not in self.outputs:
                raise AttributeError(f"'{type(self).__name__}' object has no attribute '{name}'")
            return self.outputs[name]

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the outputs: their handles cannot be pickled, and mean nothing in another process."""
        attributes = {name: value for name, value in vars(self).items() if name != "outputs"}
        return type(self), self.args, attributes


class Enum(enum.IntEnum):
    """A C enum. It takes any integer, since a newer library may answer with one that no header named."""

    @classmethod
    def _missing_(cls, value: object) -> Any:
        if not isinstance(value, int):
            return None
        member = int.__new__(cls, value)
        member._name_ = f"UNNAMED_{value}"
        member._value_ = value
        return member


class CombiningEnum(Enum):
    """A C enum of which some values are bits, to be added to another with `|` and tested with `&`.

    It has no `in`, since the other values are counted: a 3 would seem to hold a 1 and a 2.
    """

    def __or__(self, other: int) -> Self:
        return type(self)(int(self) | other)

    def __and__(self, other: int) -> Self:
        return type(self)(int(self) & other)


class Flags(enum.IntFlag):
    """A C enum whose values combine with `|`."""


def deprecated(name: str) -> None:
    """Warns at the line that has called the idiomatic function of that name."""
    warnings.warn(f"{name} is deprecated", DeprecationWarning, stacklevel=3)


# Single values


def _integer_check(bits: int, is_signed: bool) -> Callable[[Any, str], int]:
    """A function that gives a value as an int, if it fits a C integer of that many bits."""
    lowest = -(1 << (bits - 1)) if is_signed else 0
    highest = lowest + (1 << bits) - 1

    def checked(value: Any, name: str) -> int:
        if isinstance(value, int) and lowest <= value <= highest:
            return value
        try:
            number = operator.index(value)
        except TypeError:
            raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
        if not lowest <= number <= highest:
            raise OverflowError(f"{name} is {number}, outside {lowest} to {highest}")
        return number

    return checked


# Each argument of each call passes one of these, so their limits are worked out once.
int8 = _integer_check(8, is_signed=True)
int16 = _integer_check(16, is_signed=True)
int32 = _integer_check(32, is_signed=True)
int64 = _integer_check(64, is_signed=True)
int128 = _integer_check(128, is_signed=True)
uint8 = _integer_check(8, is_signed=False)
uint16 = _integer_check(16, is_signed=False)
uint32 = _integer_check(32, is_signed=False)
uint64 = _integer_check(64, is_signed=False)
uint128 = _integer_check(128, is_signed=False)


def _member(enum_class: type[_Member], value: int) -> _Member:
    return enum_class(value)


if TYPE_CHECKING:
    member = _member
else:
    # Calling an enum's class takes as long as a call of C. Members never change, so they can be kept.
    member = functools.lru_cache(maxsize=4096)(_member)


def record(value: Any, ctype: Any, name: str) -> Any:
    """A record of that class. A tuple gives its fields in their order."""
    if isinstance(value, tuple):
        made = ctype(*value)
        _refuse_cut_numbers(value, made, name)
        return made
    if not isinstance(value, ctype):
        raise TypeError(
            f"{name} must be a {ctype.__name__} or a tuple of its fields, not {type(value).__name__}"
        )
    return value


def _refuse_cut_numbers(given: tuple[Any, ...], made: Any, name: str) -> None:
    """ctypes keeps only the low bits of an integer that is too large for its field."""
    if isinstance(made, ctypes.Array):
        parts = [(f"[{index}]", made[index]) for index in range(len(given))]
    # The members of a union overwrite each other.
    elif isinstance(made, ctypes.Structure) or len(given) == 1:
        members = getattr(made, "_c_members_", None) or [field[0] for field in made._fields_]
        parts = [(f".{member}", getattr(made, member)) for member in members[: len(given)]]
    else:
        return
    for value, (step, stored) in zip(given, parts, strict=True):
        if isinstance(value, tuple) and isinstance(stored, ctypes.Array | ctypes.Structure | ctypes.Union):
            _refuse_cut_numbers(value, stored, name + step)
        elif type(stored) is int and hasattr(value, "__index__") and stored != operator.index(value):
            raise OverflowError(f"{name}{step} is {value}, which its C type cannot hold")


def zeroed(ctype: Any) -> Any:
    return ctype()


def first_of(ctype: Any, length: int) -> Any:
    """An object with room for further ones behind it."""
    return type(ctype).from_buffer(ctype, (ctype * length)())


def null_pointer(target: Any) -> Any:
    return ctypes.POINTER(target)()


def handle(value: Any, ctype: Any, name: str) -> Any:
    """A handle of that class. None is null, and an integer is another library's."""
    if isinstance(value, ctype):
        return value
    if value is None:
        return ctype()
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a handle to {ctype._type_.__name__}, not {value!r}")
    try:
        return ctype.from_buffer_copy(_packed_address(value))
    except (struct.error, TypeError):  # A special handle can be negative, and an array has an __index__.
        return ctypes.cast(int64(value, name), ctype)


def stream(value: Any, ctype: Any, name: str) -> Any:
    """The same for a stream, which may also be one of PyTorch, CuPy or cuda.core."""
    if isinstance(value, ctype):
        return value
    if value is None:
        return ctype()
    foreign = None if type(value) is int else _foreign_stream(value)
    return handle(value if foreign is None else foreign, ctype, name)


def string(value: Any, name: str) -> bytes:
    """The bytes of a str, of bytes or of a path, for a C string."""
    data = os.fsencode(value)
    if b"\0" in data:
        raise ValueError(f"{name} holds a NUL character, where C would cut it")
    return data


def decoded(value: Any) -> str:
    """The text of a C string. A null pointer gives an empty one."""
    return (value or b"").decode("utf-8", "replace")


def filled(room: bytes, length: int) -> bytes:
    """The part of a buffer that C says it has written."""
    if length < 0:
        raise ValueError(f"the length of the bytes is {length}")
    return room[:length]


def reference(value: Any) -> Any:
    """A pointer to a ctypes object, or null for None."""
    return None if value is None else ctypes.byref(value)
