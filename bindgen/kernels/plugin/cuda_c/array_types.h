// The layout of an unconstrained array, from the type of its fat pointer.
#pragma once

#include "../gcc.h"

// The fields that hold the bounds of one dimension.
struct BoundFields {
  tree first;
  tree last;
};

// For a type that has plain bounds. The dimension that is outermost in memory comes first.
vector<BoundFields> dimensions_of(tree fat_pointer);

// Whether it is a fat pointer whose bounds are integers of 1 to 8 whole bytes, two for each dimension.
bool has_plain_bounds(tree type);

tree array_type_of(tree fat_pointer);

// In bytes. It is zero unless the elements are whole bytes of a fixed number, and every dimension has bounds.
long element_size_of(tree fat_pointer);
