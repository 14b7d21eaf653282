import enum_values as lib

assert lib.dense_from_newer_library() == 57
