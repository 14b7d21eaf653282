"""Calls of a function that was imported with other types than it has.

Machine code does not tell an address from a number of its size, and Ada's imports count on that. C does, so
such a call goes through an adapter that converts each value.
"""

import re

from bindgen.kernels.report import Signature

_INTEGER_OR_POINTER = re.compile(r"ptr|[iu](8|16|32|64)")
_BYTES = re.compile(r"Bytes<(\d+), \d+>")


def _can_convert(given: str, wanted: str) -> bool:
    if given == wanted:
        return True
    if _INTEGER_OR_POINTER.fullmatch(given) and _INTEGER_OR_POINTER.fullmatch(wanted):
        return True
    given_bytes, wanted_bytes = _BYTES.fullmatch(given), _BYTES.fullmatch(wanted)
    return bool(given_bytes and wanted_bytes and given_bytes[1] == wanted_bytes[1])


def can_adapt(called_as: Signature, real: Signature) -> bool:
    if len(called_as.parameters) != len(real.parameters):
        return False
    if called_as.result != "void" and not _can_convert(real.result, called_as.result):
        return False
    return all(map(_can_convert, called_as.parameters, real.parameters))


def may_reach(call: Signature, real: Signature) -> bool:
    """For a call through a pointer. A nested subprogram takes its frame as one more parameter."""
    with_frame = Signature(call.result, (*call.parameters, "ptr"))
    has_result_alike = (call.result == "void") == (real.result == "void")
    return has_result_alike and (can_adapt(call, real) or can_adapt(with_frame, real))


def has_same_sizes(called_as: Signature, real: Signature) -> bool:
    """Then an adapter changes no value's bits."""

    def without_signs(signature: Signature) -> list[str]:
        types = (signature.result, *signature.parameters)
        return ["i64" if each == "ptr" else re.sub("^u", "i", each) for each in types]

    # A System.Address says nothing of what it points to.
    pairs = zip((each.removeprefix("const ") for each in called_as.declared), real.declared, strict=False)
    pointers = [(given, wanted) for given, wanted in pairs if given.endswith("*") and given != "void *"]
    are_pointees_alike = all(given[1:] == wanted[1:] for given, wanted in pointers)
    return without_signs(called_as) == without_signs(real) and are_pointees_alike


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
    if called_as.result == "void":
        return f"{call};"
    return f"return {_converted(call, real.result, called_as.result)};"
