#include "strides.h"

std::optional<Stride> find_stride(Analysis &analysis, class loop *loop, edge exit) {
  const Formula test = analysis.conditions.of_way(other_way(exit));
  if (test.kind != Formula::Kind::not_negative || !dominates(exit->src, loop->latch)) {
    return std::nullopt;
  }
  Atoms &atoms = analysis.atoms;
  const Polynomial &slack = test.polynomial;
  const AtomId variable = atoms.latest_of(slack.atoms());
  gphi *phi = atoms[variable].name ? phi_of(atoms[variable].name) : nullptr;
  const Counting::Growth *growth = analysis.counting.growth_of(phi);
  const bool has_fixed_step = growth && gimple_bb(phi) == loop->header && growth->least == growth->most;
  if (!has_fixed_step) {
    return std::nullopt;
  }
  const bool is_linear = slack.degree_in(variable) == 1 && slack.factor_of(variable).is_constant();
  const bool has_fixed_limit = !atoms.varies_in(slack.with(variable, 0), loop);
  if (!is_linear || !has_fixed_limit) {
    return std::nullopt;
  }
  Stride stride;
  stride.exit = exit;
  stride.variable = phi;
  stride.step = growth->least;
  stride.distance = slack.with(variable, analysis.numbers.exact(initial_value(phi)));
  stride.progress = -slack.factor_of(variable) * stride.step;
  basic_block before = block_before(loop);
  if (stride.distance.is_too_large() || !analysis.is_known_at(stride.distance, before) ||
      !analysis.is_known_at(stride.step, before)) {
    return std::nullopt;
  }
  return stride;
}

edge only_exit_of(class loop *loop) {
  edge only = nullptr;
  for (edge exit : get_loop_exit_edges(loop)) {
    if (Analysis::is_check(exit)) {
      continue;
    }
    if (only) {
      return nullptr;
    }
    only = exit;
  }
  return only && condition_of(only->src) ? only : nullptr;
}

void limit_iterations(Analysis &analysis, class loop *loop) {
  for (edge exit : get_loop_exit_edges(loop)) {
    if (Analysis::is_check(exit) || exit->src->loop_father != loop) {
      continue;
    }
    const std::optional<Stride> stride = find_stride(analysis, loop, exit);
    if (!stride || !stride->progress.is_constant() || stride->progress.constant_term() <= 0) {
      continue;
    }
    // An iteration other than the first comes after one that has passed the test.
    const AtomId iteration = analysis.atoms.iteration(loop);
    const Polynomial room = stride->distance + stride->progress;
    const Polynomial slack = room - stride->progress * Polynomial::of_atom(iteration);
    analysis.atoms[iteration].limits.push_back(limit_of(slack, Formula::at_most(0, room)));
  }
}
