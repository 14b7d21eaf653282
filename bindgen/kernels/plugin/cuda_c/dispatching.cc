#include "dispatching.h"

namespace {

const long any_slot = -1;

bool is_slot(tree type) {
  return has_type_name(type, "ada__tags__prim_ptr");
}

bool is_array_of_slots(tree type) {
  return TREE_CODE(type) == ARRAY_TYPE && is_slot(TREE_TYPE(type));
}

long number_of_slot(tree slot) {
  if (TREE_CODE(slot) != ARRAY_REF) {
    return any_slot;
  }
  tree index = index_of(slot);
  tree first = array_ref_low_bound(slot);
  const bool is_known = tree_fits_shwi_p(index) && tree_fits_shwi_p(first);
  return is_known ? tree_to_shwi(index) - tree_to_shwi(first) : any_slot;
}

}  // namespace

Json first_slot_offset(tree object) {
  if (!VAR_P(object) || !DECL_ARTIFICIAL(object)) {
    return Json();
  }
  tree type = TREE_TYPE(object);
  if (is_array_of_slots(type)) {
    return 0L;
  }
  if (!RECORD_OR_UNION_TYPE_P(type)) {
    return Json();
  }
  for (tree field : fields_of(type)) {
    if (is_array_of_slots(TREE_TYPE(field))) {
      return long{int_byte_position(field)};
    }
  }
  return Json();
}

vector<Json> slots_read_by(const vector<gimple *> &statements) {
  std::set<long> numbers;
  for (gimple *statement : statements) {
    if (!gimple_assign_load_p(statement)) {
      continue;
    }
    tree read = gimple_assign_rhs1(statement);
    while (TREE_CODE(read) == VIEW_CONVERT_EXPR) {
      read = whole_of(read);
    }
    if (is_slot(TREE_TYPE(read))) {
      numbers.insert(number_of_slot(read));
    }
  }
  return vector<Json>(numbers.begin(), numbers.end());
}
