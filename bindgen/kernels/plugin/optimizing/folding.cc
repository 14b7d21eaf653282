#include "folding.h"

#include "locals.h"

namespace {

void fold_if_constant(Locals &locals, gcond *condition) {
  tree left = locals.source_of(gimple_cond_lhs(condition));
  tree right = locals.source_of(gimple_cond_rhs(condition));
  if (TREE_CODE(left) != INTEGER_CST || TREE_CODE(right) != INTEGER_CST) {
    return;
  }
  if (integer_zerop(fold_binary(gimple_cond_code(condition), boolean_type_node, left, right))) {
    gimple_cond_make_false(condition);
  } else {
    gimple_cond_make_true(condition);
  }
  update_stmt(condition);
}

}  // namespace

void fold_branches() {
  calculate_dominance_info(CDI_DOMINATORS);
  Locals locals;
  for (basic_block block : blocks_in_order()) {
    if (gcond *condition = condition_of(block)) {
      fold_if_constant(locals, condition);
    }
  }
  free_dominance_info(CDI_DOMINATORS);
  cleanup_tree_cfg(TODO_update_ssa);
}
