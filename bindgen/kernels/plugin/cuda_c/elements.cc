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
  const bool widens = INTEGRAL_TYPE_P(TREE_TYPE(operand)) &&
                      TYPE_PRECISION(TREE_TYPE(operand)) <= TYPE_PRECISION(TREE_TYPE(source));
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
  for (; TREE_CODE(whole) == ARRAY_REF; whole = whole_of(whole)) {
    indexings.insert(indexings.begin(), whole);
  }
  if (indexings.empty() || !is_plain_dereference(whole)) {
    return "";
  }
  gassign *read_of_pointer = assignment_of(locals_.source_of(pointer_of(whole)));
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
  vector<tree> indices;
  vector<string> terms;
  for (size_t dimension = 0; dimension < indexings.size(); dimension++) {
    indices.push_back(index_of(indexings[dimension]));
    const bool has_stride = dimension < array.strides.size();
    terms.push_back("u64(" + scalar_value(body_, indices.back()) + ")" +
                    (has_stride ? " * " + array.strides[dimension] : ""));
  }
  string position = joined(terms, " + ");
  if (indices.size() > 1 || plan_.displacements.count(indices.back())) {
    position = "IS_USUAL_LAUNCH ? " + usual_position(array, indices) + " : " + position;
  }
  return call_text("ELEMENT", {array.origin, position, to_string(element_size)});
}

// A sum of 32 bits, and then the last index's displacement. See ../optimizing/displacements.cc.
string Elements::usual_position(const Array &array, const vector<tree> &indices) {
  const auto narrow_text = [&](tree index) { return "i32(" + scalar_value(body_, index) + ")"; };
  string start_of_row;
  for (size_t dimension = 0; dimension < array.strides.size(); dimension++) {
    start_of_row += narrow_text(indices[dimension]) + " * i32(" + array.strides[dimension] + ") + ";
  }
  const auto planned = plan_.displacements.find(indices.back());
  if (planned == plan_.displacements.end()) {
    return "u64(" + start_of_row + narrow_text(indices.back()) + ")";
  }

  // It may wrap, since an empty slice can start at any index.
  const string displacement = formulas_.text_of(planned->second);
  const string rest = "i32(u32(" + scalar_value(body_, indices.back()) + ") - u32" + displacement + ")";
  return "u64(" + start_of_row + rest + ") + u64" + displacement;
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
  string stride = "u64(1)";
  vector<string> statements;
  vector<string> offsets;
  for (long dimension = fields.size() / 2 - 1; dimension >= 0; dimension--) {
    const string first = "u64(" + bound_text(fields[2 * dimension]) + ")";
    offsets.push_back(first + " * " + stride);
    if (dimension > 0) {
      // It is wrong for an array with no elements, but then it is never used.
      const string length = "(u64(" + bound_text(fields[2 * dimension + 1]) + ") - " + first + " + 1)";
      const string outer = name + "_stride_" + to_string(dimension - 1);
      body_.declare("u64", outer + " = 0");
      statements.push_back(outer + " = " + length + " * " + stride + ";");
      array.strides.insert(array.strides.begin(), outer);
      stride = outer;
    }
  }
  body_.declare("ptr", array.origin + " = nullptr");
  const string origin = call_text("ORIGIN", {name, joined(offsets, " + "), to_string(element_size)});
  statements.push_back(array.origin + " = " + origin + ";");
  bounds_.add_after_reads(parameter, statements);
  return array;
}
