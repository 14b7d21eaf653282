// Gives each kernel an entry that takes the address of every argument, as a launch supplies them.
#include "gnat.h"

#include "gimplify.h"
#include "tree-nested.h"

std::map<tree, vector<Formal>> entries;

namespace {

void keep_visible(symtab_node *node) {
  TREE_PUBLIC(node->decl) = 1;
  DECL_PRESERVE_P(node->decl) = 1;
  node->force_output = true;
  add_attribute(node->decl, "externally_visible");
}

// A composite that Ada passes by reference is used in place; everything else is read from its address.
tree stored_type(const Formal &formal, tree passed) {
  return formal.composite && POINTER_TYPE_P(passed) ? TREE_TYPE(passed) : passed;
}

void add_entry(tree kernel, const vector<Formal> &formals) {
  vector<tree> types, values;
  tree parameter = DECL_ARGUMENTS(kernel);
  for (const Formal &formal : formals) {
    // Not restrict: GCC takes a restrict pointer to a fat pointer to point nowhere, and drops stores.
    types.push_back(build_pointer_type(stored_type(formal, TREE_TYPE(parameter))));
    parameter = DECL_CHAIN(parameter);
  }
  const location_t place = DECL_SOURCE_LOCATION(kernel);
  tree entry = build_decl(place, FUNCTION_DECL, get_identifier((link_name(kernel) + "__cuda_entry").c_str()),
                          build_function_type_array(void_type_node, types.size(), types.data()));
  SET_DECL_ASSEMBLER_NAME(entry, DECL_NAME(entry));
  TREE_STATIC(entry) = 1;
  DECL_RESULT(entry) = build_decl(place, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_INITIAL(entry) = make_node(BLOCK);
  DECL_CONTEXT(DECL_RESULT(entry)) = BLOCK_SUPERCONTEXT(DECL_INITIAL(entry)) = entry;
  tree *last = &DECL_ARGUMENTS(entry);
  for (parameter = DECL_ARGUMENTS(kernel); parameter; parameter = DECL_CHAIN(parameter)) {
    const size_t index = values.size();
    tree passed = TREE_TYPE(parameter);
    if (index >= formals.size()) {  // GNAT's own: the accessibility level of an access parameter.
      values.push_back(build_zero_cst(passed));
      continue;
    }
    tree address = *last = build_decl(place, PARM_DECL, DECL_NAME(parameter), types[index]);
    DECL_ARG_TYPE(address) = types[index];
    DECL_CONTEXT(address) = entry;
    last = &DECL_CHAIN(address);
    const bool in_place = stored_type(formals[index], passed) != passed;
    values.push_back(in_place ? fold_convert(passed, address) : build_simple_mem_ref(address));
  }
  tree call = build_call_expr_loc_array(place, kernel, values.size(), values.data());
  if (side == Side::device) {
    tree type = build_function_type_list(boolean_type_node, NULL_TREE);
    tree is_usual = build2(TRUTH_ANDIF_EXPR, boolean_type_node, build_call_expr(build_fn_decl(HAS_ARRAYS, type), 0),
                           build_call_expr(build_fn_decl(IS_USUAL, type), 0));
    call = build3(COND_EXPR, void_type_node, is_usual, call, unshare_expr(call));
    entries[entry] = formals;
    add_attribute(entry, "kernel");
    // Only inside one function can the PTX be told which memory an address is in.
    add_attribute(entry, "flatten");
  }
  DECL_SAVED_TREE(entry) = build3(BIND_EXPR, void_type_node, NULL_TREE, call, DECL_INITIAL(entry));
  push_struct_function(entry);
  cfun->function_end_locus = place;
  pop_cfun();
  keep_visible(cgraph_node::get_create(entry));
  cgraph_node::finalize_function(entry, true);
}

string parameters_json(tree function, const Kernel &kernel, string &problem) {
  vector<string> listed;
  tree parameter = DECL_ARGUMENTS(function);
  for (const Formal &formal : kernel.formals) {
    tree stored = stored_type(formal, TREE_TYPE(parameter));
    tree size = max_size(TYPE_SIZE_UNIT(stored), true);
    if (!tree_fits_uhwi_p(size)) {
      problem = "the size of parameter " + formal.name + " is not known at compile time. Pass an access value";
      return "[]";
    }
    listed.push_back(joined({quoted(formal.name), std::to_string(tree_to_uhwi(size)),
                             std::to_string(TYPE_ALIGN_UNIT(stored)), formal.type}));
    parameter = DECL_CHAIN(parameter);
  }
  return joined(listed);
}

void expose(cgraph_node *node, const Kernel &kernel) {
  tree function = node->decl;
  string problem = kernel.problem;
  if (decl_function_context(function)) problem = "it is inside a subprogram. Declare it in a library-level package";
  const string parameters = problem.empty() ? parameters_json(function, kernel, problem) : "[]";
  vector<string> bounds;
  if (tree attribute = lookup_attribute("launch_bounds", DECL_ATTRIBUTES(function)))
    for (tree each = TREE_VALUE(attribute); each; each = TREE_CHAIN(each))
      bounds.push_back(tree_fits_shwi_p(TREE_VALUE(each)) ? std::to_string(tree_to_shwi(TREE_VALUE(each))) : "0");
  add_to_report("kernels", joined({quoted(link_name(function)), quoted(IDENTIFIER_POINTER(kernel.name)),
                                   place_json(kernel.place), quoted(problem), parameters, joined(bounds)}));
  if (!problem.empty()) return;
  // On the host its address is its identity, so registration must be able to name it.
  side == Side::host ? keep_visible(node) : add_entry(function, kernel.formals);
}

}  // namespace

void expose_kernels() {
  std::map<tree, cgraph_node *> defined;
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    tree function = node->decl;
    if (!DECL_EXTERNAL(function) && DECL_INITIAL(function)) defined[DECL_NAME(function)] = node;
    if (source.handlers.count(DECL_NAME(function))) {  // It must still be there to be refused.
      DECL_UNINLINABLE(function) = 1;
      add_attribute(function, "noipa");
    }
  }
  for (const Kernel &kernel : source.kernels)
    if (defined.count(kernel.name)) {
      expose(defined[kernel.name], kernel);
      defined.erase(kernel.name);
    }
  for (const Launch &launch : side == Side::host ? source.launches : vector<Launch>())
    add_to_report("launches", joined({quoted(launch.kernel ? IDENTIFIER_POINTER(launch.kernel) : ""),
                                      place_json(launch.place), quoted(launch.problem)}));
  varpool_node *variable;
  FOR_EACH_DEFINED_VARIABLE(variable)
    if (has_attribute(variable->decl, "constant") && !DECL_EXTERNAL(variable->decl)) {
      keep_visible(variable);  // The host writes it, which the compiler cannot see.
      tree size = DECL_SIZE_UNIT(variable->decl);
      add_to_report("constants", joined({quoted(link_name(variable->decl)), std::to_string(tree_to_uhwi(size))}));
    }
}
