// All that is known about the integers of the current function, and about its checks.
#pragma once

#include "conditions.h"
#include "counting.h"

// Whether a bound of the array parameter has been read by the end of the block, on every way there.
using BoundsTest = std::function<bool(tree parameter, basic_block block)>;

class Analysis {
 public:
  // In a usual one, a kernel reads all bounds at its start.
  enum class Launch { any, usual };

  // The function's loops must each have a block of their own before them, and one that repeats them.
  Analysis(Locals &locals, BoundsTest are_bounds_read);

  // A check is a jump to a block that only raises, whether GNAT has written it or the user.
  static bool is_check(edge way);

  // What must hold for the check to pass.
  Formula goal_of(edge check);

  // Whether C can compute it at the end of the block, with no risk.
  bool is_known_at(AtomId atom, basic_block block, Launch launch = Launch::any);
  bool is_known_at(const Polynomial &polynomial, basic_block block, Launch launch = Launch::any);

  // A formula for the end of `fork`, under which the goal holds whenever the setting is reached from there.
  Formula guard_at(basic_block fork, const Formula &goal, const Setting &setting,
                   bool is_for_overflow = false, Launch launch = Launch::any);

  Locals &locals;
  Atoms atoms;
  Prover prover;
  Numbers numbers;
  Conditions conditions;
  Counting counting;
  vector<edge> checks;  // In their order.

 private:
  BoundsTest are_bounds_read_;
};

// Whether the statement calls, or is, code that does more than compute a value.
bool runs_other_code(gimple *statement);
