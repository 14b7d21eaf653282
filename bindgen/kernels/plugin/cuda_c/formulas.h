// The optimizer's formulas as C. Each is computed in the narrowest type that gives its exact value.
#pragma once

#include "../optimizing/analysis.h"
#include "bounds.h"

class FormulaWriter {
 public:
  FormulaWriter(Body &body, Analysis &analysis, KeptBounds &bounds)
      : body_(body), atoms_(analysis.atoms), prover_(analysis.prover), bounds_(bounds) {}

  // A writer for C that runs only in the setting. What is known there lets it use 32 bits more often.
  FormulaWriter within(const Setting &setting) const;

  // Each can stand beside any operator.
  string text_of(const Formula &formula);
  string text_of(const Polynomial &polynomial);

 private:
  bool are_proved_narrow(const vector<Polynomial> &polynomials) const;
  string type_for(const vector<Polynomial> &polynomials) const;
  string sum_text(const Polynomial &polynomial, const string &type);
  string inequality_text(const Polynomial &slack);
  string atom_text(const Atom &atom);
  string operation_text(const Atom &atom);

  Body &body_;
  const Atoms &atoms_;
  Prover &prover_;
  KeptBounds &bounds_;
  std::optional<Setting> setting_;
};
