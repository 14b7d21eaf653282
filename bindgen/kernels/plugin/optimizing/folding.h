// Takes out of the current function the branches that need never be taken.
#pragma once

// Those are the ones on constants, and the tests for a NaN around 'Min and 'Max.
void fold_branches();
