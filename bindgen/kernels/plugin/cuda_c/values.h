// GIMPLE's operands and assignments as C.
#pragma once

#include "body.h"

// A C expression that can stand beside any operator.
string scalar_value(Body &body, tree value);

// The same for an argument of a call. They count from zero.
string argument_value(Body &body, gcall *call, unsigned position);

// A C expression for a value that is passed or returned as `type`. An aggregate is copied for it.
string passed_value(Body &body, tree value, tree type);

// Gives a register or a reference the value of a C expression, which has the C type of `type`.
void assign_value(Body &body, tree target, tree type, const string &value);

// The same from a C variable, to a target in memory.
void assign_variable(Body &body, tree target, tree type, const string &variable);

void translate_assignment(Body &body, gassign *assignment);

// For one that computes something. A signed operation must not overflow.
void translate_operation(Body &body, gassign *assignment);

// One operation on one to three operands, as in operations.cc.
string operation_value(Body &body, tree_code code, tree type, const vector<tree> &operands);

// Of a sum, difference, product or negation, signed or not.
string wrapping_value(Body &body, gassign *operation);
