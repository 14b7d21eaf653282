// What a debugger must compute to find a variable, a bound or a component. The kinds of expression are those
// of ../../simulator/debugging/description.py. What cannot be followed has the kind "unknown".
#pragma once

#include "../report.h"

// A JSON object that names its class in description.py.
Json described(const char *kind, std::map<string, Json> members = {});

Json value_expression(tree value);
Json address_expression(tree object);
Json sum_expression(const Json &left, const Json &right);

// GNAT gives static storage to a local that never changes.
bool is_local_made_static(tree declaration);

// The subprogram that a function is declared in. Null if there is none, or if it has no frame of its own.
tree enclosing_subprogram(tree function);
long nesting_depth(tree function);

// The variables and SSA names whose addresses the expressions so far expect in a function's frame.
const vector<tree> &slots_of(tree function);

// GCC moves the size of a record with discriminants into a function. This saves its formula for later.
void keep_size_formula(tree size_function);
