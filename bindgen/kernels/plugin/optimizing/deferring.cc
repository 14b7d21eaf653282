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
  return callee_name(left) == callee_name(right) &&
         line_of(shown_place(left)) == line_of(shown_place(right)) &&
         operand_equal_p(gimple_call_arg(left, 0), gimple_call_arg(right, 0)) &&
         operand_equal_p(gimple_call_arg(left, 1), gimple_call_arg(right, 1));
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
    vector<basic_block> &failures = deferral_.failures;
    for (edge check : checks) {
      const auto raises_the_same = [&](basic_block failure) {
        return are_same_failures(failure, check->dest);
      };
      const size_t index = std::find_if(failures.begin(), failures.end(), raises_the_same) - failures.begin();
      if (index == failures.size()) {
        failures.push_back(check->dest);
      }
      deferral_.checks[check] = index;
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
  bool steer_by_count(const Count &count) {
    for (gassign *step : count.steps) {
      const bool is_at_start = gimple_bb(step) == loop_->header && !comes_after_effect(step);
      if (!is_at_start && !is_after_test(gimple_bb(step))) {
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
    if (!find_stride(analysis_, loop_, deferral_.exit, stride) ||
        !is_computed_in_body(next_value(stride.variable))) {
      return false;
    }
    steering_ = stride.variable;
    const AtomId variable = atoms_.in_register(gimple_phi_result(steering_));
    const edge goes_on = other_way(deferral_.exit);
    for (gimple *effect : deferral_.effects) {
      if (!is_after_test(gimple_bb(effect))) {
        return false;
      }
    }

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
  if (!std::all_of(remaining.begin(), remaining.end(), can_fail_later)) {
    return;
  }
  Deferring deferring(analysis, loop, remaining, region);
  if (deferring.plan()) {
    region.deferral = deferring.deferral();
    region.guard = region.guard & deferring.guard();
  }
}
