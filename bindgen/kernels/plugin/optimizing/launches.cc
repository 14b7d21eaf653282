#include "launches.h"

#include "../cuda_c/array_types.h"
#include "../gimple/steps.h"
#include "positions.h"

namespace {

const Wide largest_usual = power_of_two(31) - room_in_usual_launch;

void add_slacks_of_array(Atoms &atoms, tree parameter, vector<Polynomial> &slacks) {
  // It is not null.
  const Part pointer_to_elements = {parameter, /*offset=*/0, /*size=*/POINTER_SIZE_UNITS};
  const AtomId address = atoms.of_part(Atom::Kind::in_variable, pointer_to_elements, ptr_type_node);
  slacks.push_back(Polynomial::of_atom(address) - 1);

  const auto bound = [&](tree field) {
    return Polynomial::of_atom(
        atoms.of_part(Atom::Kind::bound, bound_in(parameter, field), TREE_TYPE(field)));
  };
  for (const BoundFields &dimension : dimensions_of(TREE_TYPE(parameter))) {
    const Polynomial first = bound(dimension.first);
    const Polynomial last = bound(dimension.last);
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
  const Polynomial block_size = position_along(atoms, "cuda_block_size", x_axis);
  const Polynomial grid_size = position_along(atoms, "cuda_grid_size", x_axis);
  const Polynomial block_index = position_along(atoms, "cuda_block_index", x_axis);
  vector<Polynomial> slacks = {largest_usual - block_size * grid_size,
                               largest_usual - block_size * block_index};
  for (tree parameter : parameters_of(current_function_decl)) {
    if (has_plain_bounds(TREE_TYPE(parameter))) {
      add_slacks_of_array(atoms, parameter, slacks);
    }
  }
  return slacks;
}
