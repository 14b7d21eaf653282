// Reads, writes and copies of memory. ../../device/prelude/memory.cuh has the macros that they become.
#pragma once

#include "alignment.h"
#include "body.h"

// Some bits of memory.
struct Storage {
  string address;  // A C expression of type ptr, with no side effect.
  Alignment alignment;
  long first_bit = 0;        // Within the first byte.
  long bits;                 // Negative if the size varies.
  bool is_reversed = false;  // By Scalar_Storage_Order.
  bool is_volatile = false;
  bool is_in_variable = false;  // At a fixed place in a variable, so that the simulator need not check it.
};

Storage storage_of_reference(Body &body, tree reference);
Storage storage_at_pointer(Body &body, tree pointer, long size);

// All of a C variable that has the given type.
Storage storage_of_temporary(const string &name, tree type);

string read_scalar(Body &body, const Storage &from, tree type);
void write_scalar(Body &body, const Storage &to, tree type, const string &value);

// The two may be the same storage, but must not overlap otherwise.
void copy_aggregate(Body &body, const Storage &to, const Storage &from, tree type);
void clear_aggregate(Body &body, const Storage &to, tree type);

// Up to this size, a copy is straight code, so that a local variable can stay in registers.
const long largest_straight_copy = 128;
