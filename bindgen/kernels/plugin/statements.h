// Lists of GCC's statements and of their operands, in the place of its iterators.
//
// A function is made of blocks, and a block of statements that run in a row. A jump from one block to another
// is an `edge`, here called a "way". Where ways meet, a "phi" gives a register its value by the way that was
// taken. GCC works on one function at a time, the "current function": `cfun`, or `current_function_decl`.
#pragma once

// Without its phis.
inline vector<gimple *> statements_of(basic_block block) {
  vector<gimple *> statements;
  for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
    statements.push_back(gsi_stmt(at));
  }
  return statements;
}

// Null if the block is empty.
inline gimple *last_statement_of(basic_block block) {
  return gsi_stmt(gsi_last_bb(block));
}

// Of the current function, without its phis.
inline vector<gimple *> all_statements() {
  vector<gimple *> statements;
  basic_block block;
  FOR_EACH_BB_FN(block, cfun) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      statements.push_back(gsi_stmt(at));
    }
  }
  return statements;
}

inline void insert_before(gimple *statement, gimple *added) {
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  gsi_insert_before(&at, added, GSI_SAME_STMT);
}

// Without those by which GCC follows the state of memory.
inline vector<gphi *> phis_of(basic_block block) {
  vector<gphi *> phis;
  for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at)) {
    if (!virtual_operand_p(gimple_phi_result(at.phi()))) {
      phis.push_back(at.phi());
    }
  }
  return phis;
}

// One for each way into its block.
inline vector<tree> inputs_of(gphi *phi) {
  vector<tree> inputs;
  for (unsigned index = 0; index < gimple_phi_num_args(phi); index++) {
    inputs.push_back(gimple_phi_arg_def(phi, index));
  }
  return inputs;
}

// With its target, and without those that it leaves out.
inline vector<tree> operands_of(gimple *statement) {
  vector<tree> operands;
  for (unsigned index = 0; index < gimple_num_ops(statement); index++) {
    if (tree operand = gimple_op(statement, index)) {
      operands.push_back(operand);
    }
  }
  return operands;
}

// The statements and phis that read a register. One that reads it twice is there twice.
inline vector<gimple *> users_of(tree ssa_name) {
  vector<gimple *> users;
  use_operand_p use;
  imm_use_iterator uses;
  FOR_EACH_IMM_USE_FAST(use, uses, ssa_name) {
    users.push_back(USE_STMT(use));
  }
  return users;
}

// Null unless the statement calls a function by its name.
inline tree callee_of(gimple *statement) {
  return is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
}

// Empty unless the statement calls a function by its name.
inline string callee_name(gimple *statement) {
  tree callee = callee_of(statement);
  return callee ? link_name(callee) : "";
}

// GCC's own test also wants the arguments' types to fit, which those of GNAT's calls need not.
inline bool calls_built_in(gimple *statement, built_in_function code) {
  tree callee = callee_of(statement);
  return callee && fndecl_built_in_p(callee, code);
}
