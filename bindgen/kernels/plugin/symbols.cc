// Reports what each symbol uses, and marks for offloading those that the device can hold.
#include "plugin.h"

#include "gimple-walk.h"

namespace {

// The statement's place, then the calls that it was inlined through.
string places_json(gimple *statement, tree fallback) {
  vector<string> places;
  if (statement && LOCATION_LOCUS(gimple_location(statement)) != UNKNOWN_LOCATION)
    places.push_back(place_json(gimple_location(statement)));
  for (tree block = statement ? gimple_block(statement) : NULL_TREE; block && TREE_CODE(block) == BLOCK;
       block = BLOCK_SUPERCONTEXT(block))
    if (inlined_function_outer_scope_p(block)) places.push_back(place_json(BLOCK_SOURCE_LOCATION(block)));
  places.push_back(place_json(DECL_SOURCE_LOCATION(fallback)));
  return joined(places);
}

bool has_wide_float(tree type, std::set<tree> &seen) {
  if (!type || !TYPE_P(type) || !seen.insert(type).second) return false;
  if (SCALAR_FLOAT_TYPE_P(type)) return TYPE_PRECISION(type) > 64;
  if (RECORD_OR_UNION_TYPE_P(type))
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (has_wide_float(TREE_TYPE(field), seen)) return true;
  if (FUNC_OR_METHOD_TYPE_P(type))
    for (tree each = TYPE_ARG_TYPES(type); each; each = TREE_CHAIN(each))
      if (has_wide_float(TREE_VALUE(each), seen)) return true;
  return has_wide_float(TREE_TYPE(type), seen);
}

tree find_wide_float(tree *operand, int *, void *seen) {
  const bool is_typed = CODE_CONTAINS_STRUCT(TREE_CODE(*operand), TS_TYPED);
  return is_typed && has_wide_float(TREE_TYPE(*operand), *static_cast<std::set<tree> *>(seen)) ? *operand : nullptr;
}

string obstacle_in(symtab_node *node) {
  tree decl = node->decl;
  std::set<tree> seen;
  auto obstacle = [&](const char *what, gimple *statement) {
    return joined({quoted(what), places_json(statement, decl)});
  };
  const bool elaborates = link_name(decl).find("___elabb") != string::npos;
  const auto handler = source.handlers.find(elaborates ? NULL_TREE : DECL_NAME(decl));
  if (!VAR_P(decl) && handler != source.handlers.end())
    return joined({quoted("handler"), joined({place_json(handler->second)})});
  if (VAR_P(decl) && DECL_THREAD_LOCAL_P(decl)) return obstacle("thread-local", nullptr);
  if (VAR_P(decl) && has_attribute(decl, "shared") && DECL_INITIAL(decl)) return obstacle("initialized", nullptr);
  string found = has_wide_float(TREE_TYPE(decl), seen) ? obstacle("wide float", nullptr) : "";
  if (!VAR_P(decl) && DECL_STRUCT_FUNCTION(decl) && DECL_STRUCT_FUNCTION(decl)->cfg)
    each_statement(DECL_STRUCT_FUNCTION(decl), [&](gimple_stmt_iterator &at) {
      gimple *statement = gsi_stmt(at);
      for (unsigned i = 0; found.empty() && i < gimple_num_ops(statement); i++)
        if (walk_tree(gimple_op_ptr(statement, i), find_wide_float, &seen, nullptr))
          found = obstacle("wide float", statement);
      if (gimple_call_builtin_p(statement, BUILT_IN_INIT_DESCRIPTOR) ||
          gimple_call_builtin_p(statement, BUILT_IN_INIT_TRAMPOLINE))
        found = obstacle("nested access", statement);
    });
  return found;
}

vector<std::pair<symtab_node *, gimple *>> uses_of(symtab_node *node) {
  vector<std::pair<symtab_node *, gimple *>> uses;
  ipa_ref *reference;
  for (unsigned i = 0; node->iterate_reference(i, reference); i++)
    uses.push_back({reference->referred, reference->stmt});
  if (cgraph_node *function = dyn_cast<cgraph_node *>(node))
    for (cgraph_edge *call = function->callees; call; call = call->next_callee)
      if (!fndecl_built_in_p(call->callee->decl)) uses.push_back({call->callee, call->call_stmt});
  return uses;
}

}  // namespace

void offload_symbols() {
  std::set<symtab_node *> left_out;
  symtab_node *node;
  FOR_EACH_DEFINED_SYMBOL(node) {
    const string obstacle = obstacle_in(node);
    if (!obstacle.empty()) left_out.insert(node);
    vector<string> uses;
    for (const auto &use : uses_of(node))
      uses.push_back(joined({quoted(link_name(use.first->decl)), places_json(use.second, node->decl)}));
    const bool is_own_copy = !TREE_PUBLIC(node->decl) || DECL_EXTERNAL(node->decl);
    add_to_report("symbols", joined({quoted(link_name(node->decl)), is_own_copy ? "false" : "true",
                                     obstacle.empty() ? "null" : obstacle, joined(uses)}));
  }
  // The back end stops at the mere type of what it cannot hold, so its users stay out too.
  for (size_t before = 0; before != left_out.size();) {
    before = left_out.size();
    FOR_EACH_DEFINED_SYMBOL(node)
      for (const auto &use : uses_of(node))
        if (left_out.count(use.first)) left_out.insert(node);
  }
  if (side != Side::device) return;
  flag_openacc = 1;  // Copies that later passes make inherit the mark only under this flag.
  FOR_EACH_SYMBOL(node) {
    const bool is_placeholder = VAR_P(node->decl) && VOID_TYPE_P(TREE_TYPE(node->decl));  // It crashes the back end.
    std::set<tree> seen;
    node->offloadable = !left_out.count(node) && !is_placeholder && !has_wide_float(TREE_TYPE(node->decl), seen);
    if (node->offloadable) add_attribute(node->decl, "omp declare target");
  }
}
