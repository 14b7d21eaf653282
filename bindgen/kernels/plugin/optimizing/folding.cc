#include "folding.h"

#include "locals.h"

namespace {

void always_take(edge way) {
  gcond *condition = condition_of(way->src);
  if (way->flags & EDGE_TRUE_VALUE) {
    gimple_cond_make_true(condition);
  } else {
    gimple_cond_make_false(condition);
  }
  update_stmt(condition);
}

edge way_when(basic_block block, bool holds) {
  edge first = EDGE_SUCC(block, 0);
  return ((first->flags & EDGE_TRUE_VALUE) != 0) == holds ? first : other_way(first);
}

void fold_if_constant(Locals &locals, gcond *condition) {
  tree left = locals.source_of(gimple_cond_lhs(condition));
  tree right = locals.source_of(gimple_cond_rhs(condition));
  if (TREE_CODE(left) == INTEGER_CST && TREE_CODE(right) == INTEGER_CST) {
    tree result = fold_binary(gimple_cond_code(condition), boolean_type_node, left, right);
    always_take(way_when(gimple_bb(condition), integer_nonzerop(result)));
  }
}

// What a phi picks for a way out of the condition that comes before it. Null if the way branches again.
tree picked_after(gphi *phi, edge way) {
  while (way->dest != gimple_bb(phi)) {
    if (!single_pred_p(way->dest) || !single_succ_p(way->dest)) {
      return NULL_TREE;
    }
    way = single_succ_edge(way->dest);
  }
  return PHI_ARG_DEF_FROM_EDGE(phi, way);
}

// The number for which the block's condition holds if it is a NaN. Null for any other condition.
tree tested_for_nan(Locals &locals, basic_block block) {
  gcond *condition = condition_of(block);
  if (!condition) {
    return NULL_TREE;
  }
  tree left = locals.source_of(gimple_cond_lhs(condition));
  tree right = locals.source_of(gimple_cond_rhs(condition));
  if (gimple_cond_code(condition) == UNORDERED_EXPR) {
    return left == right ? left : NULL_TREE;
  }

  // GNAT first turns the answer into a number.
  gphi *answer = phi_of(left);
  if (!answer || gimple_cond_code(condition) != NE_EXPR || !integer_zerop(right) ||
      gimple_phi_num_args(answer) != 2) {
    return NULL_TREE;
  }
  basic_block asking = get_immediate_dominator(CDI_DOMINATORS, gimple_bb(answer));
  if (!condition_of(asking)) {
    return NULL_TREE;
  }
  tree yes = picked_after(answer, way_when(asking, true));
  tree no = picked_after(answer, way_when(asking, false));
  const bool is_answer =
      yes && no && integer_onep(locals.source_of(yes)) && integer_zerop(locals.source_of(no));
  return is_answer ? tested_for_nan(locals, asking) : NULL_TREE;
}

// The MIN_EXPR or MAX_EXPR of floats that gives the value. Null if there is none.
gassign *extreme_in(Locals &locals, tree value, const std::map<gphi *, gassign *> &folded) {
  tree source = locals.source_of(value);
  if (gassign *assignment = assignment_of(source)) {
    const tree_code code = gimple_assign_rhs_code(assignment);
    return code == MIN_EXPR || code == MAX_EXPR ? assignment : nullptr;
  }
  return folded.count(phi_of(source)) ? folded.at(phi_of(source)) : nullptr;
}

bool are_operands_of(Locals &locals, gassign *extreme, tree one, tree other) {
  tree left = locals.source_of(gimple_assign_rhs1(extreme));
  tree right = locals.source_of(gimple_assign_rhs2(extreme));
  return (operand_equal_p(left, one) && operand_equal_p(right, other)) ||
         (operand_equal_p(left, other) && operand_equal_p(right, one));
}

bool only_copies_or_picks_extreme(gimple *statement) {
  if (!is_gimple_assign(statement) || gimple_vuse(statement)) {
    return false;
  }
  const tree_code code = gimple_assign_rhs_code(statement);
  return gimple_assign_single_p(statement) || code == MIN_EXPR || code == MAX_EXPR;
}

// Whether the blocks between the two neither have an effect nor lead anywhere else.
bool only_chooses(basic_block from, basic_block to, int blocks_left = 8) {
  for (edge way : from->succs) {
    if (way->dest == to) {
      continue;
    }
    if (blocks_left == 0 || EDGE_COUNT(way->dest->succs) == 0) {
      return false;
    }
    for (gimple *statement : statements_of(way->dest)) {
      if (gimple_code(statement) != GIMPLE_COND && !only_copies_or_picks_extreme(statement)) {
        return false;
      }
    }
    if (!only_chooses(way->dest, to, blocks_left - 1)) {
      return false;
    }
  }
  return true;
}

// GNAT writes 'Max (X, Y) as "if X is a NaN then Y, else if Y is one then X, else their maximum". The
// prelude's maximum is one instruction of the GPU, which treats a NaN in just that way.
void fold_test_for_nan(Locals &locals, gphi *phi, std::map<gphi *, gassign *> &folded) {
  if (!SCALAR_FLOAT_TYPE_P(TREE_TYPE(gimple_phi_result(phi))) || gimple_phi_num_args(phi) != 2) {
    return;
  }
  basic_block testing = get_immediate_dominator(CDI_DOMINATORS, gimple_bb(phi));
  tree tested = tested_for_nan(locals, testing);
  if (!tested || phis_of(gimple_bb(phi)).size() != 1) {
    return;
  }
  edge for_nan = way_when(testing, true);
  tree instead = picked_after(phi, for_nan);
  for (edge way : gimple_bb(phi)->preds) {
    gassign *extreme = extreme_in(locals, PHI_ARG_DEF_FROM_EDGE(phi, way), folded);
    if (instead && extreme && dominates(other_way(for_nan), way->src) &&
        are_operands_of(locals, extreme, tested, locals.source_of(instead)) &&
        only_chooses(testing, gimple_bb(phi))) {
      always_take(other_way(for_nan));
      folded[phi] = extreme;
    }
  }
}

}  // namespace

void fold_branches() {
  calculate_dominance_info(CDI_DOMINATORS);
  Locals locals;
  std::map<gphi *, gassign *> folded;
  for (basic_block block : blocks_in_order()) {
    for (gphi *phi : phis_of(block)) {
      fold_test_for_nan(locals, phi, folded);
    }
    if (gcond *condition = condition_of(block)) {
      fold_if_constant(locals, condition);
    }
  }
  free_dominance_info(CDI_DOMINATORS);
  cleanup_tree_cfg(TODO_update_ssa);
}
