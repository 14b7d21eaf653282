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
