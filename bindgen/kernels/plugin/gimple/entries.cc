// Reports the unit's kernels and constant memory, and gives each kernel an entry on the device.
//
// Ada passes some parameters by copy and some by reference, and adds hidden ones. An entry hides that: it
// takes the address of each argument, as a launch supplies them, and calls the kernel's procedure.
#include "../cuda_c/array_types.h"
#include "../cuda_c/fat_pointers.h"
#include "../front_end/arguments.h"
#include "../front_end/gnat.h"
#include "../front_end/representation.h"
#include "../front_end/source.h"
#include "steps.h"

namespace {

const char entry_suffix[] = "__cuda_entry";

void keep_visible(symtab_node *node) {
  TREE_PUBLIC(node->decl) = 1;
  DECL_PRESERVE_P(node->decl) = 1;
  node->force_output = true;
  add_attribute(node->decl, "externally_visible");
}

// A formal of a kernel, as both GNAT and GCC know it.
struct Argument {
  const Formal &formal;
  tree parameter;

  bool is_passed_by_reference() const {
    return formal.is_composite && POINTER_TYPE_P(TREE_TYPE(parameter));
  }

  // Of what a launch copies.
  tree type() const {
    tree passed = TREE_TYPE(parameter);
    return is_passed_by_reference() ? TREE_TYPE(passed) : passed;
  }

  // Null unless it is known at compile time.
  tree size() const {
    tree largest = max_size(TYPE_SIZE_UNIT(type()), /*largest=*/true);
    return tree_fits_uhwi_p(largest) ? largest : NULL_TREE;
  }
};

vector<Argument> arguments_of(tree function, const vector<Formal> &formals) {
  const vector<tree> parameters = parameters_of(function);
  vector<Argument> arguments;
  for (size_t index = 0; index < formals.size(); index++) {
    arguments.push_back({formals[index], parameters[index]});
  }
  return arguments;
}

// With its parameters, and no body yet.
tree declare_entry(tree kernel, const vector<Formal> &formals) {
  const location_t place = DECL_SOURCE_LOCATION(kernel);
  vector<tree> types;
  tree addresses = NULL_TREE;
  for (const Argument &argument : arguments_of(kernel, formals)) {
    tree type = build_pointer_type(argument.type());
    tree address = build_decl(place, PARM_DECL, DECL_NAME(argument.parameter), type);
    DECL_ARG_TYPE(address) = type;
    types.push_back(type);
    addresses = chainon(addresses, address);
  }
  tree name = get_identifier((link_name(kernel) + entry_suffix).c_str());
  tree type = build_function_type_array(void_type_node, types.size(), types.data());
  tree entry = build_decl(place, FUNCTION_DECL, name, type);
  SET_DECL_ASSEMBLER_NAME(entry, name);
  TREE_STATIC(entry) = 1;
  DECL_ARTIFICIAL(entry) = 1;
  DECL_ARGUMENTS(entry) = addresses;
  for (tree address : parameters_of(entry)) {
    DECL_CONTEXT(address) = entry;
  }
  DECL_RESULT(entry) = build_decl(place, RESULT_DECL, NULL_TREE, void_type_node);
  DECL_CONTEXT(DECL_RESULT(entry)) = entry;
  DECL_INITIAL(entry) = make_node(BLOCK);
  BLOCK_SUPERCONTEXT(DECL_INITIAL(entry)) = entry;
  return entry;
}

tree call_from_entry(tree entry, tree kernel, const vector<Formal> &formals) {
  const vector<tree> addresses = parameters_of(entry);
  const vector<tree> parameters = parameters_of(kernel);
  const vector<Argument> arguments = arguments_of(kernel, formals);
  vector<tree> values;
  for (size_t index = 0; index < parameters.size(); index++) {
    tree type = TREE_TYPE(parameters[index]);
    if (index >= arguments.size()) {
      // The rest are GNAT's own: the accessibility level of each access parameter.
      values.push_back(build_zero_cst(type));
    } else if (arguments[index].is_passed_by_reference()) {
      values.push_back(fold_convert(type, addresses[index]));
    } else {
      values.push_back(build_simple_mem_ref(addresses[index]));
    }
  }
  return build_call_expr_loc_array(DECL_SOURCE_LOCATION(kernel), kernel, values.size(), values.data());
}

void add_entry(tree kernel, const vector<Formal> &formals) {
  tree entry = declare_entry(kernel, formals);
  tree call = call_from_entry(entry, kernel, formals);
  DECL_SAVED_TREE(entry) = build3(BIND_EXPR, void_type_node, NULL_TREE, call, DECL_INITIAL(entry));
  push_struct_function(entry);
  cfun->function_end_locus = DECL_SOURCE_LOCATION(kernel);
  pop_cfun();
  keep_visible(cgraph_node::get_create(entry));
  cgraph_node::finalize_function(entry, /*no_collect=*/true);
}

string why_not_launchable(tree function, const Kernel &kernel) {
  if (decl_function_context(function)) {
    return "it is inside a subprogram. Declare it, or its instance, in a library-level package";
  }
  if (!kernel.problem.empty()) {
    return kernel.problem;
  }
  for (const Argument &argument : arguments_of(function, kernel.formals)) {
    if (!argument.size()) {
      return "the size of parameter " + argument.formal.name +
             " is not known at compile time. Pass an access value";
    }
  }
  return "";
}

// Null unless it is a fat pointer whose bounds a host can work with.
Json array_layout_json(tree type) {
  if (!has_plain_bounds(type)) {
    return Json();
  }
  vector<Json> dimensions;
  for (const BoundFields &bounds : dimensions_of(type)) {
    dimensions.push_back(Json::object({
        {"offset", long{int_byte_position(bounds.first)}},
        {"size", long{int_size_in_bytes(TREE_TYPE(bounds.first))}},
        {"is_signed", !TYPE_UNSIGNED(TREE_TYPE(bounds.first))},
    }));
  }
  return Json::object({
      {"bounds_size", long{int_size_in_bytes(bounds_type_of(type))}},
      {"element_size", element_size_of(type)},
      {"dimensions", dimensions},
  });
}

vector<Json> parameters_json(tree function, const Kernel &kernel) {
  vector<Json> parameters;
  for (const Argument &argument : arguments_of(function, kernel.formals)) {
    parameters.push_back(Json::object({
        {"name", argument.formal.name},
        {"size", Json::big_number(argument.size())},
        {"align", long{TYPE_ALIGN_UNIT(argument.type())}},
        {"type", argument.formal.type},
        {"representation", argument.formal.representation},
        {"array", array_layout_json(argument.type())},
    }));
  }
  return parameters;
}

vector<Json> launch_bounds_json(tree function) {
  vector<Json> bounds;
  if (tree attribute = lookup_attribute("launch_bounds", DECL_ATTRIBUTES(function))) {
    for (tree each = TREE_VALUE(attribute); each; each = TREE_CHAIN(each)) {
      tree bound = TREE_VALUE(each);
      bounds.push_back(tree_fits_shwi_p(bound) ? long{tree_to_shwi(bound)} : 0L);
    }
  }
  return bounds;
}

// Makes the unit's object refer to a symbol that ../../host/tables.c.j2 defines. That draws the kernels out
// of a static library. If nothing has made them, the linker stops, and shows the symbol's name as the cure.
void demand_device_code(tree kernel) {
  const string symbol = link_name(kernel) + "__needs_the_Linker_or_Library_Builder_of_cuda_kernels_gpr";
  const string text =
      ".pushsection .data.cuda_demands, \"awR\"\n.balign 8\n.quad " + symbol + "\n.popsection";
  symtab->finalize_toplevel_asm(build_string(text.size(), text.c_str()));
}

void expose_kernel(cgraph_node *node, const Kernel &kernel, Side side) {
  tree function = node->decl;
  const string problem = why_not_launchable(function, kernel);
  const Json reported = Json::object({
      {"symbol", link_name(function)},
      {"entity", IDENTIFIER_POINTER(kernel.name)},
      {"place", place_json(kernel.place)},
      {"is_of_algorithm", kernel.is_of_algorithm},
      {"problem", problem},
      {"params", problem.empty() ? parameters_json(function, kernel) : vector<Json>()},
      {"launch_bounds", launch_bounds_json(function)},
  });
  add_to_report("kernels", reported);
  if (!problem.empty()) {
    return;
  }
  if (side == Side::host) {
    keep_visible(node);  // There its address is its identity, so the registration must be able to name it.
    demand_device_code(function);
  } else {
    add_entry(function, kernel.formals);
  }
}

Json representation_of_variable(tree variable) {
  const auto found = source.marked_variables.find(DECL_NAME(variable));
  if (found == source.marked_variables.end()) {
    return Json::object({});
  }
  return representation_of(etype(found->second), text_of(chars(found->second)));
}

Json type_of_variable(tree variable) {
  const auto found = source.marked_variables.find(DECL_NAME(variable));
  return describe_type(found == source.marked_variables.end() ? 0 : etype(found->second));
}

void expose_constant_memory() {
  varpool_node *variable;
  FOR_EACH_DEFINED_VARIABLE(variable) {
    if (has_attribute(variable->decl, "constant") && !DECL_EXTERNAL(variable->decl)) {
      keep_visible(variable);  // The host writes it, which the compiler cannot see.
      const Json reported = Json::object({
          {"symbol", link_name(variable->decl)},
          {"size", Json::big_number(DECL_SIZE_UNIT(variable->decl))},
          {"place", place_json(DECL_SOURCE_LOCATION(variable->decl))},
          {"type", type_of_variable(variable->decl)},
          {"representation", representation_of_variable(variable->decl)},
      });
      add_to_report("constants", reported);
    }
  }
}

}  // namespace

bool is_kernel_procedure(tree function) {
  const auto is_it = [&](const Kernel &kernel) { return kernel.name == DECL_NAME(function); };
  return std::any_of(source.kernels.begin(), source.kernels.end(), is_it);
}

bool is_kernel_entry(tree function) {
  return ends_with(link_name(function), entry_suffix);
}

void expose_kernels(Side side) {
  std::map<tree, cgraph_node *> defined;
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    tree function = node->decl;
    if (!DECL_EXTERNAL(function) && DECL_INITIAL(function)) {
      defined[DECL_NAME(function)] = node;
    }
  }
  for (const Kernel &kernel : source.kernels) {
    if (defined.count(kernel.name)) {
      expose_kernel(defined[kernel.name], kernel, side);
      defined.erase(kernel.name);  // Its spec and its body may both be among the kernels.
    }
  }
  expose_constant_memory();
}
