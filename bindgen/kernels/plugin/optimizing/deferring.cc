// Defers the checks of a loop that waits for its reads, such as those of a sum or of an index that is read.
//
// NVIDIA's compiler starts several reads at once only if nothing can end the loop in between. So an iteration
// whose check fails is skipped from there on, and the loop goes on. Later iterations are skipped before their
// first effect, so when the first failure is raised after the loop, memory is as it was when that happened. A
// handler in the same subprogram could see its variables too, and so rules this out.
//
// Until then no access can be out of bounds. No value that has failed a check is ever used, each variable
// keeps a value that it has had before, and only the one that steers the loop moves on.
#include "../cuda_c/alignment.h"
#include "../gnat_runtime.h"
#include "plan.h"

namespace {

// NVIDIA's compiler unrolls no larger loop.
const long largest_deferring_loop = 300;

// A failure must not be held up for long.
const Wide most_iterations_to_defer = power_of_two(24);

bool is_volatile_reference(tree operand) {
  return (DECL_P(operand) || REFERENCE_CLASS_P(operand)) && Reference(operand).is_volatile;
}

bool has_lasting_effect(Locals &locals, gimple *statement) {
  if (runs_other_code(statement)) {
    return true;
  }
  if (gimple_assign_load_p(statement) && is_volatile_reference(gimple_assign_rhs1(statement))) {
    return true;
  }
  tree target = gimple_get_lhs(statement);
  return target && TREE_CODE(target) != SSA_NAME && !gimple_clobber_p(statement) &&
         !locals.writes_scratch(statement);
}

bool is_in_global_memory(Locals &locals, tree reference) {
  tree base = get_base_address(reference);
  if (TREE_CODE(base) == MEM_REF) {
    tree pointer = locals.source_of(pointer_of(base));
    return TREE_CODE(pointer) != ADDR_EXPR || is_in_global_memory(locals, object_at(pointer));
  }
  return VAR_P(base) && is_global_var(base) && !has_attribute(base, "shared") &&
         !has_attribute(base, "constant");
}

// It needs none of the loop's variables, and nothing in this subprogram comes after it.
bool can_fail_later(edge check) {
  const vector<gimple *> statements = statements_of(check->dest);
  return statements.size() == 1 && starts_with(callee_name(statements[0]), check_prefix) &&
         EDGE_COUNT(check->dest->succs) == 0;
}

bool are_same_failures(basic_block one, basic_block other) {
  gimple *left = statements_of(one)[0];
  gimple *right = statements_of(other)[0];
  const auto have_same_argument = [&](unsigned position) {
    return operand_equal_p(gimple_call_arg(left, position), gimple_call_arg(right, position));
  };
  return callee_name(left) == callee_name(right) &&
         line_of(shown_place(left)) == line_of(shown_place(right)) &&
         have_same_argument(check_file_position) && have_same_argument(check_line_position);
}

bool waits_for_memory(Locals &locals, gimple *statement) {
  if (!gimple_assign_load_p(statement)) {
    return false;
  }
  tree target = gimple_assign_lhs(statement);
  return is_in_global_memory(locals, gimple_assign_rhs1(statement)) && locals.source_of(target) == target &&
         !locals.bound_read_by(statement).variable && !locals.passed_part_read_by(statement).variable;
}

class Deferring {
 public:
  Deferring(Analysis &analysis, class loop *loop, const vector<edge> &checks, const Region &region)
      : analysis_(analysis), atoms_(analysis.atoms), loop_(loop), region_(region) {
    for (edge check : checks) {
      deferral_.checks[check] = index_of_failure(check->dest);
    }
  }

  // Returns whether it can be done.
  bool plan() {
    deferral_.exit = only_exit_of(loop_);
    if (!deferral_.exit || !find_effects()) {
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
  // Adds it, unless one of those so far raises the same.
  size_t index_of_failure(basic_block failure) {
    vector<basic_block> &failures = deferral_.failures;
    for (size_t index = 0; index < failures.size(); index++) {
      if (are_same_failures(failures[index], failure)) {
        return index;
      }
    }
    failures.push_back(failure);
    return failures.size() - 1;
  }

  // Returns whether there are reads that could start before the iterations ahead of them have ended.
  bool find_effects() {
    Locals &locals = analysis_.locals;
    long size = 0;
    bool waits = false;
    for (basic_block block : region_.blocks) {
      bool has_effect_before = false;
      for (gimple *statement : statements_of(block)) {
        tree target = gimple_get_lhs(statement);
        if (target && TREE_CODE(target) != SSA_NAME && is_in_global_memory(locals, target)) {
          return false;  // For all that NVIDIA's compiler knows, the next read needs this store.
        }
        if (!has_effect_before && has_lasting_effect(locals, statement)) {
          deferral_.effects.insert(statement);
          has_effect_before = true;
        }
        waits = waits || (deferral_.effects.empty() && waits_for_memory(locals, statement));
        size++;
      }
      for (edge way : block->succs) {
        if (way->dest != loop_->header && atoms_.goes_back(way) && is_inside(way->dest)) {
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

  bool comes_after_effect(gimple *statement) const {
    const auto is_before = [&](gimple *effect) {
      return gimple_bb(effect) == gimple_bb(statement) && gimple_uid(effect) < gimple_uid(statement);
    };
    return std::any_of(deferral_.effects.begin(), deferral_.effects.end(), is_before);
  }

  void require(const Formula &goal, const Setting &setting) {
    guard_ = guard_ & analysis_.guard_at(region_.fork, goal, setting);
  }

  // A `for` loop steps its counter at its start or after its test, and a skipped iteration does both.
  bool does_skipped_iteration_take_steps(const Count &count) const {
    for (gassign *step : count.steps) {
      const bool is_at_start = gimple_bb(step) == loop_->header && !comes_after_effect(step);
      if (!is_at_start && !is_after_test(gimple_bb(step))) {
        return false;
      }
    }
    return true;
  }

  bool has_only_steps_after_test(const Count &count) const {
    const std::set<gimple *> steps(count.steps.begin(), count.steps.end());
    for (basic_block block : region_.blocks) {
      if (!is_after_test(block)) {
        continue;
      }
      for (gimple *statement : statements_of(block)) {
        if (!steps.count(statement)) {
          return false;
        }
      }
    }
    return true;
  }

  bool steer_by_count(const Count &count) {
    if (!does_skipped_iteration_take_steps(count) || !has_only_steps_after_test(count)) {
      return false;
    }
    if (is_inside(home_of(count.limit))) {
      const Polynomial limit = analysis_.numbers.residue(count.limit);
      if (!analysis_.is_known_at(limit, region_.fork)) {
        return false;
      }
      deferral_.recomputations.push_back({count.limit, /*base=*/NULL_TREE, limit});
    }
    steering_ = count.counter;
    deferral_.rejoined = count.exit->src;
    require(Formula::at_most(count.last_iteration, most_iterations_to_defer), at_end_of(region_.fork));
    return true;
  }

  bool steer_by_stride() {
    const std::optional<Stride> stride = find_stride(analysis_, loop_, deferral_.exit);
    if (!stride || !is_computed_in_body(next_value(stride->variable))) {
      return false;
    }
    steering_ = stride->variable;
    tree current = gimple_phi_result(steering_);
    const AtomId variable = atoms_.in_register(current);
    for (gimple *effect : deferral_.effects) {
      if (!is_after_test(gimple_bb(effect))) {
        return false;
      }
    }
    const Setting after_test = after_jump(other_way(deferral_.exit));
    if (!require_checks_of(variable, after_test)) {
      return false;
    }

    const Setting at_fork = at_end_of(region_.fork);
    const Interval values = range_of_type(TREE_TYPE(current));
    require(Formula::within(stride->step, values), at_fork);
    require(Formula::within(Polynomial::of_atom(variable) + stride->step, values), after_test);
    require(Formula::at_most(1, stride->progress), at_fork);
    require(Formula::at_most(stride->distance, most_iterations_to_defer * stride->progress), at_fork);

    deferral_.recomputations.push_back({next_value(steering_), /*base=*/current, stride->step});
    deferral_.rejoined = loop_->latch;
    return true;
  }

  // A skipped iteration takes its step too, so no check of that step may rest on what it has skipped. Returns
  // whether the guard can stand for them all.
  bool require_checks_of(AtomId variable, const Setting &after_test) {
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
  if (!std::all_of(remaining.begin(), remaining.end(), can_fail_later)) {
    return;
  }
  Deferring deferring(analysis, loop, remaining, region);
  if (deferring.plan()) {
    region.deferral = deferring.deferral();
    region.guard = region.guard & deferring.guard();
  }
}
