// GCC's types and constants in CUDA C. ../../device/prelude/types.cuh declares the names.
//
// A scalar keeps a C type of its size. Every pointer is a `ptr`, to bytes. A record or an array is only a
// number of bytes, so that no rule of C's about layout or aliasing can differ from GNAT's.
#pragma once

#include "symbols.h"

inline bool is_aggregate(tree type) {
  return AGGREGATE_TYPE_P(type);
}

// To GCC, a discrete subtype is an integer type with its base type below it.
inline tree base_type_of(tree type) {
  while (TREE_CODE(type) == INTEGER_TYPE && TREE_TYPE(type) && TREE_TYPE(type) != type) {
    type = TREE_TYPE(type);
  }
  return type;
}

inline bool is_character(tree type) {
  return TREE_CODE(base_type_of(type)) == INTEGER_TYPE && TYPE_STRING_FLAG(base_type_of(type));
}

// GCC's type for a record with pragma Complex_Representation. Unlike other records, it can be in a register.
inline bool is_complex_number(tree type) {
  return COMPLEX_FLOAT_TYPE_P(type);
}

// Whether the size of a function's result is known only at run time, to both it and its caller.
inline bool is_varying_result(tree type) {
  return is_aggregate(type) && int_size_in_bytes(type) < 0;
}

// Whether it is a function's result, and the C has a parameter with its address.
inline bool is_result_in_place(tree declaration) {
  return TREE_CODE(declaration) == RESULT_DECL &&
         (DECL_BY_REFERENCE(declaration) || is_varying_result(TREE_TYPE(declaration)));
}

// The C type of a value. Refuses a type that has none.
string c_type(Symbol &symbol, tree type);

string unsigned_c_type(long bits);
string bytes_type(long size, long alignment);

// Converts a C expression to a scalar type, and drops the bits that the type's precision lacks.
string converted(Symbol &symbol, tree type, const string &expression);

// An integer, a floating-point number or an address that is a plain number.
string constant_text(Symbol &symbol, tree constant);

string string_literal(const string &text);

inline string address_of_c_variable(const string &name) {
  return "ptr(&" + name + ")";
}

// A part of a C variable that is so many bytes from its start. It can be read or assigned.
string part_of_c_variable(Symbol &symbol, const string &name, long offset, tree type);

inline string call_text(const string &function, const vector<string> &arguments) {
  return function + "(" + joined(arguments) + ")";
}
