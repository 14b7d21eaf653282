// Proves inequalities at a place in the function, or finds a guard that is enough for them.
//
// Both go the same way. The latest atom of a goal is replaced by a limit of it that is made of earlier atoms:
// for the index of `for I in 1 .. N`, the goal I <= Last becomes N <= Last. A proof goes on until only
// numbers are left. The search for a guard stops at atoms that are known where the guard will stand.
#pragma once

#include "atoms.h"

// Where a goal must hold.
struct Setting {
  basic_block block;               // At its end.
  vector<edge> ways = {};          // These are known to have been taken.
  vector<Polynomial> slacks = {};  // These are known not to be negative.
};

struct GuardSearch {
  std::function<bool(AtomId)> is_known;

  // Then a value such as a byte may be taken at its largest. An index that is one often stays far below.
  bool is_for_overflow;
};

class Prover {
 public:
  explicit Prover(const Atoms &atoms) : atoms_(atoms) {}

  // For what holds once the jump has been taken, or at the end of the block.
  void learn(edge way, const Formula &fact, bool is_tight);
  void learn(basic_block block, const Formula &fact);

  bool proves(const Formula &goal, const Setting &setting);

  // A formula of known atoms, under which the goal holds whenever the setting is reached. It may be `never`.
  Formula guard_for(const Formula &goal, const Setting &setting, const GuardSearch &search);

  // An equivalent in the setting, without the parts that follow from the others.
  Formula shortened(const Formula &formula, const Setting &setting);

 private:
  struct Fact {
    Limit limit;
    edge way;
    basic_block block;
  };

  // With no search, each gives `always` or `never`.
  Formula enough_for(const Formula &goal, const Setting &setting, const GuardSearch *search);
  Formula enough_for(const Polynomial &slack, const Setting &setting, const GuardSearch *search);
  Formula without_atom(const Polynomial &slack, AtomId atom, const Setting &setting,
                       const GuardSearch *search);
  Formula by_limits(const Polynomial &slack, AtomId atom, int side, const Setting &setting,
                    const GuardSearch *search);
  Formula by_same_products(const Polynomial &slack, AtomId atom, const Setting &setting,
                           const GuardSearch *search);
  Formula by_cases(const Polynomial &slack, AtomId atom, const Setting &setting, const GuardSearch *search);
  Formula by_range(const Polynomial &slack, AtomId atom, const Setting &setting, const GuardSearch *search);

  void add_facts(const Formula &formula, Fact fact);
  bool holds_in(const Fact &fact, const Setting &setting) const;
  vector<Limit> limits_of(AtomId atom, const Setting &setting, const GuardSearch *search,
                          const std::function<bool(const Polynomial &)> &is_wanted) const;
  bool is_range_of_use(AtomId atom, const GuardSearch *search) const;

  const Atoms &atoms_;
  std::map<AtomId, vector<Fact>> facts_;  // By their latest atom.
  long steps_left_ = 0;
  long steps_taken_ = 0;
};
