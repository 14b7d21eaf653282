// Proves the range checks of floating-point numbers from how those were computed: from an integer of a known
// range, say, or by 'Min and 'Max.
#pragma once

#include "numbers.h"

class FloatRanges {
 public:
  FloatRanges(Locals &locals, Atoms &atoms, Numbers &numbers)
      : locals_(locals), atoms_(atoms), numbers_(numbers) {}

  // Whether the comparison is one of floats that is false for all values that its operands can have.
  bool is_never_true(tree_code code, tree left, tree right);

 private:
  struct Range {
    double low = -HUGE_VAL;
    double high = HUGE_VAL;
    bool may_be_nan = true;

    bool is_finite() const {
      return !may_be_nan && low > -HUGE_VAL && high < HUGE_VAL;
    }
  };

  Range range_of(tree value);
  Range of_assignment(gassign *assignment);
  Range of_integer(tree integer, tree type);
  Range of_extreme(tree_code code, const Range &left, const Range &right);
  Range of_arithmetic(tree_code code, const Range &left, const Range &right, tree type);

  Locals &locals_;
  Atoms &atoms_;
  Numbers &numbers_;
  std::map<tree, Range> ranges_;
};
