// Cuts a package's elaboration and finalization into steps, so that the device can leave some out.
//
// GNAT makes one procedure of all the declarations and statements of a package. A mark is put between each
// two of them, while they can still be told apart. Later, the blocks between two marks become a step, unless
// they share a local variable or a jump with their neighbours.
#pragma once

#include "../gcc.h"

struct Step {
  basic_block first;
  std::set<basic_block> blocks;  // With those before the first mark, which every step repeats.
};

// Whether it elaborates or finalizes a package.
bool has_steps(tree function);

// After the front end.
void mark_elaboration_steps();

// Of the current function, in their order. Empty if it has no marks.
vector<Step> elaboration_steps();

bool is_step_mark(gimple *statement);

// They count from zero, in the order of the text.
long number_of_mark(gimple *mark);
