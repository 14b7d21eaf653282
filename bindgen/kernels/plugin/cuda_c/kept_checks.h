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

  // Lines for the start of the block. There are none unless it may raise.
  string marks_of(basic_block block) const;

  // The keys of the report.
  std::map<string, Json> json_members() const;

 private:
  struct Treatment {
    bool is_in_loop = false;
    bool is_deferred = false;
    bool is_moved = false;
  };

  void note_failure(basic_block block, const Plan &plan);
  void add_check(gimple *statement, const string &kind, Treatment treatment);

  std::map<basic_block, string> marks_;
  vector<Json> checks_;
  vector<Json> calls_;
};
