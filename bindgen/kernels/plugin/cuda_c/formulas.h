// The optimizer's formulas as C. Each is computed in a type so wide that nothing in it overflows.
#pragma once

#include "../optimizing/atoms.h"
#include "bounds.h"

class FormulaWriter {
 public:
  FormulaWriter(Body &body, const Atoms &atoms, KeptBounds &bounds)
      : body_(body), atoms_(atoms), bounds_(bounds) {}

  // Each can stand beside any operator.
  string text_of(const Formula &formula);
  string text_of(const Polynomial &polynomial);

 private:
  string type_for(const vector<Polynomial> &polynomials) const;
  string sum_text(const Polynomial &polynomial, const string &type);
  string inequality_text(const Polynomial &slack);
  string atom_text(const Atom &atom);
  string operation_text(const Atom &atom);

  Body &body_;
  const Atoms &atoms_;
  KeptBounds &bounds_;
};
