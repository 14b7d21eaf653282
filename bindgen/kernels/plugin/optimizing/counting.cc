#include "counting.h"

namespace {

// A sum of products of bytes is within this. With larger terms, a guard would be false for loops of usual
// lengths.
const Wide largest_growth = power_of_two(18);

const int most_steps_for_a_growth = 64;

}  // namespace

// Null unless the value is a variable of the loop plus a constant.
gphi *Counting::variable_under(tree value, class loop *loop, Wide &added, vector<gassign *> &steps) {
  if (gphi *phi = phi_of(value)) {
    return gimple_bb(phi) == loop->header ? phi : nullptr;
  }
  gassign *assignment = assignment_of(value);
  tree operand = assignment ? gimple_assign_rhs1(assignment) : NULL_TREE;
  if (!operand || !is_number(operand) ||
      TYPE_PRECISION(TREE_TYPE(operand)) != TYPE_PRECISION(TREE_TYPE(value))) {
    return nullptr;
  }
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (code == PLUS_EXPR && TREE_CODE(gimple_assign_rhs2(assignment)) == INTEGER_CST) {
    added += numbers_.residue(gimple_assign_rhs2(assignment)).constant_term();
  } else if (code != SSA_NAME && !CONVERT_EXPR_CODE_P(code)) {
    return nullptr;
  }
  steps.push_back(assignment);
  return variable_under(operand, loop, added, steps);
}

// The counter's residue is its initial value plus the steps so far, whatever wraps. So the comparison finds
// it equal to the limit in the last iteration, if it has not done so before.
bool Counting::try_counter(class loop *loop, edge exit, tree tested, tree limit) {
  Count count;
  Wide ahead = 0;
  Wide step = 0;
  count.counter = variable_under(tested, loop, ahead, count.steps);
  if (!count.counter || variable_under(next_value(count.counter), loop, step, count.steps) != count.counter ||
      magnitude_of(step) != 1 || !is_number(initial_value(count.counter))) {
    return false;
  }
  const Polynomial initial = numbers_.residue(initial_value(count.counter));
  const Polynomial distance = step * (numbers_.residue(limit) - initial - ahead);
  if (atoms_.varies_in(distance, loop)) {
    return false;
  }

  const Wide modulus = power_of_two(TYPE_PRECISION(TREE_TYPE(tested)));
  const edge entry = loop_preheader_edge(loop);
  for (Wide wraps : {-1, 0, 1}) {
    count.last_iteration = distance + wraps * modulus;
    if (!prover_.proves(Formula::at_most(0, count.last_iteration), {entry->src, {entry}})) {
      continue;
    }
    const AtomId iteration = atoms_.iteration(loop);
    tree counter = gimple_phi_result(count.counter);
    if (!numbers_.define_residue(counter, initial + step * Polynomial::of_atom(iteration))) {
      return false;
    }
    Atom &atom = atoms_[iteration];
    atom.limits.push_back({count.last_iteration - Polynomial::of_atom(iteration)});
    atom.range.high = std::min(modulus - 1, atoms_.range_of(count.last_iteration).high);
    const Polynomial counted = step * (Polynomial::of_atom(atoms_.in_register(counter)) - initial);
    const Polynomial computed = atoms_.wrapped(counted, unsigned_type_for(TREE_TYPE(counter)));
    atoms_[iteration].operands = {computed};
    count.exit = exit;
    count.limit = limit;
    counts_[loop] = count;
    return true;
  }
  return false;
}

void Counting::find_counter(class loop *loop) {
  for (edge exit : get_loop_exit_edges(loop)) {
    gcond *condition = condition_of(exit->src);
    if (!condition || ends_in_failure(exit->dest) || exit->src->loop_father != loop ||
        !dominates(exit->src, loop->latch)) {
      continue;
    }
    tree left = gimple_cond_lhs(condition);
    tree right = gimple_cond_rhs(condition);
    const bool exits_if_equal =
        gimple_cond_code(condition) == (exit->flags & EDGE_TRUE_VALUE ? EQ_EXPR : NE_EXPR);
    const bool has_integers = is_number(left) && is_number(right) && !POINTER_TYPE_P(TREE_TYPE(left));
    if (exits_if_equal && has_integers &&
        (try_counter(loop, exit, left, right) || try_counter(loop, exit, right, left))) {
      return;
    }
  }
}

// Follows the choices and the inner loops through which the variable goes, until it cancels out.
Interval Counting::range_of_growth(const Polynomial &growth, AtomId variable, int &steps_left) {
  std::set<AtomId> ways_through;
  for (AtomId id : growth.atoms()) {
    gphi *phi = atoms_[id].kind == Atom::Kind::in_register ? phi_of(atoms_[id].name) : nullptr;
    if (atoms_.is_earlier(variable, id) && phi && (!atoms_[id].cases.empty() || growth_of(phi))) {
      ways_through.insert(id);
    }
  }
  if (ways_through.empty()) {
    return atoms_.range_of(growth);
  }
  if (--steps_left < 0) {
    return {};
  }
  const AtomId latest = atoms_.latest_of(ways_through);
  const vector<Case> cases = atoms_[latest].cases;
  if (!cases.empty()) {
    Interval range = {unlimited, -unlimited};
    for (const Case &each : cases) {
      range = range.hull_with(range_of_growth(growth.with(latest, each.value), variable, steps_left));
    }
    return range;
  }
  if (growth.degree_in(latest) != 1 || !(growth.factor_of(latest) == Polynomial(1))) {
    return atoms_.range_of(growth);
  }
  gphi *inner = phi_of(atoms_[latest].name);
  const Growth &each_time = *growth_of(inner);
  const Interval step = {atoms_.range_of(each_time.least).low, atoms_.range_of(each_time.most).high};
  const Interval iterations = atoms_[atoms_.iteration(gimple_bb(inner)->loop_father)].range;
  const Polynomial at_start = growth.with(latest, numbers_.exact(initial_value(inner)));
  return range_of_growth(at_start, variable, steps_left) + step * iterations;
}

// For such as the ends of a binary search, each of which moves only one way.
void Counting::limit_by_direction(gphi *phi, const Polynomial &step) {
  const AtomId variable = atoms_.in_register(gimple_phi_result(phi));
  const Polynomial grown = Polynomial::of_atom(variable) - numbers_.exact(initial_value(phi));
  const Setting at_latch = {gimple_bb(phi)->loop_father->latch};
  if (prover_.proves(Formula::at_most(0, step), at_latch)) {
    atoms_[variable].limits = {{grown}};
  } else if (prover_.proves(Formula::at_most(step, 0), at_latch)) {
    atoms_[variable].limits = {{-grown}};
  }
}

void Counting::limit_variables(class loop *loop) {
  for (gphi *phi : phis_of(loop->header)) {
    tree name = gimple_phi_result(phi);
    if (phi == counts_[loop].counter || !INTEGRAL_TYPE_P(TREE_TYPE(name)) || !is_number(name)) {
      continue;
    }
    const Polynomial self = numbers_.exact(name);
    const AtomId variable = atoms_.in_register(name);
    const Polynomial step = numbers_.exact(next_value(phi)) - self;
    Growth growth = {step, step};
    if (atoms_.varies_in(step, loop)) {
      int steps_left = most_steps_for_a_growth;
      const Interval range = range_of_growth(step, variable, steps_left);
      const bool is_all_of_its_type = range.high - range.low >= atoms_[variable].range.high;
      if (range.largest_magnitude() > largest_growth || is_all_of_its_type) {
        limit_by_direction(phi, step);
        continue;
      }
      growth = {range.low, range.high};
    }
    growths_[phi] = growth;
    const Polynomial grown = self - numbers_.exact(initial_value(phi));
    const Polynomial iteration = Polynomial::of_atom(atoms_.iteration(loop));
    Limit from_below = {grown - growth.least * iteration};
    Limit from_above = {growth.most * iteration - grown};
    if (!(growth.least == growth.most)) {
      from_below.suits_only_overflow = !(growth.least == 0);
      from_above.suits_only_overflow = !(growth.most == 0);
    }
    atoms_[variable].limits = {from_below, from_above};
  }
}

const Counting::Growth *Counting::growth_of(gphi *variable) const {
  const auto found = growths_.find(variable);
  return found == growths_.end() ? nullptr : &found->second;
}
