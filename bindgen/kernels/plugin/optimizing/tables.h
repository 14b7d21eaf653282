// Limits an integer that is read from a constant, such as a table of indices, by all that the constant holds.
#pragma once

#include "../algebra/interval.h"

// Empty unless the reference is to an integer within a constant that has only integers.
std::optional<Interval> range_in_table(tree element);
