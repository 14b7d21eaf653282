#include "launches.h"

#include "../cuda_c/array_types.h"
#include "../gimple/steps.h"
#include "numbers.h"

namespace {

const Wide largest_usual = power_of_two(31) - room_in_usual_launch;

void add_slacks_of_array(Atoms &atoms, tree parameter, vector<Polynomial> &slacks) {
  const Part data = {parameter, 0, POINTER_SIZE_UNITS};
  slacks.push_back(Polynomial::of_atom(atoms.of_part(Atom::Kind::in_variable, data, ptr_type_node)) - 1);
  const vector<tree> fields = bound_fields_of(TREE_TYPE(parameter));
  const auto bound = [&](tree field) {
    const Part part = {parameter, int_byte_position(field), int_size_in_bytes(TREE_TYPE(field))};
    return Polynomial::of_atom(atoms.of_part(Atom::Kind::bound, part, TREE_TYPE(field)));
  };
  for (size_t index = 0; index < fields.size(); index += 2) {
    const Polynomial first = bound(fields[index]);
    const Polynomial last = bound(fields[index + 1]);
    for (const Polynomial &value : {first, -first, last, -last, last - first, first - last}) {
      slacks.push_back(largest_usual - value);
    }
  }
}

}  // namespace

vector<Polynomial> slacks_of_usual_launch(Atoms &atoms) {
  if (!is_kernel_procedure(current_function_decl)) {
    return {};
  }
  const Polynomial block_size = position_along(atoms, "cuda_block_size", 0);
  vector<Polynomial> slacks = {largest_usual - block_size * position_along(atoms, "cuda_grid_size", 0),
                               largest_usual - block_size * position_along(atoms, "cuda_block_index", 0)};
  for (tree parameter : parameters_of(current_function_decl)) {
    if (has_plain_bounds(TREE_TYPE(parameter))) {
      add_slacks_of_array(atoms, parameter, slacks);
    }
  }
  return slacks;
}
