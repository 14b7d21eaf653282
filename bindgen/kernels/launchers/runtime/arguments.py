import math
import operator
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

_Type = dict[str, Any]
_UNBOUNDED = 1 << 30  # An array type this long stands for "any length", as a pointer in C does.


class DeviceArray(Protocol):
    """A CuPy array, a PyTorch tensor on a GPU, or the like."""

    @property
    def __cuda_array_interface__(self) -> Any: ...


def _length(index: _Type) -> int | None:
    is_known = index.get("first") is not None and index.get("last") is not None
    return index["last"] - index["first"] + 1 if is_known else None


def _layout(kind: _Type) -> tuple[list[str], list[int | None]]:
    """The type strings that a type's elements may have, and the dimensions that it adds to a shape."""
    size = kind.get("bits", 0) // 8
    if kind["kind"] in ("float", "boolean", "address"):
        return [f"{'u' if kind['kind'] == 'address' else kind['kind'][0]}{size}"], []
    if kind["kind"] == "integer":
        first, last = kind["first"] or 0, kind["last"] or 0
        return [f"i{size}"] * (last < 1 << 8 * size - 1) + [f"u{size}"] * (first >= 0), []
    if kind["kind"] == "array" and kind.get("element_bits") == kind["element"].get("bits"):
        codes, inner = _layout(kind["element"])
        return codes, [_length(index) if kind["constrained"] else None for index in kind["indices"]] + inner
    parts = [component["type"] for component in kind.get("components", ())]
    if parts and all(part == parts[0] for part in parts) and len(parts) * parts[0].get("bits", 0) == 8 * size:
        codes, inner = _layout(parts[0])
        return codes, [len(parts), *inner]
    return [f"V{size}"], []


def _interface(value: Any, name: str) -> dict[str, Any]:
    try:
        interface: dict[str, Any] = value.__cuda_array_interface__
    except (AttributeError, TypeError):
        raise TypeError(f"{name} must be an array on the GPU, not {type(value).__name__}") from None
    return interface


def _check_array(interface: dict[str, Any], access: _Type, name: str) -> None:
    target, shape = access["target"], tuple(interface["shape"])
    codes, wanted = _layout(target)
    given, step = interface["typestr"][1:], int(interface["typestr"][2:])
    if given[0] == "c":  # A complex number is two floats.
        given, shape = f"f{step // 2}", (*shape, 2)
    if given not in codes or interface["typestr"][0] == ">":
        raise TypeError(
            f"{name} has elements of type {interface['typestr']}, but the kernel takes {' or '.join(codes)}"
        )
    if target["kind"] != "array":  # One object, or the first of any number of them.
        fits = math.prod(shape) > 0 and (not wanted or list(shape[-len(wanted) :]) == wanted)
    else:
        lengths = [None if length and length >= _UNBOUNDED else length for length in wanted]
        fits = len(shape) == len(lengths) and all(w in (None, s) for w, s in zip(lengths, shape, strict=True))
    if not fits:
        text = ", ".join("n" if length is None or length >= _UNBOUNDED else str(length) for length in wanted)
        raise ValueError(f"{name} has shape {shape}, but the kernel takes ({text or 'at least one element'})")
    own, order = interface["shape"], "Fortran" if target.get("by_columns") else "C"
    strides = interface.get("strides") or [step * math.prod(own[at + 1 :]) for at in range(len(own))]
    for length, stride in list(zip(own, strides, strict=True))[:: -1 if order == "C" else 1]:
        if length > 1 and stride != step and math.prod(own):
            raise ValueError(f"{name} must be contiguous in {order} order")
        step *= length
    if interface["data"][0] % (align := target.get("element", target).get("align", 1)):
        raise ValueError(f"{name} must start at a multiple of {align} bytes")
    if interface["data"][1] and not access["constant"]:
        raise ValueError(f"{name} is read-only, but the kernel may write to it")


def _bounds(shape: Sequence[int], array: _Type, name: str) -> bytes:
    """Each dimension starts at its index type's first value, or at zero if that type has negative ones."""
    data = b""
    for length, index in list(zip(shape, array["indices"], strict=False))[
        :: -1 if array["by_columns"] else 1
    ]:
        if index["kind"] == "other" or index["first"] is None or index["last"] is None:
            raise TypeError(f"{name} has an index type whose range Python cannot know")
        first, size = 0 if index["first"] < 0 <= index["last"] else index["first"], index["bits"] // 8
        if first + length - 1 > index["last"]:
            raise ValueError(
                f"{name} has {length} elements along a dimension, more than its index type counts"
            )
        limits = (first, first + length - 1) if length else (first + 1, first)
        data += bytes(-len(data) % size) + b"".join(n.to_bytes(size, "little", signed=n < 0) for n in limits)
    return data


def _packed(value: Any, kind: _Type, name: str, upload: Callable[[bytes], int]) -> int:
    """A value's bits as one number. `upload` puts an array's bounds on the device."""
    if kind["kind"] == "float":
        if not hasattr(value, "__float__") or hasattr(value, "__cuda_array_interface__"):
            raise TypeError(f"{name} must be a number, not {type(value).__name__}")
        return int.from_bytes(struct.pack("<f" if kind["bits"] == 32 else "<d", value), "little")
    if kind["kind"] == "address" and hasattr(value, "__cuda_array_interface__"):
        return int(_interface(value, name)["data"][0])
    if kind["kind"] in ("integer", "boolean", "address"):
        if not hasattr(value, "__index__") or hasattr(value, "__cuda_array_interface__"):
            raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
        number, first = operator.index(value), kind.get("first") or 0
        last = (1 << kind["bits"]) - 1 if kind.get("last") is None else kind["last"]
        if not first <= number <= last:
            raise ValueError(f"{name} is {number}, outside {first} .. {last}")
        return number & (1 << int(kind["bits"])) - 1
    if kind["kind"] == "access" and kind["target"]["kind"] != "other":
        if value is None:
            return 0
        interface = _interface(value, name)
        _check_array(interface, kind, name)
        if kind["bits"] == 64:
            if not kind["target"].get("constrained", True):
                raise TypeError(
                    f"{name} keeps its bounds before its elements, which another library's array does not"
                )
            return int(interface["data"][0])
        bounds = upload(_bounds(interface["shape"], kind["target"], name))
        return int(interface["data"][0] or bounds) | bounds << 64  # Ada would take no address for null.
    return _packed_parts(value, kind, name, upload)


def _parts_of(kind: _Type) -> list[dict[str, Any]]:
    """A record's components, or an array's elements in the same form."""
    if kind["kind"] != "array" or not kind.get("element_bits") or kind["by_columns"]:
        return list(kind.get("components", ()))
    first_length, *other_lengths = [_length(index) or 0 for index in kind["indices"]]
    inner = kind | {"indices": kind["indices"][1:]} if other_lengths else kind["element"]
    bits = kind["element_bits"] * math.prod(other_lengths)
    return [
        {"name": str(position), "first_bit": position * bits, "bits": bits, "type": inner}
        for position in range(first_length)
    ]


def _packed_parts(value: Any, kind: _Type, name: str, upload: Callable[[bytes], int]) -> int:
    parts = _parts_of(kind)
    if not parts or any(part["first_bit"] is None for part in parts):
        raise TypeError(f"{name} has a type that Python cannot make")
    names = [part["name"] for part in parts]
    if isinstance(value, Mapping) and set(value) == set(names):
        value = [value[part_name] for part_name in names]
    if not isinstance(value, Sequence) or len(value) != len(parts):
        raise TypeError(f"{name} must be a tuple or a dict of {', '.join(names)}")
    whole = 0
    for item, part in zip(value, parts, strict=True):
        bits = _packed(item, part["type"], f"{name}.{part['name']}", upload)
        mask = (1 << part["bits"]) - 1
        whole |= (bits & mask) << part["first_bit"]
    return whole
