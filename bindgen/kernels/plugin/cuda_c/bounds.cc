#include "bounds.h"

#include "../gimple/steps.h"
#include "memory.h"
#include "types.h"

namespace {

// A fat pointer has the address of the elements, and then that of the bounds.
const long bounds_pointer_offset = 8;

// Null unless the statement reads one bound of a parameter, as in `bounds = v.P_BOUNDS; first = bounds->LB0`.
tree parameter_whose_bound_is_read(gimple *statement) {
  if (!gimple_assign_load_p(statement) || TREE_CODE(gimple_assign_lhs(statement)) != SSA_NAME) {
    return NULL_TREE;
  }
  const Reference bound(gimple_assign_rhs1(statement));
  const long type_bits = BITS_PER_UNIT * int_size_in_bytes(TREE_TYPE(gimple_assign_lhs(statement)));
  const bool is_plain = !bound.variable_offset && bound.first_bit == 0 && bound.bits == type_bits &&
                        !bound.is_reversed && !bound.is_volatile;
  if (!is_plain || TREE_CODE(bound.base) != MEM_REF || !integer_zerop(TREE_OPERAND(bound.base, 1))) {
    return NULL_TREE;
  }
  tree pointer = TREE_OPERAND(bound.base, 0);
  if (TREE_CODE(pointer) != SSA_NAME || !gimple_assign_load_p(SSA_NAME_DEF_STMT(pointer))) {
    return NULL_TREE;
  }
  tree part = gimple_assign_rhs1(SSA_NAME_DEF_STMT(pointer));
  if (TREE_CODE(part) != COMPONENT_REF || TREE_CODE(TREE_OPERAND(part, 0)) != PARM_DECL) {
    return NULL_TREE;
  }
  tree name = DECL_NAME(TREE_OPERAND(part, 1));
  const bool is_bounds =
      name && id_equal(name, "P_BOUNDS") && int_byte_position(TREE_OPERAND(part, 1)) == bounds_pointer_offset;
  return is_bounds ? TREE_OPERAND(part, 0) : NULL_TREE;
}

bool may_be_assigned(tree parameter) {
  bool is_assigned = false;
  for_each_statement([&](gimple_stmt_iterator &at) {
    tree target = gimple_get_lhs(gsi_stmt(at));
    is_assigned = is_assigned || (target && get_base_address(target) == parameter);
  });
  return is_assigned || TREE_ADDRESSABLE(parameter);
}

// Else it is an access value, which may be null. GNAT calls this flag DECL_BY_REF_P.
bool is_the_array_itself(tree parameter) {
  return DECL_LANG_FLAG_1(parameter);
}

bool ends_in_failure(basic_block block) {
  return block != EXIT_BLOCK_PTR_FOR_FN(cfun) && never_goes_on(block);
}

// Whether something may stop the kernel for a null access value, before the bounds would have been read: a
// check or a raise in this function, or a subprogram that is given the value.
bool may_stop_for_null(tree parameter) {
  bool may_stop = false;
  for_each_statement([&](gimple_stmt_iterator &at) {
    gimple *statement = gsi_stmt(at);
    may_stop = may_stop || ends_in_failure(gimple_bb(statement));
    for (unsigned index = 0; index < gimple_num_ops(statement); index++) {
      may_stop = may_stop || gimple_op(statement, index) == parameter;
    }
  });
  return may_stop;
}

bool leads_only_to(basic_block block, const std::set<basic_block> &blocks) {
  bool leads_to_one = false;
  for (edge way : block->succs) {
    if (way->flags & EDGE_EH) {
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
  for (size_t count_before = 0; count_before != found.size();) {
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

// The edges on which the function first comes to one of the blocks.
vector<edge> first_ways_into(const std::set<basic_block> &blocks) {
  vector<edge> ways;
  vector<basic_block> outside = {ENTRY_BLOCK_PTR_FOR_FN(cfun)};
  std::set<basic_block> seen;
  for (size_t index = 0; index < outside.size(); index++) {
    for (edge way : outside[index]->succs) {
      if (blocks.count(way->dest)) {
        ways.push_back(way);
      } else if (seen.insert(way->dest).second) {
        outside.push_back(way->dest);
      }
    }
  }
  return ways;
}

}  // namespace

KeptBounds::KeptBounds(Body &body) : body_(body) {
  if (cfun->has_nonlocal_label || cfun->calls_setjmp) {
    return;  // It will be refused, and has edges on which no block can be put.
  }
  for (tree parameter = DECL_ARGUMENTS(current_function_decl); parameter; parameter = DECL_CHAIN(parameter)) {
    if (!is_aggregate(TREE_TYPE(parameter)) || may_be_assigned(parameter)) {
      continue;
    }
    Array array;
    array.parameter = parameter;
    for_each_statement([&](gimple_stmt_iterator &at) {
      if (parameter_whose_bound_is_read(gsi_stmt(at)) == parameter) {
        note_read(array, as_a<gassign *>(gsi_stmt(at)));
      }
    });
    place_reads(array);
  }
}

void KeptBounds::note_read(Array &array, gassign *read) {
  tree bound = gimple_assign_rhs1(read);
  tree type = TREE_TYPE(gimple_assign_lhs(read));
  const string parameter = body_.local_name(array.parameter);
  const Reference parts(bound);
  const string variable = parameter + "_bound_at_" + to_string(parts.byte_offset) + "_" + c_type(body_, type);
  variables_of_reads_[read] = variable;
  array.reading_blocks.insert(gimple_bb(read));
  if (variables_.insert(variable).second) {
    Storage storage;
    storage.address = "same_bits<FatPointer>(" + parameter + ").bounds + " + to_string(parts.byte_offset);
    storage.alignment = alignment_of_reference(bound);
    storage.bits = parts.bits;
    body_.declare(c_type(body_, type), variable + " = 0");
    array.reads.push_back(variable + " = " + read_scalar(body_, storage, type) + ";");
  }
}

void KeptBounds::place_reads(const Array &array) {
  string reads = joined(array.reads, " ");
  if (!is_the_array_itself(array.parameter) && may_stop_for_null(array.parameter)) {
    reads = "if (same_bits<FatPointer>(" + body_.local_name(array.parameter) + ").data) { " + reads + " }";
  }
  for (edge way : first_ways_into(blocks_bound_to_read(array.reading_blocks))) {
    // A landing pad must stay one. To read the bounds again on its other ways in does no harm.
    basic_block reading_block = way->flags & EDGE_EH ? way->dest : split_edge(way);
    placed_reads_[reading_block].push_back(reads);
  }
}

bool KeptBounds::translate(gassign *assignment) {
  if (!variables_of_reads_.count(assignment)) {
    return false;
  }
  body_.write(body_.register_name(gimple_assign_lhs(assignment)) + " = " + variables_of_reads_[assignment] +
              ";");
  return true;
}

const vector<string> &KeptBounds::reads_in(basic_block block) {
  return placed_reads_[block];
}
