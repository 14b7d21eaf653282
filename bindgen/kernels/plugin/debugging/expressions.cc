#include "expressions.h"

#include "varasm.h"

namespace {

const char size_formula_attribute[] = "size formula";
const long debugger_word_bits = 64;

std::map<tree, vector<tree>> frame_slots;

Json unknown_expression() {
  return described("unknown");
}

Json number_expression(long value) {
  return described("number", {{"value", value}});
}

Json operation_expression(const char *name, const vector<Json> &operands) {
  return described("operation", {{"name", name}, {"operands", operands}});
}

Json choice_expression(const Json &condition, const Json &when_true, const Json &when_false) {
  return described("choice",
                   {{"condition", condition}, {"when_true", when_true}, {"when_false", when_false}});
}

Json narrowed(const Json &value, long bits, tree type) {
  if (bits >= debugger_word_bits) {
    return value;
  }
  return described("narrowing", {{"operand", value}, {"bits", bits}, {"is_signed", !TYPE_UNSIGNED(type)}});
}

// ---- Addresses ----

// Null unless the variable is assigned exactly once.
tree only_ssa_name_of(tree variable, function *owner) {
  tree found = NULL_TREE;
  unsigned index;
  tree name;
  FOR_EACH_SSA_NAME(index, name, owner) {
    if (SSA_NAME_VAR(name) != variable || SSA_NAME_IS_DEFAULT_DEF(name) ||
        gimple_code(SSA_NAME_DEF_STMT(name)) == GIMPLE_PHI || gimple_clobber_p(SSA_NAME_DEF_STMT(name))) {
      continue;
    }
    if (found) {
      return NULL_TREE;
    }
    found = name;
  }
  return found;
}

bool is_visible_function(tree function) {
  for (tree each = current_function_decl; each; each = enclosing_subprogram(each)) {
    if (each == function) {
      return DECL_STRUCT_FUNCTION(each) && gimple_in_ssa_p(DECL_STRUCT_FUNCTION(each));
    }
  }
  return false;
}

// GCC copies a parameter that a nested subprogram uses into a record, and uses only the copy from then on.
tree copy_for_nested_subprograms(tree parameter) {
  unsigned index;
  tree local;
  FOR_EACH_LOCAL_DECL(DECL_STRUCT_FUNCTION(DECL_CONTEXT(parameter)), index, local) {
    if (!VAR_P(local) || !DECL_NONLOCAL_FRAME(local)) {
      continue;
    }
    for (tree field : fields_of(TREE_TYPE(local))) {
      const bool is_copy = DECL_NAME(field) == DECL_NAME(parameter) &&
                           TREE_TYPE(field) == TREE_TYPE(parameter) &&
                           DECL_SOURCE_LOCATION(field) == DECL_SOURCE_LOCATION(parameter);
      if (is_copy) {
        return component_of(local, field);
      }
    }
  }
  return NULL_TREE;
}

Json address_in_slot(tree stored, tree owner) {
  vector<tree> &slots = frame_slots[owner];
  if (!contains(slots, stored)) {
    slots.push_back(stored);
  }
  const long slot = std::find(slots.begin(), slots.end(), stored) - slots.begin();
  return described("local_address", {{"depth", nesting_depth(owner)}, {"slot", slot}});
}

Json local_address(tree variable) {
  tree owner = DECL_CONTEXT(variable);
  if (!owner || !is_visible_function(owner) || !tree_fits_shwi_p(DECL_SIZE_UNIT(variable))) {
    return unknown_expression();
  }
  tree stored = variable;
  if (TREE_CODE(variable) == PARM_DECL) {
    if (tree copy = copy_for_nested_subprograms(variable)) {
      return address_expression(copy);
    }
  } else if (is_gimple_reg(variable)) {
    stored = only_ssa_name_of(variable, DECL_STRUCT_FUNCTION(owner));
  }
  if (!stored) {
    return unknown_expression();
  }
  return address_in_slot(stored, owner);
}

Json component_address(tree component) {
  tree field = field_of(component);
  if (DECL_BIT_FIELD(field)) {
    return unknown_expression();
  }
  const Json more_bytes = number_expression(tree_to_shwi(DECL_FIELD_BIT_OFFSET(field)) / BITS_PER_UNIT);
  const Json offset = sum_expression(value_expression(component_ref_field_offset(component)), more_bytes);
  return sum_expression(address_expression(whole_of(component)), offset);
}

// ---- Values ----

Json loaded(const Json &address, long bytes) {
  return described("load", {{"address", address}, {"size", bytes}});
}

Json component_value(tree component) {
  tree field = field_of(component);
  if (!tree_fits_shwi_p(DECL_SIZE(field)) || !tree_fits_shwi_p(bit_position(field)) ||
      reverse_storage_order_for_component_p(component)) {
    return unknown_expression();
  }
  const long bits = tree_to_shwi(DECL_SIZE(field));
  const long first_bit = int_bit_position(field) % BITS_PER_UNIT;
  if (first_bit + bits > debugger_word_bits) {
    return unknown_expression();
  }
  const Json offset = number_expression(int_bit_position(field) / BITS_PER_UNIT);
  const Json address = sum_expression(address_expression(whole_of(component)), offset);
  const Json word = loaded(address, CEIL(first_bit + bits, BITS_PER_UNIT));
  const Json shifted = operation_expression("shift_right", {word, number_expression(first_bit)});
  return narrowed(shifted, bits, TREE_TYPE(component));
}

Json stored_value(tree object) {
  const long bytes = int_size_in_bytes(TREE_TYPE(object));
  if (bytes <= 0) {
    return unknown_expression();
  }
  // Of a wider number, which is a size in bits, the low word is enough.
  const Json word = loaded(address_expression(object), std::min(bytes, debugger_word_bits / BITS_PER_UNIT));
  return narrowed(word, bytes * BITS_PER_UNIT, TREE_TYPE(object));
}

Json size_function_value(tree call) {
  tree callee = get_callee_fndecl(call);
  tree kept = callee ? lookup_attribute(size_formula_attribute, DECL_ATTRIBUTES(callee)) : NULL_TREE;
  if (!kept) {
    return unknown_expression();
  }
  tree formula_and_parameters = TREE_VALUE(kept);
  tree formula = TREE_VALUE(formula_and_parameters);
  int index = 0;
  for (tree parameter = TREE_CHAIN(formula_and_parameters); parameter; parameter = TREE_CHAIN(parameter)) {
    formula = substitute_in_expr(formula, TREE_VALUE(parameter), CALL_EXPR_ARG(call, index));
    index++;
  }
  return value_expression(formula);
}

// A debugger compares with a sign. Flipping the top bit gives unsigned words the same order.
Json comparable(tree value) {
  tree type = TREE_TYPE(value);
  if (TYPE_UNSIGNED(type) && TYPE_PRECISION(type) >= debugger_word_bits) {
    return operation_expression("xor", {value_expression(value), number_expression(LONG_MIN)});
  }
  return value_expression(value);
}

Json comparison_expression(const char *name, tree operation) {
  return operation_expression(
      name, {comparable(TREE_OPERAND(operation, 0)), comparable(TREE_OPERAND(operation, 1))});
}

Json arithmetic_expression(tree operation) {
  static const std::map<tree_code, const char *> comparisons = {
      {EQ_EXPR, "equal"},   {NE_EXPR, "unequal"}, {LT_EXPR, "less"},
      {LE_EXPR, "at_most"}, {GT_EXPR, "greater"}, {GE_EXPR, "at_least"},
  };
  static const std::map<tree_code, const char *> operators = {
      {PLUS_EXPR, "add"},        {POINTER_PLUS_EXPR, "add"},  {MINUS_EXPR, "subtract"},
      {MULT_EXPR, "multiply"},   {TRUNC_DIV_EXPR, "divide"},  {EXACT_DIV_EXPR, "divide"},
      {NEGATE_EXPR, "negate"},   {BIT_AND_EXPR, "and"},       {TRUTH_AND_EXPR, "and"},
      {TRUTH_ANDIF_EXPR, "and"}, {BIT_IOR_EXPR, "or"},        {TRUTH_OR_EXPR, "or"},
      {TRUTH_ORIF_EXPR, "or"},   {LSHIFT_EXPR, "shift_left"},
  };
  const tree_code code = TREE_CODE(operation);
  if (comparisons.count(code)) {
    return comparison_expression(comparisons.at(code), operation);
  }
  if (!operators.count(code)) {
    return unknown_expression();
  }
  vector<Json> operands;
  for (int index = 0; index < TREE_OPERAND_LENGTH(operation); index++) {
    operands.push_back(value_expression(TREE_OPERAND(operation, index)));
  }
  tree type = TREE_TYPE(operation);
  return narrowed(operation_expression(operators.at(code), operands), TYPE_PRECISION(type), type);
}

}  // namespace

Json described(const char *kind, std::map<string, Json> members) {
  members["kind"] = kind;
  return Json::object(members);
}

Json sum_expression(const Json &left, const Json &right) {
  return operation_expression("add", {left, right});
}

Json value_expression(tree value) {
  if (!value || !(INTEGRAL_TYPE_P(TREE_TYPE(value)) || POINTER_TYPE_P(TREE_TYPE(value)))) {
    return unknown_expression();
  }
  tree type = TREE_TYPE(value);
  switch (TREE_CODE(value)) {
    case INTEGER_CST:
      return number_expression(TREE_INT_CST_LOW(value));
    case CONST_DECL:
      return value_expression(DECL_INITIAL(value));
    case VAR_DECL:
    case PARM_DECL:
    case INDIRECT_REF:
    case MEM_REF:
      return stored_value(value);
    case COMPONENT_REF:
      return component_value(value);
    case ADDR_EXPR:
      return address_expression(object_at(value));
    case SAVE_EXPR:
      // Its operand may have changed since it was saved, unless it is a discriminant or a temporary.
      if (!SAVE_EXPR_RESOLVED_P(value) && !CONTAINS_PLACEHOLDER_P(TREE_OPERAND(value, 0))) {
        return unknown_expression();
      }
      return value_expression(TREE_OPERAND(value, 0));
    case NOP_EXPR:
    case CONVERT_EXPR:
    case NON_LVALUE_EXPR:
    case VIEW_CONVERT_EXPR:
      return narrowed(value_expression(TREE_OPERAND(value, 0)), TYPE_PRECISION(type), type);
    case TRUTH_NOT_EXPR:
      return operation_expression("equal", {value_expression(TREE_OPERAND(value, 0)), number_expression(0)});
    case COND_EXPR:
      return choice_expression(value_expression(COND_EXPR_COND(value)),
                               value_expression(COND_EXPR_THEN(value)),
                               value_expression(COND_EXPR_ELSE(value)));
    case MIN_EXPR:
    case MAX_EXPR:
      return choice_expression(
          comparison_expression(TREE_CODE(value) == MIN_EXPR ? "less" : "greater", value),
          value_expression(TREE_OPERAND(value, 0)), value_expression(TREE_OPERAND(value, 1)));
    case CALL_EXPR:
      return size_function_value(value);
    default:
      return arithmetic_expression(value);
  }
}

Json address_expression(tree object) {
  switch (TREE_CODE(object)) {
    case VAR_DECL:
    case PARM_DECL:
      if (DECL_HAS_VALUE_EXPR_P(object)) {
        return address_expression(DECL_VALUE_EXPR(object));
      }
      if (is_local_made_static(object) && current_function_decl) {
        // Through the slot the program has it, even if no statement reads it.
        return address_in_slot(object, current_function_decl);
      }
      if (is_global_var(object)) {
        return described("static_address", {{"symbol", link_name(object)}});
      }
      return local_address(object);
    case RESULT_DECL:
      // A variable that is built in the result's place reads that place's address from here.
      return DECL_BY_REFERENCE(object) ? local_address(object) : unknown_expression();
    case PLACEHOLDER_EXPR:
      return described("record_address");
    case INDIRECT_REF:
      return value_expression(pointer_of(object));
    case MEM_REF:
      return sum_expression(value_expression(pointer_of(object)),
                            number_expression(offset_from_pointer(object)));
    case VIEW_CONVERT_EXPR:
      return address_expression(whole_of(object));
    case COMPONENT_REF:
      return component_address(object);
    default:
      return unknown_expression();
  }
}

bool is_local_made_static(tree declaration) {
  if (!VAR_P(declaration) || !TREE_STATIC(declaration) || !TREE_READONLY(declaration) ||
      !decl_function_context(declaration)) {
    return false;
  }
  // One that holds an address might lead to something that the device cannot have.
  tree value = DECL_INITIAL(declaration);
  return value && value != error_mark_node &&
         initializer_constant_valid_p(value, TREE_TYPE(value)) == null_pointer_node;
}

tree enclosing_subprogram(tree function) {
  tree outer = decl_function_context(function);
  return outer && !has_attribute(outer, "always_inline") ? outer : NULL_TREE;
}

long nesting_depth(tree function) {
  tree outer = enclosing_subprogram(function);
  return outer ? nesting_depth(outer) + 1 : 0;
}

const vector<tree> &slots_of(tree function) {
  return frame_slots[function];
}

// The attribute, which lists the formula and then its parameters, keeps them from GCC's garbage collector.
void keep_size_formula(tree size_function) {
  // Its whole body is `return result = formula`.
  tree body = DECL_SAVED_TREE(size_function);
  if (TREE_CODE(body) != RETURN_EXPR) {
    return;
  }
  tree assignment = TREE_OPERAND(body, 0);
  if (TREE_CODE(assignment) != MODIFY_EXPR) {
    return;
  }
  tree formula = TREE_OPERAND(assignment, 1);
  tree kept = build_tree_list(NULL_TREE, unshare_expr(formula));
  for (tree parameter : parameters_of(size_function)) {
    kept = chainon(kept, build_tree_list(NULL_TREE, parameter));
  }
  tree name = get_identifier(size_formula_attribute);
  DECL_ATTRIBUTES(size_function) = tree_cons(name, kept, DECL_ATTRIBUTES(size_function));
}
