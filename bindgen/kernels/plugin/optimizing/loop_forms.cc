// Finds the loops whose control NVIDIA's compiler would not see through, and so could not unroll well.
#include "plan.h"

namespace {

// GNAT counts in 64 bits, so that the counter can start before the first value, and narrows it for the body.
void narrow_counter(Analysis &analysis, class loop *loop, Plan &plan) {
  const Count &count = analysis.counting.count_of(loop);
  gassign *step = assignment_of(next_value(count.counter));
  tree counter = gimple_phi_result(count.counter);
  if (TYPE_PRECISION(TREE_TYPE(counter)) != 64 || !step || gimple_bb(step) != loop->header ||
      gimple_assign_rhs_code(step) != PLUS_EXPR || gimple_assign_rhs1(step) != counter) {
    return;
  }
  const Polynomial stepped = analysis.numbers.residue(gimple_assign_lhs(step));
  if (analysis.prover.proves(Formula::within(stepped, range_of_type(intSI_type_node)), {loop->header})) {
    plan.narrow_steps.insert(step);
  }
}

}  // namespace

bool find_stride(Analysis &analysis, class loop *loop, edge exit, Stride &stride) {
  const Formula test = analysis.conditions.of_way(other_way(exit));
  if (test.kind != Formula::Kind::not_negative || !dominates(exit->src, loop->latch)) {
    return false;
  }
  Atoms &atoms = analysis.atoms;
  const Polynomial &slack = test.polynomial;
  const AtomId variable = atoms.latest_of(slack.atoms());
  gphi *phi = atoms[variable].name ? phi_of(atoms[variable].name) : nullptr;
  const Counting::Growth *growth = analysis.counting.growth_of(phi);
  if (!growth || gimple_bb(phi) != loop->header || !(growth->least == growth->most) ||
      slack.degree_in(variable) != 1 || !slack.factor_of(variable).is_constant() ||
      atoms.varies_in(slack.with(variable, 0), loop)) {
    return false;
  }
  stride.exit = exit;
  stride.variable = phi;
  stride.step = growth->least;
  stride.distance = slack.with(variable, analysis.numbers.exact(initial_value(phi)));
  stride.progress = -slack.factor_of(variable) * stride.step;
  basic_block before = loop_preheader_edge(loop)->src;
  return !stride.distance.is_too_large() && analysis.is_known_at(stride.distance, before) &&
         analysis.is_known_at(stride.step, before);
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

void plan_loop_forms(Analysis &analysis, Plan &plan) {
  for (class loop *loop : loops_list(cfun, 0)) {
    const Count &count = analysis.counting.count_of(loop);
    if (count.exit) {
      narrow_counter(analysis, loop, plan);
    }
    if (!count.exit || !count.last_iteration.is_constant()) {
      plan.headers_of_open_loops.insert(loop->header);
    }
  }
}
