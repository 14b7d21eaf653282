// What holds in a usual launch of a kernel. ../../device/by_value.py says how the host makes sure of it.
#pragma once

#include "atoms.h"

// Polynomials that are then not negative. There are none unless the current function is a kernel.
vector<Polynomial> slacks_of_usual_launch(Atoms &atoms);
