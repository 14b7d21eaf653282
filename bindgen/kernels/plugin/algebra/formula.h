// Conditions on whole numbers: inequalities, joined by "and" and "or".
#pragma once

#include "polynomial.h"

struct Formula {
  enum class Kind {
    not_negative,  // The polynomial is at least zero.
    all,           // With no parts, it always holds.
    any,           // With no parts, it never does.
    unknown,       // Such as a comparison of floats. It can be neither proved nor used.
  };

  Kind kind = Kind::all;
  Polynomial polynomial;
  vector<Formula> parts;

  static Formula always();
  static Formula never();
  static Formula unknown();
  static Formula at_most(const Polynomial &left, const Polynomial &right);
  static Formula within(const Polynomial &value, const Interval &range);

  bool is_always() const;
  bool is_never() const;

  // Whether no part of it is unknown.
  bool is_exact() const;

  // Formulas that hold together just if this one does.
  vector<Formula> conjuncts() const;

  // The polynomials of its inequalities, at any depth.
  vector<Polynomial> polynomials() const;
  std::set<AtomId> atoms() const;

  Formula negated() const;
  bool operator==(const Formula &other) const;
};

// These leave out the parts that plainly follow from others.
Formula operator&(const Formula &left, const Formula &right);
Formula operator|(const Formula &left, const Formula &right);
