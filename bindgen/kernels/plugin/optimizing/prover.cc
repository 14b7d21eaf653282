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
  std::set<int> signs;
  for (const auto &[monomial, coefficient] : factor.terms()) {
    if (!monomial.empty()) {
      signs.insert(coefficient > 0 ? 1 : -1);
    }
  }
  return signs.size() == 1 ? *signs.begin() : 0;
}

bool is_all_known(const Polynomial &polynomial, const GuardSearch &search) {
  const std::set<AtomId> atoms = polynomial.atoms();
  return std::all_of(atoms.begin(), atoms.end(), search.is_known);
}

}  // namespace

// ---- Facts ----

void Prover::learn(edge way, const Formula &fact, bool is_tight) {
  Formula usable = Formula::always();
  for (const Formula &part : fact.conjuncts()) {
    usable = usable & part;

    // Such as I /= Last, where I <= Last is known.
    if (part.kind == Formula::Kind::any && part.parts.size() == 2) {
      for (int index : {0, 1}) {
        if (proves(part.parts[index].negated(), {way->src})) {
          usable = usable & part.parts[1 - index];
        }
      }
    }
  }
  add_facts(usable, {{0, Formula::always(), is_tight}, way, nullptr});
}

void Prover::learn(basic_block block, const Formula &fact) {
  add_facts(fact, {{0, Formula::always(), /*is_tight=*/false}, nullptr, block});
}

void Prover::add_facts(const Formula &formula, Fact fact) {
  for (const Formula &part : formula.conjuncts()) {
    if (part.kind != Formula::Kind::not_negative || atoms_.range_of(part.polynomial).low >= 0) {
      continue;
    }
    fact.limit.slack = part.polynomial;
    vector<Fact> &facts = facts_[atoms_.latest_of(part.polynomial.atoms())];
    const auto says_the_same = [&](const Fact &known) {
      return known.limit.slack == part.polynomial && known.limit.is_tight >= fact.limit.is_tight &&
             holds_in(known, {fact.way ? fact.way->src : fact.block});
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
  return atoms_[atom].has_tight_range || (search && search->is_for_overflow && is_small);
}

// The likeliest come first.
vector<Limit> Prover::limits_of(AtomId atom, const Setting &setting, const GuardSearch *search,
                                const std::function<bool(const Polynomial &)> &is_wanted) const {
  vector<Limit> limits;
  for (const Polynomial &slack : setting.slacks) {
    if (atoms_.latest_of(slack.atoms()) == atom && is_wanted(slack)) {
      limits.push_back({slack});
    }
  }
  if (facts_.count(atom)) {
    const vector<Fact> &facts = facts_.at(atom);
    size_t count = 0;
    for (auto fact = facts.rbegin(); fact != facts.rend() && count < most_facts_for_a_step; ++fact) {
      if (holds_in(*fact, setting) && is_wanted(fact->limit.slack)) {
        limits.push_back(fact->limit);
        count++;
      }
    }
  }
  vector<Limit> own = atoms_[atom].limits;
  for (Limit &limit : own) {
    limit.is_tight = limit.is_tight && (!limit.suits_only_overflow || (search && search->is_for_overflow));
  }
  const Polynomial self = Polynomial::of_atom(atom);
  for (const Polynomial &slack : {self - atoms_[atom].range.low, atoms_[atom].range.high - self}) {
    own.push_back({slack, Formula::always(), is_range_of_use(atom, search)});
  }
  std::copy_if(own.begin(), own.end(), std::back_inserter(limits),
               [&](const Limit &limit) { return is_wanted(limit.slack); });
  std::stable_partition(limits.begin(), limits.end(), [](const Limit &limit) { return limit.is_tight; });
  return limits;
}

// ---- The search ----

bool Prover::proves(const Formula &goal, const Setting &setting) {
  steps_left_ = most_steps_for_a_proof;
  return enough_for(goal, setting, nullptr).is_always();
}

Formula Prover::guard_for(const Formula &goal, const Setting &setting, const GuardSearch &search) {
  Formula guard = Formula::always();
  for (const Formula &part : goal.conjuncts()) {
    steps_left_ = most_steps_for_a_guard;
    const Formula found = enough_for(part, setting, &search);
    guard = guard & (found.polynomials().size() <= most_inequalities_in_a_guard ? found : Formula::never());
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
  const bool needs_all = goal.kind == Formula::Kind::all;
  Formula enough = needs_all ? Formula::always() : Formula::never();
  for (const Formula &part : goal.parts) {
    if (needs_all ? enough.is_never() : enough.is_always()) {
      break;
    }
    const Formula for_part = enough_for(part, setting, search);
    enough = needs_all ? enough & for_part : enough | for_part;
  }
  return enough;
}

Formula Prover::enough_for(const Polynomial &slack, const Setting &setting, const GuardSearch *search) {
  const Interval range = atoms_.range_of(slack);
  if (range.low >= 0) {
    return Formula::always();
  }
  if (range.high < 0 || slack.is_too_large() || --steps_left_ < 0 ||
      ++steps_taken_ > most_steps_for_a_function) {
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
  if (enough_for(slack, setting, nullptr).is_always()) {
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
  Formula enough = Formula::never();
  if (slack.degree_in(atom) > 1) {
    enough = by_range(slack, atom, setting, search);
  } else if (const Polynomial factor = slack.factor_of(atom);
             enough_for(factor, setting, nullptr).is_always()) {
    enough = by_limits(slack, atom, from_below, setting, search);
  } else if (enough_for(-factor, setting, nullptr).is_always()) {
    enough = by_limits(slack, atom, from_above, setting, search);
  } else if (const int side = likely_sign_of(factor); search && side != 0 && is_all_known(factor, *search)) {
    enough = by_limits(slack, atom, side, setting, search) & enough_for(side * factor, setting, search);
  } else {
    // The factor's sign is not known, but a line is lowest at one of its ends.
    enough = by_limits(slack, atom, from_below, setting, search);
    enough = enough.is_never() ? enough : enough & by_limits(slack, atom, from_above, setting, search);
  }
  return enough.is_always() ? enough : enough | by_products | by_cases(slack, atom, setting, search);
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
  const Monomial monomial = products.terms().begin()->first;
  const Wide coefficient = products.terms().begin()->second;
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
  Formula enough = cases.empty() ? Formula::never() : Formula::always();
  for (size_t index = 0; index < cases.size() && !enough.is_never(); index++) {
    Setting in_case = setting;
    if (cases[index].way) {
      in_case.ways.push_back(cases[index].way);
    }
    enough = enough & enough_for(slack.with(atom, cases[index].value), in_case, search);
  }
  return enough;
}

Formula Prover::by_range(const Polynomial &slack, AtomId atom, const Setting &setting,
                         const GuardSearch *search) {
  const Polynomial others = slack.with(atom, 0);
  const Wide lowest = atoms_.range_of(slack - others).low;
  return enough_for(others + lowest, setting, is_range_of_use(atom, search) ? search : nullptr);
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
