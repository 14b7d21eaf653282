#include "numbers.h"

#include "../front_end/overflows.h"
#include "positions.h"
#include "tables.h"

namespace {

const int most_bits = 64;

// About the instructions that an atom takes in a product.
const long cost_of_ready_atom = 1;
const long cost_of_computed_atom = 4;

const std::map<internal_fn, tree_code> codes_of_checked_operations = {
    {IFN_ADD_OVERFLOW, PLUS_EXPR},
    {IFN_SUB_OVERFLOW, MINUS_EXPR},
    {IFN_MUL_OVERFLOW, MULT_EXPR},
};

const std::map<tree_code, Atom::Kind> kinds_of_operations = {
    {MIN_EXPR, Atom::Kind::least},           {MAX_EXPR, Atom::Kind::greatest},
    {TRUNC_DIV_EXPR, Atom::Kind::quotient},  {EXACT_DIV_EXPR, Atom::Kind::quotient},
    {TRUNC_MOD_EXPR, Atom::Kind::remainder}, {FLOOR_DIV_EXPR, Atom::Kind::floor_quotient},
    {FLOOR_MOD_EXPR, Atom::Kind::modulus},
};

bool is_sum_or_product(tree_code code) {
  return code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR;
}

Polynomial computed(tree_code code, const Polynomial &left, const Polynomial &right) {
  if (code == MULT_EXPR) {
    return left * right;
  }
  return code == PLUS_EXPR ? left + right : left - right;
}

bool has_only_integers(gassign *assignment) {
  for (tree operand : operands_of(assignment)) {
    if (!is_number(operand) || POINTER_TYPE_P(TREE_TYPE(operand))) {
      return false;
    }
  }
  return true;
}

bool never_overflows(gassign *assignment) {
  const tree_code code = gimple_assign_rhs_code(assignment);
  return (is_sum_or_product(code) || code == NEGATE_EXPR) &&
         !TYPE_OVERFLOW_WRAPS(TREE_TYPE(gimple_assign_lhs(assignment))) &&
         !may_overflow_unchecked(assignment);
}

}  // namespace

bool is_number(tree value) {
  tree type = TREE_TYPE(value);
  const bool is_simple = TREE_CODE(value) == SSA_NAME || TREE_CODE(value) == INTEGER_CST;
  return is_simple && (POINTER_TYPE_P(type) || INTEGRAL_TYPE_P(type)) && TYPE_PRECISION(type) <= most_bits;
}

Wide value_of_constant(tree constant) {
  const unsigned HOST_WIDE_INT bits = wi::to_widest(constant).to_uhwi();
  return TYPE_UNSIGNED(TREE_TYPE(constant)) ? Wide(bits) : Wide(HOST_WIDE_INT(bits));
}

gcall *checked_operation_under(gassign *assignment) {
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (code != REALPART_EXPR && code != IMAGPART_EXPR) {
    return nullptr;
  }
  tree pair = whole_of(gimple_assign_rhs1(assignment));
  gcall *call = TREE_CODE(pair) == SSA_NAME ? dyn_cast<gcall *>(SSA_NAME_DEF_STMT(pair)) : nullptr;
  if (!call || !gimple_call_internal_p(call) ||
      !codes_of_checked_operations.count(gimple_call_internal_fn(call))) {
    return nullptr;
  }
  const bool has_numbers = is_number(gimple_assign_lhs(assignment)) && is_number(gimple_call_arg(call, 0)) &&
                           is_number(gimple_call_arg(call, 1));
  return has_numbers ? call : nullptr;
}

tree_code code_of_checked(gcall *operation) {
  return codes_of_checked_operations.at(gimple_call_internal_fn(operation));
}

// ---- Exact values ----

Polynomial Numbers::exact(tree value) {
  tree source = locals_.source_of(value);
  if (TREE_CODE(source) == INTEGER_CST) {
    return value_of_constant(source);
  }
  tree name = TREE_CODE(source) == SSA_NAME ? source : value;
  if (!exact_.count(name)) {
    const Polynomial found = of_definition(name);
    const Polynomial usable = found.is_too_large() ? of_register(name) : found;
    exact_[name] = usable;
    if (!usable.is_constant()) {
      holders_[atoms_.latest_of(usable.atoms())].push_back({name, usable});
    }
  }
  return exact_[name];
}

Polynomial Numbers::unwrapped(gcall *operation) {
  const Polynomial left = exact(gimple_call_arg(operation, 0));
  return computed(code_of_checked(operation), left, exact(gimple_call_arg(operation, 1)));
}

bool Numbers::is_proved_to_fit(gassign *assignment) {
  tree target = gimple_assign_lhs(assignment);
  const tree_code code = gimple_assign_rhs_code(assignment);
  gcall *operation = checked_operation_under(assignment);
  if (operation && code == REALPART_EXPR) {
    return exact(target) == unwrapped(operation);
  }
  if (!may_overflow_unchecked(assignment) || !has_only_integers(assignment)) {
    return false;
  }
  const Polynomial left = exact(gimple_assign_rhs1(assignment));
  const Polynomial result =
      code == NEGATE_EXPR ? -left : computed(code, left, exact(gimple_assign_rhs2(assignment)));
  return exact(target) == result;
}

Polynomial Numbers::of_register(tree name) {
  return Polynomial::of_atom(atoms_.in_register(name));
}

// For a value that is known to keep within the range, and to use all of it.
Polynomial Numbers::of_limited_register(tree name, const Interval &range) {
  const AtomId id = atoms_.in_register(name);
  atoms_[id].range = range;
  atoms_[id].has_tight_range = true;
  return Polynomial::of_atom(id);
}

// Empty unless it is a constant by which the type can be shifted.
std::optional<int> Numbers::shift_count_of(gassign *shift) {
  const Polynomial count = exact(gimple_assign_rhs2(shift));
  const int bits = TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(shift)));
  if (!count.is_constant() || count.constant_term() < 0 || count.constant_term() >= bits) {
    return std::nullopt;
  }
  return int(count.constant_term());
}

Polynomial Numbers::of_definition(tree name) {
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (gphi *phi = dyn_cast<gphi *>(definition)) {
    return residues_.count(name) ? fitted(residues_[name], name) : of_phi(phi);
  }
  if (reads_position(definition)) {
    return of_position(as_a<gcall *>(definition));
  }
  gassign *assignment = dyn_cast<gassign *>(definition);
  if (!assignment) {
    return of_register(name);
  }
  if (gimple_assign_load_p(assignment)) {
    return of_read(assignment);
  }
  gcall *operation = checked_operation_under(assignment);
  if (operation && gimple_assign_rhs_code(assignment) == REALPART_EXPR) {
    return fitted(unwrapped(operation), name);
  }
  return has_only_integers(assignment) ? of_assignment(assignment) : of_register(name);
}

Polynomial Numbers::of_read(gassign *read) {
  tree name = gimple_assign_lhs(read);
  tree type = TREE_TYPE(name);
  if (TYPE_PRECISION(type) != size_in_bits(type)) {
    return of_register(name);
  }
  const Part passed = locals_.passed_part_read_by(read);
  if (passed.variable) {
    return Polynomial::of_atom(atoms_.of_part(Atom::Kind::in_variable, passed, type));
  }
  const CopiedPart copied = locals_.copied_part_read_by(read);
  if (copied.part.variable) {
    const AtomId id = atoms_.of_part(Atom::Kind::in_variable, copied.part, type);
    atoms_[id].home = gimple_bb(copied.copy);
    return Polynomial::of_atom(id);
  }
  const Part bound = locals_.bound_read_by(read);
  if (bound.variable) {
    return Polynomial::of_atom(atoms_.of_part(Atom::Kind::bound, bound, type));
  }
  const std::optional<Interval> in_table = range_in_table(gimple_assign_rhs1(read));
  if (in_table && range_of_type(type).holds(*in_table)) {
    return of_limited_register(name, *in_table);
  }
  return of_register(name);
}

Polynomial Numbers::of_position(gcall *call) {
  const string intrinsic = callee_name(call);
  if (gimple_call_num_args(call) == 0) {
    return position_without_axis(atoms_, intrinsic);
  }
  tree axis = locals_.source_of(gimple_call_arg(call, 0));
  return tree_fits_shwi_p(axis) ? position_along(atoms_, intrinsic, tree_to_shwi(axis))
                                : of_register(gimple_call_lhs(call));
}

Polynomial Numbers::of_assignment(gassign *assignment) {
  tree name = gimple_assign_lhs(assignment);
  tree type = TREE_TYPE(name);
  tree left = gimple_assign_rhs1(assignment);
  tree right = gimple_assign_rhs2(assignment);
  const tree_code code = gimple_assign_rhs_code(assignment);
  if (never_overflows(assignment)) {
    const Polynomial first = exact(left);
    const Polynomial result = code == NEGATE_EXPR ? -first : computed(code, first, exact(right));
    prover_.learn(gimple_bb(assignment), Formula::within(result, range_of_type(type)));
    return result;
  }
  if (kinds_of_operations.count(code)) {
    const Polynomial first = exact(left);
    const Polynomial second = exact(right);
    const bool is_modulus = code == TRUNC_MOD_EXPR && TYPE_UNSIGNED(type);
    const Atom::Kind kind = is_modulus ? Atom::Kind::modulus : kinds_of_operations.at(code);
    return atoms_.operation(kind, first, second);
  }
  if (CONVERT_EXPR_CODE_P(code) && range_of_type(type).holds(range_of_type(TREE_TYPE(left)))) {
    return exact(left);
  }
  if (code == ABS_EXPR) {
    return fitted(atoms_.operation(Atom::Kind::greatest, exact(left), -exact(left)), name);
  }
  if (code == RSHIFT_EXPR) {
    if (const std::optional<int> count = shift_count_of(assignment)) {
      return atoms_.operation(Atom::Kind::floor_quotient, exact(left), power_of_two(*count));
    }
  }
  if (code == BIT_AND_EXPR) {
    return of_mask(assignment);
  }
  const Polynomial congruent = residue_of_assignment(assignment);
  return congruent == of_register(name) ? congruent : fitted(congruent, name);
}

Polynomial Numbers::of_mask(gassign *assignment) {
  tree name = gimple_assign_lhs(assignment);
  const Polynomial mask = exact(gimple_assign_rhs2(assignment));
  const Wide bits = mask.constant_term();
  if (!mask.is_constant() || bits < 0) {
    return of_register(name);
  }
  const bool keeps_lowest_bits = (bits & (bits + 1)) == 0;
  if (keeps_lowest_bits) {
    const Polynomial masked =
        atoms_.operation(Atom::Kind::modulus, residue(gimple_assign_rhs1(assignment)), bits + 1);
    if (!masked.is_too_large()) {
      return masked;
    }
  }
  return of_limited_register(name, {0, bits});
}

// An if-expression may be a minimum or a maximum, as for 'Length. Then it is the same wherever it stands.
std::optional<Polynomial> Numbers::as_extreme(const Case &one, const Case &other, basic_block block) {
  if (one.value == other.value) {
    return one.value;
  }
  std::set<AtomId> used = one.value.atoms();
  used.merge(other.value.atoms());
  for (AtomId id : used) {
    if (!dominates(atoms_[id].home, block)) {
      return std::nullopt;
    }
  }
  const auto is_picked_as_least = [&](const Case &picked, const Case &rejected) {
    return prover_.proves(Formula::at_most(picked.value, rejected.value), after_jump(picked.way));
  };
  const auto is_picked_as_greatest = [&](const Case &picked, const Case &rejected) {
    return prover_.proves(Formula::at_most(rejected.value, picked.value), after_jump(picked.way));
  };
  if (is_picked_as_least(one, other) && is_picked_as_least(other, one)) {
    return atoms_.operation(Atom::Kind::least, one.value, other.value);
  }
  if (is_picked_as_greatest(one, other) && is_picked_as_greatest(other, one)) {
    return atoms_.operation(Atom::Kind::greatest, one.value, other.value);
  }
  return std::nullopt;
}

Polynomial Numbers::of_phi(gphi *phi) {
  tree name = gimple_phi_result(phi);
  basic_block block = gimple_bb(phi);
  for (edge way : block->preds) {
    if (atoms_.goes_back(way) || !is_ordinary(way) || !is_number(PHI_ARG_DEF_FROM_EDGE(phi, way))) {
      if (is_header(block)) {
        atoms_.iteration(block->loop_father);  // It must be the earlier of the two.
      }
      return of_register(name);
    }
  }
  vector<Case> cases;
  for (edge way : block->preds) {
    cases.push_back({exact(PHI_ARG_DEF_FROM_EDGE(phi, way)), way});
  }
  if (cases.size() == 2) {
    if (const std::optional<Polynomial> extreme = as_extreme(cases[0], cases[1], block)) {
      return *extreme;
    }
  }

  Interval range = Interval::nothing();
  for (const Case &each : cases) {
    range = range.hull_with(atoms_.range_of(each.value));
  }
  Atom &atom = atoms_[atoms_.in_register(name)];
  atom.cases = cases;
  atom.range = {std::max(range.low, atom.range.low), std::min(range.high, atom.range.high)};
  return of_register(name);
}

Polynomial Numbers::fitted(const Polynomial &residue, tree name) {
  tree type = TREE_TYPE(name);
  const Interval range = range_of_type(type);
  if (prover_.proves(Formula::within(residue, range), at_end_of(home_of(name)))) {
    return residue;
  }
  const Polynomial raised = residue + power_of_two(TYPE_PRECISION(type));
  if (residue.constant_term() < 0 &&
      prover_.proves(Formula::within(raised, range), at_end_of(home_of(name)))) {
    return raised;
  }
  return atoms_.wrapped(residue, type);
}

// ---- Residues ----

Polynomial Numbers::residue(tree value) {
  tree source = locals_.source_of(value);
  const int bits = TYPE_PRECISION(TREE_TYPE(value));
  if (TREE_CODE(source) == INTEGER_CST) {
    return exact(source).reduced(bits);
  }
  if (residues_.count(source)) {
    return residues_[source];
  }
  gassign *assignment = assignment_of(source);
  if (!assignment || !has_only_integers(assignment) || never_overflows(assignment)) {
    return exact(value);
  }
  const Polynomial found = residue_of_assignment(assignment);
  const bool is_of_no_use = found.is_too_large() || found == of_register(source);
  const Polynomial usable = is_of_no_use ? exact(source) : found;
  residues_[source] = usable;
  return usable;
}

// The register itself, if the operation does not keep residues.
Polynomial Numbers::residue_of_assignment(gassign *assignment) {
  tree name = gimple_assign_lhs(assignment);
  tree left = gimple_assign_rhs1(assignment);
  tree right = gimple_assign_rhs2(assignment);
  const tree_code code = gimple_assign_rhs_code(assignment);
  const int bits = TYPE_PRECISION(TREE_TYPE(name));
  if (CONVERT_EXPR_CODE_P(code)) {
    return bits <= TYPE_PRECISION(TREE_TYPE(left)) ? residue(left) : exact(left);
  }
  if (is_sum_or_product(code)) {
    const Polynomial first = residue(left);
    return computed(code, first, residue(right)).reduced(bits);
  }
  if (code == NEGATE_EXPR) {
    return -residue(left);
  }
  if (code == BIT_NOT_EXPR) {
    return -residue(left) - 1;
  }
  if (code == LSHIFT_EXPR) {
    if (const std::optional<int> count = shift_count_of(assignment)) {
      return (residue(left) * power_of_two(*count)).reduced(bits);
    }
  }
  return of_register(name);
}

bool Numbers::define_residue(tree value, const Polynomial &residue) {
  if (exact_.count(value)) {
    return false;
  }
  residues_[value] = residue;
  return true;
}

// ---- Registers ----

// About the instructions that it takes.
long Numbers::cost_of(const Polynomial &polynomial) const {
  long cost = 0;
  for (const auto &[monomial, coefficient] : polynomial.terms()) {
    for (AtomId id : monomial) {
      cost += atoms_[id].operands.empty() ? cost_of_ready_atom : cost_of_computed_atom;
    }
  }
  return cost;
}

bool Numbers::is_in_register(AtomId atom, basic_block block) {
  for (const Holder &holder : holders_[atom]) {
    const bool is_atom_alone = holder.value - holder.value.constant_term() == Polynomial::of_atom(atom);
    if (is_atom_alone && dominates(home_of(holder.name), block)) {
      return true;
    }
  }
  return false;
}

// With one atom replaced by way of a register that holds it, if any such replacement makes it cheaper.
Polynomial Numbers::with_best_register(const Polynomial &polynomial, basic_block block) {
  Polynomial cheapest = polynomial;
  for (AtomId atom : polynomial.atoms()) {
    for (const Holder &holder : holders_[atom]) {
      const Polynomial sign = holder.value.factor_of(atom);
      const bool is_solvable = holder.value.degree_in(atom) == 1 && sign * sign == 1;
      if (!is_solvable || !dominates(home_of(holder.name), block)) {
        continue;
      }
      const Polynomial solved = sign * (of_register(holder.name) - holder.value.with(atom, 0));
      const Polynomial other = polynomial.with(atom, solved);
      if (!other.is_too_large() && cost_of(other) < cost_of(cheapest)) {
        cheapest = other;
      }
    }
  }
  return cheapest;
}

Polynomial Numbers::with_registers(Polynomial polynomial, basic_block block) {
  while (true) {
    const Polynomial cheapest = with_best_register(polynomial, block);
    if (cost_of(cheapest) == cost_of(polynomial)) {
      return polynomial;
    }
    polynomial = cheapest;
  }
}
