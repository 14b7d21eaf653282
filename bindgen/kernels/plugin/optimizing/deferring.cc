// Defers the checks of a loop that only reads memory, such as those of a sum or of an index that is read.
//
// Such a loop waits for its reads, and NVIDIA's compiler starts several at once only if nothing can end the
// loop in between. So an iteration whose check fails is skipped, and the loop goes on. It is then run again
// from its start with the checks in their places, which it can be because it has changed nothing.
//
// Until then no access can be out of bounds. No value that has failed a check is ever used, each variable
// keeps a value that it has had before, and only the one that steers the loop moves on.
#include "../cuda_c/alignment.h"
#include "plan.h"

namespace {

// NVIDIA's compiler unrolls no larger loop.
const long largest_deferring_loop = 300;

// A failure must not be held up for long.
const Wide most_iterations_to_defer = power_of_two(24);

bool is_volatile_reference(tree operand) {
  return (DECL_P(operand) || REFERENCE_CLASS_P(operand)) && Reference(operand).is_volatile;
}

bool can_be_repeated(Locals &locals, gimple *statement) {
  if (runs_other_code(statement)) {
    return false;
  }
  tree target = gimple_get_lhs(statement);
  if (gimple_assign_load_p(statement) && is_volatile_reference(gimple_assign_rhs1(statement))) {
    return false;
  }
  return !target || TREE_CODE(target) == SSA_NAME || gimple_clobber_p(statement) ||
         locals.writes_scratch(statement);
}

bool waits_for_memory(Locals &locals, gimple *statement) {
  if (!gimple_assign_load_p(statement)) {
    return false;
  }
  tree base = get_base_address(gimple_assign_rhs1(statement));
  tree target = gimple_assign_lhs(statement);
  const bool is_near = DECL_P(base) && (has_attribute(base, "shared") || has_attribute(base, "constant"));
  const bool is_outside = TREE_CODE(base) == MEM_REF || (VAR_P(base) && is_global_var(base) && !is_near);
  return is_outside && locals.source_of(target) == target && !locals.bound_read_by(statement).variable &&
         !locals.passed_part_read_by(statement).variable;
}

class Deferring {
 public:
  Deferring(Analysis &analysis, class loop *loop, const vector<edge> &checks, const Region &region)
      : analysis_(analysis), atoms_(analysis.atoms), loop_(loop), region_(region) {
    deferral_.checks = {checks.begin(), checks.end()};
  }

  // Returns whether it can be done.
  bool plan() {
    deferral_.exit = only_exit_of(loop_);
    if (!deferral_.exit || !only_reads()) {
      return false;
    }
    const Count &count = analysis_.counting.count_of(loop_);
    const bool is_steered = count.exit == deferral_.exit ? steer_by_count(count) : steer_by_stride();
    return is_steered && keep_other_variables() && !guard_.is_never();
  }

  const Deferral &deferral() const {
    return deferral_;
  }

  const Formula &guard() const {
    return guard_;
  }

 private:
  bool only_reads() {
    long size = 0;
    bool waits = false;
    for (basic_block block : region_.blocks) {
      for (gimple *statement : statements_of(block)) {
        if (!can_be_repeated(analysis_.locals, statement)) {
          return false;
        }
        waits = waits || waits_for_memory(analysis_.locals, statement);
        size++;
      }
      for (edge way : block->succs) {
        if (way->dest != loop_->header && atoms_.order_of(way->dest) <= atoms_.order_of(block) &&
            is_inside(way->dest)) {
          return false;  // Gotos can make a cycle that GCC does not take for a loop.
        }
      }
    }
    return waits && size <= largest_deferring_loop;
  }

  bool is_inside(basic_block block) const {
    return flow_bb_inside_loop_p(loop_, block);
  }

  bool is_after_test(basic_block block) const {
    return dominates(other_way(deferral_.exit), block);
  }

  void require(const Formula &goal, const Setting &setting) {
    guard_ = guard_ & analysis_.guard_at(region_.fork, goal, setting);
  }

  // A `for` loop steps its counter at its start or after its test, and a skipped iteration does both.
  bool steer_by_count(const Count &count) {
    for (gassign *step : count.steps) {
      if (gimple_bb(step) != loop_->header && !is_after_test(gimple_bb(step))) {
        return false;
      }
    }
    for (basic_block block : region_.blocks) {
      for (gimple *statement : is_after_test(block) ? statements_of(block) : vector<gimple *>()) {
        if (std::count(count.steps.begin(), count.steps.end(), statement) == 0) {
          return false;
        }
      }
    }
    if (is_inside(home_of(count.limit))) {
      const Polynomial limit = analysis_.numbers.residue(count.limit);
      if (!analysis_.is_known_at(limit, region_.fork)) {
        return false;
      }
      deferral_.recomputations.push_back({count.limit, NULL_TREE, limit});
    }
    steering_ = count.counter;
    deferral_.rejoined = count.exit->src;
    require(Formula::at_most(count.last_iteration, most_iterations_to_defer), {region_.fork});
    return true;
  }

  bool steer_by_stride() {
    Stride stride;
    if (!find_stride(analysis_, loop_, deferral_.exit, stride) || !is_computed_in_body(next_value(stride.variable))) {
      return false;
    }
    steering_ = stride.variable;
    const AtomId variable = atoms_.in_register(gimple_phi_result(steering_));
    const edge goes_on = other_way(deferral_.exit);

    // A skipped iteration takes its step too, so no check of that step may rest on what it has skipped.
    const Setting after_test = {goes_on->src, {goes_on}};
    for (edge check : analysis_.checks) {
      if (!is_inside(check->src)) {
        continue;
      }
      const bool is_deferred = deferral_.checks.count(check);
      const bool is_about_variable = mentions(analysis_.goal_of(check), variable);
      if (is_deferred && (is_about_variable || !is_after_test(check->src))) {
        return false;
      }
      if (is_about_variable) {
        require(analysis_.goal_of(check), after_test);
      }
    }
    const Interval values = range_of_type(TREE_TYPE(gimple_phi_result(steering_)));
    require(Formula::within(stride.step, values), {region_.fork});
    require(Formula::within(Polynomial::of_atom(variable) + stride.step, values), after_test);
    require(Formula::at_most(1, stride.progress), {region_.fork});
    require(Formula::at_most(stride.distance, most_iterations_to_defer * stride.progress), {region_.fork});

    deferral_.recomputations.push_back({next_value(steering_), gimple_phi_result(steering_), stride.step});
    deferral_.rejoined = loop_->latch;
    return true;
  }

  bool mentions(const Formula &formula, AtomId variable) const {
    const vector<Polynomial> slacks = formula.polynomials();
    const auto has_variable = [&](const Polynomial &slack) { return atoms_.depends_on(slack, variable); };
    return std::any_of(slacks.begin(), slacks.end(), has_variable);
  }

  // Then a skipped iteration can give that register another value, and disturb nothing.
  bool is_computed_in_body(tree value) const {
    const bool is_variable = phi_of(value) && home_of(value) == loop_->header;
    return is_inside(home_of(value)) && !is_variable;
  }

  bool keep_other_variables() {
    const Count &count = analysis_.counting.count_of(loop_);
    std::set<tree> taken = {next_value(steering_), count.limit};
    for (gassign *step : count.steps) {
      taken.insert(gimple_assign_lhs(step));
    }
    for (gphi *variable : phis_of(loop_->header)) {
      if (variable == steering_) {
        continue;
      }
      // Proofs may rest on a variable's growing in every iteration.
      const Counting::Growth *growth = analysis_.counting.growth_of(variable);
      const bool may_stand_still =
          !growth || (atoms_.range_of(growth->least).high <= 0 && atoms_.range_of(growth->most).low >= 0);
      tree next = next_value(variable);
      if (!may_stand_still || !is_computed_in_body(next) || !taken.insert(next).second) {
        return false;
      }
      deferral_.unchanged.push_back(variable);
    }
    return true;
  }

  Analysis &analysis_;
  Atoms &atoms_;
  class loop *loop_;
  const Region &region_;
  gphi *steering_ = nullptr;
  Deferral deferral_;
  Formula guard_ = Formula::always();
};

}  // namespace

void defer_checks(Analysis &analysis, class loop *loop, const vector<edge> &remaining, Region &region) {
  Deferring deferring(analysis, loop, remaining, region);
  if (deferring.plan()) {
    region.deferral = deferring.deferral();
    region.guard = region.guard & deferring.guard();
  }
}
