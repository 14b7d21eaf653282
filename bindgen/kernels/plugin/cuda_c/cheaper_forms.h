// Operations that can be written more cheaply, because of what the optimizer has proved of their operands.
#pragma once

#include "layout.h"

// As a signed operation, from which NVIDIA's compiler concludes that it does not wrap. It needs that to count
// a loop's iterations.
void translate_fitting_result(Body &body, gassign *result);

// From a signed counter of 32 bits, as a loop of C has.
void translate_narrow_step(Body &body, gassign *step, bool has_room, PhiInputs &phi_inputs);

// As an unsigned operation, which needs no correction for signs.
void translate_natural_division(Body &body, gassign *division);

// With a test that mostly saves the division.
void translate_remainder_in_ring(Body &body, gassign *remainder);
