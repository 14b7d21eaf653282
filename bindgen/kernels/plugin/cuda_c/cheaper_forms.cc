#include "cheaper_forms.h"

#include "../optimizing/numbers.h"
#include "types.h"
#include "values.h"

void translate_fitting_result(Body &body, gassign *result) {
  tree target = gimple_assign_lhs(result);
  tree type = TREE_TYPE(target);
  gcall *operation = checked_operation_under(result);
  if (!operation) {
    translate_operation(body, result);
    return;
  }
  const vector<tree> operands = {gimple_call_arg(operation, 0), gimple_call_arg(operation, 1)};
  const auto has_results_type = [&](tree operand) {
    return c_type(body, TREE_TYPE(operand)) == c_type(body, type);
  };
  if (std::all_of(operands.begin(), operands.end(), has_results_type)) {
    assign_value(body, target, type, operation_value(body, code_of_checked(operation), type, operands));
  } else {
    translate_assignment(body, result);
  }
}

void translate_narrow_step(Body &body, gassign *step, bool has_room, PhiInputs &phi_inputs) {
  class loop *loop = gimple_bb(step)->loop_father;
  tree target = gimple_assign_lhs(step);
  const string counter = body.temporary("i32");
  const string initial = scalar_value(body, initial_value(phi_of(gimple_assign_rhs1(step))));
  const string by = integer_onep(gimple_assign_rhs2(step)) ? " + 1" : " - 1";
  const string start = counter + " = i32(u64(" + initial + ")" + by + ");";
  phi_inputs.on_jump[block_before(loop)].push_back(start);
  assign_value(body, target, TREE_TYPE(target), converted(body, TREE_TYPE(target), counter));

  // With a step after the loop's test, NVIDIA's compiler may turn the loop around so that it ends in a check,
  // and then fail to unroll it.
  const string advance = counter + " = " + counter + by + ";";
  if (has_room) {
    body.write(advance);
  } else {
    phi_inputs.on_jump[loop->latch].push_back(advance);
  }
}

void translate_natural_division(Body &body, gassign *division) {
  tree target = gimple_assign_lhs(division);
  tree type = TREE_TYPE(target);
  const string word = unsigned_c_type(size_in_bits(type));
  const string dividend = call_text(word, {scalar_value(body, gimple_assign_rhs1(division))});
  const string divisor = call_text(word, {scalar_value(body, gimple_assign_rhs2(division))});
  const string sign = gimple_assign_rhs_code(division) == TRUNC_DIV_EXPR ? " / " : " % ";
  assign_value(body, target, type, converted(body, type, dividend + sign + divisor));
}

void translate_remainder_in_ring(Body &body, gassign *remainder) {
  tree target = gimple_assign_lhs(remainder);
  tree type = TREE_TYPE(target);
  const string dividend = scalar_value(body, gimple_assign_rhs1(remainder));
  const string divisor = scalar_value(body, gimple_assign_rhs2(remainder));
  const string usual_operation = operation_value(
      body, FLOOR_MOD_EXPR, type, {gimple_assign_rhs1(remainder), gimple_assign_rhs2(remainder)});
  const string is_outside = call_text("is_outside_ring<" + c_type(body, type) + ">", {dividend, divisor});
  assign_value(body, target, type,
               "(RARELY(" + is_outside + ") ? " + usual_operation + " : " + dividend + ")");
}
