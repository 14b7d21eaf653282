// ---- Arithmetic that C lacks ----

// For a type of fewer bits than its C type has. A signed one repeats its sign in the rest.
template <int Count, class Integer>
INLINE Integer low_bits(Integer value) {
  constexpr int unused = 8 * sizeof(Integer) - Count;
  const Integer at_the_top = Integer(Unsigned<Integer>(value) << unused);
  return at_the_top >> unused;
}

// NVIDIA's compiler gets some shifts of 128 bits by a variable count wrong, such as ~(1 << n). These are by
// halves. The count is below 128.

INLINE u128 shifted_left(u128 value, u32 count) {
  const u64 high = value >> 64;
  const u64 low = value;
  const u32 within_half = count % 64;
  if (count >= 64) {
    return make_u128(low << within_half, 0);
  }
  const u64 carried = low >> 1 >> (63 - within_half);  // In two steps, since C has no shift by 64.
  return make_u128(high << within_half | carried, low << within_half);
}

INLINE u128 shifted_right(u128 value, u32 count) {
  const u64 high = value >> 64;
  const u64 low = value;
  const u32 within_half = count % 64;
  if (count >= 64) {
    return high >> within_half;
  }
  const u64 carried = high << 1 << (63 - within_half);
  return make_u128(high >> within_half, low >> within_half | carried);
}

INLINE i128 shifted_right(i128 value, u32 count) {
  // A negative value is inverted before and after, so the zeros that are shifted in become ones.
  const u128 sign = value >> 127;
  return shifted_right(value ^ sign, count) ^ sign;
}

// Where one operand is a NaN, these give the other. Only a NaN differs from itself.

template <class Number>
INLINE Number least(Number left, Number right) {
  const bool takes_left = left < right || right != right;
  return takes_left ? left : right;
}

template <class Number>
INLINE Number greatest(Number left, Number right) {
  const bool takes_left = left > right || right != right;
  return takes_left ? left : right;
}

#if ON_GPU
INLINE f32 least(f32 left, f32 right) {
  return fminf(left, right);
}

INLINE f64 least(f64 left, f64 right) {
  return fmin(left, right);
}

INLINE f32 greatest(f32 left, f32 right) {
  return fmaxf(left, right);
}

INLINE f64 greatest(f64 left, f64 right) {
  return fmax(left, right);
}
#endif

template <class Integer>
INLINE bool is_within(Integer value, Integer low, Integer high) {
  return low <= value && value <= high;
}

template <class Integer>
INLINE Unsigned<Integer> unsigned_magnitude(Integer value) {
  const Unsigned<Integer> bits = value;
  return value < 0 ? 0 - bits : bits;
}

template <class Integer>
INLINE Integer magnitude(Integer value) {
  return unsigned_magnitude(value);
}

INLINE f32 magnitude(f32 value) {
#if ON_GPU
  return fabsf(value);
#else
  return __builtin_fabsf(value);
#endif
}

INLINE f64 magnitude(f64 value) {
#if ON_GPU
  return fabs(value);
#else
  return __builtin_fabs(value);
#endif
}

// Whether the exact quotient is negative, and lies between two integers.
template <class Integer>
INLINE bool is_truncated_upwards(Integer dividend, Integer divisor) {
  const Integer remainder = dividend % divisor;
  return remainder != 0 && (remainder < 0) != (divisor < 0);
}

template <class Integer>
INLINE Integer floor_quotient(Integer dividend, Integer divisor) {
  const Integer truncated = dividend / divisor;
  // With `? 1 : 0` here, NVIDIA's compiler makes other code for eight bits.
  const Integer excess = Integer(is_truncated_upwards(dividend, divisor));
  return truncated - excess;
}

template <class Integer>
INLINE Integer ceiling_quotient(Integer dividend, Integer divisor) {
  const Integer below = floor_quotient(dividend, divisor);
  const int shortfall = dividend % divisor != 0 ? 1 : 0;
  return below + shortfall;
}

// To the nearest, and away from zero in a tie.
template <class Integer>
INLINE Integer rounded_quotient(Integer dividend, Integer divisor) {
  const Unsigned<Integer> rest = unsigned_magnitude(Integer(dividend % divisor));
  const Unsigned<Integer> to_next_multiple = unsigned_magnitude(divisor) - rest;
  if (rest < to_next_multiple) {
    return dividend / divisor;
  }
  const bool is_positive = (dividend < 0) == (divisor < 0);
  return is_positive ? dividend / divisor + 1 : dividend / divisor - 1;
}

// Ada's mod. The mask is for a divisor that turns out to be constant. A branch to it would keep NVIDIA's
// compiler from sharing the work among several remainders by one divisor.
template <class Integer>
INLINE Integer floor_remainder(Integer dividend, Integer divisor) {
  const Integer mask = Unsigned<Integer>(divisor) - 1;
  const Integer masked = dividend & mask;
  const Integer corrected = dividend % divisor + (is_truncated_upwards(dividend, divisor) ? divisor : 0);
  const bool is_power_of_two = (divisor > 0) & ((divisor & mask) == 0);  // An && would be a branch.
  return is_power_of_two ? masked : corrected;
}

// Whether the place is outside 0 .. size - 1. If not, it is its own remainder. As an unsigned number a
// negative place is too large, so one comparison tests both ends.
template <class Integer>
INLINE bool is_outside_ring(Integer place, Integer size) {
  return Unsigned<Integer>(place) >= Unsigned<Integer>(size < 0 ? 0 : size);
}

template <int Bits, class Integer>
INLINE Integer rotated_left(Integer value, u32 count) {
  const Unsigned<Integer> bits = low_bits<Bits>(Unsigned<Integer>(value));
  const u32 left = count % Bits;
  const u32 right = (Bits - left) % Bits;
  if constexpr (sizeof(Integer) == 16) {
    return shifted_left(bits, left) | shifted_right(bits, right);
  } else {
    return bits << left | bits >> right;
  }
}

template <int Bits, class Integer>
INLINE Integer rotated_right(Integer value, u32 count) {
  return rotated_left<Bits>(value, Bits - count % Bits);
}

template <class Scalar>
INLINE Scalar reversed_bytes(Scalar value) {
  Unsigned<Scalar> rest = same_bits<Unsigned<Scalar>>(value);
  Unsigned<Scalar> reversed = 0;
  UNROLLED for (u32 index = 0; index < sizeof(Scalar); index++) {
    reversed = reversed << 8 | u8(rest);
    rest = rest >> 8;
  }
  return same_bits<Scalar>(reversed);
}

// Whether neither is a NaN.
template <class Real>
INLINE bool are_ordered(Real left, Real right) {
  return left == left && right == right;
}

template <class Real>
INLINE bool are_less_or_greater(Real left, Real right) {
  return left < right || left > right;
}

// Of a loop that goes on while the distance is not negative. See Stride in ../../plugin/optimizing/strides.h.
template <class Distance, class Progress>
INLINE u32 iteration_count(Distance distance, Progress progress) {
  return distance < 0 ? 0 : u32(distance) / u32(progress) + 1;
}

// ---- Overflow checks ----

template <class Integer>
struct Checked {
  Integer value;  // It wraps.
  bool has_overflowed;
};

template <class Integer>
INLINE Checked<Integer> checked_sum(Integer left, Integer right) {
  const Integer sum = Unsigned<Integer>(left) + Unsigned<Integer>(right);
  if constexpr (is_signed<Integer>) {
    // Both operands have a sign that the sum lacks.
    return {sum, ((left ^ sum) & (right ^ sum)) < 0};
  } else {
    return {sum, sum < left};
  }
}

template <class Integer>
INLINE Checked<Integer> checked_difference(Integer left, Integer right) {
  const Integer difference = Unsigned<Integer>(left) - Unsigned<Integer>(right);
  if constexpr (is_signed<Integer>) {
    // The left operand has a sign that the other two lack.
    return {difference, ((left ^ right) & (left ^ difference)) < 0};
  } else {
    return {difference, left < right};
  }
}

// No wider type exists to hold this product, so it is made from halves.
INLINE Checked<u128> checked_product_of_halves(u128 left, u128 right) {
  const u64 left_high = left >> 64;
  const u64 left_low = left;
  const u64 right_high = right >> 64;
  const u64 right_low = right;
  const u128 low = u128(left_low) * right_low;
  // One of the two products is zero, unless both high halves are set.
  const u128 high = u128(left_high) * right_low + u128(left_low) * right_high + (low >> 64);
  const bool are_both_large = left_high != 0 && right_high != 0;
  return {left * right, are_both_large || high >> 64 != 0};
}

template <class Integer>
INLINE Checked<Integer> checked_product(Integer left, Integer right) {
  if constexpr (sizeof(Integer) < 16) {
    using SignedWide = Either<sizeof(Integer) <= 4, i64, i128>;
    using Wide = Either<is_signed<Integer>, SignedWide, Unsigned<SignedWide>>;
    const Wide exact = Wide(left) * Wide(right);
    // By halves, which a GPU compares in half the instructions.
    constexpr int bits = 8 * sizeof(Integer);
    const Integer low = Integer(exact);
    const Integer high_if_it_fits = is_signed<Integer> ? low >> (bits - 1) : 0;
    const Integer high = Integer(exact >> bits);
    return {low, high != high_if_it_fits};
  } else if constexpr (!is_signed<Integer>) {
    return checked_product_of_halves(left, right);
  } else {
    const Checked<u128> size = checked_product_of_halves(unsigned_magnitude(left), unsigned_magnitude(right));
    const bool is_negative = (left < 0) != (right < 0);
    constexpr u128 size_of_lowest = u128(1) << 127;
    const u128 largest = size_of_lowest - (is_negative ? 0 : 1);
    return {Integer(u128(left) * u128(right)), size.has_overflowed || size.value > largest};
  }
}

// For operands whose types are not the result's.
template <class Integer, int Bits>
INLINE Checked<Integer> checked_narrowing(Checked<i128> exact) {
  const Integer value = low_bits<Bits>(Integer(exact.value));
  return {value, exact.has_overflowed || value != exact.value};
}
