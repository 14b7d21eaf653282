#include "inlining.h"

#include "../gnat_runtime.h"

namespace {

// Statements of GIMPLE. An index into an array takes about twenty.
const long largest_callee = 400;
const long largest_callee_with_one_caller = 2000;
const long largest_caller = 4000;

// Each copy has variables of its own.
const long most_copied_variable_bytes = 1024;

vector<tree> chosen_callees;

string file_of_function(tree function) {
  return file_name_of(DECL_SOURCE_LOCATION(function));
}

// A failure in a library names the line that has called it, and the build tells those apart by function.
bool are_both_users_or_both_cudas(tree caller, tree callee) {
  const bool is_caller_cudas = starts_with(file_of_function(caller), "cuda");
  const bool is_callee_cudas = starts_with(file_of_function(callee), "cuda");
  return is_caller_cudas == is_callee_cudas;
}

// GCC makes such a function to compute the size of an array's rows.
bool computes_size(tree function) {
  return DECL_ARTIFICIAL(function) && starts_with(link_name(function), "_GLOBAL__SZ");
}

long statement_count(function *body) {
  long count = 0;
  basic_block block;
  FOR_EACH_BB_FN(block, body) {
    count += statements_of(block).size();
  }
  return count;
}

long variable_bytes(function *body) {
  long bytes = 0;
  unsigned index;
  tree variable;
  FOR_EACH_LOCAL_DECL(body, index, variable) {
    if (VAR_P(variable) && !is_global_var(variable) && AGGREGATE_TYPE_P(TREE_TYPE(variable))) {
      bytes += std::max(int_size_in_bytes(TREE_TYPE(variable)), 0L);
    }
  }
  return bytes;
}

bool may_lead_to(cgraph_node *from, cgraph_node *to, std::set<cgraph_node *> &seen) {
  for (cgraph_edge *call = from->callees; call; call = call->next_callee) {
    if (call->callee == to || (seen.insert(call->callee).second && may_lead_to(call->callee, to, seen))) {
      return true;
    }
  }
  return false;
}

// The build sets up handlers, clean-ups and tests of the stack for each function that has a need of them.
bool needs_own_frame(cgraph_node *callee, function *body) {
  std::set<cgraph_node *> seen;
  return body->eh->region_tree || body->calls_alloca || may_lead_to(callee, callee, seen);
}

// Only at a call does a caller get the bounds of its result. See ../cuda_c/array_results.h.
bool allocates_result(cgraph_node *function) {
  for (cgraph_edge *call = function->callees; call; call = call->next_callee) {
    if (link_name(call->callee->decl) == secondary_stack_allocate) {
      return true;
    }
  }
  return false;
}

// In statements, for each call. Empty if it is not to be inlined.
std::optional<long> growth_by_inlining(cgraph_node *callee) {
  function *body = DECL_STRUCT_FUNCTION(callee->decl);
  if (!callee->has_gimple_body_p() || !body || !gimple_in_ssa_p(body) || DECL_UNINLINABLE(callee->decl)) {
    return std::nullopt;
  }
  const long size = statement_count(body);
  if (computes_size(callee->decl)) {
    return size;
  }
  if (is_from_gnat(callee->decl) || !are_both_users_or_both_cudas(current_function_decl, callee->decl) ||
      needs_own_frame(callee, body) || allocates_result(callee)) {
    return std::nullopt;
  }
  const bool has_one_caller = !callee->callers->next_caller;
  const bool is_small_enough =
      has_one_caller ? size <= largest_callee_with_one_caller
                     : size <= largest_callee && variable_bytes(body) <= most_copied_variable_bytes;
  if (!is_small_enough) {
    return std::nullopt;
  }
  return size;
}

}  // namespace

bool is_from_gnat(tree function) {
  const string file = file_of_function(function);
  // Its files for the children of Ada, GNAT, Interfaces and System.
  for (const char *start : {"a-", "g-", "i-", "s-"}) {
    if (starts_with(file, start)) {
      return true;
    }
  }
  return file == "cuda_libdevice.ads";
}

void choose_callees_to_inline() {
  std::map<cgraph_node *, long> call_counts;
  vector<cgraph_node *> callees;
  for (cgraph_edge *call = cgraph_node::get(current_function_decl)->callees; call; call = call->next_callee) {
    if (DECL_DISREGARD_INLINE_LIMITS(call->callee->decl)) {
      continue;  // It is Inline_Always.
    }
    if (!call_counts.count(call->callee)) {
      callees.push_back(call->callee);
    }
    call_counts[call->callee]++;
  }
  long size = statement_count(cfun);
  for (cgraph_node *callee : callees) {
    const std::optional<long> growth_per_call = growth_by_inlining(callee);
    if (!growth_per_call) {
      continue;
    }
    const long growth = *growth_per_call * call_counts[callee];
    if (size + growth <= largest_caller) {
      size += growth;
      DECL_DISREGARD_INLINE_LIMITS(callee->decl) = 1;
      chosen_callees.push_back(callee->decl);
    }
  }
}

void forget_chosen_callees() {
  for (tree callee : chosen_callees) {
    DECL_DISREGARD_INLINE_LIMITS(callee) = 0;
  }
  chosen_callees.clear();
}
