// Reads kernels, launches and handlers from the tree that GNAT's front end has analysed.
#include "source.h"

#include "arguments.h"
#include "gnat.h"
#include "representation.h"

Source source;

namespace {

bool is_pragma(Node node, const char *name) {
  return is(node, "N_PRAGMA") && text_of(pragma_name(node)) == name;
}

Node first_argument(Node pragma) {
  return pragma_argument(first_of(pragma_arguments(pragma)));
}

Node second_argument(Node pragma) {
  return pragma_argument(next_of(first_of(pragma_arguments(pragma))));
}

// Of an expression that is a static string.
string text_of_static_string(Node expression) {
  return text_of(name_of_string(string_of_literal(static_string(expression))));
}

string why_not_a_formal(Node formal) {
  if (!is_entity(formal, "E_IN_PARAMETER")) {
    return "has mode out or in out, but a launch copies nothing back. Pass an access value";
  }
  return why_not_an_argument(underlying(etype(formal)));
}

Kernel read_kernel(Node procedure) {
  Kernel kernel;
  kernel.name = get_entity_name(procedure);
  kernel.place = place_of_node(procedure);
  kernel.is_of_algorithm = starts_with(file_name_of(kernel.place), "cuda-algorithms-");
  if (kernel.is_of_algorithm) {
    // Users know it by their own instantiation.
    kernel.place = place_of_sloc(outermost_instantiation(sloc(procedure)));
  }
  for (Node node = first_formal(procedure); node; node = next_formal(node)) {
    Formal formal;
    formal.name = text_of(chars(node));
    const string problem = why_not_a_formal(node);
    if (!problem.empty()) {
      kernel.problem = "parameter " + formal.name + " " + problem;
      return kernel;
    }
    const Node type = underlying(etype(node));
    formal.is_composite = is_array(type) || is_record(type);
    formal.type = describe_type(type);
    formal.representation = representation_of(type, formal.name);
    kernel.formals.push_back(formal);
  }
  return kernel;
}

long stored_bits(Node type) {
  return tree_to_shwi(UI_To_gnu(object_bits(type), integer_type_node));
}

// GNAT's expansion of a launch copies an argument as its own subtype, which the kernel reads as the formal's.
bool is_stored_alike(Node actual, Node formal) {
  const Node given = underlying(etype(actual));
  const Node wanted = underlying(etype(formal));
  if (!is_scalar(wanted) || !knows_size(given) || !knows_size(wanted)) {
    return true;
  }
  if (is_biased(given) || is_biased(wanted)) {
    return given == wanted;
  }
  if (is_float(wanted)) {
    return stored_bits(given) == stored_bits(wanted);
  }
  return stored_bits(given) >= stored_bits(wanted);
}

bool is_named_argument(Node argument) {
  return is(argument, "N_PARAMETER_ASSOCIATION");
}

// Where a formal's argument stands in the call. Past the end if it has none.
unsigned position_of_argument(const vector<Node> &arguments, unsigned formal_index, const string &name) {
  if (formal_index < arguments.size() && !is_named_argument(arguments[formal_index])) {
    return formal_index;
  }
  for (unsigned position = 0; position < arguments.size(); position++) {
    const Node argument = arguments[position];
    if (is_named_argument(argument) && text_of(chars(selector(argument))) == name) {
      return position;
    }
  }
  return arguments.size();
}

// GNAT's expansion passes the arguments in the order of the text, whatever their names say.
void match_arguments(Launch &launch, Node kernel, const vector<Node> &arguments) {
  for (Node formal = first_formal(kernel); formal; formal = next_formal(formal)) {
    const string name = text_of(chars(formal));
    const unsigned position = position_of_argument(arguments, launch.argument_positions.size(), name);
    if (position == arguments.size()) {
      launch.problem = "GNAT passes no default in a launch. Give an argument for " + name;
      return;
    }
    const Node argument = arguments[position];
    const Node actual = is_named_argument(argument) ? named_actual(argument) : argument;
    if (!is_stored_alike(actual, formal)) {
      launch.problem =
          "the argument for " + name + " is stored in another size. Convert it to the formal's subtype";
      return;
    }
    launch.argument_positions.push_back(position);
  }
}

Launch read_launch(Node pragma) {
  Launch launch = {};
  launch.place = place_of_node(pragma);
  const Node call = first_argument(pragma);
  const bool has_arguments = is(call, "N_PROCEDURE_CALL_STATEMENT") || is(call, "N_FUNCTION_CALL");
  const Node kernel = named_entity(has_arguments ? name_of(call) : call);
  if (!kernel) {
    launch.problem = "the call must name a kernel directly";
    return launch;
  }
  launch.kernel_name = get_entity_name(ultimate_alias(kernel));
  vector<Node> arguments;
  if (has_arguments) {
    for (Node argument = first_of(call_arguments(call)); argument; argument = next_of(argument)) {
      arguments.push_back(argument);
    }
  }
  match_arguments(launch, kernel, arguments);
  return launch;
}

// GNAT allows the aspect CUDA_Global in no generic. There, pragma Machine_Attribute says the same. It is read
// here, since GCC never gets one that is on an instance of a subprogram.
bool has_kernel_pragma(Node procedure) {
  for (Node item = first_representation_item(procedure); item; item = next_representation_item(item)) {
    if (is_pragma(item, "machine_attribute") &&
        text_of_static_string(second_argument(item)) == "cuda_global") {
      return true;
    }
  }
  return false;
}

std::set<tree> names_of_functions() {
  std::set<tree> names;
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    names.insert(DECL_NAME(node->decl));
  }
  return names;
}

// `functions` lacks what is in a generic's own text.
bool is_marked_as_kernel(Node node, const std::set<tree> &functions) {
  if (!is_entity(node, "E_PROCEDURE")) {
    return false;
  }
  if (is_kernel(node)) {
    return true;
  }
  const bool has_code = has_machine_attribute(node) && functions.count(get_entity_name(ultimate_alias(node)));
  return has_code && has_kernel_pragma(node);
}

bool is_address_type(Node node) {
  if (!is(node, "N_DEFINING_IDENTIFIER") || !is_type(node)) {
    return false;
  }
  const Node full = etype(node) ? underlying(node) : 0;
  return full && is_address(full);
}

}  // namespace

void read_source() {
  const std::set<tree> functions = names_of_functions();
  for (Node node = first_node; node <= last_node(); node++) {
    if (is_marked_as_kernel(node, functions)) {
      source.kernels.push_back(read_kernel(ultimate_alias(node)));
    } else if (is_pragma(node, "cuda_device")) {
      if (const Node named = named_entity(first_argument(node))) {
        source.device_only.insert(get_entity_name(named));
      }
    } else if (is(node, "N_BLOCK_STATEMENT") && is_pragma(original(node), "cuda_execute")) {
      source.launches.push_back(read_launch(original(node)));
    } else if (is(node, "N_EXCEPTION_HANDLER") && comes_from_source(node)) {
      source.handlers.insert(line_of(place_of_node(node)));
    } else if (is_entity(node, "E_VARIABLE") && has_machine_attribute(node)) {
      source.marked_variables[get_entity_name(node)] = node;
    } else if (is_address_type(node)) {
      source.address_types.insert(get_entity_name(node));
    } else {
      note_change(node);
      note_call(node);
      note_hidden_address(node);
    }
  }
}
