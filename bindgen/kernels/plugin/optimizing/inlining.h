// Has GCC inline small subprograms, so that their checks can be proved from what the caller knows.
//
// NVIDIA's compiler would inline them too, but only after the checks have been dealt with.
#pragma once

#include "../gcc.h"

// Whether its source is in GNAT's runtime. Such code is left as it is, which keeps builds short.
bool is_from_gnat(tree function);

// For before and after GCC's pass that obeys Inline_Always in the current function.
void choose_callees_to_inline();
void forget_chosen_callees();
