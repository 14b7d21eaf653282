// The kernels of several modules may use one variable in constant memory. Each module then has a copy, and a
// program's store goes to all of them.
#pragma once

#include "kernels.h"

// The address by which CUDA knows this copy. That is the host's variable for the first module that has one,
// and the row of the tables for each later module.
const void *cuda_symbol_of_constant(const struct cuda_constant *constant);
