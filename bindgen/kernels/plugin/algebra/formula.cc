#include "formula.h"

namespace {

Formula formula_of_kind(Formula::Kind kind) {
  Formula formula;
  formula.kind = kind;
  return formula;
}

vector<Formula> parts_as(Formula::Kind kind, const Formula &formula) {
  return formula.kind == kind ? formula.parts : vector<Formula>{formula};
}

bool plainly_implies(const Formula &premise, const Formula &conclusion) {
  if (premise.kind == Formula::Kind::unknown || conclusion.kind == Formula::Kind::unknown) {
    return false;
  }
  if (premise.kind == Formula::Kind::not_negative && conclusion.kind == Formula::Kind::not_negative) {
    const Polynomial slack = conclusion.polynomial - premise.polynomial;
    return slack.is_constant() && slack.constant_term() >= 0;
  }
  const auto implies_conclusion = [&](const Formula &part) { return plainly_implies(part, conclusion); };
  const auto follows = [&](const Formula &part) { return plainly_implies(premise, part); };
  if (premise.kind == Formula::Kind::all &&
      std::any_of(premise.parts.begin(), premise.parts.end(), implies_conclusion)) {
    return true;
  }
  if (conclusion.kind == Formula::Kind::any &&
      std::any_of(conclusion.parts.begin(), conclusion.parts.end(), follows)) {
    return true;
  }
  return premise == conclusion && premise.is_exact();
}

Formula joined_as(Formula::Kind kind, const Formula &left, const Formula &right) {
  const auto makes_needless = [&](const Formula &kept, const Formula &other) {
    return kind == Formula::Kind::all ? plainly_implies(kept, other) : plainly_implies(other, kept);
  };
  vector<Formula> parts = parts_as(kind, left);
  for (const Formula &part : parts_as(kind, right)) {
    const auto covers_part = [&](const Formula &each) { return makes_needless(each, part); };
    const auto is_covered = [&](const Formula &each) { return makes_needless(part, each); };
    if (std::none_of(parts.begin(), parts.end(), covers_part)) {
      parts.erase(std::remove_if(parts.begin(), parts.end(), is_covered), parts.end());
      parts.push_back(part);
    }
  }
  if (parts.size() == 1) {
    return parts[0];
  }
  Formula joint = formula_of_kind(kind);
  joint.parts = parts;
  return joint;
}

}  // namespace

Formula Formula::always() {
  return formula_of_kind(Kind::all);
}

Formula Formula::never() {
  return formula_of_kind(Kind::any);
}

Formula Formula::unknown() {
  return formula_of_kind(Kind::unknown);
}

Formula Formula::at_most(const Polynomial &left, const Polynomial &right) {
  const Polynomial slack = right - left;
  if (slack.is_too_large()) {
    return unknown();
  }
  if (slack.is_constant()) {
    return slack.constant_term() >= 0 ? always() : never();
  }
  Formula formula = formula_of_kind(Kind::not_negative);
  formula.polynomial = slack.with_same_sign();
  return formula;
}

Formula Formula::within(const Polynomial &value, const Interval &range) {
  return at_most(range.low, value) & at_most(value, range.high);
}

bool Formula::is_always() const {
  return kind == Kind::all && parts.empty();
}

bool Formula::is_never() const {
  return kind == Kind::any && parts.empty();
}

bool Formula::is_exact() const {
  return kind != Kind::unknown && std::all_of(parts.begin(), parts.end(), std::mem_fn(&Formula::is_exact));
}

vector<Formula> Formula::conjuncts() const {
  return parts_as(Kind::all, *this);
}

vector<Polynomial> Formula::polynomials() const {
  if (kind == Kind::not_negative) {
    return {polynomial};
  }
  vector<Polynomial> found;
  for (const Formula &part : parts) {
    const vector<Polynomial> in_part = part.polynomials();
    found.insert(found.end(), in_part.begin(), in_part.end());
  }
  return found;
}

std::set<AtomId> Formula::atoms() const {
  std::set<AtomId> found;
  for (const Polynomial &each : polynomials()) {
    found.merge(each.atoms());
  }
  return found;
}

Formula Formula::negated() const {
  if (kind == Kind::unknown) {
    return unknown();
  }
  if (kind == Kind::not_negative) {
    return at_most(polynomial, -1);
  }
  if (kind == Kind::all) {
    Formula one_fails = never();
    for (const Formula &part : parts) {
      one_fails = one_fails | part.negated();
    }
    return one_fails;
  }
  Formula all_fail = always();
  for (const Formula &part : parts) {
    all_fail = all_fail & part.negated();
  }
  return all_fail;
}

bool Formula::operator==(const Formula &other) const {
  return kind == other.kind && polynomial == other.polynomial && parts == other.parts;
}

Formula operator&(const Formula &left, const Formula &right) {
  if (left.is_never() || right.is_never()) {
    return Formula::never();
  }
  return joined_as(Formula::Kind::all, left, right);
}

Formula operator|(const Formula &left, const Formula &right) {
  if (left.is_always() || right.is_always()) {
    return Formula::always();
  }
  return joined_as(Formula::Kind::any, left, right);
}
