#include "elements.h"

#include "types.h"
#include "values.h"

namespace {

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
  tree lower_bound = computed_first_index_of(indexing);
  if (!lower_bound || TYPE_PRECISION(TREE_TYPE(lower_bound)) != POINTER_SIZE) {
    return false;
  }
  gassign *read = assignment_of(before_widening(locals_, lower_bound));
  const Part bound = read ? locals_.bound_read_by(read) : Part();
  return bound.variable == parameter && bound.offset == int_byte_position(field) &&
         c_type(body_, TREE_TYPE(gimple_assign_lhs(read))) == c_type(body_, TREE_TYPE(field));
}

// Null unless the reference is to all the elements of an array parameter, as that parameter's own type.
tree Elements::parameter_with_elements(tree array) {
  if (!is_plain_dereference(array)) {
    return NULL_TREE;
  }
  gassign *read_of_pointer = assignment_of(locals_.source_of(pointer_of(array)));
  const Part pointer = read_of_pointer ? locals_.passed_part_read_by(read_of_pointer) : Part();
  tree parameter = pointer.variable;
  if (!parameter || pointer.offset != 0 || !has_plain_bounds(TREE_TYPE(parameter))) {
    return NULL_TREE;
  }

  // Another array may be laid over the same elements.
  const bool has_own_type =
      TYPE_MAIN_VARIANT(TREE_TYPE(array)) == TYPE_MAIN_VARIANT(array_type_of(TREE_TYPE(parameter)));
  return has_own_type ? parameter : NULL_TREE;
}

// Whether there is an index for each dimension, and the bounds that the origin needs are in variables.
bool Elements::uses_own_bounds(tree parameter, const vector<tree> &indexings) {
  const vector<BoundFields> dimensions = dimensions_of(TREE_TYPE(parameter));
  if (dimensions.size() != indexings.size()) {
    return false;
  }
  for (size_t dimension = 0; dimension < dimensions.size(); dimension++) {
    const auto [first, last] = dimensions[dimension];
    const bool is_length_known = dimension == 0 || bounds_.keeps(bound_in(parameter, last), TREE_TYPE(last));
    if (!starts_at_bound(indexings[dimension], parameter, first) || !is_length_known) {
      return false;
    }
  }
  return true;
}

string Elements::address_of(tree reference) {
  vector<tree> indexings;
  vector<tree> indices;
  tree whole = reference;
  for (; TREE_CODE(whole) == ARRAY_REF; whole = whole_of(whole)) {
    indexings.insert(indexings.begin(), whole);
    indices.insert(indices.begin(), index_of(whole));
  }
  if (indexings.empty()) {
    return "";
  }
  tree parameter = parameter_with_elements(whole);
  if (!parameter) {
    return "";
  }
  const long element_size = element_size_of(TREE_TYPE(parameter));
  if (element_size == 0 || !uses_own_bounds(parameter, indexings)) {
    return "";
  }
  const Array &array = array_of(parameter);
  return call_text("ELEMENT", {array.origin, position_text(array, indices), to_string(element_size)});
}

// How many elements the indexed one is from the origin.
string Elements::position_text(const Array &array, const vector<tree> &indices) {
  vector<string> terms;
  for (size_t dimension = 0; dimension < indices.size(); dimension++) {
    string term = "u64(" + scalar_value(body_, indices[dimension]) + ")";
    if (dimension < array.strides.size()) {
      term += " * " + array.strides[dimension];
    }
    terms.push_back(term);
  }
  const string position = joined(terms, " + ");
  if (indices.size() > 1 || plan_.displacements.count(indices.back())) {
    return "IS_USUAL_LAUNCH ? " + usual_position(array, indices) + " : " + position;
  }
  return position;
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

const Elements::Array &Elements::array_of(tree parameter) {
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
  const vector<BoundFields> dimensions = dimensions_of(TREE_TYPE(parameter));
  for (long dimension = dimensions.size() - 1; dimension >= 0; dimension--) {
    const string first = "u64(" + bound_text(dimensions[dimension].first) + ")";
    offsets.push_back(first + " * " + stride);
    if (dimension > 0) {
      // It is wrong for an array with no elements, but then it is never used.
      const string length = "(u64(" + bound_text(dimensions[dimension].last) + ") - " + first + " + 1)";
      const string outer = name + "_stride_" + to_string(dimension - 1);
      body_.declare("u64", outer + " = 0");
      statements.push_back(outer + " = " + length + " * " + stride + ";");
      array.strides.insert(array.strides.begin(), outer);
      stride = outer;
    }
  }
  body_.declare("ptr", array.origin + " = nullptr");
  const long element_size = element_size_of(TREE_TYPE(parameter));
  const string origin = call_text("ORIGIN", {name, joined(offsets, " + "), to_string(element_size)});
  statements.push_back(array.origin + " = " + origin + ";");
  bounds_.add_after_reads(parameter, statements);
  return array;
}
