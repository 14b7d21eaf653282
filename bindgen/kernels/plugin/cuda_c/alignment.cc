#include "alignment.h"

namespace {

// No access needs more, and both the heap and the stack give it.
const long largest_alignment = 16;

long alignment_of_number(unsigned HOST_WIDE_INT number) {
  return number % largest_alignment == 0 ? largest_alignment : least_bit_hwi(number);
}

const int most_steps_for_a_factor = 12;

// A power of two that divides the value of an integer expression.
long factor_of(tree number, int steps_left = most_steps_for_a_factor);

long factor_of_operation(tree_code code, tree left, tree right, int steps_left) {
  switch (code) {
    case INTEGER_CST:
    case SSA_NAME:
    case NOP_EXPR:
    case CONVERT_EXPR:
    case NEGATE_EXPR:
      // A number of fewer bits than the factor has is zero, which any factor divides.
      return factor_of(left, steps_left);
    case PLUS_EXPR:
    case MINUS_EXPR:
      return std::min(factor_of(left, steps_left), factor_of(right, steps_left));
    case MULT_EXPR:
      return std::min(factor_of(left, steps_left) * factor_of(right, steps_left), largest_alignment);
    case BIT_AND_EXPR:
      return std::max(factor_of(left, steps_left), factor_of(right, steps_left));
    default:
      return 1;
  }
}

long factor_of(tree number, int steps_left) {
  if (TREE_CODE(number) == INTEGER_CST) {
    return alignment_of_number(TREE_INT_CST_LOW(number));
  }
  if (steps_left == 0 || !INTEGRAL_TYPE_P(TREE_TYPE(number))) {
    return 1;
  }
  if (TREE_CODE(number) == SSA_NAME) {
    gassign *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(number));
    if (!definition) {
      return 1;
    }
    return factor_of_operation(gimple_assign_rhs_code(definition), gimple_assign_rhs1(definition),
                               gimple_assign_rhs2(definition), steps_left - 1);
  }
  if (!UNARY_CLASS_P(number) && !BINARY_CLASS_P(number)) {
    return 1;
  }
  tree right = BINARY_CLASS_P(number) ? TREE_OPERAND(number, 1) : NULL_TREE;
  return factor_of_operation(TREE_CODE(number), TREE_OPERAND(number, 0), right, steps_left - 1);
}

// GNAT drops the mark from some references, such as the operand of a conversion. The component keeps it.
bool names_volatile_component(tree reference) {
  for (tree part = reference; handled_component_p(part); part = whole_of(part)) {
    const bool is_volatile_field = TREE_CODE(part) == COMPONENT_REF && TREE_THIS_VOLATILE(field_of(part));
    if (is_volatile_field || TYPE_VOLATILE(TREE_TYPE(part))) {
      return true;
    }
  }
  return false;
}

// Follows an address back to every place that it may come from, and takes the least of their alignments.
class OriginSearch {
 public:
  Alignment of_reference(tree reference) {
    const Reference parts(reference);
    Alignment result = Alignment::proven(declared_alignment(parts.base));
    if (TREE_CODE(parts.base) == MEM_REF) {
      const long promised = promised_alignment(TREE_TYPE(parts.base));
      result = of_pointer(pointer_of(parts.base), promised);
      result = result.after_offset(offset_from_pointer(parts.base));
    }
    if (parts.variable_offset) {
      result = result.after_offset(factor_of(parts.variable_offset));
    }
    return result.after_offset(parts.byte_offset);
  }

  Alignment of_pointer(tree pointer, long assumed) {
    switch (TREE_CODE(pointer)) {
      case ADDR_EXPR:
        return of_reference(object_at(pointer));
      case INTEGER_CST:
        return Alignment::proven(factor_of(pointer));
      case SSA_NAME:
        if (!seen_.insert(pointer).second) {
          return Alignment::proven(largest_alignment);  // It has had its say.
        }
        return of_definition(pointer, assumed);
      case NOP_EXPR:
      case CONVERT_EXPR:
        return of_pointer(TREE_OPERAND(pointer, 0), assumed);
      default:
        return promise_of(TREE_TYPE(pointer), assumed);
    }
  }

 private:
  static Alignment promise_of(tree pointer_type, long assumed) {
    const bool has_target = POINTER_TYPE_P(pointer_type) && COMPLETE_TYPE_P(TREE_TYPE(pointer_type));
    return Alignment::promised(has_target ? promised_alignment(TREE_TYPE(pointer_type)) : assumed);
  }

  Alignment of_definition(tree pointer, long assumed) {
    gimple *definition = SSA_NAME_DEF_STMT(pointer);
    if (gphi *choice = dyn_cast<gphi *>(definition)) {
      Alignment result = Alignment::proven(largest_alignment);
      for (tree input : inputs_of(choice)) {
        result = result.common_with(of_pointer(input, assumed));
      }
      return result;
    }
    if (gimple_alloca_call_p(definition)) {
      return Alignment::proven(largest_alignment);
    }
    if (gcall *call = dyn_cast<gcall *>(definition)) {
      return promise_of(gimple_call_return_type(call), assumed);
    }
    if (gassign *assignment = dyn_cast<gassign *>(definition)) {
      return of_assignment(assignment, assumed);
    }
    return promise_of(TREE_TYPE(pointer), assumed);
  }

  Alignment of_assignment(gassign *assignment, long assumed) {
    tree first = gimple_assign_rhs1(assignment);
    const Alignment promise = promise_of(TREE_TYPE(gimple_assign_lhs(assignment)), assumed);
    switch (gimple_assign_rhs_code(assignment)) {
      case POINTER_PLUS_EXPR:
        return of_pointer(first, assumed).after_offset(factor_of(gimple_assign_rhs2(assignment)));
      case COND_EXPR:
        return of_pointer(gimple_assign_rhs2(assignment), assumed)
            .common_with(of_pointer(gimple_assign_rhs3(assignment), assumed));
      case NOP_EXPR:
      case CONVERT_EXPR:
        // A System.Address has no target, so the type that it is converted to makes the promise.
        return of_pointer(first, promise.bytes);
      default:
        return gimple_assign_single_p(assignment) ? of_pointer(first, assumed) : promise;
    }
  }

  std::set<tree> seen_;
};

}  // namespace

Alignment Alignment::proven(long bytes) {
  return {bytes, /*is_proven=*/true};
}

Alignment Alignment::promised(long bytes) {
  return {bytes, /*is_proven=*/false};
}

Alignment Alignment::after_offset(long offset) const {
  return {std::min(bytes, alignment_of_number(offset)), is_proven};
}

Alignment Alignment::common_with(const Alignment &other) const {
  return {std::min(bytes, other.bytes), is_proven && other.is_proven};
}

Reference::Reference(tree reference) {
  poly_int64 size;
  poly_int64 position;
  machine_mode mode;
  int is_unsigned = 0;
  int reversed = 0;
  int volatile_part = 0;
  base = get_inner_reference(reference, &size, &position, &variable_offset, &mode, &is_unsigned, &reversed,
                             &volatile_part);
  bits = size.to_constant();
  first_bit = num_trailing_bits(position);
  byte_offset = bits_to_bytes_round_down(position).to_constant();
  is_reversed = reversed;
  const bool is_volatile_object = TREE_THIS_VOLATILE(base) || TYPE_VOLATILE(TREE_TYPE(base));
  is_volatile = volatile_part || is_volatile_object || names_volatile_component(reference);
}

long promised_alignment(tree type) {
  long alignment = std::min(long{TYPE_ALIGN_UNIT(type)}, largest_alignment);
  if (TREE_CODE(type) == ARRAY_TYPE && !TYPE_USER_ALIGN(type)) {
    // A slice starts at any element, and in a packed array those need not be aligned themselves.
    tree element = TREE_TYPE(type);
    alignment = std::min(alignment, promised_alignment(element));
    if (int_size_in_bytes(element) > 0) {
      alignment = std::min(alignment, alignment_of_number(int_size_in_bytes(element)));
    }
  }
  return std::max(alignment, 1L);
}

long declared_alignment(tree object) {
  const long of_type = TYPE_ALIGN_UNIT(TREE_TYPE(object));
  // A parameter's place is the caller's choice, which only knows the type.
  const long of_object = VAR_P(object) ? DECL_ALIGN_UNIT(object) : 1;
  return std::max(of_type, of_object);
}

Alignment alignment_of_reference(tree reference) {
  return OriginSearch().of_reference(reference);
}

Alignment alignment_of_pointer(tree pointer, long assumed) {
  return OriginSearch().of_pointer(pointer, assumed);
}

void note_lending(Symbol &symbol, tree value, tree type) {
  if (!POINTER_TYPE_P(type) || !COMPLETE_TYPE_P(TREE_TYPE(type)) || FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type))) {
    return;
  }
  const long promised = promised_alignment(TREE_TYPE(type));
  if (alignment_of_pointer(value, promised).bytes < promised) {
    symbol.lend_misaligned_address();
  }
}
