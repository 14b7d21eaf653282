#include "array_types.h"

#include "fat_pointers.h"

namespace {

bool is_plain_integer(tree field) {
  tree type = TREE_TYPE(field);
  const long bits = size_in_bits(type);
  return INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) == bits && bits <= 64 && !DECL_BIT_FIELD(field);
}

}  // namespace

vector<BoundFields> dimensions_of(tree fat_pointer) {
  const vector<tree> fields = fields_of(bounds_type_of(fat_pointer));
  vector<BoundFields> dimensions;
  for (size_t index = 0; index + 1 < fields.size(); index += 2) {
    dimensions.push_back({fields[index], fields[index + 1]});
  }
  return dimensions;
}

bool has_plain_bounds(tree type) {
  if (!bounds_type_of(type) || !COMPLETE_TYPE_P(bounds_type_of(type))) {
    return false;
  }
  const vector<tree> fields = fields_of(bounds_type_of(type));
  return !fields.empty() && fields.size() % 2 == 0 &&
         std::all_of(fields.begin(), fields.end(), is_plain_integer);
}

tree array_type_of(tree fat_pointer) {
  tree pointer_to_elements = fields_of(fat_pointer).front();
  return TREE_TYPE(TREE_TYPE(pointer_to_elements));
}

long element_size_of(tree fat_pointer) {
  tree type = array_type_of(fat_pointer);
  for (size_t count = dimensions_of(fat_pointer).size(); count > 0; count--) {
    if (TREE_CODE(type) != ARRAY_TYPE) {
      return 0;
    }
    type = TREE_TYPE(type);
  }
  const long size = std::max(int_size_in_bytes(type), 0L);
  const bool is_whole_bytes = size > 0 && compare_tree_int(TYPE_SIZE(type), BITS_PER_UNIT * size) == 0;
  return is_whole_bytes ? size : 0;
}
