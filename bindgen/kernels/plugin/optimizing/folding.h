// Takes the branches on constants out of the current function. GNAT writes some, and inlining makes more.
#pragma once

void fold_branches();
