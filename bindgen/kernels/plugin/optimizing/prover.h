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

  Setting assuming(const vector<Polynomial> &known_slacks) const {
    Setting setting = *this;
    setting.slacks = known_slacks;
    return setting;
  }
};

inline Setting at_end_of(basic_block block) {
  return {block};
}

inline Setting after_jump(edge way) {
  Setting setting = at_end_of(way->src);
  setting.ways = {way};
  return setting;
}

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
  // It holds after the way if it has one, and else from the end of the block.
  struct Fact {
    Limit limit;
    edge way = nullptr;
    basic_block block = nullptr;
  };

  using SlackTest = std::function<bool(const Polynomial &)>;

  // With no search, each gives `always` or `never`.
  Formula enough_for(const Formula &goal, const Setting &setting, const GuardSearch *search);
  Formula enough_for(const Polynomial &slack, const Setting &setting, const GuardSearch *search);
  Formula without_atom(const Polynomial &slack, AtomId atom, const Setting &setting,
                       const GuardSearch *search);
  Formula by_sign_of_factor(const Polynomial &slack, AtomId atom, const Setting &setting,
                            const GuardSearch *search);
  Formula by_limits(const Polynomial &slack, AtomId atom, int side, const Setting &setting,
                    const GuardSearch *search);
  Formula by_same_products(const Polynomial &slack, AtomId atom, const Setting &setting,
                           const GuardSearch *search);
  Formula by_cases(const Polynomial &slack, AtomId atom, const Setting &setting, const GuardSearch *search);
  Formula by_range(const Polynomial &slack, AtomId atom, const Setting &setting, const GuardSearch *search);

  // Within the steps that the proof or search under way has left.
  bool shows_not_negative(const Polynomial &slack, const Setting &setting);

  // Returns whether there was one left.
  bool take_step();

  void add_facts(const Formula &formula, Fact fact);
  bool holds_in(const Fact &fact, const Setting &setting) const;
  vector<Limit> limits_of(AtomId atom, const Setting &setting, const GuardSearch *search,
                          const SlackTest &is_wanted) const;
  vector<Limit> limits_from_setting(AtomId atom, const Setting &setting, const SlackTest &is_wanted) const;
  vector<Limit> own_limits_of(AtomId atom, const GuardSearch *search) const;
  bool is_range_of_use(AtomId atom, const GuardSearch *search) const;

  const Atoms &atoms_;
  std::map<AtomId, vector<Fact>> facts_;  // By their latest atom.
  long steps_left_ = 0;
  long steps_taken_ = 0;
};
