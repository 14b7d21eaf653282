// Gives the conditions of the current function's jumps as formulas.
#pragma once

#include "float_ranges.h"

class Conditions {
 public:
  Conditions(Locals &locals, Atoms &atoms, Prover &prover, Numbers &numbers)
      : locals_(locals), atoms_(atoms), prover_(prover), numbers_(numbers), floats_(locals, atoms, numbers) {}

  // What holds if the jump is taken. If the formula is exact, it holds only then.
  const Formula &of_way(edge way);

 private:
  // Each gives what is known if its subject is true, or false if not `holds`.
  Formula of_comparison(tree_code code, tree left, tree right, basic_block block, bool holds);
  Formula of_truth(tree value, bool holds);
  Formula of_choice(gphi *phi, bool holds);
  Formula of_ways_to(gphi *phi, bool holds);

  Formula of_true_comparison(tree_code code, tree left, tree right, basic_block block);
  Formula of_path(basic_block start, edge way, int &steps_left);
  Formula at_most(const Polynomial &left, const Polynomial &right, basic_block block);
  bool is_truth(tree value, int steps_left);

  Locals &locals_;
  Atoms &atoms_;
  Prover &prover_;
  Numbers &numbers_;
  FloatRanges floats_;
  std::map<edge, Formula> ways_;
  std::map<std::pair<gphi *, bool>, Formula> choices_;
};
