// Which operations on signed integers can be trusted not to overflow, though they have no check.
//
// GNAT leaves a check out where subtypes rule an overflow out, or where it is suppressed. But it also copies
// a checked expression without its checks, and may compute the copy first, as for the bounds of a slice. Such
// a copy must wrap, as it does on the host. Else a compiler concludes that the check after it cannot fail.
#pragma once

#include "../gcc.h"

// After the front end.
void find_safe_operations();

// For a sum, difference, product or negation whose type does not wrap. It is false for any other statement.
bool may_overflow_unchecked(gassign *assignment);
