// GIMPLE's operations as C expressions. ../../device/prelude/arithmetic.cuh has those that C lacks.
//
// C leaves undefined what GIMPLE defines: small unsigned operands become signed, and a negative number must
// not be shifted left. Such operations are done in an unsigned type of at least 32 bits. Signed overflow is
// undefined in both, and stays so, because NVIDIA's optimizer needs that for its loops.
// ../front_end/overflows.h says where GNAT cannot be trusted with that.
#include "types.h"
#include "values.h"

namespace {

// The same in C for every type.
const std::map<tree_code, string> plain_operators = {
    {TRUNC_DIV_EXPR, "/"}, {EXACT_DIV_EXPR, "/"}, {RDIV_EXPR, "/"},      {TRUNC_MOD_EXPR, "%"},
    {BIT_AND_EXPR, "&"},   {BIT_IOR_EXPR, "|"},   {BIT_XOR_EXPR, "^"},   {RSHIFT_EXPR, ">>"},
    {TRUTH_AND_EXPR, "&"}, {TRUTH_OR_EXPR, "|"},  {TRUTH_XOR_EXPR, "^"},
};

const std::map<tree_code, string> overflowing_operators = {
    {PLUS_EXPR, "+"},
    {MINUS_EXPR, "-"},
    {MULT_EXPR, "*"},
};

const std::map<tree_code, string> comparison_operators = {
    {EQ_EXPR, "=="}, {NE_EXPR, "!="}, {LT_EXPR, "<"}, {LE_EXPR, "<="}, {GT_EXPR, ">"}, {GE_EXPR, ">="},
};

// Each of these is true for a NaN, and so is the negation of an ordinary comparison.
const std::map<tree_code, string> negated_comparison_operators = {
    {UNLT_EXPR, ">="},
    {UNLE_EXPR, ">"},
    {UNGT_EXPR, "<="},
    {UNGE_EXPR, "<"},
};

const std::map<tree_code, string> prelude_functions = {
    {MIN_EXPR, "least"},
    {MAX_EXPR, "greatest"},
    {ABS_EXPR, "magnitude"},
    {ABSU_EXPR, "unsigned_magnitude"},
    {FLOOR_DIV_EXPR, "floor_quotient"},
    {FLOOR_MOD_EXPR, "floor_remainder"},
    {CEIL_DIV_EXPR, "ceiling_quotient"},
    {ROUND_DIV_EXPR, "rounded_quotient"},
    {ORDERED_EXPR, "are_ordered"},
    {UNORDERED_EXPR, "!are_ordered"},
    {LTGT_EXPR, "are_less_or_greater"},
    {UNEQ_EXPR, "!are_less_or_greater"},
};

string in_wrapping_type(tree type, const string &value) {
  const long bits = std::max(32L, size_in_bits(type));
  return unsigned_c_type(bits) + "(" + value + ")";
}

// An operand of +, - or *.
string overflowing_operand(tree type, const string &value) {
  const bool wraps = INTEGRAL_TYPE_P(type) && TYPE_OVERFLOW_WRAPS(type);
  const bool is_large_and_unsigned = TYPE_UNSIGNED(type) && size_in_bits(type) >= 32;
  return wraps && !is_large_and_unsigned ? in_wrapping_type(type, value) : value;
}

// C has few operators for pointers, and orders only those into one object.
bool takes_pointers_as_they_are(tree_code code, tree type) {
  if (CONVERT_EXPR_CODE_P(code)) {
    return POINTER_TYPE_P(type);
  }
  return code == POINTER_PLUS_EXPR || code == EQ_EXPR || code == NE_EXPR || code == COND_EXPR;
}

// Empty if the operation is not known. The result still has to be converted to `type`.
string unconverted_value(tree_code code, tree type, const vector<string> &operands) {
  const string &left = operands.front();
  const string &right = operands.back();
  if ((code == LSHIFT_EXPR || code == RSHIFT_EXPR) && size_in_bits(type) == 128) {
    return call_text(code == LSHIFT_EXPR ? "shifted_left" : "shifted_right", operands);
  }
  if (plain_operators.count(code)) {
    return left + " " + plain_operators.at(code) + " " + right;
  }
  if (comparison_operators.count(code)) {
    return left + " " + comparison_operators.at(code) + " " + right;
  }
  if (negated_comparison_operators.count(code)) {
    return "!(" + left + " " + negated_comparison_operators.at(code) + " " + right + ")";
  }
  if (overflowing_operators.count(code)) {
    const string &sign = overflowing_operators.at(code);
    return overflowing_operand(type, left) + " " + sign + " " + overflowing_operand(type, right);
  }
  if (prelude_functions.count(code)) {
    return call_text(prelude_functions.at(code), operands);
  }
  switch (code) {
    case NOP_EXPR:
    case CONVERT_EXPR:
    case NON_LVALUE_EXPR:
    case PAREN_EXPR:
    case FLOAT_EXPR:
    case FIX_TRUNC_EXPR:
      return left;
    case NEGATE_EXPR:
      return "-" + overflowing_operand(type, left);
    case BIT_NOT_EXPR:
      return "~" + left;
    case TRUTH_NOT_EXPR:
      return "!" + left;
    case LSHIFT_EXPR:
      return in_wrapping_type(type, left) + " << " + right;
    case LROTATE_EXPR:
      return call_text("rotated_left<" + to_string(TYPE_PRECISION(type)) + ">", operands);
    case RROTATE_EXPR:
      return call_text("rotated_right<" + to_string(TYPE_PRECISION(type)) + ">", operands);
    case POINTER_PLUS_EXPR:
      return left + " + i64(" + right + ")";
    case POINTER_DIFF_EXPR:
      return left + " - " + right;
    case COND_EXPR:
      return operands[0] + " ? " + operands[1] + " : " + operands[2];
    default:
      return "";
  }
}

}  // namespace

string wrapping_value(Body &body, gassign *operation) {
  tree type = TREE_TYPE(gimple_assign_lhs(operation));
  const tree_code code = gimple_assign_rhs_code(operation);
  const string left = in_wrapping_type(type, scalar_value(body, gimple_assign_rhs1(operation)));
  if (code == NEGATE_EXPR) {
    return converted(body, type, "-" + left);
  }
  const string right = in_wrapping_type(type, scalar_value(body, gimple_assign_rhs2(operation)));
  return converted(body, type, left + " " + overflowing_operators.at(code) + " " + right);
}

string operation_value(Body &body, tree_code code, tree type, const vector<tree> &operands) {
  vector<string> values;
  for (tree operand : operands) {
    const string value = scalar_value(body, operand);
    const bool needs_number = POINTER_TYPE_P(TREE_TYPE(operand)) && !takes_pointers_as_they_are(code, type);
    values.push_back(needs_number ? "u64(" + value + ")" : value);
  }
  if (code == COMPLEX_EXPR && is_complex_number(type)) {
    return call_text("make_complex", values);
  }
  if (CONVERT_EXPR_CODE_P(code) && is_complex_number(type) &&
      c_type(body, type) == c_type(body, TREE_TYPE(operands[0]))) {
    return values[0];
  }
  if (code == COMPLEX_EXPR) {  // A result with its overflow flag.
    return c_type(body, type) + "{" + values[0] + ", " + values[1] + " != 0}";
  }
  string value = values.empty() ? "" : unconverted_value(code, type, values);
  if (value.empty() || TREE_CODE(type) == COMPLEX_TYPE) {
    body.refuse_unknown(string("GCC's operation ") + get_tree_code_name(code));
    return "";
  }
  const bool converts_integer = CONVERT_EXPR_CODE_P(code) && !POINTER_TYPE_P(TREE_TYPE(operands[0]));
  if (POINTER_TYPE_P(type) && converts_integer) {
    value = "u64(" + value + ")";
  }
  return converted(body, type, value);
}
