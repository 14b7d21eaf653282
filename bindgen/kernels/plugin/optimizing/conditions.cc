#include "conditions.h"

namespace {

const int most_steps_for_a_choice = 48;
const int most_steps_for_a_truth = 8;

bool is_conjunction(tree_code code) {
  return code == BIT_AND_EXPR || code == TRUTH_AND_EXPR;
}

bool is_disjunction(tree_code code) {
  return code == BIT_IOR_EXPR || code == TRUTH_OR_EXPR;
}

bool is_negation(gassign *assignment) {
  return gimple_assign_rhs_code(assignment) == BIT_XOR_EXPR && integer_onep(gimple_assign_rhs2(assignment));
}

bool is_overflow_flag(gassign *assignment) {
  return gimple_assign_rhs_code(assignment) == IMAGPART_EXPR && checked_operation_under(assignment);
}

// As X'Access or A (I)'Access is, which GNAT tests for null all the same.
bool is_address_of_object(tree value) {
  if (TREE_CODE(value) != ADDR_EXPR) {
    return false;
  }
  tree object = object_at(value);
  while (TREE_CODE(object) == COMPONENT_REF || TREE_CODE(object) == VIEW_CONVERT_EXPR) {
    object = whole_of(object);
  }
  return TREE_CODE(object) == ARRAY_REF || (VAR_P(object) && !DECL_WEAK(object));
}

Formula negated_unless(bool holds, const Formula &formula) {
  return holds ? formula : formula.negated();
}

}  // namespace

const Formula &Conditions::of_way(edge way) {
  if (!ways_.count(way)) {
    Formula formula = Formula::unknown();
    if (gcond *condition = condition_of(way->src)) {
      formula = of_comparison(gimple_cond_code(condition), gimple_cond_lhs(condition),
                              gimple_cond_rhs(condition), way->src, is_taken_if_true(way));
    }
    ways_[way] = formula;
  }
  return ways_[way];
}

// Whether the value is the answer to a comparison, or is made of such answers. Then it is 0 or 1.
bool Conditions::is_truth(tree value, int steps_left) {
  tree source = locals_.source_of(value);
  if (integer_zerop(source) || integer_onep(source)) {
    return true;
  }
  if (steps_left == 0 || !INTEGRAL_TYPE_P(TREE_TYPE(source))) {
    return false;
  }
  if (gphi *phi = phi_of(source)) {
    for (edge way : gimple_bb(phi)->preds) {
      if (atoms_.goes_back(way) || !is_truth(PHI_ARG_DEF_FROM_EDGE(phi, way), steps_left - 1)) {
        return false;
      }
    }
    return true;
  }
  gassign *assignment = assignment_of(source);
  if (!assignment) {
    return false;
  }
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (is_conjunction(code) || is_disjunction(code) || is_negation(assignment)) {
    return is_truth(gimple_assign_rhs1(assignment), steps_left - 1) &&
           is_truth(gimple_assign_rhs2(assignment), steps_left - 1);
  }
  if (CONVERT_EXPR_CODE_P(code)) {
    return is_truth(gimple_assign_rhs1(assignment), steps_left - 1);
  }
  return TREE_CODE_CLASS(code) == tcc_comparison || is_overflow_flag(assignment);
}

Formula Conditions::of_truth(tree value, bool holds) {
  tree source = locals_.source_of(value);
  if (TREE_CODE(source) == INTEGER_CST) {
    return negated_unless(holds, integer_onep(source) ? Formula::always() : Formula::never());
  }
  if (gphi *phi = phi_of(source)) {
    return of_choice(phi, holds);
  }
  gassign *assignment = assignment_of(source);
  const tree_code code = gimple_assign_rhs_code(assignment);
  tree left = gimple_assign_rhs1(assignment);
  tree right = gimple_assign_rhs2(assignment);
  if (is_conjunction(code) || is_disjunction(code)) {
    const Formula first = of_truth(left, holds);
    const Formula second = of_truth(right, holds);
    const bool needs_both = holds ? is_conjunction(code) : is_disjunction(code);
    return needs_both ? first & second : first | second;
  }
  if (is_overflow_flag(assignment)) {
    const Polynomial result = numbers_.unwrapped(checked_operation_under(assignment));
    const Formula fits = Formula::within(result, range_of_type(TREE_TYPE(source)));
    return holds ? fits.negated() : fits;
  }
  if (TREE_CODE_CLASS(code) == tcc_comparison) {
    return of_comparison(code, left, right, gimple_bb(assignment), holds);
  }
  return of_truth(left, is_negation(assignment) ? !holds : holds);
}

// What holds if the function goes from `start`, which is on every way there, to the end of the jump.
Formula Conditions::of_path(basic_block start, edge way, int &steps_left) {
  steps_left--;
  if (steps_left < 0 || atoms_.goes_back(way) || !is_ordinary(way)) {
    return Formula::unknown();
  }
  Formula reached = Formula::always();
  if (way->src != start) {
    reached = Formula::never();
    for (edge earlier : way->src->preds) {
      reached = reached | of_path(start, earlier, steps_left);
    }
  }
  return single_succ_p(way->src) ? reached : reached & of_way(way);
}

Formula Conditions::of_ways_to(gphi *phi, bool holds) {
  basic_block start = get_immediate_dominator(CDI_DOMINATORS, gimple_bb(phi));
  int steps_left = most_steps_for_a_choice;
  Formula formula = Formula::never();
  for (edge way : gimple_bb(phi)->preds) {
    const Formula picked = of_truth(PHI_ARG_DEF_FROM_EDGE(phi, way), holds);
    if (!picked.is_never()) {
      formula = formula | (picked & of_path(start, way, steps_left));
    }
  }
  return formula;
}

// For the value of `and then` or `or else`. One of its two values has only one way, and so a short formula.
Formula Conditions::of_choice(gphi *phi, bool holds) {
  const auto key = std::pair(phi, holds);
  if (!choices_.count(key)) {
    const Formula direct = of_ways_to(phi, holds);
    const Formula opposite = of_ways_to(phi, !holds);
    const bool is_opposite_shorter =
        opposite.is_exact() && opposite.polynomials().size() < direct.polynomials().size();
    choices_[key] = is_opposite_shorter ? opposite.negated() : direct;
  }
  return choices_[key];
}

Formula Conditions::of_comparison(tree_code code, tree left, tree right, basic_block block, bool holds) {
  if (SCALAR_FLOAT_TYPE_P(TREE_TYPE(left))) {
    if (floats_.is_never_true(code, left, right)) {
      return negated_unless(holds, Formula::never());
    }
    const tree_code opposite = invert_tree_comparison(code, /*honor_nans=*/false);
    if (floats_.is_never_true(opposite, left, right)) {
      return negated_unless(holds, Formula::always());
    }
    return Formula::unknown();
  }
  return of_true_comparison(true_comparison(code, holds), left, right, block);
}

Formula Conditions::of_true_comparison(tree_code code, tree left, tree right, basic_block block) {
  const bool tests_for_zero = (code == EQ_EXPR || code == NE_EXPR) && integer_zerop(right);
  if (tests_for_zero && is_address_of_object(locals_.source_of(left))) {
    return code == NE_EXPR ? Formula::always() : Formula::never();
  }
  if (!is_number(left) || !is_number(right)) {
    return Formula::unknown();
  }
  if (tests_for_zero && is_truth(left, most_steps_for_a_truth)) {
    return of_truth(left, /*holds=*/code == NE_EXPR);
  }
  const Polynomial first = numbers_.exact(left);
  const Polynomial second = numbers_.exact(right);
  switch (code) {
    case EQ_EXPR:
    case NE_EXPR: {
      // Nothing is beyond the ends of its type, though its polynomial may not show that.
      const Interval range = range_of_type(TREE_TYPE(left));
      const Formula not_above = second == range.high ? Formula::always() : at_most(first, second, block);
      const Formula not_below = second == range.low ? Formula::always() : at_most(second, first, block);
      const Formula are_equal = not_above & not_below;
      return code == EQ_EXPR ? are_equal : are_equal.negated();
    }
    case LE_EXPR:
      return at_most(first, second, block);
    case GT_EXPR:
      return at_most(first, second, block).negated();
    case GE_EXPR:
      return at_most(second, first, block);
    case LT_EXPR:
      return at_most(second, first, block).negated();
    default:
      return Formula::unknown();
  }
}

Formula Conditions::at_most(const Polynomial &left, const Polynomial &right, basic_block block) {
  const Interval slack = atoms_.range_of(right - left);
  if (slack.low >= 0) {
    return Formula::always();
  }
  if (slack.high < 0) {
    return Formula::never();
  }

  // GCC tests for A <= X <= B by one comparison of X - A without its sign.
  if (right.is_constant() && left.atoms().size() == 1) {
    const AtomId id = *left.atoms().begin();
    const Atom atom = atoms_[id];
    if (left == Polynomial::of_atom(id) && atom.kind == Atom::Kind::wrapped && TYPE_UNSIGNED(atom.type)) {
      const Polynomial &unwrapped = atom.operands[0];
      const Interval wraps_only_once = {right.constant_term() - atom.range.high, atom.range.high};
      if (prover_.proves(Formula::within(unwrapped, wraps_only_once), at_end_of(block))) {
        return Formula::within(unwrapped, {0, right.constant_term()});
      }
    }
  }
  return Formula::at_most(left, right);
}
