// Calls as C: of the program's subprograms, and of GCC's built-in functions.
#pragma once

#include "body.h"

struct Heading {
  Signature signature;
  vector<string> parameter_names;
};

// Of the current function. A call has the same parameters, in this order: the address of the
// result if GNAT returns it in place, the formals, and for a nested subprogram the frame around it.
Heading heading_of_definition(Body &body);

// Whether the function's C result is void.
bool returns_nothing(tree function);

void translate_call(Body &body, gcall *call);

// Each returns whether the call was of its kind.
bool translate_storage(Body &body, gcall *call);   // storage.cc
bool translate_built_in(Body &body, gcall *call);  // built_ins.cc
bool translate_atomic(Body &body, gcall *call);    // atomics.cc

// Stores the value of a C expression where the call wants its result, if it does.
void finish_call(Body &body, gcall *call, const string &value);

// After the front end: has GCC give each object of run-time size a way to the handlers around it.
void let_stack_allocations_raise();

void translate_inline_ptx(Body &body, gasm *statement);  // inline_ptx.cc
