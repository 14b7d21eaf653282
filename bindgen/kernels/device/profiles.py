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


def _converted(value: str, given: str, wanted: str) -> str:
    if given == wanted:
        return value
    if _BYTES.fullmatch(wanted):
        return f"same_bits<{wanted}>({value})"
    return f"{wanted}(u64({value}))"


def adapter_statement(callee: str, called_as: Signature, real: Signature, parameter_names: list[str]) -> str:
    """The body of an adapter that has the signature `called_as`."""
    arguments = map(_converted, parameter_names, called_as.parameters, real.parameters)
    call = f"{callee}({', '.join(arguments)})"
    if called_as.result == "void":
        return f"{call};"
    return f"return {_converted(call, real.result, called_as.result)};"
