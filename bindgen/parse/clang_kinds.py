"""The kinds of cursors and of types that the parser tells apart, by their numbers in clang-c/Index.h."""


class CursorKind:
    """Of CXCursorKind. A cursor is a node of clang's syntax tree."""

    UNEXPOSED = 1
    STRUCT = 2
    UNION = 3
    ENUM = 5
    FIELD = 6
    ENUMERATOR = 7
    FUNCTION = 8
    VARIABLE = 9
    PARAMETER = 10
    TYPEDEF = 20
    NAMESPACE = 22
    LINKAGE_SPECIFICATION = 23
    IMPLICIT_CAST = 100  # And any other expression that libclang does not expose.
    REFERENCE = 101
    CALL = 103
    STRING_LITERAL = 109
    PARENTHESES = 111
    BINARY_OPERATOR = 114
    CAST = 117
    COMPOUND_LITERAL = 118
    BODY = 202  # And any other block of statements.
    MACRO = 501
    MACRO_USE = 502
    INCLUDE = 503


class TypeKind:
    """Of CXTypeKind."""

    UNEXPOSED = 1
    VOID = 2
    BOOL = 3
    CHAR_WITHOUT_SIGN = 4  # Plain char, on a target where it has none.
    UNSIGNED_CHAR = 5
    UNSIGNED_SHORT = 8
    UNSIGNED_INT = 9
    UNSIGNED_LONG = 10
    UNSIGNED_LONG_LONG = 11
    UNSIGNED_INT128 = 12
    CHAR_WITH_SIGN = 13
    SIGNED_CHAR = 14
    SHORT = 16
    INT = 17
    LONG = 18
    LONG_LONG = 19
    INT128 = 20
    FLOAT = 21
    DOUBLE = 22
    LONG_DOUBLE = 23
    COMPLEX = 100
    POINTER = 101
    RECORD = 105
    ENUM = 106
    TYPEDEF = 107
    FUNCTION_WITHOUT_PROTOTYPE = 110
    FUNCTION = 111
    ARRAY = 112
    VECTOR = 113
    OPEN_ARRAY = 114
    VARIABLE_ARRAY = 115
    DEDUCED = 118  # By __auto_type.
    ELABORATED = 119  # The way a name was written, around the type that it names.
    VECTOR_OF_CLANG = 176
    ATOMIC = 177
