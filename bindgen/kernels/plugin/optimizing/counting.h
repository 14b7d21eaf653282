// Limits what changes from one iteration of a loop to the next, in terms of the iteration's number.
#pragma once

#include "numbers.h"

// How a `for` loop ends: when a counter that goes in steps of one is equal to a limit.
struct Count {
  edge exit = nullptr;  // Null for any other loop.
  gphi *counter = nullptr;
  tree limit = NULL_TREE;     // The other operand of the exit's comparison.
  vector<gassign *> steps;    // What leads from the counter to its next value, and to the comparison.
  Polynomial last_iteration;  // The first has the number zero.
};

class Counting {
 public:
  Counting(Locals &locals, Atoms &atoms, Prover &prover, Numbers &numbers)
      : locals_(locals), atoms_(atoms), prover_(prover), numbers_(numbers) {}

  // For when the prover has learned all that holds before the loop, and nothing in it has been looked at.
  void find_counter(class loop *loop);

  // For when it has learned all that holds in the loop. Inner loops come first.
  void limit_variables(class loop *loop);

  const Count &count_of(class loop *loop) {
    return counts_[loop];
  }

  // What an iteration adds to a variable of the loop, at least and at most. Null if that is not known.
  struct Growth {
    Polynomial least;
    Polynomial most;
  };
  const Growth *growth_of(gphi *variable) const;

 private:
  // A value that is a variable of the loop plus a constant.
  struct Offset {
    gphi *variable = nullptr;  // Null if the value is anything else.
    Wide added = 0;
    vector<gassign *> steps;  // From the value back to the variable.
  };

  Offset as_offset(tree value, class loop *loop);
  bool try_counter(class loop *loop, edge exit, tree tested, tree limit);
  std::optional<Polynomial> without_wrapping(const Polynomial &distance, Wide modulus, class loop *loop);
  void limit_variable(gphi *phi, class loop *loop);
  void limit_by_direction(gphi *phi, const Polynomial &step);
  Interval range_of_growth(const Polynomial &growth, AtomId variable, int &steps_left);

  Locals &locals_;
  Atoms &atoms_;
  Prover &prover_;
  Numbers &numbers_;
  std::map<class loop *, Count> counts_;
  std::map<gphi *, Growth> growths_;
};
