#include "layout.h"

#include "../debugging/debugging.h"
#include "exceptions.h"
#include "types.h"
#include "values.h"

namespace {

// How the jumps of a translated statement start. The block's index follows.
const string jump_to_block = "goto block_";

bool jumps_by_itself(gimple *statement) {
  return statement && (is_ctrl_stmt(statement) || gimple_code(statement) == GIMPLE_EH_DISPATCH);
}

// Null if there is none, or more than one.
edge only_way_without_exception(basic_block block) {
  vector<edge> ways;
  for (edge way : block->succs) {
    if (!is_for_exception(way)) {
      ways.push_back(way);
    }
  }
  return ways.size() == 1 && is_ordinary(ways[0]) ? ways[0] : nullptr;
}

}  // namespace

Layout::Layout(Body &body, KeptBounds &bounds, const Plan &plan, const KeptChecks &checks, const Step *step)
    : body_(body), bounds_(bounds), plan_(plan), checks_(checks), step_(step) {}

// ---- Regions ----

void Layout::prepare_regions(FormulaWriter &formulas) {
  for (const Region &region : plan_.regions) {
    Fork fork;
    fork.region = &region;
    fork.name = "checked_" + to_string(forks_.size() + 1);
    const Setting in_any_launch = at_end_of(region.fork);
    const Setting in_usual_launch = in_any_launch.assuming(plan_.usual_slacks);
    fork.guard = formulas.within(in_any_launch).text_of(region.guard);
    const string usual_guard = formulas.within(in_usual_launch).text_of(region.guard_of_usual_launch);
    if (usual_guard != fork.guard) {
      fork.guard = "(IS_USUAL_LAUNCH ? " + usual_guard + " : " + fork.guard + ")";
    }
    if (region.has_calls) {
      fork.guard = "(LANES_MAY_PART && " + fork.guard + ")";
    }
    if (!region.deferral.checks.empty()) {
      prepare_deferral(fork, formulas);
    }
    forks_.push_back(fork);
  }
  for (const Stride &stride : plan_.counted_strides) {
    prepare_stride(stride, formulas);
  }
}

void Layout::prepare_stride(const Stride &stride, FormulaWriter &formulas) {
  const string left = body_.temporary("u32");
  const string count =
      call_text("iteration_count", {formulas.text_of(stride.distance), formulas.text_of(stride.progress)});
  class loop *loop = gimple_bb(stride.variable)->loop_father;
  const string leave = jump_to(stride.exit->dest);
  const string go_on = jump_to(other_way(stride.exit)->dest);
  first_counts_[block_before(loop)] = left + " = " + count + ";";
  tests_of_counts_[stride.exit->src] = "if (" + left + "-- == 0) " + leave + " else " + go_on;
}

void Layout::prepare_deferral(Fork &fork, FormulaWriter &formulas) {
  const Deferral &deferral = fork.region->deferral;
  fork.failure_flag = body_.temporary("i32");
  for (gphi *variable : deferral.unchanged) {
    const string old_value = scalar_value(body_, gimple_phi_result(variable));
    fork.skipping.push_back(body_.register_name(next_value(variable)) + " = " + old_value + ";");
  }
  for (const Recomputation &each : deferral.recomputations) {
    tree type = TREE_TYPE(each.target);
    string value = converted(body_, type, formulas.text_of(each.added));
    if (each.base) {
      value = converted(body_, type, scalar_value(body_, each.base) + " + " + value);
    }
    fork.rejoining.push_back(body_.register_name(each.target) + " = " + value + ";");
  }
}

// The flag has the number of the first check that has failed.
void Layout::add_deferral(const Fork &fork) {
  const Deferral &deferral = fork.region->deferral;
  const string &flag = fork.failure_flag;
  block_ = nullptr;
  vector<string> raises;
  for (basic_block failure : deferral.failures) {
    const string number = to_string(raises.size() + 1);
    const string unless_set = flag + " ? " + flag + " : " + number;
    const string first = deferral.failures.size() == 1 ? number : unless_set;
    text_ += fork.name + "_failure_" + number + ":\n";
    add_line(flag + " = " + first + "; goto " + fork.name + "_skip;");
    raises.push_back("if (" + flag + " == " + number + ") goto " + label_of(failure) + ";");
  }
  text_ += fork.name + "_skip:\n";
  add_lines(fork.skipping);
  add_line("goto " + fork.name + "_rejoin;");
  text_ += fork.name + "_exit:\n";
  add_line("if (RARELY(" + flag + ")) { " + joined(raises, " ") + " UNREACHABLE(); }");
  add_line(jump_to(deferral.exit->dest));
}

void Layout::add_checked_copy(const Fork &fork) {
  const Region &region = *fork.region;
  copied_ = &fork;
  block_ = region.fork;
  text_ += fork.name + ":\n";
  if (!region.is_of_merged_checks()) {
    // For ../../device/costs.py: under this condition, the guard can be true.
    string condition = region.has_calls ? "LANES_MAY_PART" : "true";
    if (region.guard.is_never()) {
      condition += " && IS_USUAL_LAUNCH";
    }
    text_ += "  CHECKED_COPY(" + condition + ")\n";
  }
  add_end_of_block(region.fork);
  for (basic_block block : region.blocks) {
    add_block(block);
  }
  if (region.is_of_merged_checks()) {
    text_ += fork.name + "_end:\n";
    add_line("DEAD_END();");
  }
  copied_ = nullptr;
}

// Whether the second copy of a region is being written, and the block is in it.
bool Layout::is_being_copied(basic_block block) const {
  return copied_ && contains(copied_->region->blocks, block);
}

bool Layout::is_dropped(edge check) const {
  // The copy of merged checks is only reached from the usual copies of the loops around it.
  const auto guards_it = [&](const Region &region) {
    const bool holds_here =
        !copied_ || (copied_->region->is_of_merged_checks() && !region.is_of_merged_checks());
    return holds_here && region.guarded.count(check) > 0;
  };
  return plan_.proved.count(check) || std::any_of(plan_.regions.begin(), plan_.regions.end(), guards_it);
}

// The second copy seldom runs. Unrolled, it would only take registers from the first, and time from the
// build.
string Layout::hint_for(basic_block block) const {
  if (plan_.headers_told_not_to.count(block)) {
    return "ROLLED";
  }
  if (plan_.headers_told_to_unroll.count(block)) {
    return "UNROLLED";
  }
  if (!is_being_copied(block)) {
    return plan_.headers_with_checks.count(block) ? "UNROLLED" : "";
  }
  if (plan_.headers_to_unroll.count(block)) {
    return "UNROLLED";
  }
  return plan_.headers_to_leave_rolled.count(block) ? "ROLLED" : "";
}

// ---- Labels ----

string Layout::label_at_start_of(basic_block block) const {
  return is_being_copied(block) ? copied_->name + "_" + label_of(block) : label_of(block);
}

string Layout::label_at_end_of(edge way) const {
  if (!hint_for(way->dest).empty() && way->src == way->dest->loop_father->latch) {
    return label_at_start_of(way->dest) + "_again";
  }
  if (copied_) {
    return way == copied_->region->unreached ? copied_->name + "_end" : label_at_start_of(way->dest);
  }
  for (const Fork &fork : forks_) {
    if (fork.region->deferral.checks.count(way)) {
      return fork.name + "_failure_" + to_string(fork.region->deferral.checks.at(way) + 1);
    }
    if (way == fork.region->deferral.exit) {
      return fork.name + "_exit";
    }
  }
  return label_of(way->dest);
}

// A statement is translated once, and names the blocks that it jumps to as if there were no regions.
string Layout::with_final_labels(const string &line) const {
  if (!block_) {
    return line;
  }
  string result;
  size_t done = 0;
  while (true) {
    const size_t jump = line.find(jump_to_block, done);
    if (jump == string::npos) {
      return result + line.substr(done);
    }
    const size_t first_digit = jump + jump_to_block.size();
    size_t digit_count;
    const int index = std::stoi(line.substr(first_digit), &digit_count);
    basic_block target = BASIC_BLOCK_FOR_FN(cfun, index);
    edge way = find_edge(block_, target);
    const string label = way ? label_at_end_of(way) : label_of(target);
    result += line.substr(done, jump - done) + "goto " + label;
    done = first_digit + digit_count;
  }
}

// ---- Lines ----

void Layout::add_line(const string &line) {
  const expanded_location place = expand_location(place_);
  if (place.file && place.line > 0) {
    text_ += "#line " + to_string(place.line);
    if (file_ != place.file) {
      file_ = place.file;
      text_ += " " + string_literal(file_);
    }
    text_ += "\n";
  }
  text_ += "  " + with_final_labels(line) + "\n";
}

void Layout::add_lines(const vector<string> &lines) {
  for (const string &line : lines) {
    add_line(line);
  }
}

void Layout::add_statement(gimple *statement) {
  if (!body_.is_needed(statement)) {
    return;
  }
  if (!places_of_statement(statement).empty()) {
    place_ = shown_place(statement);
  }
  text_ += debugging_mark(statement);
  add_lines(body_.lines_of(statement));
}

// ---- Blocks ----

void Layout::add_block(basic_block block) {
  block_ = block;
  add_start_of_block(block);
  const vector<gimple *> statements = statements_of(block);
  for (gimple *statement : statements) {
    if (statement == statements.back()) {
      add_lines(phi_inputs_.on_exception[block]);
    }
    if (is_step_mark(statement)) {
      add_way_from_mark(block);
      return;
    }
    if (!copied_) {
      add_skips_before(statement);
    }
    if (!jumps_by_itself(statement)) {
      add_statement(statement);
    }
  }
  if (!copied_) {
    add_forks_after(block);
    if (first_counts_.count(block)) {
      add_line(first_counts_[block]);
    }
  }
  add_end_of_block(block);
}

void Layout::add_start_of_block(basic_block block) {
  const string label = label_at_start_of(block);
  text_ += label + ":\n";
  const string hint = hint_for(block);
  if (!hint.empty()) {
    // A pragma needs a loop of C. This one has the header's label before it, and the latch's jump at its end.
    text_ += "  " + hint + " for (;;) { goto " + label + "_body; " + label + "_again:; }\n";
    text_ += label + "_body:\n";
  }
  text_ += checks_.marks_of(block);
  add_lines(landing_statements(body_, block));
  add_lines(bounds_.reads_in(block));
  for (gphi *phi : phis_of(block)) {
    add_statement(phi);
  }
}

// Once a deferred check has failed, an iteration ends before its first effect.
void Layout::add_skips_before(gimple *statement) {
  for (const Fork &fork : forks_) {
    if (fork.region->deferral.effects.count(statement)) {
      add_line("if (" + fork.failure_flag + ") goto " + fork.name + "_skip;");
    }
  }
}

// Where a skipped iteration goes on, and where a guard chooses between the copies of a region.
void Layout::add_forks_after(basic_block block) {
  for (const Fork &fork : forks_) {
    if (block == fork.region->deferral.rejoined) {
      text_ += fork.name + "_rejoin:\n";
      add_lines(fork.rejoining);
    }
    if (block == fork.region->fork) {
      if (!fork.failure_flag.empty()) {
        add_line(fork.failure_flag + " = 0;");
      }
      add_line("if (RARELY(!" + fork.guard + ")) goto " + fork.name + ";");
    }
  }
}

void Layout::add_end_of_block(basic_block block) {
  add_lines(phi_inputs_.on_jump[block]);
  gimple *last = block == ENTRY_BLOCK_PTR_FOR_FN(cfun) ? nullptr : last_statement_of(block);
  if (!jumps_by_itself(last)) {
    add_way_out(block);
    return;
  }
  for (edge way : block->succs) {
    if (is_dropped(way)) {
      add_line(jump_to(other_way(way)->dest));
      return;
    }
    if (plan_.proved_for_usual_launch.count(way)) {
      add_line("if (IS_USUAL_LAUNCH) goto " + label_of(other_way(way)->dest) + ";");
    }
  }
  if (!copied_ && tests_of_counts_.count(block)) {
    add_line(tests_of_counts_[block]);
    return;
  }
  add_statement(last);
}

// The first mark leads to the step, and any other ends it.
void Layout::add_way_from_mark(basic_block block) {
  const bool is_first = number_of_mark(last_statement_of(block)) == 0;
  add_line(is_first ? jump_to(step_->first) : "return;");
}

// For a block that ends with no jump of its own.
void Layout::add_way_out(basic_block block) {
  if (never_goes_on(block)) {
    add_line("DEAD_END();");
  } else if (edge way = only_way_without_exception(block)) {
    add_line(jump_to(way->dest));
  } else {
    body_.blame(last_statement_of(block));
    body_.refuse_unknown("a jump out of a subprogram");
  }
}

string Layout::text_of(const vector<basic_block> &blocks, const PhiInputs &phi_inputs) {
  phi_inputs_ = phi_inputs;
  place_ = DECL_SOURCE_LOCATION(current_function_decl);
  add_lines(bounds_.reads_in(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
  add_end_of_block(ENTRY_BLOCK_PTR_FOR_FN(cfun));
  for (basic_block block : blocks) {
    add_block(block);
  }
  for (const Fork &fork : forks_) {
    if (!fork.failure_flag.empty()) {
      add_deferral(fork);
    }
    add_checked_copy(fork);
  }
  return text_;
}
