// Finds where the result of the current function comes from, if that is a fat pointer.
#pragma once

#include "../optimizing/locals.h"

struct ResultSources {
  // Whether each value that the function may return is one of these. Else they mean nothing.
  bool are_all_known = false;
  std::set<gimple *> allocations;  // Its own, on the secondary stack.
  std::set<gimple *> calls;
};

ResultSources find_result_sources(Locals &locals);

// GNAT makes a record of BOUNDS and ARRAY. Null unless the reference is to the first, on the secondary stack.
gimple *allocation_of_bounds(Locals &locals, tree reference);
