// The stack, the secondary stack and the heap. Each raises Storage_Error at the line that finds it full.
//
// ../../device/prelude/storage.cuh has the functions.
#include "../gnat_runtime.h"
#include "../optimizing/optimizing.h"
#include "calls.h"
#include "exceptions.h"
#include "memory.h"
#include "types.h"
#include "values.h"

namespace {

// What GNAT 12 gives everything on its secondary stack. Later versions name an alignment in the call.
const long usual_secondary_alignment = 16;

// Each object on the stack has at least this.
const long usual_stack_alignment = 16;

// Among the arguments of each function that allocates. Not every call has the second.
const unsigned allocated_size_position = 0;
const unsigned alignment_position = 1;

bool names_alignment(gcall *call) {
  return gimple_call_num_args(call) > alignment_position;
}

// `allocation` is a C expression that gives null if there is no room.
void write_allocation(Body &body, gcall *call, const string &allocation, const string &text) {
  const string memory = body.temporary("ptr");
  body.write(memory + " = " + allocation + ";");
  body.write("if (!" + memory + ") " + lack_of_storage(body, call, text));
  finish_call(body, call, memory);
}

// See SmallObject in the prelude. The one before it from the same statement must have ended its life.
// Texts, which have an alignment of one, are many and seldom have a constant size.
bool may_lie_in_frame(gcall *call, long alignment) {
  return is_optimized(current_function_decl) && gimple_call_alloca_for_var_p(call) && alignment > 1 &&
         alignment <= usual_stack_alignment;
}

void translate_stack_allocation(Body &body, gcall *call) {
  long alignment = 1;
  if (names_alignment(call)) {
    alignment = tree_to_shwi(gimple_call_arg(call, alignment_position)) / BITS_PER_UNIT;
  }
  body.note_trait("grows stack");
  const string size = argument_value(body, call, allocated_size_position);
  const bool has_choice = may_lie_in_frame(call, alignment);
  if (has_choice) {
    body.write("if (" + call_text("IS_SMALL_OBJECT", {size}) + ") {");
    finish_call(body, call, address_of_c_variable(body.temporary("SmallObject")));
    body.write("} else {");
  }
  const vector<string> arguments = {"thread->objects", size,
                                    to_string(std::max(alignment, usual_stack_alignment))};
  write_allocation(body, call, call_text("allocate_in", arguments), "stack overflow");
  if (has_choice) {
    body.write("}");
  }
}

void translate_secondary_allocation(Body &body, gcall *call) {
  string alignment = to_string(usual_secondary_alignment);
  if (names_alignment(call)) {
    alignment = argument_value(body, call, alignment_position);
  }
  const string size = argument_value(body, call, allocated_size_position);
  const vector<string> arguments = {"thread->secondary_stack", size, alignment};
  write_allocation(body, call, call_text("allocate_in", arguments), "secondary stack overflow");
}

// GNAT's record for a mark is larger than ours, which is a number in its first bytes.
string mark_in(Body &body, tree record) {
  const bool is_by_reference = POINTER_TYPE_P(TREE_TYPE(record));
  const string address =
      is_by_reference ? scalar_value(body, record) : storage_of_reference(body, record).address;
  return "PART(u64, " + address + ")";
}

bool translate_secondary_stack(Body &body, gcall *call) {
  const string callee = callee_name(call);
  if (callee == secondary_stack_allocate) {
    translate_secondary_allocation(body, call);
  } else if (callee == secondary_stack_mark) {
    if (tree mark = gimple_call_lhs(call)) {
      body.write(mark_in(body, mark) + " = thread->secondary_stack.used;");
    }
  } else if (callee == secondary_stack_release) {
    body.write("thread->secondary_stack.used = " + mark_in(body, gimple_call_arg(call, 0)) + ";");
  } else {
    return false;
  }
  body.note_trait("uses secondary stack");
  return true;
}

bool translate_stack(Body &body, gcall *call) {
  tree callee = gimple_call_fndecl(call);
  if (!callee || !fndecl_built_in_p(callee, BUILT_IN_NORMAL)) {
    return false;
  }
  const built_in_function code = DECL_FUNCTION_CODE(callee);
  if (ALLOCA_FUNCTION_CODE_P(code)) {
    translate_stack_allocation(body, call);
  } else if (code == BUILT_IN_STACK_SAVE) {
    finish_call(body, call, "STACK_MARK()");
  } else if (code == BUILT_IN_STACK_RESTORE) {
    body.write(call_text("STACK_RELEASE", {argument_value(body, call, 0)}) + ";");
  } else {
    return false;
  }
  return true;
}

}  // namespace

void let_stack_allocations_raise() {
  for (built_in_function code :
       {BUILT_IN_ALLOCA, BUILT_IN_ALLOCA_WITH_ALIGN, BUILT_IN_ALLOCA_WITH_ALIGN_AND_MAX}) {
    TREE_NOTHROW(builtin_decl_explicit(code)) = 0;
  }
}

bool translate_storage(Body &body, gcall *call) {
  if (callee_name(call) == "__gnat_malloc") {
    const string size = argument_value(body, call, allocated_size_position);
    write_allocation(body, call, call_text("heap_allocate", {size}), "heap exhausted");
    return true;
  }
  return translate_stack(body, call) || translate_secondary_stack(body, call);
}
