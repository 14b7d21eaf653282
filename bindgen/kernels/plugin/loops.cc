// Unrolls loops as a GPU needs it, where GCC would decide as for a CPU.
#include "plugin.h"

#include "cfgloop.h"
#include "gimple-ssa.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-inline.h"
#include "tree-pass.h"
#include "tree-ssa-loop.h"
#include "tree-chrec.h"
#include "tree-scalar-evolution.h"
#include "tree-ssa-loop-ivopts.h"
#include "tree-ssa-loop-manip.h"
#include "tree-ssa-loop-niter.h"

namespace {

const int most_repeats = 32, most_unrolled_size = 4000, most_small_size = 80, factor = 4;

// A small array lives in registers only if its loops are gone before the compiler decides about it.
// Returns the size that the loop will have.
int mark_for_complete_unrolling(class loop *loop) {
  int size = tree_num_loop_insns(loop, &eni_size_weights);
  bool is_flat = true;
  for (class loop *inner = loop->inner; inner; inner = inner->next) {
    size += mark_for_complete_unrolling(inner) - tree_num_loop_insns(inner, &eni_size_weights);
    is_flat = is_flat && inner->unroll > 1;
  }
  const HOST_WIDE_INT repeats = get_max_loop_iterations_int(loop) + 1;
  const bool is_fixed = repeats > 0 && repeats <= most_repeats + 1;
  if (loop->unroll || !is_flat || !is_fixed || size * repeats > most_unrolled_size) return size;
  loop->unroll = repeats + 1;
  cfun->has_unroll = true;
  return size * repeats;
}

// `while I <= Last loop ... I := I + Step`, whose count GCC gives up on since Step is no constant.
bool describe_stride(class loop *loop, edge exit, tree_niter_desc &count) {
  gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src)));
  if (!test || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_cond_lhs(test)))) return false;
  tree index = gimple_cond_lhs(test), last = gimple_cond_rhs(test), type = TREE_TYPE(index);
  tree_code stays = gimple_cond_code(test);
  if (exit->flags & EDGE_TRUE_VALUE) stays = invert_tree_comparison(stays, false);
  if (stays == GE_EXPR || stays == GT_EXPR) {
    std::swap(index, last);
    stays = swap_tree_comparison(stays);
  }
  if ((stays != LE_EXPR && stays != LT_EXPR) || TYPE_UNSIGNED(type) || TYPE_PRECISION(type) != 32) return false;
  if (!expr_invariant_in_loop_p(loop, last) || !simple_iv(loop, loop, index, &count.control, true)) return false;
  if (integer_zerop(count.control.step)) return false;
  auto exceeds = [&](tree value, int most) {  // Also if it is negative.
    return fold_build2(GT_EXPR, boolean_type_node, fold_convert(unsigned_type_node, value), build_int_cstu(unsigned_type_node, most));
  };
  // Only the original loop runs where a sum could overflow.
  tree step_less_one = fold_build2(MINUS_EXPR, unsigned_type_node, fold_convert(unsigned_type_node, count.control.step), build_one_cst(unsigned_type_node));
  count.may_be_zero = fold_build2(TRUTH_OR_EXPR, boolean_type_node, exceeds(step_less_one, 1 << 26), exceeds(last, 1 << 30));
  count.bound = stays == LT_EXPR ? last : fold_build2(PLUS_EXPR, type, last, build_one_cst(type));
  count.cmp = LT_EXPR;
  count.assumptions = boolean_true_node;
  count.niter = chrec_dont_know;
  return true;
}

bool is_small_and_reads_memory(class loop *loop) {
  bool reads = false, calls = false;
  basic_block *blocks = get_loop_body(loop);
  for (unsigned i = 0; i < loop->num_nodes; i++)
    for (gimple_stmt_iterator at = gsi_start_bb(blocks[i]); !gsi_end_p(at); gsi_next(&at)) {
      reads = reads || gimple_assign_load_p(gsi_stmt(at));
      calls = calls || (is_gimple_call(gsi_stmt(at)) && gimple_vdef(gsi_stmt(at)));
    }
  free(blocks);
  return reads && !calls && (int)tree_num_loop_insns(loop, &eni_size_weights) <= most_small_size;
}

// With one test for several iterations, their loads are on their way together.
void unroll_partly(class loop *loop) {
  tree_niter_desc count;
  edge exit = single_dom_exit(loop);
  if (!exit || !is_small_and_reads_memory(loop) || !can_duplicate_loop_p(loop)) return;
  if (can_unroll_loop_p(loop, factor, &count) || describe_stride(loop, exit, count)) {
    initialize_original_copy_tables();
    tree_unroll_loop(loop, factor, &count);
    free_original_copy_tables();
    scev_reset();
  }
}

// An assumption counts as a way out of its loop, and only a loop with one way out can be unrolled.
void drop_assumptions_in_loops() {
  bool dropped = false;
  basic_block block;
  FOR_EACH_BB_FN(block, cfun) {
    gcond *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block)));
    if (!test || !loop_outer(block->loop_father)) continue;
    for (edge way : block->succs)
      if (!EDGE_COUNT(way->dest->succs) && gimple_seq_unreachable_p(bb_seq(way->dest))) {
        way->flags & EDGE_TRUE_VALUE ? gimple_cond_make_false(test) : gimple_cond_make_true(test);
        update_stmt(test);
        dropped = true;
      }
  }
  if (dropped) cleanup_tree_cfg(TODO_update_ssa);
}

}  // namespace

void unroll_loops() {
  drop_assumptions_in_loops();
  loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
  if (number_of_loops(cfun) > 1) {
    rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa);
    scev_initialize();
    estimate_numbers_of_iterations(cfun);
    for (class loop *loop = current_loops->tree_root->inner; loop; loop = loop->next) mark_for_complete_unrolling(loop);
    vector<class loop *> innermost;
    for (class loop *loop : loops_list(cfun, LI_ONLY_INNERMOST))
      if (!loop->unroll) innermost.push_back(loop);
    for (class loop *loop : innermost) unroll_partly(loop);
    free_numbers_of_iterations_estimates(cfun);
    scev_finalize();
  }
  loop_optimizer_finalize();
}
