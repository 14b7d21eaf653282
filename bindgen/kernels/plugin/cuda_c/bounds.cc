#include "bounds.h"

#include "../gimple/steps.h"
#include "memory.h"
#include "types.h"

namespace {

// Else it is an access value, which may be null. GNAT calls this flag DECL_BY_REF_P.
bool is_the_array_itself(tree parameter) {
  return DECL_LANG_FLAG_1(parameter);
}

// Whether something may stop the kernel for a null access value, before the bounds would have been read: a
// check or a raise in this function, or a subprogram that is given the value.
bool may_stop_for_null(tree parameter) {
  if (TREE_ADDRESSABLE(parameter)) {
    return true;
  }
  for (gimple *statement : all_statements()) {
    if (ends_in_failure(gimple_bb(statement)) || contains(operands_of(statement), parameter)) {
      return true;
    }
  }
  return false;
}

bool leads_only_to(basic_block block, const std::set<basic_block> &blocks) {
  bool leads_to_one = false;
  for (edge way : block->succs) {
    if (is_for_exception(way)) {
      continue;
    }
    if (blocks.count(way->dest)) {
      leads_to_one = true;
    } else if (!ends_in_failure(way->dest)) {
      return false;
    }
  }
  return leads_to_one;
}

std::set<basic_block> blocks_bound_to_read(const std::set<basic_block> &reading_blocks) {
  std::set<basic_block> found = reading_blocks;
  size_t count_before = 0;
  while (found.size() > count_before) {
    count_before = found.size();
    basic_block block;
    FOR_EACH_BB_REVERSE_FN(block, cfun) {
      if (leads_only_to(block, found)) {
        found.insert(block);
      }
    }
  }
  return found;
}

// Those that the function can reach without passing one of the given blocks.
std::set<basic_block> blocks_before(const std::set<basic_block> &blocks) {
  vector<basic_block> pending = {ENTRY_BLOCK_PTR_FOR_FN(cfun)};
  std::set<basic_block> found(pending.begin(), pending.end());
  while (!pending.empty()) {
    basic_block block = pending.back();
    pending.pop_back();
    for (edge way : block->succs) {
      if (!blocks.count(way->dest) && found.insert(way->dest).second) {
        pending.push_back(way->dest);
      }
    }
  }
  return found;
}

// The edges on which the function first comes to one of the blocks.
vector<edge> first_ways_into(const std::set<basic_block> &blocks) {
  const std::set<basic_block> before = blocks_before(blocks);
  vector<edge> ways;
  basic_block block;
  FOR_ALL_BB_FN(block, cfun) {
    for (edge way : block->succs) {
      if (before.count(block) && blocks.count(way->dest)) {
        ways.push_back(way);
      }
    }
  }
  return ways;
}

}  // namespace

KeptBounds::KeptBounds(Body &body, Locals &locals)
    : body_(body), is_kernel_(is_kernel_procedure(current_function_decl)) {
  if (cfun->has_nonlocal_label || cfun->calls_setjmp) {
    return;  // It will be refused, and has edges on which no block can be put.
  }
  for (tree parameter : parameters_of(current_function_decl)) {
    if (!is_aggregate(TREE_TYPE(parameter))) {
      continue;
    }
    Array array;
    array.parameter = parameter;
    for (gimple *statement : all_statements()) {
      const Part bound = locals.bound_read_by(statement);
      if (bound.variable == parameter) {
        note_read(array, as_a<gassign *>(statement), bound);
      }
    }
    place_reads(array);
    arrays_.push_back(array);
  }
}

void KeptBounds::note_read(Array &array, gassign *read, const Part &bound) {
  tree type = TREE_TYPE(gimple_assign_lhs(read));
  const string parameter = body_.local_name(array.parameter);
  const string variable = variable_of(bound, type);
  variables_of_reads_[read] = variable;
  array.reading_blocks.insert(gimple_bb(read));
  if (variables_.insert(variable).second) {
    Storage storage;
    storage.address = call_text("BOUNDS_OF", {parameter}) + " + " + to_string(bound.offset);
    storage.alignment = alignment_of_reference(gimple_assign_rhs1(read));
    storage.bits = BITS_PER_UNIT * bound.size;
    body_.declare(c_type(body_, type), variable + " = 0");
    array.reads.push_back(variable + " = " + read_scalar(body_, storage, type) + ";");
  }
}

void KeptBounds::place_reads(Array &array) {
  array.may_be_null = !is_the_array_itself(array.parameter) && may_stop_for_null(array.parameter);
  for (edge way : first_ways_into(blocks_bound_to_read(array.reading_blocks))) {
    // A landing pad must stay one. To read the bounds again on its other ways in does no harm.
    array.placing_blocks.insert(is_for_exception(way) ? way->dest : split_edge(way));
  }
}

const KeptBounds::Array &KeptBounds::array_of(tree parameter) const {
  return *std::find_if(arrays_.begin(), arrays_.end(),
                       [&](const Array &each) { return each.parameter == parameter; });
}

string KeptBounds::variable_of(const Part &bound, tree type) {
  return body_.local_name(bound.variable) + "_bound_at_" + to_string(bound.offset) + "_" +
         c_type(body_, type);
}

bool KeptBounds::keeps(const Part &bound, tree type) {
  return variables_.count(variable_of(bound, type)) > 0;
}

void KeptBounds::add_after_reads(tree parameter, const vector<string> &statements) {
  after_reads_[parameter] = statements;
}

bool KeptBounds::are_read(tree parameter, basic_block block) {
  if (!blocks_before_reads_.count(parameter)) {
    blocks_before_reads_[parameter] = blocks_before(array_of(parameter).placing_blocks);
  }
  return !blocks_before_reads_[parameter].count(block);
}

bool KeptBounds::translate(gassign *assignment) {
  if (!variables_of_reads_.count(assignment)) {
    return false;
  }
  const string target = body_.register_name(gimple_assign_lhs(assignment));
  body_.write(target + " = " + variables_of_reads_[assignment] + ";");
  return true;
}

string KeptBounds::text_of_reads(const Array &array, bool tests_for_null) {
  string text = joined(array.reads, " ");
  if (tests_for_null) {
    text = "if (same_bits<FatPointer>(" + body_.local_name(array.parameter) + ").data) { " + text + " }";
  }
  for (const string &statement : after_reads_[array.parameter]) {
    text += " " + statement;
  }
  return text;
}

vector<string> KeptBounds::reads_in(basic_block block) {
  const bool is_start = block == ENTRY_BLOCK_PTR_FOR_FN(cfun);
  vector<string> lines;
  for (const Array &array : arrays_) {
    if (is_start) {
      if (is_kernel_ && !array.reads.empty()) {
        lines.push_back("if (IS_USUAL_LAUNCH) { " + text_of_reads(array, /*tests_for_null=*/false) + " }");
      }
    } else if (array.placing_blocks.count(block)) {
      const string reads = text_of_reads(array, /*tests_for_null=*/array.may_be_null);
      lines.push_back(is_kernel_ ? "if (!IS_USUAL_LAUNCH) { " + reads + " }" : reads);
    }
  }
  return lines;
}
