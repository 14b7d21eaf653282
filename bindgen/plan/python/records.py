"""Records in the mirror: plain ctypes where that gives C's layout, explicit offsets elsewhere."""

import re

from bindgen.model.declarations import Field, Record
from bindgen.model.types import Array, Blob, CType, Ref, Scalar, Vector
from bindgen.plan.context import Context
from bindgen.plan.layouts import member_names, natural_alignment, reachable_fields
from bindgen.plan.names import Scope, python_members
from bindgen.plan.python.ctypes_text import CtypesText
from bindgen.plan.python.items import Assignment, Class, Item, text_literal

# What ctypes and the support code look up on a record.
_MACHINERY = (
    "_fields_", "_pack_", "_anonymous_", "_align_", "_layout_", "_swappedbytes_", "_abstract_", "_objects",
    "_b_base_", "_b_needsfree_", "_as_parameter_", "_check_retval_", "_c_align_", "_c_words_", "_c_members_",
    "from_param", "from_buffer", "from_buffer_copy", "from_address", "in_dll", "_ct", "_rt", "_b", "_t",
    "__class__", "__dict__", "__doc__", "__init__", "__new__", "__module__", "__name__",
)  # fmt: skip
_MOST_CTYPES_ALIGNMENT = 16
_PLAIN_ANNOTATIONS = ("int", "float", "_b.bool", "_b.bytes")


class RecordPlanner:
    def __init__(
        self, context: Context, text: CtypesText, names: dict[Ref, dict[tuple[int, ...], str]]
    ) -> None:
        self._model, self._convention, self._text, self._names = (
            context.model,
            context.convention,
            text,
            names,
        )
        self._by_value = {
            record.ref for function in context.functions for ctype in function.used_types()
            if isinstance(ctype, Ref) and (record := self._model.record(ctype))
        }  # fmt: skip

    def _member_names(self, record: Record) -> dict[tuple[int, ...], str]:
        """Each field by its path, those of anonymous members included."""
        if record.ref not in self._names:
            wanted = {path: field.name for path, field in reachable_fields(self._model, record)}
            for index, name in member_names(record).items():
                wanted.setdefault((index,), name)
            names = python_members(list(wanted.values()), _MACHINERY)
            self._names[record.ref] = dict(zip(wanted, names, strict=True))
        return self._names[record.ref]

    def _is_ordinary(self, record: Record) -> bool:
        return (
            natural_alignment(self._model, record) == record.align
            and record.align <= _MOST_CTYPES_ALIGNMENT
            and all(field.name and self._is_ordinary_member(field.type) for field in record.fields)
        )

    def _is_ordinary_member(self, ctype: CType) -> bool:
        resolved = self._model.resolve(ctype)
        if isinstance(resolved, Array):
            return self._is_ordinary_member(resolved.element)
        wide = isinstance(resolved, Scalar) and resolved.size == 16 and resolved.kind != "float"
        return not wide and not isinstance(resolved, Vector | Blob)

    def definition(self, record: Record, name: str, announced: bool, whole: bool) -> list[Item]:
        if not record.complete:
            return [Class(name=name, base="_rt.Opaque", doc=record.doc)]
        ordinary = self._is_ordinary(record)
        kind = "Union" if record.union else "Structure"
        declared = Class(
            name=name,
            base=f"_ct.{kind}" if ordinary else f"_rt.exact(_ct.{kind}, {record.align})",
            doc=record.doc,
        )
        if record.ref in self._by_value and (passing := self._convention.of(record.ref)).way == "carrier":
            words = text_literal(passing.words) if len(passing.words) <= 2 else f'"i" * {len(passing.words)}'
            declared.body.append(Assignment(name="_c_words_", value=words))
        items: list[Item] = [] if announced else [declared]
        if not whole:
            return items
        names = self._member_names(record)
        if not ordinary:
            members = ", ".join(self._placed_members(record, names))
            return [*items, Assignment(name="", value=f"_rt.lay_out({name}, {record.size}, [{members}])")]
        pairs = (f"({text_literal(names[i,])}, {self._text.of(f.type)})" for i, f in enumerate(record.fields))
        value = f"[{', '.join(pairs)}]"
        if announced or re.search(r"[ (]__", value):  # A class body would mangle such a name.
            return [*items, Assignment(name=f"{name}._fields_", value=value)]
        declared.body.append(Assignment(name="_fields_", value=value))
        return items

    def _placed_members(self, record: Record, names: dict[tuple[int, ...], str]) -> list[str]:
        members = [
            f"({text_literal(names[i,])}, {self._member(record.fields[i])})" for i in member_names(record)
        ]
        for path, _ in reachable_fields(self._model, record):
            inner = self._model.record(record.fields[path[0]].type)
            if len(path) > 1 and inner:
                route = (
                    f"{text_literal(names[path[:1]])}, {text_literal(self._member_names(inner)[path[1:]])}"
                )
                members.append(f"({text_literal(names[path])}, _rt.Through({route}))")
        return members

    def _member(self, field: Field) -> str:
        scalar, resolved = self._model.scalar(field.type), self._model.resolve(field.type)
        if scalar and (field.bit_width is not None or (scalar.size == 16 and scalar.kind != "float")):
            kind = "bool" if scalar.kind == "bool" else "signed" if scalar.signed else "unsigned"
            return f'_rt.Bits({field.bit_offset}, {field.bit_width or 128}, "{kind}")'
        if isinstance(resolved, Array) and not resolved.length:
            return f"_rt.Trailing({field.bit_offset // 8}, {self._text.of(resolved.element)})"
        return f"_rt.At({field.bit_offset // 8}, {self._text.of(field.type)})"

    def stub(self, record: Record, name: str, scope: Scope) -> list[Item]:
        base = "_rt.Opaque" if not record.complete else "_ct.Union" if record.union else "_ct.Structure"
        declared = Class(name=name, base=base, doc=record.doc)
        names = self._member_names(record)
        members, aliases = set(names.values()), []
        for path, field in reachable_fields(self._model, record):
            annotation = self._annotation(field)
            if members.intersection(re.findall(r"(?<![\w.])\w+", annotation)):  # A field hides its type.
                aliases.append(
                    Assignment(
                        name=scope.claim(f"_{name}_{names[path]}"),
                        annotation="_t.TypeAlias",
                        value=annotation,
                    )
                )
                annotation = aliases[-1].name
            declared.body.append(Assignment(name=names[path], annotation=annotation, doc=field.doc))
        return [*aliases, declared]

    def _annotation(self, field: Field) -> str:
        resolved, scalar = self._model.resolve(field.type), self._model.scalar(field.type)
        if scalar and field.bit_width is not None:
            return "_b.bool" if scalar.kind == "bool" else "int"
        if isinstance(resolved, Array) and not resolved.length:
            return f"_ct._Pointer[{self._text.class_annotation(resolved.element)}]"
        read = self._text.value_annotation(field.type)
        if read in _PLAIN_ANNOTATIONS or self._model.record(resolved):
            return read
        return f"_rt.Member[{read}]"
