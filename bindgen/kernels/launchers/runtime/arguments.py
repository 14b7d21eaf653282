# ---- From a value of Python to the bits of a kernel's argument ----

import math
import operator
import struct
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .arrays import _bounds, _check_array, _interface_of, _length, _Type

# Puts an array's bounds on the device, and returns their address.
_Upload = Callable[[bytes], int]
_ADDRESS_BITS = 64


def _packed(value: Any, described: _Type, name: str, upload: _Upload) -> int:
    """A value's bits as one number. Raises if the value is not of that type."""
    kind = described["kind"]
    if kind == "access" and described["target"]["kind"] != "other":
        return _packed_access(value, described, name, upload)
    if kind == "float":
        return _packed_float(value, described, name)
    if kind == "address" and hasattr(value, "__cuda_array_interface__"):
        address, _ = _interface_of(value, name)["data"]
        return int(address)
    if kind in ("integer", "boolean", "address"):
        return _packed_integer(value, described, name)
    return _packed_parts(value, described, name, upload)


def _packed_float(value: Any, described: _Type, name: str) -> int:
    if not hasattr(value, "__float__") or hasattr(value, "__cuda_array_interface__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    struct_format = "<f" if described["bits"] == 32 else "<d"
    return int.from_bytes(struct.pack(struct_format, value), "little")


def _packed_integer(value: Any, described: _Type, name: str) -> int:
    if not hasattr(value, "__index__") or hasattr(value, "__cuda_array_interface__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    all_ones: int = (1 << described["bits"]) - 1
    first = described.get("first") or 0
    last = described.get("last")
    if last is None:
        last = all_ones
    if not first <= number <= last:
        raise ValueError(f"{name} is {number}, outside {first} .. {last}")
    return number & all_ones


def _packed_access(value: Any, access: _Type, name: str, upload: _Upload) -> int:
    """One address, or two for an unconstrained array: that of its elements, and that of its bounds."""
    if value is None:
        return 0
    interface = _interface_of(value, name)
    _check_array(interface, access, name)
    address, _ = interface["data"]
    if access["bits"] == _ADDRESS_BITS:
        if not access["target"].get("constrained", True):
            raise TypeError(
                f"{name} keeps its bounds before its elements, which another library's array does not"
            )
        return int(address)
    address_of_bounds = upload(_bounds(interface["shape"], access["target"], name))
    if not address:  # An empty array may have none, which Ada would take for null.
        address = address_of_bounds
    return int(address) | (address_of_bounds << _ADDRESS_BITS)


def _parts_of(described: _Type) -> list[dict[str, Any]]:
    """A record's components, or an array's elements in the same form."""
    if described["kind"] != "array" or not described.get("element_bits") or described["by_columns"]:
        return list(described.get("components", ()))
    first_length, *other_lengths = [_length(index) or 0 for index in described["indices"]]
    part_type = described["element"]
    if other_lengths:  # Then each part is a row.
        part_type = described | {"indices": described["indices"][1:]}
    bits = described["element_bits"] * math.prod(other_lengths)
    return [
        {"name": str(position), "first_bit": position * bits, "bits": bits, "type": part_type}
        for position in range(first_length)
    ]


def _packed_parts(value: Any, described: _Type, name: str, upload: _Upload) -> int:
    parts = _parts_of(described)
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
