// What a function does with the address of an array's bounds, which is the second half of a fat pointer.
//
// A kernel that gets its bounds by value keeps them in each thread's own memory: see
// ../../device/by_value.py. Nothing can tell, as long as their address is only read through, and only kept in
// variables that end with the kernel and that nothing else can look into. These are locals whose address is
// not taken, and the frames through which nested subprograms reach them.
//
// The test goes by type, since a function cannot know where a fat pointer has come from.
#pragma once

#include "../gcc.h"

// The record of bounds that a fat pointer designates. Null for any other type.
tree bounds_type_of(tree type);

// Whether it is one, or has one among its parts.
bool holds_fat_pointer(tree type);

// Whether it names the second half of one.
bool is_address_of_bounds(tree reference);

// Whether the statements may do anything else with such an address: store, compare, convert or hand it out.
bool exposes_bounds(const vector<gimple *> &statements);
