// Polynomials with whole coefficients. Their arithmetic is exact: nothing wraps or overflows.
#pragma once

#include "interval.h"

// A variable of polynomials. ../optimizing/atoms.h says what each stands for.
using AtomId = int;

// A product of atoms, in ascending order. The empty one is the number 1.
using Monomial = vector<AtomId>;

class Polynomial {
 public:
  Polynomial(Wide constant = 0);
  static Polynomial of_atom(AtomId atom);
  static Polynomial of_term(const Monomial &monomial, Wide coefficient);

  // Then its terms mean nothing, and neither do those of anything that is computed from it.
  bool is_too_large() const {
    return is_too_large_;
  }

  // No coefficient is zero.
  const std::map<Monomial, Wide> &terms() const {
    return terms_;
  }

  bool is_constant() const;
  Wide coefficient_of(const Monomial &monomial) const;
  Wide constant_term() const;
  std::set<AtomId> atoms() const;
  int degree_in(AtomId atom) const;

  // What the atom is multiplied by. Its degree must not be above 1.
  Polynomial factor_of(AtomId atom) const;

  // With the replacement wherever the atom stood.
  Polynomial with(AtomId atom, const Polynomial &replacement) const;

  // The same modulo two to the power of `bits`, with coefficients as near to zero as can be.
  Polynomial reduced(int bits) const;

  // One with the smallest coefficients that is negative for just the same values of the atoms.
  Polynomial with_same_sign() const;

  friend Polynomial operator+(Polynomial left, const Polynomial &right);
  friend Polynomial operator-(const Polynomial &left, const Polynomial &right);
  friend Polynomial operator*(const Polynomial &left, const Polynomial &right);
  Polynomial operator-() const;

  // One that is too large is equal to none, not even to itself.
  bool operator==(const Polynomial &other) const;
  bool operator!=(const Polynomial &other) const;

  // Only an order for the keys of maps. It says nothing of their values.
  bool operator<(const Polynomial &other) const;

 private:
  void add(const Monomial &monomial, Wide coefficient);

  std::map<Monomial, Wide> terms_;
  bool is_too_large_ = false;
};
