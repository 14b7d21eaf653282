#include "square_roots.h"

#include "locals.h"

namespace {

const int most_steps_through_conditions = 200;

// Follows what the conditions before a place say of one float. A NaN is not negative, and Sqrt accepts it.
class SignTests {
 public:
  SignTests(Locals &locals, tree number) : locals_(locals), number_(locals.source_of(number)) {}

  bool rule_out_negative_in(basic_block block) {
    for (; block; block = get_immediate_dominator(CDI_DOMINATORS, block)) {
      if (single_pred_p(block) && by_way(single_pred_edge(block))) {
        return true;
      }
    }
    return false;
  }

 private:
  bool by_way(edge way) {
    gcond *condition = condition_of(way->src);
    return condition && by_comparison(gimple_cond_code(condition), gimple_cond_lhs(condition),
                                      gimple_cond_rhs(condition), is_taken_if_true(way));
  }

  bool by_comparison(tree_code code, tree left, tree right, bool holds) {
    const tree_code known = true_comparison(code, holds);
    if ((known == EQ_EXPR || known == NE_EXPR) && integer_zerop(right)) {
      return by_truth(left, /*holds=*/known == NE_EXPR);
    }
    tree limit = locals_.source_of(right);
    if (locals_.source_of(left) != number_ || TREE_CODE(limit) != REAL_CST ||
        !real_compare(GE_EXPR, TREE_REAL_CST_PTR(limit), &dconst0)) {
      return false;
    }
    return known == GT_EXPR || known == GE_EXPR || known == UNGT_EXPR || known == UNGE_EXPR;
  }

  // By the value's being other than zero if `holds`, and zero if not.
  bool by_truth(tree value, bool holds) {
    tree source = locals_.source_of(value);
    if (TREE_CODE(source) == INTEGER_CST) {
      // What never happens rules out everything.
      return holds ? integer_zerop(source) : !integer_zerop(source);
    }
    steps_left_--;
    if (steps_left_ < 0) {
      return false;
    }
    if (gphi *phi = phi_of(source)) {
      return by_choice(phi, holds);
    }
    gassign *assignment = assignment_of(source);
    if (!assignment) {
      return false;
    }
    const tree_code code = gimple_assign_rhs_code(assignment);
    tree left = gimple_assign_rhs1(assignment);
    tree right = gimple_assign_rhs2(assignment);
    const bool tells_of_both_operands = holds ? code == BIT_AND_EXPR : code == BIT_IOR_EXPR;
    if (tells_of_both_operands) {
      return by_truth(left, holds) || by_truth(right, holds);
    }
    return TREE_CODE_CLASS(code) == tcc_comparison && by_comparison(code, left, right, holds);
  }

  // For the value of `and then` or `or else`.
  bool by_choice(gphi *phi, bool holds) {
    // Else the choice may have been made in an earlier iteration of a loop, about another number.
    if (home_of(number_) == gimple_bb(phi) || !dominates(home_of(number_), gimple_bb(phi))) {
      return false;
    }
    for (edge way : gimple_bb(phi)->preds) {
      if (!by_truth(PHI_ARG_DEF_FROM_EDGE(phi, way), holds) && !by_way(way) &&
          !rule_out_negative_in(way->src)) {
        return false;
      }
    }
    return true;
  }

  Locals &locals_;
  tree number_;
  int steps_left_ = most_steps_through_conditions;
};

// The Sqrt of an instance of Ada.Numerics.Generic_Elementary_Functions.
bool calls_square_root(gcall *call) {
  tree callee = gimple_call_fndecl(call);
  return callee && starts_with(file_name_of(DECL_SOURCE_LOCATION(callee)), "a-ngelfu.") &&
         ends_with(IDENTIFIER_POINTER(DECL_NAME(callee)), "__sqrt");
}

// Null for a type that the GPU does not have.
tree bare_square_root_of(tree type) {
  if (TYPE_MODE(type) == SFmode) {
    return builtin_decl_explicit(BUILT_IN_SQRTF);
  }
  return TYPE_MODE(type) == DFmode ? builtin_decl_explicit(BUILT_IN_SQRT) : NULL_TREE;
}

}  // namespace

void drop_checks_of_tested_roots() {
  calculate_dominance_info(CDI_DOMINATORS);
  Locals locals;
  for (basic_block block : blocks_in_order()) {
    for (gimple *statement : statements_of(block)) {
      gcall *call = dyn_cast<gcall *>(statement);
      // Under a handler the call has a jump there, which would have to go too.
      if (!call || !calls_square_root(call) || stmt_can_throw_internal(cfun, call)) {
        continue;
      }
      tree argument = gimple_call_arg(call, 0);
      tree bare = bare_square_root_of(TREE_TYPE(argument));
      if (bare && SignTests(locals, argument).rule_out_negative_in(block)) {
        gimple_call_set_fndecl(call, bare);
        gimple_call_set_fntype(call, TREE_TYPE(bare));
        update_stmt(call);
      }
    }
  }
  free_dominance_info(CDI_DOMINATORS);
}
