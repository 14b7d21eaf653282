"""Turns clang's types into the model's, and reads the records, enums and typedefs that they name."""

from collections import deque
from dataclasses import replace
from typing import Any, NamedTuple

from bindgen.model.declarations import Declaration, Enum, Enumerator, Field, Record, Typedef
from bindgen.model.types import (
    VA_LIST,
    VOID,
    Array,
    Blob,
    Complex,
    CType,
    Pointer,
    Ref,
    Scalar,
    Signature,
    Vector,
    references,
)
from bindgen.parse import libclang as clang
from bindgen.parse.comments import documentation
from bindgen.parse.files import Files
from bindgen.parse.limits import MAX_TYPE_DEPTH
from bindgen.support.errors import InputError

_SCALARS = {
    2: VOID,
    3: Scalar("_Bool", "bool", 1),
    4: Scalar("char", "char", 1),
    5: Scalar("unsigned char", "unsigned", 1),
    8: Scalar("unsigned short", "unsigned", 2),
    9: Scalar("unsigned int", "unsigned", 4),
    10: Scalar("unsigned long", "unsigned", 8),
    11: Scalar("unsigned long long", "unsigned", 8),
    12: Scalar("unsigned __int128", "unsigned", 16),
    13: Scalar("char", "char", 1, True),
    14: Scalar("signed char", "signed", 1, True),
    16: Scalar("short", "signed", 2, True),
    17: Scalar("int", "signed", 4, True),
    18: Scalar("long", "signed", 8, True),
    19: Scalar("long long", "signed", 8, True),
    20: Scalar("__int128", "signed", 16, True),
    21: Scalar("float", "float", 4, True),
    22: Scalar("double", "float", 8, True),
    23: Scalar("long double", "float", 16, True),
}
_UNEXPOSED, _COMPLEX, POINTER, _RECORD, _ENUM, _TYPEDEF, _NO_PROTOTYPE, _PROTOTYPE = (
    1, 100, 101, 105, 106, 107, 110, 111,
)  # fmt: skip
ARRAY, _VECTOR, _OPEN_ARRAY, _VARIABLE_ARRAY, _ELABORATED = 112, 113, 114, 115, 119
_ARRAYS = (ARRAY, _OPEN_ARRAY, _VARIABLE_ARRAY)
_DEPRECATED = 1


class Site(NamedTuple):
    """Where a type is used: that names a record which has no name of its own."""

    name: str
    lvalue: str | None = None

    def through(self, form: str) -> "Site":
        return Site(self.name, self.lvalue and form.format(self.lvalue))


def scalar_of(ctype: clang.Type) -> Scalar | None:
    ctype = clang.canonical(ctype)
    if ctype.kind == _ENUM:
        ctype = clang.canonical(clang.enum_base(clang.declaration(ctype)))
    return _SCALARS.get(ctype.kind)


def qualifiers_of(ctype: clang.Type) -> str:
    ctype = clang.canonical(ctype)
    tests = (("const", clang.is_const), ("volatile", clang.is_volatile), ("restrict", clang.is_restrict))
    return " ".join(word for word, test in tests if test(ctype))


class TypeReader:
    def __init__(self, files: Files, with_docs: bool, typedefs: dict[str, clang.Cursor]) -> None:
        self.declarations: dict[Ref, Declaration] = {}
        self._files = files
        self._with_docs = with_docs
        self._typedefs = typedefs
        self._types: dict[tuple[int, int], CType] = {}
        self._params: dict[tuple[int, int], CType] = {}
        self._tags: dict[int, CType] = {}
        self._names: set[Ref] = set()
        self._unread: deque[tuple[Ref, clang.Cursor, Site]] = deque()
        self._depth = 0

    def common(self, cursor: clang.Cursor) -> dict[str, Any]:
        """The attributes that every declaration has."""
        return {
            "header": self._files.header_of(cursor),
            "deprecated": clang.availability(cursor) == _DEPRECATED,
            "doc": self._doc(cursor),
        }

    def _doc(self, cursor: clang.Cursor) -> str:
        return documentation(cursor, self._files) if self._with_docs else ""

    def read(self, ctype: clang.Type, site: Site) -> CType:
        key = (ctype.kind, ctype.data0)
        if (known := self._types.get(key)) is None:
            self._depth += 1
            if self._depth > MAX_TYPE_DEPTH:
                raise too_deep(site.name)
            known = self._types[key] = self._convert(ctype, site)
            self._depth -= 1
        return known

    def read_again(self, ctype: clang.Type) -> CType | None:
        """A pointer's type from a later parse, whose addresses mean nothing to the tables here."""
        if ctype.kind == _ELABORATED:
            return self.read_again(clang.named_type(ctype))
        if ctype.kind == POINTER:
            target = clang.pointee(ctype)
            return Pointer(self.read_again(target) or VOID, qualifiers_of(target))
        if ctype.kind == _TYPEDEF and (
            cursor := self._typedefs.get(clang.spelling(clang.declaration(ctype)))
        ):
            return self.typedef(cursor)
        if ctype.kind == _RECORD:
            ref = Ref("record", clang.type_spelling(clang.cursor_type(clang.declaration(ctype))))
            return ref if ref in self._names else None
        return _SCALARS.get(ctype.kind)

    def _convert(self, ctype: clang.Type, site: Site) -> CType:
        kind = ctype.kind
        if kind in _SCALARS:
            return _SCALARS[kind]
        if kind == _ELABORATED:
            return self.read(clang.named_type(ctype), site)
        if kind == POINTER:
            target = clang.pointee(ctype)
            return Pointer(self.read(target, site.through("(*{})")), qualifiers_of(target))
        if kind in _ARRAYS:
            length = clang.element_count(ctype) if kind == ARRAY else None
            return Array(self.read(clang.element_type(ctype), site.through("{}[0]")), length)
        if kind in (_PROTOTYPE, _NO_PROTOTYPE):
            return self.signature(ctype, site.name)
        if kind == _TYPEDEF:
            return self.typedef(clang.declaration(ctype))
        if kind in (_RECORD, _ENUM):
            return self.tag(clang.declaration(ctype), site)
        if kind == _UNEXPOSED and clang.canonical(ctype).kind != _UNEXPOSED:
            return self.read(clang.canonical(ctype), site)
        size, align = max(clang.size_of(ctype), 0), max(clang.align_of(ctype), 1)
        if kind in (_COMPLEX, _VECTOR) and (part := scalar_of(clang.element_type(ctype))):
            if kind == _VECTOR:
                return Vector(part, size // part.size, align)
            if part.kind == "float":
                return Complex(part)
        return Blob(clang.type_spelling(ctype).removeprefix("const "), size, align)

    def signature(self, ctype: clang.Type, name: str) -> Signature:
        prototyped = clang.canonical(ctype).kind == _PROTOTYPE
        params = tuple(
            self._parameter(clang.param_type(ctype, index), f"{name}.arg{index + 1}")
            for index in range(clang.param_count(ctype))
        )
        result = self.read(clang.result_type(ctype), Site(f"{name}.result"))
        variadic = prototyped and bool(clang.is_variadic(ctype))
        return Signature(result, params, variadic, clang.calling_convention(ctype) == 1)

    def _parameter(self, ctype: clang.Type, name: str) -> CType:
        """Arrays and functions are passed as pointers, also behind a typedef."""
        key = (ctype.kind, ctype.data0)
        if key not in self._params:
            written = behind = self.read(ctype, Site(name))
            while isinstance(behind, Ref) and isinstance(found := self.declarations.get(behind), Typedef):
                behind = found.type
            if isinstance(behind, Array):
                written = Pointer(behind.element, qualifiers_of(ctype))
            elif isinstance(behind, Signature):
                written = Pointer(written)
            self._params[key] = written
        return self._params[key]

    def typedef(self, cursor: clang.Cursor) -> CType:
        name = clang.spelling(cursor)
        ref = Ref("typedef", name)
        if ref in self.declarations:
            return ref
        own = clang.cursor_type(cursor)
        if name == VA_LIST:
            return Blob(VA_LIST, clang.size_of(own), clang.align_of(own))
        cursor = self._typedefs.get(name, cursor)
        underlying = self.read(clang.underlying_type(cursor), Site(f"{name}.target", f"(*({name} *)0)"))
        if name in ("__int128_t", "__uint128_t"):
            return underlying
        align = clang.align_of(own)
        changed = align > 0 and align != clang.align_of(clang.canonical(own))
        self.declarations[ref] = Typedef(
            name=name, type=underlying, align=align if changed else None, **self.common(cursor)
        )
        return ref

    def tag(self, cursor: clang.Cursor, site: Site) -> CType:
        first = clang.canonical_cursor(cursor)
        if known := self._tags.get(first.data0):
            return known
        defined = clang.definition(cursor)
        cursor = first if clang.is_null(defined) else defined
        own = clang.cursor_type(cursor)
        if not clang.is_anonymous(cursor):
            name = clang.type_spelling(own)
            site = Site(name, f"(*({name} *)0)")
            naming = self._typedefs.get(name)
            if naming and clang.align_of(clang.cursor_type(naming)) != clang.align_of(own):
                site = Site(f"{name}.base")  # The typedef's name stands for another alignment.
        found: CType
        if cursor.kind == clang.ENUM:
            found = self._enum(cursor, site.name)
        else:
            found = self._unique("record", site.name)
            self._unread.append((found, cursor, site))
        self._tags[first.data0] = found
        return found

    def _unique(self, kind: str, name: str) -> Ref:
        """A tag first seen inside a prototype is another type than a later one of its name."""
        ref, count = Ref(kind, name), 1
        while ref in self._names:
            count += 1
            ref = Ref(kind, f"{name}.{count}")
        self._names.add(ref)
        return ref

    def _enum(self, cursor: clang.Cursor, name: str) -> CType:
        base = scalar_of(clang.cursor_type(cursor)) or _SCALARS[9]
        members = [child for child in clang.children(cursor) if child.kind == clang.ENUMERATOR]
        anonymous = bool(clang.is_anonymous(cursor))
        ref = self._unique("enum", f"enum {{{clang.spelling(members[0])}}}" if anonymous else name)
        common = self.common(cursor)
        self.declarations[ref] = Enum(name=ref.name, base=base, anonymous=anonymous, **common)
        value_of = clang.signed_value if base.signed else clang.unsigned_value
        for member in members:
            enumerator = Enumerator(
                name=clang.spelling(member),
                value=value_of(member),
                enum=ref,
                header=common["header"],
                deprecated=clang.availability(member) == _DEPRECATED,
                doc=self._doc(member),
            )
            self.declarations[enumerator.ref] = enumerator
        return base if anonymous else ref

    def read_pending_records(self) -> None:
        """Records wait in a queue, so that a long chain of pointers needs no deep recursion."""
        while self._unread:
            ref, cursor, site = self._unread.popleft()
            own = clang.cursor_type(cursor)
            spelling: str | None = ref.name
            if "." in ref.name:
                is_member = site.name.rpartition(".")[2].startswith("#")
                spelling = f"__typeof__({site.lvalue})" if site.lvalue and not is_member else None
            record = Record(
                name=ref.name, union=cursor.kind == clang.UNION, complete=False, spelling=spelling,
                **self.common(cursor),
            )  # fmt: skip
            if (size := clang.size_of(own)) >= 0:
                fields = self._fields(own, Site(ref.name, site.lvalue))
                record = replace(record, complete=True, size=size, align=clang.align_of(own), fields=fields)
                for child in clang.children(cursor):
                    if child.kind == clang.ENUM:
                        self.tag(child, site)
            self.declarations[ref] = record

    def _fields(self, record: clang.Type, site: Site) -> tuple[Field, ...]:
        fields, anonymous = [], 0
        for cursor in clang.fields(record):
            name, width = clang.spelling(cursor), clang.bit_width(cursor)
            if name.replace("$", "_").isidentifier():
                place = Site(f"{site.name}.{name}", site.lvalue and f"{site.lvalue}.{name}")
            else:
                anonymous += width < 0
                name, place = "", Site(f"{site.name}.#{anonymous}", site.lvalue)
            ctype = self.read(clang.cursor_type(cursor), place)
            offset = clang.field_offset(cursor)
            fields.append(Field(name, ctype, offset, width if width >= 0 else None, self._doc(cursor)))
        return tuple(fields)


def too_deep(name: str) -> InputError:
    return InputError(
        f"the type of {name[:80]} is nested more than {MAX_TYPE_DEPTH} levels deep, which is the limit. "
        "Flatten it, or leave its header out."
    )


def check_depth(declarations: dict[Ref, Declaration]) -> None:
    """Later layers recurse through typedefs and contained records, so both are bounded here."""
    depths: dict[tuple[Ref, bool], int] = {}

    def depth(ref: Ref, stored: bool, above: int) -> int:
        if (ref, stored) not in depths:
            if above > MAX_TYPE_DEPTH:
                raise too_deep(ref.name)
            inner = [
                depth(used, by_value, above + 1)
                for ctype in declarations[ref].used_types()
                for used, by_value in references(ctype, stored)
                if by_value or used.kind == "typedef"
            ]
            depths[ref, stored] = 1 + max(inner, default=0)
            if depths[ref, stored] > MAX_TYPE_DEPTH:
                raise too_deep(ref.name)
        return depths[ref, stored]

    for ref in declarations:
        if ref.kind in ("record", "typedef"):
            depth(ref, True, 0)
