#include "elements.h"

#include "array_types.h"
#include "types.h"
#include "values.h"

namespace {

Part bound_in(tree parameter, tree field) {
  return {parameter, int_byte_position(field), int_size_in_bytes(TREE_TYPE(field))};
}

// Through conversions that keep all of its bits.
tree before_widening(Locals &locals, tree value) {
  tree source = locals.source_of(value);
  gassign *conversion = assignment_of(source);
  if (!conversion || !gimple_assign_cast_p(conversion)) {
    return source;
  }
  tree operand = gimple_assign_rhs1(conversion);
  const bool widens =
      INTEGRAL_TYPE_P(TREE_TYPE(operand)) && TYPE_PRECISION(TREE_TYPE(operand)) <= TYPE_PRECISION(TREE_TYPE(source));
  return widens ? locals.source_of(operand) : source;
}

}  // namespace

bool Elements::starts_at_bound(tree indexing, tree parameter, tree field) {
  tree lower_bound = TREE_OPERAND(indexing, 2);
  if (!lower_bound || TYPE_PRECISION(TREE_TYPE(lower_bound)) != POINTER_SIZE) {
    return false;
  }
  gassign *read = assignment_of(before_widening(locals_, lower_bound));
  const Part bound = read ? locals_.bound_read_by(read) : Part();
  return bound.variable == parameter && bound.offset == int_byte_position(field) &&
         c_type(body_, TREE_TYPE(gimple_assign_lhs(read))) == c_type(body_, TREE_TYPE(field));
}

string Elements::address_of(tree reference) {
  vector<tree> indexings;
  tree whole = reference;
  for (; TREE_CODE(whole) == ARRAY_REF; whole = TREE_OPERAND(whole, 0)) {
    indexings.insert(indexings.begin(), whole);
  }
  if (indexings.empty() || TREE_CODE(whole) != MEM_REF || !integer_zerop(TREE_OPERAND(whole, 1))) {
    return "";
  }
  gassign *read_of_pointer = assignment_of(locals_.source_of(TREE_OPERAND(whole, 0)));
  const Part pointer = read_of_pointer ? locals_.passed_part_read_by(read_of_pointer) : Part();
  if (!pointer.variable || pointer.offset != 0 || !has_plain_bounds(TREE_TYPE(pointer.variable))) {
    return "";
  }

  // Another array may be laid over the same elements.
  tree parameter = pointer.variable;
  const vector<tree> fields = bound_fields_of(TREE_TYPE(parameter));
  const long element_size = element_size_of(TREE_TYPE(parameter));
  if (TYPE_MAIN_VARIANT(TREE_TYPE(whole)) != TYPE_MAIN_VARIANT(array_type_of(TREE_TYPE(parameter))) ||
      fields.size() != 2 * indexings.size() || element_size == 0) {
    return "";
  }
  for (size_t dimension = 0; dimension < indexings.size(); dimension++) {
    tree last = fields[2 * dimension + 1];
    const bool is_length_known = dimension == 0 || bounds_.keeps(bound_in(parameter, last), TREE_TYPE(last));
    if (!starts_at_bound(indexings[dimension], parameter, fields[2 * dimension]) || !is_length_known) {
      return "";
    }
  }

  const Array &array = array_of(parameter, fields, element_size);
  string row = array.origin;
  for (size_t dimension = 0; dimension + 1 < indexings.size(); dimension++) {
    // A valid index fits the type of the bounds. To say so makes its product with the stride a narrow one.
    const string index = scalar_value(body_, TREE_OPERAND(indexings[dimension], 1));
    const string narrowed = converted(body_, TREE_TYPE(fields[2 * dimension]), index);
    row = call_text("MOVED", {row, "u64(" + narrowed + ") * " + array.strides[dimension]});
  }
  return call_text("ELEMENT", {row, scalar_value(body_, TREE_OPERAND(reference, 1)), to_string(element_size)});
}

const Elements::Array &Elements::array_of(tree parameter, const vector<tree> &fields, long element_size) {
  if (arrays_.count(parameter)) {
    return arrays_[parameter];
  }
  const string name = body_.local_name(parameter);
  const auto bound_text = [&](tree field) {
    return bounds_.variable_of(bound_in(parameter, field), TREE_TYPE(field));
  };
  Array &array = arrays_[parameter];
  array.origin = name + "_origin";
  string stride = "u64(" + to_string(element_size) + ")";
  vector<string> statements;
  vector<string> offsets;
  for (long dimension = fields.size() / 2 - 1; dimension >= 0; dimension--) {
    const string first = bound_text(fields[2 * dimension]);
    array.strides.insert(array.strides.begin(), stride);
    offsets.push_back("u64(" + first + ") * " + stride);
    if (dimension > 0) {
      const string outer = name + "_stride_" + to_string(dimension - 1);
      body_.declare("u64", outer + " = 0");
      statements.push_back(outer + " = " +
                           call_text("STRIDE", {first, bound_text(fields[2 * dimension + 1]), stride}) + ";");
      stride = outer;
    }
  }
  body_.declare("ptr", array.origin + " = nullptr");
  statements.push_back(array.origin + " = " + call_text("ORIGIN", {name, joined(offsets, " + ")}) + ";");
  bounds_.add_after_reads(parameter, statements);
  return array;
}
