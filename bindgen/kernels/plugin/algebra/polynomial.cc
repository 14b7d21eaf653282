#include "polynomial.h"

namespace {

// Indices and their limits are far smaller. Hash functions are not, and nothing would be proved about those.
const size_t most_terms = 24;
const size_t highest_degree = 4;
const Wide largest_coefficient = power_of_two(80);

Wide greatest_common_divisor(Wide left, Wide right) {
  return right == 0 ? left : greatest_common_divisor(right, left % right);
}

}  // namespace

Polynomial::Polynomial(Wide constant) {
  add({}, constant);
}

Polynomial Polynomial::of_atom(AtomId atom) {
  return of_term({atom}, 1);
}

Polynomial Polynomial::of_term(const Monomial &monomial, Wide coefficient) {
  Polynomial term;
  term.add(monomial, coefficient);
  return term;
}

void Polynomial::add(const Monomial &monomial, Wide coefficient) {
  if (coefficient == 0) {
    return;
  }
  if (magnitude_of(coefficient) > largest_coefficient || monomial.size() > highest_degree ||
      terms_.size() > most_terms) {
    is_too_large_ = true;
    return;
  }
  Wide &sum = terms_[monomial];
  sum += coefficient;
  if (sum == 0) {
    terms_.erase(monomial);
  }
}

bool Polynomial::is_constant() const {
  if (is_too_large_) {
    return false;
  }
  const Monomial no_atoms;
  return terms_.empty() || (terms_.size() == 1 && terms_.count(no_atoms));
}

Wide Polynomial::coefficient_of(const Monomial &monomial) const {
  const auto found = terms_.find(monomial);
  return found == terms_.end() ? 0 : found->second;
}

Wide Polynomial::constant_term() const {
  return coefficient_of({});
}

std::set<AtomId> Polynomial::atoms() const {
  std::set<AtomId> atoms;
  for (const auto &[monomial, coefficient] : terms_) {
    atoms.insert(monomial.begin(), monomial.end());
  }
  return atoms;
}

int Polynomial::degree_in(AtomId atom) const {
  long degree = 0;
  for (const auto &[monomial, coefficient] : terms_) {
    degree = std::max(degree, std::count(monomial.begin(), monomial.end(), atom));
  }
  return degree;
}

Polynomial Polynomial::factor_of(AtomId atom) const {
  Polynomial factor;
  factor.is_too_large_ = is_too_large_;
  for (const auto &[monomial, coefficient] : terms_) {
    if (std::binary_search(monomial.begin(), monomial.end(), atom)) {
      Monomial others = monomial;
      others.erase(std::find(others.begin(), others.end(), atom));
      factor.add(others, coefficient);
    }
  }
  return factor;
}

Polynomial Polynomial::with(AtomId atom, const Polynomial &replacement) const {
  Polynomial result;
  result.is_too_large_ = is_too_large_;
  for (const auto &[monomial, coefficient] : terms_) {
    Monomial others = monomial;
    others.erase(std::remove(others.begin(), others.end(), atom), others.end());
    Polynomial term = of_term(others, coefficient);
    for (size_t degree = others.size(); degree < monomial.size(); degree++) {
      term = term * replacement;
    }
    result = std::move(result) + term;
  }
  return result;
}

Polynomial Polynomial::reduced(int bits) const {
  const Wide modulus = power_of_two(bits);
  Polynomial result;
  result.is_too_large_ = is_too_large_;
  for (const auto &[monomial, coefficient] : terms_) {
    const Wide nearest_multiple = modulus * floor_quotient_of(coefficient + modulus / 2, modulus);
    result.add(monomial, coefficient - nearest_multiple);
  }
  return result;
}

Polynomial Polynomial::with_same_sign() const {
  Wide divisor = 0;
  for (const auto &[monomial, coefficient] : terms_) {
    if (!monomial.empty()) {
      divisor = greatest_common_divisor(magnitude_of(coefficient), divisor);
    }
  }
  if (divisor <= 1 || is_too_large_) {
    return *this;
  }
  Polynomial result;
  for (const auto &[monomial, coefficient] : terms_) {
    result.add(monomial, floor_quotient_of(coefficient, divisor));
  }
  return result;
}

Polynomial operator+(Polynomial left, const Polynomial &right) {
  left.is_too_large_ = left.is_too_large_ || right.is_too_large_;
  for (const auto &[monomial, coefficient] : right.terms_) {
    left.add(monomial, coefficient);
  }
  return left;
}

Polynomial operator-(const Polynomial &left, const Polynomial &right) {
  return left + -right;
}

Polynomial operator*(const Polynomial &left, const Polynomial &right) {
  Polynomial product;
  product.is_too_large_ = left.is_too_large_ || right.is_too_large_;
  for (const auto &[left_atoms, left_coefficient] : left.terms_) {
    for (const auto &[right_atoms, right_coefficient] : right.terms_) {
      Monomial atoms(left_atoms.size() + right_atoms.size());
      std::merge(left_atoms.begin(), left_atoms.end(), right_atoms.begin(), right_atoms.end(), atoms.begin());
      Wide coefficient;
      if (__builtin_mul_overflow(left_coefficient, right_coefficient, &coefficient)) {
        product.is_too_large_ = true;
      } else {
        product.add(atoms, coefficient);
      }
    }
  }
  return product;
}

Polynomial Polynomial::operator-() const {
  Polynomial negated = *this;
  for (auto &[monomial, coefficient] : negated.terms_) {
    coefficient = -coefficient;
  }
  return negated;
}

bool Polynomial::operator==(const Polynomial &other) const {
  return !is_too_large_ && !other.is_too_large_ && terms_ == other.terms_;
}

bool Polynomial::operator!=(const Polynomial &other) const {
  return !(*this == other);
}

bool Polynomial::operator<(const Polynomial &other) const {
  return terms_ < other.terms_;
}
