#include "prover.h"

namespace {

// A search that runs out finds less, and never anything wrong.
const long most_steps_for_a_proof = 200;
const long most_steps_for_a_guard = 800;
const long most_steps_for_a_function = 200000;
const size_t most_facts_for_a_step = 6;
const size_t most_inequalities_in_a_guard = 12;

const Wide widest_small_range = power_of_two(16);

// The sign of an atom's coefficient in a limit from that side.
const int from_below = 1;
const int from_above = -1;

// Zero if the slack does not limit the atom from one side alone.
Wide plain_coefficient(const Polynomial &slack, AtomId atom) {
  if (slack.degree_in(atom) != 1) {
    return 0;
  }
  const Polynomial factor = slack.factor_of(atom);
  return factor.is_constant() ? factor.constant_term() : 0;
}

// What an index is multiplied by is a width or a step, and seldom negative. Zero if that does not tell.
int likely_sign_of(const Polynomial &factor) {
  bool has_positive_term = false;
  bool has_negative_term = false;
  for (const auto &[monomial, coefficient] : factor.terms()) {
    if (monomial.empty()) {
      continue;
    }
    if (coefficient > 0) {
      has_positive_term = true;
    } else {
      has_negative_term = true;
    }
  }
  if (has_positive_term == has_negative_term) {
    return 0;
  }
  return has_positive_term ? 1 : -1;
}

bool is_all_known(const Polynomial &polynomial, const GuardSearch &search) {
  const std::set<AtomId> atoms = polynomial.atoms();
  return std::all_of(atoms.begin(), atoms.end(), search.is_known);
}

bool is_for_overflow(const GuardSearch *search) {
  return search && search->is_for_overflow;
}

}  // namespace

// ---- Facts ----

void Prover::learn(edge way, const Formula &fact, bool is_tight) {
  Formula usable = Formula::always();
  for (const Formula &part : fact.conjuncts()) {
    usable = usable & part;

    // Such as I /= Last, where I <= Last is known.
    if (part.kind == Formula::Kind::any && part.parts.size() == 2) {
      const Formula &one = part.parts[0];
      const Formula &other = part.parts[1];
      if (proves(one.negated(), at_end_of(way->src))) {
        usable = usable & other;
      }
      if (proves(other.negated(), at_end_of(way->src))) {
        usable = usable & one;
      }
    }
  }
  Fact on_way;
  on_way.way = way;
  on_way.limit.is_tight = is_tight;
  add_facts(usable, on_way);
}

void Prover::learn(basic_block block, const Formula &fact) {
  Fact in_block;
  in_block.block = block;
  in_block.limit.is_tight = false;
  add_facts(fact, in_block);
}

// Adds a copy of `fact` for each inequality of the formula that says something new.
void Prover::add_facts(const Formula &formula, Fact fact) {
  const Setting before = at_end_of(fact.way ? fact.way->src : fact.block);
  for (const Formula &part : formula.conjuncts()) {
    if (part.kind != Formula::Kind::not_negative || atoms_.range_of(part.polynomial).low >= 0) {
      continue;
    }
    fact.limit.slack = part.polynomial;
    vector<Fact> &facts = facts_[atoms_.latest_of(part.polynomial.atoms())];
    const auto says_the_same = [&](const Fact &known) {
      const bool is_as_tight = known.limit.is_tight || !fact.limit.is_tight;
      return known.limit.slack == part.polynomial && is_as_tight && holds_in(known, before);
    };
    if (std::none_of(facts.rbegin(), facts.rend(), says_the_same)) {
      facts.push_back(fact);
    }
  }
}

bool Prover::holds_in(const Fact &fact, const Setting &setting) const {
  const auto holds_at = [&](basic_block block) {
    return fact.way ? dominates(fact.way, block) : dominates(fact.block, block);
  };
  for (edge way : setting.ways) {
    if (way == fact.way || holds_at(way->src)) {
      return true;
    }
  }
  return holds_at(setting.block);
}

bool Prover::is_range_of_use(AtomId atom, const GuardSearch *search) const {
  const Interval range = atoms_[atom].range;
  const bool is_small = range.high - range.low <= widest_small_range;
  return atoms_[atom].has_tight_range || (is_for_overflow(search) && is_small);
}

// Those that the setting assumes, and then the latest facts that hold there.
vector<Limit> Prover::limits_from_setting(AtomId atom, const Setting &setting,
                                          const SlackTest &is_wanted) const {
  vector<Limit> limits;
  for (const Polynomial &slack : setting.slacks) {
    if (atoms_.latest_of(slack.atoms()) == atom && is_wanted(slack)) {
      limits.push_back(limit_of(slack));
    }
  }
  if (!facts_.count(atom)) {
    return limits;
  }
  const vector<Fact> &facts = facts_.at(atom);
  size_t count = 0;
  for (auto fact = facts.rbegin(); fact != facts.rend() && count < most_facts_for_a_step; ++fact) {
    if (holds_in(*fact, setting) && is_wanted(fact->limit.slack)) {
      limits.push_back(fact->limit);
      count++;
    }
  }
  return limits;
}

// Those that hold wherever the atom has a value, and then the two ends of its range.
vector<Limit> Prover::own_limits_of(AtomId atom, const GuardSearch *search) const {
  vector<Limit> limits;
  for (const Limit &limit : atoms_[atom].limits) {
    const bool suits_search = !limit.suits_only_overflow || is_for_overflow(search);
    limits.push_back(limit.tight_only_if(suits_search));
  }
  const Polynomial self = Polynomial::of_atom(atom);
  const Interval range = atoms_[atom].range;
  const bool is_of_use = is_range_of_use(atom, search);
  limits.push_back(limit_of(self - range.low).tight_only_if(is_of_use));
  limits.push_back(limit_of(range.high - self).tight_only_if(is_of_use));
  return limits;
}

// The likeliest come first.
vector<Limit> Prover::limits_of(AtomId atom, const Setting &setting, const GuardSearch *search,
                                const SlackTest &is_wanted) const {
  vector<Limit> limits = limits_from_setting(atom, setting, is_wanted);
  for (const Limit &limit : own_limits_of(atom, search)) {
    if (is_wanted(limit.slack)) {
      limits.push_back(limit);
    }
  }
  std::stable_partition(limits.begin(), limits.end(), [](const Limit &limit) { return limit.is_tight; });
  return limits;
}

// ---- The search ----

bool Prover::proves(const Formula &goal, const Setting &setting) {
  steps_left_ = most_steps_for_a_proof;
  return enough_for(goal, setting, /*search=*/nullptr).is_always();
}

bool Prover::shows_not_negative(const Polynomial &slack, const Setting &setting) {
  return enough_for(slack, setting, /*search=*/nullptr).is_always();
}

bool Prover::take_step() {
  steps_left_--;
  if (steps_left_ < 0) {
    return false;
  }
  steps_taken_++;
  return steps_taken_ <= most_steps_for_a_function;
}

Formula Prover::guard_for(const Formula &goal, const Setting &setting, const GuardSearch &search) {
  Formula guard = Formula::always();
  for (const Formula &part : goal.conjuncts()) {
    steps_left_ = most_steps_for_a_guard;
    const Formula found = enough_for(part, setting, &search);
    const bool is_too_long = found.polynomials().size() > most_inequalities_in_a_guard;
    guard = is_too_long ? Formula::never() : guard & found;
  }
  return guard;
}

Formula Prover::enough_for(const Formula &goal, const Setting &setting, const GuardSearch *search) {
  if (goal.kind == Formula::Kind::unknown) {
    return Formula::never();
  }
  if (goal.kind == Formula::Kind::not_negative) {
    return enough_for(goal.polynomial, setting, search);
  }
  if (goal.kind == Formula::Kind::all) {
    Formula for_all = Formula::always();
    for (const Formula &part : goal.parts) {
      for_all = for_all & enough_for(part, setting, search);
      if (for_all.is_never()) {
        break;
      }
    }
    return for_all;
  }
  Formula for_any = Formula::never();
  for (const Formula &part : goal.parts) {
    for_any = for_any | enough_for(part, setting, search);
    if (for_any.is_always()) {
      break;
    }
  }
  return for_any;
}

Formula Prover::enough_for(const Polynomial &slack, const Setting &setting, const GuardSearch *search) {
  const Interval range = atoms_.range_of(slack);
  if (range.low >= 0) {
    return Formula::always();
  }
  if (range.high < 0 || slack.is_too_large() || !take_step()) {
    return Formula::never();
  }
  std::set<AtomId> unwanted;
  for (AtomId atom : slack.atoms()) {
    if (!search || !search->is_known(atom)) {
      unwanted.insert(atom);
    }
  }
  if (!unwanted.empty()) {
    return without_atom(slack.with_same_sign(), atoms_.latest_of(unwanted), setting, search);
  }
  if (shows_not_negative(slack, setting)) {
    return Formula::always();
  }
  return range.largest_magnitude() < unlimited ? Formula::at_most(0, slack) : Formula::never();
}

Formula Prover::without_atom(const Polynomial &slack, AtomId atom, const Setting &setting,
                             const GuardSearch *search) {
  const Formula by_products = by_same_products(slack, atom, setting, search);
  if (by_products.is_always()) {
    return by_products;
  }
  const bool is_linear = slack.degree_in(atom) <= 1;
  const Formula enough =
      is_linear ? by_sign_of_factor(slack, atom, setting, search) : by_range(slack, atom, setting, search);
  if (enough.is_always()) {
    return enough;
  }
  return enough | by_products | by_cases(slack, atom, setting, search);
}

// The sign of what the atom is multiplied by says at which of its limits the slack is lowest.
Formula Prover::by_sign_of_factor(const Polynomial &slack, AtomId atom, const Setting &setting,
                                  const GuardSearch *search) {
  const Polynomial factor = slack.factor_of(atom);
  if (shows_not_negative(factor, setting)) {
    return by_limits(slack, atom, from_below, setting, search);
  }
  if (shows_not_negative(-factor, setting)) {
    return by_limits(slack, atom, from_above, setting, search);
  }
  const int side = likely_sign_of(factor);
  if (search && side != 0 && is_all_known(factor, *search)) {
    const Formula has_that_sign = enough_for(side * factor, setting, search);
    return by_limits(slack, atom, side, setting, search) & has_that_sign;
  }

  // The factor's sign is not known, but a line is lowest at one of its ends.
  const Formula at_lower_end = by_limits(slack, atom, from_below, setting, search);
  if (at_lower_end.is_never()) {
    return at_lower_end;
  }
  return at_lower_end & by_limits(slack, atom, from_above, setting, search);
}

Formula Prover::by_limits(const Polynomial &slack, AtomId atom, int side, const Setting &setting,
                          const GuardSearch *search) {
  const Polynomial factor = slack.factor_of(atom);
  Formula enough = Formula::never();
  const auto is_on_side = [&](const Polynomial &limit) { return plain_coefficient(limit, atom) * side > 0; };
  for (const Limit &limit : limits_of(atom, setting, search, is_on_side)) {
    // The atom cancels out. What is left is at most `scale` times the slack, which is a whole number.
    const Wide scale = magnitude_of(plain_coefficient(limit.slack, atom));
    const Polynomial rest = scale * slack - side * factor * limit.slack + (scale - 1);
    const GuardSearch *further = limit.is_tight ? search : nullptr;
    const Formula for_rest = enough_for(rest, setting, further);
    if (!for_rest.is_never()) {
      enough = enough | (for_rest & enough_for(limit.provided, setting, further));
    }
    if (enough.is_always()) {
      break;
    }
  }
  return enough;
}

// For an atom that is multiplied by others. What is known of just those products limits them as a whole.
Formula Prover::by_same_products(const Polynomial &slack, AtomId atom, const Setting &setting,
                                 const GuardSearch *search) {
  if (plain_coefficient(slack, atom) != 0) {
    return Formula::never();
  }
  const Polynomial products = slack - slack.with(atom, 0);
  const auto first_term = products.terms().begin();
  const Monomial monomial = first_term->first;
  const Wide coefficient = first_term->second;
  const auto rest_after = [&](const Polynomial &limit) {
    return magnitude_of(limit.coefficient_of(monomial)) * slack - magnitude_of(coefficient) * limit;
  };
  const auto has_same_products = [&](const Polynomial &limit) {
    return limit.coefficient_of(monomial) != 0 && rest_after(limit).degree_in(atom) == 0;
  };
  Formula enough = Formula::never();
  for (const Limit &limit : limits_of(atom, setting, search, has_same_products)) {
    const GuardSearch *further = limit.is_tight ? search : nullptr;
    const Formula goal = Formula::at_most(0, rest_after(limit.slack)) & limit.provided;
    enough = enough | enough_for(goal, setting, further);
  }
  return enough;
}

Formula Prover::by_cases(const Polynomial &slack, AtomId atom, const Setting &setting,
                         const GuardSearch *search) {
  const vector<Case> &cases = atoms_[atom].cases;
  if (cases.empty()) {
    return Formula::never();
  }
  Formula enough = Formula::always();
  for (const Case &each : cases) {
    Setting in_case = setting;
    if (each.way) {
      in_case.ways.push_back(each.way);
    }
    enough = enough & enough_for(slack.with(atom, each.value), in_case, search);
    if (enough.is_never()) {
      break;
    }
  }
  return enough;
}

Formula Prover::by_range(const Polynomial &slack, AtomId atom, const Setting &setting,
                         const GuardSearch *search) {
  const Polynomial others = slack.with(atom, 0);
  const Wide lowest = atoms_.range_of(slack - others).low;
  const GuardSearch *further = is_range_of_use(atom, search) ? search : nullptr;
  return enough_for(others + lowest, setting, further);
}

Formula Prover::shortened(const Formula &formula, const Setting &setting) {
  vector<Formula> parts = formula.conjuncts();
  Formula kept = Formula::always();
  for (Formula &part : parts) {
    Setting with_others = setting;
    for (const Formula &other : parts) {
      if (&other != &part && other.kind == Formula::Kind::not_negative) {
        with_others.slacks.push_back(other.polynomial);
      }
    }
    if (proves(part, with_others)) {
      part = Formula::always();
    }
    kept = kept & part;
  }
  return kept;
}
