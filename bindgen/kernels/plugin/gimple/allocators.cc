// On the host: tells the runtime the bounds of each array that `new` makes in one of the library's pools or
// storage models, so that a launch can pass them by value. See ../../host/runtime/known_bounds.h.
//
// Each such array has a block of CUDA's to itself, which starts with the bounds. So the runtime can forget
// them when CUDA frees that address. Another pool might put a new array there unseen, and is left out.
//
// GNAT expands the allocator to this. An array for which it writes anything else just stays unknown.
//
//   block = allocate (pool, size, alignment);
//   whole = (struct ALLOC *) block;
//   whole->BOUNDS.LB0 = first; ...      or: copy_to (model, &whole->BOUNDS, &bounds, size);
//   result.P_BOUNDS = &whole->BOUNDS;
#include "steps.h"

namespace {

const unsigned copy_target_position = 1;
const unsigned copy_source_position = 2;
const unsigned copy_size_position = 3;

bool allocates_block_of_cuda(gimple *statement) {
  const string callee = callee_name(statement);
  return callee == "cuda__storage_pools__allocate" || callee == "cuda__storage_models__allocate" ||
         callee == "cuda__storage_models__async_allocate";
}

bool copies_to_storage_model(gimple *statement) {
  const string callee = callee_name(statement);
  return callee == "cuda__storage_models__copy_to" || callee == "cuda__storage_models__async_copy_to";
}

// GCC's own variables for the parts of an expression are assigned once.
bool is_temporary(tree value) {
  return value && (TREE_CODE(value) == SSA_NAME || (VAR_P(value) && !DECL_NAME(value)));
}

// Adds the temporaries that hold the same under another type.
std::set<tree> with_conversions(std::set<tree> values) {
  for (gimple *statement : all_statements()) {
    const bool is_copy = gimple_assign_cast_p(statement) || gimple_assign_single_p(statement);
    if (is_copy && values.count(gimple_assign_rhs1(statement)) &&
        is_temporary(gimple_assign_lhs(statement))) {
      values.insert(gimple_assign_lhs(statement));
    }
  }
  return values;
}

class Allocation {
 public:
  explicit Allocation(tree block) : block_(block), views_(with_conversions({block})) {
    for (gimple *statement : all_statements()) {
      look_at(statement);
    }
  }

  void note_bounds() const {
    const std::set<tree> addresses = with_conversions(bounds_addresses_);
    for (gimple *statement : all_statements()) {
      if (is_written_by_host_) {
        // By now the bounds are complete, and the host has just touched their memory.
        if (bounds_addresses_.count(gimple_get_lhs(statement))) {
          insert_note(statement, block_);
        }
      } else if (copies_to_storage_model(statement) &&
                 addresses.count(gimple_call_arg(statement, copy_target_position)) &&
                 tree_int_cst_equal(gimple_call_arg(statement, copy_size_position), bounds_size_)) {
        insert_note(statement, gimple_call_arg(statement, copy_source_position));
      }
    }
  }

 private:
  bool is_bounds(tree reference) const {
    if (TREE_CODE(reference) != COMPONENT_REF) {
      return false;
    }
    tree whole = whole_of(reference);
    tree field = field_of(reference);
    const bool is_block = is_plain_dereference(whole) && views_.count(pointer_of(whole));
    return is_block && has_type_name(TREE_TYPE(whole), "ALLOC") && has_name(field, "BOUNDS") &&
           integer_zerop(byte_position(field));
  }

  void look_at(gimple *statement) {
    if (!gimple_assign_single_p(statement)) {
      return;
    }
    tree target = gimple_assign_lhs(statement);
    tree value = gimple_assign_rhs1(statement);
    if (is_bounds(target) || (TREE_CODE(target) == COMPONENT_REF && is_bounds(whole_of(target)))) {
      is_written_by_host_ = true;
    }
    if (TREE_CODE(value) == ADDR_EXPR && is_bounds(object_at(value)) && is_temporary(target)) {
      bounds_addresses_.insert(target);
      bounds_size_ = TYPE_SIZE_UNIT(TREE_TYPE(object_at(value)));
    }
  }

  // `bounds` is where the host can read them.
  void insert_note(gimple *next, tree bounds) const {
    tree number = pointer_sized_int_node;
    tree type = build_function_type_list(void_type_node, number, number, number, NULL_TREE);
    tree procedure = build_fn_decl("cuda_note_bounds", type);
    gcall *call =
        gimple_build_call(procedure, /*nargs=*/3, block_, bounds, fold_convert(number, bounds_size_));
    gimple_set_location(call, gimple_location(next));
    insert_before(next, call);
  }

  tree block_;
  std::set<tree> views_;
  std::set<tree> bounds_addresses_;
  tree bounds_size_ = NULL_TREE;
  bool is_written_by_host_ = false;
};

}  // namespace

void note_bounds_at_allocators() {
  vector<tree> blocks;
  for (gimple *statement : all_statements()) {
    if (allocates_block_of_cuda(statement) && is_temporary(gimple_call_lhs(statement))) {
      blocks.push_back(gimple_call_lhs(statement));
    }
  }
  for (tree block : blocks) {
    Allocation(block).note_bounds();
  }
}
