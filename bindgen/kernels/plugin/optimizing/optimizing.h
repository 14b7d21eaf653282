// Which functions are optimized. plan.h says what becomes of their checks.
#pragma once

#include "../gcc.h"

// A debugger needs each subprogram, and each line, to exist once.
void disable_optimizing();

bool is_optimized(tree function);
