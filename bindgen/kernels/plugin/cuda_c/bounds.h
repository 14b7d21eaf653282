// Reads the bounds of an array parameter once, and keeps them in variables.
//
// The bounds of an unconstrained array lie in memory, behind the second half of its fat pointer. To NVIDIA's
// compiler any store or barrier might change them, so it would read them again at each access. But Ada writes
// them once, when it makes the array, and that was before the call.
//
// They are read at the earliest point from which every way leads to a read of one, or to a failure. Reading
// them at the start would be wrong: a kernel may be passed an array of the host's that it never touches. Only
// in a usual launch, where they are among the kernel's parameters, are they read there.
//
// `restrict` on the pointer is no way to the same end. NVIDIA's compiler then takes each element whose index
// involves a bound for restricted too, and loses stores between arrays that overlap.
#pragma once

#include "../optimizing/locals.h"
#include "body.h"

class KeptBounds {
 public:
  // Looks at the current function, and gives it a block of its own at each point where bounds are read.
  KeptBounds(Body &body, Locals &locals);

  // Returns whether the statement reads such a bound, and then translates it.
  bool translate(gassign *assignment);

  // The C variable of a bound that some statement reads.
  string variable_of(const Part &bound, tree type);

  bool keeps(const Part &bound, tree type);

  // For C statements that compute something from the bounds of a parameter.
  void add_after_reads(tree parameter, const vector<string> &statements);

  // Whether those of the parameter have their values at the end of the block. No block may be added later.
  bool are_read(tree parameter, basic_block block);

  // The C statements that a block starts with.
  vector<string> reads_in(basic_block block);

 private:
  struct Array {
    tree parameter;
    std::set<basic_block> reading_blocks;
    vector<string> reads;
    bool may_be_null;
    std::set<basic_block> placing_blocks;
  };

  void note_read(Array &array, gassign *read, const Part &bound);
  void place_reads(Array &array);
  const Array &array_of(tree parameter) const;
  string text_of_reads(const Array &array, bool tests_for_null);

  Body &body_;
  const bool is_kernel_;
  vector<Array> arrays_;
  std::map<gimple *, string> variables_of_reads_;
  std::set<string> variables_;
  std::map<tree, vector<string>> after_reads_;
  std::map<tree, std::set<basic_block>> blocks_before_reads_;
};
