"""Calls of a function that was imported with other types than it has.

Machine code does not tell an address from a number of its size, and Ada's imports count on that. C does, so
such a call goes through an adapter that converts each value.
"""

import re

from bindgen.kernels.report import Signature

_INTEGER_OR_POINTER = re.compile(r"ptr|[iu](8|16|32|64)")
# A record or an array, by its size and its alignment: "Bytes<16, 8>".
_BYTES = re.compile(r"Bytes<(?P<size>\d+), \d+>")


def _can_convert(given: str, wanted: str) -> bool:
    if given == wanted:
        return True
    if _INTEGER_OR_POINTER.fullmatch(given) and _INTEGER_OR_POINTER.fullmatch(wanted):
        return True
    given_bytes = _BYTES.fullmatch(given)
    wanted_bytes = _BYTES.fullmatch(wanted)
    if given_bytes and wanted_bytes:
        return given_bytes["size"] == wanted_bytes["size"]
    return False


def can_adapt(called_as: Signature, real: Signature) -> bool:
    if len(called_as.parameters) != len(real.parameters):
        return False
    if called_as.has_result and not _can_convert(real.result, called_as.result):
        return False
    return all(map(_can_convert, called_as.parameters, real.parameters))


def may_reach(call: Signature, real: Signature) -> bool:
    """For a call through a pointer. A nested subprogram takes its frame as one more parameter."""
    if call.has_result != real.has_result:
        return False
    with_frame = Signature(call.result, (*call.parameters, "ptr"))
    return can_adapt(call, real) or can_adapt(with_frame, real)


def has_same_sizes(called_as: Signature, real: Signature) -> bool:
    """Then an adapter changes no value's bits."""
    given_types = [_as_signed(c_type) for c_type in (called_as.result, *called_as.parameters)]
    wanted_types = [_as_signed(c_type) for c_type in (real.result, *real.parameters)]
    return given_types == wanted_types and all(map(_points_alike, called_as.declared, real.declared))


def _as_signed(c_type: str) -> str:
    if c_type == "ptr":
        return "i64"
    if c_type.startswith("u"):
        return "i" + c_type.removeprefix("u")
    return c_type


def _points_alike(given: str, wanted: str) -> bool:
    """For two types as they are declared, such as "const u32 *". True if the given one is no pointer."""
    given = given.removeprefix("const ")
    # A System.Address says nothing of what it points to.
    if not given.endswith("*") or given == "void *":
        return True
    # Only the sizes count, which follow the letter of the kind.
    return given[1:] == wanted[1:]


def _converted(value: str, given: str, wanted: str) -> str:
    if given == wanted:
        return value
    if _BYTES.fullmatch(wanted):
        return f"same_bits<{wanted}>({value})"
    return f"{wanted}(u64({value}))"


def adapter_statement(
    callee: str, called_as: Signature, real: Signature, parameter_names: list[str], takes_thread: bool
) -> str:
    """The body of an adapter that has the signature `called_as`."""
    arguments = list(map(_converted, parameter_names, called_as.parameters, real.parameters))
    if takes_thread:
        arguments.insert(0, "thread")
    call = f"{callee}({', '.join(arguments)})"
    if not called_as.has_result:
        return f"{call};"
    return f"return {_converted(call, real.result, called_as.result)};"
