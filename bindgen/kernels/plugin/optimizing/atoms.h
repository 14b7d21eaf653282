// The variables of the polynomials that stand for a function's integers: the values that are no sum or
// product of others.
#pragma once

#include "../algebra/formula.h"
#include "locals.h"

// A polynomial that is not negative, and so limits an atom in it from one side.
struct Limit {
  Polynomial slack;
  Formula provided = Formula::always();

  // Whether programs do come up to it. A guard that asked for room beyond any other would often be false.
  bool is_tight = true;

  // Such as that of a counter which only some iterations step. It leaves room for a type, but seldom an
  // array.
  bool suits_only_overflow = false;

  Limit tight_only_if(bool condition) const {
    Limit limit = *this;
    limit.is_tight = is_tight && condition;
    return limit;
  }
};

inline Limit limit_of(const Polynomial &slack, const Formula &provided = Formula::always()) {
  return {slack, provided};
}

// One of the values of which an atom is one.
struct Case {
  Polynomial value;
  edge way = nullptr;  // If the value is that of a phi.
};

struct Atom {
  // How C can compute it.
  enum class Kind {
    in_register,  // It is `name`.
    in_variable,  // It is `part` of a parameter or a local variable, which does not change.
    bound,        // It is `part` of the bounds of an array parameter.
    position,     // It is the result of `intrinsic`, which never changes in a thread.
    iteration,    // It counts from zero how often the loop of `home` has repeated. An operand says how.
    least,
    greatest,
    quotient,  // Rounded towards zero.
    remainder,
    floor_quotient,
    modulus,
    wrapped,  // What is left of its operand in `type`.
  };

  Kind kind = Kind::in_register;
  tree name = NULL_TREE;
  tree type = NULL_TREE;
  Part part;
  string intrinsic;
  vector<Polynomial> operands;

  basic_block home = ENTRY_BLOCK_PTR_FOR_FN(cfun);  // Where it gets its value.
  Interval range;
  bool has_tight_range = false;
  vector<Limit> limits;  // Each in terms of earlier atoms.
  vector<Case> cases;
};

class Atoms {
 public:
  Atoms();

  Atom &operator[](AtomId id) {
    return atoms_[id];
  }

  const Atom &operator[](AtomId id) const {
    return atoms_[id];
  }

  // Each returns the same atom when it is asked for the same again.
  AtomId in_register(tree name);
  AtomId of_part(Atom::Kind kind, const Part &part, tree type);
  AtomId position(const string &intrinsic, const Interval &range);
  AtomId iteration(class loop *loop);
  Polynomial operation(Atom::Kind kind, const Polynomial &left, const Polynomial &right);

  // What is left of the value in a type that wraps.
  Polynomial wrapped(const Polynomial &value, tree type);

  // An atom is later than all that its operands and limits have.
  bool is_earlier(AtomId one, AtomId other) const;
  AtomId latest_of(const std::set<AtomId> &atoms) const;

  // The place of the block in blocks_in_order. The function's entry has zero.
  int order_of(basic_block block) const {
    return block_order_[block->index];
  }

  // Whether it leads to a block that is no later than its own, as the jump that repeats a loop does.
  bool goes_back(edge way) const {
    return order_of(way->dest) <= order_of(way->src);
  }

  Interval range_of(const Polynomial &polynomial) const;
  bool varies_in(const Polynomial &polynomial, class loop *loop) const;

  // Whether the atom is among those of the polynomial, or of their operands or cases.
  bool depends_on(const Polynomial &polynomial, AtomId atom) const;

 private:
  AtomId add(Atom atom);
  void describe_extreme(AtomId id);
  void describe_quotient(AtomId id);
  void describe_remainder(AtomId id);

  vector<Atom> atoms_;
  vector<int> block_order_;

  // The atoms so far, by what they were asked for with.
  std::map<tree, AtomId> registers_;
  std::map<std::tuple<Atom::Kind, tree, long, int, bool>, AtomId> parts_;
  std::map<string, AtomId> positions_;
  std::map<class loop *, AtomId> iterations_;
  std::map<std::tuple<Atom::Kind, Polynomial, Polynomial>, AtomId> operations_;
  std::map<std::tuple<Polynomial, Wide, Wide>, AtomId> wrappings_;
};
