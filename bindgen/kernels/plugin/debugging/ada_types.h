// Ada's view of GCC's types, as GNAT offers it to GCC's own writer of debugging information.
#pragma once

#include "../report.h"

// Adds the type to the report, with all that it names. Returns its number there.
long described_type(tree type);

// The same for an object's type. If the object is the elements of an array with bounds, it has these bounds.
long described_type_of(tree object);

// A bound that is a variable means another place in each function, and GCC may free a type and reuse its
// node.
void forget_described_types();

// Without the records that GNAT wraps around a value to pad it.
tree without_padding(tree type);

// Whether GNAT has made the type to store an array's bounds before its elements.
bool is_array_with_bounds(tree type);

// Of such a type.
tree field_with_elements(tree type);
