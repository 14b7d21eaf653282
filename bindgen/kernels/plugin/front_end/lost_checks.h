// Brings back the checks that GNAT loses in the range of a `for` loop.
//
// GNAT first analyses a copy of the range. When it optimizes, it takes a check on N or N + 1 there for one
// that has been done, and leaves it out of the real range. It must optimize to supply the bodies of Inline
// subprograms. The copy stays in its tree, with a flag for each check.
#pragma once

// For before the front end runs. Lost overflow checks are then put back. For any other, the report asks to
// have the unit compiled again.
void watch_for_lost_checks();

// For that second time. Only Inline_Always subprograms of other units can then be inlined.
void keep_front_end_from_optimizing();
