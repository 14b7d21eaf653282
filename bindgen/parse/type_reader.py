"""Turns clang's types into the model's, and reads the records, enums and typedefs that they name."""

from collections import deque
from functools import cached_property
from typing import TypedDict

from bindgen.model.declarations import Declaration, Enum, Enumerator, Field, Record, Typedef
from bindgen.model.types import (
    C_CONVENTION,
    VA_LIST,
    VOID,
    Array,
    Blob,
    CType,
    Pointer,
    Ref,
    Signature,
)
from bindgen.parse import libclang as clang
from bindgen.parse.callbacks import with_param_names
from bindgen.parse.comments import documentation
from bindgen.parse.files import BUILT_IN, Files
from bindgen.parse.inputs import Sources
from bindgen.parse.leaf_types import (
    SCALARS,
    complex_vector_or_blob,
    is_realigned_atomic,
    length_of,
    qualifiers_of,
    realigned_atomic,
    scalar_of,
)
from bindgen.parse.libclang import CursorKind, TypeKind
from bindgen.parse.limits import MAX_TYPE_DEPTH
from bindgen.parse.nesting import BEYOND_THE_LIMIT
from bindgen.parse.sites import Site

_BUILT_IN_NAMES_OF_SCALARS = ("__int128_t", "__uint128_t")
# By machine. clang knows more conventions, whose attributes GCC ignores.
_CONVENTIONS = {
    ("x86_64", clang.WINDOWS_CONVENTION): "ms_abi",
    ("aarch64", clang.ARM_VECTOR_CONVENTION): "aarch64_vector_pcs",
}
_TypeKey = tuple[int, int]  # The kind and the address of one of clang's types.


class Common(TypedDict):
    """The attributes that every declaration has, besides its name."""

    header: str
    deprecated: bool
    doc: str


class TypeReader:
    def __init__(self, files: Files, cursors: list[clang.Cursor], sources: Sources) -> None:
        self.declarations: dict[Ref, Declaration] = {}
        self.cursors: dict[Ref, clang.Cursor] = {}  # Of each typedef, and of each record's definition.
        self.unavailable_enumerators: list[Ref] = []
        self.doubt: str | None = None  # The kind of a type that gcc is known to lay out otherwise.
        self.hidden_typedefs: set[str] = set()  # Macros have given their names to other types.
        self._files = files
        self._cursors = cursors
        self._with_docs = sources.doc_comments
        self._machine = sources.machine
        self._first_typedefs: dict[str, clang.Cursor] = {}  # C allows a typedef to be repeated.
        for cursor in cursors:
            if cursor.kind == CursorKind.TYPEDEF:
                self._first_typedefs.setdefault(clang.spelling(cursor), cursor)
        self._known_types: dict[_TypeKey, CType] = {}
        self._known_param_types: dict[_TypeKey, CType] = {}
        self._known_tags: dict[int, CType] = {}  # By the address of the first declaration.
        self._names_of_tags: set[Ref] = set()
        self._pending_records: deque[tuple[Ref, clang.Cursor, Site]] = deque()
        self._depth = 0

    def common(self, cursor: clang.Cursor) -> Common:
        return {
            "header": self._files.header_of(cursor),
            "deprecated": clang.availability(cursor) == clang.DEPRECATED,
            "doc": self._doc(cursor),
        }

    def _doc(self, cursor: clang.Cursor) -> str:
        return documentation(cursor, self._files) if self._with_docs else ""

    # Types

    def read(self, ctype: clang.Type, site: Site) -> CType:
        key = (ctype.kind, ctype.address)
        if key not in self._known_types:
            if self._depth == MAX_TYPE_DEPTH:
                stand_in = Typedef(name=BEYOND_THE_LIMIT.name, type=VOID, header=BUILT_IN)
                self.declarations[BEYOND_THE_LIMIT] = stand_in
                return BEYOND_THE_LIMIT
            self._depth += 1
            self._known_types[key] = self._convert(ctype, site)
            self._depth -= 1
        return self._known_types[key]

    def _convert(self, ctype: clang.Type, site: Site) -> CType:
        if ctype.kind in SCALARS:
            return SCALARS[ctype.kind]
        match ctype.kind:
            case TypeKind.ELABORATED:
                return self.read(clang.named_type(ctype), site)
            case TypeKind.TYPEDEF:
                return self.typedef(clang.declaration(ctype))
            case TypeKind.RECORD | TypeKind.ENUM:
                return self.tag(clang.declaration(ctype), site)
            case TypeKind.POINTER:
                target = clang.pointee(ctype)
                return Pointer(self.read(target, site.target()), qualifiers_of(target))
            case TypeKind.ARRAY | TypeKind.OPEN_ARRAY | TypeKind.VARIABLE_ARRAY:
                element = self.read(clang.element_type(ctype), site.element())
                if is_realigned_atomic(clang.element_type(ctype)):
                    self.doubt = "an array of _Atomic records"
                return Array(element, length_of(ctype))
            case TypeKind.FUNCTION | TypeKind.FUNCTION_WITHOUT_PROTOTYPE:
                return self.signature(ctype, site.name)
            case TypeKind.ATOMIC:
                return self._atomic(ctype, site)
            case TypeKind.UNEXPOSED | TypeKind.DEDUCED if clang.canonical(ctype).kind != ctype.kind:
                return self.read(clang.canonical(ctype), site)
        return complex_vector_or_blob(ctype)

    def _atomic(self, ctype: clang.Type, site: Site) -> CType:
        """It is bound as the plain type, where it is stored as that is."""
        plain = clang.value_type(ctype)
        if clang.size_of(ctype) != clang.size_of(plain) or _own_alignment(plain):
            self.doubt = "an _Atomic type of an odd size or alignment"
        return realigned_atomic(ctype) or self.read(plain, site)

    def typedef_named(self, name: str) -> CType | None:
        cursor = self._first_typedefs.get(name)
        return self.typedef(cursor) if cursor else None

    def tag_named(self, lasting_name: str) -> CType | None:
        cursor = self._tags_by_lasting_name.get(lasting_name)
        if cursor is None:
            return None
        if cursor.kind != CursorKind.ENUM and clang.is_anonymous(cursor):
            return self._known_tags.get(cursor.address)  # Only its place could give it a name.
        return self.tag(cursor, Site(name=""))

    @cached_property
    def _tags_by_lasting_name(self) -> dict[str, clang.Cursor]:
        tags = {}
        pending = list(self._cursors)
        while pending:
            cursor = pending.pop()
            if cursor.kind in (CursorKind.STRUCT, CursorKind.UNION, CursorKind.ENUM):
                tags[clang.lasting_name(cursor)] = cursor
                if cursor.kind != CursorKind.ENUM:
                    pending += clang.children(cursor)
        return tags

    # Functions

    def signature(self, ctype: clang.Type, name: str) -> Signature:
        params = []
        for index in range(clang.param_count(ctype)):
            param = clang.param_type(ctype, index)
            key = (param.kind, param.address)
            if key not in self._known_param_types:
                written = self.read(param, Site(f"{name}.arg{index + 1}"))
                self._known_param_types[key] = self.as_passed(written, param)
            params.append(self._known_param_types[key])
        result = self.read(clang.result_type(ctype), Site(f"{name}.result"))
        return self.signature_with(ctype, result, params)

    def signature_with(self, ctype: clang.Type, result: CType, params: list[CType]) -> Signature:
        # To clang, a function without a prototype is variadic too.
        variadic = bool(clang.is_variadic(ctype)) and clang.canonical(ctype).kind == TypeKind.FUNCTION
        return Signature(
            result=result,
            params=tuple(params),
            variadic=variadic,
            convention=_CONVENTIONS.get((self._machine, clang.calling_convention(ctype)), C_CONVENTION),
        )

    def as_passed(self, written: CType, param: clang.Type) -> CType:
        """Arrays and functions are passed as pointers, also behind a typedef."""
        resolved = written
        while isinstance(resolved, Ref):
            declaration = self.declarations.get(resolved)
            if not isinstance(declaration, Typedef):
                break
            resolved = declaration.type
        if isinstance(resolved, Array):
            return Pointer(resolved.element, qualifiers_of(param))
        if isinstance(resolved, Signature):
            return Pointer(written)
        return written

    # Typedefs, and tags: the names of structs, unions and enums

    def typedef(self, cursor: clang.Cursor) -> CType:
        name = clang.spelling(cursor)
        ref = Ref("typedef", name)
        if name in self.hidden_typedefs:
            return self.read(clang.underlying_type(cursor), Site(name))
        if ref in self.declarations:
            return ref
        ctype = clang.cursor_type(cursor)
        if name == VA_LIST:
            return Blob(VA_LIST, size=clang.size_of(ctype), align=clang.align_of(ctype))
        first = self._first_typedefs.get(name, cursor)
        underlying = self.read(clang.underlying_type(first), Site.of_type(name, name=f"{name}.target"))
        if name in _BUILT_IN_NAMES_OF_SCALARS:
            return underlying
        self.cursors[ref] = first
        self.declarations[ref] = Typedef(
            name=name,
            type=with_param_names(underlying, first),
            align=_own_alignment(ctype),
            **self.common(first),
        )
        return ref

    def tag(self, cursor: clang.Cursor, site: Site) -> CType:
        first = clang.canonical_cursor(cursor)
        if first.address in self._known_tags:
            return self._known_tags[first.address]
        definition = clang.definition(cursor)
        cursor = first if clang.is_null(definition) else definition
        if not clang.is_anonymous(cursor):
            site = self._own_site(cursor)
        tagged: CType
        # An enum that is never defined has no size, and so is bound as such a record is.
        if cursor.kind == CursorKind.ENUM and clang.size_of(clang.cursor_type(cursor)) > 0:
            tagged = self._enum(cursor, site.name)
        else:
            tagged = self._unique_ref("record", site.name)
            self._pending_records.append((tagged, cursor, site))
            if not clang.is_null(definition):
                self.cursors[tagged] = definition
        self._known_tags[first.address] = tagged
        return tagged

    def _own_site(self, tag: clang.Cursor) -> Site:
        """In `typedef struct {...} point`, clang gives the struct the typedef's name."""
        ctype = clang.cursor_type(tag)
        name = clang.type_spelling(ctype)
        typedef = self._first_typedefs.get(name)
        if typedef and clang.align_of(clang.cursor_type(typedef)) != clang.align_of(ctype):
            return Site(f"{name}.base")  # The typedef's name stands for another alignment.
        return Site.of_type(name, name=name)

    def _unique_ref(self, kind: str, name: str) -> Ref:
        """A tag first seen inside a prototype is another type than a later one of its name."""
        ref = Ref(kind, name)
        count = 1
        while ref in self._names_of_tags:
            count += 1
            ref = Ref(kind, f"{name}.{count}")
        self._names_of_tags.add(ref)
        return ref

    def _enum(self, cursor: clang.Cursor, name: str) -> CType:
        """An anonymous one is named after its first member, and is used as its base type."""
        base = scalar_of(clang.cursor_type(cursor)) or SCALARS[TypeKind.UNSIGNED_INT]
        members = [child for child in clang.children(cursor) if child.kind == CursorKind.ENUMERATOR]
        if base.signed and _is_unsigned_in_gcc(cursor, members):
            base = next(one for one in SCALARS.values() if (one.kind, one.size) == ("unsigned", base.size))
        is_anonymous = bool(clang.is_anonymous(cursor))
        if members and clang.align_of(clang.cursor_type(cursor)) != base.size:
            self.doubt = "an aligned enum"
        if is_anonymous and members:
            name = "enum {" + clang.spelling(members[0]) + "}"
        ref = self._unique_ref("enum", name)
        enum = Enum(name=ref.name, base=base, anonymous=is_anonymous, **self.common(cursor))
        self.declarations[ref] = enum
        value_of = clang.signed_value if base.signed else clang.unsigned_value
        for member in members:
            availability = clang.availability(member)
            enumerator = Enumerator(
                name=clang.spelling(member),
                value=value_of(member),
                enum=ref,
                header=enum.header,
                deprecated=availability == clang.DEPRECATED,
                doc=self._doc(member),
            )
            self.declarations[enumerator.ref] = enumerator
            if availability == clang.UNAVAILABLE:
                self.unavailable_enumerators.append(enumerator.ref)
        return base if is_anonymous else ref

    # Records

    def read_pending_records(self) -> None:
        """Records wait in a queue, so that a long chain of pointers needs no deep recursion."""
        while self._pending_records:
            ref, cursor, site = self._pending_records.popleft()
            self.declarations[ref] = self._record(ref.name, cursor, site)

    def _record(self, name: str, cursor: clang.Cursor, site: Site) -> Record:
        ctype = clang.cursor_type(cursor)
        is_union = cursor.kind == CursorKind.UNION
        spelling = _spelling_of_record(name, site)
        common = self.common(cursor)
        size = clang.size_of(ctype)
        if size < 0:
            return Record(name=name, union=is_union, complete=False, spelling=spelling, **common)
        fields = self._fields(ctype, Site(name, site.lvalue))
        # An enum that is declared inside is visible outside, even if no field has its type.
        for child in clang.children(cursor):
            if child.kind == CursorKind.ENUM:
                self.tag(child, site)
        return Record(
            name=name,
            union=is_union,
            complete=True,
            size=size,
            align=clang.align_of(ctype),
            fields=fields,
            spelling=spelling,
            **common,
        )

    def _fields(self, record: clang.Type, site: Site) -> tuple[Field, ...]:
        fields = []
        anonymous_members = 0
        for cursor in clang.fields(record):
            name = clang.spelling(cursor)
            width = clang.bit_width(cursor)
            is_bit_field = width >= 0
            if (
                is_bit_field
                and clang.has_attributes(cursor)
                and "align" in clang.pretty_printed(cursor, None)
            ):
                self.doubt = "an aligned bit-field"
            if name.replace("$", "_").isidentifier():
                field_site = site.field(name)
            else:
                name = ""  # For an anonymous member, clang has given a description.
                if not is_bit_field:
                    anonymous_members += 1
                field_site = site.anonymous_member(anonymous_members)
            field = Field(
                name=name,
                type=with_param_names(self.read(clang.cursor_type(cursor), field_site), cursor),
                bit_offset=clang.field_offset(cursor),
                bit_width=width if is_bit_field else None,
                doc=self._doc(cursor),
            )
            fields.append(field)
        return tuple(fields)


def _is_unsigned_in_gcc(enum: clang.Cursor, members: list[clang.Cursor]) -> bool:
    """Where the attribute `mode` sets the size, clang always takes a signed type."""
    if any(clang.signed_value(member) < 0 for member in members):
        return False
    head, _, _ = clang.pretty_printed(enum, None).partition("{")
    return "mode(" in head


def _own_alignment(typedef: clang.Type) -> int | None:
    """None unless it differs from the underlying type's."""
    align: int = clang.align_of(typedef)
    if align <= 0 or align == clang.align_of(clang.canonical(typedef)):
        return None
    return align


def _spelling_of_record(name: str, site: Site) -> str | None:
    """How C code can name it, if it can."""
    is_named_by_site = "." in name
    if not is_named_by_site:
        return name
    if site.lvalue and not site.is_anonymous_member:
        return f"__typeof__({site.lvalue})"
    return None
