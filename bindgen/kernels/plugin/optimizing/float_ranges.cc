#include "float_ranges.h"

namespace {

bool is_float_or_double(tree type) {
  return SCALAR_FLOAT_TYPE_P(type) && (TYPE_MODE(type) == SFmode || TYPE_MODE(type) == DFmode);
}

double value_of_float(tree constant) {
  long words[2];  // GCC puts 32 bits into each.
  real_to_target(words, TREE_REAL_CST_PTR(constant), DFmode);
  const uint64_t low_half = uint32_t(words[0]);
  const uint64_t high_half = uint32_t(words[1]);
  const uint64_t bits = (high_half << 32) | low_half;
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// What the plugin has computed with doubles.
struct Result {
  double value;
  bool is_exact;  // Whether nothing was rounded.
};

Result exactly(double value) {
  return {value, /*is_exact=*/true};
}

Result as_double(Wide number) {
  const double value = number;
  return {value, /*is_exact=*/Wide(value) == number};
}

// The nearest value of the type towards `direction`. A GPU may round a product and a sum as one, so a limit
// must hold for a result that is rounded and for one that is not.
double rounded_towards(double direction, const Result &result, tree type) {
  const double limit = result.is_exact ? result.value : std::nextafter(result.value, direction);
  if (TYPE_MODE(type) == DFmode) {
    return limit;
  }
  const float nearest = limit;
  const bool is_on_wrong_side = direction < 0 ? nearest > limit : nearest < limit;
  return is_on_wrong_side ? std::nextafter(nearest, float(direction)) : nearest;
}

double rounded_down(const Result &result, tree type) {
  return rounded_towards(-HUGE_VAL, result, type);
}

double rounded_up(const Result &result, tree type) {
  return rounded_towards(HUGE_VAL, result, type);
}

Result result_of(tree_code code, double left, double right) {
  std::feclearexcept(FE_INEXACT);
  volatile double result = left;
  switch (code) {
    case PLUS_EXPR:
      result = result + right;
      break;
    case MINUS_EXPR:
      result = result - right;
      break;
    case MULT_EXPR:
      result = result * right;
      break;
    default:
      result = result / right;
  }
  const bool is_exact = !std::fetestexcept(FE_INEXACT);
  return {result, is_exact};
}

}  // namespace

FloatRanges::Range FloatRanges::range_of(tree value) {
  tree source = locals_.source_of(value);
  if (!is_float_or_double(TREE_TYPE(source))) {
    return {};
  }
  if (TREE_CODE(source) == REAL_CST) {
    const double constant = value_of_float(source);
    return std::isnan(constant) ? Range() : Range{constant, constant, /*may_be_nan=*/false};
  }
  if (ranges_.count(source)) {
    return ranges_[source];
  }
  ranges_[source] = {};  // Nothing is known of a value that goes round a loop.
  Range range;
  if (gassign *assignment = assignment_of(source)) {
    range = of_assignment(assignment);
  } else if (gphi *phi = phi_of(source)) {
    range = {HUGE_VAL, -HUGE_VAL, /*may_be_nan=*/false};
    for (tree input : inputs_of(phi)) {
      const Range each = range_of(input);
      range = {std::min(range.low, each.low), std::max(range.high, each.high),
               range.may_be_nan || each.may_be_nan};
    }
  }
  ranges_[source] = range;
  return range;
}

FloatRanges::Range FloatRanges::of_assignment(gassign *assignment) {
  const tree_code code = gimple_assign_rhs_code(assignment);
  tree type = TREE_TYPE(gimple_assign_lhs(assignment));
  tree first = gimple_assign_rhs1(assignment);
  if (code == FLOAT_EXPR && is_number(first)) {
    return of_integer(first, type);
  }
  if (gimple_assign_single_p(assignment)) {
    return {};
  }
  const Range left = range_of(first);
  if (CONVERT_EXPR_CODE_P(code) || code == PAREN_EXPR) {
    return {rounded_down(exactly(left.low), type), rounded_up(exactly(left.high), type), left.may_be_nan};
  }
  if (code == NEGATE_EXPR) {
    return {-left.high, -left.low, left.may_be_nan};
  }
  if (code == ABS_EXPR) {
    return {0, std::max(-left.low, left.high), left.may_be_nan};
  }
  if (code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == RDIV_EXPR) {
    return of_arithmetic(code, left, range_of(gimple_assign_rhs2(assignment)), type);
  }
  if (code == MIN_EXPR || code == MAX_EXPR) {
    return of_extreme(code, left, range_of(gimple_assign_rhs2(assignment)));
  }
  return {};
}

// Once it is converted to the type.
FloatRanges::Range FloatRanges::of_integer(tree integer, tree type) {
  const Interval of_value = atoms_.range_of(numbers_.exact(integer));
  const Interval of_type = range_of_type(TREE_TYPE(integer));
  const Wide low = std::max(of_value.low, of_type.low);
  const Wide high = std::min(of_value.high, of_type.high);
  return {rounded_down(as_double(low), type), rounded_up(as_double(high), type), /*may_be_nan=*/false};
}

// In place of a NaN, a minimum or a maximum gives the other operand.
FloatRanges::Range FloatRanges::of_extreme(tree_code code, const Range &left, const Range &right) {
  Range range = {std::min(left.low, right.low), std::max(left.high, right.high),
                 left.may_be_nan && right.may_be_nan};
  for (const Range &operand : {left, right}) {
    if (operand.may_be_nan) {
      continue;
    }
    if (code == MIN_EXPR) {
      range.high = std::min(range.high, operand.high);
    } else {
      range.low = std::max(range.low, operand.low);
    }
  }
  return range;
}

FloatRanges::Range FloatRanges::of_arithmetic(tree_code code, const Range &left, const Range &right,
                                              tree type) {
  const bool may_divide_by_zero = code == RDIV_EXPR && right.low <= 0 && right.high >= 0;
  if (!left.is_finite() || !right.is_finite() || may_divide_by_zero) {
    return {};
  }
  Range range = {HUGE_VAL, -HUGE_VAL, /*may_be_nan=*/false};
  for (double one : {left.low, left.high}) {
    for (double other : {right.low, right.high}) {
      const Result result = result_of(code, one, other);
      range.low = std::min(range.low, rounded_down(result, type));
      range.high = std::max(range.high, rounded_up(result, type));
    }
  }
  return range;
}

bool FloatRanges::is_never_true(tree_code code, tree left, tree right) {
  const Range one = range_of(left);
  const Range other = range_of(right);
  if (one.may_be_nan || other.may_be_nan) {
    return false;
  }
  switch (code) {
    case LT_EXPR:
    case UNLT_EXPR:
      return one.low >= other.high;
    case LE_EXPR:
    case UNLE_EXPR:
      return one.low > other.high;
    case GT_EXPR:
    case UNGT_EXPR:
      return one.high <= other.low;
    case GE_EXPR:
    case UNGE_EXPR:
      return one.high < other.low;
    default:
      return code == UNORDERED_EXPR;
  }
}
