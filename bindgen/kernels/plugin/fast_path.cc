// Specializes an entry for the usual launch.
//
// An entry holds two copies of its kernel. The first runs if no array is null or empty, lower bounds
// are 0 or 1, and sizes are far from overflow. It reads bounds and special registers once, in a form
// that shows the compiler their range. That removes most checks, and lets indices be 32 bits wide.
// Any other launch runs the second copy, which is the kernel as it was written.
#include "plugin.h"

#include "alias.h"
#include "dominance.h"
#include "gimple-fold.h"
#include "gimple-ssa.h"
#include "tree-cfg.h"
#include "tree-dfa.h"
#include "tree-ssa-operands.h"
#include "tree-vrp.h"
#include "tree-ssanames.h"

namespace {

const int most_blocks = (1 << 20) - 1, most_index = (1 << 30) - 1;

// The pointer that a reference goes through, and the constant offset from it.
tree pointer_behind(tree reference, HOST_WIDE_INT &offset) {
  poly_int64 found;
  tree base = get_addr_base_and_unit_offset(reference, &found);
  if (!base || TREE_CODE(base) != MEM_REF || TREE_CODE(TREE_OPERAND(base, 0)) != SSA_NAME) return NULL_TREE;
  offset = found.to_constant() + mem_ref_offset(base).force_shwi().to_constant();
  return TREE_OPERAND(base, 0);
}

void assign_instead(gimple_stmt_iterator &at, tree target, tree value) {
  unlink_stmt_vdef(gsi_stmt(at));
  gimple *copy = CONSTANT_CLASS_P(value) ? gimple_build_assign(target, fold_convert(TREE_TYPE(target), value))
                                         : gimple_build_assign(target, NOP_EXPR, value);
  gsi_replace(&at, copy, false);
}

// One of the entry's two questions: statements that compute the answer, in place of a call.
struct Test {
  gimple *call = nullptr;
  gimple_seq statements = nullptr;
  tree answer = boolean_true_node;

  tree build(tree_code code, tree left, tree right) {
    tree type = TREE_CODE_CLASS(code) == tcc_comparison ? boolean_type_node : TREE_TYPE(left);
    return gimple_build(&statements, code, type, left, right);
  }
  tree build(tree_code code, tree left, int right) { return build(code, left, build_int_cst(TREE_TYPE(left), right)); }
  void require(tree fact) { answer = build(BIT_AND_EXPR, answer, fact); }

  tree read(const string &text, tree type, const vector<tree> &inputs) {
    tree result = make_ssa_name(type);
    gasm *assembly = ptx(text.c_str(), result, inputs);
    gimple_asm_set_volatile(assembly, startswith(text.c_str(), "ld."));  // A load must stay behind its test.
    gimple_seq_add_stmt(&statements, assembly);
    return result;
  }

  // The block that runs when the answer is yes.
  basic_block when_true() const {
    gcond *branch = call ? dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(gimple_bb(call)))) : nullptr;
    if (!branch || gimple_cond_lhs(branch) != gimple_call_lhs(call) || !integer_zerop(gimple_cond_rhs(branch))) return nullptr;
    edge yes, no;
    extract_true_false_edges_from_block(gimple_bb(call), &yes, &no);
    edge taken = gimple_cond_code(branch) == EQ_EXPR ? no : yes;
    return single_pred_p(taken->dest) ? taken->dest : nullptr;
  }

  void finish() {
    if (!call) return;
    gimple_stmt_iterator at = gsi_for_stmt(call);
    gsi_insert_seq_before(&at, statements, GSI_SAME_STMT);
    tree target = gimple_call_lhs(call);
    gimple_call_set_lhs(call, NULL_TREE);
    assign_instead(at, target ? target : make_ssa_name(boolean_type_node), answer);
  }
};

class Entry {
 public:
  explicit Entry(const vector<Formal> &formals) {
    tree parameter = DECL_ARGUMENTS(current_function_decl);
    for (const Formal &formal : formals) {
      tree address = ssa_default_def(cfun, parameter);
      if (address && !formal.first_indices.empty()) arrays[address] = {address, formal.first_indices, {}};
      parameter = DECL_CHAIN(parameter);
    }
  }

  void specialize() {
    each_statement(cfun, [&](gimple_stmt_iterator &at) {
      if (callee_of(gsi_stmt(at)) == HAS_ARRAYS) has_arrays.call = gsi_stmt(at);
      if (callee_of(gsi_stmt(at)) == IS_USUAL) is_usual.call = gsi_stmt(at);
    });
    basic_block start = has_arrays.when_true() ? is_usual.when_true() : nullptr;
    each_statement(cfun, [&](gimple_stmt_iterator &at) {
      if (start && dominated_by_p(CDI_DOMINATORS, gsi_bb(at), start)) rewrite(at);
    });
    is_usual.require(is_usual.build(EQ_EXPR, surplus, 0));
    has_arrays.finish();
    is_usual.finish();
  }

 private:
  struct Array {
    tree parameter;  // The address of its fat pointer.
    vector<int> firsts;
    vector<tree> bounds;  // First and last of each dimension, once they are read.
  };
  std::map<tree, Array> arrays;
  std::map<string, tree> registers;
  Test has_arrays, is_usual;
  tree surplus = integer_zero_node;  // Bits that no value of a usual launch has.

  void forbid(tree bits) {
    surplus = is_usual.build(BIT_IOR_EXPR, gimple_convert(&is_usual.statements, integer_type_node, bits), surplus);
  }

  tree masked(tree value, int mask) {
    forbid(is_usual.build(BIT_AND_EXPR, value, ~mask));
    // Without the copy, the compiler would drop the mask, and the range with it.
    return is_usual.build(BIT_AND_EXPR, is_usual.read("mov.b32 %0, %1;", TREE_TYPE(value), {value}), mask);
  }

  // The array whose fat pointer a value is a part of: its data at offset zero, or its bounds.
  Array *array_of(tree value, HOST_WIDE_INT part) {
    HOST_WIDE_INT offset;
    gimple *load = value && TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    if (!load || !gimple_assign_load_p(load)) return nullptr;
    const auto found = arrays.find(pointer_behind(gimple_assign_rhs1(load), offset));
    if (found == arrays.end() || offset != part || !POINTER_TYPE_P(TREE_TYPE(value))) return nullptr;
    if (found->second.bounds.empty()) read_bounds(found->second);
    return &found->second;
  }

  void read_bounds(Array &array) {
    // The bounds of a null array are on the host. No device address has an upper half of zero.
    has_arrays.require(has_arrays.build(NE_EXPR, has_arrays.read("ld.u32 %0, [%1+4];", integer_type_node, {array.parameter}), 0));
    tree place = is_usual.read("ld.u64 %0, [%1+8];", pointer_sized_int_node, {array.parameter});
    tree elements = NULL_TREE;
    for (int first : array.firsts) {
      auto next = [&] {
        return is_usual.read("ld.u32 %0, [%1+" + std::to_string(4 * array.bounds.size()) + "];", integer_type_node, {place});
      };
      if (first >= 0) forbid(is_usual.build(BIT_XOR_EXPR, next(), first));
      array.bounds.push_back(first >= 0 ? build_int_cst(integer_type_node, first) : masked(next(), 1));
      array.bounds.push_back(masked(next(), most_index));
      tree length = gimple_convert(&is_usual.statements, long_integer_type_node, is_usual.build(PLUS_EXPR, array.bounds.back(), 1));
      if (elements) is_usual.require(is_usual.build(LE_EXPR, length = is_usual.build(MULT_EXPR, elements, length), INT_MAX));
      elements = length;
    }
  }

  void rewrite(gimple_stmt_iterator &at) {
    gimple *statement = gsi_stmt(at);
    if (gasm *assembly = dyn_cast<gasm *>(statement)) {
      read_register_once(at, assembly);
    } else if (gcond *branch = dyn_cast<gcond *>(statement)) {
      const tree_code code = gimple_cond_code(branch);
      if ((code != EQ_EXPR && code != NE_EXPR) || !integer_zerop(gimple_cond_rhs(branch))) return;
      if (!array_of(gimple_cond_lhs(branch), 0)) return;
      code == NE_EXPR ? gimple_cond_make_true(branch) : gimple_cond_make_false(branch);
      update_stmt(branch);
    } else if (gimple_assign_single_p(statement) && !read_bound_once(at)) {
      narrow_index(at, gimple_assign_lhs_ptr(statement));
      narrow_index(at, gimple_assign_rhs1_ptr(statement));
    }
  }

  bool read_bound_once(gimple_stmt_iterator &at) {
    tree target = gimple_assign_lhs(gsi_stmt(at)), type = TREE_TYPE(target);
    if (!gimple_assign_load_p(gsi_stmt(at)) || TREE_CODE(target) != SSA_NAME) return false;
    if (!INTEGRAL_TYPE_P(type) || TYPE_PRECISION(type) != 32) return false;
    HOST_WIDE_INT offset;
    Array *array = array_of(pointer_behind(gimple_assign_rhs1(gsi_stmt(at)), offset), POINTER_SIZE_UNITS);
    if (!array || offset < 0 || offset % 4 || offset / 4 >= (int)array->bounds.size()) return false;
    assign_instead(at, target, array->bounds[offset / 4]);
    return true;
  }

  void read_register_once(gimple_stmt_iterator &at, gasm *assembly) {
    const string text = gimple_asm_string(assembly), start = "mov.u32 %0, %%";
    if (!startswith(text.c_str(), start.c_str()) || gimple_asm_noutputs(assembly) != 1) return;
    const string name = text.substr(start.size());
    const std::set<string> fixed = {"tid", "ntid", "ctaid", "nctaid"};
    tree target = TREE_VALUE(gimple_asm_output_op(assembly, 0));
    if (!fixed.count(name.substr(0, name.find('.'))) || TREE_CODE(target) != SSA_NAME) return;
    if (!registers.count(name)) {
      tree value = is_usual.read(text, unsigned_type_node, {});
      registers[name] = name == "ctaid.x;" || name == "nctaid.x;" ? masked(value, most_blocks) : value;
    }
    assign_instead(at, target, registers[name]);
  }

  // Turns Data (I, J) into the element at a 32-bit offset. GNAT computes it in 64 bits, row by row.
  void narrow_index(gimple_stmt_iterator &at, tree *reference) {
    vector<tree *> steps;  // From the outside in.
    tree *inner = reference;
    for (; handled_component_p(*inner); inner = &TREE_OPERAND(*inner, 0)) steps.push_back(inner);
    if (TREE_CODE(*inner) != MEM_REF || !integer_zerop(TREE_OPERAND(*inner, 1)) || TREE_THIS_VOLATILE(*reference)) return;
    tree data = TREE_OPERAND(*inner, 0);
    Array *array = array_of(data, 0);
    const size_t rank = array ? array->firsts.size() : 0;
    if (rank < 2 || steps.size() < rank) return;
    // An overlay on the same address has another type, and a slice is no ARRAY_REF.
    tree own = TREE_TYPE(TREE_TYPE(TYPE_FIELDS(TREE_TYPE(TREE_TYPE(array->parameter)))));
    if (TYPE_MAIN_VARIANT(TREE_TYPE(*inner)) != TYPE_MAIN_VARIANT(own)) return;
    for (size_t i = 1; i <= rank; i++)
      if (TREE_CODE(*steps[steps.size() - i]) != ARRAY_REF) return;
    tree *element = steps[steps.size() - rank], size = array_ref_element_size(*element);
    if (TREE_CODE(size) != INTEGER_CST) return;

    Test made;
    tree position = integer_zero_node;
    for (size_t i = 0; i < rank; i++) {
      tree first = array->bounds[2 * i], last = array->bounds[2 * i + 1];
      tree index = gimple_convert(&made.statements, integer_type_node, TREE_OPERAND(*steps[steps.size() - 1 - i], 1));
      tree length = made.build(PLUS_EXPR, made.build(MINUS_EXPR, last, first), 1);
      position = made.build(PLUS_EXPR, made.build(MULT_EXPR, position, length), made.build(MINUS_EXPR, index, first));
    }
    tree offset = made.build(MULT_EXPR, gimple_convert(&made.statements, sizetype, position), fold_convert(sizetype, size));
    tree address = made.build(POINTER_PLUS_EXPR, data, offset);
    gsi_insert_seq_before(&at, made.statements, GSI_SAME_STMT);
    *element = build2(MEM_REF, TREE_TYPE(*element), address, build_zero_cst(reference_alias_ptr_type(*element)));
    update_stmt(gsi_stmt(at));
  }
};

}  // namespace

void specialize_entry() {
  const auto found = entries.find(current_function_decl);
  if (found == entries.end()) return;
  calculate_dominance_info(CDI_DOMINATORS);
  Entry(found->second).specialize();
}
