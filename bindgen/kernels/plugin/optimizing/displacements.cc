// Finds the small part of each index that is a constant, or will be once its loops are unrolled.
//
// ../cuda_c/elements.cc adds it to an address last, and in 64 bits. So A (I, J) and A (I, J + 1) share a
// register, and differ by an offset in the instruction. NVIDIA's optimizer cannot do that by itself, as it
// does not know that the rest of the sum fits 32 bits. In a usual launch it does, for the whole sum leaves
// more room than a displacement takes.
#include "launches.h"
#include "plan.h"

namespace {

// NVIDIA's compiler seldom unrolls a longer loop in full.
const Wide most_iterations_of_short_loop = 32;

bool counts_short_loop(Analysis &analysis, AtomId id) {
  const Atom &atom = analysis.atoms[id];
  if (atom.kind != Atom::Kind::iteration || atom.operands.empty()) {
    return false;
  }
  return analysis.counting.count_of(atom.home->loop_father).last_iteration.is_constant() &&
         atom.range.high < most_iterations_of_short_loop && analysis.is_known_at(atom.operands[0], atom.home);
}

Polynomial displacement_in(Analysis &analysis, const Polynomial &index) {
  const auto is_constant_once_unrolled = [&](AtomId atom) { return counts_short_loop(analysis, atom); };
  Polynomial displacement;
  for (const auto &[monomial, coefficient] : index.terms()) {
    if (std::all_of(monomial.begin(), monomial.end(), is_constant_once_unrolled)) {
      displacement = displacement + Polynomial::of_term(monomial, coefficient);
    }
  }
  const bool has_room = analysis.atoms.range_of(displacement).largest_magnitude() < room_in_usual_launch;
  return has_room ? displacement : 0;
}

vector<tree> all_indices() {
  vector<tree> indices;
  for (basic_block block : blocks_in_order()) {
    for (gimple *statement : statements_of(block)) {
      for (tree operand : operands_of(statement)) {
        for (tree index : indices_in(reference_in(operand))) {
          if (is_number(index)) {
            indices.push_back(index);
          }
        }
      }
    }
  }
  return indices;
}

// Else there is nothing to share, and a constant would only have to be taken off.
bool do_differ(const std::map<tree, Polynomial> &displacements) {
  const Polynomial &first = displacements.begin()->second;
  for (const auto &[index, displacement] : displacements) {
    if (displacement != first) {
      return true;
    }
  }
  return !first.is_constant();
}

}  // namespace

void plan_displacements(Analysis &analysis, Plan &plan) {
  std::map<Polynomial, std::map<tree, Polynomial>> by_rest_of_index;
  for (tree index : all_indices()) {
    const Polynomial whole = analysis.numbers.residue(index).reduced(/*bits=*/32);
    if (!whole.is_too_large()) {
      const Polynomial displacement = displacement_in(analysis, whole);
      by_rest_of_index[whole - displacement][index] = displacement;
    }
  }
  for (const auto &[rest, displacements] : by_rest_of_index) {
    if (do_differ(displacements)) {
      plan.displacements.insert(displacements.begin(), displacements.end());
    }
  }
}
