#include "tables.h"

#include "numbers.h"

namespace {

// Null unless the reference is to an integer within a constant.
tree initial_value_of_table(tree element) {
  tree table = element;
  while (TREE_CODE(table) == ARRAY_REF || TREE_CODE(table) == COMPONENT_REF) {
    table = whole_of(table);
  }
  const bool is_constant = VAR_P(table) && is_global_var(table) && TREE_READONLY(table) &&
                           !TREE_THIS_VOLATILE(table) && !has_attribute(table, "constant");
  return is_constant && INTEGRAL_TYPE_P(TREE_TYPE(element)) ? DECL_INITIAL(table) : NULL_TREE;
}

// GCC may leave zeros out of the value of an array or a record.
bool gives_every_part(tree aggregate) {
  tree type = TREE_TYPE(aggregate);
  const long given_count = CONSTRUCTOR_NELTS(aggregate);
  if (TREE_CODE(type) == RECORD_TYPE) {
    return given_count == list_length(TYPE_FIELDS(type));
  }
  return given_count * int_size_in_bytes(TREE_TYPE(type)) == int_size_in_bytes(type);
}

// Empty unless it has only integers.
std::optional<Interval> range_of_parts(tree value) {
  if (TREE_CODE(value) == INTEGER_CST && is_number(value)) {
    return Interval::only(value_of_constant(value));
  }
  tree type = TREE_TYPE(value);
  if (TREE_CODE(value) != CONSTRUCTOR || (TREE_CODE(type) != ARRAY_TYPE && TREE_CODE(type) != RECORD_TYPE)) {
    return std::nullopt;
  }
  Interval range = gives_every_part(value) ? Interval::nothing() : Interval::only(0);
  for (unsigned index = 0; index < CONSTRUCTOR_NELTS(value); index++) {
    const std::optional<Interval> of_part = range_of_parts(CONSTRUCTOR_ELT(value, index)->value);
    if (!of_part) {
      return std::nullopt;
    }
    range = range.hull_with(*of_part);
  }
  return range;
}

}  // namespace

std::optional<Interval> range_in_table(tree element) {
  tree table = initial_value_of_table(element);
  if (!table) {
    return std::nullopt;
  }
  const std::optional<Interval> range = range_of_parts(table);
  const bool has_values = range && range->low <= range->high;
  return has_values ? range : std::nullopt;
}
