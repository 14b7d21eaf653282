// The layout of an unconstrained array, from the type of its fat pointer.
#pragma once

#include "../gcc.h"

// The first and the last bound of each dimension, from the one that is outermost in memory.
vector<tree> bound_fields_of(tree fat_pointer);

// Whether it is a fat pointer whose bounds are integers of 1 to 8 whole bytes, two for each dimension.
bool has_plain_bounds(tree type);

tree array_type_of(tree fat_pointer);

// In bytes. It is zero unless the elements are whole bytes of a fixed number, and every dimension has bounds.
long element_size_of(tree fat_pointer);
