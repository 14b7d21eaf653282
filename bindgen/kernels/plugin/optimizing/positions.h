// The intrinsics that tell a thread its position in the launch, and the ranges of their results.
#pragma once

#include "atoms.h"

const long x_axis = 0;

// Whether the statement reads a register of the thread's position, such as Thread_Idx.X.
bool reads_position(gimple *statement);

// What such an intrinsic gives for an axis.
Polynomial position_along(Atoms &atoms, const string &intrinsic, long axis);

// What one gives that takes no axis.
Polynomial position_without_axis(Atoms &atoms, const string &intrinsic);
