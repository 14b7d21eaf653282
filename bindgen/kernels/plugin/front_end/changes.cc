// Finds where the unit may change a variable of a package, itself or by a call.
#include "gnat.h"
#include "source.h"

namespace {

// For a name such as A in `A (I).B`, the whole of that.
Node whole_name(Node name) {
  while (const Node outer = parent(name)) {
    const bool is_part =
        is(outer, "N_INDEXED_COMPONENT") || is(outer, "N_SELECTED_COMPONENT") || is(outer, "N_SLICE");
    const bool is_view = is(outer, "N_TYPE_CONVERSION") || is(outer, "N_UNCHECKED_TYPE_CONVERSION");
    if (!is_view && !(is_part && prefix(outer) == name)) {
      break;
    }
    name = outer;
  }
  return name;
}

// Whether the object gets a second name there, by a renaming or by an attribute such as 'Access.
bool gets_alias(Node name) {
  const Node user = parent(name);
  if (is(user, "N_ATTRIBUTE_REFERENCE")) {
    return known_to_be_assigned(name, /*only_by_assignment=*/false);
  }
  return is(user, "N_OBJECT_RENAMING_DECLARATION") || is(user, "N_REFERENCE");
}

Node package_variable_named_by(Node name) {
  if (!is(name, "N_IDENTIFIER") && !is(name, "N_EXPANDED_NAME")) {
    return 0;
  }
  const Node named = entity(name);
  if (!named) {
    return 0;
  }
  // GNAT's expansion writes to a constant, to give it its value.
  const bool is_variable =
      is_entity(named, "E_VARIABLE") || (is_entity(named, "E_CONSTANT") && !comes_from_source(name));
  if (!is_variable || !is_at_library_level(named)) {
    return 0;
  }
  const bool stands_alone = parent(name) && !is(parent(name), "N_EXPANDED_NAME");
  return stands_alone ? named : 0;
}

// Null in an elaboration.
tree name_of_subprogram_around(Node node) {
  for (; node && !is(node, "N_COMPILATION_UNIT"); node = parent(node)) {
    if (is(node, "N_SUBPROGRAM_BODY")) {
      return get_entity_name(unique_entity(node));
    }
  }
  return NULL_TREE;
}

// GCC's statements have the line of the name, or of something around it.
vector<Line> lines_around(Node node) {
  vector<Line> lines;
  for (; node && !is(node, "N_COMPILATION_UNIT") && !is(node, "N_SUBPROGRAM_BODY"); node = parent(node)) {
    const bool holds_other_statements = is(node, "N_HANDLED_SEQUENCE_OF_STATEMENTS") ||
                                        is(node, "N_PACKAGE_SPECIFICATION") || is(node, "N_PACKAGE_BODY");
    if (!holds_other_statements) {
      lines.push_back(line_of(place_of_node(node)));
    }
  }
  return lines;
}

bool is_address_or_access(Node type) {
  const Node full = full_type_of(type);
  return full && (is_access(full) || is_address(full));
}

// Null unless the user has written a call of a named function there. GNAT may have replaced the call.
Node function_called_at(Node node) {
  const Node call = original(node);
  if (!is(call, "N_FUNCTION_CALL") || !comes_from_source(call)) {
    return 0;
  }
  const Node callee = named_entity(name_of(call));
  return callee && is_entity(callee, "E_FUNCTION") ? callee : 0;
}

}  // namespace

void note_change(Node node) {
  const Node variable = package_variable_named_by(node);
  if (!variable) {
    return;
  }
  // A pointer that GNAT has made stands for what it designates.
  const bool is_gnats_pointer = !comes_from_source(variable) && is(parent(node), "N_EXPLICIT_DEREFERENCE");
  const Node object = is_gnats_pointer ? parent(node) : node;
  const Node name = whole_name(node);
  if (!gets_alias(name) && !known_to_be_assigned(object, /*only_by_assignment=*/false)) {
    return;
  }
  Change change = {};
  change.makes_alias = gets_alias(name) && is_entity(variable, "E_VARIABLE");
  change.is_of_renaming = renamed_object(variable) != 0;
  change.variable_name = get_entity_name(variable);
  change.place = place_of_node(node);
  change.is_written_by_user = comes_from_source(node) && is_in_main_unit(node);
  change.subprogram_name = name_of_subprogram_around(node);
  change.lines = lines_around(node);
  source.changes.push_back(change);
}

void note_hidden_address(Node node) {
  const Node callee = function_called_at(node);
  if (!callee || !first_formal(callee) || is_in_gnats_library(node)) {
    return;
  }
  const bool is_conversion =
      is(node, "N_UNCHECKED_TYPE_CONVERSION") || text_of(chars(callee)) == "to_integer";
  if (is_conversion && is_address_or_access(etype(first_formal(callee))) &&
      !is_address_or_access(etype(callee))) {
    const vector<Line> lines = lines_around(node);
    source.hiding_addresses.insert(lines.begin(), lines.end());
  }
}

void note_call(Node node) {
  const bool is_name = is(node, "N_IDENTIFIER") || is(node, "N_EXPANDED_NAME");
  if (!is_name || !entity(node) || !parent(node) || !comes_from_source(node)) {
    return;
  }
  const Node callee = entity(node);
  const bool is_subprogram = is_entity(callee, "E_PROCEDURE") || is_entity(callee, "E_FUNCTION");
  const bool is_called =
      is(parent(node), "N_PROCEDURE_CALL_STATEMENT") || is(parent(node), "N_FUNCTION_CALL");
  if (is_subprogram && is_called && is_at_library_level(callee) && is_in_main_unit(node)) {
    WrittenCall call;
    call.callee_name = get_entity_name(callee);
    call.subprogram_name = name_of_subprogram_around(node);
    call.place = place_of_node(node);
    source.calls.push_back(call);
  }
}
