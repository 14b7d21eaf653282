#include "result_sources.h"

#include "../gnat_runtime.h"
#include "fat_pointers.h"

namespace {

class Search {
 public:
  explicit Search(Locals &locals) : locals_(locals), statements_(all_statements()) {}

  ResultSources sources() {
    found_.are_all_known = follow_returns() && (!found_.allocations.empty() || !found_.calls.empty());
    return found_;
  }

 private:
  // Each of these returns whether it has understood all that it met.

  bool follow_returns() {
    for (gimple *statement : statements_) {
      if (greturn *exit = dyn_cast<greturn *>(statement)) {
        tree result = gimple_return_retval(exit);
        if (!result || !follow_variable(result)) {
          return false;
        }
      }
    }
    return true;
  }

  bool follow_variable(tree variable) {
    if (!VAR_P(variable) || is_global_var(variable) || TREE_ADDRESSABLE(variable)) {
      return false;
    }
    if (!followed_.insert(variable).second) {
      return true;
    }
    for (gimple *statement : statements_) {
      tree target = gimple_get_lhs(statement);
      const bool writes_it = target && get_base_address(target) == variable && !gimple_clobber_p(statement);
      if (!writes_it) {
        continue;
      }
      const bool is_understood =
          target == variable ? follow_whole(statement) : follow_half(statement, variable);
      if (!is_understood) {
        return false;
      }
    }
    return true;
  }

  bool follow_whole(gimple *write) {
    if (!is_gimple_call(write)) {
      return follow_variable(gimple_assign_rhs1(write));
    }
    found_.calls.insert(write);
    return true;
  }

  bool follow_half(gimple *write, tree variable) {
    tree half = gimple_get_lhs(write);
    if (TREE_CODE(half) != COMPONENT_REF || whole_of(half) != variable || !gimple_assign_single_p(write)) {
      return false;
    }
    if (!is_address_of_bounds(half)) {
      return true;
    }
    tree address = locals_.source_of(gimple_assign_rhs1(write));
    if (TREE_CODE(address) != ADDR_EXPR) {
      return false;
    }
    gimple *allocation = allocation_of_bounds(locals_, reference_in(address));
    found_.allocations.insert(allocation);
    return allocation != nullptr;
  }

  Locals &locals_;
  vector<gimple *> statements_;
  std::set<tree> followed_;
  ResultSources found_;
};

}  // namespace

ResultSources find_result_sources(Locals &locals) {
  const bool is_fat_pointer = bounds_type_of(result_type_of(current_function_decl)) != NULL_TREE;
  return is_fat_pointer ? Search(locals).sources() : ResultSources();
}

gimple *allocation_of_bounds(Locals &locals, tree reference) {
  if (TREE_CODE(reference) != COMPONENT_REF || !has_name(field_of(reference), "BOUNDS")) {
    return nullptr;
  }
  tree object = whole_of(reference);
  if (!is_plain_dereference(object)) {
    return nullptr;
  }
  tree address = locals.source_of(pointer_of(object));
  while (assignment_of(address) && gimple_assign_cast_p(assignment_of(address))) {
    address = locals.source_of(gimple_assign_rhs1(assignment_of(address)));
  }
  gimple *origin = TREE_CODE(address) == SSA_NAME ? SSA_NAME_DEF_STMT(address) : nullptr;
  return origin && callee_name(origin) == secondary_stack_allocate ? origin : nullptr;
}
