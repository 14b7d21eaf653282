// Loops that end when a variable has passed a limit.
#pragma once

#include "analysis.h"

// A loop such as `while I <= Last`, whose every iteration adds the same step to I.
struct Stride {
  edge exit = nullptr;
  gphi *variable = nullptr;
  Polynomial step;

  // The loop goes on while the distance is not negative, and each iteration takes the progress from it.
  Polynomial distance;
  Polynomial progress;
};

// Null unless the loop has just one way out besides its checks.
edge only_exit_of(class loop *loop);

// Empty unless that exit ends such a loop, and all about it is known before it starts.
std::optional<Stride> find_stride(Analysis &analysis, class loop *loop, edge exit);

// If it is such a loop, with a constant step, this limits the number of its iterations.
void limit_iterations(Analysis &analysis, class loop *loop);
