// Questions about the blocks of the current function, and the jumps between them.
#pragma once

#include "../gcc.h"

// Whether only an exception leads out of the block, if anything does.
inline bool never_goes_on(basic_block block) {
  return EDGE_COUNT(block->succs) == 0 ||
         (single_succ_p(block) && (single_succ_edge(block)->flags & EDGE_EH));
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
  return EDGE_SUCC(way->src, EDGE_SUCC(way->src, 0) == way ? 1 : 0);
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

inline bool is_header(basic_block block) {
  return loop_outer(block->loop_father) && block->loop_father->header == block;
}

// Of a phi in the header of a loop.
inline tree initial_value(gphi *variable) {
  return PHI_ARG_DEF_FROM_EDGE(variable, loop_preheader_edge(gimple_bb(variable)->loop_father));
}

inline tree next_value(gphi *variable) {
  return PHI_ARG_DEF_FROM_EDGE(variable, loop_latch_edge(gimple_bb(variable)->loop_father));
}
