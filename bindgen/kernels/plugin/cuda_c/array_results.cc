#include "array_results.h"

#include "../optimizing/optimizing.h"
#include "array_types.h"
#include "fat_pointers.h"
#include "types.h"
#include "values.h"

namespace {

// The size of the note in the prelude's Thread.
const long most_bytes_of_bounds = 48;

// Texts are left alone. A program has many, and their lengths are seldom constant.
bool has_bounds_to_note(tree type) {
  return has_plain_bounds(type) && int_size_in_bytes(bounds_type_of(type)) <= most_bytes_of_bounds &&
         !is_character(TREE_TYPE(array_type_of(type)));
}

tree result_type() {
  return result_type_of(current_function_decl);
}

string type_of_own_bounds(Body &body) {
  return c_type(body, bounds_type_of(result_type()));
}

string note_of_own_type(Body &body) {
  return call_text("noted_bounds<" + type_of_own_bounds(body) + ">", {"thread"});
}

}  // namespace

ArrayResults::ArrayResults(Body &body, Locals &locals) : body_(body), sources_(find_result_sources(locals)) {
  // Elaboration is not optimized, and may leave a result to a package.
  const bool may_return_unseen_result = !sources_.are_all_known && holds_fat_pointer(result_type());
  can_keep_ =
      is_optimized(current_function_decl) && !may_return_unseen_result && !exposes_bounds(all_statements());
  can_note_ = sources_.are_all_known && has_bounds_to_note(result_type());
  const bool has_one_source = sources_.allocations.size() + sources_.calls.size() == 1;
  if (can_note_ && has_one_source) {
    keep_bounds_of_only_source(locals);
  }
}

void ArrayResults::keep_bounds_of_only_source(Locals &locals) {
  if (sources_.calls.empty()) {
    gimple *allocation = *sources_.allocations.begin();
    stores_of_own_bounds_ = stores_of_all_bounds(locals, allocation);
    if (stores_of_own_bounds_.empty()) {
      return;
    }
  }
  own_bounds_ = body_.temporary(type_of_own_bounds(body_));
}

// Empty unless each bound has a store of its own.
std::set<gimple *> ArrayResults::stores_of_all_bounds(Locals &locals, gimple *allocation) const {
  std::set<gimple *> stores;
  std::set<tree> fields;
  for (gimple *statement : all_statements()) {
    if (!gimple_assign_single_p(statement)) {
      continue;
    }
    tree target = gimple_assign_lhs(statement);
    if (TREE_CODE(target) == COMPONENT_REF && allocation_of_bounds(locals, whole_of(target)) == allocation) {
      stores.insert(statement);
      fields.insert(field_of(target));
    }
  }
  const vector<tree> all_fields = fields_of(bounds_type_of(result_type()));
  if (fields != std::set<tree>(all_fields.begin(), all_fields.end())) {
    return {};
  }
  return stores;
}

void ArrayResults::after_assignment(gassign *assignment) {
  if (stores_of_own_bounds_.count(assignment)) {
    tree field = field_of(gimple_assign_lhs(assignment));
    const string value = scalar_value(body_, gimple_assign_rhs1(assignment));
    const string bound = part_of_c_variable(body_, own_bounds_, int_byte_position(field), TREE_TYPE(field));
    body_.write(bound + " = " + value + ";");
  }
}

void ArrayResults::after_call(gcall *call, long use_of_callee) {
  tree target = gimple_call_lhs(call);
  if (sources_.calls.count(call)) {
    uses_of_sources_.push_back(use_of_callee);
    if (!own_bounds_.empty()) {
      body_.write("if (NOTES_BOUNDS) " + own_bounds_ + " = " + note_of_own_type(body_) + ";");
    }
  } else if (can_keep_ && VAR_P(target) && !is_global_var(target) && has_bounds_to_note(TREE_TYPE(target))) {
    const string kept = body_.temporary(c_type(body_, bounds_type_of(TREE_TYPE(target))));
    body_.write(call_text("KEEP_BOUNDS", {placeholder(use_of_callee), body_.local_name(target), kept}) + ";");
  }
}

void ArrayResults::before_return(tree result) {
  if (!can_note_) {
    return;
  }
  const string in_memory =
      "*(" + type_of_own_bounds(body_) + " *)" + call_text("BOUNDS_OF", {body_.local_name(result)});
  const string bounds = own_bounds_.empty() ? in_memory : own_bounds_;
  body_.write("if (NOTES_BOUNDS) " + note_of_own_type(body_) + " = " + bounds + ";");
}

Json ArrayResults::passed_on_results() const {
  const bool are_all_met = uses_of_sources_.size() == sources_.calls.size();
  return can_note_ && are_all_met ? Json(uses_of_sources_) : Json();
}
