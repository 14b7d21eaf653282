#include "counting.h"

namespace {

// A sum of products of bytes is within this. With larger terms, a guard would be false for loops of usual
// lengths.
const Wide largest_growth = power_of_two(18);

const int most_steps_for_a_growth = 64;

}  // namespace

Counting::Offset Counting::as_offset(tree value, class loop *loop) {
  Offset offset;
  while (gassign *assignment = assignment_of(value)) {
    tree operand = gimple_assign_rhs1(assignment);
    if (!is_number(operand) || TYPE_PRECISION(TREE_TYPE(operand)) != TYPE_PRECISION(TREE_TYPE(value))) {
      return {};
    }
    const tree_code code = gimple_assign_rhs_code(assignment);
    if (code == PLUS_EXPR && TREE_CODE(gimple_assign_rhs2(assignment)) == INTEGER_CST) {
      offset.added += numbers_.residue(gimple_assign_rhs2(assignment)).constant_term();
    } else if (code != SSA_NAME && !CONVERT_EXPR_CODE_P(code)) {
      return {};
    }
    offset.steps.push_back(assignment);
    value = operand;
  }
  gphi *phi = phi_of(value);
  if (!phi || gimple_bb(phi) != loop->header) {
    return {};
  }
  offset.variable = phi;
  return offset;
}

// The distance is only known but for a multiple of the modulus. This gives the least such number that is
// proved not to be negative as the loop starts.
std::optional<Polynomial> Counting::without_wrapping(const Polynomial &distance, Wide modulus,
                                                     class loop *loop) {
  for (Wide wraps : {-1, 0, 1}) {
    const Polynomial candidate = distance + wraps * modulus;
    if (prover_.proves(Formula::at_most(0, candidate), after_jump(loop_preheader_edge(loop)))) {
      return candidate;
    }
  }
  return std::nullopt;
}

// The counter's residue is its initial value plus the steps so far, whatever wraps. So the comparison finds
// it equal to the limit in the last iteration, if it has not done so before.
bool Counting::try_counter(class loop *loop, edge exit, tree tested, tree limit) {
  const Offset at_test = as_offset(tested, loop);
  gphi *variable = at_test.variable;
  if (!variable) {
    return false;
  }
  const Offset at_latch = as_offset(next_value(variable), loop);
  const Wide step = at_latch.added;
  if (at_latch.variable != variable || magnitude_of(step) != 1 || !is_number(initial_value(variable))) {
    return false;
  }
  const Polynomial initial = numbers_.residue(initial_value(variable));
  const Polynomial distance = step * (numbers_.residue(limit) - initial - at_test.added);
  if (atoms_.varies_in(distance, loop)) {
    return false;
  }
  const Wide modulus = power_of_two(TYPE_PRECISION(TREE_TYPE(tested)));
  const std::optional<Polynomial> last_iteration = without_wrapping(distance, modulus, loop);
  if (!last_iteration) {
    return false;
  }

  // The counter follows from the iteration's number, and C can compute that number from the counter.
  const AtomId iteration = atoms_.iteration(loop);
  tree counter = gimple_phi_result(variable);
  if (!numbers_.define_residue(counter, initial + step * Polynomial::of_atom(iteration))) {
    return false;
  }
  atoms_[iteration].limits.push_back(limit_of(*last_iteration - Polynomial::of_atom(iteration)));
  atoms_[iteration].range.high = std::min(modulus - 1, atoms_.range_of(*last_iteration).high);
  const Polynomial counted = step * (Polynomial::of_atom(atoms_.in_register(counter)) - initial);
  const Polynomial computed = atoms_.wrapped(counted, unsigned_type_for(TREE_TYPE(counter)));
  atoms_[iteration].operands = {computed};

  Count count;
  count.exit = exit;
  count.counter = variable;
  count.limit = limit;
  count.steps = at_test.steps;
  count.steps.insert(count.steps.end(), at_latch.steps.begin(), at_latch.steps.end());
  count.last_iteration = *last_iteration;
  counts_[loop] = count;
  return true;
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
        true_comparison(gimple_cond_code(condition), is_taken_if_true(exit)) == EQ_EXPR;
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
  steps_left--;
  if (steps_left < 0) {
    return Interval::everything();
  }
  const AtomId latest = atoms_.latest_of(ways_through);
  const vector<Case> cases = atoms_[latest].cases;
  if (!cases.empty()) {
    Interval range = Interval::nothing();
    for (const Case &each : cases) {
      range = range.hull_with(range_of_growth(growth.with(latest, each.value), variable, steps_left));
    }
    return range;
  }
  if (growth.degree_in(latest) != 1 || growth.factor_of(latest) != 1) {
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
  const Setting at_latch = at_end_of(gimple_bb(phi)->loop_father->latch);
  if (prover_.proves(Formula::at_most(0, step), at_latch)) {
    atoms_[variable].limits = {limit_of(grown)};
  } else if (prover_.proves(Formula::at_most(step, 0), at_latch)) {
    atoms_[variable].limits = {limit_of(-grown)};
  }
}

void Counting::limit_variable(gphi *phi, class loop *loop) {
  tree name = gimple_phi_result(phi);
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
      return;
    }
    growth = {range.low, range.high};
  }
  growths_[phi] = growth;
  const Polynomial grown = self - numbers_.exact(initial_value(phi));
  const Polynomial iteration = Polynomial::of_atom(atoms_.iteration(loop));
  Limit from_below = limit_of(grown - growth.least * iteration);
  Limit from_above = limit_of(growth.most * iteration - grown);
  if (growth.least != growth.most) {
    from_below.suits_only_overflow = growth.least != 0;
    from_above.suits_only_overflow = growth.most != 0;
  }
  atoms_[variable].limits = {from_below, from_above};
}

void Counting::limit_variables(class loop *loop) {
  for (gphi *phi : phis_of(loop->header)) {
    tree name = gimple_phi_result(phi);
    if (phi != counts_[loop].counter && INTEGRAL_TYPE_P(TREE_TYPE(name)) && is_number(name)) {
      limit_variable(phi, loop);
    }
  }
}

const Counting::Growth *Counting::growth_of(gphi *variable) const {
  const auto found = growths_.find(variable);
  return found == growths_.end() ? nullptr : &found->second;
}
