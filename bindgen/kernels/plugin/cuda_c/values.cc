#include "values.h"

#include "../front_end/overflows.h"
#include "memory.h"
#include "types.h"

namespace {

string address_value(Body &body, tree object) {
  if (TREE_CODE(object) == FUNCTION_DECL) {
    return address_of_c_variable(placeholder(body.use_address(object)));
  }
  return "(" + storage_of_reference(body, object).address + ")";
}

// The same bits as another scalar type of the same size. No memory is needed for that.
bool is_view_of_register(tree value) {
  if (TREE_CODE(value) != VIEW_CONVERT_EXPR || !is_gimple_val(whole_of(value))) {
    return false;
  }
  tree viewed_type = TREE_TYPE(whole_of(value));
  return !is_aggregate(viewed_type) && int_size_in_bytes(viewed_type) == int_size_in_bytes(TREE_TYPE(value));
}

string view_of_register(Body &body, tree view) {
  tree type = TREE_TYPE(view);
  tree viewed = whole_of(view);
  if (FLOAT_TYPE_P(type) || FLOAT_TYPE_P(TREE_TYPE(viewed))) {
    return converted(body, type, "same_bits<" + c_type(body, type) + ">(" + scalar_value(body, viewed) + ")");
  }
  return operation_value(body, NOP_EXPR, type, {viewed});
}

// A half of a complex number, or the value or the overflow flag of a checked operation.
bool is_part_of_register(tree value) {
  const bool is_part = TREE_CODE(value) == REALPART_EXPR || TREE_CODE(value) == IMAGPART_EXPR;
  return is_part && is_gimple_val(whole_of(value));
}

string part_of_register(Body &body, tree part) {
  const bool is_first = TREE_CODE(part) == REALPART_EXPR;
  string member = is_first ? ".value" : ".has_overflowed";
  if (is_complex_number(TREE_TYPE(whole_of(part)))) {
    member = is_first ? ".re" : ".im";
  }
  return converted(body, TREE_TYPE(part), scalar_value(body, whole_of(part)) + member);
}

// Only offsets have expressions in them. Every other operand in GIMPLE is a single value.
string expression_value(Body &body, tree expression) {
  vector<tree> operands;
  for (int index = 0; index < TREE_OPERAND_LENGTH(expression); index++) {
    operands.push_back(TREE_OPERAND(expression, index));
  }
  return operation_value(body, TREE_CODE(expression), TREE_TYPE(expression), operands);
}

Storage storage_to_write(Body &body, tree target) {
  tree base = get_base_address(target);
  if (base && VAR_P(base) && has_attribute(base, "constant")) {
    body.refuse("constant write");
  }
  return storage_of_reference(body, target);
}

void assign_aggregate(Body &body, const Storage &to, tree value) {
  if (TREE_CODE(value) != CONSTRUCTOR) {
    copy_aggregate(body, to, storage_of_reference(body, value), TREE_TYPE(value));
  } else if (CONSTRUCTOR_NELTS(value) == 0) {
    clear_aggregate(body, to, TREE_TYPE(value));
  } else {
    body.refuse_unknown("an aggregate that GCC has left whole");
  }
}

}  // namespace

string scalar_value(Body &body, tree value) {
  if (TREE_CODE(value) == SSA_NAME) {
    return body.read_register(value);
  }
  if (CONSTANT_CLASS_P(value)) {
    return constant_text(body, value);
  }
  if (TREE_CODE(value) == ADDR_EXPR) {
    return address_value(body, object_at(value));
  }
  if (is_view_of_register(value)) {
    return view_of_register(body, value);
  }
  if (is_part_of_register(value)) {
    return part_of_register(body, value);
  }
  if (DECL_P(value) || REFERENCE_CLASS_P(value)) {
    return read_scalar(body, storage_of_reference(body, value), TREE_TYPE(value));
  }
  if (EXPR_P(value)) {
    return expression_value(body, value);
  }
  body.refuse_unknown(string("GCC's ") + get_tree_code_name(TREE_CODE(value)));
  return "";
}

string argument_value(Body &body, gcall *call, unsigned position) {
  return scalar_value(body, gimple_call_arg(call, position));
}

string passed_value(Body &body, tree value, tree type) {
  if (is_aggregate(type) != is_aggregate(TREE_TYPE(value)) || TREE_CODE(value) == WITH_SIZE_EXPR) {
    body.refuse_unknown("an argument that does not have its parameter's form");
    return "";
  }
  if (is_aggregate(type)) {
    const string copy = body.temporary(c_type(body, type));
    assign_aggregate(body, storage_of_temporary(copy, type), value);
    return copy;
  }
  note_lending(body, value, type);
  if (c_type(body, type) == c_type(body, TREE_TYPE(value))) {
    return scalar_value(body, value);
  }
  return operation_value(body, NOP_EXPR, type, {value});
}

void assign_value(Body &body, tree target, tree type, const string &value) {
  if (TREE_CODE(target) == SSA_NAME) {
    body.write(body.register_name(target) + " = " + value + ";");
    return;
  }
  // A macro may name its argument twice, and the value may be a call.
  const string copy = body.temporary(c_type(body, type));
  body.write(copy + " = " + value + ";");
  assign_variable(body, target, type, copy);
}

void assign_variable(Body &body, tree target, tree type, const string &variable) {
  if (is_aggregate(type)) {
    copy_aggregate(body, storage_to_write(body, target), storage_of_temporary(variable, type), type);
  } else {
    write_scalar(body, storage_to_write(body, target), TREE_TYPE(target), variable);
  }
}

void translate_operation(Body &body, gassign *assignment) {
  vector<tree> operands;
  const unsigned first_after_target = 1;
  for (unsigned index = first_after_target; index < gimple_num_ops(assignment); index++) {
    operands.push_back(gimple_op(assignment, index));
  }
  tree target = gimple_assign_lhs(assignment);
  tree type = TREE_TYPE(target);
  assign_value(body, target, type, operation_value(body, gimple_assign_rhs_code(assignment), type, operands));
}

void translate_assignment(Body &body, gassign *assignment) {
  tree target = gimple_assign_lhs(assignment);
  tree type = TREE_TYPE(target);
  tree first = gimple_assign_rhs1(assignment);
  if (is_aggregate(type)) {
    assign_aggregate(body, storage_to_write(body, target), first);
  } else if (may_overflow_unchecked(assignment)) {
    assign_value(body, target, type, wrapping_value(body, assignment));
  } else if (!gimple_assign_single_p(assignment)) {
    translate_operation(body, assignment);
  } else if (TREE_CODE(target) == SSA_NAME) {
    assign_value(body, target, type, scalar_value(body, first));
  } else {
    note_lending(body, first, type);
    const string value = scalar_value(body, first);
    write_scalar(body, storage_to_write(body, target), type, value);
  }
}
