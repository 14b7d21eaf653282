#include "overflows.h"

#include "gnat.h"

extern "C" bool are_all_checks_suppressed asm("opt__suppress_checks");

namespace {

// A line and a column. All copies of an expression have the same, and so do all instances of a generic.
using Spot = std::pair<Line, int>;

std::set<Spot> safe_spots;

Spot spot_of(location_t place) {
  return {line_of(place), LOCATION_COLUMN(place)};
}

bool is_sum_or_product_node(Node node) {
  return is(node, "N_OP_ADD") || is(node, "N_OP_SUBTRACT") || is(node, "N_OP_MULTIPLY");
}

// GCC merges an operation with those in its operands, as in N + 4 - 1.
bool has_checked_part(Node node, const std::set<int> &checked_places) {
  if (checked_places.count(sloc(node))) {
    return true;
  }
  if (is_sum_or_product_node(node)) {
    return has_checked_part(left_operand(node), checked_places) ||
           has_checked_part(right_operand(node), checked_places);
  }
  const bool is_conversion = is(node, "N_TYPE_CONVERSION") || is(node, "N_UNCHECKED_TYPE_CONVERSION") ||
                             is(node, "N_QUALIFIED_EXPRESSION");
  return is(node, "N_OP_MINUS") ||
         (is_conversion && has_checked_part(converted_expression(node), checked_places));
}

// The loops that GNAT writes, as for the copy of a packed slice, step an index once more after its last use.
// That overflows if the array ends at the last value of its index type.
bool steps_hidden_index(gassign *assignment) {
  tree target = gimple_assign_lhs(assignment);
  tree left = gimple_assign_rhs1(assignment);
  if (gimple_assign_rhs_code(assignment) != PLUS_EXPR || TREE_CODE(target) != SSA_NAME ||
      TREE_CODE(left) != SSA_NAME) {
    return false;
  }
  // Only GNAT's own names have a capital.
  tree name = SSA_NAME_IDENTIFIER(target);
  return name && name == SSA_NAME_IDENTIFIER(left) && ISUPPER(IDENTIFIER_POINTER(name)[0]);
}

// Null unless the statement gives a variable its value.
tree value_assigned_by(tree statement) {
  const tree_code code = TREE_CODE(statement);
  if (code == DECL_EXPR && VAR_P(DECL_EXPR_DECL(statement))) {
    return DECL_INITIAL(DECL_EXPR_DECL(statement));
  }
  if (code != MODIFY_EXPR && code != INIT_EXPR) {
    return NULL_TREE;
  }
  tree target = TREE_OPERAND(statement, 0);
  tree value = TREE_OPERAND(statement, 1);
  return DECL_P(target) ? value : NULL_TREE;
}

// A callback of walk_tree. GIMPLE makes one statement of N := M + 1, at the place of the assignment.
tree move_to_safe_operation(tree *statement, int *, void *) {
  tree value = value_assigned_by(*statement);
  if (value && BINARY_CLASS_P(value) && safe_spots.count(spot_of(EXPR_LOCATION(value)))) {
    SET_EXPR_LOCATION(*statement, EXPR_LOCATION(value));
  }
  return NULL_TREE;
}

void find_safe_spots() {
  vector<Node> operations;
  std::set<int> checked_places;
  for (Node node = first_node; node <= last_node(); node++) {
    if (is_sum_or_product_node(node)) {
      operations.push_back(node);
      if (has_overflow_check(node)) {
        checked_places.insert(sloc(node));
      }
    }
  }
  std::set<Spot> unsafe_spots;
  for (Node node : operations) {
    if (has_checked_part(node, checked_places)) {
      unsafe_spots.insert(spot_of(place_of_node(node)));
    } else if (comes_from_source(node)) {
      safe_spots.insert(spot_of(place_of_node(node)));
    }
  }
  for (const Spot &spot : unsafe_spots) {
    safe_spots.erase(spot);
  }
}

}  // namespace

void find_safe_operations() {
  if (!are_all_checks_suppressed) {
    find_safe_spots();
  }
  cgraph_node *function;
  FOR_EACH_FUNCTION(function) {
    if (DECL_SAVED_TREE(function->decl)) {
      walk_tree_without_duplicates(&DECL_SAVED_TREE(function->decl), move_to_safe_operation, nullptr);
    }
  }
}

bool may_overflow_unchecked(gassign *assignment) {
  const tree_code code = gimple_assign_rhs_code(assignment);
  tree type = TREE_TYPE(gimple_assign_lhs(assignment));
  const bool is_arithmetic =
      code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR;
  if (!is_arithmetic || !INTEGRAL_TYPE_P(type) || TYPE_OVERFLOW_WRAPS(type)) {
    return false;
  }
  if (are_all_checks_suppressed) {
    return steps_hidden_index(assignment);
  }
  // GNAT makes a negation of 0 - N, and forgets its check.
  return code == NEGATE_EXPR || !safe_spots.count(spot_of(gimple_location(assignment)));
}
