#include "interval.h"

namespace {

Wide limited(Wide number) {
  return std::max(-unlimited, std::min(number, unlimited));
}

Wide limited_product(Wide left, Wide right) {
  Wide product;
  if (__builtin_mul_overflow(left, right, &product)) {
    const bool have_same_sign = (left < 0) == (right < 0);
    return have_same_sign ? unlimited : -unlimited;
  }
  return limited(product);
}

}  // namespace

Interval Interval::everything() {
  return {-unlimited, unlimited};
}

Interval Interval::nothing() {
  return {unlimited, -unlimited};
}

Interval Interval::only(Wide number) {
  return {number, number};
}

bool Interval::holds(const Interval &other) const {
  return low <= other.low && other.high <= high;
}

Wide Interval::largest_magnitude() const {
  return std::max(magnitude_of(low), magnitude_of(high));
}

Interval Interval::hull_with(const Interval &other) const {
  return {std::min(low, other.low), std::max(high, other.high)};
}

Interval Interval::operator+(const Interval &other) const {
  Interval sum;
  if (low > -unlimited && other.low > -unlimited) {
    sum.low = limited(low + other.low);
  }
  if (high < unlimited && other.high < unlimited) {
    sum.high = limited(high + other.high);
  }
  return sum;
}

Interval Interval::operator*(const Interval &other) const {
  const auto [least, greatest] =
      std::minmax({limited_product(low, other.low), limited_product(low, other.high),
                   limited_product(high, other.low), limited_product(high, other.high)});
  return {least, greatest};
}

Interval range_of_signed(int bits) {
  return {-power_of_two(bits - 1), power_of_two(bits - 1) - 1};
}

Interval range_of_unsigned(int bits) {
  return {0, power_of_two(bits) - 1};
}

Interval range_of_type(tree type) {
  const int bits = TYPE_PRECISION(type);
  return TYPE_UNSIGNED(type) ? range_of_unsigned(bits) : range_of_signed(bits);
}
