// Names for the parts of GCC's trees, which GCC's own macros reach by position.
//
// GCC has one type, `tree`, for every type, declaration, constant and expression. TREE_CODE tells its kind,
// and TREE_TYPE its type. For a pointer, an array or a function type, TREE_TYPE is the type of the target,
// the element or the result. These are the kinds that the plugin meets most, and its words for them:
//
//   SSA_NAME           a "register": a scalar that is assigned by just one statement
//   COMPONENT_REF      A.B
//   ARRAY_REF          A (I)
//   VIEW_CONVERT_EXPR  a "view": the bytes of A as another type
//   MEM_REF            a "dereference": what lies at a constant offset from a pointer
//   ADDR_EXPR          A'Address
//
// A "reference" is whatever names memory. GCC's handled_component_p is true for one that has a whole_of.
#pragma once

// ---- References ----

// A, for A.B, A (I) or a view of A.
inline tree whole_of(tree part) {
  return TREE_OPERAND(part, 0);
}

// The same part of another whole.
inline tree with_whole(tree part, tree whole) {
  tree copy = copy_node(part);
  TREE_OPERAND(copy, 0) = whole;
  return copy;
}

// The declaration of B, for A.B.
inline tree field_of(tree component) {
  return TREE_OPERAND(component, 1);
}

// I, for A (I).
inline tree index_of(tree element) {
  return TREE_OPERAND(element, 1);
}

// The register with A'First, for A (I). Null if that bound is a constant of A's type.
inline tree computed_first_index_of(tree element) {
  return TREE_OPERAND(element, 2);
}

inline tree component_of(tree record, tree field) {
  return build3(COMPONENT_REF, TREE_TYPE(field), record, field, NULL_TREE);
}

// A, for A'Address.
inline tree object_at(tree address) {
  return TREE_OPERAND(address, 0);
}

inline tree pointer_of(tree dereference) {
  return TREE_OPERAND(dereference, 0);
}

// In bytes.
inline long offset_from_pointer(tree dereference) {
  return TREE_INT_CST_LOW(TREE_OPERAND(dereference, 1));
}

// Whether it is just P.all, with no offset.
inline bool is_plain_dereference(tree reference) {
  return TREE_CODE(reference) == MEM_REF && offset_from_pointer(reference) == 0;
}

// ---- Types ----

// Negative if the size varies.
inline long size_in_bits(tree type) {
  return BITS_PER_UNIT * int_size_in_bytes(type);
}

// Of a record or a union, in their order.
inline vector<tree> fields_of(tree type) {
  vector<tree> fields;
  for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
    if (TREE_CODE(member) == FIELD_DECL) {
      fields.push_back(member);
    }
  }
  return fields;
}

// ---- Declarations ----

inline bool has_name(tree declaration, const char *name) {
  return DECL_NAME(declaration) && id_equal(DECL_NAME(declaration), name);
}

inline bool has_type_name(tree type, const char *name) {
  return TYPE_IDENTIFIER(type) && id_equal(TYPE_IDENTIFIER(type), name);
}

// The name by which the linker knows a declaration. GCC marks a name that is final with a star.
inline string link_name(tree declaration) {
  const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration));
  return name[0] == '*' ? name + 1 : name;
}

inline void add_attribute(tree declaration, const char *name) {
  DECL_ATTRIBUTES(declaration) = tree_cons(get_identifier(name), NULL_TREE, DECL_ATTRIBUTES(declaration));
}

inline bool has_attribute(tree declaration, const char *name) {
  return lookup_attribute(name, DECL_ATTRIBUTES(declaration)) != NULL_TREE;
}

inline vector<tree> parameters_of(tree function) {
  vector<tree> parameters;
  for (tree parameter = DECL_ARGUMENTS(function); parameter; parameter = DECL_CHAIN(parameter)) {
    parameters.push_back(parameter);
  }
  return parameters;
}

inline tree result_type_of(tree function) {
  return TREE_TYPE(TREE_TYPE(function));
}

// The subprogram that was inlined as this scope. Null for any other scope.
inline tree inlined_as(tree scope) {
  tree origin = inlined_function_outer_scope_p(scope) ? block_ultimate_origin(scope) : NULL_TREE;
  return origin && TREE_CODE(origin) == FUNCTION_DECL ? origin : NULL_TREE;
}
