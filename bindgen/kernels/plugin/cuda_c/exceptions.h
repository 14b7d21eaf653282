// Exceptions as C. ../../device/prelude/exceptions.cuh has the macros, and says how they propagate.
//
// GCC has already turned handlers and finalization into blocks. A statement that may raise has an edge to a
// "landing pad", or none if the exception leaves the function. A pad belongs to a "region": either one with
// handlers, where an EH_DISPATCH chooses among them, or one that cleans up. A RESX sends the region's
// exception further out.
#pragma once

#include "body.h"

// ---- raising.cc ----

// Returns whether the call is one by which GNAT raises an exception.
bool translate_raise(Body &body, gcall *call);

// Such as "index check", or "raise statement". Empty if the statement does not raise.
string kind_of_raise(gimple *statement);

// A C statement that raises for a failed check, such as "CE_Overflow_Check", at the statement's place.
string failed_check(Body &body, gimple *statement, const string &check);

// The same for Storage_Error, with a text that says what has run out.
string lack_of_storage(Body &body, gimple *statement, const string &text);

// ---- handling.cc ----

// The C statement that takes an exception away from a statement: to its landing pad, or to the caller.
string way_of_exception(gimple *statement);

// For before and after a call. `callee` is the placeholder of what is called.
void write_place_of_call(Body &body, gcall *call, const string &callee);
void write_test_for_exception(Body &body, gcall *call, const string &callee);

// Returns whether the call is one of those with which GCC and GNAT enter and leave a handler.
bool translate_handler_call(Body &body, gcall *call);

void translate_dispatch(Body &body, geh_dispatch *dispatch);
void translate_resumption(Body &body, gresx *resumption);

// The C statements that a block starts with, if it is a landing pad. Its function must have been translated.
vector<string> landing_statements(Body &body, basic_block block);
