// Lets NVIDIA's compiler see the bounds of a function's result, such as those of a product of matrices.
//
// They lie on the secondary stack, before the elements. To the compiler any store to an element might change
// them, so it would unroll no loop over the result, and keep all in memory. Therefore:
//
//   1. As a function returns, it notes the bounds of its result in the Thread.
//   2. Its caller copies the note to a variable of its own, and has the fat pointer lead there.
//
// That variable lasts as long as the result. Ada ends a result's life before its call can run again, and
// before the caller returns. So the second step is left out where the caller might return the result itself.
//
// An access value is a fat pointer too, and lives longer. ../../device/array_results.py tells the two apart
// by where each function's result comes from, and the build keeps both steps only for the secondary stack.
#pragma once

#include "body.h"
#include "result_sources.h"

class ArrayResults {
 public:
  // Looks at the current function.
  ArrayResults(Body &body, Locals &locals);

  // Each adds to the C of a statement, if that has a part in this.
  void after_assignment(gassign *assignment);
  void after_call(gcall *call, long use_of_callee);
  void before_return(tree result);

  // For the report, once all is translated. It is null unless the function can note its bounds.
  Json passed_on_results() const;

 private:
  void keep_bounds_of_only_source(Locals &locals);
  std::set<gimple *> stores_of_all_bounds(Locals &locals, gimple *allocation) const;

  Body &body_;
  const ResultSources sources_;
  bool can_note_ = false;
  bool can_keep_ = false;
  vector<Json> uses_of_sources_;

  // If the result has just one source, this variable has its bounds from there on. Else it is empty.
  string own_bounds_;
  std::set<gimple *> stores_of_own_bounds_;
};
