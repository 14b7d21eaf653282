// Questions about the blocks of the current function, and the jumps between them.
#pragma once

#include "../gcc.h"

inline bool is_for_exception(edge way) {
  return way->flags & EDGE_EH;
}

// Else an exception takes it, or a jump out of a nested subprogram.
inline bool is_ordinary(edge way) {
  return !(way->flags & EDGE_COMPLEX);
}

// For one of the two ways out of a condition.
inline bool is_taken_if_true(edge way) {
  return way->flags & EDGE_TRUE_VALUE;
}

// Whether only an exception leads out of the block, if anything does.
inline bool never_goes_on(basic_block block) {
  return EDGE_COUNT(block->succs) == 0 || (single_succ_p(block) && is_for_exception(single_succ_edge(block)));
}

inline bool ends_in_failure(basic_block block) {
  return block != EXIT_BLOCK_PTR_FOR_FN(cfun) && never_goes_on(block);
}

// Null unless the block ends with a jump that depends on a comparison.
inline gcond *condition_of(basic_block block) {
  return safe_dyn_cast<gcond *>(last_statement_of(block));
}

// For one of the two ways out of a condition.
inline edge other_way(edge way) {
  const edge first = EDGE_SUCC(way->src, 0);
  const edge second = EDGE_SUCC(way->src, 1);
  return way == first ? second : first;
}

// The comparison that is true if the given one has that outcome. For floats, NaNs are left out of account.
inline tree_code true_comparison(tree_code code, bool outcome) {
  return outcome ? code : invert_tree_comparison(code, /*honor_nans=*/false);
}

// Whether every way from the function's start to `later` leads through `earlier`, or ends there.
inline bool dominates(basic_block earlier, basic_block later) {
  return dominated_by_p(CDI_DOMINATORS, later, earlier);
}

inline bool dominates(edge way, basic_block later) {
  return single_pred_p(way->dest) && dominates(way->dest, later);
}

// Each block comes before those that it jumps to, unless that jump repeats a loop.
inline vector<basic_block> blocks_in_order() {
  vector<int> indices(n_basic_blocks_for_fn(cfun));
  indices.resize(pre_and_rev_post_order_compute(nullptr, indices.data(), /*include_entry_exit=*/false));
  vector<basic_block> blocks;
  for (int index : indices) {
    blocks.push_back(BASIC_BLOCK_FOR_FN(cfun, index));
  }
  return blocks;
}

// What the operand names, or is the address of.
inline tree reference_in(tree operand) {
  return TREE_CODE(operand) == ADDR_EXPR ? object_at(operand) : operand;
}

// Such as J and I, for A (I).B (J).
inline vector<tree> indices_in(tree reference) {
  vector<tree> indices;
  for (; handled_component_p(reference); reference = whole_of(reference)) {
    if (TREE_CODE(reference) == ARRAY_REF) {
      indices.push_back(index_of(reference));
    }
  }
  return indices;
}

// Null unless the value is a register that an assignment defines.
inline gassign *assignment_of(tree value) {
  return TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
}

inline gphi *phi_of(tree value) {
  return TREE_CODE(value) == SSA_NAME ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)) : nullptr;
}

// Where a register gets its value. For a parameter or a constant that is the function's start.
inline basic_block home_of(tree value) {
  const bool is_computed = TREE_CODE(value) == SSA_NAME && !SSA_NAME_IS_DEFAULT_DEF(value);
  return is_computed ? gimple_bb(SSA_NAME_DEF_STMT(value)) : ENTRY_BLOCK_PTR_FOR_FN(cfun);
}

// ---- Loops ----
//
// Each iteration starts in the loop's "header", and its "latch" is the block that jumps back there.

// To GCC the whole function is a loop too, with no other around it.
inline bool is_within_loop(basic_block block) {
  return loop_outer(block->loop_father) != nullptr;
}

inline bool is_header(basic_block block) {
  return is_within_loop(block) && block->loop_father->header == block;
}

// The only one from which the loop is entered.
inline basic_block block_before(class loop *loop) {
  return loop_preheader_edge(loop)->src;
}

// Of a phi in the header of a loop.
inline tree initial_value(gphi *variable) {
  return PHI_ARG_DEF_FROM_EDGE(variable, loop_preheader_edge(gimple_bb(variable)->loop_father));
}

inline tree next_value(gphi *variable) {
  return PHI_ARG_DEF_FROM_EDGE(variable, loop_latch_edge(gimple_bb(variable)->loop_father));
}
