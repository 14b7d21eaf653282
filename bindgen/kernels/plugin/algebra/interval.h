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
  const Wide towards_zero = dividend / positive_divisor;
  const bool is_rounded_up = dividend % positive_divisor < 0;
  return is_rounded_up ? towards_zero - 1 : towards_zero;
}

// A limit of this size, or of its negative, stands for no limit.
const Wide unlimited = power_of_two(120);

struct Interval {
  Wide low = -unlimited;
  Wide high = unlimited;

  static Interval everything();
  static Interval nothing();  // Its hull with another is that other.
  static Interval only(Wide number);

  bool holds(const Interval &other) const;
  Wide largest_magnitude() const;
  Interval hull_with(const Interval &other) const;
  Interval operator+(const Interval &other) const;
  Interval operator*(const Interval &other) const;
};

Interval range_of_signed(int bits);
Interval range_of_unsigned(int bits);

// All that the type's bits can hold. Ada's subtypes are narrower, but a value need not be valid.
Interval range_of_type(tree type);
