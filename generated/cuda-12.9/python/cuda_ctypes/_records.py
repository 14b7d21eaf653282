"""C layouts that ctypes cannot express: bit-fields, packing, over-alignment and wide numbers."""

from __future__ import annotations

import ctypes
import functools

TYPE_CHECKING = False  # Importing typing would cost more than the rest of this module.
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_ALIGNERS = {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32, 8: ctypes.c_uint64}
_type_modified = ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyType_Modified", ctypes.pythonapi))


def alignment(ctype: Any) -> int:
    """C's alignment of a type. ctypes.alignment stops at 16."""
    return int(getattr(ctype, "_c_align_", 0) or ctypes.alignment(ctype))


def _new_aligned(cls: Any, *_arguments: object, **_keywords: object) -> Any:
    storage = (ctypes.c_char * (ctypes.sizeof(cls) + cls._c_align_))()
    return type(cls).from_buffer(cls, storage, -ctypes.addressof(storage) % cls._c_align_)


def _copy_aligned(cls: Any, source: Any, offset: int = 0) -> Any:
    plain, made = type(cls).from_buffer_copy(cls, source, offset), _new_aligned(cls)
    ctypes.memmove(ctypes.byref(made), ctypes.byref(plain), ctypes.sizeof(cls))
    return made


def _aligning(align: int) -> dict[str, Any]:
    if align <= 8:
        return {"_c_align_": align}
    return {"_c_align_": align, "__new__": _new_aligned, "from_buffer_copy": classmethod(_copy_aligned)}


@functools.cache
def aligned_array(element: Any, length: int, align: int) -> Any:
    namespace = {"_type_": element, "_length_": length, **_aligning(align)}
    return type(f"{element.__name__}_Array_{length}", (ctypes.Array,), namespace)


def realigned(ctype: Any, align: int) -> Any:
    return type(ctype)(ctype.__name__, (ctype,), _aligning(align))


def _set_members(record: Any, *values: object, **named: object) -> None:
    if len(values) > len(record._c_members_):
        raise TypeError("too many initializers")
    for name, value in (*zip(record._c_members_, values, strict=False), *named.items()):
        setattr(record, name, value)


@functools.cache
def exact(kind: Any, align: int) -> Any:
    """A base class with this alignment and no size, for records whose offsets are given explicitly."""
    meta = type(kind)
    if align > 16:
        meta = type("OverAligned", (meta,), {"__mul__": lambda cls, n: aligned_array(cls, n, cls._c_align_)})
        meta.__rmul__ = meta.__mul__
    fields = [("_c_alignment", _ALIGNERS.get(align, ctypes.c_longdouble) * 0)]
    aligning = _aligning(align) if align > 16 else {"_c_align_": align}
    return meta(kind.__name__, (kind,), {"_fields_": fields, "__init__": _set_members, **aligning})


class At:
    """An ordinary field at a byte offset."""

    def __init__(self, offset: int, ctype: Any) -> None:
        self.offset, self.ctype = offset, ctype


class Bits:
    """A bit-field. ctypes places its own differently from the C compiler."""

    def __init__(self, first: int, width: int, kind: str) -> None:
        self.offset, self.bit_offset = divmod(first, 8)
        self.bit_size, self._kind = width, kind
        self._bytes = ctypes.c_char * ((self.bit_offset + width + 7) // 8)

    def __get__(self, record: Any, owner: object = None) -> Any:
        if record is None:
            return self
        stored = int.from_bytes(self._bytes.from_buffer(record, self.offset).raw, "little")
        value = stored >> self.bit_offset & (1 << self.bit_size) - 1
        if self._kind == "signed":
            return value - (value >> self.bit_size - 1 << self.bit_size)
        return bool(value) if self._kind == "bool" else value

    def __set__(self, record: Any, value: int) -> None:
        storage = self._bytes.from_buffer(record, self.offset)
        mask = (1 << self.bit_size) - 1 << self.bit_offset
        bits = (bool(value) if self._kind == "bool" else value) << self.bit_offset & mask
        storage.raw = (int.from_bytes(storage.raw, "little") & ~mask | bits).to_bytes(len(storage), "little")


class Trailing:
    """A flexible or zero-length array, read as a pointer to its first element."""

    def __init__(self, offset: int, element: Any) -> None:
        self.offset, self.size, self._element = offset, 0, element

    def __get__(self, record: Any, owner: object = None) -> Any:
        if record is None:
            return self
        return ctypes.cast(
            (self._element * 0).from_buffer(record, self.offset), ctypes.POINTER(self._element)
        )

    def __set__(self, record: Any, value: object) -> None:
        raise AttributeError("a flexible array cannot be replaced; assign to its elements")


class Through:
    """A field of an anonymous member."""

    def __init__(self, member: str, field: str) -> None:
        self._member, self._field = member, field

    def locate(self, members: dict[str, Any]) -> None:
        holder = members[self._member]
        self._inner = getattr(holder.ctype, self._field)
        self.offset = holder.offset + self._inner.offset

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__dict__.get("_inner"), name)

    def __get__(self, record: Any, owner: object = None) -> Any:
        return self if record is None else getattr(getattr(record, self._member), self._field)

    def __set__(self, record: Any, value: object) -> None:
        setattr(getattr(record, self._member), self._field, value)


def lay_out(cls: Any, size: int, members: Sequence[tuple[str, At | Bits | Trailing | Through]]) -> None:
    fields: list[tuple[str, Any]] = []
    end, is_union = 0, issubclass(cls, ctypes.Union)
    for name, member in members:
        if isinstance(member, At):
            if member.offset > end:
                fields.append((f"_c_padding{end}", ctypes.c_ubyte * (member.offset - end)))
            fields.append((name, member.ctype))
            end = 0 if is_union else member.offset + ctypes.sizeof(member.ctype)
    if size > end:
        fields.append((f"_c_padding{end}", ctypes.c_ubyte * (size - end)))
    cls._pack_, cls._layout_ = 1, "ms"
    cls._fields_ = fields
    cls._c_members_ = [name for name, member in members if not isinstance(member, Through)]
    for name, member in members:
        if isinstance(member, Through):
            member.locate(dict(members))
        if not isinstance(member, At):
            setattr(cls, name, member)
    if is_union:  # ctypes sets a union's attributes without telling Python's cache of them.
        _type_modified(cls)


class Opaque(ctypes.Structure):
    """A record that only the library knows. Pointers to it are handles, which compare by address."""

    def __init_subclass__(cls) -> None:
        _pending_handles.append(cls)


_pending_handles: list[Any] = []


def _address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def finish() -> None:
    """Completes the handle types. ctypes can make a pointer type only once its class statement is over."""
    while _pending_handles:
        handle: Any = ctypes.POINTER(_pending_handles.pop())
        handle.__eq__ = lambda a, b: _address(a) == _address(b) if type(a) is type(b) else NotImplemented
        handle.__hash__ = handle.__int__ = _address
        handle.__repr__ = lambda self: f"<{self._type_.__name__} at {_address(self):#x}>"


class Int128(ctypes.Structure):
    _fields_ = (("_c_alignment", ctypes.c_longdouble * 0), ("_c_storage", ctypes.c_ubyte * 16))
    value: Any = Bits(0, 128, "signed")

    def __init__(self, value: int = 0) -> None:
        self.value = value


class UInt128(Int128):
    value = Bits(0, 128, "unsigned")


class Complex(ctypes.Structure):
    def __complex__(self) -> complex:
        return complex(self.real, self.imag)

    @classmethod
    def from_param(cls, value: Any) -> Any:
        return value if isinstance(value, cls) else cls(value.real, value.imag)


class ComplexFloat(Complex):
    _fields_ = (("real", ctypes.c_float), ("imag", ctypes.c_float))


class ComplexDouble(Complex):
    _fields_ = (("real", ctypes.c_double), ("imag", ctypes.c_double))


class ComplexLongDouble(Complex):
    _fields_ = (("real", ctypes.c_longdouble), ("imag", ctypes.c_longdouble))


@functools.cache
def returned_function(prototype: Any) -> Any:
    """A function pointer as a callback's result: callable, and still a type that Python may return."""

    def call(self: Any, *arguments: object) -> Any:
        if not self.value:
            raise ValueError("the function pointer is null")
        return prototype(self.value)(*arguments)

    return type("ReturnedFunction", (ctypes.c_void_p,), {"__call__": call})
