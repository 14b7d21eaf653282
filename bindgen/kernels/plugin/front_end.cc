// Reads kernels, launches and handlers from the tree that GNAT's front end has analysed.
#include "gnat.h"

Source source;

namespace {

location_t place_of(Node node) {
  location_t place = UNKNOWN_LOCATION;
  Sloc_to_locus(sloc(node), &place, false, NULL_TREE);
  return place;
}

bool is_pragma(Node node, const char *name) {
  return is(node, "N_PRAGMA") && text_of(pragma_name(node)) == name;
}

Node first_argument(Node pragma) { return pragma_argument(first_of(pragma_arguments(pragma))); }

Node named_entity(Node name) {
  if (is(name, "N_DEFINING_IDENTIFIER")) return name;
  return is(name, "N_IDENTIFIER") || is(name, "N_EXPANDED_NAME") ? entity(name) : 0;
}

Kernel read_kernel(Node procedure) {
  Kernel kernel = {get_entity_name(procedure), place_of(procedure), {}, ""};
  for (Node formal = first_formal(procedure); formal; formal = next_formal(formal)) {
    const Node type = underlying(etype(formal));
    const string name = text_of(chars(formal));
    const string why = is_entity(formal, "E_IN_PARAMETER")
                           ? why_not_an_argument(type)
                           : "has mode out or in out, but a launch copies nothing back. Pass an access value";
    if (!why.empty() && kernel.problem.empty()) kernel.problem = "parameter " + name + " " + why;
    kernel.formals.push_back({name, is_array(type) || is_record(type), why.empty() ? describe_type(type) : "",
                              why.empty() ? first_indices(type) : vector<int>()});
  }
  return kernel;
}

// The expansion copies an argument as its own subtype, which the kernel reads as the formal's.
bool is_stored_alike(Node actual, Node formal) {
  const Node given = underlying(etype(actual)), wanted = underlying(etype(formal));
  if (!is_scalar(wanted) || !knows_size(given) || !knows_size(wanted)) return true;
  auto bits = [](Node type) { return tree_to_shwi(UI_To_gnu(object_bits(type), integer_type_node)); };
  if (is_biased(given) || is_biased(wanted)) return given == wanted;
  return is_float(wanted) ? bits(given) == bits(wanted) : bits(given) >= bits(wanted);
}

// The expansion passes the arguments in the order of the text, whatever their names say.
Launch read_launch(Node pragma) {
  const Node call = first_argument(pragma);
  const bool has_arguments = is(call, "N_PROCEDURE_CALL_STATEMENT") || is(call, "N_FUNCTION_CALL");
  const Node named = named_entity(has_arguments ? name_of(call) : call);
  if (!named) return {NULL_TREE, place_of(pragma), {}, "the call must name a kernel directly"};
  Launch launch = {get_entity_name(ultimate_alias(named)), place_of(pragma), {}, ""};
  vector<Node> arguments;
  for (Node each = has_arguments ? first_of(call_arguments(call)) : 0; each; each = next_of(each))
    arguments.push_back(each);
  for (Node formal = first_formal(named); formal; formal = next_formal(formal)) {
    auto is_named = [&](unsigned i) { return is(arguments[i], "N_PARAMETER_ASSOCIATION"); };
    const string name = text_of(chars(formal));
    unsigned at = launch.written.size();
    if (at >= arguments.size() || is_named(at))
      for (at = 0; at < arguments.size(); at++)
        if (is_named(at) && text_of(chars(selector(arguments[at]))) == name) break;
    if (at == arguments.size())
      launch.problem = "GNAT passes no default in a launch. Give an argument for " + name;
    else if (!is_stored_alike(is_named(at) ? named_actual(arguments[at]) : arguments[at], formal))
      launch.problem = "the argument for " + name + " is stored in another size. Convert it to the formal's subtype";
    launch.written.push_back(at);
  }
  return launch;
}

void note_handler(Node handler) {
  Node body = handler;
  while (body && !is(body, "N_SUBPROGRAM_BODY") && !is(body, "N_COMPILATION_UNIT")) body = parent(body);
  if (!body) return;
  if (is(body, "N_SUBPROGRAM_BODY"))
    source.handlers.insert({get_entity_name(unique_entity(body)), place_of(handler)});
  else if (!strcmp(lbasename(LOCATION_FILE(place_of(handler))), lbasename(main_input_filename)))
    source.handlers.insert({NULL_TREE, place_of(handler)});
}

}  // namespace

void read_front_end() {
  for (Node node = 2, last = last_node(); node <= last; node++) {
    if (is_entity(node, "E_PROCEDURE") && is_kernel(node)) {
      source.kernels.push_back(read_kernel(node));
    } else if (is_pragma(node, "cuda_device")) {
      if (Node named = named_entity(first_argument(node))) source.device_only.insert(get_entity_name(named));
    } else if (is(node, "N_BLOCK_STATEMENT") && is_pragma(original(node), "cuda_execute")) {
      source.launches.push_back(read_launch(original(node)));
    } else if (side != Side::host && is(node, "N_EXCEPTION_HANDLER") && comes_from_source(node)) {
      // The runtime's handlers only turn one exception into another.
      if (!in_runtime(node)) note_handler(node);
    }
  }
}
