// Drops the check of Sqrt where the caller has tested the argument, as in `if D > 0.0 then ... Sqrt (D)`.
//
// NVIDIA's compiler sees that a sum of squares is not negative, but not that a tested number is not. The
// check would be another exit of the loop around it, which then is not unrolled.
#pragma once

void drop_checks_of_tested_roots();
