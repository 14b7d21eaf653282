#include "atoms.h"

namespace {

// No array is expected to be as long as a larger modulus.
const Wide largest_tight_modulus = power_of_two(30);

// No loop repeats so often.
const Wide most_iterations = power_of_two(64);

Limit loose_limit_of(const Polynomial &slack, const Formula &provided) {
  Limit limit = limit_of(slack, provided);
  limit.is_tight = false;
  return limit;
}

// Bounds are what most other values are compared with.
int rank_of_kind(Atom::Kind kind) {
  return kind == Atom::Kind::bound ? 0 : 1;
}

}  // namespace

Atoms::Atoms() : block_order_(last_basic_block_for_fn(cfun)) {
  int count = 0;
  for (basic_block block : blocks_in_order()) {
    count++;
    block_order_[block->index] = count;
  }
}

AtomId Atoms::add(Atom atom) {
  std::set<AtomId> used;
  for (const Polynomial &operand : atom.operands) {
    used.merge(operand.atoms());
  }
  if (!used.empty()) {
    atom.home = atoms_[latest_of(used)].home;
  }
  atoms_.push_back(atom);
  return atoms_.size() - 1;
}

AtomId Atoms::in_register(tree name) {
  if (!registers_.count(name)) {
    Atom atom;
    atom.name = name;
    atom.home = home_of(name);
    atom.range = range_of_type(TREE_TYPE(name));
    registers_[name] = add(atom);
  }
  return registers_[name];
}

AtomId Atoms::of_part(Atom::Kind kind, const Part &part, tree type) {
  const std::tuple key(kind, part.variable, part.offset, int{TYPE_PRECISION(type)},
                       bool{TYPE_UNSIGNED(type)});
  if (!parts_.count(key)) {
    Atom atom;
    atom.kind = kind;
    atom.part = part;
    atom.type = type;
    atom.range = range_of_type(type);
    parts_[key] = add(atom);
  }
  return parts_[key];
}

AtomId Atoms::position(const string &intrinsic, const Interval &range) {
  if (!positions_.count(intrinsic)) {
    Atom atom;
    atom.kind = Atom::Kind::position;
    atom.intrinsic = intrinsic;
    atom.range = range;
    positions_[intrinsic] = add(atom);
  }
  return positions_[intrinsic];
}

AtomId Atoms::iteration(class loop *loop) {
  if (!iterations_.count(loop)) {
    Atom atom;
    atom.kind = Atom::Kind::iteration;
    atom.home = loop->header;
    atom.range = {0, most_iterations};
    const AtomId id = add(atom);
    atoms_[id].limits.push_back(limit_of(Polynomial::of_atom(id)));
    iterations_[loop] = id;
  }
  return iterations_[loop];
}

Polynomial Atoms::operation(Atom::Kind kind, const Polynomial &left, const Polynomial &right) {
  if (left.is_too_large() || right.is_too_large()) {
    return left + right;  // Which is too large as well.
  }
  const std::tuple key(kind, left, right);
  if (!operations_.count(key)) {
    Atom atom;
    atom.kind = kind;
    atom.operands = {left, right};
    const AtomId id = add(atom);
    operations_[key] = id;
    if (kind == Atom::Kind::least || kind == Atom::Kind::greatest) {
      describe_extreme(id);
    } else if (kind == Atom::Kind::quotient || kind == Atom::Kind::floor_quotient) {
      describe_quotient(id);
    } else {
      describe_remainder(id);
    }
  }
  const AtomId id = operations_[key];
  const Interval range = atoms_[id].range;
  return range.low == range.high ? Polynomial(range.low) : Polynomial::of_atom(id);
}

void Atoms::describe_extreme(AtomId id) {
  Atom &atom = atoms_[id];
  const Polynomial self = Polynomial::of_atom(id);
  const bool is_least = atom.kind == Atom::Kind::least;
  for (const Polynomial &operand : atom.operands) {
    atom.cases.push_back({operand});
    atom.limits.push_back(limit_of(is_least ? operand - self : self - operand));
  }
  const Interval left = range_of(atom.operands[0]);
  const Interval right = range_of(atom.operands[1]);
  if (is_least) {
    atom.range = {std::min(left.low, right.low), std::min(left.high, right.high)};
  } else {
    atom.range = {std::max(left.low, right.low), std::max(left.high, right.high)};
  }
}

void Atoms::describe_quotient(AtomId id) {
  Atom &atom = atoms_[id];
  const Polynomial self = Polynomial::of_atom(id);
  const Polynomial &dividend = atom.operands[0];
  const Polynomial &divisor = atom.operands[1];
  const Interval range = range_of(dividend);
  if (!divisor.is_constant() || divisor.constant_term() <= 0) {
    const Formula are_natural = Formula::at_most(0, dividend) & Formula::at_most(0, divisor);
    const bool is_natural = range.low >= 0 && range_of(divisor).low >= 0;
    const Wide largest = range.largest_magnitude();
    atom.range = {is_natural ? 0 : -largest, largest};
    atom.limits = {limit_of(self, are_natural), loose_limit_of(dividend - self, are_natural)};
    return;
  }

  const Wide by = divisor.constant_term();
  const bool rounds_down = atom.kind == Atom::Kind::floor_quotient;
  const auto divided = [&](Wide number) { return rounds_down ? floor_quotient_of(number, by) : number / by; };
  if (range.largest_magnitude() < unlimited) {
    atom.range = {divided(range.low), divided(range.high)};
  }
  const Polynomial rest = dividend - divisor * self;
  atom.limits.push_back(limit_of(divisor - 1 - rest));
  if (rounds_down || range.low >= 0) {
    atom.limits.push_back(limit_of(rest));
  } else {
    atom.limits.push_back(limit_of(rest, Formula::at_most(0, dividend)));
    atom.limits.push_back(limit_of(rest + divisor - 1));
  }
}

void Atoms::describe_remainder(AtomId id) {
  Atom &atom = atoms_[id];
  const Polynomial self = Polynomial::of_atom(id);
  const Polynomial &dividend = atom.operands[0];
  const Polynomial &divisor = atom.operands[1];
  const Interval divisors = range_of(divisor);
  const Wide largest = divisors.largest_magnitude();
  const bool is_modulus = atom.kind == Atom::Kind::modulus;
  const bool is_natural = is_modulus ? divisors.low >= 0 : range_of(dividend).low >= 0;
  if (largest > 0 && largest < unlimited) {
    atom.range = {is_natural ? 0 : 1 - largest, largest - 1};
  }
  if (is_modulus && dividend.is_constant() && divisor.is_constant() && divisors.low > 0) {
    const Wide rest = dividend.constant_term() % largest;
    atom.range = Interval::only(rest < 0 ? rest + largest : rest);
  }
  const Formula is_positive = Formula::at_most(1, divisor);
  const Formula is_dividend_natural = Formula::at_most(0, dividend);
  const bool is_tight = !divisor.is_constant() || largest <= largest_tight_modulus;
  const Formula has_natural_result = is_modulus ? is_positive : is_dividend_natural;
  atom.limits = {
      limit_of(divisor - 1 - self, is_positive).tight_only_if(is_tight),
      limit_of(self, has_natural_result).tight_only_if(is_tight),
      limit_of(dividend - self, is_positive & is_dividend_natural),
      limit_of(self - dividend, is_positive & Formula::at_most(dividend, divisor - 1)),
  };
}

Polynomial Atoms::wrapped(const Polynomial &value, tree type) {
  const Interval range = range_of_type(type);
  if (value.is_too_large()) {
    return value;
  }
  if (value.is_constant()) {
    const Wide modulus = power_of_two(TYPE_PRECISION(type));
    return value - modulus * floor_quotient_of(value.constant_term() - range.low, modulus);
  }
  const std::tuple key(value, range.low, range.high);
  if (!wrappings_.count(key)) {
    Atom atom;
    atom.kind = Atom::Kind::wrapped;
    atom.type = type;
    atom.operands = {value};
    atom.range = range;
    const AtomId id = add(atom);
    const Polynomial self = Polynomial::of_atom(id);
    atoms_[id].limits = {limit_of(value - self, Formula::at_most(range.low, value)),
                         limit_of(self - value, Formula::at_most(value, range.high))};
    wrappings_[key] = id;
  }
  return Polynomial::of_atom(wrappings_[key]);
}

bool Atoms::is_earlier(AtomId one, AtomId other) const {
  const auto rank = [&](AtomId id) {
    return std::tuple(order_of(atoms_[id].home), rank_of_kind(atoms_[id].kind), id);
  };
  return rank(one) < rank(other);
}

AtomId Atoms::latest_of(const std::set<AtomId> &atoms) const {
  return *std::max_element(atoms.begin(), atoms.end(),
                           [&](AtomId one, AtomId other) { return is_earlier(one, other); });
}

Interval Atoms::range_of(const Polynomial &polynomial) const {
  if (polynomial.is_too_large()) {
    return Interval::everything();
  }
  Interval sum = Interval::only(0);
  for (const auto &[monomial, coefficient] : polynomial.terms()) {
    Interval term = Interval::only(1);
    for (AtomId id : monomial) {
      term = term * atoms_[id].range;
    }
    const bool is_square = monomial.size() == 2 && monomial[0] == monomial[1];
    if (is_square) {
      term.low = std::max(term.low, Wide(0));
    }
    sum = sum + term * Interval::only(coefficient);
  }
  return sum;
}

bool Atoms::varies_in(const Polynomial &polynomial, class loop *loop) const {
  for (AtomId id : polynomial.atoms()) {
    if (flow_bb_inside_loop_p(loop, atoms_[id].home)) {
      return true;
    }
  }
  return polynomial.is_too_large();
}

bool Atoms::depends_on(const Polynomial &polynomial, AtomId atom) const {
  std::set<AtomId> seen = polynomial.atoms();
  vector<AtomId> pending(seen.begin(), seen.end());
  while (!pending.empty()) {
    const Atom &each = atoms_[pending.back()];
    pending.pop_back();
    vector<Polynomial> used = each.operands;
    for (const Case &choice : each.cases) {
      used.push_back(choice.value);
    }
    for (const Polynomial &operand : used) {
      for (AtomId id : operand.atoms()) {
        if (seen.insert(id).second) {
          pending.push_back(id);
        }
      }
    }
  }
  return seen.count(atom) > 0;
}
