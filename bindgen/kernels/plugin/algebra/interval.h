// Ranges of whole numbers.
#pragma once

#include "../gcc.h"

// Wide enough for every value of 64 bits, signed or not, and for sums of them.
using Wide = __int128;

inline Wide power_of_two(int exponent) {
  return Wide(1) << exponent;
}

inline Wide magnitude_of(Wide number) {
  return number < 0 ? -number : number;
}

inline Wide floor_quotient_of(Wide dividend, Wide positive_divisor) {
  return dividend / positive_divisor - (dividend % positive_divisor < 0 ? 1 : 0);
}

// A limit of this size, or of its negative, stands for no limit.
const Wide unlimited = power_of_two(120);

struct Interval {
  Wide low = -unlimited;
  Wide high = unlimited;

  bool holds(const Interval &other) const;
  Wide largest_magnitude() const;
  Interval hull_with(const Interval &other) const;
  Interval operator+(const Interval &other) const;
  Interval operator*(const Interval &other) const;
};

// All that the type's bits can hold. Ada's subtypes are narrower, but a value need not be valid.
Interval range_of_type(tree type);
