#include "plan.h"

#include "launches.h"

namespace {

// Statements of GIMPLE. NVIDIA's compiler takes longer for every copy, though it seldom runs.
const long largest_region = 3000;
const long most_copied_statements = 6000;

// To merge fewer saves less than the guard costs.
const size_t fewest_checks_to_merge = 3;

long size_of_blocks(const vector<basic_block> &blocks) {
  long size = 0;
  for (basic_block block : blocks) {
    size += statements_of(block).size();
  }
  return size;
}

bool do_blocks_run_other_code(const vector<basic_block> &blocks) {
  for (basic_block block : blocks) {
    const vector<gimple *> statements = statements_of(block);
    if (std::any_of(statements.begin(), statements.end(), runs_other_code)) {
      return true;
    }
  }
  return false;
}

bool is_overflow_check(edge check) {
  return callee_name(last_statement_of(check->dest)).find("Overflow_Check") != string::npos;
}

// From the outermost.
vector<class loop *> loops_around(basic_block block) {
  vector<class loop *> loops;
  for (class loop *loop = block->loop_father; loop_outer(loop); loop = loop_outer(loop)) {
    loops.insert(loops.begin(), loop);
  }
  return loops;
}

class Planner {
 public:
  explicit Planner(Analysis &analysis) : analysis_(analysis), blocks_(blocks_in_order()) {
    plan_.usual_slacks = slacks_of_usual_launch(analysis.atoms);
  }

  Plan plan() {
    for (class loop *loop : loops_list(cfun, 0)) {
      limit_iterations(analysis_, loop);
    }
    for (edge check : analysis_.checks) {
      prove_or_move(check);
    }
    for (class loop *loop : loops_list(cfun, LI_ONLY_INNERMOST)) {
      defer_in(loop);
      count_strides_of(loop);
    }
    for (basic_block block : blocks_) {
      if (is_header(block) && loops_.count(block->loop_father)) {
        add_region(loops_.at(block->loop_father));
      }
    }
    for (edge check : analysis_.checks) {
      prove_for_usual_launch(check);
    }
    for (edge check : analysis_.checks) {
      merge_from(check);
    }
    plan_loop_forms(analysis_, plan_);
    if (has_usual_launch()) {
      plan_displacements(analysis_, plan_);
    }
    for (basic_block block : blocks_) {
      for (gimple *statement : statements_of(block)) {
        note_cheaper_operation(statement);
      }
    }
    return plan_;
  }

 private:
  using Launch = Analysis::Launch;

  // Only a kernel has one.
  bool has_usual_launch() const {
    return !plan_.usual_slacks.empty();
  }

  Setting in_usual_launch_at(basic_block block) const {
    return at_end_of(block).assuming(plan_.usual_slacks);
  }

  void prove_or_move(edge check) {
    if (analysis_.prover.proves(analysis_.goal_of(check), at_end_of(check->src))) {
      plan_.proved.insert(check);
      return;
    }
    if (move_before_loop(check, Launch::any)) {
      return;
    }
    if (has_usual_launch() && move_before_loop(check, Launch::usual)) {
      return;
    }
    remaining_.insert(check);
  }

  Region region_of(class loop *loop) {
    if (loops_.count(loop)) {
      return loops_.at(loop);
    }
    Region region;
    region.fork = block_before(loop);
    std::copy_if(blocks_.begin(), blocks_.end(), std::back_inserter(region.blocks),
                 [&](basic_block block) { return flow_bb_inside_loop_p(loop, block); });
    return region;
  }

  // Returns whether there was room for its copy.
  bool reserve(const Region &region) {
    const long size = size_of_blocks(region.blocks);
    const bool has_room = size <= largest_region && copied_statements_ + size <= most_copied_statements;
    if (has_room) {
      copied_statements_ += size;
    }
    return has_room;
  }

  // Returns whether the loop has this region now. A first one needs room for its copy.
  bool keep_for(class loop *loop, const Region &region) {
    if (!loops_.count(loop) && !reserve(region)) {
      return false;
    }
    loops_[loop] = region;
    return true;
  }

  bool move_before_loop(edge check, Launch launch) {
    for (class loop *loop : loops_around(check->src)) {
      const Formula guard = analysis_.guard_at(block_before(loop), analysis_.goal_of(check),
                                               at_end_of(check->src), is_overflow_check(check), launch);
      if (guard.is_never()) {
        continue;
      }
      Region region = region_of(loop);
      region.guard = region.guard & guard;
      region.guarded.insert(check);
      if (keep_for(loop, region)) {
        return true;
      }
    }
    return false;
  }

  void defer_in(class loop *loop) {
    vector<edge> in_loop;
    for (edge check : analysis_.checks) {
      if (remaining_.count(check) && check->src->loop_father == loop) {
        in_loop.push_back(check);
      }
    }
    if (in_loop.empty()) {
      return;
    }
    Region region = region_of(loop);
    defer_checks(analysis_, loop, in_loop, region);
    if (!region.deferral.checks.empty() && keep_for(loop, region)) {
      for (edge check : in_loop) {
        remaining_.erase(check);
      }
    }
  }

  // NVIDIA's compiler can count them itself only by an analysis that is unsound, and is turned off.
  void count_strides_of(class loop *loop) {
    const auto is_in_loop = [&](edge check) { return check->src->loop_father == loop; };
    const edge exit = only_exit_of(loop);
    if (!exit || std::any_of(remaining_.begin(), remaining_.end(), is_in_loop)) {
      return;
    }
    std::optional<Stride> stride = find_stride(analysis_, loop, exit);
    if (!stride || stride->step.is_constant()) {
      return;
    }
    Region region = region_of(loop);
    const Wide largest = range_of_unsigned(/*bits=*/32).high - 1;
    const Formula can_be_counted =
        Formula::within(stride->progress, {1, largest}) & Formula::at_most(stride->distance, largest);
    const Formula guard = analysis_.guard_at(region.fork, can_be_counted, at_end_of(region.fork));
    region.guard = region.guard & guard;
    if (guard.is_always() || (!guard.is_never() && keep_for(loop, region))) {
      stride->distance = analysis_.numbers.with_registers(stride->distance, region.fork);
      stride->progress = analysis_.numbers.with_registers(stride->progress, region.fork);
      plan_.counted_strides.push_back(*stride);
    }
  }

  void prove_for_usual_launch(edge check) {
    if (has_usual_launch() && remaining_.count(check) &&
        analysis_.prover.proves(analysis_.goal_of(check), in_usual_launch_at(check->src))) {
      plan_.proved_for_usual_launch.insert(check);
      remaining_.erase(check);
    }
  }

  void merge_from(edge first) {
    if (!remaining_.count(first)) {
      return;
    }
    const Region region = merge_checks(analysis_, first, remaining_);
    if (region.guarded.size() >= fewest_checks_to_merge && reserve(region)) {
      add_region(region);
      for (edge check : region.guarded) {
        remaining_.erase(check);
      }
    }
  }

  Formula with_registers(Formula formula, basic_block fork) {
    formula.polynomial = analysis_.numbers.with_registers(formula.polynomial, fork);
    for (Formula &part : formula.parts) {
      part = with_registers(part, fork);
    }
    return formula;
  }

  void add_region(Region region) {
    Prover &prover = analysis_.prover;
    const Formula guard = prover.shortened(region.guard, at_end_of(region.fork));
    const Formula usual =
        has_usual_launch() ? prover.shortened(guard, in_usual_launch_at(region.fork)) : guard;
    const vector<Polynomial> slacks = guard.polynomials();
    const auto is_known = [&](const Polynomial &slack) { return analysis_.is_known_at(slack, region.fork); };
    const bool suits_any_launch = std::all_of(slacks.begin(), slacks.end(), is_known);
    region.guard = suits_any_launch ? with_registers(guard, region.fork) : Formula::never();
    region.guard_of_usual_launch = with_registers(usual, region.fork);
    for (Recomputation &each : region.deferral.recomputations) {
      each.added = analysis_.numbers.with_registers(each.added, region.fork);
    }
    region.has_calls = do_blocks_run_other_code(region.blocks);
    plan_.regions.push_back(region);
  }

  void note_cheaper_operation(gimple *statement) {
    gassign *assignment = dyn_cast<gassign *>(statement);
    if (!assignment || !is_number(gimple_assign_lhs(assignment))) {
      return;
    }
    Numbers &numbers = analysis_.numbers;
    const tree_code code = gimple_assign_rhs_code(assignment);
    if (numbers.is_proved_to_fit(assignment)) {
      plan_.fitting_results.insert(assignment);
    }
    const bool divides = code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR || code == FLOOR_MOD_EXPR;
    if (divides && !TYPE_UNSIGNED(TREE_TYPE(gimple_assign_lhs(assignment)))) {
      const Polynomial divisor = numbers.exact(gimple_assign_rhs2(assignment));
      const Polynomial dividend = numbers.exact(gimple_assign_rhs1(assignment));
      const Formula is_natural = Formula::at_most(0, dividend) & Formula::at_most(0, divisor);
      if (analysis_.prover.proves(is_natural, at_end_of(gimple_bb(assignment)))) {
        plan_.natural_divisions.insert(assignment);
      } else if (code == FLOOR_MOD_EXPR && is_in_ring(assignment)) {
        plan_.remainders_in_rings.insert(assignment);
      }
    }
  }

  // A guess, which only decides what is tried first.
  bool is_in_ring(gassign *remainder) {
    const Polynomial dividend = analysis_.numbers.residue(gimple_assign_rhs1(remainder));
    const Polynomial divisor = analysis_.numbers.residue(gimple_assign_rhs2(remainder));
    return dividend.constant_term() < 0 && !divisor.is_constant();
  }

  Analysis &analysis_;
  const vector<basic_block> blocks_;
  Plan plan_;
  std::map<class loop *, Region> loops_;
  std::set<edge> remaining_;
  long copied_statements_ = 0;
};

}  // namespace

bool Plan::is_moved(edge check) const {
  const auto guards_it = [&](const Region &region) {
    return !region.is_of_merged_checks() && region.guarded.count(check);
  };
  return std::any_of(regions.begin(), regions.end(), guards_it);
}

Plan plan_checks(Analysis &analysis) {
  return Planner(analysis).plan();
}
