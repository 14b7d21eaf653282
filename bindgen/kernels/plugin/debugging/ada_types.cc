#include "ada_types.h"

#include "expressions.h"
#include "language_hooks.h"
#include "variants.h"

namespace {

long described_type_count = 0;
std::map<tree, long> type_numbers;

// The records that are being described, with the innermost last. Its discriminants may bound its arrays.
struct OpenRecord {
  tree type;
  long number;
};
vector<OpenRecord> open_records;

// The array with bounds whose elements are being described, if any.
tree open_array_with_bounds = NULL_TREE;

string name_in_ada(tree type) {
  tree name = TYPE_IDENTIFIER(type);
  const string text = name ? IDENTIFIER_POINTER(name) : "";
  // gdb would read a suffix as one of GNAT's encodings, and look for the types that go with it.
  return text.substr(0, text.find("___"));
}

string field_name(tree field) {
  return DECL_NAME(field) ? IDENTIFIER_POINTER(DECL_NAME(field)) : "";
}

bool starts_with_field(tree type, const char *name) {
  return TREE_CODE(type) == RECORD_TYPE && TYPE_FIELDS(type) && field_name(TYPE_FIELDS(type)) == name;
}

Json size_json(tree type) {
  const long size = int_size_in_bytes(type);
  return size < 0 ? Json() : Json(size);
}

Json named_type(const char *kind, tree type, std::map<string, Json> members = {}) {
  members["name"] = name_in_ada(type);
  members["size"] = size_json(type);
  return described(kind, members);
}

Json raw_type(tree type) {
  return named_type("raw", type);
}

// ---- Scalars ----

Json enumeration_type(tree type) {
  vector<Json> literals;
  for (tree each = TYPE_VALUES(type); each; each = TREE_CHAIN(each)) {
    const string name = IDENTIFIER_POINTER(TREE_PURPOSE(each));
    tree literal = TREE_VALUE(each);
    tree value = TREE_CODE(literal) == CONST_DECL ? DECL_INITIAL(literal) : literal;
    literals.push_back(
        described("enumeration_literal", {{"name", name}, {"value", Json::big_number(value)}}));
  }
  return named_type("enumeration", type, {{"is_signed", !TYPE_UNSIGNED(type)}, {"literals", literals}});
}

Json fixed_point_type(tree type, const fixed_point_type_info &info) {
  std::map<string, Json> members = {
      {"is_signed", !TYPE_UNSIGNED(type)},
      {"numerator", 1L},
      {"denominator", 1L},
      {"binary_exponent", 0L},
      {"decimal_exponent", 0L},
  };
  if (info.scale_kind == ScaleKind::binary) {
    members["binary_exponent"] = long{info.scale.exponent};
  } else if (info.scale_kind == ScaleKind::decimal) {
    members["decimal_exponent"] = long{info.scale.exponent};
  } else if (info.scale.fraction.numerator && info.scale.fraction.denominator) {
    members["numerator"] = Json::big_number(info.scale.fraction.numerator);
    members["denominator"] = Json::big_number(info.scale.fraction.denominator);
  } else {
    return raw_type(type);
  }
  return named_type("fixed_point", type, members);
}

Json plain_scalar(tree type, const char *encoding) {
  return named_type("scalar", type, {{"encoding", encoding}});
}

Json integer_or_subtype(tree type) {
  tree bias = lang_hooks.types.get_type_bias(type);
  for (tree each = type; each && TREE_CODE(each) == INTEGER_TYPE; each = TREE_TYPE(each)) {
    fixed_point_type_info info = {};
    if (lang_hooks.types.get_fixed_point_type_info(each, &info)) {
      return bias ? raw_type(type) : fixed_point_type(type, info);
    }
  }
  tree base = TREE_TYPE(type);
  if (!base && TYPE_STRING_FLAG(type)) {
    return plain_scalar(type, "character");
  }
  if (!base) {
    return plain_scalar(type, TYPE_UNSIGNED(type) ? "unsigned" : "signed");
  }
  tree first = NULL_TREE;
  tree last = NULL_TREE;
  lang_hooks.types.get_subrange_bounds(type, &first, &last);
  if (first && last && tree_fits_shwi_p(first) && tree_fits_shwi_p(last)) {
    return named_type("subtype", type,
                      {
                          {"base", described_type(base)},
                          {"first", Json::big_number(first)},
                          {"last", Json::big_number(last)},
                          {"bias", bias ? Json::big_number(bias) : Json(0L)},
                      });
  }
  if (bias || int_size_in_bytes(base) != int_size_in_bytes(type)) {
    return raw_type(type);
  }
  return named_type("alias", type, {{"target", described_type(base)}});
}

Json access_type(tree type) {
  tree target = TREE_TYPE(type);
  // An access value of one word to an unconstrained array points between the bounds and the elements.
  const bool is_only_address =
      VOID_TYPE_P(target) || FUNC_OR_METHOD_TYPE_P(target) || is_array_with_bounds(target);
  return named_type("access", type, {{"target", is_only_address ? Json() : Json(described_type(target))}});
}

// ---- Arrays ----

// Null if there is none of that name.
tree stored_bound(tree array_with_bounds, const string &name) {
  tree bounds_field = TYPE_FIELDS(without_padding(TREE_TYPE(array_with_bounds)));
  tree bounds = component_of(array_with_bounds, bounds_field);
  for (tree field : fields_of(TREE_TYPE(bounds))) {
    if (field_name(field) == name) {
      return component_of(bounds, field);
    }
  }
  return NULL_TREE;
}

// `stored_name` is GNAT's for this bound, where it stores bounds.
Json bound_json(tree bound, const string &stored_name) {
  if (!bound || !CONTAINS_PLACEHOLDER_P(bound)) {
    return value_expression(bound);
  }
  if (open_array_with_bounds && open_records.empty()) {
    return value_expression(stored_bound(open_array_with_bounds, stored_name));
  }
  tree field = discriminant_in(bound);
  if (!field || open_records.empty()) {
    return described("unknown");
  }
  return described("discriminant", {{"record", open_records.back().number}, {"name", field_name(field)}});
}

Json stride_in_bits(const array_descr_info &info) {
  if (info.stride && info.stride_in_bits) {
    return value_expression(info.stride);
  }
  tree bits = TYPE_SIZE(info.element_type);
  return bits && !CONTAINS_PLACEHOLDER_P(bits) ? value_expression(bits) : described("unknown");
}

Json array_type(tree type, const array_descr_info &info) {
  if (info.data_location || (AGGREGATE_TYPE_P(type) && TYPE_REVERSE_STORAGE_ORDER(type))) {
    return raw_type(type);
  }
  // The bounds of an unconstrained array are beside the pointer to it.
  const bool is_unconstrained =
      !open_records.empty() && starts_with_field(open_records.back().type, "P_ARRAY");
  vector<Json> dimensions;
  for (int index = 0; index < info.dimension_count; index++) {
    const ArrayDimension &dimension = info.dimensions[index];
    const long index_type = described_type(dimension.bounds_type);
    Json first;
    Json last;
    if (!is_unconstrained) {
      first = bound_json(dimension.lower_bound, "LB" + to_string(index));
      last = bound_json(dimension.upper_bound, "UB" + to_string(index));
    }
    dimensions.push_back(described("dimension", {{"index", index_type}, {"first", first}, {"last", last}}));
  }
  return named_type("array", type,
                    {
                        {"element", described_type(info.element_type)},
                        {"stride_in_bits", stride_in_bits(info)},
                        {"is_column_major", info.ordering == ArrayOrdering::column_major},
                        {"dimensions", dimensions},
                    });
}

// ---- Records ----

// Where the components of a variant count from, within the whole record.
struct RecordOffset {
  tree bytes;
  long bits;

  RecordOffset of_field(tree field) const {
    tree own_bytes = fold_convert(sizetype, DECL_FIELD_OFFSET(field));
    return {size_binop(PLUS_EXPR, bytes, own_bytes), bits + tree_to_shwi(DECL_FIELD_BIT_OFFSET(field))};
  }
};

struct ComponentList {
  vector<Json> components;
  Json variant_part;

  void add_field(tree field, const RecordOffset &start);
  void add_fields(tree record, const RecordOffset &start);

  Json json() const {
    return described("component_list", {{"components", components}, {"variant_part", variant_part}});
  }
};

Json variant_part_json(tree alternatives, const RecordOffset &start) {
  tree discriminant = NULL_TREE;
  vector<Json> variants;
  for (tree field : fields_of(alternatives)) {
    const VariantChoices choices = choices_of_variant(DECL_QUALIFIER(field));
    if (!choices.is_understood) {
      return Json();
    }
    if (choices.discriminant) {
      discriminant = choices.discriminant;
    }
    vector<Json> ranges;
    for (const ChoiceRange &range : choices.ranges) {
      ranges.push_back(described("range", {{"first", range.first}, {"last", range.last}}));
    }
    ComponentList contents;
    // GNAT puts the only component of a variant straight into the union. Its own names have capitals.
    if (ISUPPER(field_name(field)[0]) && RECORD_OR_UNION_TYPE_P(TREE_TYPE(field))) {
      contents.add_fields(TREE_TYPE(field), start.of_field(field));
    } else {
      contents.add_field(field, start);
    }
    const bool is_others = !choices.discriminant && !choices.ranges.empty();
    if (is_others || !ranges.empty()) {
      const vector<Json> listed = is_others ? vector<Json>() : ranges;
      variants.push_back(described("variant", {{"choices", listed}, {"contents", contents.json()}}));
    }
  }
  if (!discriminant) {
    return Json();
  }
  return described("variant_part", {{"discriminant", field_name(discriminant)}, {"variants", variants}});
}

Json component_json(tree field, const RecordOffset &offset) {
  tree type = DECL_BIT_FIELD_TYPE(field) ? DECL_BIT_FIELD_TYPE(field) : TREE_TYPE(field);
  Json bits;
  if (DECL_BIT_FIELD(field) && tree_fits_shwi_p(DECL_SIZE(field))) {
    const long type_bits = size_in_bits(without_padding(type));
    const long field_bits = tree_to_shwi(DECL_SIZE(field));
    if (field_bits < type_bits || offset.bits % BITS_PER_UNIT != 0) {
      bits = type_bits > 0 ? std::min(field_bits, type_bits) : field_bits;
    }
  }
  tree bytes = size_binop(PLUS_EXPR, offset.bytes, size_int(offset.bits / BITS_PER_UNIT));
  return described("component", {
                                    {"name", field_name(field)},
                                    {"type", described_type(type)},
                                    {"offset", value_expression(bytes)},
                                    {"first_bit", offset.bits % BITS_PER_UNIT},
                                    {"bits", bits},
                                });
}

void ComponentList::add_field(tree field, const RecordOffset &start) {
  const string name = field_name(field);
  // With a tag, gdb would look for the object's type in tables that the device does not keep.
  if (!DECL_FIELD_OFFSET(field) || name.empty() || name == "_tag") {
    return;
  }
  tree type = TREE_TYPE(field);
  const RecordOffset offset = start.of_field(field);
  const bool is_gnats_own =
      name == "_parent" || name == "REP" || ISUPPER(name[0]) || name.find("___XVN") != string::npos;
  if (TREE_CODE(type) == QUAL_UNION_TYPE) {
    variant_part = variant_part_json(type, offset);
  } else if (is_gnats_own && RECORD_OR_UNION_TYPE_P(type)) {
    add_fields(without_padding(type), offset);
  } else {
    components.push_back(component_json(field, offset));
  }
}

void ComponentList::add_fields(tree record, const RecordOffset &start) {
  for (tree field : fields_of(record)) {
    add_field(field, start);
  }
}

Json record_type(tree type, long number) {
  if (TYPE_REVERSE_STORAGE_ORDER(type) || !COMPLETE_TYPE_P(type)) {
    return raw_type(type);
  }
  open_records.push_back({type, number});
  ComponentList contents;
  contents.add_fields(type, {/*bytes=*/size_zero_node, /*bits=*/0});
  open_records.pop_back();
  return named_type("record", type, {{"contents", contents.json()}});
}

// ---- Any type ----

// gdb tells an access value from an unconstrained parameter by whether the pair of pointers has a second
// name.
bool is_named_fat_pointer(tree type) {
  tree name = TYPE_NAME(type);
  return starts_with_field(type, "P_ARRAY") && name && TREE_CODE(name) == TYPE_DECL &&
         DECL_ORIGINAL_TYPE(name) && DECL_ORIGINAL_TYPE(name) != type && !DECL_ARTIFICIAL(name);
}

Json type_json(tree type, long number) {
  if (is_named_fat_pointer(type)) {
    return named_type("alias", type, {{"target", described_type(DECL_ORIGINAL_TYPE(TYPE_NAME(type)))}});
  }
  array_descr_info array = {};
  if (!starts_with_field(type, "P_ARRAY") && lang_hooks.types.get_array_descr_info(type, &array)) {
    return array_type(type, array);
  }
  switch (TREE_CODE(type)) {
    case BOOLEAN_TYPE:
      return plain_scalar(type, "boolean");
    case REAL_TYPE:
      return plain_scalar(type, "float");
    case COMPLEX_TYPE:
      return COMPLEX_FLOAT_TYPE_P(type) ? plain_scalar(type, "complex") : raw_type(type);
    case INTEGER_TYPE:
      return integer_or_subtype(type);
    case ENUMERAL_TYPE:
      return TYPE_VALUES(type) ? enumeration_type(type) : raw_type(type);
    case POINTER_TYPE:
    case REFERENCE_TYPE:
      return access_type(type);
    case RECORD_TYPE:
    case UNION_TYPE:
      return record_type(type, number);
    default:
      return raw_type(type);
  }
}

}  // namespace

bool is_array_with_bounds(tree type) {
  return starts_with_field(type, "BOUNDS");
}

tree field_with_elements(tree type) {
  tree field_with_bounds = TYPE_FIELDS(type);
  return DECL_CHAIN(field_with_bounds);
}

tree without_padding(tree type) {
  while (starts_with_field(type, "F") || starts_with_field(type, "OBJECT")) {
    type = TREE_TYPE(TYPE_FIELDS(type));
  }
  return type;
}

long described_type(tree type) {
  tree shown = lang_hooks.types.get_debug_type(type);
  if (shown && shown != type) {
    return described_type(shown);
  }
  if (without_padding(type) != type) {
    return described_type(without_padding(type));
  }
  if (type_numbers.count(type)) {
    return type_numbers[type];
  }
  const long number = described_type_count++;
  // What a discriminant bounds is described anew for each record that has it.
  if (TREE_CODE(type) != ARRAY_TYPE || !type_contains_placeholder_p(type)) {
    type_numbers[type] = number;
  }
  const Json definition = type_json(type, number);
  add_to_report("debugging", described("numbered_type", {{"number", number}, {"definition", definition}}));
  return number;
}

long described_type_of(tree object) {
  open_array_with_bounds = TREE_CODE(object) == COMPONENT_REF ? whole_of(object) : NULL_TREE;
  const long number = described_type(TREE_TYPE(object));
  open_array_with_bounds = NULL_TREE;
  return number;
}

void forget_described_types() {
  type_numbers.clear();
}
