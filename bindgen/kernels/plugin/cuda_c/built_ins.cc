// The functions that GCC would expand itself, where their C needs more than a call.
//
// Any other, such as memcmp or sinf, stays a call. The build supplies it as an intrinsic, or refuses it.
#include "../gnat_runtime.h"
#include "calls.h"
#include "exceptions.h"
#include "memory.h"
#include "types.h"
#include "values.h"

namespace {

const std::map<internal_fn, string> checked_operations = {
    {IFN_ADD_OVERFLOW, "checked_sum"},
    {IFN_SUB_OVERFLOW, "checked_difference"},
    {IFN_MUL_OVERFLOW, "checked_product"},
};

// Among the arguments of memcpy, memmove and memset.
const unsigned target_position = 0;
const unsigned source_position = 1;  // For memset, that of the byte.
const unsigned size_position = 2;

// Whether the type holds every value that the operand can have.
bool always_fits(tree operand, tree type) {
  if (TREE_CODE(operand) == INTEGER_CST) {
    return int_fits_type_p(operand, type);
  }
  tree own = TREE_TYPE(operand);
  if (TYPE_UNSIGNED(own) == TYPE_UNSIGNED(type)) {
    return TYPE_PRECISION(own) <= TYPE_PRECISION(type);
  }
  return TYPE_UNSIGNED(own) && TYPE_PRECISION(own) < TYPE_PRECISION(type);
}

// GCC computes these exactly, whatever the operands' types, and flags a result that its own type cannot hold.
void translate_checked_operation(Body &body, gcall *call, const string &function) {
  if (!gimple_call_lhs(call)) {
    return;
  }
  tree type = TREE_TYPE(TREE_TYPE(gimple_call_lhs(call)));
  tree left = gimple_call_arg(call, 0);
  tree right = gimple_call_arg(call, 1);
  const vector<string> operands = {scalar_value(body, left), scalar_value(body, right)};
  const string name = c_type(body, type);
  const bool uses_all_bits = TYPE_PRECISION(type) == size_in_bits(type);
  const bool are_all_narrow = TYPE_PRECISION(TREE_TYPE(left)) <= 64 &&
                              TYPE_PRECISION(TREE_TYPE(right)) <= 64 && TYPE_PRECISION(type) <= 64;
  if (uses_all_bits && always_fits(left, type) && always_fits(right, type)) {
    finish_call(body, call, call_text(function + "<" + name + ">", operands));
  } else if (are_all_narrow) {
    const string narrow = "checked_narrowing<" + name + ", " + to_string(TYPE_PRECISION(type)) + ">";
    finish_call(body, call, call_text(narrow, {call_text(function + "<i128>", operands)}));
  } else {
    body.refuse_unknown("an overflow check on 128-bit operands of different types");
  }
}

void translate_internal(Body &body, gcall *call) {
  const internal_fn function = gimple_call_internal_fn(call);
  if (checked_operations.count(function)) {
    translate_checked_operation(body, call, checked_operations.at(function));
  } else if (function == IFN_BUILTIN_EXPECT) {
    finish_call(body, call, argument_value(body, call, 0));
  } else {
    body.refuse_unknown(string("GCC's internal function ") + internal_fn_name(function));
  }
}

// GNAT's runtime would do this product, and name its own line when it overflows.
void translate_checked_wide_product(Body &body, gcall *call) {
  const string product = body.temporary("Checked<i128>");
  const vector<string> operands = {argument_value(body, call, 0), argument_value(body, call, 1)};
  body.write(product + " = " + call_text("checked_product<i128>", operands) + ";");
  body.write("if (" + product + ".has_overflowed) " + failed_check(body, call, "CE_Overflow_Check"));
  finish_call(body, call, product + ".value");
}

// Of memcpy, memmove and memset. Negative if it is only known at run time.
long constant_size(gcall *call) {
  tree size = gimple_call_arg(call, size_position);
  return tree_fits_shwi_p(size) ? tree_to_shwi(size) : -1;
}

// Here the alignment is known at compile time, which the intrinsic would have to test.
bool translate_fixed_copy(Body &body, gcall *call, bool may_overlap) {
  const long size = constant_size(call);
  if (size <= 0 || (may_overlap && size > largest_straight_copy)) {
    return false;
  }
  tree bytes = build_array_type_nelts(char_type_node, size);
  const Storage to = storage_at_pointer(body, gimple_call_arg(call, target_position), size);
  Storage from = storage_at_pointer(body, gimple_call_arg(call, source_position), size);
  if (may_overlap) {
    const long alignment = from.alignment.common_with(to.alignment).bytes;
    Storage buffer = storage_of_temporary(body.temporary(bytes_type(size, alignment)), bytes);
    buffer.alignment.bytes = alignment;
    copy_aggregate(body, buffer, from, bytes);
    from = buffer;
  }
  copy_aggregate(body, to, from, bytes);
  finish_call(body, call, to.address);
  return true;
}

bool translate_fixed_clearing(Body &body, gcall *call) {
  const long size = constant_size(call);
  if (size <= 0 || !integer_zerop(gimple_call_arg(call, source_position))) {
    return false;
  }
  const Storage to = storage_at_pointer(body, gimple_call_arg(call, target_position), size);
  clear_aggregate(body, to, build_array_type_nelts(char_type_node, size));
  finish_call(body, call, to.address);
  return true;
}

// See Descriptor in ../../device/prelude/calls.cuh. A trampoline is the same here.
void translate_descriptor(Body &body, gcall *call) {
  const vector<string> arguments = {argument_value(body, call, 0), argument_value(body, call, 1),
                                    argument_value(body, call, 2)};
  body.note_trait("makes descriptor");
  body.write(call_text("fill_descriptor", arguments) + ";");
}

bool translate_by_code(Body &body, gcall *call, built_in_function code) {
  switch (code) {
    case BUILT_IN_MEMCPY:
      return translate_fixed_copy(body, call, /*may_overlap=*/false);
    case BUILT_IN_MEMMOVE:
      return translate_fixed_copy(body, call, /*may_overlap=*/true);
    case BUILT_IN_MEMSET:
      return translate_fixed_clearing(body, call);
    case BUILT_IN_EXPECT:
    case BUILT_IN_EXPECT_WITH_PROBABILITY:
    case BUILT_IN_ASSUME_ALIGNED:
      finish_call(body, call, argument_value(body, call, 0));
      return true;
    case BUILT_IN_CONSTANT_P:
    case BUILT_IN_DWARF_CFA:  // A frame keeps it for debuggers.
    case BUILT_IN_PREFETCH:
      finish_call(body, call, "u64(0)");
      return true;
    case BUILT_IN_UNREACHABLE:
      body.write("UNREACHABLE();");
      return true;
    case BUILT_IN_INIT_DESCRIPTOR:
    case BUILT_IN_INIT_TRAMPOLINE:
      translate_descriptor(body, call);
      return true;
    case BUILT_IN_ADJUST_DESCRIPTOR:
    case BUILT_IN_ADJUST_TRAMPOLINE:
      finish_call(body, call, call_text("marked_as_descriptor", {argument_value(body, call, 0)}));
      return true;
    default:
      return false;
  }
}

}  // namespace

bool translate_built_in(Body &body, gcall *call) {
  if (gimple_call_internal_p(call)) {
    translate_internal(body, call);
    return true;
  }
  if (callee_name(call) == checked_wide_product) {
    translate_checked_wide_product(body, call);
    return true;
  }
  tree callee = gimple_call_fndecl(call);
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL)) {
    return false;
  }
  return translate_by_code(body, call, DECL_FUNCTION_CODE(callee));
}
