"""How each language can pass a value as C does: directly, in a carrier, or only through a C shim."""

from typing import Literal, NamedTuple

from bindgen.model.declarations import Function, Model, Record
from bindgen.model.types import VA_LIST, Array, Blob, Complex, CType, Pointer, Ref, Scalar, Signature, Vector
from bindgen.plan.layouts import ends_in_unnamed_bits, natural_alignment

_REGISTER_BYTES = 16
_INTEGER_REGISTERS = 6


class Passing(NamedTuple):
    """`words` has a letter for each eight bytes: i for an integer register or memory, f for a float one."""

    way: Literal["plain", "carrier", "shim"]
    words: str = ""


class _Leaf(NamedTuple):
    offset: int
    size: int
    kind: Literal["i", "f", "bits", "odd"]


_PLAIN, _SHIM = Passing("plain"), Passing("shim")


class CallingConvention:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._x86 = model.target.startswith("x86_64")
        self._leaves: dict[Ref, frozenset[_Leaf]] = {}
        self._plain: dict[Ref, bool] = {}
        self._ways: dict[Ref, Passing] = {}

    def of(self, ctype: CType) -> Passing:
        if type(ctype) is not Ref:
            return _PLAIN if type(ctype) is Pointer else self._classify(ctype)
        if ctype not in self._ways:
            self._ways[ctype] = self._classify(ctype)
        return self._ways[ctype]

    def _classify(self, ctype: CType) -> Passing:
        resolved = self._model.resolve(ctype)
        if isinstance(resolved, Scalar):
            return _SHIM if resolved.size == 16 and resolved.kind != "float" else _PLAIN
        if isinstance(resolved, Vector | Blob):
            return _PLAIN if isinstance(resolved, Blob) and resolved.name == VA_LIST else _SHIM
        if isinstance(resolved, Complex):
            return _SHIM if resolved.part.size == 16 else Passing("plain", "f" * (resolved.part.size // 4))
        record = self._model.record(resolved)
        return self._of_record(record) if record else _PLAIN

    def _of_record(self, record: Record) -> Passing:
        if record.size == 0 or record.align > 8 or ends_in_unnamed_bits(self._model, record):
            return _SHIM
        words = "i" * -(-record.size // 8)
        plain = self._is_plain(record.ref)
        if record.size > (_REGISTER_BYTES if self._x86 else 32):
            return Passing("plain" if plain else "carrier", words)
        leaves = self._leaves_of(record.ref)
        if any(leaf.kind == "odd" or (leaf.kind != "bits" and leaf.offset % leaf.size) for leaf in leaves):
            return _SHIM
        if self._x86:
            kinds = [
                {leaf.kind for leaf in leaves if leaf.offset < start + 8 and leaf.offset + leaf.size > start}
                for start in range(0, record.size, 8)
            ]
            if not all(kinds):
                return _SHIM
            words = "".join("f" if found == {"f"} else "i" for found in kinds)
        elif not plain and all(leaf.kind == "f" for leaf in leaves):
            return _SHIM  # Arm gives each float of such a record a register of its own.
        return Passing("plain" if plain else "carrier", words)

    def _is_plain(self, ctype: CType) -> bool:
        """Whether ctypes describes the type to libffi correctly. Unions and arrays it does not."""
        record = self._model.record(ctype)
        if not record:
            return not isinstance(self._model.resolve(ctype), Array | Vector | Blob)
        if record.ref not in self._plain:
            self._plain[record.ref] = (
                not record.union
                and natural_alignment(self._model, record) == record.align
                and all(self._is_plain(field.type) for field in record.fields)
            )
        return self._plain[record.ref]

    def _leaves_of(self, ctype: CType) -> frozenset[_Leaf]:
        model = self._model
        resolved = model.resolve(ctype)
        size = model.storage(resolved)[0]
        if size == 0 or isinstance(resolved, Vector | Blob):
            return frozenset([_Leaf(0, 1, "odd")])
        if isinstance(resolved, Complex):
            resolved = Array(resolved.part, 2)
        if isinstance(resolved, Array):
            inner, step = self._leaves_of(resolved.element), model.storage(resolved.element)[0]
            return frozenset(_moved(leaf, start) for start in range(0, size, step) for leaf in inner)
        if record := model.record(resolved):
            if record.ref not in self._leaves:
                self._leaves[record.ref] = self._record_leaves(record)
            return self._leaves[record.ref]
        scalar = model.scalar(resolved)
        return frozenset(
            [_Leaf(0, size, "odd" if size > 8 else "f" if scalar and scalar.kind == "float" else "i")]
        )

    def _record_leaves(self, record: Record) -> frozenset[_Leaf]:
        leaves: set[_Leaf] = set()
        for field in record.fields:
            start = field.bit_offset // 8
            if field.bit_width is None:
                leaves.update(_moved(leaf, start) for leaf in self._leaves_of(field.type))
            else:
                # Compilers differ on unnamed bit-fields, and on the ones of packed records.
                usual = field.name and not record.union and self._model.storage(field.type)[1] <= record.align
                size = -(-(field.bit_offset + field.bit_width) // 8) - start
                leaves.add(_Leaf(start, size, "bits" if usual else "odd"))
                leaves.add(_Leaf(0, record.align, "i") if start == 0 else _Leaf(start, 1, "i"))
        return frozenset(leaves)

    def obstacle(self, function: Function) -> str | None:
        """Why nothing can call the function, not even a shim."""
        for ctype in function.used_types():
            if (record := self._model.record(ctype)) and not record.complete:
                return f"it passes {record.name} by value, which the headers do not define"
        return None

    def ada_can_call(self, signature: Signature) -> bool:
        parts = (signature.result, *signature.params)
        return signature.c_convention and all(
            self.of(part).way != "shim" or isinstance(self._model.resolve(part), Scalar) for part in parts
        )

    def python_can_call(self, signature: Signature, with_carriers: bool = True) -> bool:
        ways = {self.of(part).way for part in (signature.result, *signature.params)}
        if not signature.c_convention or "shim" in ways or ("carrier" in ways and not with_carriers):
            return False
        return not (self._x86 and self._trips_libffi(signature))

    def _trips_libffi(self, signature: Signature) -> bool:
        """libffi 3.4 overwrites the first float argument when a mixed record takes the last register."""
        integers = sum(self.of(p).words.count("i") or not self._is_float(p) for p in signature.params)
        mixed = any(self.of(param).words == "if" for param in signature.params)
        return mixed and integers + (len(self.of(signature.result).words) > 2) >= _INTEGER_REGISTERS

    def _is_float(self, ctype: CType) -> bool:
        scalar = self._model.scalar(ctype)
        return scalar is not None and scalar.kind == "float"


def _moved(leaf: _Leaf, by: int) -> _Leaf:
    return leaf._replace(offset=leaf.offset + by)
