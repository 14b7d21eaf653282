"""The calls of libclang's C interface that the parser uses.

The wheel's Python wrapper lacks several of them, assumes UTF-8 and costs most of a parse's time.
Each number and layout here is from clang-c/Index.h, where the functions are documented.
"""

import contextlib
import ctypes
import importlib.util
import os
from collections.abc import Callable, Iterator, Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_longlong, c_uint, c_ulong, c_ulonglong, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

from bindgen.parse.clang_kinds import CursorKind as CursorKind
from bindgen.parse.clang_kinds import TypeKind as TypeKind
from bindgen.parse.gcc.installed import INCLUDE_VARIABLES
from bindgen.support.errors import InputError

# Results of `availability`, `linkage`, `visibility` and `calling_convention`.
DEPRECATED = 1
UNAVAILABLE = 2
INTERNAL_LINKAGE = 2
HIDDEN = 1
WINDOWS_CONVENTION = 10
ARM_VECTOR_CONVENTION = 16
# Options of `translation_unit`.
KEEP_MACROS = 0x01
SKIP_BODIES = 0x40

_SEVERITY_ERROR = 3
_SEVERITY_FATAL = 4
_EVALUATED_INTEGER = 1
_EVALUATED_FLOAT = 2
_CONTINUE_VISITING = 1


class Cursor(ctypes.Structure):
    _fields_ = (
        ("kind", c_int),
        ("_extra", c_int),
        ("address", c_void_p),  # Of the node. It identifies a declaration within one parse.
        ("_private", c_void_p),
        ("_unit", c_void_p),
    )
    kind: int
    address: int


class Type(ctypes.Structure):
    _fields_ = (
        ("kind", c_int),
        ("address", c_void_p),  # With the kind, it identifies a type within one parse.
        ("_unit", c_void_p),
    )
    kind: int
    address: int


class _String(ctypes.Structure):
    _fields_ = (("data", c_void_p), ("needs_disposal", c_uint))


class _Location(ctypes.Structure):
    _fields_ = (("data0", c_void_p), ("data1", c_void_p), ("offset", c_uint))


class _Range(ctypes.Structure):
    _fields_ = (("data0", c_void_p), ("data1", c_void_p), ("begin", c_uint), ("end", c_uint))


class _UnsavedFile(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("contents", c_char_p), ("length", c_ulong))


File = int  # libclang's handle for a file of one parse.
_ChildVisitor = ctypes.CFUNCTYPE(c_int, Cursor, Cursor, ctypes.py_object)
_FieldVisitor = ctypes.CFUNCTYPE(c_int, Cursor, ctypes.py_object)


def _load() -> ctypes.CDLL:
    package = importlib.util.find_spec("clang")
    if package and package.submodule_search_locations:
        for folder in package.submodule_search_locations:
            for path in Path(folder, "native").glob("libclang.*"):
                return ctypes.CDLL(str(path))
    raise InputError("libclang is missing from this Python environment. Install it: pip install libclang")


_library = _load()


def _call(name: str, result: Any, *params: Any) -> Callable[..., Any]:
    function = _library[f"clang_{name}"]
    function.restype = result
    function.argtypes = params
    return function


_c_string = _call("getCString", c_char_p, _String)
_dispose_string = _call("disposeString", None, _String)


def _text_call(name: str, *params: Any) -> Callable[..., str]:
    """For a function that returns a string."""
    function = _call(name, _String, *params)

    def call(*arguments: Any) -> str:
        string = function(*arguments)
        data: bytes = _c_string(string) or b""
        if string.needs_disposal:
            _dispose_string(string)
        return data.decode("utf-8", "surrogateescape")

    return call


spelling = _text_call("getCursorSpelling", Cursor)
type_spelling = _text_call("getTypeSpelling", Type)
lasting_name = _text_call("getCursorUSR", Cursor)  # It is the same in every parse.
raw_comment = _text_call("Cursor_getRawCommentText", Cursor)
pretty_printed = _text_call("getCursorPrettyPrinted", Cursor, c_void_p)
file_name = _text_call("getFileName", c_void_p)
cursor_type = _call("getCursorType", Type, Cursor)
canonical_cursor = _call("getCanonicalCursor", Cursor, Cursor)
definition = _call("getCursorDefinition", Cursor, Cursor)
referenced = _call("getCursorReferenced", Cursor, Cursor)
binary_operator = _call("getCursorBinaryOperatorKind", c_int, Cursor)
unary_operator = _call("getCursorUnaryOperatorKind", c_int, Cursor)
is_invalid = _call("isInvalidDeclaration", c_uint, Cursor)
has_attributes = _call("Cursor_hasAttrs", c_uint, Cursor)
is_null = _call("Cursor_isNull", c_int, Cursor)
is_anonymous = _call("Cursor_isAnonymous", c_uint, Cursor)
is_inlined = _call("Cursor_isFunctionInlined", c_uint, Cursor)
availability = _call("getCursorAvailability", c_int, Cursor)
linkage = _call("getCursorLinkage", c_int, Cursor)
visibility = _call("getCursorVisibility", c_int, Cursor)
thread_local_kind = _call("getCursorTLSKind", c_int, Cursor)
argument = _call("Cursor_getArgument", Cursor, Cursor, c_uint)
initializer = _call("Cursor_getVarDeclInitializer", Cursor, Cursor)
field_offset = _call("Cursor_getOffsetOfField", c_longlong, Cursor)
bit_width = _call("getFieldDeclBitWidth", c_int, Cursor)
enum_base = _call("getEnumDeclIntegerType", Type, Cursor)
signed_value = _call("getEnumConstantDeclValue", c_longlong, Cursor)
unsigned_value = _call("getEnumConstantDeclUnsignedValue", c_ulonglong, Cursor)
underlying_type = _call("getTypedefDeclUnderlyingType", Type, Cursor)
included_file = _call("getIncludedFile", c_void_p, Cursor)
canonical = _call("getCanonicalType", Type, Type)
declaration = _call("getTypeDeclaration", Cursor, Type)
named_type = _call("Type_getNamedType", Type, Type)
value_type = _call("Type_getValueType", Type, Type)  # Of an atomic type.
pointee = _call("getPointeeType", Type, Type)
element_type = _call("getElementType", Type, Type)
element_count = _call("getNumElements", c_longlong, Type)
result_type = _call("getResultType", Type, Type)
param_count = _call("getNumArgTypes", c_int, Type)
param_type = _call("getArgType", Type, Type, c_uint)
is_variadic = _call("isFunctionTypeVariadic", c_uint, Type)
calling_convention = _call("getFunctionTypeCallingConv", c_int, Type)
is_const = _call("isConstQualifiedType", c_uint, Type)
is_volatile = _call("isVolatileQualifiedType", c_uint, Type)
is_restrict = _call("isRestrictQualifiedType", c_uint, Type)
size_of = _call("Type_getSizeOf", c_longlong, Type)
align_of = _call("Type_getAlignOf", c_longlong, Type)

_mangling = _text_call("Cursor_getMangling", Cursor)
_cursor_location = _call("getCursorLocation", _Location, Cursor)
_extent = _call("getCursorExtent", _Range, Cursor)
_range_start = _call("getRangeStart", _Location, _Range)
_range_end = _call("getRangeEnd", _Location, _Range)
_expansion = _call("getExpansionLocation", None, _Location, c_void_p, c_void_p, c_void_p, c_void_p)
_visit_children = _call("visitChildren", c_uint, Cursor, _ChildVisitor, ctypes.py_object)
_visit_fields = _call("Type_visitFields", c_uint, Type, _FieldVisitor, ctypes.py_object)
_evaluate = _call("Cursor_Evaluate", c_void_p, Cursor)
_result_kind = _call("EvalResult_getKind", c_int, c_void_p)
_result_is_unsigned = _call("EvalResult_isUnsignedInt", c_uint, c_void_p)
_result_unsigned = _call("EvalResult_getAsUnsigned", c_ulonglong, c_void_p)
_result_signed = _call("EvalResult_getAsLongLong", c_longlong, c_void_p)
_result_double = _call("EvalResult_getAsDouble", ctypes.c_double, c_void_p)
_dispose_result = _call("EvalResult_dispose", None, c_void_p)
_diagnostic_count = _call("getNumDiagnostics", c_uint, c_void_p)
_diagnostic = _call("getDiagnostic", c_void_p, c_void_p, c_uint)
_severity = _call("getDiagnosticSeverity", c_int, c_void_p)
_diagnostic_location = _call("getDiagnosticLocation", _Location, c_void_p)
_diagnostic_text = _text_call("getDiagnosticSpelling", c_void_p)
_create_index = _call("createIndex", c_void_p, c_int, c_int)
_dispose_index = _call("disposeIndex", None, c_void_p)
_parse_unit = _call(
    "parseTranslationUnit",
    c_void_p,
    c_void_p,  # The index.
    c_char_p,  # The main file's name.
    c_void_p,  # The arguments, and their count.
    c_int,
    POINTER(_UnsavedFile),  # Files that are not on disk, and their count.
    c_uint,
    c_uint,  # The options.
)
_unit_cursor = _call("getTranslationUnitCursor", Cursor, c_void_p)
_dispose_unit = _call("disposeTranslationUnit", None, c_void_p)


def link_name(cursor: Cursor) -> str:
    # LLVM marks a name that `asm` has given, so that nothing mangles it further.
    return _mangling(cursor).removeprefix("\x01")


class Place(NamedTuple):
    """For what a macro has made, the place where the macro is used."""

    file: File | None
    line: int
    offset: int


def _place(location: _Location) -> Place:
    file = c_void_p()
    line = c_uint()
    offset = c_uint()
    _expansion(location, byref(file), byref(line), None, byref(offset))
    return Place(file.value, line.value, offset.value)


def file_of(cursor: Cursor) -> File | None:
    file = c_void_p()
    _expansion(_cursor_location(cursor), byref(file), None, None, None)
    return file.value


def start_of(cursor: Cursor) -> Place:
    return _place(_range_start(_extent(cursor)))


def end_of(cursor: Cursor) -> Place:
    return _place(_range_end(_extent(cursor)))


def _collect_child(cursor: Cursor, _parent: Cursor, found: list[Cursor]) -> int:
    if cursor.kind != CursorKind.MACRO_USE:
        found.append(cursor)
    return _CONTINUE_VISITING


def _collect_field(cursor: Cursor, found: list[Cursor]) -> int:
    found.append(cursor)
    return _CONTINUE_VISITING


_child_visitor = _ChildVisitor(_collect_child)
_field_visitor = _FieldVisitor(_collect_field)


def children(cursor: Cursor) -> list[Cursor]:
    found: list[Cursor] = []
    _visit_children(cursor, _child_visitor, found)
    return found


def fields(record: Type) -> list[Cursor]:
    found: list[Cursor] = []
    _visit_fields(record, _field_visitor, found)
    return found


def evaluate(cursor: Cursor) -> int | float | None:
    """The value of a variable's initializer, if that is a constant number."""
    result = _evaluate(cursor)
    if not result:
        return None
    kind = _result_kind(result)
    value: int | float | None = None
    if kind == _EVALUATED_INTEGER:
        value = _result_unsigned(result) if _result_is_unsigned(result) else _result_signed(result)
    elif kind == _EVALUATED_FLOAT:
        value = _result_double(result)
    _dispose_result(result)
    return value


class Error(NamedTuple):
    file: str
    place: Place
    message: str
    is_fatal: bool  # clang reports nothing after it.

    @property
    def line(self) -> int:
        return self.place.line


class TranslationUnit(NamedTuple):
    cursors: list[Cursor]  # Those at the top level.
    errors: list[Error]


MAIN_FILE = "/bindgen-input.c"


@contextlib.contextmanager
def translation_unit(source: str, arguments: Sequence[str], options: int) -> Iterator[TranslationUnit]:
    """Parses source text as MAIN_FILE. The cursors are valid inside the `with` block alone."""
    index = _create_index(0, 0)
    name = MAIN_FILE.encode()
    text = os.fsencode(source)
    main_file = _UnsavedFile(name=name, contents=text, length=len(text))
    argv = (c_char_p * len(arguments))(*map(os.fsencode, arguments))
    with _without_include_variables():
        unit = _parse_unit(index, name, argv, len(argv), byref(main_file), 1, options)
    if not unit:
        raise MemoryError
    try:
        yield TranslationUnit(cursors=children(_unit_cursor(unit)), errors=_errors_of(unit))
    finally:
        _dispose_unit(unit)
        _dispose_index(index)


@contextlib.contextmanager
def _without_include_variables() -> Iterator[None]:
    """clang would search their folders, and the same command must read the same headers anywhere."""
    hidden = {}
    for name in INCLUDE_VARIABLES:
        if name in os.environ:
            hidden[name] = os.environ.pop(name)
    try:
        yield
    finally:
        os.environ.update(hidden)


def _errors_of(unit: int) -> list[Error]:
    errors = []
    for number in range(_diagnostic_count(unit)):
        diagnostic = _diagnostic(unit, number)
        severity = _severity(diagnostic)
        if severity >= _SEVERITY_ERROR:
            place = _place(_diagnostic_location(diagnostic))
            message = _diagnostic_text(diagnostic)
            errors.append(Error(file_name(place.file), place, message, is_fatal=severity == _SEVERITY_FATAL))
    return errors
