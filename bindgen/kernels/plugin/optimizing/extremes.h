// Makes one operation of each 'Min and 'Max of floats.
//
// GNAT writes 'Max (X, Y) as "if X is a NaN then Y, else if Y is one then X, else their maximum". The
// prelude's maximum is one instruction of the GPU, which treats a NaN in just that way.
#pragma once

// After the front end.
void drop_tests_around_extremes();
