"""Turns the plugin's expressions into programs for the debugger's stack machine."""

from collections.abc import Callable
from enum import IntEnum

from bindgen.kernels.simulator.debugging import description as ada
from bindgen.kernels.simulator.debugging.dwarf import (
    ADDRESS_BYTES,
    Address,
    Program,
    signed_leb128,
    unsigned_leb128,
)

# As in frames.h.
_STACK_ALIGNMENT = 16
_DISTANCE_COUNT = 256

_WORD_BITS = 64
_JUMP_DISTANCE_BYTES = 2


class _Op(IntEnum):
    """DWARF's DW_OP_ codes."""

    addr = 0x03
    deref = 0x06
    consts = 0x11
    bit_and = 0x1A
    div = 0x1B
    minus = 0x1C
    mul = 0x1E
    neg = 0x1F
    bit_or = 0x21
    plus = 0x22
    shl = 0x24
    shr = 0x25
    shra = 0x26
    xor = 0x27
    bra = 0x28
    eq = 0x29
    ge = 0x2A
    gt = 0x2B
    le = 0x2C
    lt = 0x2D
    ne = 0x2E
    skip = 0x2F
    fbreg = 0x91
    deref_size = 0x94
    push_object_address = 0x97
    call_frame_cfa = 0x9C
    implicit_value = 0x9E


_OPERATIONS = {
    "add": _Op.plus,
    "subtract": _Op.minus,
    "multiply": _Op.mul,
    "divide": _Op.div,
    "negate": _Op.neg,
    "and": _Op.bit_and,
    "or": _Op.bit_or,
    "xor": _Op.xor,
    "shift_left": _Op.shl,
    "shift_right": _Op.shr,
    "equal": _Op.eq,
    "unequal": _Op.ne,
    "less": _Op.lt,
    "at_most": _Op.le,
    "greater": _Op.gt,
    "at_least": _Op.ge,
}

Parts = list[bytes | Address]


class _UnknownError(Exception):
    """Some part of an expression cannot be computed."""


def _step(operation: _Op, operand: bytes = b"") -> bytes:
    return bytes([operation]) + operand


def _push(number: int) -> bytes:
    return _step(_Op.consts, signed_leb128(number))


def _jump(operation: _Op, over: Parts) -> bytes:
    return _step(operation, Program(over).size.to_bytes(_JUMP_DISTANCE_BYTES, "little"))


def frame_base(distances_label: str) -> Program:
    """The address of a call's `tables`: cfa + distances[cfa / alignment % count]. See frames.h."""
    cfa = _step(_Op.call_frame_cfa)
    row = [cfa, _push(_STACK_ALIGNMENT), _step(_Op.div), _push(_DISTANCE_COUNT - 1), _step(_Op.bit_and)]
    offset = [*row, _push(ADDRESS_BYTES), _step(_Op.mul)]
    distance: Parts = [_step(_Op.addr), Address(distances_label), *offset, _step(_Op.plus), _step(_Op.deref)]
    return Program([*distance, cfa, _step(_Op.plus)])


class Locations:
    def __init__(self, label_of_static: Callable[[str], str | None]) -> None:
        self._label_of_static = label_of_static

    def program(self, expression: ada.Expression | ada.ConstantValue) -> Program | None:
        """None if some part is unknown, or is a variable that the device does not have."""
        if isinstance(expression, ada.ConstantValue):
            value = bytes(expression.octets)
            return Program([_step(_Op.implicit_value, unsigned_leb128(len(value)) + value)])
        try:
            return Program(self._parts(expression))
        except _UnknownError:
            return None

    def _parts(self, expression: ada.Expression) -> Parts:
        match expression:
            case ada.Unknown():
                raise _UnknownError
            case ada.Number(value):
                return [_push(value)]
            case ada.LocalAddress(depth, slot):
                table = [_step(_Op.fbreg, signed_leb128(depth * ADDRESS_BYTES)), _step(_Op.deref)]
                return [*table, _push(slot * ADDRESS_BYTES), _step(_Op.plus), _step(_Op.deref)]
            case ada.StaticAddress(symbol):
                label = self._label_of_static(symbol)
                if label is None:
                    raise _UnknownError
                return [_step(_Op.addr), Address(label)]
            case ada.RecordAddress():
                return [_step(_Op.push_object_address)]
            case ada.Load(address, size):
                return [*self._parts(address), _step(_Op.deref_size, bytes([size]))]
            case ada.Narrowing(operand, bits, is_signed):
                spare_bits = _push(_WORD_BITS - bits)
                shift_back = _step(_Op.shra if is_signed else _Op.shr)
                return [*self._parts(operand), spare_bits, _step(_Op.shl), spare_bits, shift_back]
            case ada.Operation(name, operands):
                pushed = [part for operand in operands for part in self._parts(operand)]
                return [*pushed, _step(_OPERATIONS[name])]
            case ada.Choice(condition, when_true, when_false):
                if_true = self._parts(when_true)
                if_false = [*self._parts(when_false), _jump(_Op.skip, over=if_true)]
                return [*self._parts(condition), _jump(_Op.bra, over=if_false), *if_false, *if_true]
