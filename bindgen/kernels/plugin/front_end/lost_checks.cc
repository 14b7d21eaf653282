#include "lost_checks.h"

#include "../report.h"
#include "gnat.h"

// The front end's own copy of -O.
extern "C" int front_end_optimization asm("optimize");

namespace {

void (*make_built_ins_of_target)();

bool is_in_range_of_loop(Node node) {
  for (Node outer = parent(node); outer && !is(outer, "N_LOOP_STATEMENT"); outer = parent(outer)) {
    if (is(outer, "N_LOOP_PARAMETER_SPECIFICATION")) {
      return true;
    }
  }
  return false;
}

bool is_name_plus_constant(Node node) {
  const bool is_sum = is(node, "N_OP_ADD") || is(node, "N_OP_SUBTRACT");
  return is_sum && named_entity(left_operand(node)) && etype(right_operand(node)) &&
         is_static(right_operand(node));
}

// GNAT keeps every check of an index into an array whose bounds it has to read.
bool is_index_of_unconstrained_array(Node node) {
  if (!is(parent(node), "N_INDEXED_COMPONENT")) {
    return false;
  }
  const Node type = underlying(etype(prefix(parent(node))));
  return !is_constrained(is_access(type) ? designated(type) : type);
}

bool may_have_lost_range_check(Node node) {
  const bool is_remembered = is(node, "N_IDENTIFIER") || is_name_plus_constant(node);
  return is_remembered && has_range_check(node) && is_in_range_of_loop(node) &&
         !is(parent(node), "N_RANGE") && !is(parent(node), "N_TYPE_CONVERSION") &&
         !is_index_of_unconstrained_array(node);
}

void restore_lost_checks() {
  std::set<int> checked_places;
  vector<Node> sums;
  for (Node node = first_node; node <= last_node(); node++) {
    if (is_name_plus_constant(node)) {
      sums.push_back(node);
      if (has_overflow_check(node) && is_in_range_of_loop(node)) {
        checked_places.insert(sloc(node));
      }
    }
    if (may_have_lost_range_check(node) && !is_in_gnats_library(node)) {
      add_to_report("lost_checks", place_json(place_of_node(node)));
    }
  }
  for (Node sum : sums) {
    if (checked_places.count(sloc(sum))) {
      set_overflow_check(sum, true);
    }
  }
}

// GNAT calls this when it has analysed the unit, and is about to make GCC's trees of it.
void restore_checks_and_make_built_ins() {
  restore_lost_checks();
  make_built_ins_of_target();
}

}  // namespace

void watch_for_lost_checks() {
  make_built_ins_of_target = targetm.init_builtins;
  targetm.init_builtins = restore_checks_and_make_built_ins;
}

void keep_front_end_from_optimizing() {
  front_end_optimization = 0;
}
