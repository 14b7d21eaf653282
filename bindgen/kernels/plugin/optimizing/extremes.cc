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
    return integer_onep(TREE_OPERAND(condition, 1)) && integer_zerop(TREE_OPERAND(condition, 2)) &&
           is_test_for_nan(TREE_OPERAND(condition, 0), number);
  }
  return TREE_CODE(condition) == UNORDERED_EXPR && is_same_number(TREE_OPERAND(condition, 0), number) &&
         is_same_number(TREE_OPERAND(condition, 1), number);
}

// Null unless the expression is a MIN_EXPR or a MAX_EXPR, with nothing around it but such tests.
tree extreme_within(tree expression) {
  if (TREE_CODE(expression) == MIN_EXPR || TREE_CODE(expression) == MAX_EXPR) {
    return expression;
  }
  tree extreme = TREE_CODE(expression) == COND_EXPR ? extreme_within(TREE_OPERAND(expression, 2)) : NULL_TREE;
  for (int tested = 0; extreme && tested < 2; tested++) {
    if (is_test_for_nan(TREE_OPERAND(expression, 0), TREE_OPERAND(extreme, tested)) &&
        is_same_number(TREE_OPERAND(expression, 1), TREE_OPERAND(extreme, 1 - tested))) {
      return extreme;
    }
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
