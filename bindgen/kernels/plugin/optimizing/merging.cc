// Finds checks that follow each other, and whose operands are all known before the first.
//
// Each of them runs whenever the first does, unless an earlier one fails. So if the guard that stands for
// them is false, the copy with the checks is sure to raise.
#include "plan.h"

namespace {

bool only_computes_and_stores(basic_block block) {
  for (gimple *statement : statements_of(block)) {
    const bool leaves = is_ctrl_stmt(statement) && gimple_code(statement) != GIMPLE_COND &&
                        gimple_code(statement) != GIMPLE_SWITCH;
    if (leaves || runs_other_code(statement) || gimple_code(statement) == GIMPLE_EH_DISPATCH) {
      return false;
    }
  }
  return true;
}

// Not so where a handler goes on, which skips the checks between the one that has failed and there.
bool is_entered_only_from(basic_block block, basic_block fork, const vector<basic_block> &passed) {
  for (edge way : block->preds) {
    if (way->src != fork && !contains(passed, way->src)) {
      return false;
    }
  }
  return true;
}

// Whether the region can go on through the block.
bool can_be_copied(Analysis &analysis, basic_block block, basic_block fork,
                   const vector<basic_block> &passed) {
  if (!is_entered_only_from(block, fork, passed) || is_header(block) || !only_computes_and_stores(block)) {
    return false;
  }
  // The copy is outside the loop, and is not unrolled with it. Its index would force the array into memory.
  return !indexes_local_by_counters(analysis, block);
}

bool can_be_tested_early(Analysis &analysis, const Formula &goal, basic_block fork) {
  for (const Polynomial &slack : goal.polynomials()) {
    if (!analysis.is_known_at(slack, fork) ||
        analysis.atoms.range_of(slack).largest_magnitude() >= unlimited) {
      return false;
    }
  }
  return goal.is_exact();
}

}  // namespace

Region merge_checks(Analysis &analysis, edge first, const std::set<edge> &remaining) {
  Region region;
  region.fork = first->src;
  const auto comes_earlier = [&](basic_block one, basic_block other) {
    return analysis.atoms.order_of(one) < analysis.atoms.order_of(other);
  };

  // The blocks that have been jumped to, and not yet passed. A block that is alone there is on every way.
  std::set<basic_block, decltype(comes_earlier)> ahead({region.fork}, comes_earlier);
  vector<basic_block> passed;
  while (!ahead.empty()) {
    basic_block block = *ahead.begin();
    ahead.erase(ahead.begin());
    if (block != region.fork) {
      if (!can_be_copied(analysis, block, region.fork, passed)) {
        break;
      }
      passed.push_back(block);
    }
    const bool is_on_every_way = ahead.empty();
    for (edge way : block->succs) {
      if (!Analysis::is_check(way)) {
        if (analysis.atoms.goes_back(way)) {
          return region;
        }
        ahead.insert(way->dest);
      } else if (is_on_every_way && remaining.count(way) &&
                 can_be_tested_early(analysis, analysis.goal_of(way), region.fork)) {
        region.guard = region.guard & analysis.goal_of(way);
        region.guarded.insert(way);
        region.blocks = passed;
        region.unreached = other_way(way);
      }
    }
    if (region.guarded.empty()) {
      break;
    }
  }
  return region;
}
