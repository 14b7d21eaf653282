#include "locals.h"

#include "../cuda_c/alignment.h"

namespace {

// A fat pointer has the address of the elements, and then that of the bounds.
const long bounds_pointer_offset = 8;

const char unwritten_mark[] = "never written through pointers";

bool is_local(tree base) {
  const bool is_variable = VAR_P(base) && !is_global_var(base);
  return (is_variable || TREE_CODE(base) == PARM_DECL) && !TREE_THIS_VOLATILE(base);
}

bool is_scalar_value(tree operand) {
  return TREE_CODE(operand) == SSA_NAME || TREE_CODE(operand) == ADDR_EXPR || CONSTANT_CLASS_P(operand);
}

// For a write whose place within the variable is not known.
Part anywhere_in(tree variable) {
  return {variable, /*offset=*/0, /*size=*/HOST_WIDE_INT_MAX};
}

bool has_field(tree type, const char *name, long offset) {
  if (TREE_CODE(type) != RECORD_TYPE) {
    return false;
  }
  for (tree field : fields_of(type)) {
    if (has_name(field, name)) {
      return tree_fits_shwi_p(byte_position(field)) && int_byte_position(field) == offset;
    }
  }
  return false;
}

// GNAT calls the first lower bound LB0.
bool holds_bounds(tree variable) {
  return has_field(TREE_TYPE(variable), "LB0", /*offset=*/0);
}

// Ada has no way to write an array's bounds, or a parameter of mode `in`. GNAT does not mark a parameter
// whose 'Address is taken.
bool is_never_written_through_pointers(tree variable) {
  if (TREE_CODE(variable) == PARM_DECL) {
    return TREE_READONLY(variable);
  }
  return holds_bounds(variable) || has_attribute(variable, unwritten_mark);
}

bool runs_before(gimple *earlier, gimple *later) {
  if (gimple_bb(earlier) == gimple_bb(later)) {
    return gimple_uid(earlier) < gimple_uid(later);
  }
  return dominates(gimple_bb(earlier), gimple_bb(later));
}

bool have_same_values(tree one, tree other) {
  if (INTEGRAL_TYPE_P(one) && INTEGRAL_TYPE_P(other)) {
    return TYPE_PRECISION(one) == TYPE_PRECISION(other) && TYPE_UNSIGNED(one) == TYPE_UNSIGNED(other);
  }
  if (SCALAR_FLOAT_TYPE_P(one) && SCALAR_FLOAT_TYPE_P(other)) {
    return TYPE_MODE(one) == TYPE_MODE(other);
  }
  return POINTER_TYPE_P(one) && POINTER_TYPE_P(other);
}

// Null unless the statement only passes a value on.
tree copied_by(gimple *statement) {
  if (gimple_call_internal_p(statement, IFN_BUILTIN_EXPECT) || calls_built_in(statement, BUILT_IN_EXPECT)) {
    return gimple_call_arg(statement, 0);
  }
  if (!is_gimple_assign(statement) || gimple_assign_load_p(statement)) {
    return NULL_TREE;
  }
  const bool is_copy =
      gimple_assign_single_p(statement) || CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(statement));
  tree operand = gimple_assign_rhs1(statement);
  return is_copy && is_scalar_value(operand) ? operand : NULL_TREE;
}

bool is_plain_bytes(const Reference &parts) {
  return !parts.variable_offset && parts.first_bit == 0 && parts.bits > 0 &&
         parts.bits % BITS_PER_UNIT == 0 && !parts.is_reversed && !parts.is_volatile;
}

// Else it may be a bit field, or a number in a form of its own.
bool reads_whole_scalar(gimple *statement) {
  if (!gimple_assign_load_p(statement) || TREE_CODE(gimple_assign_lhs(statement)) != SSA_NAME) {
    return false;
  }
  const Reference parts(gimple_assign_rhs1(statement));
  return is_plain_bytes(parts) && parts.bits == size_in_bits(TREE_TYPE(gimple_assign_lhs(statement)));
}

}  // namespace

Part bound_in(tree parameter, tree field) {
  return {parameter, int_byte_position(field), int_size_in_bytes(TREE_TYPE(field))};
}

void mark_as_never_written_through_pointers(tree variable) {
  add_attribute(variable, unwritten_mark);
}

bool Part::overlaps(const Part &other) const {
  return offset < other.offset + other.size && other.offset < offset + size;
}

// ---- Looking at the function ----

Locals::Locals() {
  const vector<basic_block> blocks = blocks_in_order();
  unsigned count = 0;
  for (basic_block block : blocks) {
    for (gimple *statement : statements_of(block)) {
      gimple_set_uid(statement, count++);  // For runs_before.
      note_statement(statement);
    }
  }
  for (basic_block block : blocks) {
    for (gphi *phi : phis_of(block)) {
      for (tree input : inputs_of(phi)) {
        note_operand(phi, input);
      }
    }
  }
}

void Locals::note_statement(gimple *statement) {
  const bool only_compares = gimple_code(statement) == GIMPLE_COND;
  if (is_gimple_debug(statement) || gimple_clobber_p(statement) || only_compares || note_address(statement)) {
    return;
  }
  tree target = gimple_get_lhs(statement);
  if (target) {
    note_write(statement, target);
  }
  const unsigned first_after_target = target ? 1 : 0;
  for (unsigned index = first_after_target; index < gimple_num_ops(statement); index++) {
    if (tree operand = gimple_op(statement, index)) {
      note_operand(statement, operand);
    }
  }
}

// Returns whether the statement gives a register the address of a fixed place in a variable.
bool Locals::note_address(gimple *statement) {
  tree pointer = gimple_get_lhs(statement);
  tree copied = copied_by(statement);
  if (!copied || !pointer || TREE_CODE(pointer) != SSA_NAME || !POINTER_TYPE_P(TREE_TYPE(pointer))) {
    return false;
  }
  const Part start = start_of(copied);
  if (start.variable) {
    addresses_[pointer] = start;
  }
  return start.variable != NULL_TREE;
}

void Locals::note_write(gimple *statement, tree target) {
  tree variable = variable_under(target);
  if (!variable) {
    return;
  }
  if (is_gimple_call(statement) && gimple_call_return_slot_opt_p(as_a<gcall *>(statement))) {
    exposed_.insert(variable);
  }
  // The nearest part around the target whose place is fixed.
  tree around = target;
  while (handled_component_p(around) && !part_named_by(around, /*follows_pointers=*/false).variable) {
    around = whole_of(around);
  }
  const Part part = part_named_by(around, /*follows_pointers=*/false);
  if (part.variable) {
    writes_[variable].push_back({statement, part, /*is_all_written=*/around == target});
  } else {
    writes_[variable].push_back({statement, anywhere_in(variable), /*is_all_written=*/false});
  }
}

void Locals::note_operand(gimple *statement, tree operand) {
  switch (TREE_CODE(operand)) {
    case SSA_NAME:
      exposed_.insert(start_of(operand).variable);
      return;
    case ADDR_EXPR:
      exposed_.insert(variable_under(object_at(operand)));
      return;
    case TREE_LIST:  // An operand of inline PTX, which may write it.
      if (tree variable = variable_under(TREE_VALUE(operand))) {
        writes_[variable].push_back({statement, anywhere_in(variable), /*is_all_written=*/false});
        exposed_.insert(variable);
      }
      note_operand(statement, TREE_VALUE(operand));
      return;
    default:
      if (handled_component_p(operand) && is_scalar_value(whole_of(operand))) {
        note_operand(statement, whole_of(operand));  // An address may be viewed as a number.
      }
      readers_[variable_under(operand)].push_back(statement);
  }
}

// ---- Places ----

// Its size is zero.
Part Locals::start_of(tree pointer) {
  if (TREE_CODE(pointer) != ADDR_EXPR) {
    const auto found = addresses_.find(pointer);
    return found == addresses_.end() ? Part() : found->second;
  }
  const Part part = part_named_by(object_at(pointer), /*follows_pointers=*/false);
  return {part.variable, part.offset, /*size=*/0};
}

tree Locals::variable_under(tree reference) {
  tree base = reference;
  while (handled_component_p(base) || TREE_CODE(base) == WITH_SIZE_EXPR) {
    base = whole_of(base);
  }
  if (TREE_CODE(base) != MEM_REF) {
    return is_local(base) ? base : NULL_TREE;
  }
  tree pointer = pointer_of(base);
  if (TREE_CODE(pointer) == ADDR_EXPR) {
    return variable_under(object_at(pointer));
  }
  return start_of(pointer).variable;
}

// With `follows_pointers`, also by way of addresses that were stored in other variables.
Part Locals::part_named_by(tree reference, bool follows_pointers) {
  const bool is_in_memory =
      VAR_P(reference) || TREE_CODE(reference) == PARM_DECL || REFERENCE_CLASS_P(reference);
  if (!is_in_memory) {
    return {};
  }
  const Reference parts(reference);
  if (!is_plain_bytes(parts)) {
    return {};
  }
  const long size = parts.bits / BITS_PER_UNIT;
  if (TREE_CODE(parts.base) != MEM_REF) {
    return is_local(parts.base) ? Part{parts.base, parts.byte_offset, size} : Part();
  }
  tree pointer = pointer_of(parts.base);
  const Part start = start_of(follows_pointers ? source_of(pointer) : pointer);
  const long added = offset_from_pointer(parts.base);
  return {start.variable, start.offset + added + parts.byte_offset, size};
}

// ---- Origins ----

Locals::Origin Locals::origin_of(const Part &part, gimple *reader) {
  if (!part.variable ||
      (exposed_.count(part.variable) && !is_never_written_through_pointers(part.variable))) {
    return {};
  }
  const Write *only = nullptr;
  for (const Write &write : writes_[part.variable]) {
    if (write.part.overlaps(part)) {
      if (only) {
        return {};
      }
      only = &write;
    }
  }
  if (!only) {
    const bool is_passed = TREE_CODE(part.variable) == PARM_DECL;
    return is_passed ? Origin::in_part(part, /*writer=*/nullptr) : Origin();
  }
  if (!only->is_all_written || !runs_before(only->statement, reader)) {
    return {};
  }
  return origin_through(*only, part);
}

// For a part that nothing else writes.
Locals::Origin Locals::origin_through(const Write &write, const Part &part) {
  const Origin as_written = Origin::in_part(part, write.statement);
  if (!gimple_assign_single_p(write.statement)) {
    return as_written;
  }
  tree written = gimple_assign_rhs1(write.statement);
  const long skipped = part.offset - write.part.offset;
  if (is_scalar_value(written)) {
    const bool is_same_bytes = skipped == 0 && part.size == write.part.size;
    return is_same_bytes ? Origin::in_value(written) : Origin();
  }
  const Part copied = part_named_by(written, /*follows_pointers=*/true);
  const bool is_within_copy = skipped >= 0 && skipped + part.size <= std::min(write.part.size, copied.size);
  if (!is_within_copy) {
    return as_written;
  }
  const Part before_copy = {copied.variable, copied.offset + skipped, part.size};
  const Origin earlier = origin_of(before_copy, write.statement);
  const bool is_known = earlier.value || earlier.part.variable;
  return is_known ? earlier : as_written;
}

Locals::Origin Locals::origin_of_read(gimple *statement) {
  if (!reads_whole_scalar(statement)) {
    return {};
  }
  return origin_of(part_named_by(gimple_assign_rhs1(statement), /*follows_pointers=*/true), statement);
}

tree Locals::source_of(tree value) {
  if (TREE_CODE(value) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(value)) {
    return value;
  }
  if (!sources_.count(value)) {
    gimple *definition = SSA_NAME_DEF_STMT(value);
    tree earlier = copied_by(definition);
    if (!earlier) {
      earlier = origin_of_read(definition).value;
    }
    const bool is_equal = earlier && have_same_values(TREE_TYPE(earlier), TREE_TYPE(value));
    tree source = is_equal ? source_of(earlier) : value;
    sources_[value] = source;
  }
  return sources_[value];
}

Part Locals::passed_part_read_by(gimple *statement) {
  const Origin origin = origin_of_read(statement);
  return origin.writer ? Part() : origin.part;
}

CopiedPart Locals::copied_part_read_by(gimple *statement) {
  const Origin origin = origin_of_read(statement);
  return origin.writer ? CopiedPart{origin.part, origin.writer} : CopiedPart();
}

Part Locals::bound_read_by(gimple *statement) {
  if (!reads_whole_scalar(statement)) {
    return {};
  }
  const Reference bound(gimple_assign_rhs1(statement));
  if (!is_plain_dereference(bound.base)) {
    return {};
  }
  gassign *read_of_pointer = assignment_of(source_of(pointer_of(bound.base)));
  const Part pointer = read_of_pointer ? passed_part_read_by(read_of_pointer) : Part();
  if (!pointer.variable || pointer.offset != bounds_pointer_offset ||
      !has_field(TREE_TYPE(pointer.variable), "P_BOUNDS", bounds_pointer_offset)) {
    return {};
  }
  return {pointer.variable, bound.byte_offset, bound.bits / BITS_PER_UNIT};
}

bool Locals::writes_scratch(gimple *statement) {
  tree variable = variable_under(gimple_get_lhs(statement));
  if (!variable || !VAR_P(variable)) {
    return false;
  }
  if (holds_bounds(variable)) {
    return true;  // Bounds are written before their address is taken.
  }
  const auto comes_after = [&](gimple *reader) { return runs_before(statement, reader); };
  const vector<gimple *> &readers = readers_[variable];
  const Part part = part_named_by(gimple_get_lhs(statement), /*follows_pointers=*/false);
  return part.variable && !exposed_.count(variable) &&
         std::all_of(readers.begin(), readers.end(), comes_after);
}
