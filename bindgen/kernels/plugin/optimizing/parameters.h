// Lets a kernel read its small record parameters from copies of its own.
//
// GNAT passes a record by reference, and any store might change it, for all that the optimizer knows. Ada
// allows a copy as well, and a launch has made one anyway.
#pragma once

#include "../gcc.h"

// For the current function.
void copy_record_parameters();
