#include "cheaper_forms.h"

#include "../optimizing/numbers.h"
#include "types.h"
#include "values.h"

void translate_fitting_result(Body &body, gassign *result) {
  tree target = gimple_assign_lhs(result);
  tree type = TREE_TYPE(target);
  gcall *operation = checked_operation_under(result);
  const vector<tree> operands = {gimple_call_arg(operation, 0), gimple_call_arg(operation, 1)};
  const auto has_results_type = [&](tree operand) { return c_type(body, TREE_TYPE(operand)) == c_type(body, type); };
  if (std::all_of(operands.begin(), operands.end(), has_results_type)) {
    assign_value(body, target, type, operation_value(body, code_of_checked(operation), type, operands));
  } else {
    translate_assignment(body, result);
  }
}

void translate_natural_division(Body &body, gassign *division) {
  tree target = gimple_assign_lhs(division);
  tree type = TREE_TYPE(target);
  const string word = integer_type(BITS_PER_UNIT * int_size_in_bytes(type), /*is_unsigned=*/true);
  const string dividend = call_text(word, {scalar_value(body, gimple_assign_rhs1(division))});
  const string divisor = call_text(word, {scalar_value(body, gimple_assign_rhs2(division))});
  const string sign = gimple_assign_rhs_code(division) == TRUNC_DIV_EXPR ? " / " : " % ";
  assign_value(body, target, type, converted(body, type, dividend + sign + divisor));
}
