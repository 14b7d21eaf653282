"""Records in the thin layer: plain ctypes where that gives C's layout, explicit offsets elsewhere."""

import re

from bindgen.model.declarations import Field, Record
from bindgen.model.types import Array, Blob, CType, Ref, Scalar, Vector
from bindgen.plan.callbacks import doc_with_callback
from bindgen.plan.context import Context
from bindgen.plan.idiomatic.c_types import pointer_to_data
from bindgen.plan.layouts import FieldPath, member_names, natural_alignment, reachable_fields
from bindgen.plan.names import Scope, python_members
from bindgen.plan.python.char_fields import CharFields
from bindgen.plan.python.ctypes_text import CtypesText
from bindgen.plan.python.items import Assignment, Class, Item, text_literal
from bindgen.plan.special_types import is_int128

FieldNames = dict[FieldPath, str]

# No field may have these names.
_RESERVED_MEMBERS = (
    # What ctypes looks up on a record.
    "_fields_",
    "_pack_",
    "_anonymous_",
    "_align_",
    "_layout_",
    "_swappedbytes_",
    "_abstract_",
    "_objects",
    "_b_base_",
    "_b_needsfree_",
    "_as_parameter_",
    "_check_retval_",
    "from_param",
    "from_buffer",
    "from_buffer_copy",
    "from_address",
    "in_dll",
    # What the support code looks up.
    "_c_align_",
    "_c_words_",
    "_c_members_",
    "_c_inner_members_",
    # The modules that a stub's class body names.
    "_ct",
    "_rt",
    "_b",
    "_t",
    # Python's own.
    "__class__",
    "__dict__",
    "__doc__",
    "__init__",
    "__new__",
    "__setattr__",
    "__module__",
    "__name__",
)
_MOST_CTYPES_ALIGNMENT = 16
_MOST_WORDS_WRITTEN_OUT = 2  # A longer carrier has integer words only.
# A field that gives one of these also takes just that.
_PLAIN_ANNOTATIONS = ("int", "float", "_b.bool", "_b.bytes")

# The `__m` of `_ct.POINTER(__m)`. A class body would mangle such a name.
_MANGLED_NAME = re.compile(r"[ (]__")
# The `_ct` and `node` of `_ct._Pointer[node]`.
_UNQUALIFIED_NAME = re.compile(r"(?<![\w.])\w+")


def carried_records(context: Context) -> set[Ref]:
    """The records that some function passes by value, and that need a carrier for that."""
    used: set[CType] = set()
    for function in context.functions:
        used.update(ctype for ctype in function.used_types() if isinstance(ctype, Ref))
    carried = set()
    for ctype in used:
        record = context.model.record(ctype)
        if record and context.convention.of(record.ref).way == "carrier":
            carried.add(record.ref)
    return carried


class RecordPlanner:
    """Plans the records of one module."""

    def __init__(
        self, context: Context, text: CtypesText, field_names: dict[Ref, FieldNames], carried: set[Ref]
    ) -> None:
        """All modules share `field_names`, to which each adds its records."""
        self._context = context
        self._model = context.model
        self._convention = context.convention
        self._text = text
        self._field_names = field_names
        self._carried = carried

    def _names_in(self, record: Record) -> FieldNames:
        """Of each field that C code can name, and of the anonymous members themselves."""
        if record.ref not in self._field_names:
            wanted = {path: field.name for path, field in reachable_fields(self._model, record)}
            for index, name in member_names(record).items():
                wanted.setdefault((index,), name)
            names = python_members(list(wanted.values()), taken=_RESERVED_MEMBERS)
            self._field_names[record.ref] = dict(zip(wanted, names, strict=True))
        return self._field_names[record.ref]

    def char_fields(self, record: Record) -> CharFields:
        return CharFields(self._context, record, self._names_in(record))

    # The module

    def announcement(self, record: Record, name: str) -> Item:
        """The class without its fields, so that others can point to it."""
        return self._empty_class(record, name, self._is_ordinary(record))

    def definition(self, record: Record, name: str, is_announced: bool) -> list[Item]:
        if not record.complete:
            return [Class(name=name, base="_rt.Opaque", doc=record.doc)]
        return [*self._laid_out(record, name, is_announced), *self.char_fields(record).statements(name)]

    def _laid_out(self, record: Record, name: str, is_announced: bool) -> list[Item]:
        is_ordinary = self._is_ordinary(record)
        declared = self._empty_class(record, name, is_ordinary)
        if is_ordinary:
            fields = self._ctypes_fields(record)
            if not is_announced and not _MANGLED_NAME.search(fields):
                declared.body.append(Assignment(name="_fields_", value=fields))
                return [declared]
            completion = Assignment(name=f"{name}._fields_", value=fields)
        else:
            members = ", ".join(self._placed_members(record))
            completion = Assignment(name="", value=f"_rt.lay_out({name}, {record.size}, [{members}])")
        return [completion] if is_announced else [declared, completion]

    def _is_ordinary(self, record: Record) -> bool:
        """Whether a plain list of fields gives it C's layout, and gives C's values when they are read."""
        return (
            natural_alignment(self._model, record) == record.align
            and record.align <= _MOST_CTYPES_ALIGNMENT
            and all(field.name and self._is_ordinary_member(field.type) for field in record.fields)
        )

    def _is_ordinary_member(self, ctype: CType) -> bool:
        resolved = self._model.resolve(ctype)
        if isinstance(resolved, Array):
            return self._is_ordinary_member(resolved.element)
        return not is_int128(resolved) and not isinstance(resolved, Vector | Blob)

    def _empty_class(self, record: Record, name: str, is_ordinary: bool) -> Class:
        base = _ctypes_base(record)
        if not is_ordinary:
            base = f"_rt.exact({base}, {record.align})"
        declared = Class(name=name, base=base, doc=record.doc)
        if record.ref in self._carried:
            words = self._convention.of(record.ref).words
            value = text_literal(words) if len(words) <= _MOST_WORDS_WRITTEN_OUT else f'"i" * {len(words)}'
            declared.body.append(Assignment(name="_c_words_", value=value))
        if any(pointer_to_data(self._model, field.type) for field in record.fields):
            declared.body.append(Assignment(name="__setattr__", value="_rt.set_field"))
        return declared

    def _ctypes_fields(self, record: Record) -> str:
        names = self._names_in(record)
        pairs = []
        for index, field in enumerate(record.fields):
            pairs.append(_pair(names[(index,)], self._text.of(field.type)))
        return f"[{', '.join(pairs)}]"

    def _placed_members(self, record: Record) -> list[str]:
        """The record's own members, and then the fields that it reaches through anonymous ones."""
        names = self._names_in(record)
        pairs = []
        for index in member_names(record):
            pairs.append(_pair(names[(index,)], self._placement(record.fields[index])))
        for path, name in names.items():
            if len(path) > 1:
                pairs.append(_pair(name, self._through_anonymous_member(record, path)))
        return pairs

    def _placement(self, field: Field) -> str:
        scalar = self._model.scalar(field.type)
        if scalar and (field.bit_width is not None or is_int128(scalar)):
            width = field.bit_width or 8 * scalar.size
            return f'_rt.Bits({field.bit_offset}, {width}, "{_kind_of_bits(scalar)}")'
        offset = field.bit_offset // 8
        resolved = self._model.resolve(field.type)
        if isinstance(resolved, Array) and not resolved.length:
            return f"_rt.Trailing({offset}, {self._text.of(resolved.element)})"
        return f"_rt.At({offset}, {self._text.of(field.type)})"

    def _through_anonymous_member(self, record: Record, path: FieldPath) -> str:
        index, *rest = path
        member = self._model.record(record.fields[index].type)
        assert member
        member_name = self._names_in(record)[(index,)]
        name_in_member = self._names_in(member)[tuple(rest)]
        return f"_rt.Through({text_literal(member_name)}, {text_literal(name_in_member)})"

    # The stub

    def stub(self, record: Record, name: str, scope: Scope) -> list[Item]:
        base = _ctypes_base(record) if record.complete else "_rt.Opaque"
        declared = Class(name=name, base=base, doc=record.doc)
        names = self._names_in(record)
        members = set(names.values())
        aliases: list[Item] = []
        char_fields = self.char_fields(record)
        for path, field in reachable_fields(self._model, record):
            if of_bytes := char_fields.annotation(field):
                annotation = f"_rt.Member[{of_bytes}]"
            else:
                annotation = self._annotation(field)
            is_hidden_by_a_field = not members.isdisjoint(_UNQUALIFIED_NAME.findall(annotation))
            if is_hidden_by_a_field:
                alias = scope.claim(f"_{name}_{names[path]}")
                aliases.append(Assignment(name=alias, annotation="_t.TypeAlias", value=annotation))
                annotation = alias
            doc = doc_with_callback(field.doc, self._model, field.type)
            declared.body.append(Assignment(name=names[path], annotation=annotation, doc=doc))
        return [*aliases, declared]

    def _annotation(self, field: Field) -> str:
        if field.bit_width is not None and (scalar := self._model.scalar(field.type)):
            return "_b.bool" if scalar.kind == "bool" else "int"
        resolved = self._model.resolve(field.type)
        if isinstance(resolved, Array) and not resolved.length:
            return f"_ct._Pointer[{self._text.class_annotation(resolved.element)}]"
        value = self._text.value_annotation(field.type)
        if value in _PLAIN_ANNOTATIONS or self._model.record(resolved):
            return value
        return f"_rt.Member[{value}]"


def _ctypes_base(record: Record) -> str:
    return "_ct.Union" if record.union else "_ct.Structure"


def _pair(name: str, expression: str) -> str:
    return f"({text_literal(name)}, {expression})"


def _kind_of_bits(scalar: Scalar) -> str:
    if scalar.kind == "bool":
        return "bool"
    return "signed" if scalar.signed else "unsigned"
