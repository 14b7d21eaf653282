#include "extremes.h"

#include "../gcc.h"

namespace {

bool is_same_number(tree tested, tree number) {
  const bool is_saved_copy =
      TREE_CODE(tested) == SAVE_EXPR && is_same_number(TREE_OPERAND(tested, 0), number);
  return is_saved_copy || tested == number || operand_equal_p(tested, number);
}

bool is_test_for_nan(tree condition, tree number) {
  STRIP_NOPS(condition);
  if (TREE_CODE(condition) == NE_EXPR && integer_zerop(TREE_OPERAND(condition, 1))) {
    return is_test_for_nan(TREE_OPERAND(condition, 0), number);
  }
  if (TREE_CODE(condition) == COND_EXPR) {
    return integer_onep(COND_EXPR_THEN(condition)) && integer_zerop(COND_EXPR_ELSE(condition)) &&
           is_test_for_nan(COND_EXPR_COND(condition), number);
  }
  return TREE_CODE(condition) == UNORDERED_EXPR && is_same_number(TREE_OPERAND(condition, 0), number) &&
         is_same_number(TREE_OPERAND(condition, 1), number);
}

// Whether the choice starts with "if `tested` is a NaN then `other`".
bool replaces_nan(tree choice, tree tested, tree other) {
  return is_test_for_nan(COND_EXPR_COND(choice), tested) && is_same_number(COND_EXPR_THEN(choice), other);
}

// Null unless the expression is a MIN_EXPR or a MAX_EXPR, with nothing around it but such tests.
tree extreme_within(tree expression) {
  if (TREE_CODE(expression) == MIN_EXPR || TREE_CODE(expression) == MAX_EXPR) {
    return expression;
  }
  if (TREE_CODE(expression) != COND_EXPR) {
    return NULL_TREE;
  }
  tree extreme = extreme_within(COND_EXPR_ELSE(expression));
  if (!extreme) {
    return NULL_TREE;
  }
  tree left = TREE_OPERAND(extreme, 0);
  tree right = TREE_OPERAND(extreme, 1);
  if (replaces_nan(expression, left, right) || replaces_nan(expression, right, left)) {
    return extreme;
  }
  return NULL_TREE;
}

// A callback of walk_tree.
tree drop_tests_if_extreme(tree *expression, int *, void *) {
  if (TREE_CODE(*expression) == COND_EXPR && TREE_TYPE(*expression) &&
      SCALAR_FLOAT_TYPE_P(TREE_TYPE(*expression))) {
    if (tree extreme = extreme_within(*expression)) {
      *expression = extreme;
    }
  }
  return NULL_TREE;
}

}  // namespace

void drop_tests_around_extremes() {
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    if (DECL_SAVED_TREE(node->decl)) {
      walk_tree_without_duplicates(&DECL_SAVED_TREE(node->decl), drop_tests_if_extreme, nullptr);
    }
  }
}
