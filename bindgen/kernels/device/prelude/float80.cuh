// ---- Long_Long_Float ----
// The 80-bit numbers of x86, in software. GNAT also converts between fixed and floating point through them,
// and only the same roundings give the host's results.

// A finite number: digits * 2 ** exponent. Where digits were dropped, the lowest one that is left is set.
struct ExactNumber {
  bool is_negative;
  u128 digits;
  int exponent;
};

// Sets the lowest digit if some below it were lost, so that rounding does not take the number for a tie.
INLINE u128 noting_loss(u128 digits, bool loses_digits) {
  return digits | u128(loses_digits);
}

INLINE int bit_length(u128 number) {
  const u64 high = number >> 64;
  const u64 leading = high != 0 ? high : u64(number);
#if ON_GPU
  const int length = 64 - __clzll(leading);
#else
  const int length = leading == 0 ? 0 : 64 - __builtin_clzll(leading);
#endif
  return high != 0 ? 64 + length : length;
}

// To the nearest number of so many digits, and to the even one in a tie. That can carry into one more digit.
INLINE ExactNumber rounded(ExactNumber number, int precision, int lowest_exponent) {
  if (number.digits == 0) {
    return {number.is_negative, 0, lowest_exponent};
  }
  const int dropped = greatest(bit_length(number.digits) - precision, lowest_exponent - number.exponent);
  const int exponent = number.exponent + dropped;
  if (dropped <= 0) {
    return {number.is_negative, shifted_left(number.digits, -dropped), exponent};
  }
  if (dropped > 128) {
    return {number.is_negative, 0, exponent};
  }
  const u128 half = shifted_left(1, dropped - 1);
  const u128 kept = shifted_right(number.digits, dropped - 1) >> 1;
  const u128 dropped_digits = half - 1 + half;  // As a mask. Twice the half may not fit.
  const u128 rest = number.digits & dropped_digits;
  const bool rounds_up = rest > half || (rest == half && (kept & 1) != 0);
  const int carry = rounds_up ? 1 : 0;
  return {number.is_negative, kept + carry, exponent};
}

// The format of f32 or f64. The lowest exponent is that of the last digit of the smallest number. The special
// one is what is stored for an infinity or a NaN.
template <class Real>
struct BinaryFormat {
  using Bits = Unsigned<Real>;
  static constexpr int fraction_bits = sizeof(Real) == 4 ? 23 : 52;
  static constexpr int lowest_exponent = sizeof(Real) == 4 ? -149 : -1074;
  static constexpr int special_exponent = sizeof(Real) == 4 ? 0xFF : 0x7FF;
  static constexpr Bits sign = Bits(1) << (8 * sizeof(Real) - 1);
  static constexpr Bits leading_digit = Bits(1) << fraction_bits;
};

// Unlike f32 and f64, it stores its leading digit.
struct alignas(16) f80 {
  static constexpr u64 leading_digit = u64(1) << 63;
  static constexpr u64 sign = 0x8000;
  static constexpr int special_exponent = 0x7FFF;
  static constexpr int lowest_exponent = -16445;

  u64 digits;
  u64 sign_and_exponent;  // In its lowest 16 bits. The rest is padding.

  f80() = default;

  MEMBER f80(bool is_negative, int stored_exponent, u64 stored_digits)
      : digits(stored_digits), sign_and_exponent((is_negative ? sign : 0) | stored_exponent) {}

  MEMBER explicit f80(ExactNumber exact) {
    ExactNumber near = rounded(exact, 64, lowest_exponent);
    if (near.digits >> 64 != 0) {
      near = {near.is_negative, near.digits >> 1, near.exponent + 1};
    }
    const bool is_subnormal = near.digits < leading_digit;
    const int stored = is_subnormal ? 0 : near.exponent - lowest_exponent + 1;
    const bool is_too_large = stored >= special_exponent;
    *this = is_too_large ? infinity(near.is_negative) : f80(near.is_negative, stored, near.digits);
  }

  template <class Integer>
  MEMBER explicit f80(Integer value) : f80(ExactNumber{value < 0, unsigned_magnitude(value), 0}) {}
  MEMBER explicit f80(f32 value) : f80(widened(value)) {}
  MEMBER explicit f80(f64 value) : f80(widened(value)) {}

  // It truncates.
  template <class Integer>
  MEMBER explicit operator Integer() const {
    const ExactNumber number = exact();
    u128 size = 0;
    if (is_within(number.exponent, 0, 127)) {
      size = shifted_left(number.digits, number.exponent);
    } else if (is_within(number.exponent, -127, -1)) {
      size = shifted_right(number.digits, -number.exponent);
    }
    return Integer(is_negative() ? 0 - size : size);
  }

  MEMBER explicit operator f32() const {
    return narrowed<f32>();
  }

  MEMBER explicit operator f64() const {
    return narrowed<f64>();
  }

  static MEMBER f80 infinity(bool is_negative) {
    return f80(is_negative, special_exponent, leading_digit);
  }

  // The one that x86 makes of an invalid operation.
  static MEMBER f80 not_a_number() {
    constexpr u64 quiet_mark = leading_digit >> 1;
    return f80(/*is_negative=*/true, special_exponent, leading_digit | quiet_mark);
  }

  MEMBER bool is_negative() const {
    return (sign_and_exponent & sign) != 0;
  }

  MEMBER int stored_exponent() const {
    return sign_and_exponent & special_exponent;
  }

  MEMBER bool is_infinite() const {
    return stored_exponent() == special_exponent && digits == leading_digit;
  }

  MEMBER bool is_nan() const {
    return stored_exponent() == special_exponent && digits != leading_digit;
  }

  MEMBER bool is_zero() const {
    return digits == 0;
  }

  // A stored exponent of zero, for a subnormal number, means the same as one of one.
  MEMBER ExactNumber exact() const {
    return {is_negative(), digits, greatest(stored_exponent(), 1) - 1 + lowest_exponent};
  }

  // An integer that compares as the number does.
  MEMBER i128 rank() const {
    const i128 size = make_u128(stored_exponent(), digits);
    return is_negative() ? -size : size;
  }

  template <class Real>
  static MEMBER f80 widened(Real value) {
    using Format = BinaryFormat<Real>;
    const auto bits = same_bits<typename Format::Bits>(value);
    const bool is_negative = (bits & Format::sign) != 0;
    const int stored = (bits >> Format::fraction_bits) & Format::special_exponent;
    const u64 fraction = bits & (Format::leading_digit - 1);
    if (stored == Format::special_exponent) {
      const u64 payload = fraction << (63 - Format::fraction_bits);
      return f80(is_negative, special_exponent, leading_digit | payload);
    }
    const u64 all_digits = stored == 0 ? fraction : fraction | Format::leading_digit;
    const int exponent = greatest(stored, 1) - 1 + Format::lowest_exponent;
    return f80(ExactNumber{is_negative, all_digits, exponent});
  }

  template <class Real>
  MEMBER Real narrowed() const {
    using Format = BinaryFormat<Real>;
    using Bits = typename Format::Bits;
    const ExactNumber near = rounded(exact(), Format::fraction_bits + 1, Format::lowest_exponent);
    const int steps = near.exponent - Format::lowest_exponent;
    Bits bits = Bits(Format::special_exponent) << Format::fraction_bits;  // An infinity, so far.
    if (is_nan()) {
      constexpr Bits quiet_mark = Format::leading_digit >> 1;
      const u64 fraction = digits << 1;
      const Bits payload = Bits(fraction >> (64 - Format::fraction_bits));
      bits |= quiet_mark | payload;
    } else if (steps < Format::special_exponent - 1) {
      // The leading digit adds one to the exponent, and a carry from the rounding adds another.
      bits = (Bits(steps) << Format::fraction_bits) + Bits(near.digits);
    }
    return same_bits<Real>(is_negative() ? bits | Format::sign : bits);
  }
};

INLINE f80 operator-(f80 value) {
  return f80(!value.is_negative(), value.stored_exponent(), value.digits);
}

INLINE f80 magnitude(f80 value) {
  return f80(false, value.stored_exponent(), value.digits);
}

FUNCTION f80 operator+(f80 left, f80 right) {
  if (left.is_nan() || right.is_nan()) {
    return left.is_nan() ? left : right;
  }
  if (left.is_infinite() || right.is_infinite()) {
    if (left.rank() == -right.rank()) {
      return f80::not_a_number();
    }
    return left.is_infinite() ? left : right;
  }
  const bool is_left_larger = magnitude(left).rank() >= magnitude(right).rank();
  const ExactNumber larger = is_left_larger ? left.exact() : right.exact();
  const ExactNumber smaller = is_left_larger ? right.exact() : left.exact();
  // Both get zeros after their digits, so that the smaller can move right and the sum still be rounded.
  const int guard_digits = 62;
  const int distance = least(larger.exponent - smaller.exponent, 127);
  const u128 whole = smaller.digits << guard_digits;
  const u128 kept = shifted_right(whole, distance);
  const bool loses_digits = shifted_left(kept, distance) != whole;
  const u128 addend = noting_loss(kept, loses_digits);
  const u128 base = larger.digits << guard_digits;
  const u128 sum = larger.is_negative == smaller.is_negative ? base + addend : base - addend;
  // A sum of zero is negative only if both operands are.
  const bool is_negative = sum == 0 ? (larger.is_negative && smaller.is_negative) : larger.is_negative;
  return f80(ExactNumber{is_negative, sum, larger.exponent - guard_digits});
}

INLINE f80 operator-(f80 left, f80 right) {
  // A NaN keeps its sign.
  return right.is_nan() ? left + right : left + -right;
}

FUNCTION f80 operator*(f80 left, f80 right) {
  if (left.is_nan() || right.is_nan()) {
    return left.is_nan() ? left : right;
  }
  const bool is_negative = left.is_negative() != right.is_negative();
  if (left.is_infinite() || right.is_infinite()) {
    const bool is_invalid = left.is_zero() || right.is_zero();
    return is_invalid ? f80::not_a_number() : f80::infinity(is_negative);
  }
  const u128 product = u128(left.digits) * right.digits;
  return f80(ExactNumber{is_negative, product, left.exact().exponent + right.exact().exponent});
}

FUNCTION f80 operator/(f80 left, f80 right) {
  if (left.is_nan() || right.is_nan()) {
    return left.is_nan() ? left : right;
  }
  if ((left.is_infinite() && right.is_infinite()) || (left.is_zero() && right.is_zero())) {
    return f80::not_a_number();
  }
  const bool is_negative = left.is_negative() != right.is_negative();
  if (left.is_infinite() || right.is_zero()) {
    return f80::infinity(is_negative);
  }
  if (left.is_zero() || right.is_infinite()) {
    return f80(is_negative, /*stored_exponent=*/0, /*stored_digits=*/0);
  }
  // The first division gives at least 64 digits, and the second enough more to round them.
  const int scale = 128 - bit_length(left.digits);
  const u128 dividend = shifted_left(left.digits, scale);
  const u128 quotient = dividend / right.digits;
  const int more_digits = least(128 - bit_length(quotient), 3);
  const u128 rest = shifted_left(dividend % right.digits, more_digits);
  const bool loses_digits = rest % right.digits != 0;
  const u128 all_digits = shifted_left(quotient, more_digits) | (rest / right.digits);
  const u128 digits = noting_loss(all_digits, loses_digits);
  const int exponent = left.exact().exponent - right.exact().exponent - scale - more_digits;
  return f80(ExactNumber{is_negative, digits, exponent});
}

INLINE bool operator==(f80 left, f80 right) {
  return !left.is_nan() && left.rank() == right.rank();
}

INLINE bool operator<(f80 left, f80 right) {
  return !left.is_nan() && !right.is_nan() && left.rank() < right.rank();
}

INLINE bool operator!=(f80 left, f80 right) {
  return !(left == right);
}

INLINE bool operator>(f80 left, f80 right) {
  return right < left;
}

INLINE bool operator<=(f80 left, f80 right) {
  return left < right || left == right;
}

INLINE bool operator>=(f80 left, f80 right) {
  return right <= left;
}
