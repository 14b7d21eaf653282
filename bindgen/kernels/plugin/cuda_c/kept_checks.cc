#include "kept_checks.h"

#include "../gnat_runtime.h"
#include "exceptions.h"

namespace {

const int most_steps_back_to_a_loop = 3;

bool is_deferred_in(const Plan &plan, edge check) {
  const auto defers_it = [&](const Region &region) { return region.deferral.checks.count(check) > 0; };
  return std::any_of(plan.regions.begin(), plan.regions.end(), defers_it);
}

// A block that cannot come back to a loop is no part of it, though the test that leads there is.
bool is_reached_from_loop(basic_block block, int steps_left) {
  for (edge way : block->preds) {
    const auto fails = [](edge each) { return ends_in_failure(each->dest); };
    const bool only_chooses_failure = std::all_of(way->src->succs->begin(), way->src->succs->end(), fails);
    if (is_within_loop(way->src) ||
        (only_chooses_failure && steps_left > 0 && is_reached_from_loop(way->src, steps_left - 1))) {
      return true;
    }
  }
  return false;
}

}  // namespace

KeptChecks::KeptChecks(const vector<basic_block> &blocks, const Plan &plan) {
  for (basic_block block : blocks) {
    if (ends_in_failure(block)) {
      note_failure(block, plan);
      continue;
    }
    for (gimple *statement : statements_of(block)) {
      if (callee_name(statement) == checked_wide_product) {
        Treatment treatment;
        treatment.is_in_loop = is_within_loop(block);
        add_check(statement, "overflow check", treatment);
      } else if (runs_other_code(statement) && !callee_name(statement).empty()) {
        calls_.push_back(Json::object({
            {"symbol", callee_name(statement)},
            {"place", place_json(shown_place(statement))},
            {"is_in_loop", is_within_loop(block)},
        }));
      }
    }
  }
}

void KeptChecks::note_failure(basic_block block, const Plan &plan) {
  gimple *raise = last_statement_of(block);
  const string kind = raise ? kind_of_raise(raise) : "";
  if (kind.empty()) {
    return;
  }
  Treatment treatment;
  treatment.is_in_loop = is_reached_from_loop(block, most_steps_back_to_a_loop);
  for (edge way : block->preds) {
    treatment.is_deferred = treatment.is_deferred || is_deferred_in(plan, way);
    treatment.is_moved = treatment.is_moved || plan.is_moved(way);
  }
  add_check(raise, kind, treatment);
}

void KeptChecks::add_check(gimple *statement, const string &kind, Treatment treatment) {
  marks_[gimple_bb(statement)] += "  KEPT_CHECK(" + to_string(checks_.size()) + ")\n";
  checks_.push_back(Json::object({
      {"kind", kind},
      {"place", place_json(shown_place(statement))},
      {"is_in_loop", treatment.is_in_loop},
      {"is_deferred", treatment.is_deferred},
      {"is_moved", treatment.is_moved},
  }));
}

string KeptChecks::marks_of(basic_block block) const {
  return marks_.count(block) ? marks_.at(block) : "";
}

std::map<string, Json> KeptChecks::json_members() const {
  return {{"checks", checks_}, {"call_sites", calls_}};
}
