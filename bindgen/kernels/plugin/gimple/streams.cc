// Keeps 'Read, 'Write, 'Input, 'Output and 'Put_Image out of the device's dispatch tables.
#include "steps.h"

namespace {

std::set<tree> stream_thunks;

// What GNAT puts after a name for overloading or nesting, such as "__2" or "Xbn", is made of these.
const char suffix_characters[] = "0123456789_Xbn";

// GNAT ends the name of each with two capitals, before any such suffix.
bool is_stream_primitive(tree function) {
  string name = IDENTIFIER_POINTER(DECL_NAME(function));
  name.erase(name.find_last_not_of(suffix_characters) + 1);
  for (const char *ending : {"SR", "SW", "SI", "SO", "PI"}) {
    if (ends_with(name, ending)) {
      return true;
    }
  }
  return stream_thunks.count(function) > 0;
}

// These two are callbacks of walk_tree, which stops at the first result that is not null.

tree find_stream_primitive(tree *operand, int *, void *) {
  if (TREE_CODE(*operand) != ADDR_EXPR) {
    return NULL_TREE;
  }
  tree target = object_at(*operand);
  return TREE_CODE(target) == FUNCTION_DECL && is_stream_primitive(target) ? target : NULL_TREE;
}

tree drop_if_stream_primitive(tree *operand, int *, void *) {
  if (find_stream_primitive(operand, nullptr, nullptr)) {
    *operand = build_zero_cst(TREE_TYPE(*operand));
  }
  return NULL_TREE;
}

// GNAT puts a thunk, named T and a number, before a primitive of an interface. GNAT 14 does before 'Input
// too.
void find_stream_thunks() {
  cgraph_node *node;
  FOR_EACH_FUNCTION(node) {
    const bool may_be_thunk = strstr(IDENTIFIER_POINTER(DECL_NAME(node->decl)), "__T") != nullptr;
    if (may_be_thunk &&
        walk_tree_without_duplicates(&DECL_SAVED_TREE(node->decl), find_stream_primitive, nullptr)) {
      stream_thunks.insert(node->decl);
    }
  }
}

}  // namespace

void drop_stream_primitives_from_tables() {
  find_stream_thunks();
  varpool_node *variable;
  FOR_EACH_VARIABLE(variable) {
    walk_tree(&DECL_INITIAL(variable->decl), drop_if_stream_primitive, nullptr, nullptr);
  }
}

void drop_stream_primitives_from_function() {
  for (gimple *statement : all_statements()) {
    if (gimple_assign_single_p(statement) || gimple_assign_cast_p(statement)) {
      drop_if_stream_primitive(gimple_assign_rhs1_ptr(statement), nullptr, nullptr);
    } else if (calls_built_in(statement, BUILT_IN_INIT_DESCRIPTOR)) {
      const unsigned subprogram_position = 1;
      drop_if_stream_primitive(gimple_call_arg_ptr(statement, subprogram_position), nullptr, nullptr);
    }
  }
}
