#include "parameters.h"

#include "../gimple/steps.h"
#include "locals.h"

namespace {

const long largest_copied_record = 128;

// An array in a copy would need local memory to be indexed.
bool has_only_scalars(tree type) {
  if (TYPE_VOLATILE(type) || TREE_ADDRESSABLE(type)) {
    return false;
  }
  if (TREE_CODE(type) != RECORD_TYPE) {
    return INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
  }
  for (tree field : fields_of(type)) {
    if (TREE_THIS_VOLATILE(field) || !has_only_scalars(TREE_TYPE(field))) {
      return false;
    }
  }
  return true;
}

// An access parameter is a pointer too, but not a reference.
bool is_small_record_by_reference(tree parameter) {
  if (TREE_CODE(TREE_TYPE(parameter)) != REFERENCE_TYPE || !ssa_default_def(cfun, parameter)) {
    return false;
  }
  tree record = TREE_TYPE(TREE_TYPE(parameter));
  const long size = int_size_in_bytes(record);
  return TREE_CODE(record) == RECORD_TYPE && size > 0 && size <= largest_copied_record &&
         has_only_scalars(record);
}

void copy_parameter(tree parameter) {
  tree passed = ssa_default_def(cfun, parameter);
  tree copy = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(TREE_TYPE(parameter))));
  TREE_ADDRESSABLE(copy) = 1;
  mark_as_never_written_through_pointers(copy);
  tree address = make_ssa_name(TREE_TYPE(parameter));

  gimple *user;
  use_operand_p use;
  imm_use_iterator uses;
  FOR_EACH_IMM_USE_STMT(user, uses, passed) {
    FOR_EACH_IMM_USE_ON_STMT(use, uses) {
      SET_USE(use, address);
    }
    update_stmt(user);
  }
  gimple_seq statements = nullptr;
  gimple_seq_add_stmt(&statements, gimple_build_assign(copy, build_simple_mem_ref(passed)));
  gimple_seq_add_stmt(&statements, gimple_build_assign(address, build_fold_addr_expr(copy)));
  gsi_insert_seq_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), statements);
}

}  // namespace

void copy_record_parameters() {
  if (!is_kernel_procedure(current_function_decl)) {
    return;
  }
  for (tree parameter : parameters_of(current_function_decl)) {
    if (is_small_record_by_reference(parameter)) {
      copy_parameter(parameter);
      mark_virtual_operands_for_renaming(cfun);
      update_ssa(TODO_update_ssa_only_virtuals);
    }
  }
}
