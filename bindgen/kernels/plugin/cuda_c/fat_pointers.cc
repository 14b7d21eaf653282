#include "fat_pointers.h"

namespace {

bool is_bounds_field(tree field) {
  return has_name(field, "P_BOUNDS");
}

bool is_fat_pointer(tree type) {
  return bounds_type_of(type) != NULL_TREE;
}

bool points_to_fat_pointer(tree type) {
  return POINTER_TYPE_P(type) && holds_fat_pointer(TREE_TYPE(type));
}

// GCC's record of what a subprogram shares with those nested in it.
bool is_frame(tree type) {
  tree name = TYPE_IDENTIFIER(type);
  return name && starts_with(IDENTIFIER_POINTER(name), "FRAME.");
}

bool is_part_of_frame(tree reference) {
  return TREE_CODE(reference) == COMPONENT_REF && is_frame(TREE_TYPE(whole_of(reference)));
}

bool is_between_fat_pointers(tree view) {
  return is_fat_pointer(TREE_TYPE(view)) && is_fat_pointer(TREE_TYPE(whole_of(view)));
}

// Whether it is a local variable, or a part of one that shares its bytes with nothing of another type.
bool is_plain_local(tree reference) {
  switch (TREE_CODE(reference)) {
    case PARM_DECL:
    case RESULT_DECL:
      return true;
    case VAR_DECL:
      return !is_global_var(reference);
    case MEM_REF:
      return is_frame(TREE_TYPE(reference));
    case COMPONENT_REF:
      return TREE_CODE(TREE_TYPE(whole_of(reference))) == RECORD_TYPE && is_plain_local(whole_of(reference));
    case ARRAY_REF:
      return is_plain_local(whole_of(reference));
    case VIEW_CONVERT_EXPR:
      return is_between_fat_pointers(reference) && is_plain_local(whole_of(reference));
    default:
      return false;
  }
}

// Ada's own names have their package before them, but for subprograms that are units and GNAT's runtime.
bool may_be_written_in_c(tree function) {
  const string name = link_name(function);
  const bool has_package = name.find("__", /*pos=*/1) != string::npos;
  const bool is_adas_name = has_package || starts_with(name, "_ada_") || starts_with(name, "__gnat_");
  return DECL_EXTERNAL(function) && !is_adas_name;
}

// Whether it gives one register the value of another.
bool is_copy_of_address(gimple *statement) {
  if (gimple_code(statement) == GIMPLE_PHI) {
    return true;
  }
  const bool is_copy = gimple_assign_ssa_name_copy_p(statement) || gimple_assign_cast_p(statement);
  return is_copy && TREE_CODE(gimple_assign_rhs1(statement)) == SSA_NAME &&
         POINTER_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
}

bool is_test_for_null(gimple *statement) {
  if (gcond *condition = dyn_cast<gcond *>(statement)) {
    return integer_zerop(gimple_cond_rhs(condition));
  }
  return is_gimple_assign(statement) &&
         TREE_CODE_CLASS(gimple_assign_rhs_code(statement)) == tcc_comparison &&
         integer_zerop(gimple_assign_rhs2(statement));
}

// A frame has the address of each parameter that is a record, and not a copy.
bool is_address_of_parameter(tree value) {
  if (TREE_CODE(value) == ADDR_EXPR) {
    return TREE_CODE(object_at(value)) == PARM_DECL && points_to_fat_pointer(TREE_TYPE(value));
  }
  return is_part_of_frame(value) && points_to_fat_pointer(TREE_TYPE(value)) &&
         !is_frame(TREE_TYPE(TREE_TYPE(value)));
}

// One that leads to bounds, and that may therefore only be read through.
bool is_guarded_address(tree value) {
  return is_address_of_bounds(value) || is_address_of_parameter(value);
}

bool leads_to_bounds(tree value) {
  return holds_fat_pointer(TREE_TYPE(value)) || is_guarded_address(value);
}

bool puts_guarded_address_into_register(gimple *statement) {
  return gimple_assign_single_p(statement) && TREE_CODE(gimple_assign_lhs(statement)) == SSA_NAME &&
         is_guarded_address(gimple_assign_rhs1(statement));
}

// In a place from which it will come as a guarded address again.
bool keeps_address_guarded(gimple *statement) {
  if (!gimple_assign_single_p(statement)) {
    return false;
  }
  tree target = gimple_assign_lhs(statement);
  tree value = gimple_assign_rhs1(statement);
  if (TREE_CODE(target) == SSA_NAME) {
    return TREE_CODE(value) == ADDR_EXPR && is_address_of_parameter(value);
  }
  const bool is_plain_value = TREE_CODE(value) == SSA_NAME || is_address_of_parameter(value);
  return is_plain_value && is_guarded_address(target) && is_plain_local(target);
}

bool stores_fat_pointer_elsewhere(gimple *statement) {
  tree target = gimple_get_lhs(statement);
  if (!target) {
    return false;
  }
  tree stored_type = TREE_TYPE(target);
  if (gimple_assign_single_p(statement)) {
    tree value = gimple_assign_rhs1(statement);
    const bool is_static = TREE_CODE(value) == CONSTRUCTOR || (VAR_P(value) && is_global_var(value));
    if (is_static) {
      return false;
    }
    stored_type = TREE_TYPE(value);
  } else if (gcall *call = dyn_cast<gcall *>(statement)) {
    stored_type = gimple_call_return_type(call);
  }
  const bool stays_in_view = holds_fat_pointer(TREE_TYPE(target)) && is_plain_local(target);
  return holds_fat_pointer(stored_type) && !stays_in_view;
}

bool hands_fat_pointer_out_of_ada(gimple *statement) {
  vector<tree> values;
  if (gasm *inline_ptx = dyn_cast<gasm *>(statement)) {
    for (unsigned index = 0; index < gimple_asm_ninputs(inline_ptx); index++) {
      values.push_back(TREE_VALUE(gimple_asm_input_op(inline_ptx, index)));
    }
    for (unsigned index = 0; index < gimple_asm_noutputs(inline_ptx); index++) {
      values.push_back(TREE_VALUE(gimple_asm_output_op(inline_ptx, index)));
    }
  } else if (gcall *call = dyn_cast<gcall *>(statement)) {
    if (gimple_call_fndecl(call) && may_be_written_in_c(gimple_call_fndecl(call))) {
      for (unsigned index = 0; index < gimple_call_num_args(call); index++) {
        values.push_back(gimple_call_arg(call, index));
      }
    }
  }
  return std::any_of(values.begin(), values.end(),
                     [](tree value) { return holds_fat_pointer(TREE_TYPE(value)); });
}

class Exposure {
 public:
  explicit Exposure(const vector<gimple *> &statements) {
    for (gimple *statement : statements) {
      if (puts_guarded_address_into_register(statement)) {
        const bool is_of_bounds = is_address_of_bounds(gimple_assign_rhs1(statement));
        add_with_copies(is_of_bounds ? of_bounds_ : of_parameters_, gimple_assign_lhs(statement));
      }
    }
  }

  bool is_in(gimple *statement) {
    if (is_copy_of_address(statement) && gimple_code(statement) != GIMPLE_PHI) {
      return false;
    }
    if (is_test_for_null(statement) || keeps_address_guarded(statement)) {
      return false;
    }
    return stores_fat_pointer_elsewhere(statement) || hands_fat_pointer_out_of_ada(statement) ||
           has_exposing_operand(statement);
  }

 private:
  static void add_with_copies(std::set<tree> &registers, tree address) {
    if (!registers.insert(address).second) {
      return;
    }
    for (gimple *user : users_of(address)) {
      if (is_copy_of_address(user)) {
        tree copy = is_gimple_assign(user) ? gimple_assign_lhs(user) : gimple_phi_result(user);
        add_with_copies(registers, copy);
      }
    }
  }

  bool is_guarded(tree address) const {
    return of_bounds_.count(address) || of_parameters_.count(address);
  }

  // GIMPLE converts one pointer to another without a statement, so a register's type may hide what it is for.
  bool designates_fat_pointer(tree address) const {
    return of_parameters_.count(address) || points_to_fat_pointer(TREE_TYPE(address));
  }

  bool has_exposing_operand(gimple *statement) {
    if (gphi *phi = dyn_cast<gphi *>(statement)) {
      for (tree value : inputs_of(phi)) {
        if (TREE_CODE(value) != SSA_NAME && is_exposing(value)) {
          return true;
        }
      }
      return false;
    }
    for (tree operand : operands_of(statement)) {
      const bool is_defined_here = TREE_CODE(operand) == SSA_NAME && SSA_NAME_DEF_STMT(operand) == statement;
      if (!is_defined_here && is_exposing(operand)) {
        return true;
      }
    }
    return false;
  }

  bool is_exposing(tree operand) {
    return walk_tree(&operand, find_exposing_part, this, nullptr) != NULL_TREE;
  }

  // A callback of walk_tree.
  static tree find_exposing_part(tree *part, int *walks_into_part, void *exposure) {
    // To read through an address tells nothing about it.
    if (TREE_CODE(*part) == MEM_REF && TREE_CODE(pointer_of(*part)) == SSA_NAME) {
      *walks_into_part = false;
    }
    return static_cast<Exposure *>(exposure)->is_exposing_part(*part) ? *part : NULL_TREE;
  }

  bool is_exposing_part(tree part) const {
    switch (TREE_CODE(part)) {
      case SSA_NAME:
        return is_guarded(part);
      case ADDR_EXPR:
        return is_exposed_by_its_address(object_at(part));
      case MEM_REF:
        return designates_fat_pointer(pointer_of(part)) && !holds_fat_pointer(TREE_TYPE(part));
      case BIT_FIELD_REF:
      case VIEW_CONVERT_EXPR:
        return leads_to_bounds(whole_of(part)) && !is_between_fat_pointers(part);
      default:
        return false;
    }
  }

  bool is_exposed_by_its_address(tree object) const {
    tree whole = object;
    while (handled_component_p(whole)) {
      whole = whole_of(whole);
    }
    if (TREE_CODE(whole) == MEM_REF && is_guarded(pointer_of(whole))) {
      return true;
    }
    return leads_to_bounds(object) && !is_frame(TREE_TYPE(object)) && is_plain_local(whole);
  }

  // The registers that hold guarded addresses.
  std::set<tree> of_bounds_;
  std::set<tree> of_parameters_;
};

}  // namespace

tree bounds_type_of(tree type) {
  if (TREE_CODE(type) != RECORD_TYPE) {
    return NULL_TREE;
  }
  for (tree field : fields_of(type)) {
    if (is_bounds_field(field)) {
      return TREE_TYPE(TREE_TYPE(field));
    }
  }
  return NULL_TREE;
}

bool holds_fat_pointer(tree type) {
  if (TREE_CODE(type) == ARRAY_TYPE) {
    return holds_fat_pointer(TREE_TYPE(type));
  }
  if (!RECORD_OR_UNION_TYPE_P(type)) {
    return false;
  }
  for (tree field : fields_of(type)) {
    if (is_bounds_field(field) || holds_fat_pointer(TREE_TYPE(field))) {
      return true;
    }
  }
  return false;
}

bool is_address_of_bounds(tree reference) {
  return TREE_CODE(reference) == COMPONENT_REF && is_bounds_field(field_of(reference));
}

bool exposes_bounds(const vector<gimple *> &statements) {
  Exposure exposure(statements);
  return std::any_of(statements.begin(), statements.end(),
                     [&](gimple *statement) { return exposure.is_in(statement); });
}
