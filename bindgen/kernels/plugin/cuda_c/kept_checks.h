// What `bindgen build --report` needs to know of a function: where it can fail, and what is inside its loops.
//
// NVIDIA's compiler removes more checks than the plugin does. So each block that raises starts with a mark,
// and ../../device/costs.py looks which marks are left in the PTX.
#pragma once

#include "../optimizing/plan.h"
#include "body.h"

class KeptChecks {
 public:
  KeptChecks(const vector<basic_block> &blocks, const Plan &plan);

  // Empty unless the block raises.
  string mark_of(basic_block block) const;

  // The keys of the report.
  std::map<string, Json> json_members() const;

 private:
  void note_failure(basic_block block, const Plan &plan);

  std::map<basic_block, size_t> numbers_;
  vector<Json> checks_;
  vector<Json> calls_;
};
