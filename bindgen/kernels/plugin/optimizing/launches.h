// What holds in a usual launch of a kernel. ../../device/by_value.py says how the host makes sure of it.
#pragma once

#include "atoms.h"

// What a usual launch leaves free at each end of the range of 32 bits.
const Wide room_in_usual_launch = power_of_two(24);

// Polynomials that are then not negative. There are none unless the current function is a kernel.
vector<Polynomial> slacks_of_usual_launch(Atoms &atoms);
