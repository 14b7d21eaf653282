"""The calls of libclang's C interface that the parser uses.

The wheel's Python wrapper lacks several of them, assumes UTF-8 and costs most of a parse's time.
"""

import contextlib
import ctypes
import importlib.util
import os
from collections.abc import Callable, Iterator, Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_longlong, c_uint, c_ulong, c_ulonglong, c_void_p
from pathlib import Path
from typing import Any, NamedTuple

from bindgen.support.errors import InputError


def _struct(name: str, ints: Sequence[str], pointers: int, after: Sequence[str] = ()) -> Any:
    fields = [(field, c_int) for field in ints]
    data = [(f"data{index}", c_void_p) for index in range(pointers)]
    return type(name, (ctypes.Structure,), {"_fields_": [*fields, *data, *((f, c_uint) for f in after)]})


Cursor = Any
Type = Any
_Cursor = _struct("Cursor", ["kind", "extra"], 3)
_Type = _struct("Type", ["kind"], 2)
_String = _struct("String", [], 1, ["flags"])
_Location = _struct("Location", [], 2, ["offset"])
_Range = _struct("Range", [], 2, ["begin", "end"])
_ChildVisitor = ctypes.CFUNCTYPE(c_int, _Cursor, _Cursor, ctypes.py_object)
_FieldVisitor = ctypes.CFUNCTYPE(c_int, _Cursor, ctypes.py_object)


class _UnsavedFile(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("contents", c_char_p), ("length", c_ulong))


# Cursor kinds.
STRUCT, UNION, ENUM, ENUMERATOR, FUNCTION, VARIABLE, TYPEDEF = 2, 3, 5, 7, 8, 9, 20
IMPLICIT_CAST, STRING_LITERAL, PARENTHESES, CAST = 100, 109, 111, 117
MACRO, MACRO_USE, INCLUDE = 501, 502, 503


def _load() -> ctypes.CDLL:
    spec = importlib.util.find_spec("clang")
    for folder in (spec and spec.submodule_search_locations) or ():
        for path in Path(folder, "native").glob("libclang.*"):
            return ctypes.CDLL(str(path))
    raise InputError("libclang is missing from this Python environment. Install it: pip install libclang")


_library = _load()


def _call(name: str, result: Any, *params: Any) -> Callable[..., Any]:
    function = _library[f"clang_{name}"]
    function.restype, function.argtypes = result, params
    return function


_c_string = _call("getCString", c_char_p, _String)
_dispose_string = _call("disposeString", None, _String)


def _text_call(name: str, *params: Any) -> Callable[..., str]:
    function = _call(name, _String, *params)

    def call(*arguments: Any) -> str:
        string = function(*arguments)
        data: bytes = _c_string(string) or b""
        if string.flags:
            _dispose_string(string)
        return data.decode("utf-8", "surrogateescape")

    return call


spelling = _text_call("getCursorSpelling", _Cursor)
type_spelling = _text_call("getTypeSpelling", _Type)
link_name = _text_call("Cursor_getMangling", _Cursor)
raw_comment = _text_call("Cursor_getRawCommentText", _Cursor)
pretty_printed = _text_call("getCursorPrettyPrinted", _Cursor, c_void_p)
file_name = _text_call("getFileName", c_void_p)
cursor_type = _call("getCursorType", _Type, _Cursor)
canonical_cursor = _call("getCanonicalCursor", _Cursor, _Cursor)
definition = _call("getCursorDefinition", _Cursor, _Cursor)
is_null = _call("Cursor_isNull", c_int, _Cursor)
is_anonymous = _call("Cursor_isAnonymous", c_uint, _Cursor)
is_inlined = _call("Cursor_isFunctionInlined", c_uint, _Cursor)
availability = _call("getCursorAvailability", c_int, _Cursor)
linkage = _call("getCursorLinkage", c_int, _Cursor)
thread_local_kind = _call("getCursorTLSKind", c_int, _Cursor)
argument = _call("Cursor_getArgument", _Cursor, _Cursor, c_uint)
initializer = _call("Cursor_getVarDeclInitializer", _Cursor, _Cursor)
field_offset = _call("Cursor_getOffsetOfField", c_longlong, _Cursor)
bit_width = _call("getFieldDeclBitWidth", c_int, _Cursor)
enum_base = _call("getEnumDeclIntegerType", _Type, _Cursor)
signed_value = _call("getEnumConstantDeclValue", c_longlong, _Cursor)
unsigned_value = _call("getEnumConstantDeclUnsignedValue", c_ulonglong, _Cursor)
underlying_type = _call("getTypedefDeclUnderlyingType", _Type, _Cursor)
included_file = _call("getIncludedFile", c_void_p, _Cursor)
canonical = _call("getCanonicalType", _Type, _Type)
declaration = _call("getTypeDeclaration", _Cursor, _Type)
named_type = _call("Type_getNamedType", _Type, _Type)
pointee = _call("getPointeeType", _Type, _Type)
element_type = _call("getElementType", _Type, _Type)
element_count = _call("getNumElements", c_longlong, _Type)
result_type = _call("getResultType", _Type, _Type)
param_count = _call("getNumArgTypes", c_int, _Type)
param_type = _call("getArgType", _Type, _Type, c_uint)
is_variadic = _call("isFunctionTypeVariadic", c_uint, _Type)
calling_convention = _call("getFunctionTypeCallingConv", c_int, _Type)
is_const = _call("isConstQualifiedType", c_uint, _Type)
is_volatile = _call("isVolatileQualifiedType", c_uint, _Type)
is_restrict = _call("isRestrictQualifiedType", c_uint, _Type)
size_of = _call("Type_getSizeOf", c_longlong, _Type)
align_of = _call("Type_getAlignOf", c_longlong, _Type)

_cursor_location = _call("getCursorLocation", _Location, _Cursor)
_extent = _call("getCursorExtent", _Range, _Cursor)
_range_start = _call("getRangeStart", _Location, _Range)
_range_end = _call("getRangeEnd", _Location, _Range)
_expansion = _call("getExpansionLocation", None, _Location, c_void_p, c_void_p, c_void_p, c_void_p)
_visit_children = _call("visitChildren", c_uint, _Cursor, _ChildVisitor, ctypes.py_object)
_visit_fields = _call("Type_visitFields", c_uint, _Type, _FieldVisitor, ctypes.py_object)
_evaluate = _call("Cursor_Evaluate", c_void_p, _Cursor)
_result_kind = _call("EvalResult_getKind", c_int, c_void_p)
_result_is_unsigned = _call("EvalResult_isUnsignedInt", c_uint, c_void_p)
_result_unsigned = _call("EvalResult_getAsUnsigned", c_ulonglong, c_void_p)
_result_signed = _call("EvalResult_getAsLongLong", c_longlong, c_void_p)
_result_double = _call("EvalResult_getAsDouble", ctypes.c_double, c_void_p)
_dispose_result = _call("EvalResult_dispose", None, c_void_p)
_diagnostic = _call("getDiagnostic", c_void_p, c_void_p, c_uint)
_severity = _call("getDiagnosticSeverity", c_int, c_void_p)
_diagnostic_location = _call("getDiagnosticLocation", _Location, c_void_p)
_diagnostic_text = _text_call("getDiagnosticSpelling", c_void_p)


class Place(NamedTuple):
    file: int | None
    line: int
    offset: int


def _place(location: Any) -> Place:
    file, line, offset = c_void_p(), c_uint(), c_uint()
    _expansion(location, byref(file), byref(line), None, byref(offset))
    return Place(file.value, line.value, offset.value)


def file_of(cursor: Cursor) -> int | None:
    file = c_void_p()
    _expansion(_cursor_location(cursor), byref(file), None, None, None)
    return file.value


def extent(cursor: Cursor) -> tuple[Place, Place]:
    span = _extent(cursor)
    return _place(_range_start(span)), _place(_range_end(span))


def _collect_child(cursor: Cursor, _parent: Cursor, found: list[Cursor]) -> int:
    if cursor.kind != MACRO_USE:
        found.append(cursor)
    return 1


def _collect_field(cursor: Cursor, found: list[Cursor]) -> int:
    found.append(cursor)
    return 1


_child_visitor, _field_visitor = _ChildVisitor(_collect_child), _FieldVisitor(_collect_field)


def children(cursor: Cursor) -> list[Cursor]:
    found: list[Cursor] = []
    _visit_children(cursor, _child_visitor, found)
    return found


def fields(record: Type) -> list[Cursor]:
    found: list[Cursor] = []
    _visit_fields(record, _field_visitor, found)
    return found


def evaluate(cursor: Cursor) -> int | float | None:
    result = _evaluate(cursor)
    if not result:
        return None
    value: int | float | None = None
    if (kind := _result_kind(result)) == 1:
        value = _result_unsigned(result) if _result_is_unsigned(result) else _result_signed(result)
    elif kind == 2:
        value = _result_double(result)
    _dispose_result(result)
    return value


class Error(NamedTuple):
    file: str
    line: int
    message: str


class TranslationUnit(NamedTuple):
    cursors: list[Cursor]
    errors: list[Error]


MAIN_FILE = "/bindgen-input.c"
_INCLUDE_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH")
KEEP_MACROS, SKIP_BODIES = 0x01, 0x40


@contextlib.contextmanager
def translation_unit(source: str, arguments: Sequence[str], options: int) -> Iterator[TranslationUnit]:
    """Parses source text. The cursors are valid inside the `with` block alone."""
    index = _call("createIndex", c_void_p, c_int, c_int)(0, 0)
    text = os.fsencode(source)
    unsaved = _UnsavedFile(MAIN_FILE.encode(), text, len(text))
    argv = (c_char_p * len(arguments))(*map(os.fsencode, arguments))
    parse = _call(
        "parseTranslationUnit", c_void_p, c_void_p, c_char_p, c_void_p, c_int, POINTER(_UnsavedFile),
        c_uint, c_uint,
    )  # fmt: skip
    hidden = {name: os.environ.pop(name) for name in _INCLUDE_VARIABLES if name in os.environ}
    try:
        unit = parse(index, MAIN_FILE.encode(), argv, len(argv), byref(unsaved), 1, options)
    finally:
        os.environ.update(hidden)
    if not unit:
        raise MemoryError
    try:
        errors = []
        for number in range(_call("getNumDiagnostics", c_uint, c_void_p)(unit)):
            diagnostic = _diagnostic(unit, number)
            if _severity(diagnostic) >= 3:
                place = _place(_diagnostic_location(diagnostic))
                errors.append(Error(file_name(place.file), place.line, _diagnostic_text(diagnostic)))
        yield TranslationUnit(children(_call("getTranslationUnitCursor", _Cursor, c_void_p)(unit)), errors)
    finally:
        _call("disposeTranslationUnit", None, c_void_p)(unit)
        _call("disposeIndex", None, c_void_p)(index)
