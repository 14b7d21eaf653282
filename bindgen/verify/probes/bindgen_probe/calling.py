"""Makes the real calls that verify/calls.py has planned, and notes what they give through probes/calls.c."""

import ctypes
import os
import sys
from typing import Any, NamedTuple

from .describing import Types
from .names import function_for_value, libraries_of, look_up

_BYTES_ASKED_FOR = 100
_FLOATS: dict[int, Any] = {4: ctypes.c_float, 8: ctypes.c_double, 16: ctypes.c_longdouble}


class Value(NamedTuple):
    label: int  # The position of the parameter in C.
    kind: str
    size: int
    # These are for an argument.
    address: int = 0
    length: int | None = None
    is_pointed_to: bool = False
    has_limits: bool = False  # The wrapper must refuse a number that does not fit.
    # These are for memory.
    needs_room: bool = False  # The wrapper must refuse a buffer that is too short,
    counted_by: int | None = None  # for the parameter at this position, or for a fixed length.
    is_written: bool = False


class Call(NamedTuple):
    name: str
    thin_name: str
    is_value: bool
    callback: tuple[int, str] | None  # The place of its type, and its stand-in.
    runs: list[int]
    given: list[dict[str, Any]]
    returned: list[dict[str, Any]]
    changed: list[int]  # The records that change in place.
    capacity: int | None


def make_calls(job: dict[str, Any]) -> None:
    caller = Caller(job)
    for fields in job["calls"]:
        caller.make_runs(Call(**fields))


class Caller:
    def __init__(self, job: dict[str, Any]) -> None:
        self._runtime = ctypes.CDLL(job["runtime"])
        self._stand_in = ctypes.CDLL(job["library"])
        for library in libraries_of(job["package"]):
            variable = library._namespace["__name__"].upper().replace(".", "_") + "_LIBRARY"
            os.environ[variable] = job["library"]
            library.handle  # noqa: B018  Loading asks for the version, which is no part of a run.
        if job["shim"]:
            shim = ctypes.CDLL(job["shim"])
            builder: Any = sys.modules[f"{job['package']}._shim_builder"]
            builder.load = builder.load_bound_to = lambda *_arguments, **_options: shim
        self._callback_types: list[Any] = []  # That the current call may make.
        if checking := sys.modules.get(f"{job['package']}._checking"):
            self._watch_callbacks(checking)
        self._types = Types()
        if any(call["callback"] for call in job["calls"]):
            self._types.of_declarations(job["declarations"])
        # A first call replaces a function in its module with one that has other types.
        self._parameters = {call["thin_name"]: _prepare(Call(**call)) for call in job["calls"]}

    def _watch_callbacks(self, checking: Any) -> None:
        """The thin function takes a pointer of any type, so C would not see a wrong one."""
        make_callback = checking.callback

        def watched(value: Any, ctype: Any, *rest: Any) -> Any:
            if ctype not in self._callback_types:
                raise TypeError("the wrapper makes a callback of another type")
            return make_callback(value, ctype, *rest)

        checking.callback = watched

    def make_runs(self, call: Call) -> None:
        for run in call.runs:
            if not self._runtime.bindgen_starts(run):
                continue
            try:
                self._make_run(call)
            except Exception as error:
                text = f"{type(error).__name__}: {error}".encode(errors="replace")
                self._runtime.bindgen_raised(text, ctypes.c_size_t(len(text)))
            self._runtime.bindgen_ends()

    def _make_run(self, call: Call) -> None:
        parameters = self._parameters[call.thin_name]
        if call.callback:
            place, stand_in = call.callback
            function = ctypes.cast(self._stand_in[stand_in], self._types.callbacks[place])
            parameters = function._argtypes_
        else:
            function = function_for_value(call.name) if call.is_value else look_up(call.name)
        targets = [getattr(parameter, "_type_", None) for parameter in parameters]
        self._callback_types = [*parameters, *targets]
        given = [Value(**fields) for fields in call.given]
        arguments = {value.label: _argument(value, parameters) for value in given}
        for value in given:
            if value.has_limits and value.kind in ("signed", "unsigned"):
                _try_beyond_limits(function, arguments, value)
            if value.needs_room or value.is_written:
                _try_unfit_buffers(function, arguments, value)
        result = function(*arguments.values(), *([call.capacity] if call.capacity else []))

        returned = [Value(**fields) for fields in call.returned]
        results = [result] if len(returned) == 1 else result or ()
        for value, found in zip(returned, results, strict=True):
            self._note(value.label, _bytes_of(found, value))
        for label in call.changed:
            self._note(label, bytes(arguments[label]))

    def _note(self, label: int, data: bytes) -> None:
        self._runtime.bindgen_got(label, data, ctypes.c_size_t(len(data)))


def _prepare(call: Call) -> Any:
    """Gives the classes of the thin function's parameters. If that is broken, its run will tell."""
    if call.callback:
        return []
    try:
        function = function_for_value(call.thin_name) if call.is_value else look_up(call.thin_name)
        function.options.pop("needs", None)  # The stand-in for a macro needs none of the library's symbols.
        return function.argtypes
    except Exception:
        return []


def _try_beyond_limits(function: Any, arguments: dict[int, Any], value: Value) -> None:
    """ctypes would cut such a number without a word."""
    count = 256**value.size
    lowest = -count // 2 if value.kind == "signed" else 0
    for number in (lowest - 1, lowest + count):
        beyond = number if value.length is None else [number] * value.length
        try:
            function(*(arguments | {value.label: beyond}).values())
        except OverflowError:
            continue
        raise ValueError(f"parameter {value.label + 1} takes {number}, which does not fit C's type")


def _try_unfit_buffers(function: Any, arguments: dict[int, Any], value: Value) -> None:
    """C would write or read where it must not."""
    if value.counted_by is not None:
        arguments = arguments | {value.counted_by: _BYTES_ASKED_FOR}
    unfit: list[tuple[str, Any, type[Exception]]] = []
    if value.needs_room:
        unfit.append(("too short", bytearray(1), ValueError))
    if value.is_written:
        unfit.append(("read-only", bytes(_BYTES_ASKED_FOR), TypeError))
    for fault, buffer, refusal in unfit:
        try:
            function(*(arguments | {value.label: buffer}).values())
        except refusal:
            continue
        raise ValueError(f"parameter {value.label + 1} takes a buffer that is {fault}")


def _argument(value: Value, parameters: Any) -> Any:
    if value.length is None:
        return _one(value, value.address, parameters)
    return [_one(value, value.address + index * value.size, parameters) for index in range(value.length)]


def _one(value: Value, address: int, parameters: Any) -> Any:
    """What a user would pass for the sample at that address."""
    data = ctypes.string_at(address, value.size)
    match value.kind:
        case "signed" | "unsigned":
            return int.from_bytes(data, "little", signed=value.kind == "signed")
        case "float":
            return _FLOATS[value.size].from_address(address).value
        case "bool":
            return any(data)
        case "char" | "characters":
            return data
        case "address":
            return int.from_bytes(data, "little") or None
        case "text":
            return ctypes.c_char_p.from_address(address).value
        case "kernel argument":
            return ctypes.c_int()
        case _:
            ctype = parameters[value.label]
            return (ctype._type_ if value.is_pointed_to else ctype).from_address(address)


def _bytes_of(found: Any, value: Value) -> bytes:
    if isinstance(found, list):
        return b"".join(_bytes_of(element, value) for element in found)
    if isinstance(found, str):
        return found.encode()
    if isinstance(found, float) and value.kind == "float":
        return bytes(_FLOATS[value.size](found))
    if found is None or isinstance(found, int):
        return int(found or 0).to_bytes(value.size, "little", signed=value.kind == "signed")
    return bytes(found)
